/* A see-through material as a light sees it. */

#include "core/gl/shaders/program.glsl"
#include "core/gl/shaders/surface.glsl"

layout (location = 0) out vec4 tint;
layout (location = 1) out vec4 leaving;

void
main ()
{
  Surface surface = find_surface ();
  Leaves leaves = leaves_from (-LEAF_WINDOW);
  float outputs[INLAY_N_SURFACE_OUTPUTS];
  vec3 clear = vec3 (0.0);

#if HAS_GLASS
  do {
    leaves = leaves_from (leaves.first + LEAF_WINDOW);
    run_program (point_inputs (surface), outputs, leaves);
    clear += to_vec3 (glass_shadow (leaves.low.glass, leaves.low.weight)) +
             to_vec3 (glass_shadow (leaves.high.glass, leaves.high.weight));
  } while (leaves.first + LEAF_WINDOW < leaves.height);
#else
  run_program (point_inputs (surface), outputs, leaves);
#endif
  leaving = vec4 (finite (layer_arriving () * SEEN_THROUGH (outputs, clear)), 0.0);
  tint = vec4 (leaving.rgb, surface.depth);
}
