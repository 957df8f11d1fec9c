#include "core/compile/kernel-slopes.h"

static gboolean
finds_site (InlayOp op)
{
  return op == INLAY_OP_WORLEY || op == INLAY_OP_WORLEY_SECOND || op == INLAY_OP_WORLEY_ACROSS;
}

InlayIr
inlay_kernel_slope (InlayBuilder *b, InlayIr quad, guint part, guint axis)
{
  const InlayInstruction call = *inlay_builder_get (b, quad);
  InlayIr slope = inlay_ir_constant (b, 0);

  if ((call.op == INLAY_OP_NOISE || call.op == INLAY_OP_PERLIN || call.op == INLAY_OP_SCRATCHES) &&
      part == 0) {
    /* The further parts are the gradient. */
    for (guint i = 0; i < (call.op == INLAY_OP_SCRATCHES ? 2 : 3); i++)
      slope = inlay_ir_mad (b, inlay_ir_extract (b, quad, i + 1),
                            inlay_ir_derivative (b, call.operands[i], axis), slope);
  } else if ((call.op == INLAY_OP_BLURRED_STEP || call.op == INLAY_OP_SECOND_STEP) && part == 0) {
    for (guint i = 0; i < 2; i++)
      slope = inlay_ir_mad (b, inlay_ir_extract (b, quad, i + 2),
                            inlay_ir_derivative (b, call.operands[i], axis), slope);
  } else if (finds_site (call.op) && part < 3) {
    /* The offset from a moving point to a site that stays put. */
    slope = inlay_ir_negate (b, inlay_ir_derivative (b, call.operands[part], axis));
  } else if (call.op == INLAY_OP_IMAGE || call.op == INLAY_OP_DRAWING) {
    for (guint i = 0; i < 2; i++) {
      InlayInstruction along = call;

      if (call.op == INLAY_OP_DRAWING) {
        along.op = i == 0 ? INLAY_OP_DRAWING_BY_U : INLAY_OP_DRAWING_BY_V;
      } else {
        along.op = INLAY_OP_IMAGE_SLOPE;
        along.operands[8] = inlay_ir_constant (b, (float) i);
      }
      slope = inlay_ir_mad (b, inlay_ir_extract (b, inlay_builder_emit (b, along), part),
                            inlay_ir_derivative (b, call.operands[i + 1], axis), slope);
    }
  }
  return slope;
}
