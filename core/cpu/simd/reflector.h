/* All the lobes of a vector of hits: what they reflect, and which way to scatter. */
#pragma once

#include "core/cpu/simd/refraction.h"

typedef struct {
  /* The program's leaf_parts. */
  int parts;
  Sight sight;
  const Lobes *lobes;
  guint n_lobes;
  /* The albedo of all the diffuse lobes together: for suns, and for other light. */
  V3 diffuse;
  V3 ambient;
  /* The sum of the lobes' strengths. Scattering picks a lobe by its share of this. */
  F strength;
  /* The part of that which goes to cosine-weighted directions. */
  F diffuse_strength;
  /* Whether the view comes from within solid glass. */
  B in_glass;
} Reflector;

KERNEL F
strength_of (V3 albedo)
{
  return (albedo.x + albedo.y + albedo.z) * (1.0f / 3.0f);
}

KERNEL F
glass_strength (const Glass *glass)
{
  return max (strength_of (glass->passing), strength_of (glass->returning));
}

/* Fills in what follows from the lobes, and from the albedo of the mattes. */
KERNEL void
reflector_sum (Reflector *self, V3 matte)
{
  const int parts = self->parts;
  V3 extra = v3_all (K (0.0f));
  F glossy = K (0.0f);
  F fuzzy = K (0.0f);

  self->diffuse = matte;
  self->in_glass = (B){ 0 };
  for (guint i = 0; i < self->n_lobes; i++) {
    const Lobes *lobes = &self->lobes[i];

    self->diffuse = v3_add (self->diffuse, lobes->diffuse);
    WITH (GLOSS, glossy += strength_of (lobes->gloss.albedo))
    WITH (COAT, glossy += strength_of (lobes->coat.albedo))
    WITH (MIRROR, glossy += strength_of (lobes->mirror.albedo))
    WITH (GLASS, glossy += glass_strength (&lobes->glass))
    WITH (GLASS, self->in_glass |= strength_of (lobes->glass.returning) > 0.0f)
    WITH (FUZZ, fuzzy += strength_of (lobes->fuzz.albedo))
    WITH (AMBIENT,
          extra = v3_add (extra, v3_add (lobes->ambient.extra, lobes->ambient.hemispherical)))
  }
  self->ambient = v3_add (self->diffuse, extra);
  self->diffuse_strength = max (strength_of (self->ambient), 0.0f) + fuzzy;
  self->strength = self->diffuse_strength + glossy;
}

/* Positive where any light may be reflected. The classic terms may answer to suns alone. */
KERNEL F
reflector_response (const Reflector *self)
{
  return self->parts & (PART_HIGHLIGHT | PART_AMBIENT) ? K (1.0f) : self->strength;
}

KERNEL F
narrow_to (F sharpest, V3 albedo, F alpha)
{
  return pick (strength_of (albedo) > 0.0f, min (sharpest, alpha), sharpest);
}

/* The alpha of the sharpest lobe that shows suns, or 1. */
KERNEL F
reflector_sharpest (const Reflector *self)
{
  const int parts = self->parts;
  F alpha = K (1.0f);

  for (guint i = 0; i < self->n_lobes; i++) {
    const Lobes *lobes = &self->lobes[i];

    WITH (GLOSS, alpha = narrow_to (alpha, lobes->gloss.albedo, lobes->gloss.alpha))
    WITH (COAT, alpha = narrow_to (alpha, lobes->coat.albedo, lobes->coat.alpha))
    WITH (GLASS,
          alpha = narrow_to (alpha, lobes->glass.passing, lobes->glass.alpha * (1.0f / 3.0f)))
  }
  return alpha;
}

/* What direct lighting shows of what lies behind the glass. */
KERNEL V3
reflector_clarity (const Reflector *self)
{
  V3 total = v3_all (K (0.0f));

  for (guint i = 0; (self->parts & PART_GLASS) && i < self->n_lobes; i++)
    total = v3_mad (self->lobes[i].glass.passing, glass_clarity (self->lobes[i].glass, self->sight),
                    total);
  return total;
}

