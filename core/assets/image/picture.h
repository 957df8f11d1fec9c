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

/* Pixels, from the top left. */
typedef struct {
  guint x;
  guint y;
  guint width;
  guint height;
} InlayRegion;

static inline gboolean
inlay_regions_overlap (InlayRegion a, InlayRegion b)
{
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

/* Transparent black. */
InlayPicture *inlay_picture_new (guint width, guint height);
InlayPicture *inlay_picture_copy (const InlayPicture *self);
InlayPicture *inlay_picture_crop (const InlayPicture *self, InlayRegion region);
void inlay_picture_free (InlayPicture *self);

/* 8-bit sRGB with alpha, not premultiplied, with no tone curve: what a PNG or a window shows. */
GBytes *inlay_picture_to_srgb (const InlayPicture *self);

/* Whether @path ends in .png or .exr, in any case. */
gboolean inlay_picture_can_save_as (const char *path);
gboolean inlay_picture_path_is_png (const char *path);
/* Replaces @path atomically. EXR is linear, premultiplied and unclamped. */
gboolean inlay_picture_save (const InlayPicture *self, const char *path, GError **error);

typedef struct {
  /* 8 or 16. */
  guint bits;
  /* Whether it holds the numbers as they are, and not as sRGB. */
  gboolean is_data;
  /* How many compress the file, EXR too; 0 for every core. */
  guint threads;
} InlayPngOptions;

gboolean inlay_picture_save_with (const InlayPicture *self, const char *path, InlayPngOptions png,
                                  GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InlayPicture, inlay_picture_free)

G_END_DECLS
