/* From random numbers to directions. Those that take a @height, from 0 up to 1, and a turn() are in
 * the frame of a surface that faces +Z. */
#pragma once

#include "core/cpu/simd/sampler.h"

#include "core/kernels/ggx.h"

/* With the density of diffuse_reflection(). */
KERNEL V3
cosine_direction (F height, Sample around)
{
  const F radius = sqrt (height);

  return v3 (radius * around.x, radius * around.y, sqrt (1.0f - height));
}

/* The normal of a facet that is visible from @view (Dupuy and Benyoub, 2023). */
KERNEL V3
visible_facet (V3 view, const Grain *shape, F height, Sample around)
{
  const V3 stretched = v3_normalize (v3 (view.x * shape->along, view.y * shape->across, view.z));
  const F z = mix (1.0f, -stretched.z, height);
  const F radius = sqrt (max (1.0f - z * z, 0.0f));

  return v3_normalize (v3 ((radius * around.x + stretched.x) * shape->along,
                           (radius * around.y + stretched.y) * shape->across, z + stretched.z));
}

/* A vector of @length at right angles to the unit @axis, a @fraction of a turn around it. */
KERNEL V3
swing (V3 axis, F length, F fraction)
{
  const V3 tangent = v3_tangent (axis);
  const Sample around = turn (fraction);

  return v3_mad (tangent, length * around.x,
                 v3_scale (v3_cross (axis, tangent), length * around.y));
}
