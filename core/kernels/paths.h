/* Draws a magnified drawing from its paths, which path-codes.h lays out. Each fill covers the exact
 * share of a box about the point. Colours are blended in sRGB, as SVG asks. */
#pragma once

#include "core/kernels/path-effects.h"

RECORD (PathBox)
{
  F x, y;
  F width, height;
};

KERNEL F
path_find_leaf (Textures textures, F image, F link, PathBox box, B wanted)
{
  F size = K (PATH_ROOT_SIZE);
  F x = box.x;
  F y = box.y;
  B going = both (wanted, link > 0.0f);

  while (some (going)) {
    Quad links = table_fetch (textures, image, link, going);

    size *= 0.5f;

    B right = x >= size;
    B below = y >= size;

    link = pick (
        going, pick (below, pick (right, links.w, links.z), pick (right, links.y, links.x)), link);
    x -= pick (right, size, 0.0f);
    y -= pick (below, size, 0.0f);
    going = both (going, link > 0.0f);
  }
  return -link;
}

/* The share of the box that lies to the right of an edge, negative if the edge climbs. */
KERNEL F
path_edge_area (Quad edge, PathBox box)
{
  F from_x = 0.5f - (edge.x - box.x) / box.width;
  F to_x = 0.5f - (edge.z - box.x) / box.width;
  F from_y = 0.5f + (edge.y - box.y) / box.height;
  F to_y = 0.5f + (edge.w - box.y) / box.height;
  F enters = clamp (from_y, 0.0f, 1.0f);
  F leaves = clamp (to_y, 0.0f, 1.0f);
  F drop = pick (enters == leaves, 1.0f, to_y - from_y);
  F first = mix (from_x, to_x, (enters - from_y) / drop);
  F last = mix (from_x, to_x, (leaves - from_y) / drop);
  F low = min (first, last);
  F high = max (first, last);
  F least = clamp (low, 0.0f, 1.0f);
  F most = clamp (high, 0.0f, 1.0f);
  F area = 0.5f * (most - least) * (most + least) + max (high - max (low, 1.0f), 0.0f);

  return (leaves - enters) * pick (high - low > 1e-4f, area / max (high - low, 1e-4f), least);
}

/* From 0 up to 1 and back, every 2. */
KERNEL F
path_fold (F x)
{
  return abs (x - 2.0f * floor (x * 0.5f + 0.5f));
}

KERNEL F
path_wrap (F x, F wrap)
{
  return pick (wrap == WRAP_REPEAT, x - floor (x), pick (wrap == WRAP_MIRROR, path_fold (x), x));
}

/* The straight colour of a picture at (@x, @y) in its pixels. */
KERNEL Quad
path_picture (Textures textures, F image, Quad head, F x, F y, B wanted)
{
  Quad sum = quad (0.0f, 0.0f, 0.0f, 0.0f);
  F column = clamp (x - 0.5f, 0.0f, head.y - 1.0f);
  F row = clamp (y - 0.5f, 0.0f, head.z - 1.0f);
  F corner = K (0.0f);
  B going = wanted;

  while (some (going)) {
    F lower = floor (0.5f * corner);
    F at_x = floor (column) + corner - 2.0f * lower;
    F at_y = floor (row) + lower;
    F middle = 0.5f * (min (at_y, head.z - 1.0f) * head.y + min (at_x, head.y - 1.0f));
    Quad pair = table_fetch (textures, image, head.w + floor (middle), going);
    F high = pick (middle > floor (middle), pair.z, pair.x);
    F low = pick (middle > floor (middle), pair.w, pair.y);
    F alpha = floor (high / 256.0f);
    F green = floor (low / 256.0f);

    sum = quad_mad (quad (high - 256.0f * alpha, green, low - 256.0f * green, alpha),
                    (1.0f - abs (at_x - column)) * (1.0f - abs (at_y - row)), sum);
    corner += 1.0f;
    going = both (going, corner < 4.0f);
  }

  return path_straighten (quad_scale (sum, K (1.0f / 255.0f)));
}

