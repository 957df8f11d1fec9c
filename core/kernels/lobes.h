/* How a leaf reflects light: a GGX lobe over a diffuse one, which gets what the first leaves. */
#pragma once

#include "core/kernels/vector.h"

/* What the IR's LEAF pushes. Its numbers are in range already. */
RECORD (Leaf)
{
  V3 weight;
  V3 color;
  F roughness, metallic, specular, ior;
};

/* A leaf as seen from one direction, with its weight multiplied in. */
RECORD (Lobes)
{
  /* The albedos. */
  V3 diffuse;
  V3 glossy;
  /* Schlick's reflectance, head on and at grazing. */
  V3 head_on;
  V3 grazing;
  F alpha;
};

KERNEL F
quartic (F t, F c0, F c1, F c2, F c3, F c4)
{
  return c0 + t * (c1 + t * (c2 + t * (c3 + t * c4)));
}

KERNEL F
fifth_power (F x)
{
  return (x * x) * (x * x) * x;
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

/* @cosine is between the normal and the view. */
KERNEL Lobes
leaf_lobes (Leaf leaf, F cosine)
{
  Lobes lobes;

  /* A sun has no size, so a perfect mirror would show it as nothing or as infinity. */
  lobes.alpha = max (leaf.roughness * leaf.roughness, 0.002f);

  F whole = ggx_albedo (clamp (cosine, 0.0f, 1.0f), lobes.alpha);
  F edge = ggx_grazing_albedo (clamp (cosine, 0.0f, 1.0f), lobes.alpha);
  /* What bounces between facets comes back scaled by the reflectance (Turquin, 2019). */
  F lost = 1.0f / whole - 1.0f;
  F contrast = (leaf.ior - 1.0f) / (leaf.ior + 1.0f);
  F fresnel = contrast * contrast;
  F gain = leaf.specular * (1.0f + fresnel * lost);
  F plastic_head_on = gain * fresnel;
  /* An index of 1 is no surface at all, even at grazing. */
  F plastic_grazing = gain * min (50.0f * fresnel, 1.0f);
  F plastic_albedo = plastic_head_on * (whole - edge) + plastic_grazing * edge;
  V3 metal_grazing = v3_mad (leaf.color, lost, v3_all (K (1.0f)));
  V3 metal_head_on = v3_mul (leaf.color, metal_grazing);

  lobes.head_on =
      v3_mul (leaf.weight, v3_mix (v3_all (plastic_head_on), metal_head_on, leaf.metallic));
  lobes.grazing =
      v3_mul (leaf.weight, v3_mix (v3_all (plastic_grazing), metal_grazing, leaf.metallic));
  lobes.glossy = v3_mad (lobes.head_on, whole - edge, v3_scale (lobes.grazing, edge));
  lobes.diffuse = v3_scale (v3_mul (leaf.weight, leaf.color),
                            (1.0f - leaf.metallic) * max (1.0f - plastic_albedo, 0.0f));
  return lobes;
}

/* The radiance that the GGX lobe sends along @view, for a unit of irradiance from @light; then the
 * density with which sampling its visible normals picks @light. All three are unit vectors. */
KERNEL Quad
glossy_reflection (Lobes lobes, V3 normal, V3 view, V3 light)
{
  V3 halfway = v3_normalize (v3_add (view, light));
  /* 1 - cos² would lose a sharp highlight to rounding. */
  V3 tilt = v3_cross (normal, halfway);
  F sine_squared = v3_dot (tilt, tilt);
  F alpha_squared = lobes.alpha * lobes.alpha;
  F spread = sine_squared + alpha_squared * (1.0f - sine_squared);
  F facets = alpha_squared / (PI * spread * spread);
  F to_view = max (v3_dot (normal, view), 1e-4f);
  F to_light = max (v3_dot (normal, light), 0.0f);
  /* Smith's masking, correlated by height. */
  F view_root = sqrt (mix (to_view * to_view, 1.0f, alpha_squared));
  F light_root = sqrt (mix (to_light * to_light, 1.0f, alpha_squared));
  F amount = 0.5f * facets * to_light / (to_light * view_root + to_view * light_root);
  V3 color = v3_mix (lobes.head_on, lobes.grazing,
                     fifth_power (clamp (1.0f - v3_dot (view, halfway), 0.0f, 1.0f)));

  return quad (color.x * amount, color.y * amount, color.z * amount,
               0.5f * facets / (to_view + view_root));
}

/* The radiance of a white matte for a unit of irradiance from @light; and also the density of a
 * cosine-weighted direction. */
KERNEL F
diffuse_reflection (V3 normal, V3 light)
{
  return max (v3_dot (normal, light), 0.0f) * (1.0f / PI);
}
