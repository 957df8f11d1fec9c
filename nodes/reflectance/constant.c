#include "nodes/reflectance/reflectance.h"

enum {
  COLOR
};

static const InlayInput inputs[] = { [COLOR] = INLAY_REFLECTANCE_COLOR_INPUT };

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  *result = inlay_context_surface (node);
  result->surface.glow = inlay_input_numbers (node, COLOR);
  result->surface.unlit = inlay_ir3_constant (node->builder, 1, 1, 1);
}

const InlayNodeType inlay_constant_node = {
  .name = "constant",
  .label = N_ ("Constant"),
  .help = N_ ("Shows its colour whatever the light, and lights nothing else."),
  .keywords = N_ ("unlit flat shadeless"),
  .family = INLAY_FAMILY_REFLECTANCE,
  INLAY_INPUTS (inputs),
  INLAY_OUTPUTS (inlay_reflectance_outputs),
  .lower = lower,
};
