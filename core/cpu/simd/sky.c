#include "core/cpu/simd/textures.h"
#include "core/cpu/simd/tracer.h"

#include "core/kernels/environment.h"

/* From a density over the map's unit square to one over directions. */
KERNEL F
per_steradian (F density, V3 direction)
{
  const F girth = sqrt (max (direction.x * direction.x + direction.z * direction.z, 1e-12f));

  return density / (2.0f * PI * PI * girth);
}

KERNEL F
sky_density (const InlaySkyTable *table, V3 place, V3 direction, B wanted)
{
  const F column = clamp (floor (place.x * (float) table->width), 0.0f, (float) table->width - 1);
  const F row = clamp (floor (place.y * (float) table->height), 0.0f, (float) table->height - 1);

  return per_steradian (
      look_up (table->cells, to_uint (row * (float) table->width + column), wanted).z, direction);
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

  if (world->sky_table.cells == NULL || !some (scattered))
    return radiance;

  const F aimed = sky_density (&world->sky_table, place, path->ray.direction, scattered);

  return v3_scale (radiance, pick (scattered, power_heuristic (path->density, aimed), 1.0f));
}

void
gather_sky (InlayTracer *self, const Path *path, const B *wanted)
{
  const InlayScene *scene = self->world->scene;
  const B backdrop = scene->has_background ? path->n_bounces < 1.0f : (B){ 0 };
  const B open = both (*wanted, negate (backdrop));
  V3 light = v3_from (scene->background);

  if (some (open))
    light = v3_pick (
        backdrop, light,
        v3_mul (sky_radiance (self->world, path, open), v3_from (scene->environment_color)));
  gather_light (self, &path->ray, v3_mul (light, path->ray.weight),
                pick (backdrop, luminance (path->ray.weight) * (1.0f - scene->background[3]), 0.0f),
                *wanted);
}

void
sample_sky (const InlayWorld *world, const Sample *random, const B *wanted, SkySample *sample)
{
  const InlaySkyTable *table = &world->sky_table;
  const float width = (float) table->width;
  const float n_cells = width * (float) table->height;
  const F drawn = min (floor (random->x * n_cells), n_cells - 1);
  const Quad entry = look_up (table->cells, to_uint (drawn), *wanted);
  const B stays = random->y < entry.x;
  const F cell = pick (stays, drawn, entry.y);
  const F row = floor ((cell + 0.5f) / width);
  /* What is left of the two random numbers says where in the cell. */
  const F within =
      pick (stays, random->y, random->y - entry.x) / pick (stays, entry.x, 1.0f - entry.x);
  const V3 place = v3 ((cell - row * width + (random->x * n_cells - drawn)) / width,
                       (row + within) / (float) table->height, 0.0f);
  const Sample around = turn (place.x - 0.5f);
  const Sample from_below = turn (0.5f * place.y);

  sample->direction = v3 (from_below.y * around.y, -from_below.x, -from_below.y * around.x);
  sample->density = per_steradian (pick (stays, entry.z, entry.w), sample->direction);
  sample->radiance = v3_mul (environment_lookup (&world->sky_maps, K (0.0f), place, *wanted),
                             v3_from (world->scene->environment_color));
}
