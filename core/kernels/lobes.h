/* How a leaf reflects light. From the top, its layers are fuzz, a coat, gloss, and then glass
 * beside the diffuse colour. Each gets what those above it leave. docs/shading-models.md has the
 * equations.
 *
 * leaf_lobes() finds each lobe's albedo from the view. Light comes in through the same layers that
 * it leaves by, so find_balance() weighs the lobes by its direction too. That makes their sum
 * reciprocal, and keeps the albedos.
 */
#pragma once

#include "core/kernels/ggx.h"

#define HAS_LAYERS (HAS_GLOSS || HAS_COAT || HAS_FUZZ)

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
  /* What one crossing multiplies by; and that, times the weight of the glass. */
  V3 color;
  V3 crossing;
  /* Schlick's reflectance of a facet, as the gloss has it. */
  F head_on, grazing;
  F alpha;
  /* The far side's index over the near side's. */
  F ratio;
  B thin;
};

/* What a leaf's layers do to light along one direction. */
RECORD (Passage)
{
  /* The weights that get down to these. */
  V3 to_coat, to_gloss;
  /* The albedo of the diffuse lobe. */
  V3 scattered;
};

/* A leaf as it is seen, with its weight multiplied in. */
RECORD (Lobes)
{
  V3 diffuse;
#if HAS_LAYERS
  /* Without the classic terms. */
  Leaf layers;
  /* Along the view, and over all directions. */
  Passage seen, mean;
#endif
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

/* @plastic is the gloss's dielectric_facets(). */
KERNEL Glass
find_glass (GlassPart part, Sight sight, V3 weight, V3 plastic)
{
  F within = glass_within (part, sight);
  /* At 1, every facet would send a ray the same way. */
  F ior = max (part.ior, 1.005f);
  Glass glass;

  glass.crossing = v3_scale (v3_mul (weight, part.color), part.weight);
  glass.passing = v3_scale (glass.crossing, pick (within > 0.0f, 1.0f, 1.0f - plastic.z));
  glass.head_on = plastic.x;
  glass.grazing = plastic.y;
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
/* Returns dielectric_facets() for the non-metal. What bounces between a metal's facets comes back
 * as diffuse light (Kulla and Conty, 2017), with the albedo that Turquin (2019) gives it. */
KERNEL V3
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
  V3 head_on = v3_scale (v3_mul (weight, THE (leaf).color), part.metallic);
  V3 grazing = v3_scale (plastic_color, part.metallic);
  V3 bounced = v3_scale (THE (leaf).color, 1.0f / facets.whole - 1.0f);
  /* A mirror that only the path has blurred must not gain a diffuse lobe. */
  V3 kept = v3_scale (bounced, pick (alpha > part.roughness * part.roughness, 1.0f, 0.0f));
  V3 gain = v3_add (kept, v3_all (K (1.0f)));

  THE (lobes).diffuse = v3_mul (facets_albedo (facets, head_on, grazing), v3_sub (bounced, kept));
  THE (lobes).gloss = make_gloss (
      facets, alpha, v3_mad (plastic_color, covered * plastic.x, v3_mul (head_on, gain)),
      v3_mad (plastic_color, covered * plastic.y, v3_mul (grazing, gain)));
  return v3 (plastic.x, plastic.y, min (plastic.z, 1.0f));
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

/* Fills in the lobes that are layered. */
KERNEL Passage
lay_layers (int parts, READS (Leaf) leaf, Sight sight, WRITES (Lobes) lobes)
{
  V3 weight = THE (leaf).weight;
  V3 plastic = v3_all (K (0.0f));
  F scattering = K (1.0f);
  Passage passage;

  THE (lobes).diffuse = v3_all (K (0.0f));
  WITH (FUZZ, weight = lay_fuzz (THE (leaf).fuzz, sight, weight, lobes))
  passage.to_coat = weight;
  WITH (COAT, weight = lay_coat (THE (leaf).coat, sight, weight, lobes))
  passage.to_gloss = weight;
  WITH (GLOSS, plastic = lay_gloss (parts, leaf, sight, weight, lobes))
  WITH (GLOSS, scattering -= THE (leaf).gloss.metallic)
  WITH (GLASS, THE (lobes).glass = find_glass (THE (leaf).glass, sight, weight, plastic))
  WITH (GLASS, scattering = max (scattering - THE (leaf).glass.weight, 0.0f))
  THE (lobes).diffuse = v3_mad (v3_mul (weight, THE (leaf).color), scattering * (1.0f - plastic.z),
                                THE (lobes).diffuse);
  passage.scattered = THE (lobes).diffuse;
  return passage;
}

/* What multiplies each lobe, for light from one direction. */
RECORD (Balance)
{
  V3 coat, gloss, diffuse;
};

#if HAS_LAYERS
/* Whether anything lies over the gloss. */
KERNEL bool
is_covered (int parts)
{
  WITH (COAT, return true)
  WITH (FUZZ, return true)
  return false;
}

KERNEL bool
has_layers (int parts)
{
  WITH (GLOSS, return true)
  return is_covered (parts);
}

/* The compiler drops the lobes, which nothing reads. */
KERNEL Passage
pass_layers (int parts, READS (Leaf) leaf, Sight sight, V3 direction)
{
  Lobes unread;

  sight.view = direction;
  return lay_layers (parts, leaf, sight, ADDRESS (unread));
}

/* Weighted by the cosine, with Gauss and Jacobi's four points. A grain is met half way round. */
KERNEL Passage
find_mean_passage (int parts, READS (Leaf) leaf, Sight sight, V3 tangent)
{
  V3 aside = v3_scale (v3_add (tangent, v3_cross (sight.normal, tangent)), K (0.70710678f));
  Quad cosines = quad (0.1397599f, 0.4164096f, 0.7231570f, 0.9428958f);
  Quad sines = quad (0.9901854f, 0.9091771f, 0.6906837f, 0.3330878f);
  Quad shares = quad (0.0623619f, 0.2596951f, 0.4069291f, 0.2710139f);
  Passage mean;

  mean.to_coat = mean.to_gloss = mean.scattered = v3_all (K (0.0f));
  for (int i = 0; i < 4; i++) {
    Passage passage = pass_layers (parts, leaf, sight,
                                   v3_mad (sight.normal, cosines.x, v3_scale (aside, sines.x)));

    mean.to_coat = v3_mad (passage.to_coat, shares.x, mean.to_coat);
    mean.to_gloss = v3_mad (passage.to_gloss, shares.x, mean.to_gloss);
    mean.scattered = v3_mad (passage.scattered, shares.x, mean.scattered);
    cosines = quad (cosines.y, cosines.z, cosines.w, 0.0f);
    sines = quad (sines.y, sines.z, sines.w, 0.0f);
    shares = quad (shares.y, shares.z, shares.w, 0.0f);
  }
  return mean;
}

KERNEL void
keep_layers (int parts, READS (Leaf) leaf, Sight sight, Passage seen, WRITES (Lobes) lobes)
{
  V3 tangent = v3_tangent (sight.normal);

  THE (lobes).layers.weight = THE (leaf).weight;
  THE (lobes).layers.color = THE (leaf).color;
  WITH (GLOSS, THE (lobes).layers.gloss = THE (leaf).gloss)
  WITH (TINT, THE (lobes).layers.tint = THE (leaf).tint)
  WITH (GRAIN, THE (lobes).layers.grain = THE (leaf).grain)
  WITH (GLASS, THE (lobes).layers.glass = THE (leaf).glass)
  WITH (COAT, THE (lobes).layers.coat = THE (leaf).coat)
  WITH (FUZZ, THE (lobes).layers.fuzz = THE (leaf).fuzz)
  WITH (GRAIN, tangent = THE (lobes).grain.tangent)
  THE (lobes).seen = seen;
  THE (lobes).mean = find_mean_passage (parts, leaf, sight, tangent);
}

/* A GGX lobe that has the weight @seen from the view would have @lit from the light. It takes their
 * product, over what that comes to across the lobe: either of them if it is sharp, and their @mean
 * if it is rough. */
KERNEL V3
balance_gloss (V3 seen, V3 lit, V3 mean, F alpha)
{
  F spread = alpha / sqrt (alpha * alpha + 0.06f);
  V3 square = v3_mul (v3_mix (seen, mean, spread), v3_mix (lit, mean, spread));

  return v3_over (lit, v3 (sqrt (square.x), sqrt (square.y), sqrt (square.z)));
}
#endif

KERNEL Balance
find_balance (int parts, READS (Lobes) lobes, Sight sight, V3 light)
{
  Balance balance;

  balance.coat = balance.gloss = balance.diffuse = v3_all (K (1.0f));
#if HAS_LAYERS
  if (has_layers (parts)) {
    Passage lit = pass_layers (parts, ADDRESS (THE (lobes).layers), sight, light);

    balance.diffuse = v3_over (lit.scattered, THE (lobes).mean.scattered);
    if (is_covered (parts)) {
      WITH (COAT, balance.coat = balance_gloss (THE (lobes).seen.to_coat, lit.to_coat,
                                                THE (lobes).mean.to_coat, THE (lobes).coat.alpha))
      WITH (GLOSS,
            balance.gloss = balance_gloss (THE (lobes).seen.to_gloss, lit.to_gloss,
                                           THE (lobes).mean.to_gloss, THE (lobes).gloss.alpha))
    }
  }
#endif
  return balance;
}

/* What the balance adds to the leaf's diffuse lobe. The callers light all those as one. */
KERNEL V3
diffuse_excess (Balance balance, V3 diffuse, V3 normal, V3 light)
{
  return v3_scale (v3_sub (v3_mul (diffuse, balance.diffuse), diffuse),
                   diffuse_reflection (normal, light));
}

KERNEL void
leaf_lobes (int parts, READS (Leaf) leaf, Sight sight, WRITES (Lobes) lobes)
{
  Passage seen = lay_layers (parts, leaf, sight, lobes);
  V3 weight = seen.to_gloss;

#if HAS_LAYERS
  if (has_layers (parts))
    keep_layers (parts, leaf, sight, seen, lobes);
#endif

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

KERNEL V3
add_sunlit (V3 total, Quad reflected, V3 balance, F sunlit)
{
  return v3_mad (v3_mul (quad_xyz (reflected), balance), sunlit, total);
}

/* The radiance along the view for a unit of irradiance from a sun or a lamp, less what a matte of
 * the diffuse colour would show. */
KERNEL V3
sun_reflection (int parts, READS (Lobes) lobes, Sight sight, V3 light)
{
  Balance balance = find_balance (parts, lobes, sight, light);
  V3 total = diffuse_excess (balance, THE (lobes).diffuse, sight.normal, light);

  WITH (GLOSS, total = add_sunlit (total, gloss_reflection (parts, lobes, sight, light),
                                   balance.gloss, THE (lobes).gloss.sunlit))
  WITH (COAT, total = add_sunlit (
                  total, glossy_reflection (THE (lobes).coat, sight.normal, sight.view, light),
                  balance.coat, THE (lobes).coat.sunlit))
  WITH (FUZZ, total = v3_add (total, fuzz_reflection (THE (lobes).fuzz, sight.normal, light)))
  WITH (HIGHLIGHT, total = v3_add (total, highlight_reflection (THE (lobes).highlight, sight.normal,
                                                                sight.view, light)))
  return total;
}
