/* Embedded ICC profiles. */
#pragma once

#include "core/assets/image/readers.h"

G_BEGIN_DECLS

/* Converts an integer image to the Rec. 709 primaries, clipping what they cannot show. Returns what
 * its numbers then are: INLAY_ENCODING_LINEAR or INLAY_ENCODING_SRGB. As in a web browser, an image
 * whose profile is unusable is left alone and taken for sRGB. */
InlayEncoding inlay_image_apply_profile (InlayImage *image);

/* Converts a float image to the Rec. 709 primaries. It is linear, whatever the profile's curves. */
void inlay_image_apply_primaries (InlayImage *image);

/* Converts texels that hold amounts of C, M, Y and K to opaque sRGB, and drops the profile. */
void inlay_image_convert_inks (InlayImage *image);

/* Returns a linear profile with these CIE x and y for red, green, blue and white, or NULL. */
GBytes *inlay_profile_new_for_chromaticities (const float xy[4][2]);

G_END_DECLS
