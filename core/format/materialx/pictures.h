/* The images of an export: the user's own files, and those that have to be written. */
#pragma once

#include "core/compile/observer.h"
#include "core/format/interchange.h"

G_BEGIN_DECLS

typedef struct {
  InlayTexture *texture;
  /* The node that it is for. */
  const char *name;
  /* Whether its texels are colours, and so premultiplied. */
  gboolean is_color;
  gboolean is_opaque;
  gboolean is_baked;
  /* Whether its alpha goes in a second file, which keeps readers from weighting the rest by it. */
  gboolean is_split;
  /* From the export's folder. NULL until written, unless the user's file will do. */
  char *files[2];
  /* NULL for data. */
  const char *color_space;
} MxPicture;

typedef struct MxPictures MxPictures;

MxPictures *mx_pictures_new (const InlayExportJob *job);
void mx_pictures_free (MxPictures *self);

/* The picture of @texture, which a node read from @origin. */
MxPicture *mx_pictures_get (MxPictures *self, InlayTexture *texture, InlayOrigin origin,
                            const InlayDocument *document);
/* @texture is opaque, and runs from 0 to 1. */
void mx_pictures_add_baked (MxPictures *self, InlayTexture *texture, const char *name);

/* One of @picture's files, which is staged if need be. */
const char *mx_pictures_get_file (MxPictures *self, MxPicture *picture, guint which,
                                  GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (MxPictures, mx_pictures_free)

G_END_DECLS
