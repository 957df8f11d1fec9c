/* What a file format does for image-writer.c. */
#pragma once

#include "core/assets/image/image-writer.h"

G_BEGIN_DECLS

typedef struct {
  /* Writes the header, and returns the state that the others take. @shape outlasts it. */
  gpointer (*start) (GOutputStream *stream, const InlayImageShape *shape, GError **error);
  /* Only this is called by several threads at once. */
  GBytes *(*compress) (gpointer state, guint strip, const guint8 *rows, GError **error);
  gboolean (*append) (gpointer state, guint strip, GBytes *compressed, GError **error);
  gboolean (*finish) (gpointer state, GError **error);
  GDestroyNotify free;
} InlayImageEncoder;

extern const InlayImageEncoder inlay_png_encoder;
extern const InlayImageEncoder inlay_exr_encoder;

G_END_DECLS
