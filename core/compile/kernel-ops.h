/* The operations that call core/kernels, in the form that ops.h describes. kernel-slopes.c has
 * their derivatives. */
#pragma once

/* clang-format off */
#define INLAY_KERNEL_OPS(X)                                                                        \
  X (NOISE,       QUAD, "fffff",     fractal_noise (v3 (a0, a1, a2), a3, a4, live > 1, wanted))    \
  X (IMAGE,       QUAD, "ffffffff",                                                                \
     image_sample (textures, a0, a1, a2, a3, quad (a4, a5, a6, a7), wanted))                       \
  X (IMAGE_SLOPE, QUAD, "fffffffff",                                                               \
     image_slope (textures, a0, a1, a2, a3, quad (a4, a5, a6, a7), a8, wanted))
/* clang-format on */
