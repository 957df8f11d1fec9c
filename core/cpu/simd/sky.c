#include "core/cpu/simd/textures.h"
#include "core/cpu/simd/tracer.h"

#include "core/kernels/backplate.h"
#include "core/kernels/environment.h"

/* From a density over the map's unit square to one over directions. */
KERNEL F
per_steradian (F density, V3 direction)
{
  const F girth = sqrt (max (direction.x * direction.x + direction.z * direction.z, 1e-12f));

  return density / (2.0f * PI * PI * girth);
}

KERNEL F
gather (const float *numbers, F index)
{
  const U lanes = to_uint (index);
  F gathered;

#pragma GCC unroll 16
  for (guint lane = 0; lane < LANES; lane++)
    gathered[lane] = numbers[lanes[lane]];
  return gathered;
}

KERNEL F
sky_density (const InlaySkyTable *table, V3 place, V3 direction)
{
  const V3 columns = wrap_axis (place.x, K ((float) table->width), K (WRAP_REPEAT));
  const V3 rows = wrap_axis (place.y, K ((float) table->height), K (WRAP_CLAMP));
  const F lower = rows.x * (float) table->width;
  const F upper = rows.y * (float) table->width;
  const F below = mix (gather (table->densities, lower + columns.x),
                       gather (table->densities, lower + columns.y), columns.z);
  const F above = mix (gather (table->densities, upper + columns.x),
                       gather (table->densities, upper + columns.y), columns.z);

  return per_steradian (mix (below, above, rows.z), direction);
}

/* From -1 to 1, with the density of a tent. */
KERNEL F
tent (F random)
{
  const F distance = 1.0f - sqrt (2.0f * min (random, 1.0f - random));

  return pick (random < 0.5f, -distance, distance);
}

/* A scattered ray shares the sky with those that sample_sky() aims. */
KERNEL V3
sky_radiance (const InlayWorld *world, const Path *path, B wanted)
{
  if (world->sky_is_uniform)
    return v3_from (world->sky_maps.levels[0]);

  const V3 place = environment_place (path->ray.direction);
  const V3 radiance = environment_lookup (&world->sky_maps, K (0.0f), place, wanted);
  const B scattered = both (wanted, path->n_bounces > 0.0f);

  if (world->sky_table.slots == NULL || !some (scattered))
    return radiance;

  const F aimed = sky_density (&world->sky_table, place, path->ray.direction);

  return v3_scale (radiance, pick (scattered, power_heuristic (path->density, aimed), 1.0f));
}

/* A ray that glass has bent sees the part of the backplate that lies its way. */
static Quad
see_backplate (const InlayWorld *world, const Ray *ray, Quad background, B wanted)
{
  const InlayShot *shot = &world->shot;
  const InlayCamera *camera = &shot->camera;
  const float width = (float) shot->width;
  const float height = (float) shot->height;
  vec3 right, up, forward;

  inlay_camera_get_frame (camera, right, up, forward);

  const F ahead = max (v3_dot (ray->direction, v3_from (forward)), 1e-3f);
  const V3 offset =
      camera->height > 0
          ? v3_scale (v3_sub (ray->origin, v3_from (camera->position)), K (height / camera->height))
          : v3_scale (ray->direction, 0.5f * height / tanf (camera->fov * (PI / 360)) / ahead);

  return backplate_color (&world->backplate, K (0.0f),
                          clamp (0.5f * width + v3_dot (offset, v3_from (right)), 0.0f, width - 1),
                          clamp (0.5f * height - v3_dot (offset, v3_from (up)), 0.0f, height - 1),
                          K (width), K (height), background, wanted);
}

KERNEL Quad
see_background (const InlayWorld *world, const Ray *ray, B wanted)
{
  const float *color = world->scene->background;
  const Quad plain = quad (color[0], color[1], color[2], color[3]);

  return world->backplate.n_images > 0 && some (wanted) ? see_backplate (world, ray, plain, wanted)
                                                        : plain;
}

Quad
find_backdrop (const InlayWorld *world, const Ray *ray, const B *wanted)
{
  if (world->scene->has_background)
    return see_background (world, ray, *wanted);

  const V3 sky = v3_mul (environment_radiance (&world->sky_maps, ray->direction, *wanted),
                         v3_from (world->scene->environment_color));

  return quad (sky.x, sky.y, sky.z, 1.0f);
}

void
gather_sky (InlayTracer *self, const Path *path, const B *wanted)
{
  const InlayScene *scene = self->world->scene;
  const B counts = both (*wanted, negate (path_has (path, HISTORY_FROM_MATTE)));
  const B backdrop = scene->has_background ? path->n_bounces < 1.0f : (B){ 0 };
  const B open = both (counts, negate (backdrop));
  const Quad background = see_background (self->world, &path->ray, both (counts, backdrop));
  V3 light = quad_xyz (background);

  if (some (open))
    light = v3_pick (
        backdrop, light,
        v3_mul (sky_radiance (self->world, path, open), v3_from (scene->environment_color)));
  gather_light (self, &path->ray, v3_mul (light, path->ray.weight),
                pick (backdrop, luminance (path->ray.weight) * (1.0f - background.w), 0.0f),
                counts);
}

void
sample_sky (const InlayWorld *world, const Sample *random, const B *wanted, SkySample *sample)
{
  const InlaySkyTable *table = &world->sky_table;
  const float width = (float) table->width;
  const F slot = floor (random->x * INLAY_SKY_SLOTS);
  const F cell = gather (table->slots, slot);
  const F row = floor ((cell + 0.5f) / width);
  const F u = (cell - row * width + 0.5f + tent (random->x * INLAY_SKY_SLOTS - slot)) / width;
  const F v = (row + 0.5f + tent (random->y)) / (float) table->height;
  /* What spills over a pole folds back. */
  const V3 place = v3 (u, min (abs (v), 2.0f - v), 0.0f);
  const Sample around = turn (place.x - 0.5f);
  const Sample from_below = turn (0.5f * place.y);

  sample->direction = v3 (from_below.y * around.y, -from_below.x, -from_below.y * around.x);
  sample->density = sky_density (table, place, sample->direction);
  sample->radiance = v3_mul (environment_lookup (&world->sky_maps, K (0.0f), place, *wanted),
                             v3_from (world->scene->environment_color));
}

void
describe_sky (const InlayWorld *world, const B *wanted, SkySample *sample)
{
  const V3 color = v3_from (world->scene->environment_color);

  sample->density = K (0.0f);
  if (world->sky_is_uniform) {
    sample->radiance = v3_mul (v3_from (world->sky_maps.levels[0]), color);
    return;
  }

  const V3 place = environment_place (sample->direction);

  sample->radiance =
      v3_mul (environment_lookup (&world->sky_maps, K (0.0f), place, *wanted), color);
  if (world->sky_table.slots != NULL)
    sample->density = sky_density (&world->sky_table, place, sample->direction);
}
