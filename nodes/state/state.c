#include "nodes/state/state.h"

const InlayOutput inlay_state_outputs[1] = { { "state", N_ ("State"), INLAY_DATA_STATE } };

void
inlay_state_lower (InlayLowering *node, guint output, InlayTerm *result)
{
  *result = inlay_term_float (inlay_ir_constant (node->builder, 0));
}
