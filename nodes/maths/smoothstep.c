#include "core/compile/algebra.h"
#include "core/compile/nearby.h"
#include "core/compile/sharp.h"
#include "core/compile/unseen.h"
#include "nodes/node.h"

enum {
  X,
  LOW,
  HIGH
};

static const InlayInput inputs[] = {
  [X] = { "x", N_ ("X"), N_ ("The number to shape."), .type = INLAY_DATA_FLOAT,
          .flags = INLAY_INPUT_PASSES_USE, .usual = { 0, 1 } },
  [LOW] = { "low", N_ ("Low"), N_ ("The X that gives 0."), .type = INLAY_DATA_FLOAT,
            .usual = { 0, 1 } },
  [HIGH] = { "high", N_ ("High"),
             N_ ("The X that gives 1. Below Low, the ramp falls; equal to it, it is a hard step."),
             .type = INLAY_DATA_FLOAT, .initial = { 1 }, .usual = { 0, 1 } },
};

static const InlayOutput outputs[] = { { "value", N_ ("Value"), INLAY_DATA_FLOAT } };

/* A smooth step blurs as much as a box filter does when it is 1.3 times as wide. */
static void
widen (const InlayLowering *node, InlayIr x, InlayIr *low, InlayIr *high)
{
  InlayBuilder *b = node->builder;
  const InlayIr blur = inlay_threshold_get_blur (node, inlay_ir_subtract (b, x, *low));

  if (blur == INLAY_IR_NONE)
    return;

  const InlayIr span = inlay_ir_abs (b, inlay_ir_subtract (b, *high, *low));
  const InlayIr lack =
      inlay_ir_subtract (b, inlay_ir_max (b, inlay_ir_times (b, blur, 1.3f), span), span);
  const InlayIr each_way =
      inlay_ir_emit (b, SELECT, inlay_ir_emit (b, LESS, *high, *low),
                     inlay_ir_times (b, lack, -0.5f), inlay_ir_times (b, lack, 0.5f));

  *low = inlay_ir_subtract (b, *low, each_way);
  *high = inlay_ir_add (b, *high, each_way);
}

/* @limits are the low one and the high one. */
static InlayIr
ease (const InlayLowering *node, InlayIr x, const InlayIr *limits)
{
  InlayBuilder *b = node->builder;
  const InlayIr low = limits[0], high = limits[1];
  const InlayIr span = inlay_ir_subtract (b, high, low);
  const InlayIr mean = inlay_lowering_step_unseen (
      node, inlay_ir_subtract (b, x, scaled_plus (b, span, 0.5f, low)), span);

  if (mean != INLAY_IR_NONE)
    return mean;

  const InlayIr ramp = eased (b, inlay_ir_divide (b, inlay_ir_subtract (b, x, low), span));
  const InlayIr step = inlay_ir_from_boolean (b, inlay_ir_emit (b, LESS_EQUAL, high, x));

  return inlay_ir_emit (b, SELECT, inlay_ir_emit (b, EQUAL, low, high), step, ramp);
}

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  const InlayIr x = inlay_input_float (node, X);
  InlayIr limits[2];

  limits[0] = inlay_input_float (node, LOW);
  limits[1] = inlay_input_float (node, HIGH);
  widen (node, x, &limits[0], &limits[1]);
  *result = inlay_term_float (inlay_lowering_threshold (node, ease, x, limits));
}

const InlayNodeType inlay_smoothstep_node = {
  .name = "smoothstep",
  .label = N_ ("Smooth Step"),
  .help = N_ ("Rises smoothly from 0 to 1 between two levels: it turns a noise into a mask."),
  .keywords = N_ ("threshold contrast levels ramp"),
  .family = INLAY_FAMILY_MATHS,
  INLAY_INPUTS (inputs),
  INLAY_OUTPUTS (outputs),
  .lower = lower,
};
