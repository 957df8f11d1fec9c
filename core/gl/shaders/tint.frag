/* A see-through material as a sun sees it. */

#include "core/gl/shaders/program.glsl"
#include "core/gl/shaders/surface.glsl"

layout (location = 0) out vec4 tint;
layout (location = 1) out vec4 leaving;

void
main ()
{
  Surface surface = find_surface ();
  Leaves leaves = leaves_from (0.0);
  float outputs[INLAY_N_SURFACE_OUTPUTS];

  run_program (point_inputs (surface.point), outputs, leaves);
  leaving = vec4 (finite (layer_arriving () * OUTPUT (outputs, INLAY_SURFACE_THROUGH)), 0.0);
  tint = vec4 (leaving.rgb, surface.depth);
}
