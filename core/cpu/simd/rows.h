/* Moving numbers between memory and lanes. With core/kernels/lanes.h, this is all the code that
 * knows an instruction set. */
#pragma once

#include "core/cpu/engine.h"

#include "core/kernels/vector.h"

/* Gives a name with external linkage its instruction set's suffix. */
#define ISA_NAME(name) G_PASTE (inlay_##name##_, INLAY_ISA_SUFFIX)

#define ALL_LANES (~(B){ 0 })

/* Visits the lanes whose bit is set, lowest first. */
/* NOLINTBEGIN(bugprone-macro-parentheses): it declares its lane. */
#define FOR_EACH_LANE(lane, bits)                                                                  \
  for (unsigned lane, rest_ = (bits); rest_ != 0 && (lane = __builtin_ctz (rest_), true);          \
       rest_ &= rest_ - 1)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Four floats that belong to one point. */
typedef float Row __attribute__ ((vector_size (16), aligned (4), may_alias));

KERNEL U
lane_numbers (void)
{
  U numbers;

  for (unsigned lane = 0; lane < LANES; lane++)
    numbers[lane] = lane;
  return numbers;
}

/* The lanes that hold the items from @first on, of @count. */
KERNEL B
lanes_below (guint first, guint count)
{
  return (B) (lane_numbers () + first) < (gint32) count;
}

/* Every fourth of the rows, side by side. */
KERNEL F
join_rows (const Row *const *rows, unsigned offset)
{
#if LANES == 16
  F joined = _mm512_castps128_ps512 (rows[0][offset]);

  joined = _mm512_insertf32x4 (joined, rows[4][offset], 1);
  joined = _mm512_insertf32x4 (joined, rows[8][offset], 2);
  return _mm512_insertf32x4 (joined, rows[12][offset], 3);
#elif LANES == 8
  return _mm256_set_m128 (rows[4][offset], rows[0][offset]);
#else
  return rows[0][offset];
#endif
}

#ifdef __SSE2__
#define ZIP_LOW NATIVE (unpacklo)
#define ZIP_HIGH NATIVE (unpackhi)
#else
#define ZIP_LOW NATIVE (zip1)
#define ZIP_HIGH NATIVE (zip2)
#endif

/* Transposes each group of four lanes, as a 4 × 4 matrix. */
KERNEL Quad
transpose (F a, F b, F c, F d)
{
  const F low_ac = ZIP_LOW (a, c);
  const F low_bd = ZIP_LOW (b, d);
  const F high_ac = ZIP_HIGH (a, c);
  const F high_bd = ZIP_HIGH (b, d);

  return (Quad){ ZIP_LOW (low_ac, low_bd), ZIP_HIGH (low_ac, low_bd), ZIP_LOW (high_ac, high_bd),
                 ZIP_HIGH (high_ac, high_bd) };
}

/* Each lane's row, @offset rows after its pointer. This is several times quicker than four of the
 * processor's own gathers. */
KERNEL Quad
load_rows (const Row *const rows[LANES], unsigned offset)
{
  return transpose (join_rows (rows, offset), join_rows (rows + 1, offset),
                    join_rows (rows + 2, offset), join_rows (rows + 3, offset));
}

/* The rows of a table. Every lane's index must lie in it, and some lane must be @wanted. */
KERNEL Quad
look_up (gconstpointer table, U index, B wanted)
{
  const guint32 first = index[__builtin_ctz (lanes_bits (wanted))];
  const Row *rows[LANES];

  if (!some (both (wanted, index != first))) {
    const float *row = (const float *) table + (gsize) 4 * first;

    return quad (row[0], row[1], row[2], row[3]);
  }
#pragma GCC unroll 16
  for (unsigned lane = 0; lane < LANES; lane++)
    rows[lane] = (const Row *) table + index[lane];
  return load_rows (rows, 0);
}

/* Adds each wanted lane of @values to its row of a table. */
KERNEL void
add_to_rows (Row *table, U index, Quad values, B wanted)
{
  const Quad turned = transpose (values.x, values.y, values.z, values.w);

  FOR_EACH_LANE (lane, lanes_bits (wanted))
    table[index[lane]] += ((const Row *) &turned)[lane % 4 * (LANES / 4) + lane / 4];
}

/* Moves the lanes that are kept to the front. */
typedef struct {
  unsigned bits;
#if LANES != 16
  U sources;
#endif
} Packer;

KERNEL Packer
make_packer (B keep)
{
  /* For each four bits, the numbers of those that are set, a byte each. */
  G_GNUC_UNUSED static const guint32 orders[16] = {
    0,    0,      0x01,   0x0100,   0x02,   0x0200,   0x0201,   0x020100,
    0x03, 0x0300, 0x0301, 0x030100, 0x0302, 0x030200, 0x030201, 0x03020100,
  };
  Packer packer = { .bits = lanes_bits (keep) };

#if LANES == 8
  const guint64 upper = orders[packer.bits >> 4] + 0x04040404u;
  const guint64 order = orders[packer.bits & 15] | upper
                                                       << 8 * __builtin_popcount (packer.bits & 15);

  packer.sources = (U) _mm256_cvtepu8_epi32 (_mm_cvtsi64_si128 ((gint64) order));
#elif LANES == 4
  packer.sources = (KU (orders[packer.bits]) >> (U){ 0, 8, 16, 24 }) & 3u;
#endif
  return packer;
}

KERNEL F
pack (const Packer *packer, F values)
{
#if LANES == 16
  return _mm512_maskz_compress_ps ((__mmask16) packer->bits, values);
#elif LANES == 8
  return _mm256_permutevar8x32_ps (values, (__m256i) packer->sources);
#else
  return (F){ values[packer->sources[0]], values[packer->sources[1]], values[packer->sources[2]],
              values[packer->sources[3]] };
#endif
}

/* Denormal numbers are slow, and too small to see. Returns the mode to restore. */
KERNEL unsigned
flush_denormals (void)
{
#ifdef __SSE2__
  const unsigned mode = _mm_getcsr ();

  _mm_setcsr (mode | 0x8040);
  return mode;
#else
  return 0;
#endif
}

KERNEL void
restore_denormals (unsigned mode)
{
#ifdef __SSE2__
  _mm_setcsr (mode);
#endif
}
