/* The language of the kernels that work on one sample at a time, as C. They use float, int, bool,
 * ?: and libm's float functions, all of which core/gl/shaders/scalar.glsl provides too. */
#pragma once

#include <math.h>
#include <stdbool.h>

#define SCALAR static inline __attribute__ ((unused))
#define SCALAR_RECORD(name)                                                                        \
  typedef struct name name;                                                                        \
  struct name
#define TO_INT(x) ((int) (x))
