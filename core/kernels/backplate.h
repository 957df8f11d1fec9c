/* The picture that the camera sees behind the scene, and the shadows that fall on it. */
#pragma once

#include "core/kernels/image.h"

/* The backplate over @background, both premultiplied, at (@x, @y) pixels from the top left of a
 * frame of @width by @height. It is centred, and cropped to fill the frame. A pixel has one colour
 * all over, so a photograph of the frame's size comes through unblurred. */
KERNEL Quad
backplate_color (Textures textures, F image, F x, F y, F width, F height, Quad background, B wanted)
{
  Quad size = texture_size (textures, image);
  F texels = min (size.x / width, size.y / height);
  F across = texels / size.x;
  F upward = texels / size.y;
  Quad color = image_sample (textures, image, 0.5f + (floor (x) + 0.5f - 0.5f * width) * across,
                             0.5f - (floor (y) + 0.5f - 0.5f * height) * upward, K (WRAP_CLAMP),
                             quad (across, 0.0f, 0.0f, upward), wanted);

  return quad_mad (background, 1.0f - color.w, color);
}

/* The share of the backdrop that a matte surface shows in each channel, and then for alpha, from
 * the light that reaches it with shadows and without. A channel that has no light follows the
 * others. */
KERNEL Quad
matte_shares (V3 shadowed, V3 unshadowed)
{
  /* A sample of the sky's poses may take more than there is. */
  shadowed = v3 (max (shadowed.x, 0.0f), max (shadowed.y, 0.0f), max (shadowed.z, 0.0f));

  F overall = pick (luminance (shadowed) < luminance (unshadowed),
                    luminance (shadowed) / luminance (unshadowed), 1.0f);

  return quad (pick (unshadowed.x > 0.0f, min (shadowed.x / unshadowed.x, 1.0f), overall),
               pick (unshadowed.y > 0.0f, min (shadowed.y / unshadowed.y, 1.0f), overall),
               pick (unshadowed.z > 0.0f, min (shadowed.z / unshadowed.z, 1.0f), overall), overall);
}
