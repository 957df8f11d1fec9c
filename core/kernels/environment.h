/* Light from an unoccluded environment. The textures are the maps of core/scene/environment.h. */
#pragma once

#include "core/kernels/image.h"
#include "core/kernels/lobes.h"

#define ENVIRONMENT_ROUGHEST 8.0f
#define ENVIRONMENT_DIFFUSE 9.0f

/* The u and v of a unit direction. */
KERNEL V3
environment_place (V3 direction)
{
  /* GLSL leaves atan (0, 0) undefined. */
  F ahead = pick (abs (direction.x) + abs (direction.z) > 0.0f, -direction.z, 1.0f);

  return v3 (0.5f + atan2 (direction.x, ahead) * (0.5f / PI),
             1.0f - acos (clamp (direction.y, -1.0f, 1.0f)) * (1.0f / PI), 0.0f);
}

KERNEL V3
environment_lookup (Textures maps, F map, V3 place, B wanted)
{
  Quad size = texture_size (maps, map);

  return quad_xyz (image_bilinear (maps, map, K (0.0f), size.x,
                                   wrap_axis (place.x, size.x, K (WRAP_REPEAT)),
                                   wrap_axis (place.y, size.y, K (WRAP_CLAMP)), wanted));
}

KERNEL V3
environment_radiance (Textures maps, V3 direction, B wanted)
{
  return environment_lookup (maps, K (0.0f), environment_place (direction), wanted);
}

/* What a white matte shows. */
KERNEL V3
environment_diffuse (Textures maps, V3 normal, B wanted)
{
  return environment_lookup (maps, K (ENVIRONMENT_DIFFUSE), environment_place (normal), wanted);
}

/* The radiance about the unit vector @peak, as a GGX lobe blurs it. */
KERNEL V3
environment_blurred (Textures maps, V3 peak, F alpha, B wanted)
{
  V3 place = environment_place (peak);
  F roughness = clamp (sqrt (alpha), 0.0f, 1.0f) * ENVIRONMENT_ROUGHEST;
  F map = min (floor (roughness), ENVIRONMENT_ROUGHEST - 1.0f);
  F weight = 1.0f - (roughness - map);
  V3 total = v3_all (K (0.0f));

  for (int i = 0; i < 2; i++) {
    total = v3_mad (environment_lookup (maps, map, place, wanted), weight, total);
    weight = 1.0f - weight;
    map += 1.0f;
  }
  return total;
}

/* A rough lobe leans towards the normal (Lagarde and de Rousiers, 2014). */
KERNEL V3
glossy_peak (V3 normal, V3 view, F alpha)
{
  F polish = max (1.0f - alpha, 0.0f);

  return v3_normalize (v3_mix (normal, v3_mirror (view, normal), polish * (sqrt (polish) + alpha)));
}

KERNEL V3
environment_glossy (Textures maps, Gloss gloss, Sight sight, B wanted)
{
  V3 peak = glossy_peak (sight.normal, sight.view, gloss.alpha);

  return v3_mul (environment_blurred (maps, peak, gloss.alpha, wanted), gloss.albedo);
}

#if HAS_GRAIN
#define GRAIN_TAPS 8
#define GRAIN_TAP_SHARE 0.125f

/* A stretched lobe is a row of round ones, each wide enough to meet the next. */
KERNEL V3
environment_grained (Textures maps, Gloss gloss, Grain grain, Sight sight, B wanted)
{
  F stretch = sqrt (max (grain.along * grain.along - grain.across * grain.across, 0.0f));
  F alpha = max (grain.across, 0.25f * stretch);
  F share = K (0.5f * GRAIN_TAP_SHARE);
  V3 total = v3_all (K (0.0f));

  for (int i = 0; i < GRAIN_TAPS; i++) {
    /* Along one axis, that share of GGX's facets has a lower slope than this. */
    F slope = (share - 0.5f) / sqrt (share * (1.0f - share));
    V3 facet = v3_normalize (v3_mad (grain.tangent, stretch * slope * 0.7f, sight.normal));

    total = v3_add (
        total, environment_blurred (maps, glossy_peak (facet, sight.view, alpha), alpha, wanted));
    share += GRAIN_TAP_SHARE;
  }
  return v3_mul (v3_scale (total, K (GRAIN_TAP_SHARE)), gloss.albedo);
}
#endif