/* The straight colour of a paint. */
KERNEL Quad
path_paint (Textures textures, F image, F address, PathBox box, B wanted)
{
  Quad head = table_fetch (textures, image, address, wanted);
  Quad across = table_fetch (textures, image, address + 1.0f, wanted);
  B going = both (wanted, head.x != PAINT_SOLID);

  if (!some (going))
    return across;

  Quad down = table_fetch (textures, image, address + 2.0f, going);
  F x = across.x * box.x + across.y * box.y + across.z;
  F y = down.x * box.x + down.y * box.y + down.z;
  F along = x * across.w + y * down.w;
  F room = max (1.0f - across.w * across.w - down.w * down.w, 1e-6f);
  F radius = (sqrt (along * along + room * (x * x + y * y)) - along) / room;
  F place = path_wrap (pick (head.x == PAINT_RADIAL, radius, x), head.y);
  /* Two stops at one offset are an edge, which is spread over the sample. */
  F blur = max (abs (across.x) * box.width + abs (across.y) * box.height, 1e-7f);
  F before = K (-1e9f);
  F count = K (0.0f);
  B is_picture = both (going, head.x == PAINT_PICTURE);
  Quad color =
      path_pick (is_picture, path_picture (textures, image, head, x, y, is_picture), across);

  going = both (going, negate (is_picture));
  while (some (going)) {
    F offset = table_fetch (textures, image, address + 3.0f + 2.0f * count, going).x;
    Quad next = table_fetch (textures, image, address + 4.0f + 2.0f * count, going);
    F share = 0.5f + (place - 0.5f * (before + offset)) / max (offset - before, blur);

    next = path_pick (count == 0.0f, next, quad_mix (color, next, clamp (share, 0.0f, 1.0f)));
    color = path_pick (going, next, color);
    before = offset;
    count += 1.0f;
    going = both (going, count < head.z);
  }
  return color;
}

KERNEL Quad
path_draw_leaf (Textures textures, F image, F address, PathBox box, B wanted)
{
  Quad nothing = quad (0.0f, 0.0f, 0.0f, 0.0f);
  Quad color = nothing;
  /* What lies under each open group, from the innermost. */
  Quad below[PATH_MAX_GROUPS];
  F unclipped = K (1.0f);
  B going = wanted;

  for (int i = 0; i < PATH_MAX_GROUPS; i++)
    below[i] = nothing;
  while (some (going)) {
    Quad item = nothing;
    F winding = K (0.0f);
    B at_edge = going;

    while (some (at_edge)) {
      item = path_pick (at_edge, table_fetch (textures, image, address, at_edge), item);
      address += pick (at_edge, 1.0f, 0.0f);
      at_edge = both (at_edge, item.x >= 0.0f);
      winding += pick (at_edge, path_edge_area (item, box), 0.0f);
    }
    winding += item.y;

    F cover = unclipped * pick (item.z > 0.0f, path_fold (winding), min (abs (winding), 1.0f));
    B fills = both (item.x == PATH_FILL, cover > 0.0f);
    B begins = item.x == PATH_BEGIN_GROUP;
    B ends = item.x == PATH_END_GROUP;
    Quad paint = path_paint (textures, image, item.w, box, fills);

    paint = quad_scale (path_premultiply (paint), cover);
    color = path_pick (fills, path_over (paint, color), color);
    if (some (begins)) {
      for (int i = PATH_MAX_GROUPS - 1; i > 0; i--)
        below[i] = path_pick (begins, below[i - 1], below[i]);
      below[0] = path_pick (begins, color, below[0]);
      color = path_pick (begins, nothing, color);
    }
    if (some (ends)) {
      color =
          path_pick (ends, path_end_group (textures, image, item, color, below[0], ends), color);
      for (int i = 1; i < PATH_MAX_GROUPS; i++)
        below[i - 1] = path_pick (ends, below[i], below[i - 1]);
    }
    unclipped = pick (item.x == PATH_CLIP, cover, 1.0f);
    going = both (going, item.x != PATH_END);
  }
  return color;
}

/* The premultiplied sRGB colour over a sample of @width by @height texels. @head is texel 0. */
KERNEL Quad
path_sample (Textures textures, F image, Quad head, F u, F v, F width, F height, B wanted)
{
  PathBox box;

  box.width = clamp (width, 1e-3f, PATH_WIDEST_SAMPLE);
  box.height = clamp (height, 1e-3f, PATH_WIDEST_SAMPLE);
  /* The paths end with the page, so the box stays on it. */
  box.x = clamp (u * head.x, 0.5f * box.width, head.x - 0.5f * box.width);
  box.y = clamp ((1.0f - v) * head.y, 0.5f * box.height, head.y - 0.5f * box.height);
  return path_draw_leaf (textures, image, path_find_leaf (textures, image, head.z, box, wanted),
                         box, wanted);
}
