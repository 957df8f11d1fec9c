#include "nodes/node.h"

enum {
  A,
  B,
  AMOUNT
};

static const InlayInput inputs[] = {
  [A] = { "a", N_ ("A"), N_ ("The first relief."), .type = INLAY_DATA_DISPLACEMENT,
          .usual = { -0.1, 0.1 }, .unit = INLAY_UNIT_METRES },
  [B] = { "b", N_ ("B"), N_ ("The relief to add to it."), .type = INLAY_DATA_DISPLACEMENT,
          .usual = { -0.1, 0.1 }, .unit = INLAY_UNIT_METRES },
  [AMOUNT] = { "amount", N_ ("Amount"), N_ ("How much of B to add. A mask here makes no ridge."),
               .type = INLAY_DATA_FLOAT, .initial = { 1 }, .usual = { 0, 1 } },
};

static const InlayOutput outputs[] = {
  { "displacement", N_ ("Displacement"), INLAY_DATA_DISPLACEMENT },
};

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  const InlayDisplacement first = inlay_input (node, A).displacement;
  const InlayDisplacement second = inlay_input (node, B).displacement;
  const InlayIr amount = inlay_input_float (node, AMOUNT);

  result->type = INLAY_DATA_DISPLACEMENT;
  result->displacement = inlay_displacement_sum (
      node->builder, &first, inlay_ir_constant (node->builder, 1), &second, amount);
}

const InlayNodeType inlay_add_displacement_node = {
  .name = "add_displacement",
  .label = N_ ("Add Displacement"),
  .help =
      N_ ("Lays one relief on another: fine bump on a moved surface, or a normal map on a bump."),
  .keywords = N_ ("combine layer detail bump"),
  .family = INLAY_FAMILY_SURFACE,
  INLAY_INPUTS (inputs),
  INLAY_OUTPUTS (outputs),
  .lower = lower,
};
