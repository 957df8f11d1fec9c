/* Hands rays to Embree a vector at a time. */
#pragma once

#include "core/cpu/simd/tracer.h"

#define PACKET(name) G_PASTE (name, LANES)
typedef struct PACKET (RTCRay) RayPacket;
typedef struct PACKET (RTCRayHit) HitPacket;

#define FIELD(array) (*(Unaligned *) (array))

/* Calls Embree's @function for the @wanted lanes of @ray, each with the scene that it can meet. */
#define TRACE(function, scenery, ray, wanted, ...)                                                 \
  do {                                                                                             \
    const B valid_ = both (wanted, is_traceable (ray));                                            \
    const B within_ =                                                                              \
        may_meet (&(scenery)->whole, ray, both (valid_, negate ((ray)->leaves_hull)));             \
    const B leaving_ =                                                                             \
        may_meet (&(scenery)->surroundings, ray, both (valid_, (ray)->leaves_hull));               \
                                                                                                   \
    if (some (within_))                                                                            \
      PACKET (function) ((const int *) &within_, (scenery)->whole.scene, __VA_ARGS__);             \
    if (some (leaving_))                                                                           \
      PACKET (function) ((const int *) &leaving_, (scenery)->surroundings.scene, __VA_ARGS__);     \
  } while (0)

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

/* Where a ray is between two planes. @slowness is one over its direction. */
KERNEL void
pass_slab (F origin, F slowness, float low, float high, F *enters, F *leaves)
{
  const F first = (low - origin) * slowness;
  const F second = (high - origin) * slowness;

  *enters = max (*enters, min (first, second));
  *leaves = min (*leaves, max (first, second));
}

/* Never infinite, which would make a ray that runs along a plane no number. */
KERNEL F
find_slowness (F direction)
{
  return 1.0f / pick (abs (direction) < 1e-18f, 1e-18f, direction);
}

/* The @wanted rays that go through any of the fences. Rounding errs towards that. */
KERNEL B
may_meet (const InlayFencedScene *scene, const Ray *ray, B wanted)
{
  B meets = { 0 };

  if (!some (wanted))
    return wanted;

  const V3 slowness = v3 (find_slowness (ray->direction.x), find_slowness (ray->direction.y),
                          find_slowness (ray->direction.z));

  for (guint i = 0; i < scene->n_fences; i++) {
    const InlayBox *box = &scene->fences[i];
    F enters = K (0.0f);
    F leaves = K (INFINITY);

    pass_slab (ray->origin.x, slowness.x, box->low[0], box->high[0], &enters, &leaves);
    pass_slab (ray->origin.y, slowness.y, box->low[1], box->high[1], &enters, &leaves);
    pass_slab (ray->origin.z, slowness.z, box->low[2], box->high[2], &enters, &leaves);
    meets = either (meets, enters <= leaves * 1.00001f);
  }
  return both (wanted, meets);
}

/* Traces the hit's own ray, and returns where that met something. */
KERNEL B
intersect_between (const InlayWorld *world, const InlayScenery *scenery, EmbreeQuery *query,
                   Hit *hit, F start, F reach, B wanted)
{
  HitPacket packet;

  fill_packet (&packet.ray, &hit->path.ray, reach);
  FIELD (packet.ray.tnear) = start;
  FIELD (packet.ray.id) = (F) lane_numbers ();
  FIELD (packet.hit.geomID) = FIELD (packet.hit.instID[0]) = (F) KU (RTC_INVALID_GEOMETRY_ID);
  FIELD (packet.hit.primID) = FIELD (packet.hit.u) = FIELD (packet.hit.v) = K (0.0f);
  TRACE (rtcIntersect, scenery, &hit->path.ray, wanted, EMBREE_INTERSECT (query, &packet));

  hit->part = (U) FIELD (packet.hit.geomID);

  const B met = hit->part != RTC_INVALID_GEOMETRY_ID;

  FOR_EACH_LANE (lane, lanes_bits (met)) {
    const InlayWorldPart *part =
        &g_array_index (world->parts, InlayWorldPart, packet.hit.geomID[lane]);

    packet.hit.primID[lane] = inlay_quads_find_triangle (&part->quads, packet.hit.primID[lane],
                                                         &packet.hit.u[lane], &packet.hit.v[lane]);
    /* Shading will want them soon, and would wait. */
    __builtin_prefetch (part->indices + (gsize) 3 * packet.hit.primID[lane]);
  }
  hit->triangle = (U) FIELD (packet.hit.primID);
  hit->u = FIELD (packet.hit.u);
  hit->v = FIELD (packet.hit.v);
  hit->distance = FIELD (packet.ray.tfar);
  return met;
}

KERNEL B
intersect (const InlayWorld *world, const InlayScenery *scenery, bool coherent, Hit *hit, F reach,
           B wanted)
{
  EmbreeQuery query = embree_make_query (coherent, NULL);

  return intersect_between (world, scenery, &query, hit, K (0.0f), reach, wanted);
}

KERNEL B
is_blocked (const InlayScenery *scenery, bool coherent, const Ray *ray, B wanted)
{
  EmbreeQuery query = embree_make_query (coherent, NULL);
  RayPacket packet;

  fill_packet (&packet, ray, max (ray->reach, 0.0f));
  TRACE (rtcOccluded, scenery, ray, wanted, EMBREE_OCCLUDED (&query, &packet));
  return FIELD (packet.tfar) < 0.0f;
}
