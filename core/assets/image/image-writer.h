/* Writes a PNG or an EXR a strip at a time, so that an image never has to be whole in memory, and
 * its strips can be compressed side by side. */
#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

/* The rows of every strip but the last. EXR fixes this for ZIP compression. */
#define INLAY_STRIP_ROWS 16

typedef enum {
  INLAY_IMAGE_PNG_8,
  INLAY_IMAGE_PNG_16,
  /* Floats, linear and unclamped. */
  INLAY_IMAGE_EXR,
} InlayImageType;

typedef struct {
  InlayImageType type;
  guint width;
  guint height;
  /* 1 for grey, 3 for RGB or 4 for RGBA. */
  guint n_channels;
  /* Whether a PNG holds all but its alpha as sRGB. Otherwise its numbers are raw. */
  gboolean is_color;
} InlayImageShape;

/* With its dot. */
const char *inlay_image_type_get_extension (InlayImageType type);

/* A row holds its pixels as the file does: bytes, big-endian words or floats. */
gsize inlay_image_shape_get_row_size (const InlayImageShape *self);
guint inlay_image_shape_count_strips (const InlayImageShape *self);
guint inlay_image_shape_count_rows (const InlayImageShape *self, guint strip);
/* Sets one channel of @count pixels of @row, from the one at @x on, to linear @values. */
void inlay_image_shape_store (const InlayImageShape *self, guint8 *row, guint x, guint channel,
                              const float *values, guint count);

typedef struct InlayImageWriter InlayImageWriter;

/* @stream is empty and, for an EXR, seekable. It must outlast the writer, and is left open. */
InlayImageWriter *inlay_image_writer_new (GOutputStream *stream, const InlayImageShape *shape,
                                          GError **error);
void inlay_image_writer_free (InlayImageWriter *self);

/* Takes a strip's @rows, top first. Any thread may call this, in any order: a strip that is early
 * waits in memory, compressed. The file's bytes are the same whatever the order. */
gboolean inlay_image_writer_put (InlayImageWriter *self, guint strip, const guint8 *rows,
                                 GError **error);
/* Once every strip has been put. */
gboolean inlay_image_writer_finish (InlayImageWriter *self, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InlayImageWriter, inlay_image_writer_free)

G_END_DECLS
