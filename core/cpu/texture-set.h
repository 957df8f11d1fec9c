/* Images by number, laid out for lookups in which each point may name another. */
#pragma once

#include "core/assets/image/texture.h"

G_BEGIN_DECLS

typedef enum {
  INLAY_TEXEL_KIND_SHORTS,
  INLAY_TEXEL_KIND_FLOATS,
  /* The other levels have shorts. */
  INLAY_TEXEL_KIND_PACKED,
  INLAY_N_TEXEL_KINDS,
} InlayTexelKind;

typedef struct {
  guint n_images;
  /* For each image: width, height, number of levels, and the InlayTexelKind of level 0. */
  float (*sizes)[4];
  /* For each image, INLAY_TEXTURE_MAX_LEVELS pointers to texels. */
  gconstpointer *levels;
  /* For each image, that of level 0. */
  const InlayPacking **packings;
} InlayTextureSet;

/* The set borrows the texels. */
void inlay_texture_set_init (InlayTextureSet *self, InlayTexture *const *textures,
                             guint n_textures);
void inlay_texture_set_clear (InlayTextureSet *self);

G_END_DECLS
