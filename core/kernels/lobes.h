/* How a leaf reflects light. From the top, its layers are fuzz, a coat, gloss, and then glass
 * beside the diffuse colour. Each gets what those above it leave. docs/shading-models.md has the
 * equations.
 */
#pragma once

#include "core/kernels/ggx.h"

/* How a point is seen. The vectors are in the world and of unit length. */
RECORD (Sight)
{
  /* On the viewer's side. */
  V3 normal;
  V3 view;
  /* No lobe is sharper. */
  F least_alpha;
  /* Whether the viewer is within the solid, if it is glass. */
  B inside;
  /* Whether the mesh's normal points away. Direct lighting follows no ray into a solid, so there
   * this may hold though `inside` never does. */
  B from_behind;
};

/* Its albedo for a view at a cosine c is color · (base + rim · (1 - c) ^ power). */
RECORD (Fuzz)
{
  V3 albedo;
  F base, rim, power;
};

RECORD (Glass)
{
  /* The albedo of what goes through. */
  V3 passing;
  /* From inside, it is each facet that decides: what it turns back has this albedo instead. */
  V3 returning;
  /* What one crossing multiplies by. */
  V3 color;
  F alpha;
  /* The far side's index over the near side's. */
  F ratio;
  B thin;
};

/* A leaf as it is seen, with its weight multiplied in. */
RECORD (Lobes)
{
  V3 diffuse;
#if HAS_GLOSS
  Gloss gloss;
#endif
#if HAS_GRAIN
  Grain grain;
#endif
#if HAS_GLASS
  Glass glass;
#endif
#if HAS_COAT
  Gloss coat;
#endif
#if HAS_FUZZ
  Fuzz fuzz;
#endif
#if HAS_HIGHLIGHT
  HighlightPart highlight;
#endif
#if HAS_MIRROR
  Gloss mirror;
#endif
#if HAS_AMBIENT
  AmbientPart ambient;
#endif
};

KERNEL F
sight_cosine (Sight sight)
{
  return clamp (v3_dot (sight.normal, sight.view), 0.0f, 1.0f);
}

KERNEL F
sight_alpha (Sight sight, F roughness)
{
  return max (roughness * roughness, sight.least_alpha);
}

/* Of a number from 0 to 1. Zero gives zero. */
KERNEL F
fraction_power (F x, F exponent)
{
  return pick (x > 0.0f, exp2 (exponent * log2 (clamp (x, 1e-30f, 1.0f))), 0.0f);
}

/* The radiance of a white matte for a unit of irradiance from @light; and also the density of a
 * cosine-weighted direction. */
KERNEL F
diffuse_reflection (V3 normal, V3 light)
{
  return max (v3_dot (normal, light), 0.0f) * (1.0f / PI);
}

#if HAS_FUZZ
KERNEL F
fuzz_albedo (Fuzz fuzz, F cosine)
{
  return fuzz.base + fuzz.rim * fraction_power (1.0f - cosine, fuzz.power);
}

/* Returns the weight of what lies beneath, as do the like functions below. */
KERNEL V3
lay_fuzz (FuzzPart part, Sight sight, V3 weight, WRITES (Lobes) lobes)
{
  Fuzz fuzz;

  fuzz.base = 0.3f * part.roughness * part.roughness;
  fuzz.rim = 0.8f - fuzz.base;
  fuzz.power = mix (6.0f, 2.0f, part.roughness);
  fuzz.albedo = weight;

  F caught = part.weight * fuzz_albedo (fuzz, sight_cosine (sight));

  fuzz.albedo = v3_scale (v3_mul (weight, part.color), caught);
  THE (lobes).fuzz = fuzz;
  return v3_scale (weight, 1.0f - caught);
}

/* The product of the albedos for the view and the light, over their mean: that is reciprocal, and
 * integrates to just the view's. */
KERNEL V3
fuzz_reflection (Fuzz fuzz, V3 normal, V3 light)
{
  F mean = fuzz.base + 2.0f * fuzz.rim / ((fuzz.power + 1.0f) * (fuzz.power + 2.0f));

  return v3_scale (fuzz.albedo, diffuse_reflection (normal, light) *
                                    fuzz_albedo (fuzz, v3_dot (normal, light)) / mean);
}
#endif

#if HAS_COAT
KERNEL V3
lay_coat (CoatPart part, Sight sight, V3 weight, WRITES (Lobes) lobes)
{
  F alpha = sight_alpha (sight, part.roughness);
  Facets facets = see_facets (sight_cosine (sight), alpha);
  V3 film = dielectric_facets (facets, part.ior);

  THE (lobes).coat = make_gloss (facets, alpha, v3_scale (weight, part.weight * film.x),
                                 v3_scale (weight, part.weight * film.y));
  return v3_mul (weight, v3_mix (v3_all (K (1.0f)),
                                 v3_scale (part.color, max (1.0f - film.z, 0.0f)), part.weight));
}
#endif

