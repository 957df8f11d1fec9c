#include "core/assets/image/packing.h"

#include <sys/mman.h>
#include <unistd.h>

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

/* realloc() need not give back what a block loses, and mimalloc's does not. */
static void
release_pages (guint8 *start, gsize size)
{
  const gsize page = (gsize) getpagesize ();
  const gsize skipped = -(guintptr) start % page;

  madvise (start + skipped, (size - skipped) / page * page, MADV_DONTNEED);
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
  release_pages (narrow + 4 * count, 4 * count);
  level->packing = get_packing (encoding);
  return TRUE;
}
