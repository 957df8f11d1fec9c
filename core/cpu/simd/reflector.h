/* All the lobes of a vector of hits: what they reflect, and which way to scatter. */
#pragma once

#include "core/cpu/simd/sampler.h"

#include "core/kernels/lobes.h"

typedef struct {
  V3 normal;
  V3 view;
  /* The albedo of all the diffuse lobes together. */
  V3 diffuse;
  const Lobes *lobes;
  guint n_lobes;
  /* The sum of the lobes' strengths. Scattering picks a lobe by its share of this. */
  F strength;
} Reflector;

KERNEL F
strength_of (V3 albedo)
{
  return (albedo.x + albedo.y + albedo.z) * (1.0f / 3.0f);
}

/* The radiance along the view for a unit of irradiance from @light; then the density with which
 * reflector_scatter() picks that direction. */
KERNEL Quad
reflector_evaluate (const Reflector *self, V3 light)
{
  const V3 diffuse = self->diffuse;
  Quad total = quad_scale (quad (diffuse.x, diffuse.y, diffuse.z, strength_of (diffuse)),
                           diffuse_reflection (self->normal, light));

  for (guint i = 0; i < self->n_lobes; i++) {
    const Quad glossy = glossy_reflection (self->lobes[i], self->normal, self->view, light);

    total = quad (total.x + glossy.x, total.y + glossy.y, total.z + glossy.z,
                  total.w + glossy.w * strength_of (self->lobes[i].glossy));
  }
  total.w /= max (self->strength, 1e-30f);
  return total;
}

/* A normal that is visible from @view, in the frame of the surface (Dupuy and Benyoub, 2023). */
KERNEL V3
visible_facet (V3 view, F alpha, F height, Sample around)
{
  const V3 stretched = v3_normalize (v3 (view.x * alpha, view.y * alpha, view.z));
  const F z = mix (1.0f, -stretched.z, height);
  const F radius = sqrt (max (1.0f - z * z, 0.0f));

  return v3_normalize (v3 ((radius * around.x + stretched.x) * alpha,
                           (radius * around.y + stretched.y) * alpha, z + stretched.z));
}

/* Returns a direction, then the GGX alpha of the lobe that chose it: 1 for the diffuse one. */
KERNEL Quad
reflector_scatter (const Reflector *self, Sample random)
{
  const V3 tangent = v3_tangent (self->normal);
  const V3 bitangent = v3_cross (self->normal, tangent);
  const Sample around = turn (random.y);
  /* One number picks the lobe and, stretched, the place in it, which keeps the samples spread. */
  const F target = random.x * self->strength;
  F reached = strength_of (self->diffuse);
  F height = target / max (reached, 1e-30f);
  F alpha = K (1.0f);
  B glossy = { 0 };

  for (guint i = 0; i < self->n_lobes; i++) {
    const F strength = strength_of (self->lobes[i].glossy);
    const B chosen = both (target >= reached, strength > 0.0f);

    height = pick (chosen, (target - reached) / strength, height);
    alpha = pick (chosen, self->lobes[i].alpha, alpha);
    glossy = either (glossy, chosen);
    reached += strength;
  }
  height = clamp (height, 0.0f, 0.999999f);

  V3 local = v3 (sqrt (height) * around.x, sqrt (height) * around.y, sqrt (1.0f - height));

  if (some (glossy)) {
    const V3 view = v3 (v3_dot (self->view, tangent), v3_dot (self->view, bitangent),
                        v3_dot (self->view, self->normal));

    local = v3_pick (glossy, v3_mirror (view, visible_facet (view, alpha, height, around)), local);
  }

  const V3 direction = v3_normalize (
      v3_mad (tangent, local.x, v3_mad (bitangent, local.y, v3_scale (self->normal, local.z))));

  return quad (direction.x, direction.y, direction.z, alpha);
}
