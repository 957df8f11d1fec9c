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

/* What the GGX lobe shows. */
KERNEL V3
environment_glossy (Textures maps, Lobes lobes, V3 normal, V3 view, B wanted)
{
  /* A rough lobe leans towards the normal (Lagarde and de Rousiers, 2014). */
  F polish = max (1.0f - lobes.alpha, 0.0f);
  V3 peak = v3_mix (normal, v3_mirror (view, normal), polish * (sqrt (polish) + lobes.alpha));
  V3 place = environment_place (v3_normalize (peak));
  F roughness = clamp (sqrt (lobes.alpha), 0.0f, 1.0f) * ENVIRONMENT_ROUGHEST;
  F map = min (floor (roughness), ENVIRONMENT_ROUGHEST - 1.0f);
  F weight = 1.0f - (roughness - map);
  V3 total = v3_all (K (0.0f));

  for (int i = 0; i < 2; i++) {
    total = v3_mad (environment_lookup (maps, map, place, wanted), weight, total);
    weight = 1.0f - weight;
    map += 1.0f;
  }
  return v3_mul (total, lobes.glossy);
}