#if HAS_GRAIN
/* OpenPBR's two alphas, whose squares have the round lobe's for a mean. */
KERNEL Grain
find_grain (GrainPart part, Sight sight, F roughness)
{
  V3 tangent = v3_cross (v3_normalize (part.across), sight.normal);
  F ratio = 1.0f - part.anisotropy;
  F along = roughness * roughness * sqrt (2.0f / (1.0f + ratio * ratio));
  Grain grain;

  grain.tangent = v3_pick (v3_dot (tangent, tangent) > 1e-8f, v3_normalize (tangent),
                           v3_tangent (sight.normal));
  grain.along = clamp (along, sight.least_alpha, 1.0f);
  grain.across = max (along * ratio, sight.least_alpha);
  return grain;
}
#endif

#if HAS_GLASS
/* The share of a leaf that is solid glass seen from within. The gloss does not cover that. */
KERNEL F
glass_within (GlassPart part, Sight sight)
{
  return pick (both (sight.inside, part.thin < 0.5f), part.weight, 0.0f);
}

/* @unreflected is what the gloss leaves. */
KERNEL Glass
find_glass (GlassPart part, Sight sight, V3 weight, F unreflected)
{
  F within = glass_within (part, sight);
  /* At 1, every facet would send a ray the same way. */
  F ior = max (part.ior, 1.005f);
  Glass glass;

  glass.passing = v3_scale (v3_mul (weight, part.color), max (part.weight * unreflected, within));
  glass.returning = v3_scale (weight, within);
  glass.color = part.color;
  /* Facets spread what they refract about a third as much as what they reflect. */
  glass.alpha =
      max (sight_alpha (sight, part.roughness), 3.0f * (sight.least_alpha - SHARPEST_ALPHA));
  glass.ratio = pick (within > 0.0f, 1.0f / ior, ior);
  glass.thin = part.thin >= 0.5f;
  return glass;
}

/* Direct lighting does all of a solid's bending where the view enters it. */
KERNEL B
glass_is_entered (Glass glass, Sight sight)
{
  return negate (either (glass.thin, sight.from_behind));
}

/* The unit direction in which direct lighting takes the view to go on, by Snell's law. */
KERNEL V3
glass_heading (Glass glass, Sight sight)
{
  F ratio = pick (glass_is_entered (glass, sight), glass.ratio, 1.0f);
  F cosine = sight_cosine (sight);
  F root = sqrt (max (ratio * ratio - 1.0f + cosine * cosine, 0.0f));

  return v3_normalize (v3_sub (v3_scale (sight.normal, cosine - root), sight.view));
}

/* The share of what passes that direct lighting shows as it lies behind: less, the more the view is
 * blurred or bent. The environment stands in for the rest. */
KERNEL F
glass_clarity (Glass glass, Sight sight)
{
  F blur = glass.alpha * (1.0f / 0.06f);
  F bend = (1.0f + v3_dot (glass_heading (glass, sight), sight.view)) * (1.0f / 0.04f);

  return 1.0f / ((1.0f + blur * blur) * (1.0f + bend * bend));
}
#endif

#if HAS_GLOSS
/* Returns the share that gets through the non-metal's gloss. */
KERNEL F
lay_gloss (int parts, READS (Leaf) leaf, Sight sight, V3 weight, WRITES (Lobes) lobes)
{
  GlossPart part = THE (leaf).gloss;
  F alpha = sight_alpha (sight, part.roughness);
  F covered = 1.0f - part.metallic;
  Facets facets = see_facets (sight_cosine (sight), alpha);
  V3 plastic_color = weight;

  WITH (GRAIN, THE (lobes).grain = find_grain (THE (leaf).grain, sight, part.roughness))
  WITH (GRAIN, facets = see_grained_facets (THE (lobes).grain, sight.normal, sight.view))
  WITH (GLASS, covered -= glass_within (THE (leaf).glass, sight))
  WITH (TINT, plastic_color = v3_sub (weight, v3_mul (weight, THE (leaf).tint)))

  V3 plastic = v3_scale (dielectric_facets (facets, part.ior), part.specular);
  V3 metal = v3_scale (v3_mad (THE (leaf).color, facets.lost, v3_all (K (1.0f))), part.metallic);
  V3 head_on = v3_mul (v3_mul (weight, THE (leaf).color), metal);

  THE (lobes).gloss =
      make_gloss (facets, alpha, v3_mad (plastic_color, covered * plastic.x, head_on),
                  v3_mad (plastic_color, covered * plastic.y, v3_mul (plastic_color, metal)));
  return max (1.0f - plastic.z, 0.0f);
}
#endif

