/* What is seen behind all the surfaces. Alpha is how much of the pixel is left uncovered. */

#include "core/gl/shaders/layer.glsl"

layout (location = 0) out vec4 light;

#ifdef ENVIRONMENT
#include "core/gl/shaders/textures.glsl"
#include "core/kernels/environment.h"

uniform vec3 environment_color;

vec4
behind ()
{
  vec3 offset, direction;

  view_ray (gl_FragCoord.xy, offset, direction);
  V3 radiance = environment_radiance (environment_maps, to_v3 (direction), true);
  return vec4 (environment_color * to_vec3 (radiance), 1.0);
}
#else
uniform vec4 background;

vec4
behind ()
{
  return background;
}
#endif

void
main ()
{
  vec3 arriving = layer_arriving ();
  vec4 color = behind ();
  /* The weights' sum may round to less than 1. */
  float open = arriving == vec3 (1.0) ? 1.0 : luminance (to_v3 (arriving));

  light = vec4 (finite (arriving * color.rgb), open * (1.0 - color.a));
}
