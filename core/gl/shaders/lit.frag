/* A material under direct lighting. Loops test at the bottom, for the reason given in glsl.c. */

#include "core/gl/shaders/program.glsl"
#include "core/gl/shaders/suns.glsl"
#include "core/kernels/environment.h"

uniform vec3 environment_color;
/* See inlay_gl_peeler_light(). Round 0 is for the pixels whose leaves it can light all at once, and
 * each later round lights one window of the other pixels' leaves. */
uniform int leaf_round;

layout (location = 0) out vec4 light;
layout (location = 1) out vec4 leaving;

V3
find_normal (Surface surface, vec3 bumped)
{
  return lit_normal (to_v3 (normal_to_world (bumped)),
                     to_v3 (normal_to_world (to_vec3 (surface.point.normal))),
                     to_v3 (surface.facing), to_v3 (surface.view));
}

vec3
reflect_suns (Surface surface, V3 normal, vec3 diffuse, Lobes lobes)
{
  vec3 total = vec3 (0.0);
  int sun = 0;

  if (n_suns > 0)
    do {
      vec3 direction = sun_row (sun, SUN_DIRECTION).xyz;
      vec3 reflected = diffuse * diffuse_reflection (normal, to_v3 (direction));

#ifdef HAS_LEAVES
      reflected += to_vec3 (
          quad_xyz (glossy_reflection (lobes, normal, to_v3 (surface.view), to_v3 (direction))));
#endif
      total += reflected * sun_irradiance (sun, direction, surface);
    } while (++sun < n_suns);
  return total;
}

struct Reflection {
  V3 normal;
  /* All but the environment's diffuse light. */
  vec3 light;
  vec3 diffuse_albedo;
};

#ifdef HAS_LEAVES
/* The mattes are lit together with the first leaf, which has no weight if the stack is empty. */
void
reflect_window (Surface surface, Leaves leaves, vec3 matte, inout Reflection reflection)
{
  V3 view = to_v3 (surface.view);
  float height = leaves.first;

  do {
    Lobes lobes = leaf_lobes (leaves.low, v3_dot (reflection.normal, view));
    vec3 diffuse = to_vec3 (lobes.diffuse) + (height == 0.0 ? matte : vec3 (0.0));
    V3 gloss = environment_glossy (environment_maps, lobes, reflection.normal, view, true);

    reflection.light += environment_color * to_vec3 (gloss) +
                        reflect_suns (surface, reflection.normal, diffuse, lobes);
    reflection.diffuse_albedo += diffuse;
    leaves.low = leaves.high;
    height += 1.0;
  } while (height < min (leaves.height, leaves.first + LEAF_WINDOW));
}
#endif

Reflection
run_and_reflect (Surface surface, out float outputs[INLAY_N_SURFACE_OUTPUTS])
{
  Reflection reflection = Reflection (v3_all (0.0), vec3 (0.0), vec3 (0.0));
  float first = float (max (leaf_round - 1, 0)) * LEAF_WINDOW;
  Leaves leaves = leaves_from (first - LEAF_WINDOW);

#ifdef HAS_LEAVES
  bool in_round;

  do {
    leaves = leaves_from (leaves.first + LEAF_WINDOW);
    run_program (point_inputs (surface.point), outputs, leaves);
    reflection.normal = find_normal (surface, OUTPUT (outputs, INLAY_SURFACE_NORMAL));
    reflect_window (surface, leaves, OUTPUT (outputs, INLAY_SURFACE_DIFFUSE), reflection);
    in_round = leaves.height > float (INLAY_GL_LEAVES_AT_ONCE)
                   ? leaf_round > 0 && leaves.height > first
                   : leaf_round == 0;
  } while (in_round && leaf_round == 0 && leaves.first + LEAF_WINDOW < leaves.height);
  if (!in_round)
    discard;
#else
  run_program (point_inputs (surface.point), outputs, leaves);
  reflection.normal = find_normal (surface, OUTPUT (outputs, INLAY_SURFACE_NORMAL));
  reflection.diffuse_albedo = OUTPUT (outputs, INLAY_SURFACE_DIFFUSE);
  reflection.light = reflect_suns (surface, reflection.normal, reflection.diffuse_albedo,
                                   leaf_lobes (no_leaf, 1.0));
#endif
  return reflection;
}

void
main ()
{
  float outputs[INLAY_N_SURFACE_OUTPUTS];
  Reflection reflection = run_and_reflect (find_surface (), outputs);
  V3 ambient = environment_diffuse (environment_maps, reflection.normal, true);
  vec3 own = OUTPUT (outputs, INLAY_SURFACE_GLOW) + OUTPUT (outputs, INLAY_SURFACE_EMISSION);
  vec3 shaded = (leaf_round > 1 ? vec3 (0.0) : own) + reflection.light +
                reflection.diffuse_albedo * environment_color * to_vec3 (ambient);
  vec3 arriving = layer_arriving ();

  light = vec4 (finite (arriving * OUTPUT (outputs, INLAY_SURFACE_OPACITY) * shaded), 0.0);
  leaving = vec4 (finite (arriving * OUTPUT (outputs, INLAY_SURFACE_THROUGH)), 0.0);
}
