/* Takes samples through their frame: each round shades one fragment of each, as a layer of paths.
 */
#include "core/cpu/simd/tracer.h"

KERNEL void
get_lane (V3 vector, guint lane, float numbers[3])
{
  numbers[0] = vector.x[lane];
  numbers[1] = vector.y[lane];
  numbers[2] = vector.z[lane];
}

/* Starts the chosen samples of the wave at the background, and keeps their camera rays. */
static void
start_samples (InlayTracer *self)
{
  inlay_frame_clear (self->frame);
  for (guint first = 0; first < self->paths.count; first += LANES) {
    Path path;
    B wanted = queue_read (&self->paths, first, &path, FIELDS_OF (Path));

    for (guint lane = 0; lane < LANES; lane++) {
      const guint slot = path.ray.sample[lane] & SLOT_BITS;

      if (wanted[lane] && (self->world->has_state || self->is_tied[slot]))
        self->light[slot] = (Row){ 0 };
      else
        wanted[lane] = 0;
    }
    if (some (wanted))
      gather_sky (self, &path, &wanted);
    FOR_EACH_LANE (lane, lanes_bits (wanted)) {
      const guint slot = path.ray.sample[lane] & SLOT_BITS;
      float origin[3], direction[3];

      get_lane (path.ray.origin, lane, origin);
      get_lane (path.ray.direction, lane, direction);
      inlay_frame_start (self->frame, slot, origin, direction, (float *) &self->light[slot]);
    }
    queue_push (&self->painted_paths, &path, FIELDS_OF (Path), wanted);
  }
  self->paths.count = 0;
  memset (self->is_tied, 0, sizeof self->is_tied);
  self->has_ties = false;
}

/* Fills in one lane of @hit; or, if its sample is done, leaves the result in its slot. */
static bool
aim_lane (InlayTracer *self, Hit *hit, guint lane)
{
  const guint slot = hit->path.ray.sample[lane] & SLOT_BITS;
  const InlayFragment *fragment = inlay_frame_advance (self->frame, slot);

  if (fragment == NULL) {
    inlay_frame_read (self->frame, slot, (float *) &self->light[slot]);
    return false;
  }
  self->light[slot] = self->through[slot] = (Row){ 0 };
  hit->part[lane] = self->world->first_drawn_part + fragment->draw;
  hit->triangle[lane] = fragment->triangle;
  hit->u[lane] = fragment->u;
  hit->v[lane] = fragment->v;
  hit->distance[lane] = fragment->distance;
  return true;
}

/* Queues a fragment of each sample that is not done, and keeps only those samples. */
static void
aim_at_fragments (InlayTracer *self)
{
  const Queue all = self->painted_paths;

  self->painted_paths.count = 0;
  for (guint first = 0; first < all.count; first += LANES) {
    Hit hit = { 0 };
    B wanted = queue_read (&all, first, &hit.path, FIELDS_OF (Path));

    for (guint lane = 0; lane < LANES; lane++)
      if (wanted[lane] && !aim_lane (self, &hit, lane))
        wanted[lane] = 0;
    queue_push (&self->painted_paths, &hit.path, FIELDS_OF (Path), wanted);
    queue_push (&self->known_hits, &hit, FIELDS_OF (Hit), wanted);
  }
}

/* The rays that shading sent on through the fragments tell what each lets by. */
static void
draw_fragments (InlayTracer *self)
{
  Ray ray;

  for (guint first = 0; first < self->deeper_paths.count; first += LANES) {
    const B wanted = queue_read (&self->deeper_paths, first, &ray, FIELDS_OF (Ray));

    add_to_rows (self->through, ray.sample & SLOT_BITS,
                 quad (ray.weight.x, ray.weight.y, ray.weight.z, 0.0f), wanted);
  }
  self->deeper_paths.count = 0;

  for (guint first = 0; first < self->painted_paths.count; first += LANES) {
    const B wanted = queue_read (&self->painted_paths, first, &ray, FIELDS_OF (Ray));

    FOR_EACH_LANE (lane, lanes_bits (wanted)) {
      const guint slot = ray.sample[lane] & SLOT_BITS;

      inlay_frame_draw (self->frame, slot, (float *) &self->light[slot],
                        (float *) &self->through[slot]);
    }
  }
}

void
paint_samples (InlayTracer *self)
{
  start_samples (self);
  for (guint layer = 0; self->painted_paths.count > 0; layer++) {
    aim_at_fragments (self);
    trace_layer (self, layer);
    draw_fragments (self);
  }
}
