/* The language of the kernels, as C.
 *
 * A kernel is maths written once, in what C and GLSL have in common. In GLSL it works on one point;
 * in C on LANES points at once, as many as the instruction set that it is compiled for holds.
 *
 *   F, U, B          a float, an unsigned integer and a boolean for each point
 *   int, bool        the same for all points
 *   KERNEL           starts a function
 *   RECORD (Name)    starts a struct
 *   READS (T) x, WRITES (T) x
 *                    a large record as a parameter: passed as ADDRESS (x), and reached as THE (x)
 *   K (x), KU (x)    a literal as an F or a U. Operators, v3(), quad() and the functions below take
 *                    plain literals too.
 *   pick (b, x, y)   in place of branches; both, either and negate combine Bs
 *   some (b)         whether b holds for any point. Branching on it may save work, but must never
 *                    change a result: in GLSL it is b itself.
 *   to_uint (x)      of a whole number, in two's complement; to_float (u) is for u below 2³¹
 *   bits_to_float, min, max, clamp, mix, abs, floor, sqrt, sin, cos, acos, atan2, exp2, log2
 *
 * Each back end adds a `Textures` type and two functions on it; see image.h.
 *
 * Some of these names are macros that hide libc's, so include the kernels after all other headers.
 */
#pragma once

#include <math.h>
#include <sleef.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

#if defined(__AVX512F__)
#include <immintrin.h>
#define LANES 16
#define NATIVE(name) _mm512_##name##_ps
#define SLEEF(name) Sleef_##name##f16_u35avx512f
#elif defined(__AVX2__)
#include <immintrin.h>
#define LANES 8
#define NATIVE(name) _mm256_##name##_ps
#define SLEEF(name) Sleef_##name##f8_u35avx2
#elif defined(__SSE2__)
#include <emmintrin.h>
#define LANES 4
#define NATIVE(name) _mm_##name##_ps
#define SLEEF(name) Sleef_##name##f4_u35sse2
#else
#include <arm_neon.h>
#define LANES 4
#define NATIVE(name) v##name##q_f32
#define SLEEF(name) Sleef_##name##f4_u35
#endif

typedef float F __attribute__ ((vector_size (LANES * 4)));
typedef uint32_t U __attribute__ ((vector_size (LANES * 4)));
typedef int32_t B __attribute__ ((vector_size (LANES * 4)));

/* A call would pass whole structs of vectors through memory. */
#define KERNEL static inline __attribute__ ((always_inline, unused))
#define RECORD(name)                                                                               \
  typedef struct name name;                                                                        \
  struct name

#define READS(type) const struct type *restrict
/* NOLINTNEXTLINE(bugprone-macro-parentheses): it is a type. */
#define WRITES(type) struct type *restrict
#define THE(record) (*(record))
#define ADDRESS(record) (&(record))

#define K(x) lanes_same ((x) - (F){ 0 })
#define KU(x) ((x) + (U){ 0 })

KERNEL F
lanes_same (F x)
{
  return x;
}

/* A bit for each lane where @b holds. */
KERNEL unsigned
lanes_bits (B b)
{
#if defined(__AVX512F__)
  return _mm512_movepi32_mask ((__m512i) b);
#elif defined(__SSE2__)
  return (unsigned) NATIVE (movemask) ((F) b);
#else
  return vaddvq_u32 ((uint32x4_t) (b & (B){ 1, 2, 4, 8 }));
#endif
}

KERNEL F
lanes_pick (B b, F x, F y)
{
  return (F) ((b & (B) x) | (~b & (B) y));
}

KERNEL F
lanes_abs (F x)
{
  return (F) ((U) x & 0x7fffffffu);
}

KERNEL F
lanes_floor (F x)
{
#if defined(__AVX512F__)
  return _mm512_roundscale_ps (x, _MM_FROUND_FLOOR | _MM_FROUND_NO_EXC);
#elif defined(__AVX2__)
  return _mm256_floor_ps (x);
#elif defined(__SSE2__)
  /* SSE2 can only truncate. From 2²³ up, every float is whole already. */
  const F truncated = _mm_cvtepi32_ps (_mm_cvttps_epi32 (x));

  return lanes_pick (lanes_abs (x) < 8388608.0f,
                     lanes_pick (truncated > x, truncated - 1.0f, truncated), x);
#else
  return vrndmq_f32 (x);
#endif
}

#define both(a, b) ((a) & (b))
#define either(a, b) ((a) | (b))
#define negate(b) (~(b))
#define some(b) (lanes_bits (b) != 0)
#define pick(b, x, y) lanes_pick (b, K (x), K (y))

#define to_uint(x) ((U) __builtin_convertvector(K (x), B))
#define to_float(u) __builtin_convertvector((B) (u), F)
#define bits_to_float(u) ((F) (u))

/* Where x is not a number these give y, so clamp() always yields a usable index. */
#if defined(__SSE2__)
#define min(x, y) ((F) NATIVE (min) (K (x), K (y)))
#define max(x, y) ((F) NATIVE (max) (K (x), K (y)))
#else
#define min(x, y) ((F) NATIVE (minnm) (K (x), K (y)))
#define max(x, y) ((F) NATIVE (maxnm) (K (x), K (y)))
#endif
#define clamp(x, low, high) min (max (x, low), high)

KERNEL F
lanes_mix (F x, F y, F t)
{
  return x + (y - x) * t;
}

#define mix(x, y, t) lanes_mix (K (x), K (y), K (t))
#define abs(x) lanes_abs (K (x))
#define floor(x) lanes_floor (K (x))
#define sqrt(x) ((F) NATIVE (sqrt) (K (x)))
#define sin(x) ((F) SLEEF (sin) (K (x)))
#define cos(x) ((F) SLEEF (cos) (K (x)))
#define acos(x) ((F) SLEEF (acos) (K (x)))
#define atan2(y, x) ((F) SLEEF (atan2) (K (y), K (x)))
#define exp2(x) ((F) SLEEF (exp2) (K (x)))
#define log2(x) ((F) SLEEF (log2) (K (x)))

/* In GLSL these are the structs' own constructors, V3 (x, y, z) and Quad (x, y, z, w). */
#define v3(x, y, z) ((V3){ K (x), K (y), K (z) })
#define quad(x, y, z, w) ((Quad){ K (x), K (y), K (z), K (w) })
