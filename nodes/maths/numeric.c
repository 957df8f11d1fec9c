#include "nodes/maths/numeric.h"

const InlayOutput inlay_numeric_outputs[1] = { { "value", N_ ("Value"), INLAY_DATA_NUMERIC } };

InlayTerm
inlay_lower_components (InlayLowering *node, InlayComponentFunc component)
{
  const InlayNodeType *type = inlay_node_get_node_type (node->node);
  InlayIr components[3][INLAY_MAX_NUMERIC_INPUTS] = { 0 };
  InlayDataType widest = INLAY_DATA_FLOAT;
  InlayIr3 numbers;

  for (guint i = 0; i < type->n_inputs && type->inputs[i].type <= INLAY_DATA_NUMERIC; i++) {
    g_assert (i < INLAY_MAX_NUMERIC_INPUTS);

    const InlayTerm term = inlay_input (node, i);

    widest = MAX (widest, term.type);
    for (guint j = 0; j < 3; j++)
      components[j][i] = term.numbers.at[j];
  }
  /* For a float the three are the same. */
  for (guint j = 0; j < 3; j++)
    numbers.at[j] = j > 0 && memcmp (components[j], components[0], sizeof components[0]) == 0
                        ? numbers.at[0]
                        : component (node, components[j]);
  return inlay_term_numbers (widest, numbers);
}