/* The radiance along the view for a unit of irradiance from a sun. */
KERNEL V3
reflector_reflect_sun (const Reflector *self, V3 light)
{
  V3 total = v3_scale (self->diffuse, diffuse_reflection (self->sight.normal, light));

  for (guint i = 0; i < self->n_lobes; i++)
    total = v3_add (total, sun_reflection (self->parts, &self->lobes[i], self->sight, light));
  return total;
}

/* Likewise, with the lobes widened by the alpha @blur. */
static inline V3
reflector_reflect_blurred (const Reflector *self, V3 light, F blur)
{
  V3 total = v3_scale (self->diffuse, diffuse_reflection (self->sight.normal, light));

  for (guint i = 0; i < self->n_lobes; i++) {
    Lobes lobes = self->lobes[i];

    blur_lobes (self->parts, blur, &lobes);
    total = v3_add (total, sun_reflection (self->parts, &lobes, self->sight, light));
  }
  return total;
}

/* Likewise for a sun behind glass. A path that enters a solid meets it only on leaving again. */
static inline V3
reflector_refract_sun (const Reflector *self, V3 light)
{
  const B behind = v3_dot (light, self->sight.normal) < 0.0f;
  V3 total = v3_all (K (0.0f));

  for (guint i = 0; some (behind) && i < self->n_lobes; i++) {
    const Glass *glass = &self->lobes[i].glass;

    total =
        v3_mad (quad_xyz (glass_evaluate (glass, &self->sight, &light)),
                pick (both (behind, either (glass->thin, self->sight.inside)), 1.0f, 0.0f), total);
  }
  return total;
}

KERNEL Quad
add_lobe (Quad total, Quad lobe, F strength)
{
  return quad (total.x + lobe.x, total.y + lobe.y, total.z + lobe.z, total.w + lobe.w * strength);
}

KERNEL Quad
add_gloss (Quad total, const Gloss *gloss, Quad lobe, V3 balance)
{
  return add_lobe (total, quad (lobe.x * balance.x, lobe.y * balance.y, lobe.z * balance.z, lobe.w),
                   strength_of (gloss->albedo));
}

KERNEL Quad
add_round_gloss (Quad total, const Gloss *gloss, const Sight *sight, V3 light, V3 balance)
{
  return add_gloss (total, gloss, glossy_reflection (*gloss, sight->normal, sight->view, light),
                    balance);
}

/* Of a lobe that is sampled along with the diffuse ones. */
KERNEL Quad
add_soft (Quad total, V3 lobe)
{
  return quad (total.x + lobe.x, total.y + lobe.y, total.z + lobe.z, total.w);
}

/* The radiance along the view for a unit of irradiance from @light, which is not a sun; then the
 * density with which reflector_scatter() picks that direction. */
KERNEL Quad
reflector_evaluate (const Reflector *self, V3 light)
{
  const int parts = self->parts;
  const Sight *sight = &self->sight;
  Quad total =
      quad_scale (quad (self->ambient.x, self->ambient.y, self->ambient.z, self->diffuse_strength),
                  diffuse_reflection (sight->normal, light));

  for (guint i = 0; i < self->n_lobes; i++) {
    const Lobes *lobes = &self->lobes[i];
    const Balance balance = find_balance (parts, lobes, *sight, light);

    total = add_soft (total, diffuse_excess (balance, lobes->diffuse, sight->normal, light));
    WITH (GLOSS, total = add_gloss (total, &lobes->gloss,
                                    gloss_reflection (parts, lobes, *sight, light), balance.gloss))
    WITH (COAT, total = add_round_gloss (total, &lobes->coat, sight, light, balance.coat))
    WITH (MIRROR, total = add_round_gloss (total, &lobes->mirror, sight, light, v3_all (K (1.0f))))
    WITH (FUZZ, total = add_soft (total, fuzz_reflection (lobes->fuzz, sight->normal, light)))
    WITH (GLASS, total = add_lobe (total, glass_evaluate (&lobes->glass, sight, &light),
                                   glass_strength (&lobes->glass)))
  }
  total.w /= max (self->strength, 1e-30f);
  return total;
}

/* One number picks a lobe and, stretched, the place in it, which keeps the samples spread. */
typedef struct {
  F target;
  /* The strength of the lobes that have been offered. */
  F reached;
  F height;
  /* The rest describe the lobe that is chosen so far. */
  Grain shape;
  B faceted;
  B glass;
  /* Whose glass it is. */
  F leaf;
} Choice;

