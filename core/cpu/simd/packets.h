/* Hands rays to Embree a vector at a time. */
#pragma once

#include "core/cpu/simd/tracer.h"

#define PACKET(name) G_PASTE (name, LANES)
typedef struct PACKET (RTCRay) RayPacket;
typedef struct PACKET (RTCRayHit) HitPacket;

#define FIELD(array) (*(Unaligned *) (array))

/* Calls Embree's @function for the @valid lanes of @ray, each with the scene that it can meet. */
#define TRACE(function, scenery, ray, valid, ...)                                                  \
  do {                                                                                             \
    const B within_ = both (valid, negate ((ray)->leaves_hull));                                   \
    const B leaving_ = both (valid, (ray)->leaves_hull);                                           \
                                                                                                   \
    if (some (within_))                                                                            \
      PACKET (function) ((const int *) &within_, (scenery)->whole, __VA_ARGS__);                   \
    if (some (leaving_))                                                                           \
      PACKET (function) ((const int *) &leaving_, (scenery)->surroundings, __VA_ARGS__);           \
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

/* Traces the hit's own ray, and returns where that met something. */
KERNEL B
intersect_between (const InlayWorld *world, const InlayScenery *scenery, EmbreeQuery *query,
                   Hit *hit, F start, F reach, B wanted)
{
  const B valid = both (wanted, is_traceable (&hit->path.ray));
  HitPacket packet;

  fill_packet (&packet.ray, &hit->path.ray, reach);
  FIELD (packet.ray.tnear) = start;
  FIELD (packet.ray.id) = (F) lane_numbers ();
  FIELD (packet.hit.geomID) = FIELD (packet.hit.instID[0]) = (F) KU (RTC_INVALID_GEOMETRY_ID);
  FIELD (packet.hit.primID) = FIELD (packet.hit.u) = FIELD (packet.hit.v) = K (0.0f);
  TRACE (rtcIntersect, scenery, &hit->path.ray, valid, EMBREE_INTERSECT (query, &packet));

  hit->part = (U) FIELD (packet.hit.geomID);

  const B met = hit->part != RTC_INVALID_GEOMETRY_ID;

  FOR_EACH_LANE (lane, lanes_bits (met)) {
    const InlayQuads *quads =
        &g_array_index (world->parts, InlayWorldPart, packet.hit.geomID[lane]).quads;

    packet.hit.primID[lane] = inlay_quads_find_triangle (quads, packet.hit.primID[lane],
                                                         &packet.hit.u[lane], &packet.hit.v[lane]);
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
  const B valid = both (wanted, is_traceable (ray));
  RayPacket packet;

  fill_packet (&packet, ray, max (ray->reach, 0.0f));
  TRACE (rtcOccluded, scenery, ray, valid, EMBREE_OCCLUDED (&query, &packet));
  return FIELD (packet.tfar) < 0.0f;
}
