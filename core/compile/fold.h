#pragma once

#include "core/compile/ops.h"

G_BEGIN_DECLS

/* The result of an arithmetic operation on up to three numbers. Booleans are 0 or 1. */
float inlay_op_fold (InlayOp op, const float operands[3]);

G_END_DECLS
