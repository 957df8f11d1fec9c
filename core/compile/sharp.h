/* A threshold on a mask that has been averaged erodes thin lines from afar, and fills thin gaps.
 * Taken on the mask at the sample's very centre, it keeps their share of the surface. */
#pragma once

#include "core/compile/lowering.h"

G_BEGIN_DECLS

/* @value again, with the image files that it is a few steps of arithmetic from read unfiltered. */
InlayIr inlay_lowering_sharpen (const InlayLowering *self, InlayIr value);

/* That, in a pass that discards by a threshold; elsewhere @value itself. */
InlayIr inlay_lowering_sharpen_if_masked (const InlayLowering *self, InlayIr value);

/* Whether @lookup samples an image file. */
gboolean inlay_ir_reads_file (const InlayBuilder *b, const InlayInstruction *lookup);
/* Whether @value is a channel of one, perhaps cut off at its edges. */
gboolean inlay_ir_is_file_channel (const InlayBuilder *b, InlayIr value);

G_END_DECLS
