/* Lamps, a lane at a time, and the cones that balls fill. */
#pragma once

#include "core/cpu/simd/directions.h"
#include "core/cpu/simd/tracer.h"

#include "core/kernels/lamp.h"

/* An InlayLamp for each lane. */
typedef struct {
  V3 position;
  F radius;
  V3 intensity;
  F flatness;
  V3 forward;
  F rim;
  V3 right;
  F half_width;
  V3 up;
  F half_height;
  F fade;
  F unused[3];
} Lamp;

G_STATIC_ASSERT (sizeof (Lamp) == sizeof (InlayLamp) * LANES);

KERNEL Lamp
load_lamp (const InlayLamp *lamps, U index)
{
  union {
    Lamp lamp;
    Quad rows[sizeof (InlayLamp) / sizeof (Row)];
  } loaded;

  for (guint32 i = 0; i < G_N_ELEMENTS (loaded.rows); i++)
    loaded.rows[i] = look_up (lamps, index * (guint32) G_N_ELEMENTS (loaded.rows) + i, ALL_LANES);
  return loaded.lamp;
}

/* Its intensity along @direction. */
KERNEL V3
lamp_shine (const Lamp *lamp, V3 direction)
{
  return v3_scale (lamp->intensity, lamp_falloff (v3_dot (direction, lamp->forward), lamp->rim,
                                                  lamp->fade, lamp->flatness));
}

/* From its centre to a point of its rectangle. */
KERNEL V3
lamp_offset (const Lamp *lamp, Sample random)
{
  return v3_mad (lamp->right, (2.0f * random.x - 1.0f) * lamp->half_width,
                 v3_scale (lamp->up, (2.0f * random.y - 1.0f) * lamp->half_height));
}

/* One minus the cosine of an angle, from the square of its sine. It stays exact when small. */
KERNEL F
versine (F sine_squared)
{
  return sine_squared / (1.0f + sqrt (max (1.0f - sine_squared, 0.0f)));
}

/* A direction within the cone about @axis that has this versine, and so 2π times that solid angle.
 */
KERNEL V3
sample_cone (V3 axis, F opening, Sample random)
{
  const F drop = opening * random.x;

  return v3_mad (axis, 1.0f - drop, swing (axis, sqrt (drop * (2.0f - drop)), random.y));
}