#if HAS_GLASS
/* The part of what passes that glass_clarity() leaves. A solid is taken for a ball, where a path is
 * symmetric: it bends as much on leaving as on entering, and the far side turns back the share that
 * the near side reflects. That share leaves at its next try. */
KERNEL V3
environment_refracted (Textures maps, Glass glass, Sight sight, B wanted)
{
  B entered = glass_is_entered (glass, sight);
  V3 heading = glass_heading (glass, sight);
  V3 far_normal = v3_mad (heading, -2.0f * v3_dot (heading, sight.normal), sight.normal);
  V3 onward = v3_mirror (v3_scale (sight.view, K (-1.0f)), heading);
  V3 back = v3_mirror (sight.view, far_normal);
  F amplitude = (glass.ratio - 1.0f) / (glass.ratio + 1.0f);
  F fresnel = mix (amplitude * amplitude, 1.0f, fifth_power (1.0f - sight_cosine (sight)));
  V3 light =
      v3_mix (environment_blurred (maps, onward, glass.alpha, wanted),
              environment_blurred (maps, back, glass.alpha, wanted), pick (entered, fresnel, 0.0f));

  return v3_mul (v3_pick (entered, v3_mul (light, glass.color), light),
                 v3_scale (glass.passing, 1.0f - glass_clarity (glass, sight)));
}
#endif

#if HAS_AMBIENT
/* From what a matte shows facing down to what it shows facing up. A map's first and last rows lie a
 * little off the poles, so each is read on two opposite sides. */
KERNEL V3
environment_hemispherical (Textures maps, V3 normal, B wanted)
{
  V3 total = v3_all (K (0.0f));
  V3 place = v3 (0.25f, 1.0f, 0.0f);

  for (int i = 0; i < 4; i++) {
    total = v3_mad (environment_lookup (maps, K (ENVIRONMENT_DIFFUSE), place, wanted),
                    0.25f + (0.5f * place.y - 0.25f) * normal.y, total);
    place = v3 (pick (place.y > 0.5f, place.x, 0.75f), 1.0f - place.y, 0.0f);
  }
  return total;
}
#endif

/* What multiplies environment_diffuse(), beside the diffuse colour. */
KERNEL V3
extra_albedo (int parts, READS (Lobes) lobes)
{
  V3 total = v3_all (K (0.0f));

  WITH (FUZZ, total = THE (lobes).fuzz.albedo)
  WITH (AMBIENT, total = v3_add (total, THE (lobes).ambient.extra))
  return total;
}

/* What all the other lobes show. */
KERNEL V3
environment_reflection (int parts, Textures maps, READS (Lobes) lobes, Sight sight, B wanted)
{
  V3 total = v3_all (K (0.0f));
  bool grained = false;

  WITH (GRAIN, grained = true)
  WITH (GRAIN,
        total = environment_grained (maps, THE (lobes).gloss, THE (lobes).grain, sight, wanted))
  if (!grained) {
    WITH (GLOSS, total = environment_glossy (maps, THE (lobes).gloss, sight, wanted))
  }
  WITH (COAT, total = v3_add (total, environment_glossy (maps, THE (lobes).coat, sight, wanted)))
  WITH (GLASS,
        total = v3_add (total, environment_refracted (maps, THE (lobes).glass, sight, wanted)))
  WITH (MIRROR,
        total = v3_add (total, v3_mul (THE (lobes).mirror.albedo,
                                       environment_radiance (
                                           maps, v3_mirror (sight.view, sight.normal), wanted))))
  WITH (AMBIENT,
        total = v3_add (total, v3_mul (THE (lobes).ambient.hemispherical,
                                       environment_hemispherical (maps, sight.normal, wanted))))
  return total;
}
