/* From afar a noise fades to its mean, and a threshold on that is all or nothing. What has faded is
 * nearly a normal variable, so its deviation tells what share of the sample would have passed. */
#pragma once

#include "core/compile/lowering.h"

G_BEGIN_DECLS

/* Within the sample, the true values scatter about @value by @deviation. */
void inlay_lowering_note_unseen (const InlayLowering *self, InlayIr value, InlayIr deviation);

/* The variance that this gives @x, a few steps of arithmetic later; or INLAY_IR_NONE. */
InlayIr inlay_lowering_find_unseen (const InlayLowering *self, InlayIr x);

/* The chance that a standard normal variable is below @z, within 0.0002. */
InlayIr inlay_ir_normal_share (InlayBuilder *b, InlayIr z);

G_END_DECLS
