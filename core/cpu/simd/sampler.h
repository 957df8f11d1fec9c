/* Shuffled, Owen-scrambled Sobol points (Burley, 2020). A point depends on the pixel, the sample's
 * index and what it is for, and on nothing else. */
#pragma once

#include "core/cpu/simd/rows.h"

typedef struct {
  F x, y;
} Sample;

KERNEL U
reverse_bits (U x)
{
  x = (x << 16) | (x >> 16);
  x = ((x & 0x00ff00ffu) << 8) | ((x >> 8) & 0x00ff00ffu);
  x = ((x & 0x0f0f0f0fu) << 4) | ((x >> 4) & 0x0f0f0f0fu);
  x = ((x & 0x33333333u) << 2) | ((x >> 2) & 0x33333333u);
  return ((x & 0x55555555u) << 1) | ((x >> 1) & 0x55555555u);
}

/* MurmurHash3's finaliser. */
KERNEL U
mix_bits (U x)
{
  x = (x ^ (x >> 16)) * 0x85ebca6bu;
  x = (x ^ (x >> 13)) * 0xc2b2ae35u;
  return x ^ (x >> 16);
}

/* Flips each bit by a hash of those below it: Laine and Karras' method, with their constants. */
KERNEL U
scramble (U x, U seed)
{
  x += seed;
  x ^= x * 0x6c50b47cu;
  x ^= x * 0xb82f1e52u;
  x ^= x * 0xc7afe638u;
  return x ^ (x * 0x8d22f6e6u);
}

/* From 0 up to, but not including, 1. */
KERNEL F
scrambled_fraction (U reversed, U seed)
{
  return to_float (reverse_bits (scramble (reversed, seed)) >> 8) * 0x1p-24f;
}

/* A point of the unit square. Each @dimension is independent of the others. */
KERNEL Sample
sample_square (U reversed_index, U pixel_seed, guint dimension)
{
  const U seed = mix_bits (pixel_seed + dimension * 0x9e3779b9u);
  const U first = reverse_bits (scramble (reversed_index, seed));
  U second = first;

  /* Sobol's second matrix is Pascal's triangle, modulo 2. */
  second ^= (second >> 1) & 0x55555555u;
  second ^= (second >> 2) & 0x33333333u;
  second ^= (second >> 4) & 0x0f0f0f0fu;
  second ^= (second >> 8) & 0x00ff00ffu;
  second ^= second >> 16;

  const U first_seed = mix_bits (seed + 1u);

  return (Sample){ scrambled_fraction (first, first_seed),
                   scrambled_fraction (second, mix_bits (first_seed + 1u)) };
}

/* The cosine and sine of a fraction of a whole turn. */
KERNEL Sample
turn (F fraction)
{
  const __auto_type pair = SLEEF (sincospi) (2.0f * fraction);

  return (Sample){ pair.y, pair.x };
}
