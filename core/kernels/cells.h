/* What is drawn at random in the cells of a lattice. The cell and Worley noises are MaterialX's. */
#pragma once

#include "core/kernels/noise.h"

#define SCRATCHES_MAX_DENSITY 32

/* From 0 up to, but not including, 1. */
KERNEL F
hash_to_unit (U hash)
{
  return to_float (hash >> 8u) * (1.0f / 16777216.0f);
}

KERNEL F
cell_number (V3 cell, U seed)
{
  Hash hash = hash_start (cell, seed);

  return hash_to_unit (hash_lattice (hash.a, hash.b, hash.c));
}

/* Ready for a fourth input, to be added to `a`. */
KERNEL Hash
hash_stir (Hash hash)
{
  /* The first state counts the bytes to come. */
  hash.a += 4u;
  hash.b += 4u;
  hash.c += 4u;

  hash.a = (hash.a - hash.c) ^ rotate_bits (hash.c, KU (4u));
  hash.c += hash.b;
  hash.b = (hash.b - hash.a) ^ rotate_bits (hash.a, KU (6u));
  hash.a += hash.c;
  hash.c = (hash.c - hash.b) ^ rotate_bits (hash.b, KU (8u));
  hash.b += hash.a;
  hash.a = (hash.a - hash.c) ^ rotate_bits (hash.c, KU (16u));
  hash.c += hash.b;
  hash.b = (hash.b - hash.a) ^ rotate_bits (hash.a, KU (19u));
  hash.a += hash.c;
  hash.c = (hash.c - hash.b) ^ rotate_bits (hash.b, KU (4u));
  hash.b += hash.a;
  return hash;
}

KERNEL V3
cell_vector (V3 cell, U seed)
{
  Hash hash = hash_stir (hash_start (cell, seed));

  return v3 (hash_to_unit (hash_lattice (hash.a, hash.b, hash.c)),
             hash_to_unit (hash_lattice (hash.a + 1u, hash.b, hash.c)),
             hash_to_unit (hash_lattice (hash.a + 2u, hash.b, hash.c)));
}

/* The cell's number; then, if @all_four, its vector. */
KERNEL Quad
cell_random (V3 cell, F seed, bool all_four)
{
  U lattice = to_uint (floor (seed));
  V3 rest = v3_all (K (0.0f));

  if (all_four)
    rest = cell_vector (cell, lattice);
  return quad (cell_number (cell, lattice), rest.x, rest.y, rest.z);
}

/* As perlin_corner(), with the eight gradients of a flat lattice. */
KERNEL Quad
flat_corner (U hash, V3 offset)
{
  F lesser = 1.0f - 2.0f * to_float (hash & 1u);
  F greater = 2.0f - 2.0f * to_float (hash & 2u);
  F turned = 0.25f * to_float (hash & 4u);
  F x = mix (lesser, greater, turned);
  F y = mix (greater, lesser, turned);

  return quad (x * offset.x + y * offset.y, x, y, 0.0f);
}

/* Part @channel of MaterialX's vector noise, then its gradient. If @planar is 1, it is the noise of
 * two dimensions, and z must be 0. */
KERNEL Quad
perlin_channel (V3 position, F seed, F channel, F planar)
{
  V3 cell = v3 (floor (position.x), floor (position.y), floor (position.z));
  V3 within = v3_sub (position, cell);
  Quad total = quad (0.0f, 0.0f, 0.0f, 0.0f);

  /* The hash of two numbers starts 4 below that of three. */
  cell = v3_sub (cell, v3_all (4.0f * planar));
  for (F index = K (0.0f); some (index < 8.0f - 4.0f * planar); index += 1.0f) {
    F row = floor (index * 0.5f);
    F layer = floor (index * 0.25f);
    V3 corner = v3 (index - 2.0f * row, row - 2.0f * layer, layer);
    V3 offset = v3_sub (within, corner);
    Hash start = hash_start (v3_add (cell, corner), to_uint (floor (seed)));
    U hash = hash_lattice (start.a, start.b, start.c) >> to_uint (8.0f * channel);
    Quad part =
        quad_mix (quad_scale (perlin_corner (perlin_gradient (hash), offset), K (0.982f / 2.0f)),
                  quad_scale (flat_corner (hash, offset), K (0.6616f)), planar);
    V3 near = v3 (1.0f - abs (offset.x), 1.0f - abs (offset.y), 1.0f - abs (offset.z));
    V3 fade = v3 (perlin_fade (near.x), perlin_fade (near.y), perlin_fade (near.z));
    V3 side = v3_mad (corner, 2.0f * part.x, v3_all (-part.x));
    F weight = fade.x * fade.y * fade.z;

    total.x += weight * part.x;
    total.y += weight * part.y + side.x * perlin_fade_slope (near.x) * fade.y * fade.z;
    total.z += weight * part.z + side.y * perlin_fade_slope (near.y) * fade.x * fade.z;
    total.w += weight * part.w + side.z * perlin_fade_slope (near.z) * fade.x * fade.y;
  }
  return total;
}

