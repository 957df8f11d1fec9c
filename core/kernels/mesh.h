/* Questions about the mesh as a whole, answered from the tables of mesh-codes.h. */
#pragma once

#include "core/kernels/mesh-codes.h"
#include "core/kernels/table.h"

/* The address of the triangle's planes in the chart @image, or 0. */
KERNEL Quad
chart_find (Textures textures, F image, F triangle, B wanted)
{
  Quad head = table_fetch (textures, image, K (0.0f), wanted);
  F bucket = to_float (CHART_HASH (to_uint (triangle)) >> to_uint (clamp (head.x, 1.0f, 31.0f)));
  F address = K (0.0f);
  B going = wanted;

  while (some (going)) {
    Quad pairs = table_fetch (textures, image, bucket + 1.0f, going);
    F found = pick (pairs.x == triangle, pairs.y, pick (pairs.z == triangle, pairs.w, 0.0f));

    address = pick (going, found, address);
    going = both (going, both (found == 0.0f, pairs.w > 0.0f));
    bucket = pick (bucket + 1.0f < head.y, bucket + 1.0f, 0.0f);
  }
  return quad (address, 0.0f, 0.0f, 0.0f);
}

KERNEL F
plane_at (Quad plane, V3 position)
{
  return v3_dot (quad_xyz (plane), position) + plane.w;
}

/* Whether a weight is positive, or within @margin metres of that. */
KERNEL B
weight_holds (Quad plane, V3 position, F margin)
{
  F weight = plane_at (plane, position);

  return either (weight >= 0.0f,
                 weight * weight < margin * margin * v3_dot (quad_xyz (plane), quad_xyz (plane)));
}

/* Whether the triangle at @address cuts the segment. One that passes through @start does not. */
KERNEL B
triangle_blocks (Textures textures, F image, F address, V3 start, V3 way, F tolerance, B wanted)
{
  Quad plane = table_fetch (textures, image, address, wanted);
  F before = plane_at (plane, start);
  F change = v3_dot (quad_xyz (plane), way);
  B blocks =
      both (wanted, both (abs (before) > 4.0f * tolerance, before * (before + change) < 0.0f));

  if (some (blocks)) {
    V3 crossing = v3_mad (way, -before / pick (blocks, change, 1.0f), start);
    Quad first = table_fetch (textures, image, address + 1.0f, blocks);
    Quad second = table_fetch (textures, image, address + 2.0f, blocks);
    Quad third =
        quad_mad (first, K (-1.0f), quad_mad (second, K (-1.0f), quad (0.0f, 0.0f, 0.0f, 1.0f)));
    /* Rounding must not let a ray slip between two triangles. */
    F margin = 0.25f * tolerance;

    blocks = both (
        both (blocks, weight_holds (first, crossing, margin)),
        both (weight_holds (second, crossing, margin), weight_holds (third, crossing, margin)));
  }
  return blocks;
}

KERNEL F
safe_inverse (F x)
{
  return 1.0f / pick (abs (x) > 1e-20f, x, 1e-20f);
}

KERNEL B
box_meets (V3 low, V3 high, V3 start, V3 inverse_way)
{
  V3 a = v3_mul (v3_sub (low, start), inverse_way);
  V3 b = v3_mul (v3_sub (high, start), inverse_way);

  return max (max (min (a.x, b.x), min (a.y, b.y)), max (min (a.z, b.z), 0.0f)) <=
         min (min (max (a.x, b.x), max (a.y, b.y)), min (max (a.z, b.z), 1.0f));
}

/* 1 if no triangle of the tree @image lies along @way from @start; else 0. A way of no length is
 * clear at no cost. */
KERNEL Quad
mesh_is_clear (Textures textures, F image, V3 start, V3 way, B wanted)
{
  Quad head = table_fetch (textures, image, K (0.0f), wanted);
  V3 inverse_way = v3 (safe_inverse (way.x), safe_inverse (way.y), safe_inverse (way.z));
  F address = K (1.0f);
  F clear = K (1.0f);
  B going = both (wanted, both (v3_dot (way, way) > 0.0f, address < head.x));

  while (some (going)) {
    Quad low = table_fetch (textures, image, address, going);
    Quad high = table_fetch (textures, image, address + 1.0f, going);
    B inside = box_meets (quad_xyz (low), quad_xyz (high), start, inverse_way);
    F end = address + 2.0f + 3.0f * high.w;
    B testing = both (both (going, inside), high.w > 0.0f);

    while (some (testing)) {
      clear = pick (triangle_blocks (textures, image, address + 2.0f, start, way, head.y, testing),
                    0.0f, clear);
      address += 3.0f;
      testing = both (testing, address + 2.0f < end);
    }
    address = pick (inside, end, low.w);
    going = both (going, both (clear > 0.0f, address < head.x));
  }
  return quad (clear, 0.0f, 0.0f, 0.0f);
}
