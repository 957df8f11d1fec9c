#include "core/assets/image/packing.h"

#include "core/graph/srgb.h"

/* Smaller images take little room, and are read faster as they are. */
#define MOST_UNPACKED (1024 * 1024)

static const InlayPacking *
get_packing (InlayEncoding encoding)
{
  static InlayPacking packings[INLAY_ENCODING_RAW + 1];
  static gsize is_ready[G_N_ELEMENTS (packings)];
  InlayPacking *self = &packings[encoding];

  if (g_once_init_enter (&is_ready[encoding])) {
    for (guint i = 0; i < G_N_ELEMENTS (self->curve); i++) {
      const double value =
          encoding == INLAY_ENCODING_SRGB ? inlay_srgb_decode (i / 255.0) : i / 255.0;

      self->curve[i] = (float) rint (G_MAXUINT16 * value);
    }
    self->premultiplies = encoding != INLAY_ENCODING_RAW;
    g_once_init_leave (&is_ready[encoding], TRUE);
  }
  return self;
}

gboolean
inlay_image_pack (InlayImage *image, InlayEncoding encoding)
{
  InlayTextureLevel *level = &image->texture->levels[0];
  const gsize count = inlay_texture_level_count_texels (level);
  const guint16 *wide = level->texels;
  guint8 *narrow = level->texels;

  if (image->has_16_bits || count <= MOST_UNPACKED)
    return FALSE;
  for (gsize i = 0; i < 4 * count; i++)
    narrow[i] = wide[i] >> 8;
  level->texels = g_realloc_n (level->texels, count, 4);
  level->packing = get_packing (encoding);
  return TRUE;
}