/* As fractal_noise(), of perlin_channel(). @form is the channel, plus 3 if the lattice is flat. */
KERNEL Quad
fractal_channel (V3 position, F octaves, F seed, F width, F lacunarity, F gain, F form, B wanted)
{
  Quad total = quad (0.0f, 0.0f, 0.0f, 0.0f);
  F planar = pick (form < 3.0f, 0.0f, 1.0f);
  F amplitude = K (1.0f);
  F frequency = K (1.0f);

  for (int i = 0; i < NOISE_MAX_OCTAVES && some (both (wanted, octaves > 0.0f)); i++) {
    Quad noise = perlin_channel (position, seed, form - 3.0f * planar, planar);
    F weight = pick (octaves > 0.0f, amplitude * detail_left (width * frequency), 0.0f);

    total = quad_mad (quad (noise.x, frequency * noise.y, frequency * noise.z, frequency * noise.w),
                      weight, total);
    position = v3_scale (position, lacunarity);
    amplitude *= gain;
    frequency *= lacunarity;
    octaves -= 1.0f;
  }
  return total;
}

/* The cells about a position, each with a site: 27 of them, or the 9 of a flat lattice. */
RECORD (Neighbourhood)
{
  V3 cell;
  /* The position, from the middle of its cell. */
  V3 within;
  V3 jitter;
  F count;
  U seed;
};

KERNEL Neighbourhood
neighbourhood (V3 position, F seed, F jitter, F solid)
{
  Neighbourhood around;

  around.cell = v3 (floor (position.x), floor (position.y), floor (position.z));
  around.within = v3_sub (v3_sub (position, around.cell), v3_all (K (0.5f)));
  around.within.z *= solid;
  around.jitter = v3 (jitter, jitter, jitter * solid);
  around.count = 9.0f + 18.0f * solid;
  around.seed = to_uint (floor (seed));
  return around;
}

/* 0, then 1 towards the nearer side, then 1 towards the other. */
KERNEL F
neighbour_along (F digit, F within)
{
  return digit * (2.5f - 1.5f * digit) * pick (within < 0.0f, -1.0f, 1.0f);
}

/* The step to a cell. The likeliest come first, so that most of the rest need no look. */
KERNEL V3
neighbour (Neighbourhood around, F index)
{
  F row = floor (index * 0.334f);
  F layer = floor (row * 0.334f);

  return v3 (neighbour_along (index - 3.0f * row, around.within.x),
             neighbour_along (row - 3.0f * layer, around.within.y),
             neighbour_along (layer, around.within.z));
}

/* The square of a distance that the site of the cell at @stride is no nearer than. */
KERNEL F
site_bound (Neighbourhood around, V3 stride)
{
  V3 middle = v3_sub (stride, around.within);
  V3 gap =
      v3_mad (around.jitter, K (-0.5001f), v3 (abs (middle.x), abs (middle.y), abs (middle.z)));

  gap = v3 (max (gap.x, 0.0f), max (gap.y, 0.0f), max (gap.z, 0.0f));
  return 0.9999f * v3_dot (gap, gap);
}

/* From the position to that site. */
KERNEL V3
site_offset (Neighbourhood around, V3 stride)
{
  V3 random = v3_sub (cell_vector (v3_add (around.cell, stride), around.seed), v3_all (K (0.5f)));

  return v3_add (v3_sub (stride, around.within), v3_mul (random, around.jitter));
}

/* The offset to the nearest site, then the number of its cell. */
KERNEL Quad
worley_site (Neighbourhood around, B wanted)
{
  V3 nearest = v3_all (K (0.0f));
  V3 home = nearest;
  F least = K (100.0f);

  for (F index = K (0.0f); some (index < around.count); index += 1.0f) {
    V3 stride = neighbour (around, index);

    if (some (both (wanted, site_bound (around, stride) < least))) {
      V3 offset = site_offset (around, stride);
      F square = v3_dot (offset, offset);

      nearest = v3_pick (square < least, offset, nearest);
      home = v3_pick (square < least, stride, home);
      least = min (square, least);
    }
  }
  return quad (nearest.x, nearest.y, nearest.z,
               cell_number (v3_add (around.cell, home), around.seed));
}

