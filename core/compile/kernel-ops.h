/* The operations that call core/kernels, in the form that ops.h describes. kernel-slopes.c has
 * their derivatives. */
#pragma once

/* clang-format off */

/* Those of core/kernels/cells.h, which a shader includes only if it calls one. */
#define INLAY_CELL_OPS(X)                                                                          \
  X (CELL_RANDOM,   QUAD, "ffff", cell_random (v3 (a0, a1, a2), a3, live > 1))                     \
  X (PERLIN,        QUAD, "fffffffff",                                                             \
     fractal_channel (v3 (a0, a1, a2), a3, a4, a5, a6, a7, a8, wanted))                            \
  X (WORLEY,        QUAD, "ffffff",                                                                \
     worley_site (neighbourhood (v3 (a0, a1, a2), a3, a4, a5), wanted))                            \
  X (WORLEY_SECOND, QUAD, "fffffffff",                                                             \
     worley_rival (neighbourhood (v3 (a0, a1, a2), a3, a4, a5), v3 (a6, a7, a8), false, wanted))   \
  X (WORLEY_ACROSS, QUAD, "fffffffff",                                                             \
     worley_rival (neighbourhood (v3 (a0, a1, a2), a3, a4, a5), v3 (a6, a7, a8), true, wanted))    \
  X (SCRATCHES,     QUAD, "ffffffff", scratches (a0, a1, a2, a3, quad (a4, a5, a6, a7), wanted))

/* Likewise those of core/kernels/mesh.h. The first operand is a table. */
#define INLAY_MESH_OPS(X)                                                                          \
  X (TEXEL,         QUAD, "ff", table_fetch (textures, a0, a1, wanted))                            \
  X (CHART_FIND,    QUAD, "ff", chart_find (textures, a0, a1, wanted))                             \
  X (MESH_IS_CLEAR, QUAD, "fffffff",                                                               \
     mesh_is_clear (textures, a0, v3 (a1, a2, a3), v3 (a4, a5, a6), wanted))

#define INLAY_KERNEL_OPS(X)                                                                        \
  X (NOISE,       QUAD, "fffffffff",                                                               \
     fractal_noise (v3 (a0, a1, a2), a3, a4, a5, a6, a7, a8, live > 1, wanted))                    \
  X (NOISE_UNSEEN, QUAD, "ffff", fractal_unseen (a0, a1, a2, a3, wanted))                          \
  X (BLURRED_STEP, QUAD, "fff", blurred_step (a0, a1, a2))                                         \
  X (SECOND_STEP, QUAD, "fffffff", second_step (a0, a1, a2, quad (a3, a4, a5, a6), wanted))        \
  INLAY_CELL_OPS (X)                                                                               \
  INLAY_MESH_OPS (X)                                                                               \
  X (IMAGE,       QUAD, "ffffffff",                                                                \
     image_sample (textures, a0, a1, a2, a3, quad (a4, a5, a6, a7), wanted))                       \
  X (DRAWING,     QUAD, "fffffffff",                                                               \
     drawing_sample (textures, a0, a1, a2, a3, quad (a4, a5, a6, a7), a8, wanted))                 \
  X (DRAWING_BY_U, QUAD, "fffffffff",                                                              \
     drawing_slope (textures, a0, a1, a2, a3, quad (a4, a5, a6, a7), a8, K (0.0f), wanted))        \
  X (DRAWING_BY_V, QUAD, "fffffffff",                                                              \
     drawing_slope (textures, a0, a1, a2, a3, quad (a4, a5, a6, a7), a8, K (1.0f), wanted))        \
  X (IMAGE_SLOPE, QUAD, "fffffffff",                                                               \
     image_slope (textures, a0, a1, a2, a3, quad (a4, a5, a6, a7), a8, wanted))
/* clang-format on */
