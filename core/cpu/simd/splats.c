/* Lights a hit by the photon map. */
#include "core/cpu/simd/shading.h"

/* A path that has scattered from this rough a lobe makes do with the blurred map. */
#define BLURRED_ALPHA 0.2f

KERNEL U
find_cell_index (F x, float side)
{
  return to_uint (
      floor (clamp (INLAY_CELL_COORDINATE (x, side), -INLAY_FARTHEST_CELL, INLAY_FARTHEST_CELL)));
}

/* The light that photons bring to a point. */
typedef struct {
  V3 irradiance;
  /* The photons' `whence`, each times the strength of its irradiance. */
  V3 whence;
} Caustic;

KERNEL Caustic
add_splats (Caustic sum, const InlaySplatGrid *grid, const InlayCell *cell, const Place *place,
            B wanted)
{
  const float radius = grid->radius;
  const F peak = pick (wanted, 3.0f / (PI * radius * radius), 0.0f);

  for (guint32 i = cell->first; i < cell->first + cell->count; i++) {
    const InlayPhoton *splat = &g_array_index (grid->splats, InlayPhoton, grid->members[i]);
    const V3 normal = v3_from (splat->normal);
    const V3 offset = v3_sub (place->position, v3_from (splat->position));
    const F nearness = max (1.0f - v3_dot (offset, offset) * (1.0f / (radius * radius)), 0.0f);
    const B is_on = both (abs (v3_dot (offset, normal)) < INLAY_SPLAT_THICKNESS * radius,
                          v3_dot (normal, place->facing) > INLAY_SPLAT_COSINE);
    const F weight = pick (is_on, peak * nearness * nearness, 0.0f);
    const float strength = (splat->power[0] + splat->power[1] + splat->power[2]) * (1.0f / 3.0f);

    sum.irradiance = v3_mad (v3_from (splat->power), weight, sum.irradiance);
    sum.whence = v3_mad (v3_from (splat->whence), weight * strength, sum.whence);
  }
  return sum;
}

/* A pixel's samples mostly lie in one cell, and then share the work. */
static void
add_irradiance (const InlaySplatGrid *grid, const Place *place, const B *wanted, Caustic *total)
{
  const U x = find_cell_index (place->position.x, grid->radius);
  const U y = find_cell_index (place->position.y, grid->radius);
  const U z = find_cell_index (place->position.z, grid->radius);

  for (B left = *wanted; some (left);) {
    const int lane = __builtin_ctz (lanes_bits (left));
    const B same = both (left, both (x == x[lane], both (y == y[lane], z == z[lane])));
    const InlayCell *cell =
        inlay_cells_find (grid->cells, grid->mask, inlay_cell_key (x[lane], y[lane], z[lane]));

    if (cell->count > 0)
      *total = add_splats (*total, grid, cell, place, same);
    left = both (left, negate (same));
  }
}

KERNEL V3
add_rough (V3 total, F alpha, Quad reflected)
{
  return v3_pick (is_rough_enough_to_gather (alpha), v3_add (total, quad_xyz (reflected)), total);
}

/* The radiance of the rough gloss for a unit of the caustic's irradiance. That comes as if from one
 * light, in the photons' mean direction and as wide as their spread. */
static V3
reflect_caustic (const Shading *shading, const Caustic *caustic)
{
  const Reflector *reflector = &shading->reflector;
  const Sight sight = reflector->sight;
  const int parts = reflector->parts;
  const F strength = strength_of (caustic->irradiance);
  const V3 mean = v3_scale (caustic->whence, 1.0f / max (strength, 1e-30f));
  const V3 light = v3_normalize (mean);
  const F blur = sqrt (max (0.5f - 0.5f * v3_dot (mean, light), 0.0f));
  V3 total = v3_all (K (0.0f));

  for (guint i = 0; i < reflector->n_lobes; i++) {
    const Lobes *sharp = &reflector->lobes[i];
    Lobes lobes = *sharp;

    blur_lobes (parts, blur, &lobes);
    WITH (GLOSS,
          total = add_rough (total, parts & PART_GRAIN ? sharp->grain.along : sharp->gloss.alpha,
                             gloss_reflection (parts, &lobes, sight, light)))
    WITH (COAT, total = add_rough (total, sharp->coat.alpha,
                                   glossy_reflection (lobes.coat, sight.normal, sight.view, light)))
  }
  return v3_pick (strength > 0.0f,
                  v3_scale (total, 1.0f / max (v3_dot (light, shading->place->facing), 0.05f)),
                  v3_all (K (0.0f)));
}

void
gather_caustics (InlayTracer *self, const Shading *shading)
{
  const InlayPhotonMap *map = self->world->photons;
  const Reflector *reflector = &shading->reflector;
  const B wanted = both (shading->lit, may_gather (shading));
  const B blurred = both (wanted, shading->path.ray.blur > BLURRED_ALPHA);
  const B sharp = both (wanted, negate (blurred));
  Caustic caustic = { 0 };
  V3 albedo = reflector->diffuse;

  add_irradiance (&map->blurred, shading->place, &blurred, &caustic);
  for (guint i = 0; some (sharp) && i < map->n_sharp; i++)
    add_irradiance (&map->sharp[i], shading->place, &sharp, &caustic);
  for (guint i = 0; (reflector->parts & PART_FUZZ) && i < reflector->n_lobes; i++)
    albedo = v3_add (albedo, reflector->lobes[i].fuzz.albedo);

  V3 reflected = v3_scale (albedo, K (1.0f / PI));

  if (gloss_may_gather (shading) && some (strength_of (caustic.irradiance) > 0.0f))
    reflected = v3_add (reflected, reflect_caustic (shading, &caustic));
  gather_light (self, &shading->path.ray,
                v3_mul (v3_mul (reflected, shading->weight), caustic.irradiance), K (0.0f), wanted);
}
