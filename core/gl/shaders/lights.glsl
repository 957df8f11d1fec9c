/* The suns and lamps, and how much of each reaches a surface. See core/gl/shadows.c for the rows. */

#include "core/gl/shaders/surface.glsl"
#include "core/kernels/lamp.h"
#include "core/kernels/lobes.h"

#define WINDOW_ROWS 4
#define LIGHT_CLOSE 4
#define LIGHT_WHOLE 8
#define LIGHT_TINT 32
#define LIGHT_ROWS 56

struct Window {
  mat3 axes;
  vec3 corner;
  float side;
  float depth;
  float size;
  float first_layer;
  float n_layers;
  vec2 offset;
};

/* A light as a surface sees it. */
struct Incidence {
  vec3 direction;
  /* With no shadow. */
  vec3 irradiance;
  /* The alpha by which its highlights widen. */
  float blur;
  int first_row;
  bool is_lamp;
  /* The point that its shadow is looked up for, from the lamp or from the origin. */
  vec3 position;
};

int
count_lights ()
{
  return int (texelFetch (lights, 0).x);
}

Window
read_window (int row)
{
  vec4 right = texelFetch (lights, row);
  vec4 forward = texelFetch (lights, row + 1);
  vec4 corner = texelFetch (lights, row + 2);
  vec4 layers = texelFetch (lights, row + 3);

  return Window (mat3 (right.xyz, cross (forward.xyz, right.xyz), forward.xyz), corner.xyz, right.w,
                 forward.w, corner.w, layers.x, layers.y, layers.zw);
}

/* The window of the face that the point lies in, among those from @row on. */
int
find_face (Incidence light, int row)
{
  vec3 p = light.position;
  vec3 size = abs (p);
  int face = size.x >= max (size.y, size.z) ? int (p.x < 0.0)
             : size.y >= size.z             ? 2 + int (p.y < 0.0)
                                            : 4 + int (p.z < 0.0);

  return light.first_row + row + WINDOW_ROWS * face;
}

/* From 0 to 1 across the map, and then view space's z. */
vec3
project (Window window, Incidence light, vec3 position)
{
  vec3 seen = position * window.axes;

  return vec3 ((seen.xy / (light.is_lamp ? max (seen.z, 1e-20) : 1.0) - window.corner.xy) / window.side,
               seen.z);
}

/* Where in a map to look for the point. No texel that the lookup heeds is more than @spread away
 * along either axis, which tells how far the point must rise from its own surface. As far as it can,
 * it goes towards the light, since that moves no shadow's edge. A little more covers rounding. */
vec3
place_in_map (Window window, float spread, Incidence light, vec3 facing)
{
  float z = abs (dot (light.position, window.axes[2]));
  vec3 normal = facing * window.axes;
  float texel = window.side / window.size * (light.is_lamp ? z : 1.0);
  float rounding = 1e-6 * (window.depth + dot (abs (light.position), vec3 (1.0))) +
                   (light.is_lamp ? 2e-7 * z * z / window.corner.z : 0.0);
  float rise = (spread * (abs (normal.x) + abs (normal.y)) + 0.05) * texel + rounding;
  float cosine = max (dot (facing, light.direction), 0.0);
  float lightward = rise / max (cosine, 0.25);

  return project (window, light,
                  light.position + light.direction * lightward + facing * (rise - lightward * cosine));
}

/* Maps have an empty rim, so whatever lies outside them is lit. */
float
opaque_shadow (Incidence light, vec3 facing, float layers_on)
{
  Window close = read_window (light.first_row + LIGHT_CLOSE);
  vec2 from_middle = abs (project (close, light, light.position).xy - 0.5);
  bool is_close = max (from_middle.x, from_middle.y) < 0.5 - 3.0 / close.size;
  Window window =
      read_window (is_close ? light.first_row + LIGHT_CLOSE : find_face (light, LIGHT_WHOLE));
  /* Farther texels weigh under a half together, and so are outvoted. */
  vec3 place = place_in_map (window, 0.6, light, facing);
  vec2 texel = window.offset + clamp (place.xy * window.size, 0.5, window.size - 0.5);
  /* As mesh.vert leaves it. */
  float depth = light.is_lamp ? 0.5 - 0.5 * window.corner.z / max (place.z, window.corner.z)
                              : min ((place.z - window.corner.z) / window.depth, 1.0);
  /* With one level and one filter, no derivative matters. */
  float lit = textureGrad (shadow_depths,
                           vec4 (texel / float (INLAY_GL_SHADOW_SIZE), window.first_layer + layers_on,
                                 depth),
                           vec2 (0.0), vec2 (0.0));

  /* A point's shadow is sharp. The filter only places its edge between the texels. */
  return window.n_layers > 0.0 ? step (0.5, lit) : 1.0;
}

/* Depths cannot be blended, so the samples' own jitter filters these maps. */
vec3
tinted_shadow (Incidence light, vec3 facing)
{
  Window window = read_window (find_face (light, LIGHT_TINT));
  vec3 place = place_in_map (window, 1.0, light, facing);
  vec2 texel = clamp (place.xy * window.size + view_jitter.yx, 0.0, window.size - 1.0);
  float depth = min ((place.z - window.corner.z) / window.depth, 1.0);
  vec4 nearest = vec4 (1.0, 1.0, 1.0, -1.0);
  float layer = 0.0;

  do {
    vec4 tint = texelFetch (shadow_tints, ivec3 (texel, window.first_layer + layer), 0);

    if (tint.a >= nearest.a && tint.a + 1.0 / 65535.0 < depth)
      nearest = tint;
  } while (++layer < window.n_layers);
  return window.n_layers > 0.0 ? nearest.rgb : vec3 (1.0);
}

Incidence
see_light (int index, Surface surface)
{
  int row = 1 + index * LIGHT_ROWS;
  vec4 place = texelFetch (lights, row);
  vec4 intensity = texelFetch (lights, row + 1);
  vec4 forward = texelFetch (lights, row + 2);
  vec4 shape = texelFetch (lights, row + 3);
  vec3 offset = place.xyz - place.w * surface.position;
  float distance = length (offset);
  vec3 direction = offset / distance;
  float falloff = lamp_falloff (-dot (direction, forward.xyz), forward.w, shape.x, shape.y);
  /* Without the bulge a coarse mesh shadows itself in facets. As it moves shadows a little, it is
   * used only near the edge of the light, just as on the CPU. */
  float grazing = clamp (2.0 - 8.0 * dot (surface.facing, direction), 0.0, 1.0);

  return Incidence (direction, intensity.rgb * falloff / (distance * distance),
                    pose_blur (intensity.w, distance), row, place.w > 0.0,
                    surface.position + grazing * surface.bulge - place.w * place.xyz);
}

vec3
shadowed_irradiance (Incidence light, Surface surface)
{
  return light.irradiance * opaque_shadow (light, surface.facing, 0.0) *
         tinted_shadow (light, surface.facing);
}

#ifdef MOVES
#define HAS_MOVED 1.0
#else
#define HAS_MOVED 0.0
#endif

/* Direct lighting follows no ray into a solid, so it sees both sides of glass from outside. */
Sight
find_sight (Surface surface, vec3 bumped)
{
  vec3 plain = normal_to_world (surface.outward);
  V3 normal = lit_normal (to_v3 (normal_to_world (bumped)), to_v3 (plain),
                          to_v3 (surface.facing), to_v3 (surface.view), HAS_MOVED);

  return Sight (normal, to_v3 (surface.view), SHARPEST_ALPHA, false,
                dot (plain, surface.facing) < 0.0);
}
