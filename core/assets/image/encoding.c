#include "core/assets/image/encoding.h"

#include "core/assets/image/hidden-normals.h"
#include "core/assets/image/packing.h"
#include "core/assets/image/profile.h"
#include "core/graph/srgb.h"

/* Rounds @value · @alpha / 65535. */
static inline guint16
multiply (guint value, guint alpha)
{
  return (value * alpha + G_MAXUINT16 / 2) / G_MAXUINT16;
}

static void
premultiply (const InlayTextureLevel *level)
{
  guint16 *texel = level->texels;
  for (gsize n = inlay_texture_level_count_texels (level); n > 0; n--, texel += 4) {
    for (guint c = 0; texel[3] != G_MAXUINT16 && c < 3; c++)
      texel[c] = multiply (texel[c], texel[3]);
  }
}

/* Premultiplies too, since a large image is bound by the passes over its memory. */
static void
decode_srgb (const InlayTextureLevel *level, gboolean has_16_bits)
{
  guint shift = has_16_bits ? 0 : 8;
  guint last = G_MAXUINT16 >> shift;
  g_autofree guint16 *table = g_new (guint16, last + 1);
  for (guint i = 0; i <= last; i++)
    table[i] = lrint (G_MAXUINT16 * inlay_srgb_decode ((double) i / last));

  guint16 *texel = level->texels;
  for (gsize n = inlay_texture_level_count_texels (level); n > 0; n--, texel += 4) {
    guint alpha = texel[3];
    for (guint c = 0; c < 3; c++) {
      guint16 linear = table[texel[c] >> shift];
      texel[c] = alpha == G_MAXUINT16 ? linear : multiply (linear, alpha);
    }
  }
}

static void
encode_integers (InlayImage *image, InlayEncoding encoding)
{
  if (encoding == INLAY_ENCODING_COLOR)
    encoding = image->profile != NULL ? inlay_image_apply_profile (image) : INLAY_ENCODING_SRGB;
  if (inlay_image_pack (image, encoding) || encoding == INLAY_ENCODING_RAW)
    return;

  if (encoding == INLAY_ENCODING_LINEAR)
    premultiply (&image->texture->levels[0]);
  else
    decode_srgb (&image->texture->levels[0], image->has_16_bits);
}

static void
encode_floats (InlayImage *image, InlayEncoding encoding)
{
  if (encoding == INLAY_ENCODING_COLOR && image->profile != NULL)
    inlay_image_apply_primaries (image);

  const InlayTextureLevel *level = &image->texture->levels[0];
  float *texel = level->texels;
  for (gsize n = inlay_texture_level_count_texels (level); n > 0; n--, texel += 4) {
    float alpha = texel[3] = CLAMP (texel[3], 0, 1);
    for (guint c = 0; c < 3; c++) {
      if (!image->is_premultiplied)
        texel[c] *= alpha;
      if (alpha == 0)
        texel[c] = 0;
      else if (encoding == INLAY_ENCODING_SRGB)
        texel[c] = alpha * (float) inlay_srgb_decode (MIN (texel[c] / alpha, G_MAXUINT16));
    }
  }
}

void
inlay_image_apply_encoding (InlayImage *image, InlayEncoding encoding)
{
  if (encoding == INLAY_ENCODING_RAW)
    inlay_image_flatten_hidden_normals (image);
  if (image->texture->format != INLAY_TEXELS_FLOAT) {
    encode_integers (image, encoding);
    return;
  }
  inlay_texture_make_finite (image->texture);
  if (encoding != INLAY_ENCODING_RAW)
    encode_floats (image, encoding);
}

void
inlay_image_make_opaque (InlayImage *image)
{
  const InlayTextureLevel *level = &image->texture->levels[0];
  for (gsize i = 0; i < 4 * inlay_texture_level_count_texels (level); i += 4) {
    if (image->texture->format == INLAY_TEXELS_UNORM16) {
      ((guint16 *) level->texels)[i + 3] = G_MAXUINT16;
      continue;
    }

    float *texel = (float *) level->texels + i;
    for (guint c = 0; image->is_premultiplied && texel[3] > 0 && texel[3] < 1 && c < 3; c++)
      texel[c] /= texel[3];
    texel[3] = 1;
  }
}
