#include "core/compile/kernel-slopes.h"

InlayIr
inlay_kernel_slope (InlayBuilder *b, InlayIr quad, guint part, guint axis)
{
  const InlayInstruction call = *inlay_builder_get (b, quad);
  InlayIr slope = inlay_ir_constant (b, 0);

  if (call.op == INLAY_OP_NOISE && part == 0) {
    for (guint i = 0; i < 3; i++)
      slope = inlay_ir_mad (b, inlay_ir_extract (b, quad, i + 1),
                            inlay_ir_derivative (b, call.operands[i], axis), slope);
  } else if (call.op == INLAY_OP_IMAGE) {
    for (guint i = 0; i < 2; i++) {
      InlayInstruction along = call;

      along.op = INLAY_OP_IMAGE_SLOPE;
      along.operands[8] = inlay_ir_constant (b, (float) i);
      slope = inlay_ir_mad (b, inlay_ir_extract (b, inlay_builder_emit (b, along), part),
                            inlay_ir_derivative (b, call.operands[i + 1], axis), slope);
    }
  }
  return slope;
}
