#include "nodes/pattern/pattern.h"

InlayPlace
inlay_input_place (InlayLowering *node, guint input, InlayIr factor)
{
  InlayBuilder *b = node->builder;
  const InlayIr3 at = inlay_input_numbers (node, input);
  const gboolean flat =
      inlay_node_get_node_type (node->node)->inputs[input].type == INLAY_DATA_VECTOR2;

  /* Scaled last, so that patterns of all sizes share the work of finding the width. */
  return inlay_place_scale (
      b, flat ? inlay_place_new_flat (b, at.at[0], at.at[1]) : inlay_place_new (b, at), factor);
}

InlayIr
inlay_input_reciprocal (InlayLowering *node, guint input)
{
  const InlayIr size = inlay_input_float (node, input);

  return inlay_ir_divide (node->builder, inlay_ir_constant (node->builder, 1), size);
}

InlayPlace
inlay_place_turn (InlayBuilder *b, InlayPlace place, InlayIr degrees)
{
  const InlayIr angle = inlay_ir_radians (b, degrees);
  const InlayIr cosine = inlay_ir_emit (b, COS, angle);
  const InlayIr sine = inlay_ir_emit (b, SIN, angle);
  const InlayIr x = place.at.at[0];
  const InlayIr y = place.at.at[1];

  place.at.at[0] = inlay_ir_mad (b, x, cosine, inlay_ir_multiply (b, y, sine));
  place.at.at[1] = inlay_ir_mad (b, x, inlay_ir_negate (b, sine), inlay_ir_multiply (b, y, cosine));
  return place;
}

InlayTerm
inlay_inputs_blend (InlayLowering *node, guint from, guint to, InlayIr t)
{
  const InlayIr3 first = inlay_input_numbers (node, from);
  const InlayIr3 second = inlay_input_numbers (node, to);

  return inlay_term_numbers (INLAY_DATA_COLOR, blended (node->builder, first, second, t));
}
