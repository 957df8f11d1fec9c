#include "core/cpu/texture-set.h"

void
inlay_texture_set_init (InlayTextureSet *self, InlayTexture *const *textures, guint n_textures)
{
  self->n_images = n_textures;
  self->sizes = g_malloc_n (n_textures, sizeof *self->sizes);
  self->levels = g_new0 (gconstpointer, (gsize) n_textures * INLAY_TEXTURE_MAX_LEVELS);
  self->packings = g_new (const InlayPacking *, n_textures);

  for (guint i = 0; i < n_textures; i++) {
    const InlayTexture *texture = textures[i];

    self->sizes[i][0] = (float) texture->levels[0].width;
    self->sizes[i][1] = (float) texture->levels[0].height;
    self->sizes[i][2] = (float) texture->n_levels;
    self->packings[i] = texture->levels[0].packing;
    self->sizes[i][3] = self->packings[i] != NULL               ? INLAY_TEXEL_KIND_PACKED
                        : texture->format == INLAY_TEXELS_FLOAT ? INLAY_TEXEL_KIND_FLOATS
                                                                : INLAY_TEXEL_KIND_SHORTS;
    for (guint level = 0; level < texture->n_levels; level++)
      self->levels[i * INLAY_TEXTURE_MAX_LEVELS + level] = texture->levels[level].texels;
  }
}

void
inlay_texture_set_clear (InlayTextureSet *self)
{
  g_free (self->sizes);
  g_free (self->levels);
  g_free (self->packings);
}
