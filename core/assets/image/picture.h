/* A rendered picture. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef struct {
  guint width;
  guint height;
  /* Linear premultiplied RGBA, top row first. */
  float *pixels;
} InlayPicture;

/* Transparent black. */
InlayPicture *inlay_picture_new (guint width, guint height);
InlayPicture *inlay_picture_copy (const InlayPicture *self);
void inlay_picture_free (InlayPicture *self);

/* 8-bit sRGB with alpha, not premultiplied, with no tone curve: what a PNG or a window shows. */
GBytes *inlay_picture_to_srgb (const InlayPicture *self);

/* Whether @path ends in .png or .exr, in any case. */
gboolean inlay_picture_can_save_as (const char *path);
/* Replaces @path atomically. EXR is linear, premultiplied and unclamped. */
gboolean inlay_picture_save (const InlayPicture *self, const char *path, GError **error);
/* The same, with 8 or 16 @bits to a PNG's channel. */
gboolean inlay_picture_save_with_depth (const InlayPicture *self, const char *path, guint bits,
                                        GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InlayPicture, inlay_picture_free)

G_END_DECLS
