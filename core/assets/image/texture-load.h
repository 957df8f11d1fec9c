/* Reads image files, which are told apart by their contents. Any thread may call these. An error
 * gives the cause, and not the path. Most callers want the cache in core/assets/assets.h. */
#pragma once

#include "core/assets/image/texture.h"

G_BEGIN_DECLS

/* The long side of a rasterised SVG drawing. */
#define INLAY_SVG_SIZE 2048

InlayTexture *inlay_texture_load (const char *path, InlayEncoding encoding, GError **error);
InlayTexture *inlay_texture_load_with (const char *path, InlayImageOptions options, GError **error);
/* For an image inside another file. It may be in any format but EXR. */
InlayTexture *inlay_texture_load_bytes (GBytes *contents, InlayImageOptions options,
                                        GError **error);

/* Fails where loading would, but makes no mipmaps, and where it can keeps no pixels. */
gboolean inlay_texture_verify (const char *path, GError **error);

G_END_DECLS
