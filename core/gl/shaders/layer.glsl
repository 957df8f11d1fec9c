/* What the shaders that cover a layer of core/gl/peeler.h share. */

#include "core/gl/shaders/convert.glsl"
#include "core/gl/shaders/samplers.glsl"
#include "core/gl/shaders/view.glsl"

uniform bool layer_is_first;

/* The product of `through` over the surfaces in front. */
vec3
layer_arriving ()
{
  return layer_is_first ? vec3 (1.0) : texelFetch (layer_through, ivec2 (gl_FragCoord.xy), 0).rgb;
}

/* Zero in place of what is not finite, and small enough to add up. It tests bits, as drivers may
 * assume that isnan() never holds. */
vec3
finite (vec3 color)
{
  bvec3 wild = equal (floatBitsToUint (color) & 0x7f800000u, uvec3 (0x7f800000u));

  return clamp (mix (color, vec3 (0.0), wild), -1e30, 1e30);
}
