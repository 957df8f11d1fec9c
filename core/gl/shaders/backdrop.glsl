/* What the camera sees behind all the surfaces, premultiplied. */

#include "core/gl/shaders/layer.glsl"

uniform vec4 background;
uniform vec3 environment_color;

#if defined (ENVIRONMENT) || defined (BACKPLATE)
#include "core/gl/shaders/textures.glsl"
#endif

#ifdef ENVIRONMENT
#include "core/kernels/environment.h"

vec4
see_environment ()
{
  vec3 offset, direction;

  view_ray (gl_FragCoord.xy, offset, direction);
  V3 radiance = environment_radiance (environment_maps, to_v3 (direction), true);
  return vec4 (environment_color * to_vec3 (radiance), 1.0);
}
#endif

#ifdef BACKPLATE
#include "core/kernels/backplate.h"

vec4
see_backplate ()
{
  vec2 frame = round (2.0 * view_reach / view_pixel);
  Quad color = backplate_color (Textures (INLAY_N_ENVIRONMENT_MAPS, false), 0.0, gl_FragCoord.x,
                                gl_FragCoord.y, frame.x, frame.y, to_quad (background), true);

  return vec4 (color.x, color.y, color.z, color.w);
}
#endif

/* The share of a pixel that is open, where @arriving of each channel is. */
float
open_share (vec3 arriving)
{
  /* The weights' sum may round to less than 1. */
  return arriving == vec3 (1.0) ? 1.0 : luminance (to_v3 (arriving));
}
