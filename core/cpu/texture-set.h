/* Images by number, laid out for lookups in which each point may name another. */
#pragma once

#include "core/assets/image/texture.h"

G_BEGIN_DECLS

typedef struct {
  guint n_images;
  /* For each image: width, height, number of levels, and 1 if its texels are floats. */
  float (*sizes)[4];
  /* For each image, INLAY_TEXTURE_MAX_LEVELS pointers to texels. */
  gconstpointer *levels;
} InlayTextureSet;

/* The set borrows the texels. */
void inlay_texture_set_init (InlayTextureSet *self, InlayTexture *const *textures,
                             guint n_textures);
void inlay_texture_set_clear (InlayTextureSet *self);

G_END_DECLS
