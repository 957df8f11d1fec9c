/* Perlin noise with MaterialX's hash and gradients, so that an exported pattern stays the same. */
#pragma once

#include "core/kernels/vector.h"

#define NOISE_MAX_OCTAVES 16

KERNEL U
hash_step (U target, U source, U turn)
{
  return (target ^ source) - ((source << turn) | (source >> (32u - turn)));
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

/* Twice a corner's contribution at @offset from it, then twice its gradient.
 *
 * Each constant holds one component of the sixteen gradients, in two bits each. Shifted to the top
 * of a float, those bits read as 0, 2 or -2. */
KERNEL Quad
perlin_corner (U x, U y, U z, V3 offset)
{
  U shift = (hash_lattice (x, y, z) & 15u) << 1u;
  V3 gradient = v3 (bits_to_float ((KU (0x7777004cu) << shift) & 0xc0000000u),
                    bits_to_float ((KU (0x5f007777u) << shift) & 0xc0000000u),
                    bits_to_float ((KU (0x005f5f13u) << shift) & 0xc0000000u));

  return quad (v3_dot (gradient, offset), gradient.x, gradient.y, gradient.z);
}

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
perlin_edge (U x, U y, U z, V3 offset)
{
  Quad low = perlin_corner (x, y, z, offset);
  Quad high = perlin_corner (x + 1u, y, z, v3 (offset.x - 1.0f, offset.y, offset.z));
  Quad edge = quad_mix (low, high, perlin_fade (offset.x));

  edge.y += (high.x - low.x) * perlin_fade_slope (offset.x);
  return edge;
}

KERNEL Quad
perlin_face (U x, U y, U z, V3 offset)
{
  Quad low = perlin_edge (x, y, z, offset);
  Quad high = perlin_edge (x, y + 1u, z, v3 (offset.x, offset.y - 1.0f, offset.z));
  Quad face = quad_mix (low, high, perlin_fade (offset.y));

  face.z += (high.x - low.x) * perlin_fade_slope (offset.y);
  return face;
}

/* The noise, from about -1 to 1, then its gradient. A seed moves the lattice by whole cells. */
KERNEL Quad
perlin (V3 position, U seed)
{
  V3 cell = v3 (floor (position.x), floor (position.y), floor (position.z));
  V3 offset = v3_sub (position, cell);
  U x = to_uint (cell.x) + seed * 131u + 0xdeadbf08u;
  U y = to_uint (cell.y) + seed * 257u + 0xdeadbf08u;
  U z = to_uint (cell.z) + seed * 521u + 0xdeadbf08u;
  Quad low = perlin_face (x, y, z, offset);
  Quad high = perlin_face (x, y, z + 1u, v3 (offset.x, offset.y, offset.z - 1.0f));
  Quad noise = quad_mix (low, high, perlin_fade (offset.z));

  noise.w += (high.x - low.x) * perlin_fade_slope (offset.z);
  return quad_scale (noise, K (0.982f / 2.0f));
}

/* The sum of 2⁻ⁱ · (0.5 + 0.5 · perlin (position · 2ⁱ)) for i below @octaves; then, if @sloped, its
 * gradient. */
KERNEL Quad
fractal_noise (V3 position, F octaves, F seed, bool sloped, B wanted)
{
  Quad total = quad (0.0f, 0.0f, 0.0f, 0.0f);
  U lattice = to_uint (floor (seed));
  F octave = K (0.0f);
  F amplitude = K (0.5f);

  for (int i = 0; i < NOISE_MAX_OCTAVES && some (both (wanted, octave < octaves)); i++) {
    F counts = pick (octave < octaves, 1.0f, 0.0f);
    Quad noise = perlin (position, lattice);

    total.x += counts * amplitude * (1.0f + noise.x);
    if (sloped) {
      total.y += counts * 0.5f * noise.y;
      total.z += counts * 0.5f * noise.z;
      total.w += counts * 0.5f * noise.w;
    }
    position = v3_add (position, position);
    amplitude *= 0.5f;
    octave += 1.0f;
  }
  return total;
}
