#include "core/cpu/texture-set.h"

void
inlay_texture_set_init (InlayTextureSet *self, InlayTexture *const *textures, guint n_textures)
{
  self->n_images = n_textures;
  self->sizes = g_malloc_n (n_textures, sizeof *self->sizes);
  self->levels = g_new0 (gconstpointer, (gsize) n_textures * INLAY_TEXTURE_MAX_LEVELS);

  for (guint i = 0; i < n_textures; i++) {
    const InlayTexture *texture = textures[i];

    self->sizes[i][0] = (float) texture->levels[0].width;
    self->sizes[i][1] = (float) texture->levels[0].height;
    self->sizes[i][2] = (float) texture->n_levels;
    self->sizes[i][3] = texture->format == INLAY_TEXELS_FLOAT ? 1.0f : 0.0f;
    for (guint level = 0; level < texture->n_levels; level++)
      self->levels[i * INLAY_TEXTURE_MAX_LEVELS + level] = texture->levels[level].texels;
  }
}

void
inlay_texture_set_clear (InlayTextureSet *self)
{
  g_free (self->sizes);
  g_free (self->levels);
}
