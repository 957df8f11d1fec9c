/* A material under direct lighting. Loops test at the bottom, for the reason given in glsl.c. */

#include "core/gl/shaders/program.glsl"
#include "core/gl/shaders/lights.glsl"
#include "core/kernels/environment.h"

uniform vec3 environment_color;
/* See inlay_gl_peeler_light(). Round 0 is for the pixels whose leaves it can light all at once, and
 * each later round lights one window of the other pixels' leaves. */
uniform int leaf_round;

layout (location = 0) out vec4 light;
layout (location = 1) out vec4 leaving;

vec3
reflect_lights (Surface surface, Sight sight, vec3 diffuse, Lobes lobes)
{
  int n_lights = count_lights ();
  vec3 total = vec3 (0.0);
  int index = 0;

  if (n_lights > 0)
    do {
      Incidence light = see_light (index, surface);
      Lobes blurred = lobes;

      blur_lobes (0, light.blur, blurred);
      total += (diffuse * diffuse_reflection (sight.normal, to_v3 (light.direction)) +
                to_vec3 (sun_reflection (0, blurred, sight, to_v3 (light.direction)))) *
               shadowed_irradiance (light, surface);
    } while (++index < n_lights);
  return total;
}

struct Reflection {
  Sight sight;
  /* All but the environment's diffuse light. */
  vec3 light;
  vec3 diffuse_albedo;
  /* What its glass shows of what is behind. */
  vec3 clear;
};

#ifdef HAS_LEAVES
/* The mattes are lit together with the first leaf, which has no weight if the stack is empty. */
void
reflect_window (Surface surface, Leaves leaves, vec3 matte, inout Reflection reflection)
{
  Sight sight = reflection.sight;
  float height = leaves.first;

  do {
    Lobes lobes;

    WITH (GRAIN, leaves.low.grain.across = to_v3 (normal_to_world (to_vec3 (leaves.low.grain.across))))
    leaf_lobes (0, leaves.low, sight, lobes);

    vec3 diffuse = to_vec3 (lobes.diffuse) + (height == 0.0 ? matte : vec3 (0.0));
    V3 gloss = environment_reflection (0, environment_maps, lobes, sight, true);

    reflection.light +=
        environment_color * to_vec3 (gloss) + reflect_lights (surface, sight, diffuse, lobes);
    reflection.diffuse_albedo += diffuse + to_vec3 (extra_albedo (0, lobes));
    WITH (GLASS,
          reflection.clear += to_vec3 (lobes.glass.passing) * glass_clarity (lobes.glass, sight))
    leaves.low = leaves.high;
    height += 1.0;
  } while (height < min (leaves.height, leaves.first + LEAF_WINDOW));
}
#endif

Reflection
run_and_reflect (Surface surface, out float outputs[INLAY_N_SURFACE_OUTPUTS])
{
  Reflection reflection;
  float first = float (max (leaf_round - 1, 0)) * LEAF_WINDOW;
  Leaves leaves = leaves_from (first - LEAF_WINDOW);

  reflection.light = reflection.diffuse_albedo = reflection.clear = vec3 (0.0);
#ifdef HAS_LEAVES
  bool in_round;

  do {
    leaves = leaves_from (leaves.first + LEAF_WINDOW);
    run_program (point_inputs (surface), outputs, leaves);
    reflection.sight = find_sight (surface, OUTPUT (outputs, INLAY_SURFACE_NORMAL));
    reflect_window (surface, leaves, OUTPUT (outputs, INLAY_SURFACE_DIFFUSE), reflection);
    in_round = leaves.height > float (INLAY_GL_LEAVES_AT_ONCE)
                   ? leaf_round > 0 && leaves.height > first
                   : leaf_round == 0;
  } while (in_round && leaf_round == 0 && leaves.first + LEAF_WINDOW < leaves.height);
  if (!in_round && (leaf_round > 0 || !loops_ran_out ()))
    discard;
#else
  run_program (point_inputs (surface), outputs, leaves);
  reflection.sight = find_sight (surface, OUTPUT (outputs, INLAY_SURFACE_NORMAL));
  reflection.diffuse_albedo = OUTPUT (outputs, INLAY_SURFACE_DIFFUSE);
  reflection.light =
      reflect_lights (surface, reflection.sight, reflection.diffuse_albedo, Lobes (v3_all (0.0)));
#endif
  return reflection;
}

void
main ()
{
  float outputs[INLAY_N_SURFACE_OUTPUTS];
  Reflection reflection = run_and_reflect (find_surface (), outputs);
  V3 ambient = environment_diffuse (environment_maps, reflection.sight.normal, true);
  vec3 own = OUTPUT (outputs, INLAY_SURFACE_GLOW) + OUTPUT (outputs, INLAY_SURFACE_EMISSION);
  vec3 shaded = (leaf_round > 1 ? vec3 (0.0) : own) + reflection.light +
                reflection.diffuse_albedo * environment_color * to_vec3 (ambient);
  vec3 arriving = layer_arriving ();

  /* No right pixel has a negative alpha, which tells inlay_gl_renderer_read() to refuse. */
  light = vec4 (finite (arriving * OUTPUT (outputs, INLAY_SURFACE_OPACITY) * shaded),
                loops_ran_out () ? -1e20 : 0.0);
  leaving = vec4 (finite (arriving * SEEN_THROUGH (outputs, reflection.clear)), 0.0);
}
