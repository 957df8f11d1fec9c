/* Perlin noise with MaterialX's hash and gradients, so that an exported pattern stays the same. */
#pragma once

#include "core/kernels/vector.h"

#define NOISE_MAX_OCTAVES 16

/* The state of Jenkins' lookup3. */
RECORD (Hash)
{
  U a, b, c;
};

KERNEL U
rotate_bits (U bits, U turn)
{
  return (bits << turn) | (bits >> (32u - turn));
}

KERNEL U
hash_step (U target, U source, U turn)
{
  return (target ^ source) - rotate_bits (source, turn);
}

/* Begins the hash of a whole-number @cell. A seed moves the lattice by whole cells. */
KERNEL Hash
hash_start (V3 cell, U seed)
{
  Hash hash;

  hash.a = to_uint (cell.x) + seed * 131u + 0xdeadbf08u;
  hash.b = to_uint (cell.y) + seed * 257u + 0xdeadbf08u;
  hash.c = to_uint (cell.z) + seed * 521u + 0xdeadbf08u;
  return hash;
}

/* The final mix of Jenkins' lookup3. */
KERNEL U
hash_lattice (U a, U b, U c)
{
  c = hash_step (c, b, KU (14u));
  a = hash_step (a, c, KU (11u));
  b = hash_step (b, a, KU (25u));
  c = hash_step (c, b, KU (16u));
  a = hash_step (a, c, KU (4u));
  b = hash_step (b, a, KU (14u));
  return hash_step (c, b, KU (24u));
}

/* Twice a corner's gradient.
 *
 * Each constant holds one component of the sixteen gradients, in two bits each. Shifted to the top
 * of a float, those bits read as 0, 2 or -2. */
KERNEL V3
perlin_gradient (U hash)
{
  U shift = (hash & 15u) << 1u;

  return v3 (bits_to_float ((KU (0x7777004cu) << shift) & 0xc0000000u),
             bits_to_float ((KU (0x5f007777u) << shift) & 0xc0000000u),
             bits_to_float ((KU (0x005f5f13u) << shift) & 0xc0000000u));
}

/* A corner's contribution at @offset from it, then its gradient. */
KERNEL Quad
perlin_corner (V3 gradient, V3 offset)
{
  return quad (v3_dot (gradient, offset), gradient.x, gradient.y, gradient.z);
}

/* The cube of the lattice that a point lies in. */
RECORD (PerlinCube)
{
  Hash start;
#ifdef lanes_shuffle
  /* If so, a point's eight gradients are in the lanes of @gradients from its @first_lane on. */
  bool is_shared;
  V3 gradients;
  U first_lane;
#endif
};

/* Each of the three is 0 or 1. */
KERNEL V3
perlin_gradient_at (PerlinCube cube, U x, U y, U z)
{
#ifdef lanes_shuffle
  U lane = cube.first_lane + (x + 2u * y + 4u * z);

  if (cube.is_shared)
    return v3 (lanes_shuffle (cube.gradients.x, lane), lanes_shuffle (cube.gradients.y, lane),
               lanes_shuffle (cube.gradients.z, lane));
#endif
  return perlin_gradient (hash_lattice (cube.start.a + x, cube.start.b + y, cube.start.c + z));
}

#ifdef lanes_shuffle
KERNEL Hash
hash_shuffle (Hash hash, U lane)
{
  return (Hash){ (U) lanes_shuffle (hash.a, lane), (U) lanes_shuffle (hash.b, lane),
                 (U) lanes_shuffle (hash.c, lane) };
}

KERNEL B
hash_is_that_of (Hash hash, U lane)
{
  Hash other = hash_shuffle (hash, lane);

  return ((hash.a ^ other.a) | (hash.b ^ other.b) | (hash.c ^ other.c)) == 0u;
}

/* Neighbouring points mostly lie in the cube of the first of them or, among sixteen, of the last.
 * Then one hash, with a corner in each lane, does the work of eight. */
KERNEL PerlinCube
perlin_share (Hash start)
{
  B is_first = hash_is_that_of (start, KU (0u));
  B is_last = LANES > 8 ? hash_is_that_of (start, KU (LANES - 1u)) : is_first;
  PerlinCube cube = { .start = start, .is_shared = !some (negate (either (is_first, is_last))) };

  if (cube.is_shared) {
    U lane = LANE_NUMBERS;
    Hash at = hash_shuffle (start, (lane >> 3u) * (LANES - 1u));

    cube.gradients = perlin_gradient (
        hash_lattice (at.a + (lane & 1u), at.b + (lane >> 1u & 1u), at.c + (lane >> 2u & 1u)));
    cube.first_lane = (U) negate (is_first) & (LANES - 8u);
  }
  return cube;
}
#endif

KERNEL F
perlin_fade (F t)
{
  return t * t * t * (t * (t * 6.0f - 15.0f) + 10.0f);
}

KERNEL F
perlin_fade_slope (F t)
{
  return 30.0f * t * t * (t - 1.0f) * (t - 1.0f);
}

