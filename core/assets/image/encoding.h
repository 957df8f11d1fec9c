/* Turns a file's own numbers into texels. */
#pragma once

#include "core/assets/image/readers.h"

G_BEGIN_DECLS

/* Converts level 0 in place. */
void inlay_image_apply_encoding (InlayImage *image, InlayEncoding encoding);

/* Comes before that. */
void inlay_image_make_opaque (InlayImage *image);

G_END_DECLS