#if HAS_HIGHLIGHT
KERNEL V3
highlight_reflection (HighlightPart part, V3 normal, V3 view, V3 light)
{
  F cosine = pick (part.phong > 0.5f, v3_dot (v3_mirror (light, normal), view),
                   v3_dot (normal, v3_normalize (v3_add (view, light))));
  V3 shape = v3 (fraction_power (cosine, part.exponent.x), fraction_power (cosine, part.exponent.y),
                 fraction_power (cosine, part.exponent.z));

  return v3_scale (v3_mul (part.color, shape),
                   pick (v3_dot (normal, light) > 0.0f, 1.0f / PI, 0.0f));
}
#endif

#if HAS_MIRROR
KERNEL Gloss
find_mirror (MirrorPart part, Sight sight, V3 weight)
{
  Facets flawless = make_facets (K (1.0f), fifth_power (1.0f - sight_cosine (sight)));

  return make_gloss (flawless, sight.least_alpha, v3_mul (weight, part.head_on),
                     v3_mul (weight, part.grazing));
}
#endif

KERNEL void
leaf_lobes (int parts, READS (Leaf) leaf, Sight sight, WRITES (Lobes) lobes)
{
  V3 weight = THE (leaf).weight;
  F unreflected = K (1.0f);
  F scattering = K (1.0f);

  WITH (FUZZ, weight = lay_fuzz (THE (leaf).fuzz, sight, weight, lobes))
  WITH (COAT, weight = lay_coat (THE (leaf).coat, sight, weight, lobes))
  WITH (GLOSS, unreflected = lay_gloss (parts, leaf, sight, weight, lobes))
  WITH (GLOSS, scattering -= THE (leaf).gloss.metallic)
  WITH (GLASS, THE (lobes).glass = find_glass (THE (leaf).glass, sight, weight, unreflected))
  WITH (GLASS, scattering = max (scattering - THE (leaf).glass.weight, 0.0f))
  THE (lobes).diffuse = v3_scale (v3_mul (weight, THE (leaf).color), scattering * unreflected);

  /* A path that is trapped in glass would gather a highlight at every turn. */
  V3 outer = weight;

  WITH (GLASS, outer = v3_scale (weight, pick (THE (lobes).glass.ratio < 1.0f, 0.0f, 1.0f)))
  WITH (HIGHLIGHT, THE (lobes).highlight = THE (leaf).highlight)
  WITH (HIGHLIGHT, THE (lobes).highlight.color = v3_mul (outer, THE (leaf).highlight.color))
  WITH (MIRROR, THE (lobes).mirror = find_mirror (THE (leaf).mirror, sight, weight))
  WITH (AMBIENT, THE (lobes).ambient.extra = v3_mul (weight, THE (leaf).ambient.extra))
  WITH (AMBIENT,
        THE (lobes).ambient.hemispherical = v3_mul (weight, THE (leaf).ambient.hemispherical))
}

#if HAS_GLOSS
/* glossy_reflection() of the leaf's gloss, round or not. */
KERNEL Quad
gloss_reflection (int parts, READS (Lobes) lobes, Sight sight, V3 light)
{
  WITH (GRAIN, return grained_reflection (THE (lobes).gloss, THE (lobes).grain, sight.normal,
                                          sight.view, light))
  return glossy_reflection (THE (lobes).gloss, sight.normal, sight.view, light);
}
#endif

/* @alpha, widened by the alpha @blur. */
KERNEL F
blurred_alpha (F alpha, F blur)
{
  return min (sqrt (alpha * alpha + blur * blur), 1.0f);
}

/* Widens the lobes that reflect lights. */
KERNEL void
blur_lobes (int parts, F blur, WRITES (Lobes) lobes)
{
  WITH (GLOSS, THE (lobes).gloss.alpha = blurred_alpha (THE (lobes).gloss.alpha, blur))
  WITH (GRAIN, THE (lobes).grain.along = blurred_alpha (THE (lobes).grain.along, blur))
  WITH (GRAIN, THE (lobes).grain.across = blurred_alpha (THE (lobes).grain.across, blur))
  WITH (COAT, THE (lobes).coat.alpha = blurred_alpha (THE (lobes).coat.alpha, blur))
}

/* The radiance along the view for a unit of irradiance from a sun or a lamp, but for the diffuse
 * colour's. */
KERNEL V3
sun_reflection (int parts, READS (Lobes) lobes, Sight sight, V3 light)
{
  V3 total = v3_all (K (0.0f));

  WITH (GLOSS, total = v3_scale (quad_xyz (gloss_reflection (parts, lobes, sight, light)),
                                 THE (lobes).gloss.sunlit))
  WITH (COAT, total = v3_mad (
                  quad_xyz (glossy_reflection (THE (lobes).coat, sight.normal, sight.view, light)),
                  THE (lobes).coat.sunlit, total))
  WITH (FUZZ, total = v3_add (total, fuzz_reflection (THE (lobes).fuzz, sight.normal, light)))
  WITH (HIGHLIGHT, total = v3_add (total, highlight_reflection (THE (lobes).highlight, sight.normal,
                                                                sight.view, light)))
  return total;
}
