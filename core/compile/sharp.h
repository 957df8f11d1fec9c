/* A threshold on a mask that has been averaged erodes thin lines from afar, and fills thin gaps.
 * Taken on the mask at the sample's very centre, it keeps their share of the surface. A mask is a
 * channel of an image file or a drawing, or what a node has noted as one. */
#pragma once

#include "core/compile/lowering.h"

G_BEGIN_DECLS

/* @value is 0 or 1 at any one point, and averaged over the sample. */
void inlay_lowering_note_mask (const InlayLowering *self, InlayIr value);

/* Gives from 0 to 1. */
typedef InlayIr (*InlayThresholdFunc) (const InlayLowering *node, InlayIr x, const InlayIr *limits);

/* @threshold of @x; or, if that is a few steps of arithmetic from masks, its mean over the sample.
 */
InlayIr inlay_lowering_threshold (const InlayLowering *self, InlayThresholdFunc threshold,
                                  InlayIr x, const InlayIr *limits);

/* In a pass that discards by a threshold, @value unfiltered; elsewhere @value. */
InlayIr inlay_lowering_sharpen_if_masked (const InlayLowering *self, InlayIr value);

/* Whether @lookup samples an image file. */
gboolean inlay_ir_reads_file (const InlayBuilder *b, const InlayInstruction *lookup);

G_END_DECLS
