/* Image filtering: footprints, mipmap levels, anisotropic taps and wrapping.
 *
 * Before including this, a back end defines the type `Textures`, a set of images, and:
 *
 *   Quad texture_size (Textures textures, F image)
 *     The width and height of the image's level 0, then its number of levels.
 *
 *   Quad texture_blend (Textures textures, F image, F level, F width, Quad texels, F right, F top,
 *                       B wanted)
 *     The bilinear blend of four texels of a level that is @width wide. @texels has their left and
 *     right columns, then their bottom and top rows, all inside the level; @right and @top are the
 *     weights of the second of each. Where @wanted is false the result is unused, but finite.
 */
#pragma once

#include "core/kernels/vector.h"

#define WRAP_REPEAT 0.0f
#define WRAP_CLAMP 1.0f
#define WRAP_MIRROR 2.0f

#define IMAGE_MAX_TAPS 8.0f

/* Along one axis: the two texels around @coordinate, then the weight of the second. */
KERNEL V3
wrap_axis (F coordinate, F size, F wrap)
{
  F folded = abs (coordinate - 2.0f * floor (coordinate * 0.5f + 0.5f));
  B repeats = wrap == WRAP_REPEAT;
  F inside = pick (repeats, coordinate - floor (coordinate),
                   pick (wrap == WRAP_MIRROR, folded, coordinate));
  F place = clamp (inside, 0.0f, 1.0f) * size - 0.5f;
  F first = floor (place);
  F last = size - 1.0f;

  return v3 (pick (first < 0.0f, pick (repeats, last, 0.0f), first),
             pick (first < last, first + 1.0f, pick (repeats, 0.0f, last)), place - first);
}

KERNEL Quad
image_bilinear (Textures textures, F image, F level, F width, V3 columns, V3 rows, B wanted)
{
  return texture_blend (textures, image, level, width, quad (columns.x, columns.y, rows.x, rows.y),
                        columns.z, rows.z, wanted);
}

/* A row of taps that covers a footprint. */
RECORD (Taps)
{
  F count;
  F step_u, step_v;
  /* How many texels of level 0 each tap should average across: 1 or more. */
  F width;
};

/* @footprint is two conjugate diameters of an ellipse in uv. The taps follow its longest. */
KERNEL Taps
image_taps (Quad size, Quad footprint)
{
  Taps taps;
  Quad axes =
      quad (footprint.x * size.x, footprint.y * size.y, footprint.z * size.x, footprint.w * size.y);
  F xx = axes.x * axes.x + axes.z * axes.z;
  F yy = axes.y * axes.y + axes.w * axes.w;
  F xy = axes.x * axes.y + axes.z * axes.w;
  F mean = 0.5f * (xx + yy);
  F skew = 0.5f * (xx - yy);
  F root = sqrt (skew * skew + xy * xy);
  F longest = sqrt (mean + root);
  F shortest = sqrt (max (mean - root, 1.0f));
  F along_x = pick (skew > 0.0f, root + skew, xy);
  F along_y = pick (skew > 0.0f, xy, root - skew);

  taps.count = clamp (floor (longest / shortest + 0.6f), 1.0f, IMAGE_MAX_TAPS);
  taps.width = clamp (max (shortest, longest / taps.count), 1.0f, 65536.0f);

  F stride = longest / (taps.count * sqrt (max (along_x * along_x + along_y * along_y, 1e-30f)));
  B several = taps.count > 1.0f;

  taps.step_u = pick (several, along_x * stride / size.x, 0.0f);
  taps.step_v = pick (several, along_y * stride / size.y, 0.0f);
  return taps;
}

KERNEL Quad
image_filter (Textures textures, F image, Quad size, F u, F v, F wrap, Taps taps, B wanted)
{
  Quad total = quad (0.0f, 0.0f, 0.0f, 0.0f);
  F detail = min (log2 (taps.width), size.z - 1.0f);
  F level = max (floor (detail), 0.0f);
  F weight = 1.0f - (detail - level);

  for (int i = 0; i < 2 && some (both (wanted, weight > 0.0f)); i++) {
    /* Exactly 2 to the power of -level. */
    F shrink = bits_to_float ((127u - to_uint (level)) << 23u);
    F width = max (floor (size.x * shrink), 1.0f);
    F height = max (floor (size.y * shrink), 1.0f);
    F tap = 0.5f - 0.5f * taps.count;
    B running = both (wanted, weight > 0.0f);

    while (some (running)) {
      Quad texel = image_bilinear (textures, image, level, width,
                                   wrap_axis (u + tap * taps.step_u, width, wrap),
                                   wrap_axis (v + tap * taps.step_v, height, wrap), running);

      total = quad_mad (texel, pick (running, weight / taps.count, 0.0f), total);
      tap += 1.0f;
      running = both (running, tap < 0.5f * taps.count);
    }
    weight = 1.0f - weight;
    level = min (level + 1.0f, size.z - 1.0f);
  }
  return total;
}

/* The mean of the image over @footprint, around (u, v). */
KERNEL Quad
image_sample (Textures textures, F image, F u, F v, F wrap, Quad footprint, B wanted)
{
  Quad size = texture_size (textures, image);

  return image_filter (textures, image, size, u, v, wrap, image_taps (size, footprint), wanted);
}

/* The derivative of image_sample() by u (@axis 0) or v (1). It is taken across the width of a tap,
 * which makes it continuous, where the derivative of a bilinear patch would show each texel. */
KERNEL Quad
image_slope (Textures textures, F image, F u, F v, F wrap, Quad footprint, F axis, B wanted)
{
  Quad size = texture_size (textures, image);
  Taps taps = image_taps (size, footprint);
  F reach = 0.5f * taps.width / mix (size.x, size.y, axis);
  Quad slope = quad (0.0f, 0.0f, 0.0f, 0.0f);

  for (int i = 0; i < 2; i++) {
    slope = quad_mad (image_filter (textures, image, size, u + reach * (1.0f - axis),
                                    v + reach * axis, wrap, taps, wanted),
                      0.5f / reach, slope);
    reach = -reach;
  }
  return slope;
}
