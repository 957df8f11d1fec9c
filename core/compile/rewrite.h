/* Emitting the last few steps of a calculation again, with other values in them. */
#pragma once

#include "core/compile/builder.h"

G_BEGIN_DECLS

/* What takes the place of @value, or INLAY_IR_NONE to look at its operands. */
typedef InlayIr (*InlayStandInFunc) (InlayIr value, gpointer user_data);

/* Looks at most @steps operations back from @value. */
InlayIr inlay_ir_rewrite (InlayBuilder *b, InlayIr value, guint steps, InlayStandInFunc stand_in,
                          gpointer user_data);

G_END_DECLS
