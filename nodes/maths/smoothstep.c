#include <math.h>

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

/* The slope of a smooth step is a bell with a variance of span² / 20. Blurred by a normal variable
 * it has the sum of their variances, and a shape between theirs. */
static InlayIr
ease_blurred (InlayBuilder *b, InlayIr x, InlayIr low, InlayIr high, InlayIr variance)
{
  const InlayIr span = inlay_ir_subtract (b, high, low);
  const InlayIr sign = inlay_ir_emit (b, SELECT, inlay_ir_emit (b, LESS, high, low),
                                      inlay_ir_constant (b, -1), INLAY_IR_ONE);
  const InlayIr total = at_least (b, scaled_plus (b, squared (b, span), 0.05f, variance), 1e-30f);
  const InlayIr steepness = inlay_ir_emit (b, DIVIDE, sign, inlay_ir_emit (b, SQRT, total));
  const InlayIr middle = scaled_plus (b, span, 0.5f, low);
  /* At its very level, a hard step has risen. */
  const InlayIr past = inlay_ir_plus (b, inlay_ir_subtract (b, x, middle), 3e-15f);
  const InlayIr z = inlay_ir_multiply (b, past, steepness);
  const InlayIr smooth = eased (b, linear (b, z, sqrtf (0.05f), 0.5f));
  const InlayIr normal = inlay_ir_normal_share (b, z);

  return inlay_ir_mix (b, smooth, normal, inlay_ir_emit (b, DIVIDE, variance, total));
}

/* @limits are the low one, the high one and the variance that is unseen. */
static InlayIr
ease (const InlayLowering *node, InlayIr x, const InlayIr *limits)
{
  InlayBuilder *b = node->builder;
  const InlayIr low = limits[0], high = limits[1], variance = limits[2];

  if (variance != INLAY_IR_NONE)
    return ease_blurred (b, x, low, high, variance);

  const InlayIr span = inlay_ir_subtract (b, high, low);
  const InlayIr ramp = eased (b, inlay_ir_divide (b, inlay_ir_subtract (b, x, low), span));
  const InlayIr step = inlay_ir_from_boolean (b, inlay_ir_emit (b, LESS_EQUAL, high, x));

  return inlay_ir_emit (b, SELECT, inlay_ir_emit (b, EQUAL, low, high), step, ramp);
}

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  const InlayIr x = inlay_input_float (node, X);
  InlayIr limits[3];

  limits[0] = inlay_input_float (node, LOW);
  limits[1] = inlay_input_float (node, HIGH);
  limits[2] = inlay_lowering_find_unseen (node, inlay_ir_subtract (node->builder, x, limits[0]));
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
