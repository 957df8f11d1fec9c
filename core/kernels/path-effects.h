/* How a group of paths joins what lies under it: the operations of path-codes.h, by the formulas of
 * W3C's Compositing and Blending, and its Filter Effects. Colours are premultiplied unless they are
 * called straight. */
#pragma once

#include "core/kernels/path-codes.h"
#include "core/kernels/table.h"

KERNEL Quad
path_pick (B condition, Quad a, Quad b)
{
  return quad (pick (condition, a.x, b.x), pick (condition, a.y, b.y), pick (condition, a.z, b.z),
               pick (condition, a.w, b.w));
}

KERNEL Quad
path_straighten (Quad color)
{
  F share = 1.0f / max (color.w, 1e-6f);

  return quad (min (color.x * share, 1.0f), min (color.y * share, 1.0f),
               min (color.z * share, 1.0f), color.w);
}

KERNEL Quad
path_premultiply (Quad straight)
{
  return quad_scale (quad (straight.x, straight.y, straight.z, 1.0f), straight.w);
}

KERNEL Quad
path_clamp (Quad color, F most)
{
  return quad (clamp (color.x, 0.0f, most), clamp (color.y, 0.0f, most),
               clamp (color.z, 0.0f, most), clamp (color.w, 0.0f, 1.0f));
}

KERNEL F
srgb_decode (F encoded)
{
  return pick (encoded <= 0.04045f, encoded / 12.92f,
               exp2 (2.4f * log2 ((max (encoded, 0.0f) + 0.055f) / 1.055f)));
}

KERNEL F
srgb_encode (F linear)
{
  return pick (linear <= 0.0031308f, linear * 12.92f,
               1.055f * exp2 (log2 (max (linear, 1e-6f)) / 2.4f) - 0.055f);
}

KERNEL Quad
path_to_linear (Quad color)
{
  Quad c = path_straighten (color);

  return path_premultiply (quad (srgb_decode (c.x), srgb_decode (c.y), srgb_decode (c.z), c.w));
}

KERNEL Quad
path_to_srgb (Quad color)
{
  Quad c = path_straighten (color);

  return path_premultiply (quad (srgb_encode (c.x), srgb_encode (c.y), srgb_encode (c.z), c.w));
}

KERNEL Quad
path_over (Quad top, Quad bottom)
{
  return quad_mad (bottom, 1.0f - top.w, top);
}

/* One straight channel @s on another, @b. */
KERNEL F
path_blend_channel (F blend, F s, F b)
{
  F bright = pick (b <= 0.25f, ((16.0f * b - 12.0f) * b + 4.0f) * b, sqrt (max (b, 0.0f)));
  F mixed = pick (pick (blend == PATH_BLEND_OVERLAY, b, s) <= 0.5f, 2.0f * s * b,
                  1.0f - 2.0f * (1.0f - s) * (1.0f - b));

  mixed = pick (blend == PATH_BLEND_MULTIPLY, s * b, mixed);
  mixed = pick (blend == PATH_BLEND_SCREEN, s + b - s * b, mixed);
  mixed = pick (blend == PATH_BLEND_DARKEN, min (s, b), mixed);
  mixed = pick (blend == PATH_BLEND_LIGHTEN, max (s, b), mixed);
  mixed = pick (blend == PATH_BLEND_DIFFERENCE, abs (s - b), mixed);
  mixed = pick (blend == PATH_BLEND_EXCLUSION, s + b - 2.0f * s * b, mixed);
  mixed = pick (blend == PATH_BLEND_SOFT_LIGHT,
                b + (2.0f * s - 1.0f) * pick (s <= 0.5f, b - b * b, bright - b), mixed);
  mixed = pick (blend == PATH_BLEND_DODGE, min (b / max (1.0f - s, 1e-4f), 1.0f), mixed);
  mixed = pick (blend == PATH_BLEND_BURN, 1.0f - min ((1.0f - b) / max (s, 1e-4f), 1.0f), mixed);
  return mixed;
}

KERNEL F
path_least (V3 color)
{
  return min (min (color.x, color.y), color.z);
}