/* The offset to another site than the one at @nearest: the second nearest or, with @by_edge, the
 * one across the closest edge. */
KERNEL Quad
worley_rival (Neighbourhood around, V3 nearest, bool by_edge, B wanted)
{
  F own_square = v3_dot (nearest, nearest);
  F own = sqrt (own_square);
  V3 rival = v3_all (K (1.0f));
  F least = K (10.0f);

  for (F index = K (0.0f); some (index < around.count); index += 1.0f) {
    V3 stride = neighbour (around, index);
    F reach = by_edge ? own + 2.0f * least : least;

    if (some (both (wanted, site_bound (around, stride) < reach * reach))) {
      V3 offset = site_offset (around, stride);
      V3 between = v3_sub (offset, nearest);
      F square = v3_dot (offset, offset);
      F apart = v3_dot (between, between);
      F away = by_edge ? 0.5f * (square - own_square) / sqrt (max (apart, 1e-10f)) : sqrt (square);
      B better = both (apart > 1e-10f, away < least);

      rival = v3_pick (better, offset, rival);
      least = pick (better, away, least);
    }
  }
  return quad (rival.x, rival.y, rival.z, 0.0f);
}

/* The bits of @hash from @first on, of which @mask keeps some, as a number between -1 and 1. */
KERNEL F
hash_field (U hash, U first, U mask)
{
  return (to_float ((hash >> first) & mask) + 0.5f) * 2.0f / (to_float (mask) + 1.0f) - 1.0f;
}

/* The depth of one scratch, at (@x, @y) from the middle of its cell, then its gradient. Across, it
 * is a V of half-width shape.x; along, a parabola. shape.y is the longest half-length, shape.z how
 * far it may turn, in quarter turns, and shape.w how much it may bend. */
KERNEL V3
scratch (U hash, F x, F y, Quad shape)
{
  F turn = shape.z * hash_field (hash, KU (12u), KU (511u));
  /* The tangent of half the angle, nearly. Sines are slower, and differ between drivers. */
  F t = turn * (0.785f + 0.215f * turn * turn);
  F sine = 2.0f * t / (1.0f + t * t);
  F cosine = 1.0f - t * sine;
  F dx = x - 0.5f * hash_field (hash, KU (0u), KU (63u));
  F dy = y - 0.5f * hash_field (hash, KU (6u), KU (63u));
  F per_length = 1.0f / (shape.y * (0.6f + 0.4f * hash_field (hash, KU (21u), KU (15u))));
  F bend = shape.w * hash_field (hash, KU (25u), KU (7u));
  F depth = 0.6f + 0.4f * hash_field (hash, KU (28u), KU (15u));
  F along = dx * cosine + dy * sine;
  F across = dy * cosine - dx * sine + bend * along * along;
  F taper = max (1.0f - along * along * per_length * per_length, 0.0f);
  F groove = max (1.0f - abs (across) / shape.x, 0.0f);
  F by_across = pick (groove > 0.0f, pick (across < 0.0f, taper, -taper) / shape.x, 0.0f);
  F by_along = pick (taper > 0.0f, -2.0f * along * per_length * per_length * groove, 0.0f) +
               2.0f * by_across * bend * along;

  return v3_scale (v3 (taper * groove, by_along * cosine - by_across * sine,
                       by_along * sine + by_across * cosine),
                   depth);
}

/* The summed depth of @density scratches in each cell, then its gradient. None may reach further
 * than half a cell from its middle, as only the four nearest cells are looked at. */
KERNEL Quad
scratches (F x, F y, F seed, F density, Quad shape, B wanted)
{
  V3 total = v3_all (K (0.0f));
  U lattice = to_uint (floor (seed));
  F left = floor (x - 0.5f);
  F bottom = floor (y - 0.5f);
  F index = K (0.0f);

  for (int i = 0;
       i < 4 * SCRATCHES_MAX_DENSITY && some (both (wanted, floor (index * 0.25f) < density));
       i++) {
    F pair = floor (index * 0.5f);
    F layer = floor (index * 0.25f);
    V3 cell = v3 (left + index - 2.0f * pair, bottom + pair - 2.0f * layer, layer);
    Hash start = hash_start (cell, lattice);
    U hash = hash_lattice (start.a, start.b, start.c);
    /* The last layer fills only some of its cells. */
    B present = hash_to_unit (hash * 0x9e3779b1u) < density - layer;

    total = v3_mad (scratch (hash, x - cell.x - 0.5f, y - cell.y - 0.5f, shape),
                    pick (present, 1.0f, 0.0f), total);
    index += 1.0f;
  }
  return quad (total.x, total.y, total.z, 0.0f);
}
