/* Embedded ICC profiles. */
#pragma once

#include "core/assets/image/readers.h"

G_BEGIN_DECLS

/* Converts an integer image to the Rec. 709 primaries, clipping what they cannot show. Returns what
 * its numbers then are: INLAY_ENCODING_LINEAR or INLAY_ENCODING_SRGB. As in a web browser, an image
 * whose profile is unusable is left alone and taken for sRGB. */
InlayEncoding inlay_image_apply_profile (InlayImage *image);

G_END_DECLS
