/* For a node that reads an input all round the shading point, in a loop. */
#pragma once

#include "core/compile/lowering.h"

G_BEGIN_DECLS

/* The number @input at @offset metres along the tangent and the bitangent, filtered over a square
 * of side @width. If @input reads nearby points itself, the compilation fails, since the cost would
 * multiply. */
InlayIr inlay_input_nearby (InlayLowering *self, guint input, const InlayIr offset[2],
                            InlayIr width);

/* How wide a threshold of @value must be, so that such a reading is filtered. Elsewhere a threshold
 * is as hard as it was asked to be, and this is INLAY_IR_NONE. */
InlayIr inlay_threshold_get_blur (const InlayLowering *self, InlayIr value);

/* Variables for such a loop, by a @number below 16. They keep their values across that call. */
InlayIr inlay_scratch_load (InlayBuilder *b, guint number);
void inlay_scratch_store (InlayBuilder *b, guint number, InlayIr value);

G_END_DECLS
