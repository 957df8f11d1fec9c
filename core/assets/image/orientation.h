/* Cameras store a picture as the sensor lay, with a tag that says which way is up. */
#pragma once

#include "core/assets/image/readers.h"

G_BEGIN_DECLS

/* The tag in an Exif block that starts at its byte order mark, or 0 if there is none. */
guint inlay_exif_get_orientation (const guint8 *exif, gsize size);

/* Turns and mirrors level 0 as the image's orientation says. */
gboolean inlay_image_turn_upright (InlayImage *image, GError **error);

G_END_DECLS
