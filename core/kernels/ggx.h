/* A lobe of GGX facets, with Smith's masking correlated by height. */
#pragma once

#include "core/kernels/leaf.h"

/* A sun has no size, so a perfect mirror would show it as nothing or as infinity. */
#define SHARPEST_ALPHA 0.002f

/* A lobe as seen from one direction. */
RECORD (Gloss)
{
  V3 albedo;
  /* Schlick's reflectance, head on and at grazing. */
  V3 head_on;
  V3 grazing;
  F alpha;
  /* The share of it that reflects suns and lamps. Less than 1 only on the way to a caustic. */
  F sunlit;
};

/* The two alphas of a stretched lobe, and the unit tangent that the larger lies along. */
RECORD (Grain)
{
  V3 tangent;
  F along, across;
};

KERNEL F
quartic (F t, F c0, F c1, F c2, F c3, F c4)
{
  return c0 + t * (c1 + t * (c2 + t * (c3 + t * c4)));
}

/* The albedo of a white GGX lobe. This and the next are least-squares fits to the integrals, and
 * within 0.5% and 0.01 of them where the cosine is above 0.1. */
KERNEL F
ggx_albedo (F cosine, F alpha)
{
  F t = cosine / (cosine + alpha);
  F a = quartic (t, K (0.906594f), K (0.941507f), K (-4.779286f), K (7.336902f), K (-3.407923f));
  F b = quartic (t, K (0.419465f), K (-4.430910f), K (14.753393f), K (-17.952697f), K (6.995100f));
  F c = quartic (t, K (-0.598395f), K (1.224330f), K (-3.067686f), K (-12.541483f), K (17.937020f));
  F d = quartic (t, K (0.241235f), K (-0.459301f), K (-1.193375f), K (15.052289f), K (-16.984080f));

  return min (a + alpha * (b + alpha * (c + alpha * d)), 1.0f);
}

/* The albedo of a GGX lobe whose reflectance is (1 - cos θ)⁵. */
KERNEL F
ggx_grazing_albedo (F cosine, F alpha)
{
  F t = cosine / (cosine + alpha);
  F a = quartic (t, K (0.399971f), K (1.798881f), K (-4.659123f), K (6.796797f), K (-3.337857f));
  F b = quartic (t, K (0.171908f), K (0.552620f), K (-6.130335f), K (14.065051f), K (-8.285702f));
  F c = quartic (t, K (-0.139641f), K (-0.456481f), K (3.139111f), K (-1.657010f), K (-6.829473f));
  F polish = (1.0f - alpha) * (1.0f - alpha);

  return max (fifth_power (1.0f - cosine) * polish * polish * a +
                  alpha * (1.0f - cosine) * (b + alpha * c),
              0.0f);
}

/* The albedos of a rough surface's facets, from one direction. */
RECORD (Facets)
{
  F whole, edge;
};

KERNEL Facets
make_facets (F whole, F edge)
{
  Facets facets;

  facets.whole = whole;
  facets.edge = edge;
  return facets;
}

/* Polished facets hide nothing, whatever the fit says: its error would show as a haze on chrome. */
KERNEL Facets
fit_facets (F whole, F edge, F alpha)
{
  return make_facets (mix (1.0f, whole, clamp (60.0f * alpha - 0.3f, 0.0f, 1.0f)), edge);
}

KERNEL Facets
see_facets (F cosine, F alpha)
{
  return fit_facets (ggx_albedo (cosine, alpha), ggx_grazing_albedo (cosine, alpha), alpha);
}

/* A non-metal's reflectance head on and at grazing; then its albedo. */
KERNEL V3
dielectric_facets (Facets facets, F ior)
{
  V3 ends = dielectric_reflectance (ior);

  return v3 (ends.x, ends.y, ends.x * (facets.whole - facets.edge) + ends.y * facets.edge);
}

KERNEL V3
facets_albedo (Facets facets, V3 head_on, V3 grazing)
{
  return v3_mad (head_on, facets.whole - facets.edge, v3_scale (grazing, facets.edge));
}

KERNEL Gloss
make_gloss (Facets facets, F alpha, V3 head_on, V3 grazing)
{
  Gloss gloss;

  gloss.albedo = facets_albedo (facets, head_on, grazing);
  gloss.head_on = head_on;
  gloss.grazing = grazing;
  gloss.alpha = alpha;
  gloss.sunlit = K (1.0f);
  return gloss;
}

