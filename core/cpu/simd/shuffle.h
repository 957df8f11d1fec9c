/* Defines lanes_shuffle (x, index), whose every lane is the lane of x that its index names, where
 * that is one instruction. Kernels that are included after it may then share work between lanes. */
#pragma once

#include "core/kernels/lanes.h"

#if defined(__AVX512F__)
#define lanes_shuffle(x, index) ((F) _mm512_permutexvar_ps ((__m512i) (index), (F) (x)))
#define LANE_NUMBERS ((U){ 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15 })
#elif defined(__AVX2__)
#define lanes_shuffle(x, index) ((F) _mm256_permutevar8x32_ps ((F) (x), (__m256i) (index)))
#define LANE_NUMBERS ((U){ 0, 1, 2, 3, 4, 5, 6, 7 })
#endif
