/* Any number of images in two samplers: one long array of texels, and a directory of where each
 * level starts. shaders/textures.glsl reads them. */
#pragma once

#include "core/assets/image/texture.h"
#include "core/gl/gl-renderer.h"

G_BEGIN_DECLS

/* For each image: a row for each level, then one for its size. */
#define INLAY_GL_DIRECTORY_ROWS (INLAY_TEXTURE_MAX_LEVELS + 1)

typedef struct InlayGlTexelStore InlayGlTexelStore;

/* It takes at most @max_cells of 16 bytes, and no more than the driver can address. A cell holds
 * one float texel or two 16-bit ones. @statistics must outlast it. */
InlayGlTexelStore *inlay_gl_texel_store_new (gsize max_cells, InlayGlStatistics *statistics);
void inlay_gl_texel_store_free (InlayGlTexelStore *self);

/* Makes @images the ones that shaders find, in that order, and lets go of all others. If they do
 * not fit, the largest lose their finest levels, and the statistics say how many. */
gboolean inlay_gl_texel_store_hold (InlayGlTexelStore *self, InlayTexture *const *images,
                                    guint n_images, GError **error);
void inlay_gl_texel_store_bind (const InlayGlTexelStore *self);

G_END_DECLS
