#include "nodes/relief/relief.h"

enum {
  DISPLACEMENT,
  HEIGHT
};

const InlayOutput inlay_relief_outputs[2] = {
  [DISPLACEMENT] = { "displacement", N_ ("Displacement"), INLAY_DATA_DISPLACEMENT },
  [HEIGHT] = { "height", N_ ("Height"), INLAY_DATA_FLOAT },
};

InlayTerm
inlay_relief_finish (InlayLowering *node, guint output, InlayIr height, guint scale)
{
  InlayBuilder *b = node->builder;
  const InlayIr metres = inlay_ir_multiply (b, height, inlay_input_float (node, scale));

  return inlay_term_convert (b, inlay_term_float (metres), inlay_relief_outputs[output].type);
}

InlayIr
inlay_relief_round (InlayBuilder *b, InlayIr distance, InlayIr radius, InlayIr depth, InlayIr blend)
{
  /* Near its equator the ball gives way to its tangent cone, which has no endless slope and goes on
   * down for the fillet to meet. */
  const InlayIr on_ball = inlay_ir_min (b, distance, inlay_ir_times (b, radius, 0.96f));
  const InlayIr ball =
      inlay_ir_sqrt (b, inlay_ir_subtract (b, squared (b, radius), squared (b, on_ball)));
  const InlayIr flank =
      scaled_plus (b, inlay_ir_subtract (b, distance, on_ball), -0.96f / 0.28f, ball);
  const InlayIr height = inlay_ir_subtract (b, flank, depth);
  const InlayIr fillet = inlay_ir_times (b, inlay_ir_multiply (b, radius, blend), 2);
  const InlayIr within = at_least (b, inlay_ir_subtract (b, fillet, inlay_ir_abs (b, height)), 0);

  return scaled_plus (b, inlay_ir_divide (b, squared (b, within), fillet), 0.25f,
                      at_least (b, height, 0));
}
