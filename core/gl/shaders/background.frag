/* Fills in behind all the surfaces. Alpha is how much of the pixel is left uncovered. */

#include "core/gl/shaders/backdrop.glsl"

layout (location = 0) out vec4 light;

void
main ()
{
  vec3 arriving = layer_arriving ();
#if defined (ENVIRONMENT)
  vec4 color = see_environment ();
#elif defined (BACKPLATE)
  vec4 color = see_backplate ();
#else
  vec4 color = background;
#endif

  light = vec4 (finite (arriving * color.rgb), open_share (arriving) * (1.0 - color.a));
}
