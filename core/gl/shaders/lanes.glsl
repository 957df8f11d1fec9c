/* The language of the kernels, as GLSL. It takes the place of core/kernels/lanes.h. */

#define F float
#define U uint
#define B bool

#define KERNEL
#define RECORD(name) struct name
#define READS(type) type
#define WRITES(type) inout type
#define THE(record) record
#define ADDRESS(record) record
#define K(x) (x)
#define KU(x) (x)

#define both(a, b) ((a) && (b))
#define either(a, b) ((a) || (b))
#define negate(b) (!(b))
#define some(b) (b)
/* With a boolean, mix() selects: the other operand may be anything, even infinite. */
#define pick(b, x, y) mix (y, x, b)

#define to_uint(x) uint (int (x))
#define to_float(u) float (int (u))
#define bits_to_float(u) uintBitsToFloat (u)
#define atan2(y, x) atan (y, x)

#define v3(x, y, z) V3 (x, y, z)
#define quad(x, y, z, w) Quad (x, y, z, w)
