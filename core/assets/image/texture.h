/* An image ready for sampling, with its mipmaps. Immutable, so any thread may hold a reference. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define INLAY_TEXTURE_MAX_SIZE 16384
#define INLAY_TEXTURE_MAX_LEVELS 15

/* How a file's numbers become texels. All but raw are premultiplied before mipmaps are built. */
typedef enum {
  /* By the embedded profile, else as sRGB. Floating-point files are linear already. */
  INLAY_ENCODING_COLOR,
  INLAY_ENCODING_SRGB,
  INLAY_ENCODING_LINEAR,
  /* As they stand, not premultiplied. */
  INLAY_ENCODING_RAW,
} InlayEncoding;

typedef struct {
  InlayEncoding encoding;
  /* Every texel is opaque, and shows whatever colour the file has there. */
  gboolean ignores_alpha;
  /* An SVG drawing is rasterised at twice the usual size. */
  gboolean is_fine;
  /* An SVG drawing comes as its paths where it can; see core/kernels/path-codes.h. */
  gboolean prefers_paths;
} InlayImageOptions;

typedef enum {
  /* Four guint16, 65535 for 1. Unlike half floats, these keep every step of a 16-bit height map. */
  INLAY_TEXELS_UNORM16,
  /* Four finite floats. */
  INLAY_TEXELS_FLOAT,
} InlayTexelFormat;

/* How four bytes stand for a texel of INLAY_TEXELS_UNORM16. */
typedef struct {
  /* For red, green and blue, up to 65535. */
  float curve[256];
  gboolean premultiplies;
} InlayPacking;

typedef struct {
  guint width;
  guint height;
  /* RGBA, tightly packed, bottom row first. */
  gpointer texels;
  /* NULL, but for level 0 of an 8-bit file of over 1024 × 1024 pixels. Its texels are then bytes.
   */
  const InlayPacking *packing;
} InlayTextureLevel;

typedef struct {
  InlayTexelFormat format;
  /* Level i is MAX (1, size >> i) on each side, down to 1 × 1. */
  guint n_levels;
  InlayTextureLevel levels[INLAY_TEXTURE_MAX_LEVELS];
} InlayTexture;

/* Copies @rgba, bottom row first, and builds its mipmaps. */
InlayTexture *inlay_texture_new_from_floats (const float *rgba, guint width, guint height);

/* Gives @count texels of a @level, from number @first on: as floats, or in the texture's format. */
void inlay_texture_read (const InlayTexture *self, guint level, gsize first, gsize count,
                         float *rgba);
void inlay_texture_copy (const InlayTexture *self, guint level, gsize first, gsize count,
                         gpointer texels);

/* The bytes that its texels take. */
gsize inlay_texture_measure (const InlayTexture *self);

InlayTexture *inlay_texture_ref (InlayTexture *self);
void inlay_texture_unref (InlayTexture *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InlayTexture, inlay_texture_unref)

G_END_DECLS
