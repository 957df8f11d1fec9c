/* Finds what rays hit, and sorts that by material. */
#include "core/cpu/simd/packets.h"

static Queue *
get_hits (InlayTracer *self, guint material)
{
  if (!self->is_pending[material]) {
    self->is_pending[material] = TRUE;
    self->pending[self->n_pending++] = material;
    if (self->hits[material].fields == NULL)
      self->hits[material] = queue_make (FIELDS_OF (Hit), BLOCK_SIZE);
  }
  return &self->hits[material];
}

/* Adds each hit to its material's block, and shades the blocks that fill up. Paths that are @spent
 * have no bounces left. */
KERNEL void
sort_hits (InlayTracer *self, const Hit *hit, B wanted, B spent, ShadeFunc shade)
{
  while (some (wanted)) {
    const guint32 part = hit->part[__builtin_ctz (lanes_bits (wanted))];
    const guint index = g_array_index (self->world->parts, InlayWorldPart, part).material;
    const InlayWorldMaterial *material = &self->world->materials[index];
    const B same = both (wanted, hit->part == part);
    Queue *hits = get_hits (self, index);

    queue_push (hits, hit, FIELDS_OF (Hit),
                material->matters_at_end ? same : both (same, negate (spent)));
    if (hits->count > BLOCK_SIZE - LANES) {
      shade (self, material, hits);
      hits->count = 0;
    }
    wanted = both (wanted, negate (same));
  }
}

static void
shade_the_rest (InlayTracer *self, ShadeFunc shade)
{
  for (guint i = 0; i < self->n_pending; i++) {
    const guint index = self->pending[i];

    if (self->hits[index].count > 0)
      shade (self, &self->world->materials[index], &self->hits[index]);
    self->hits[index].count = 0;
    self->is_pending[index] = FALSE;
  }
  self->n_pending = 0;
}

void
trace_paths (InlayTracer *self, bool coherent)
{
  const InlayWorld *world = self->world;

  for (guint first = 0; first < self->paths.count; first += LANES) {
    Hit hit;
    const B wanted = queue_read (&self->paths, first, &hit.path, FIELDS_OF (Path));
    const B met = intersect (world, &world->everything, coherent, &hit, K (INFINITY), wanted);
    const B missed = both (wanted, negate (met));

    if (some (missed))
      gather_sky (self, &hit.path, &missed);
    if (coherent && world->overlaps != NULL)
      note_ties (self, &hit, &met);
    sort_hits (self, &hit, met, hit.path.n_bounces >= (float) world->shot.bounces + 1, shade_paths);
  }
  shade_the_rest (self, shade_paths);
  self->paths.count = 0;
}

void
trace_hits (InlayTracer *self, ShadeFunc shade)
{
  for (guint first = 0; first < self->paths.count; first += LANES) {
    Hit hit;
    const B wanted = queue_read (&self->paths, first, &hit.path, FIELDS_OF (Path));
    const B met =
        intersect (self->world, &self->world->everything, false, &hit, K (INFINITY), wanted);

    sort_hits (self, &hit, met, (B){ 0 }, shade);
  }
  shade_the_rest (self, shade);
  self->paths.count = 0;
}

void
shade_hits (InlayTracer *self, Queue *hits, ShadeFunc shade)
{
  for (guint first = 0; first < hits->count; first += LANES) {
    Hit hit;
    const B wanted = queue_read (hits, first, &hit, FIELDS_OF (Hit));

    sort_hits (self, &hit, wanted, (B){ 0 }, shade);
  }
  shade_the_rest (self, shade);
  hits->count = 0;
}

/* Takes the rays to the next see-through surface on their way, if the opaque ones let them by. */
static void
advance_shadows (InlayTracer *self, const Queue *rays, bool coherent, bool first_round)
{
  const InlayWorld *world = self->world;

  for (guint first = 0; first < rays->count; first += LANES) {
    Hit hit;
    const Ray *ray = &hit.path.ray;
    B open = queue_read (rays, first, &hit.path.ray, FIELDS_OF (Ray));

    if (first_round)
      open = both (open, negate (is_blocked (&world->opaque, coherent, ray, open)));
    if (world->see_through.whole.scene != NULL && some (open)) {
      const B met = intersect (world, &world->see_through, coherent, &hit, ray->reach, open);

      hit.path = (Path){ .ray = *ray };
      if (world->overlaps != NULL && some (met))
        dim_by_twins (self, &hit, &met);
      sort_hits (self, &hit, met, (B){ 0 }, shade_shadows);
      open = both (open, negate (met));
    }
    gather_light (self, ray, ray->weight, K (0.0f), open);
  }
  shade_the_rest (self, shade_shadows);
}

void
trace_shadows (InlayTracer *self, Queue *rays, bool coherent)
{
  for (guint round = 0; rays->count > 0 && round <= INLAY_MAX_SEE_THROUGH; round++) {
    const Queue done = *rays;

    advance_shadows (self, rays, coherent, round == 0);
    if (self->next_shadows.count == 0)
      break;
    *rays = self->next_shadows;
    self->next_shadows = done;
    self->next_shadows.count = 0;
  }
  rays->count = 0;
}
