/* What a file is, by the ending of its name. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef enum {
  INLAY_FILE_KIND_DOCUMENT,
  INLAY_FILE_KIND_IMAGE,
  /* Two kinds of image. */
  INLAY_FILE_KIND_DRAWING,
  INLAY_FILE_KIND_HIGH_RANGE,
  INLAY_FILE_KIND_MESH,
  INLAY_FILE_KIND_UNITLESS_MESH,
  INLAY_FILE_KIND_FONT,
  /* What a render can be saved as. */
  INLAY_FILE_KIND_PICTURE,
  /* What can be imported. */
  INLAY_FILE_KIND_FOREIGN,
  INLAY_FILE_KIND_FOLDER,
} InlayFileKind;

/* In lower case, without dots, the usual one first. NULL-terminated. */
const char *const *inlay_file_kind_get_suffixes (InlayFileKind kind);

gboolean inlay_file_kind_matches (InlayFileKind kind, const char *path);

G_END_DECLS
