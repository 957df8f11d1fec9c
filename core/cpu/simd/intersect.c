/* Hands rays to Embree a vector at a time, and sorts what they hit by material. */
#include "core/cpu/simd/tracer.h"

#define PACKET(name) G_PASTE (name, LANES)
typedef struct PACKET (RTCRay) RayPacket;
typedef struct PACKET (RTCRayHit) HitPacket;

#define FIELD(array) (*(Unaligned *) (array))

KERNEL struct RTCIntersectContext
make_context (bool coherent)
{
  struct RTCIntersectContext context;

  rtcInitIntersectContext (&context);
  if (coherent)
    context.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
  return context;
}

KERNEL void
fill_packet (RayPacket *packet, const Ray *ray, F reach)
{
  FIELD (packet->org_x) = ray->origin.x;
  FIELD (packet->org_y) = ray->origin.y;
  FIELD (packet->org_z) = ray->origin.z;
  FIELD (packet->dir_x) = ray->direction.x;
  FIELD (packet->dir_y) = ray->direction.y;
  FIELD (packet->dir_z) = ray->direction.z;
  FIELD (packet->tnear) = FIELD (packet->time) = FIELD (packet->flags) = K (0.0f);
  FIELD (packet->tfar) = reach;
  FIELD (packet->mask) = (F) KU (G_MAXUINT32);
}

/* Embree's behaviour is undefined for rays beyond about 1.8e18, or not finite. */
KERNEL B
is_traceable (const Ray *ray)
{
  return v3_dot (ray->origin, ray->origin) + v3_dot (ray->direction, ray->direction) < 1e36f;
}

/* Traces the hit's own ray, and returns where that met something. */
KERNEL B
intersect (RTCScene scene, bool coherent, Hit *hit, F reach, B wanted)
{
  struct RTCIntersectContext context = make_context (coherent);
  const B valid = both (wanted, is_traceable (&hit->path.ray));
  HitPacket packet;

  fill_packet (&packet.ray, &hit->path.ray, reach);
  FIELD (packet.hit.geomID) = FIELD (packet.hit.instID[0]) = (F) KU (RTC_INVALID_GEOMETRY_ID);
  FIELD (packet.hit.primID) = FIELD (packet.hit.u) = FIELD (packet.hit.v) = K (0.0f);
  PACKET (rtcIntersect) ((const int *) &valid, scene, &context, &packet);

  hit->part = (U) FIELD (packet.hit.geomID);
  hit->triangle = (U) FIELD (packet.hit.primID);
  hit->u = FIELD (packet.hit.u);
  hit->v = FIELD (packet.hit.v);
  hit->distance = FIELD (packet.ray.tfar);
  return hit->part != RTC_INVALID_GEOMETRY_ID;
}

KERNEL B
is_blocked (RTCScene scene, bool coherent, const Ray *ray, B wanted)
{
  struct RTCIntersectContext context = make_context (coherent);
  const B valid = both (wanted, is_traceable (ray));
  RayPacket packet;

  fill_packet (&packet, ray, max (ray->reach, 0.0f));
  PACKET (rtcOccluded) ((const int *) &valid, scene, &context, &packet);
  return FIELD (packet.tfar) < 0.0f;
}

static Queue *
get_hits (InlayTracer *self, guint material)
{
  if (!self->is_pending[material]) {
    self->is_pending[material] = TRUE;
    g_array_append_val (self->pending, material);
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
  for (guint i = 0; i < self->pending->len; i++) {
    const guint index = g_array_index (self->pending, guint, i);

    if (self->hits[index].count > 0)
      shade (self, &self->world->materials[index], &self->hits[index]);
    self->hits[index].count = 0;
    self->is_pending[index] = FALSE;
  }
  g_array_set_size (self->pending, 0);
}

void
trace_paths (InlayTracer *self, bool coherent)
{
  const InlayWorld *world = self->world;

  for (guint first = 0; first < self->paths.count; first += LANES) {
    Hit hit;
    const B wanted = queue_read (&self->paths, first, &hit.path, FIELDS_OF (Path));
    const B met = intersect (world->everything, coherent, &hit, K (INFINITY), wanted);
    const B missed = both (wanted, negate (met));

    if (some (missed))
      gather_sky (self, &hit.path, &missed);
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
    const B met = intersect (self->world->everything, false, &hit, K (INFINITY), wanted);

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
      open = both (open, negate (is_blocked (world->opaque, coherent, ray, open)));
    if (world->see_through != NULL && some (open)) {
      const B met = intersect (world->see_through, coherent, &hit, ray->reach, open);

      hit.path = (Path){ .ray = *ray };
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
