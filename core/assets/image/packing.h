/* Keeping a large 8-bit image in its own bytes, which are decoded as they are read. */
#pragma once

#include "core/assets/image/readers.h"

G_BEGIN_DECLS

/* Packs level 0 of an @image of integers whose profile has been seen to, in place of applying
 * @encoding to it. Returns FALSE, and does nothing, if it is small or has 16 bits. */
gboolean inlay_image_pack (InlayImage *image, InlayEncoding encoding);

G_END_DECLS