/* Returns where it was taken. A later offer may yet replace it. */
KERNEL B
offer_lobe (Choice *self, F strength, F alpha)
{
  const B taken = both (self->target >= self->reached, strength > 0.0f);

  self->height = pick (taken, (self->target - self->reached) / strength, self->height);
  self->shape.along = pick (taken, alpha, self->shape.along);
  self->shape.across = pick (taken, alpha, self->shape.across);
  self->faceted = either (self->faceted, taken);
  self->glass = both (self->glass, negate (taken));
  self->reached += strength;
  return taken;
}

KERNEL void
offer_gloss (Choice *self, int parts, const Lobes *lobes)
{
  const B taken = offer_lobe (self, strength_of (lobes->gloss.albedo), lobes->gloss.alpha);

  if (parts & PART_GRAIN) {
    self->shape.tangent = v3_pick (taken, lobes->grain.tangent, self->shape.tangent);
    self->shape.along = pick (taken, lobes->grain.along, self->shape.along);
    self->shape.across = pick (taken, lobes->grain.across, self->shape.across);
  }
}

KERNEL void
offer_glass (Choice *self, const Glass *glass, guint leaf)
{
  const B taken = offer_lobe (self, glass_strength (glass), glass->alpha);

  self->glass = either (self->glass, taken);
  self->leaf = pick (taken, (float) leaf, self->leaf);
}

KERNEL Choice
reflector_choose (const Reflector *self, F random)
{
  const int parts = self->parts;
  Choice choice = { .target = random * self->strength,
                    .reached = self->diffuse_strength,
                    .shape = { v3_tangent (self->sight.normal), K (1.0f), K (1.0f) } };

  choice.height = choice.target / max (choice.reached, 1e-30f);
  for (guint i = 0; i < self->n_lobes; i++) {
    const Lobes *lobes = &self->lobes[i];

    WITH (GLOSS, offer_gloss (&choice, parts, lobes))
    WITH (COAT, offer_lobe (&choice, strength_of (lobes->coat.albedo), lobes->coat.alpha))
    WITH (MIRROR, offer_lobe (&choice, strength_of (lobes->mirror.albedo), lobes->mirror.alpha))
    WITH (GLASS, offer_glass (&choice, &lobes->glass, i))
  }
  choice.height = clamp (choice.height, 0.0f, 0.999999f);
  return choice;
}

typedef struct {
  V3 direction;
  /* The GGX alpha of the lobe that chose it, which is 1 only for a diffuse one. */
  F alpha;
  B by_glass;
} Scattering;

/* @fraction and @chance are two more random numbers. */
KERNEL Scattering
reflector_follow (const Reflector *self, Choice choice, F fraction, F chance)
{
  const V3 normal = self->sight.normal;
  const V3 tangent = choice.shape.tangent;
  const V3 bitangent = v3_cross (normal, tangent);
  const Sample around = turn (fraction);
  V3 local = cosine_direction (choice.height, around);

  if (some (choice.faceted)) {
    const V3 view = v3 (v3_dot (self->sight.view, tangent), v3_dot (self->sight.view, bitangent),
                        v3_dot (self->sight.view, normal));
    const V3 facet = visible_facet (view, &choice.shape, choice.height, around);

    local = v3_pick (choice.faceted, v3_mirror (view, facet), local);
    for (guint i = 0; some (choice.glass) && i < self->n_lobes; i++)
      local = v3_pick (both (choice.glass, choice.leaf == (float) i),
                       glass_scatter (&self->lobes[i].glass, &view, &facet, &chance), local);
  }

  const V3 direction = v3_normalize (
      v3_mad (tangent, local.x, v3_mad (bitangent, local.y, v3_scale (normal, local.z))));

  return (Scattering){ direction, pick (choice.faceted, min (choice.shape.along, 0.99f), 1.0f),
                       choice.glass };
}

/* @chance is a third random number. */
KERNEL Scattering
reflector_scatter (const Reflector *self, Sample random, F chance)
{
  return reflector_follow (self, reflector_choose (self, random.x), random.y, chance);
}
