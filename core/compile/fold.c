#include "core/compile/fold.h"

#include "core/kernels/lanes.h"

#define FLOAT_NUMBER(lanes) (lanes)[0]
#define BOOL_NUMBER(lanes) (some (lanes) ? 1.0f : 0.0f)
#define FOLD(name, result, operands, expression)                                                   \
  case INLAY_OP_##name:                                                                            \
    return result##_NUMBER (expression);

float
inlay_op_fold (InlayOp op, const float operands[3])
{
  const F a0 = K (operands[0]);
  const F a1 = K (operands[1]);
  const F a2 = K (operands[2]);
  const B p0 = a0 != 0.0f;
  const B p1 = a1 != 0.0f;

  switch (op) {
    INLAY_ARITHMETIC_OPS (FOLD)
  default:
    g_assert_not_reached ();
  }
}
