/* A matte surface: the backdrop, dimmed by the share of the light that shadows take. */

#define ENVIRONMENT
#define BACKPLATE

#include "core/gl/shaders/program.glsl"
#include "core/gl/shaders/backdrop.glsl"
#include "core/gl/shaders/lights.glsl"

uniform bool has_background;
uniform bool has_backplate;
uniform int leaf_round;

layout (location = 0) out vec4 light;
layout (location = 1) out vec4 leaving;

Quad
find_shares (Surface surface, V3 normal)
{
  int n_lights = count_lights ();
  float matte_layers = texelFetch (lights, 0).y;
  vec3 shadowed = environment_color * to_vec3 (environment_diffuse (environment_maps, normal, true));
  vec3 unshadowed = shadowed;

  /* The sky's poses come after the lights. Their light is counted already. */
  for (int i = 0; i < n_lights + int (texelFetch (lights, 0).z); i++) {
    Incidence light = see_light (i, surface);
    float reflected = diffuse_reflection (normal, to_v3 (light.direction));

    /* What another matte surface hides was never there to be taken. */
    if (matte_layers > 0.0)
      reflected *= opaque_shadow (light, surface.facing, matte_layers);
    shadowed += reflected * (shadowed_irradiance (light, surface) -
                             (i < n_lights ? vec3 (0.0) : light.irradiance));
    unshadowed += i < n_lights ? reflected * light.irradiance : vec3 (0.0);
  }
  return matte_shares (to_v3 (shadowed), to_v3 (unshadowed));
}

void
main ()
{
  if (leaf_round > 0)
    discard;

  Surface surface = find_surface ();
  Leaves leaves = leaves_from (0.0);
  float outputs[INLAY_N_SURFACE_OUTPUTS];

  run_program (point_inputs (surface), outputs, leaves);

  Quad shares =
      find_shares (surface, find_sight (surface, OUTPUT (outputs, INLAY_SURFACE_NORMAL)).normal);
  vec4 backdrop = has_backplate ? see_backplate () : has_background ? background : see_environment ();
  vec3 arriving = layer_arriving ();
  vec3 weight = arriving * OUTPUT (outputs, INLAY_SURFACE_OPACITY);

  light = vec4 (finite (weight * (backdrop.rgb * to_vec3 (quad_xyz (shares)) +
                                  OUTPUT (outputs, INLAY_SURFACE_EMISSION))),
                open_share (weight) * shares.w * (1.0 - backdrop.a));
  leaving = vec4 (finite (arriving * SEEN_THROUGH (outputs, vec3 (0.0))), 0.0);
}
