/* How a lamp's light varies with direction. See InlayLamp in core/scene/light.h. */
#pragma once

#include "core/kernels/vector.h"

/* The share of its intensity that it sends at @cosine to its forward axis. */
KERNEL F
lamp_falloff (F cosine, F rim, F fade, F flatness)
{
  F within = clamp ((cosine - rim) * fade, 0.0f, 1.0f);

  return within * within * (3.0f - 2.0f * within) * mix (1.0f, max (cosine, 0.0f), flatness);
}

/* The GGX alpha that joins the highlights of poses that lie @spacing apart, @distance away. */
KERNEL F
pose_blur (F spacing, F distance)
{
  return min (0.5f * spacing / distance, 0.7f);
}
