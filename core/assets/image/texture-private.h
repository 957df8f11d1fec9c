/* Building a texture: allocate it, fill level 0, then build the mipmaps. */
#pragma once

#include "core/assets/image/texture.h"

G_BEGIN_DECLS

/* Whether a texture may have this size. A decoder asks before it reads any pixel. */
gboolean inlay_texture_check_size (gint64 width, gint64 height, GError **error);

/* The texels are uninitialised. Fails if the size is refused or memory is short. */
InlayTexture *inlay_texture_allocate (InlayTexelFormat format, gint64 width, gint64 height,
                                      GError **error);

/* The same, for a size that the program chose itself. */
InlayTexture *inlay_texture_new_for_floats (guint width, guint height);

/* One level of at least @n_texels zeroed floats, which core/kernels/table.h reads by address. */
InlayTexture *inlay_texture_new_table (guint n_texels);

/* A row of level 0, counted from the top as files count them. */
gpointer inlay_texture_get_row_from_top (InlayTexture *self, guint row);

/* Fills the other levels, each texel with the mean of the area that it covers. */
void inlay_texture_build_mipmaps (InlayTexture *self);

/* In level 0 of a float texture, NaN becomes 0 and infinity the largest half float. */
void inlay_texture_make_finite (InlayTexture *self);

static inline gsize
inlay_texel_format_get_size (InlayTexelFormat format)
{
  return 4 * (format == INLAY_TEXELS_FLOAT ? sizeof (float) : sizeof (guint16));
}

static inline gsize
inlay_texture_get_texel_size (const InlayTexture *self, guint level)
{
  return self->levels[level].packing != NULL ? 4 : inlay_texel_format_get_size (self->format);
}

static inline gsize
inlay_texture_level_count_texels (const InlayTextureLevel *level)
{
  return (gsize) level->width * level->height;
}

typedef float InlayTexel __attribute__ ((vector_size (16), aligned (4)));

/* From 0 to 65535. */
static inline InlayTexel
inlay_packing_decode (const InlayPacking *self, const guint8 bytes[4])
{
  const float alpha = (float) bytes[3];
  const float share = self->premultiplies ? alpha / 255 : 1;

  return (InlayTexel){ self->curve[bytes[0]], self->curve[bytes[1]], self->curve[bytes[2]], 257 } *
         (InlayTexel){ share, share, share, alpha };
}

G_END_DECLS
