/* Each returns the contents of a file. */
#pragma once

#include "core/assets/image/picture.h"

G_BEGIN_DECLS

GBytes *inlay_picture_write_png (const InlayPicture *picture, GError **error);
GBytes *inlay_picture_write_exr (const InlayPicture *picture, GError **error);

G_END_DECLS
