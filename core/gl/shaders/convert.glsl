/* Between the kernels' records and GLSL's vectors. */

#include "core/kernels/vector.h"

V3
to_v3 (vec3 a)
{
  return v3 (a.x, a.y, a.z);
}

vec3
to_vec3 (V3 a)
{
  return vec3 (a.x, a.y, a.z);
}

Quad
to_quad (vec4 a)
{
  return quad (a.x, a.y, a.z, a.w);
}
