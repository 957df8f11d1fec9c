/* Surfaces as lights. A point is picked from the table of emitters, its material is run there, and
 * a shadow ray brings the emission. Paths that meet an emitter share its light with those rays by
 * the power heuristic. */
#include "core/cpu/simd/shading.h"

/* The table knows nothing of the hit, so it offers this many points, and one is taken by how well
 * it faces the hit and how near it is (Talbot et al., 2005). */
#define N_CANDIDATES 4
/* The back of a triangle emits too, but mostly into a closed mesh. */
#define BACK_APPEAL 0.05f

static guint
find_patch (const InlayEmitterTable *table, float choice)
{
  const guint32 slot = MIN ((guint32) (choice * INLAY_EMITTER_SLOTS), INLAY_EMITTER_SLOTS - 1);
  guint first = 0;

  for (guint count = table->n_patches; count > 1; count -= count / 2)
    first += table->ends[first + count / 2 - 1] <= slot ? count / 2 : 0;
  return first;
}

/* Fills in all but the density, for the point @within each lane's patch. */
static void
place_in_patches (const InlayWorld *world, const U *patches, const Sample *within,
                  EmitterPoint *point)
{
  const Row *rows[3][LANES];
  F column, row, side;

  for (guint lane = 0; lane < LANES; lane++) {
    const guint32 index = world->emitters.parts[(*patches)[lane]];
    const InlayWorldPart *part = &g_array_index (world->parts, InlayWorldPart, index);
    const InlayPatches *grid = &world->emitters.of_part[index];
    const guint32 number = (*patches)[lane] - grid->first;
    const guint32 line = number / grid->side;
    const guint32 triangle = line / grid->side;

    point->hit.part[lane] = index;
    point->hit.triangle[lane] = triangle;
    column[lane] = (float) (number % grid->side);
    row[lane] = (float) (line % grid->side);
    side[lane] = (float) grid->side;
    for (guint i = 0; i < 3; i++)
      rows[i][lane] =
          (const Row *) (part->positions + (gsize) 3 * part->indices[(gsize) 3 * triangle + i]);
  }

  const F root = sqrt ((column + within->x) / side);
  const V3 corner = quad_xyz (load_rows (rows[0], 0));
  const V3 first = v3_sub (quad_xyz (load_rows (rows[1], 0)), corner);
  const V3 second = v3_sub (quad_xyz (load_rows (rows[2], 0)), corner);

  point->hit.v = root * (row + within->y) / side;
  point->hit.u = root - point->hit.v;
  point->position = v3_mad (first, point->hit.u, v3_mad (second, point->hit.v, corner));
  point->normal = v3_normalize (v3_cross (v3_normalize (first), v3_normalize (second)));
}

void
pick_emitter (const InlayWorld *world, const F *choice, const Sample *random, EmitterPoint *point)
{
  U patches;

  for (guint lane = 0; lane < LANES; lane++) {
    patches[lane] = find_patch (&world->emitters, (*choice)[lane]);
    point->density[lane] = world->emitters.densities[patches[lane]];
  }
  place_in_patches (world, &patches, random, point);
}

F
weigh_emitter (const InlayWorld *world, const Hit *hit, const Place *place, const B *wanted)
{
  const Path *path = &hit->path;
  const B shares = both (path->n_bounces > 0.0f, negate (path_has (path, HISTORY_UNAIMED)));
  const F root = clamp (hit->u + hit->v, 1e-9f, 0.999999f);
  const F along = clamp (hit->v / root, 0.0f, 0.999999f);
  const F distance = hit->distance - path->ray.reach;
  F density = K (0.0f);

  if (world->emitters.ends == NULL)
    return K (1.0f);
  FOR_EACH_LANE (lane, lanes_bits (both (*wanted, shares))) {
    const InlayPatches *grid = &world->emitters.of_part[hit->part[lane]];
    const guint32 column = (guint32) (root[lane] * root[lane] * (float) grid->side);
    const guint32 row = (guint32) (along[lane] * (float) grid->side);

    density[lane] =
        world->emitters.densities[grid->first + column +
                                  (hit->triangle[lane] * grid->side + row) * grid->side];
  }
  density *= distance * distance / max (abs (v3_dot (place->facing, path->ray.direction)), 1e-9f);
  return pick (path_has (path, HISTORY_FOCUSED), 0.0f, power_heuristic (path->density, density));
}

KERNEL void
replace_point (EmitterPoint *point, const EmitterPoint *other, B wanted)
{
  point->hit.part = (U) pick (wanted, (F) other->hit.part, (F) point->hit.part);
  point->hit.triangle = (U) pick (wanted, (F) other->hit.triangle, (F) point->hit.triangle);
  point->hit.u = pick (wanted, other->hit.u, point->hit.u);
  point->hit.v = pick (wanted, other->hit.v, point->hit.v);
  point->position = v3_pick (wanted, other->position, point->position);
  point->normal = v3_pick (wanted, other->normal, point->normal);
  point->density = pick (wanted, other->density, point->density);
}

KERNEL F
judge_point (const EmitterPoint *point, const Shading *shading)
{
  const V3 offset = v3_sub (point->position, shading->place->position);
  const V3 direction = v3_normalize (offset);
  const F facing = -v3_dot (point->normal, direction);
  const F height = max (v3_dot (shading->reflector.sight.normal, direction), 0.05f);

  return max (max (facing, -BACK_APPEAL * facing) * height / v3_dot (offset, offset), 0.0f);
}