/* Each of hue, saturation and luminosity comes from either of the straight colours. */
KERNEL V3
path_blend_color (F blend, V3 top, V3 bottom)
{
  V3 weights = v3 (0.3f, 0.59f, 0.11f);
  B takes_saturation = either (blend == PATH_BLEND_SATURATION, blend == PATH_BLEND_COLOR);
  V3 hue = v3_pick (either (blend == PATH_BLEND_HUE, blend == PATH_BLEND_COLOR), top, bottom);
  V3 vivid = v3_pick (takes_saturation, top, bottom);
  F level = v3_dot (v3_pick (blend == PATH_BLEND_LUMINOSITY, top, bottom), weights);
  V3 chroma = v3_sub (hue, v3_all (v3_dot (hue, weights)));
  F range = v3_largest (hue) - path_least (hue);
  F gain =
      pick (range > 1e-4f, (v3_largest (vivid) - path_least (vivid)) / max (range, 1e-4f), 0.0f);

  /* Towards grey, until every channel is in range. */
  gain = min (gain, level / max (-path_least (chroma), 1e-6f));
  gain = min (gain, (1.0f - level) / max (v3_largest (chroma), 1e-6f));
  return v3_mad (chroma, gain, v3_all (level));
}

KERNEL Quad
path_blend (F blend, Quad top, Quad bottom)
{
  V3 s = quad_xyz (path_straighten (top));
  V3 b = quad_xyz (path_straighten (bottom));
  V3 mixed =
      v3_pick (blend >= PATH_BLEND_HUE, path_blend_color (blend, s, b),
               v3 (path_blend_channel (blend, s.x, b.x), path_blend_channel (blend, s.y, b.y),
                   path_blend_channel (blend, s.z, b.z)));

  mixed = v3_mix (s, mixed, bottom.w);
  return path_over (path_premultiply (quad (mixed.x, mixed.y, mixed.z, top.w)), bottom);
}

KERNEL Quad
path_composite (Textures textures, F image, F address, Quad top, Quad bottom, B wanted)
{
  Quad k = table_fetch (textures, image, address, wanted);
  Quad factors = table_fetch (textures, image, address + 1.0f, wanted);
  Quad product = quad (top.x * bottom.x, top.y * bottom.y, top.z * bottom.z, top.w * bottom.w);
  Quad sum = quad_mad (product, k.x, quad (k.y, k.y, k.y, k.y));

  sum = quad_mad (top, factors.x + factors.y * bottom.w, sum);
  sum = quad_mad (bottom, factors.z + factors.w * top.w, sum);
  return path_clamp (sum, clamp (sum.w, 0.0f, 1.0f));
}

/* By a table where @is_table, and else by a matrix. Each channel takes its turn to be x. */
KERNEL Quad
path_recolor (Textures textures, F image, F address, B is_table, Quad color, B wanted)
{
  Quad straight = path_straighten (color);
  Quad sum = table_fetch (textures, image, address + 4.0f, wanted);
  Quad found = straight;
  F column = K (0.0f);

  while (some (both (wanted, column < 4.0f))) {
    F level = floor (clamp (straight.x, 0.0f, 1.0f) * (PATH_TABLE_SIZE - 1.0f) + 0.5f);
    Quad texel = table_fetch (textures, image, address + pick (is_table, level, column), wanted);

    sum = quad_mad (texel, straight.x, sum);
    found = quad (found.y, found.z, found.w,
                  pick (column < 2.0f, pick (column < 1.0f, texel.x, texel.y),
                        pick (column < 3.0f, texel.z, texel.w)));
    straight = quad (straight.y, straight.z, straight.w, straight.x);
    column += 1.0f;
  }
  return path_premultiply (path_clamp (path_pick (is_table, found, sum), K (1.0f)));
}

/* What the command @end makes of a group's colour and of what lies @below it. */
KERNEL Quad
path_end_group (Textures textures, F image, Quad end, Quad group, Quad below, B wanted)
{
  Quad top = quad_scale (group, end.y);
  B has_numbers = both (wanted, end.w > 0.0f);
  B is_linear = both (has_numbers, table_fetch (textures, image, end.w, has_numbers).x > 0.0f);
  B blends = both (wanted, end.z > PATH_BLEND_NORMAL);
  B composes = both (wanted, end.z == PATH_COMPOSITE);
  B recolors = both (wanted, end.z <= PATH_MATRIX);

  if (some (is_linear)) {
    top = path_pick (is_linear, path_to_linear (top), top);
    below = path_pick (is_linear, path_to_linear (below), below);
  }

  F shown = pick (end.z == PATH_MASK_BY_ALPHA, top.w, luminance (quad_xyz (top)));
  Quad color =
      path_pick (end.z < PATH_BLEND_NORMAL, quad_scale (below, shown), path_over (top, below));

  if (some (blends))
    color = path_pick (blends, path_blend (end.z, top, below), color);
  if (some (composes))
    color = path_pick (composes,
                       path_composite (textures, image, end.w + 1.0f, top, below, composes), color);
  if (some (recolors))
    color = path_pick (
        recolors,
        path_recolor (textures, image, end.w + 1.0f, end.z == PATH_TABLE, below, recolors), color);
  if (some (is_linear))
    color = path_pick (is_linear, path_to_srgb (color), color);
  return color;
}
