/* The two functions that core/kernels/image.h asks of a back end. */
#pragma once

#include "core/assets/image/texture-private.h"
#include "core/cpu/simd/rows.h"

typedef const InlayTextureSet *Textures;

/* A lane that is not running may name any image at all. */
KERNEL U
image_number (Textures textures, F image)
{
  return to_uint (clamp (image, 0.0f, (float) textures->n_images - 1));
}

KERNEL Quad
texture_size (Textures textures, F image)
{
  return look_up (textures->sizes, image_number (textures, image), ALL_LANES);
}

KERNEL Row
load_texel (gconstpointer texels, guint32 index, InlayTexelKind kind, const InlayPacking *packing)
{
  if (kind == INLAY_TEXEL_KIND_FLOATS)
    return ((const Row *) texels)[index];
  if (kind == INLAY_TEXEL_KIND_PACKED)
    return inlay_packing_decode (packing, (const guint8 *) texels + (gsize) 4 * index);

  const guint16 *channels = (const guint16 *) texels + (gsize) 4 * index;

#if defined(__AVX2__)
  return _mm_cvtepi32_ps (_mm_cvtepu16_epi32 (_mm_loadl_epi64 ((const __m128i *) channels)));
#elif defined(__SSE2__)
  return _mm_cvtepi32_ps (
      _mm_unpacklo_epi16 (_mm_loadl_epi64 ((const __m128i *) channels), _mm_setzero_si128 ()));
#else
  return vcvtq_f32_u32 (vmovl_u16 (vld1_u16 (channels)));
#endif
}

/* Texels are read a point at a time, with the four channels in one vector. */
KERNEL Quad
texture_blend (Textures textures, F image, F level, F width, Quad texels, F right, F top, B wanted)
{
  const U number = image_number (textures, image);
  const U map = number * INLAY_TEXTURE_MAX_LEVELS + to_uint (level);
  const F finest = texture_size (textures, image).w;
  const B floats = finest == (float) INLAY_TEXEL_KIND_FLOATS;
  const F kinds = pick (either (floats, level == 0.0f), finest, K (INLAY_TEXEL_KIND_SHORTS));
  const U lower = to_uint (texels.z) * to_uint (width);
  const U upper = to_uint (texels.w) * to_uint (width);
  const U corners[4] = { lower + to_uint (texels.x), lower + to_uint (texels.y),
                         upper + to_uint (texels.x), upper + to_uint (texels.y) };
  Row blended[LANES] = { 0 };
  const Row *rows[LANES];

#pragma GCC unroll 3
  for (InlayTexelKind kind = 0; kind < INLAY_N_TEXEL_KINDS; kind++)
    FOR_EACH_LANE (lane, lanes_bits (both (wanted, kinds == (float) kind))) {
      gconstpointer source = textures->levels[map[lane]];
      const InlayPacking *packing = textures->packings[number[lane]];
      Row low = load_texel (source, corners[0][lane], kind, packing);
      Row high = load_texel (source, corners[2][lane], kind, packing);

      low += (load_texel (source, corners[1][lane], kind, packing) - low) * right[lane];
      high += (load_texel (source, corners[3][lane], kind, packing) - high) * right[lane];
      blended[lane] = low + (high - low) * top[lane];
    }
#pragma GCC unroll 16
  for (unsigned lane = 0; lane < LANES; lane++)
    rows[lane] = &blended[lane];
  return quad_scale (load_rows (rows, 0), pick (floats, 1.0f, 1.0f / 65535.0f));
}
