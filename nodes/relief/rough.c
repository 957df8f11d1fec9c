#include "nodes/relief/relief.h"

enum {
  POSITION,
  SCALE,
  AMPLITUDE,
  DETAIL,
  SHARPNESS,
  SEED
};

static const InlayInput inputs[] = {
  [POSITION] = INLAY_POSITION_INPUT,
  [SCALE] =
      INLAY_LENGTH_INPUT ("scale", N_ ("Scale"), N_ ("The size of the bumps, in metres."), 1, 0, 2),
  [AMPLITUDE] = INLAY_NUMBER_INPUT ("amplitude", N_ ("Amplitude"),
                                    N_ ("Their height, as a share of the scale."), 0.1, -0.5, 0.5),
  [DETAIL] = INLAY_OCTAVES_INPUT ("detail", N_ ("Detail"),
                                  N_ ("How many layers of finer bumps there are."), 3),
  [SHARPNESS] =
      INLAY_NUMBER_INPUT ("sharpness", N_ ("Sharpness"),
                          N_ ("Higher is smoother: it weakens the finer bumps."), 1, 0, 4),
  [SEED] = INLAY_SEED_INPUT (0),
};

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const InlayPlace place = inlay_input_place (node, POSITION, inlay_input_reciprocal (node, SCALE));
  const InlayIr detail = inlay_input_float (node, DETAIL);
  InlayFractal fractal = inlay_fractal_new (b, detail, inlay_input_float (node, SEED));

  fractal.gain =
      inlay_ir_divide (b, inlay_ir_constant (b, 1),
                       inlay_ir_plus (b, at_least (b, inlay_input_float (node, SHARPNESS), 0), 1));

  const InlayIr bumps = inlay_fractal_sum (b, fractal, place);

  *result = inlay_relief_finish (
      node, output, inlay_ir_multiply (b, bumps, inlay_input_float (node, AMPLITUDE)), SCALE);
}

const InlayNodeType inlay_rough_node = {
  .name = "rough",
  .label = N_ ("Rough"),
  .help = N_ ("Random bumps, as of plaster or rough-cast metal."),
  .keywords = N_ ("bump plaster stucco concrete relief"),
  .family = INLAY_FAMILY_SURFACE,
  INLAY_INPUTS (inputs),
  INLAY_OUTPUTS (inlay_relief_outputs),
  .lower = lower,
};