KERNEL Quad
perlin_edge (PerlinCube cube, U y, U z, V3 offset)
{
  Quad low = perlin_corner (perlin_gradient_at (cube, KU (0u), y, z), offset);
  Quad high = perlin_corner (perlin_gradient_at (cube, KU (1u), y, z),
                             v3 (offset.x - 1.0f, offset.y, offset.z));
  Quad edge = quad_mix (low, high, perlin_fade (offset.x));

  edge.y += (high.x - low.x) * perlin_fade_slope (offset.x);
  return edge;
}

KERNEL Quad
perlin_face (PerlinCube cube, U z, V3 offset)
{
  Quad low = perlin_edge (cube, KU (0u), z, offset);
  Quad high = perlin_edge (cube, KU (1u), z, v3 (offset.x, offset.y - 1.0f, offset.z));
  Quad face = quad_mix (low, high, perlin_fade (offset.y));

  face.z += (high.x - low.x) * perlin_fade_slope (offset.y);
  return face;
}

KERNEL Quad
perlin_cube (PerlinCube cube, V3 offset)
{
  Quad low = perlin_face (cube, KU (0u), offset);
  Quad high = perlin_face (cube, KU (1u), v3 (offset.x, offset.y, offset.z - 1.0f));
  Quad noise = quad_mix (low, high, perlin_fade (offset.z));

  noise.w += (high.x - low.x) * perlin_fade_slope (offset.z);
  return quad_scale (noise, K (0.982f / 2.0f));
}

/* The noise, from about -1 to 1, then its gradient. */
KERNEL Quad
perlin (V3 position, U seed)
{
  V3 cell = v3 (floor (position.x), floor (position.y), floor (position.z));
  V3 offset = v3_sub (position, cell);
  PerlinCube cube;

  cube.start = hash_start (cell, seed);
#ifdef lanes_shuffle
  /* Each way is compiled by itself, with no test at the corners. */
  cube = perlin_share (cube.start);
  if (cube.is_shared)
    return perlin_cube (cube, offset);
#endif
  return perlin_cube (cube, offset);
}

/* How much is left of a feature one cell across, in a sample @width cells wide. */
KERNEL F
detail_left (F width)
{
  F t = clamp (1.2f - width, 0.0f, 1.0f);

  return t * t * (3.0f - 2.0f * t);
}

/* An octave and its gradient, folded as InlayFractalKind says, less the mean that this gives it. */
KERNEL Quad
fold_octave (Quad noise, F kind)
{
  F side = pick (noise.x < 0.0f, -1.0f, 1.0f);
  F crest = 1.0f - abs (noise.x);
  F cube = crest * crest * crest;
  Quad folded =
      quad_scale (noise, pick (kind < 2.0f, 1.0f, pick (kind < 3.0f, side, -4.0f * side * cube)));

  folded.x = pick (kind < 2.0f, noise.x,
                   pick (kind < 3.0f, abs (noise.x) - 0.2161f, cube * crest - 0.4580f));
  return folded;
}

/* The sum of gainⁱ · perlin (position · lacunarityⁱ) for i below @octaves; then, if @sloped, its
 * gradient. It averages 0, and so does each octave that is lost in the sample's @width. */
KERNEL Quad
fractal_noise (V3 position, F octaves, F seed, F width, F lacunarity, F gain, F kind, bool sloped,
               B wanted)
{
  Quad total = quad (0.0f, 0.0f, 0.0f, 0.0f);
  U lattice = to_uint (floor (seed));
  /* Every octave is 0 on the first one's lattice, which shows unless they are moved apart. */
  V3 stagger = v3_scale (v3 (0.371f, 0.613f, 0.287f), min (kind, 1.0f));
  F amplitude = K (1.0f);
  F frequency = K (1.0f);
  F left = pick (octaves > 0.0f, detail_left (width), 0.0f);

  for (int i = 0; i < NOISE_MAX_OCTAVES && some (both (wanted, left > 0.0f)); i++) {
    position = v3_add (position, stagger);

    Quad noise = perlin (position, lattice);
    F weight = left * amplitude;

    if (some (kind > 1.0f))
      noise = fold_octave (noise, kind);
    total.x += weight * noise.x;
    if (sloped) {
      total.y += weight * frequency * noise.y;
      total.z += weight * frequency * noise.z;
      total.w += weight * frequency * noise.w;
    }
    position = v3_scale (position, lacunarity);
    amplitude *= gain;
    frequency *= lacunarity;
    octaves -= 1.0f;
    left = pick (octaves > 0.0f, detail_left (width * frequency), 0.0f);
  }
  return total;
}

/* What fractal_noise() lacks of its deviation: in deviations of one octave, then as a share. */
KERNEL Quad
fractal_unseen (F octaves, F width, F lacunarity, F gain, B wanted)
{
  F power = K (1.0f);
  F whole = K (1e-20f);
  F lost = K (0.0f);

  for (int i = 0; i < NOISE_MAX_OCTAVES && some (both (wanted, octaves > 0.0f)); i++) {
    F left = detail_left (width);
    F own = pick (octaves > 0.0f, power, 0.0f);

    whole += own;
    lost += own * (1.0f - left * left);
    power *= gain * gain;
    width *= lacunarity;
    octaves -= 1.0f;
  }
  return quad (sqrt (lost), sqrt (lost / whole), 0.0f, 0.0f);
}
