/* How a path gets through rough glass (Walter et al., 2007).
 *
 * It meets a visible facet, and is refracted there; from within a solid, it may be reflected
 * instead. One that then heads for the wrong side of the surface would meet more facets, and is
 * folded back over the surface rather than lost. The lobe is defined as the density of all that, so
 * it keeps its energy exactly, at any roughness and index. */
#pragma once

#include "core/cpu/simd/rows.h"

#include "core/kernels/lobes.h"

/* The chance that a facet at @cosine turns a path back: Fresnel's equations, within a solid. From
 * outside, that is the gloss's part. */
KERNEL F
chance_of_return (F cosine, F ratio)
{
  const F root = sqrt (max (ratio * ratio - 1.0f + cosine * cosine, 0.0f));
  const F across = (cosine - root) / max (cosine + root, 1e-9f);
  const F along = (ratio * ratio * cosine - root) / max (ratio * ratio * cosine + root, 1e-9f);

  return pick (ratio < 1.0f, 0.5f * (across * across + along * along), 0.0f);
}

/* In the frame of the surface. A sheet's two faces undo each other's bending, so it spreads what
 * passes as it does what it reflects. */
KERNEL V3
glass_scatter (V3 view, V3 facet, F ratio, B thin, F chance)
{
  const F cosine = v3_dot (view, facet);
  const F root = sqrt (max (ratio * ratio - 1.0f + cosine * cosine, 0.0f));
  const B returns = chance < chance_of_return (cosine, ratio);
  const V3 refracted = v3_scale (v3_sub (v3_scale (facet, cosine - root), view), 1.0f / ratio);
  const V3 way = v3_pick (either (returns, thin), v3_mirror (view, facet), refracted);

  return v3 (way.x, way.y, pick (returns, abs (way.z), -abs (way.z)));
}

/* The density with which a facet sends the view along @way, before folding, for paths that @cross
 * the surface or for those that do not. */
KERNEL F
unfolded_density (const Glass *glass, const Sight *sight, V3 way, B cross)
{
  const B refracts = both (cross, negate (glass->thin));
  const F ratio = pick (refracts, glass->ratio, 1.0f);
  const V3 sum = v3_mad (way, ratio, sight->view);
  const V3 facet =
      v3_scale (v3_normalize (sum), pick (v3_dot (sum, sight->normal) < 0.0f, -1.0f, 1.0f));
  const F to_view = v3_dot (facet, sight->view);
  const F to_way = v3_dot (facet, way);
  const F cosine = sight_cosine (*sight);
  const F visible = 2.0f * to_view * ggx_density (glass->alpha, sight->normal, facet) /
                    (cosine + ggx_root (glass->alpha, cosine));
  const F spread = ratio * ratio * abs (to_way) / max (v3_dot (sum, sum), 1e-12f);
  const F returning = chance_of_return (to_view, glass->ratio);

  return pick (both (to_view > 0.0f, either (negate (refracts), to_way < 0.0f)),
               visible * spread * pick (cross, 1.0f - returning, returning), 0.0f);
}

/* As glossy_reflection(), for @light on either side. */
G_GNUC_UNUSED G_NO_INLINE static Quad
glass_evaluate (const Glass *glass, const Sight *sight, const V3 *light)
{
  const F height = v3_dot (*light, sight->normal);
  const B cross = height < 0.0f;
  const V3 folded = v3_mad (sight->normal, -2.0f * height, *light);
  const F density = unfolded_density (glass, sight, *light, cross) +
                    unfolded_density (glass, sight, folded, cross);
  const V3 albedo = v3_pick (cross, glass->passing, glass->returning);

  return quad_scale (quad (albedo.x, albedo.y, albedo.z, 1.0f), density);
}