/* Returns what the point's light must be multiplied by, for having been preferred. */
static F
choose_point (const InlayTracer *self, const Shading *shading, EmitterPoint *chosen)
{
  const Sample random = draw (self, &shading->path, DRAW_LIGHT);
  const Sample choice = draw (self, &shading->path, DRAW_CHOICE);
  EmitterPoint points[N_CANDIDATES];
  F appeals[N_CANDIDATES];
  F total = K (0.0f);

  for (guint i = 0; i < N_CANDIDATES; i++) {
    const F stratum = (choice.x + (float) i) * (1.0f / N_CANDIDATES);

    pick_emitter (self->world, &stratum, &random, &points[i]);
    appeals[i] = judge_point (&points[i], shading);
    total += appeals[i];
  }

  F appeal = appeals[0];
  F reached = appeals[0];

  *chosen = points[0];
  for (guint i = 1; i < N_CANDIDATES; i++) {
    const B taken = both (choice.y * total >= reached, appeals[i] > 0.0f);

    replace_point (chosen, &points[i], taken);
    appeal = pick (taken, appeals[i], appeal);
    reached += appeals[i];
  }
  return total / (N_CANDIDATES * appeal);
}

void
aim_at_emitters (InlayTracer *self, const Shading *shading)
{
  EmitterPoint point;
  const F preference = choose_point (self, shading, &point);
  const V3 offset = v3_sub (point.position, shading->place->position);
  const V3 direction = v3_normalize (offset);
  const F squared = v3_dot (offset, offset);
  const F density = point.density * squared / abs (v3_dot (point.normal, direction));
  const Quad reflected = evaluate_reflector (&shading->reflector, &direction);
  const V3 diffuse = v3_scale (shading->reflector.ambient,
                               diffuse_reflection (shading->reflector.sight.normal, direction));
  const V3 counted = v3_pick (is_on_caustic_path (shading), diffuse, quad_xyz (reflected));
  Ray *ray = &point.hit.path.ray;

  point.hit.path = shading->path;
  point.hit.distance = sqrt (squared);
  start_shadow (shading, direction, ray);
  ray->weight = v3_scale (v3_mul (shading->weight, counted),
                          preference * power_heuristic (density, reflected.w) / density);
  queue_push (&self->emitter_hits, &point.hit, FIELDS_OF (Hit),
              both (shading->lit, strength_of (ray->weight) > 0.0f));
}

void
shade_emitters (InlayTracer *self, const InlayWorldMaterial *material, const Queue *hits)
{
  evaluate_hits (self, material->surface, hits);
  for (guint vector = 0; vector * LANES < hits->count; vector++) {
    const Place *place = &self->places[vector];
    Hit hit;
    const B wanted = queue_read (hits, vector * LANES, &hit, FIELDS_OF (Hit));
    Ray ray = hit.path.ray;
    const V3 offset =
        v3_sub (v3_mad (place->facing, place->clearance, place->position), ray.origin);

    ray.direction = v3_normalize (offset);
    ray.reach = 0.9999f * v3_dot (offset, ray.direction);
    ray.weight = v3_mul (ray.weight, read_emission (self, vector));
    queue_push (get_shadows (self, SHADOWS_OF_EMITTERS), &ray, FIELDS_OF (Ray),
                both (wanted, strength_of (ray.weight) > 0.0f));
  }
}

static void
gather_emission (InlayTracer *self, const InlayWorldMaterial *material, const Queue *hits)
{
  evaluate_hits (self, material->surface, hits);
  for (guint vector = 0; vector * LANES < hits->count; vector++) {
    Hit hit;
    const B wanted = queue_read (hits, vector * LANES, &hit, FIELDS_OF (Hit));

    gather_light (self, &hit.path.ray, read_emission (self, vector), K (0.0f), wanted);
  }
}

void
survey_emitters (InlayTracer *self, float *radiances)
{
  const guint n_patches = self->world->emitters.n_patches;
  const Sample middle = { K (0.5f), K (0.5f) };

  for (guint first = 0; first < n_patches; first += INLAY_WAVE_SIZE) {
    const guint count = MIN (n_patches - first, INLAY_WAVE_SIZE);

    for (guint slot = 0; slot < count; slot += LANES) {
      const B wanted = lanes_below (slot, count);
      const U patches = first + ((lane_numbers () + slot) & (U) wanted);
      EmitterPoint point;

      place_in_patches (self->world, &patches, &middle, &point);
      point.hit.distance = K (0.0f);
      point.hit.path = (Path){ .ray = { .direction = v3_scale (point.normal, K (-1.0f)),
                                        .sample = lane_numbers () + slot,
                                        .blur = K (1.0f) } };
      queue_push (&self->emitter_hits, &point.hit, FIELDS_OF (Hit), wanted);
    }
    memset (self->light, 0, sizeof (Row) * count);
    shade_hits (self, &self->emitter_hits, gather_emission);
    for (guint slot = 0; slot < count; slot++)
      radiances[first + slot] =
          fmaxf (0, (self->light[slot][0] + self->light[slot][1] + self->light[slot][2]) / 3);
  }
}