/* The density of facets that face along the unit vector @facet. */
KERNEL F
ggx_density (F alpha, V3 normal, V3 facet)
{
  /* 1 - cos² would lose a sharp highlight to rounding. */
  V3 tilt = v3_cross (normal, facet);
  F spread = mix (alpha * alpha, 1.0f, v3_dot (tilt, tilt));

  return alpha * alpha / (PI * spread * spread);
}

/* Of the facets that face a direction at @cosine, 2 cosine / (cosine + this) are in sight. */
KERNEL F
ggx_root (F alpha, F cosine)
{
  return sqrt (mix (cosine * cosine, 1.0f, alpha * alpha));
}

/* @shape is the density of the facets that face @halfway, and the roots of the view and the light.
 */
KERNEL Quad
facet_reflection (Gloss gloss, V3 normal, V3 view, V3 light, V3 halfway, V3 shape)
{
  F to_view = max (v3_dot (normal, view), 1e-4f);
  F to_light = max (v3_dot (normal, light), 0.0f);
  F amount = 0.5f * shape.x * to_light / (to_light * shape.y + to_view * shape.z);
  V3 color = v3_mix (gloss.head_on, gloss.grazing,
                     fifth_power (clamp (1.0f - v3_dot (view, halfway), 0.0f, 1.0f)));

  return quad (color.x * amount, color.y * amount, color.z * amount,
               pick (v3_dot (normal, halfway) > 0.0f, 0.5f * shape.x / (to_view + shape.y), 0.0f));
}

/* The radiance that the lobe sends along @view, for a unit of irradiance from @light; then the
 * density with which sampling its visible normals picks @light. All three are unit vectors. */
KERNEL Quad
glossy_reflection (Gloss gloss, V3 normal, V3 view, V3 light)
{
  V3 halfway = v3_normalize (v3_add (view, light));

  return facet_reflection (gloss, normal, view, light, halfway,
                           v3 (ggx_density (gloss.alpha, normal, halfway),
                               ggx_root (gloss.alpha, v3_dot (normal, view)),
                               ggx_root (gloss.alpha, v3_dot (normal, light))));
}

#if HAS_GRAIN
/* The squared length of @direction, with its parts along and across the grain scaled. */
KERNEL F
stretched_square (V3 direction, V3 normal, V3 tangent, F along, F across)
{
  V3 scaled =
      v3 (along * v3_dot (direction, tangent),
          across * v3_dot (direction, v3_cross (normal, tangent)), v3_dot (direction, normal));

  return max (v3_dot (scaled, scaled), 1e-12f);
}

/* As glossy_reflection(), for a lobe that is stretched. */
KERNEL Quad
grained_reflection (Gloss gloss, Grain grain, V3 normal, V3 view, V3 light)
{
  V3 halfway = v3_normalize (v3_add (view, light));
  F spread =
      stretched_square (halfway, normal, grain.tangent, 1.0f / grain.along, 1.0f / grain.across);

  return facet_reflection (
      gloss, normal, view, light, halfway,
      v3 (1.0f / (PI * grain.along * grain.across * spread * spread),
          sqrt (stretched_square (view, normal, grain.tangent, grain.along, grain.across)),
          sqrt (stretched_square (light, normal, grain.tangent, grain.along, grain.across))));
}

/* A stretched lobe hides its facets as a round one of the larger alpha does from a steeper view. Of
 * what that loses it saves a share, which is a fit: the albedo is within 3% where the cosine is
 * above 0.1. */
KERNEL Facets
see_grained_facets (Grain grain, V3 normal, V3 view)
{
  F alpha = grain.along;
  F ratio = grain.across / alpha;
  F cosine = clamp (v3_dot (normal, view), 0.0f, 1.0f);
  F scale = 1.0f / sqrt (stretched_square (view, normal, grain.tangent, K (1.0f), ratio));
  F steep = min (cosine * scale, 1.0f);
  F aside = ratio * scale * v3_dot (view, v3_cross (normal, grain.tangent));
  F saved = 0.138f + 0.342f * alpha + 0.435f * ratio + aside * aside * (0.126f * alpha - 0.336f) +
            steep * (0.374f - 0.638f * alpha + 0.114f * steep - 0.257f * ratio);
  F whole = mix (ggx_albedo (steep, alpha), 1.0f, (1.0f - ratio) * saved);

  /* Masking depends on the alpha along the view. */
  F own = mix (alpha, grain.across, aside * aside / max (1.0f - steep * steep, 1e-6f));

  return fit_facets (whole, min (ggx_grazing_albedo (cosine, max (own, grain.across)), whole),
                     alpha);
}
#endif
