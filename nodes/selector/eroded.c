#include "nodes/pattern/pattern.h"

enum {
  POSITION,
  SCALE,
  COVERAGE,
  FUZZ,
  DETAIL,
  SEED
};

static const InlayInput inputs[] = {
  [POSITION] = INLAY_POSITION_INPUT,
  [SCALE] = INLAY_LENGTH_INPUT ("scale", N_ ("Scale"), N_ ("The size of the holes, in metres."),
                                0.25, 0, 1),
  [COVERAGE] = INLAY_SHARE_INPUT ("coverage", N_ ("Coverage"),
                                  N_ ("The share of the surface that is left."), 0.5),
  [FUZZ] = INLAY_SHARE_INPUT ("fuzz", N_ ("Edge fuzz"), N_ ("How soft the edges of the holes are."),
                              0.1),
  [DETAIL] = INLAY_OCTAVES_INPUT ("detail", N_ ("Detail"), N_ ("How ragged they are."), 5),
  [SEED] = INLAY_SEED_INPUT (0),
};

static const InlayOutput outputs[] = {
  { "coverage", N_ ("Coverage"), INLAY_DATA_FLOAT },
};

/* The number that a standard normal one exceeds with the chance @share. This is Tukey's lambda
 * approximation, and its ends are beyond the reach of the noise. */
static InlayIr
threshold_for (InlayBuilder *b, InlayIr share)
{
  const InlayIr lambda = inlay_ir_constant (b, 0.14f);
  const InlayIr below = inlay_ir_pow (b, inlay_ir_complement (b, share), lambda);

  return inlay_ir_times (b, inlay_ir_subtract (b, below, inlay_ir_pow (b, share, lambda)), 4.91f);
}

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const InlayPlace place = inlay_input_place (node, POSITION, inlay_input_reciprocal (node, SCALE));
  const InlayIr amount = saturated (b, inlay_input_float (node, COVERAGE));
  const InlayIr detail = inlay_input_float (node, DETAIL);
  InlayFractal fractal = inlay_fractal_new (b, detail, inlay_input_float (node, SEED));

  fractal.gain = inlay_ir_constant (b, 0.6f);

  const InlayIr noise = inlay_fractal_standard (b, fractal, place);
  /* The octaves that are lost in the sample would have carried part of it over the threshold. */
  const InlayIr lost = inlay_ir_times (b, at_most (b, place.width, 1), 3);
  const InlayIr blur = inlay_ir_hypot (b, inlay_ir_hypot (b, inlay_filter_width (b, noise), lost),
                                       inlay_ir_times (b, inlay_input_float (node, FUZZ), 2));
  const InlayIr left =
      inlay_filter_step (b, inlay_ir_subtract (b, noise, threshold_for (b, amount)), blur);

  *result = inlay_term_float (inlay_filter_fade (b, left, amount, place.width));
}

const InlayNodeType inlay_eroded_selector_node = {
  .name = "eroded_selector",
  .label = N_ ("Eroded Selector"),
  .help = N_ ("Covers a surface but for ragged holes, as if it had worn or rusted away. From afar "
              "it comes to its coverage."),
  .keywords = N_ ("worn chipped peeling rust holes transparency mask"),
  .family = INLAY_FAMILY_PATTERN,
  INLAY_INPUTS (inputs),
  INLAY_OUTPUTS (outputs),
  .lower = lower,
};
