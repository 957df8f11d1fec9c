/* The suns, and how much of each reaches a surface. See core/gl/shadows.c for the rows. */

#include "core/gl/shaders/surface.glsl"

#define SUN_ROWS 9
#define SUN_DIRECTION 0
#define SUN_RIGHT 1
#define SUN_IRRADIANCE 2
#define SUN_WHOLE 3
#define SUN_CLOSE 5
#define SUN_TINT 7

uniform int n_suns;

struct Window {
  vec3 corner;
  float side;
  float depth;
  float first_layer;
  float n_layers;
};

vec4
sun_row (int sun, int row)
{
  return texelFetch (suns, sun * SUN_ROWS + row);
}

Window
sun_window (int sun, int row)
{
  vec4 first = sun_row (sun, row);
  vec4 second = sun_row (sun, row + 1);

  return Window (first.xyz, first.w, second.x, second.y, second.z);
}

/* Where in a map of @size to look for a point of the sun's view space. No texel that the lookup
 * heeds is more than @spread away along either axis, which tells how far the point must rise from
 * its own surface. As far as it can, it goes towards the sun, since that moves no shadow's edge. A
 * little more covers rounding. */
vec3
place_in_map (Window window, int size, float spread, vec3 position, vec3 normal)
{
  float texel = window.side / float (size);
  float rounding = 1e-6 * (window.depth + dot (abs (position), vec3 (1.0)));
  float rise = (spread * (abs (normal.x) + abs (normal.y)) + 0.05) * texel + rounding;
  float cosine = max (-normal.z, 0.0);
  float sunward = rise / max (cosine, 0.25);
  vec3 moved = position - vec3 (0.0, 0.0, sunward) + normal * (rise - sunward * cosine);
  vec3 place = (moved - window.corner) / vec3 (window.side, window.side, window.depth);

  return vec3 (place.xy, min (place.z, 1.0));
}

/* Maps have an empty rim, so whatever lies outside them is lit. */
float
opaque_shadow (int sun, vec3 position, vec3 normal)
{
  vec4 close = sun_row (sun, SUN_CLOSE);
  vec2 from_middle = abs ((position.xy - close.xy) / close.w - 0.5);
  bool is_close = max (from_middle.x, from_middle.y) < 0.5 - 3.0 / float (INLAY_GL_SHADOW_SIZE);
  Window window = sun_window (sun, is_close ? SUN_CLOSE : SUN_WHOLE);
  /* Farther texels weigh under a half together, and so are outvoted. */
  vec3 place = place_in_map (window, INLAY_GL_SHADOW_SIZE, 0.6, position, normal);
  /* With one level and one filter, no derivative matters. */
  float lit = textureGrad (shadow_depths, vec4 (place.xy, window.first_layer, place.z), vec2 (0.0),
                           vec2 (0.0));

  /* A sun's shadow is sharp. The filter only places its edge between the texels. */
  return window.n_layers > 0.0 ? step (0.5, lit) : 1.0;
}

/* Depths cannot be blended, so the samples' own jitter filters these maps. */
vec3
tinted_shadow (int sun, vec3 position, vec3 normal)
{
  Window window = sun_window (sun, SUN_TINT);
  vec3 place = place_in_map (window, INLAY_GL_TINT_SIZE, 1.0, position, normal);
  vec2 texel = clamp (place.xy * float (INLAY_GL_TINT_SIZE) + view_jitter.yx, 0.0,
                      float (INLAY_GL_TINT_SIZE - 1));
  vec4 nearest = vec4 (1.0, 1.0, 1.0, -1.0);
  float layer = 0.0;

  do {
    vec4 tint = texelFetch (shadow_tints, ivec3 (texel, window.first_layer + layer), 0);

    if (tint.a >= nearest.a && tint.a + 1.0 / 65535.0 < place.z)
      nearest = tint;
  } while (++layer < window.n_layers);
  return window.n_layers > 0.0 ? nearest.rgb : vec3 (1.0);
}

vec3
sun_irradiance (int sun, vec3 direction, Surface surface)
{
  vec3 right = sun_row (sun, SUN_RIGHT).xyz;
  mat3 axes = mat3 (right, cross (right, direction), -direction);
  /* Without the bulge a coarse mesh shadows itself in facets. As it moves shadows a little, it is
   * used only near the edge of the light, just as on the CPU. */
  float grazing = clamp (2.0 - 8.0 * dot (surface.facing, direction), 0.0, 1.0);
  vec3 position = (surface.position + grazing * surface.bulge) * axes;
  vec3 normal = surface.facing * axes;

  return sun_row (sun, SUN_IRRADIANCE).rgb * opaque_shadow (sun, position, normal) *
         tinted_shadow (sun, position, normal);
}
