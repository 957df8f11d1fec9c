/* One reader for each file format. They write straight into the texture, so that no second copy of
 * a large image is held, and leave the meaning of the numbers to encoding.h. */
#pragma once

#include "core/assets/image/texture-private.h"

#include <stdio.h>

G_BEGIN_DECLS

typedef struct {
  /* At its start. */
  FILE *stream;
  /* NULL for an image inside another file. */
  const char *path;
  /* The long side to rasterise a drawing at. */
  guint svg_size;
  gboolean prefers_paths;
  /* The file is only being verified, so a reader may leave the texture out. */
  gboolean discards_pixels;
} InlayImageSource;

/* A file's own numbers. */
typedef struct {
  /* Level 0 alone is filled. */
  InlayTexture *texture;
  /* Only floats may be. */
  gboolean is_premultiplied;
  /* Whether integers may be other than multiples of 257. */
  gboolean has_16_bits;
  /* The embedded ICC profile, or NULL. */
  GBytes *profile;
  /* As Exif numbers it, from 1 to 8. Anything else is upright. */
  guint orientation;
  /* The texture holds a drawing's paths, and is finished. */
  gboolean is_paths;
} InlayImage;

/* @image starts zeroed, and the caller clears it even on failure. */
typedef gboolean InlayImageReader (const InlayImageSource *source, InlayImage *image,
                                   GError **error);

InlayImageReader inlay_image_read_png;
InlayImageReader inlay_image_read_jpeg;
InlayImageReader inlay_image_read_tiff;
InlayImageReader inlay_image_read_exr;
InlayImageReader inlay_image_read_radiance;
InlayImageReader inlay_image_read_svg;
InlayImageReader inlay_image_read_webp;
/* TGA, BMP, GIF and whatever else gdk-pixbuf has a loader for. */
InlayImageReader inlay_image_read_pixbuf;

G_END_DECLS
