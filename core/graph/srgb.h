/* The sRGB transfer function of IEC 61966-2-1. */
#pragma once

#include <math.h>

static inline double
inlay_srgb_decode (double encoded)
{
  return encoded <= 0.04045 ? encoded / 12.92 : pow ((encoded + 0.055) / 1.055, 2.4);
}

static inline double
inlay_srgb_encode (double linear)
{
  return linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow (linear, 1 / 2.4) - 0.055;
}
