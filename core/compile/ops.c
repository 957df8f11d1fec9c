#include "core/compile/ops.h"

#define WITH_EXPRESSION(name, result, operands, expression)                                        \
  [INLAY_OP_##name] = { #name, INLAY_IR_##result, operands, sizeof (operands) - 1, #expression, 0 },
#define SPECIAL(name, result, operands)                                                            \
  [INLAY_OP_##name] = { #name, INLAY_IR_##result, operands, sizeof (operands) - 1, NULL, 0 },
#define LEAF_PART(name, field, operands, switches, value)                                          \
  [INLAY_OP_LEAF_##name] = { "LEAF_" #name,                                                        \
                             INLAY_IR_VOID,                                                        \
                             operands,                                                             \
                             sizeof (operands) - 1,                                                \
                             "SET_PART (leaves, " #field ", " #value ")",                          \
                             switches },

/* clang-format off */
const InlayOpInfo inlay_op_infos[] = {
  INLAY_ARITHMETIC_OPS (WITH_EXPRESSION)
  INLAY_KERNEL_OPS (WITH_EXPRESSION)
  INLAY_SPECIAL_OPS (SPECIAL)
  INLAY_LEAF_OPS (LEAF_PART)
};
/* clang-format on */
