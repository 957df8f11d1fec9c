/* Takes the place of core/kernels/scalar.h. */

#define SCALAR
#define SCALAR_RECORD(name) struct name
#define TO_INT(x) int (x)

#define fabsf abs
#define floorf floor
#define fmaxf max
#define fminf min
#define sqrtf sqrt
