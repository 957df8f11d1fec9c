#include "core/compile/ops.h"

#define WITH_EXPRESSION(name, result, operands, expression)                                        \
  [INLAY_OP_##name] = { #name, INLAY_IR_##result, operands, sizeof (operands) - 1, #expression },
#define SPECIAL(name, result, operands)                                                            \
  [INLAY_OP_##name] = { #name, INLAY_IR_##result, operands, sizeof (operands) - 1, NULL },

/* clang-format off */
static const InlayOpInfo op_infos[] = {
  INLAY_ARITHMETIC_OPS (WITH_EXPRESSION)
  INLAY_KERNEL_OPS (WITH_EXPRESSION)
  INLAY_SPECIAL_OPS (SPECIAL)
};
/* clang-format on */

const InlayOpInfo *
inlay_op_get_info (InlayOp op)
{
  return &op_infos[op];
}
