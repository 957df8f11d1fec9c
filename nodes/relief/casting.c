#include "nodes/relief/relief.h"

enum {
  POSITION,
  SCALE,
  CASTING_AMPLITUDE,
  DENTED_AMPLITUDE,
  DENTED_SCALE,
  DENTED_THRESHOLD,
  DETAIL,
  SEED
};

static const InlayInput inputs[] = {
  [POSITION] = INLAY_POSITION_INPUT,
  [SCALE] = INLAY_NUMBER_INPUT ("scale", N_ ("Scale"),
                                N_ ("The size of the pebbling: ten bumps span this many metres."),
                                1, 0, 2),
  [CASTING_AMPLITUDE] =
      INLAY_NUMBER_INPUT ("casting_amplitude", N_ ("Casting amplitude"),
                          N_ ("The height of the bumps, as a share of their width."), 0.1, 0, 0.5),
  [DENTED_AMPLITUDE] =
      INLAY_NUMBER_INPUT ("dented_amplitude", N_ ("Dented amplitude"),
                          N_ ("The depth of the dents, in the same measure."), 0.3, 0, 1),
  [DENTED_SCALE] = INLAY_NUMBER_INPUT ("dented_scale", N_ ("Dented scale"),
                                       N_ ("How many bumps wide a dent is."), 2, 0, 8),
  [DENTED_THRESHOLD] = INLAY_SHARE_INPUT ("dented_threshold", N_ ("Dented threshold"),
                                          N_ ("Higher leaves fewer dents."), 0.6),
  [DETAIL] = INLAY_OCTAVES_INPUT ("detail", N_ ("Detail"),
                                  N_ ("How many layers of finer bumps there are."), 3),
  [SEED] = INLAY_SEED_INPUT (0),
};

#define BUMP_SIZE 0.1f

/* From 0 outside a dent to 1 on its floor. */
static InlayIr
find_dents (InlayLowering *node, InlayPlace place)
{
  InlayBuilder *b = node->builder;
  const InlayPlace coarse =
      inlay_place_scale (b, place, inlay_input_reciprocal (node, DENTED_SCALE));
  const InlayIr noise =
      inlay_ir_noise (b, coarse, 1, inlay_ir_constant (b, 2), inlay_input_float (node, SEED), 1);
  /* In deviations of the noise. */
  const InlayIr middle = linear (b, inlay_input_float (node, DENTED_THRESHOLD), 6, -2.25f);
  const InlayIr dents = eased (b, linear (b, inlay_ir_subtract (b, noise, middle), 1 / 1.5f, 0.5f));
  /* Close to the share of a normal distribution that lies past the middle of the slope. */
  const InlayIr mean = eased (b, linear (b, middle, -0.22f, 0.5f));

  return inlay_filter_fade (b, dents, mean, inlay_ir_times (b, coarse.width, 2));
}

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const InlayPlace place = inlay_input_place (
      node, POSITION, inlay_ir_times (b, inlay_input_reciprocal (node, SCALE), 1 / BUMP_SIZE));
  const InlayIr detail = inlay_input_float (node, DETAIL);
  const InlayIr bumps =
      inlay_fractal_sum (b, inlay_fractal_new (b, detail, inlay_input_float (node, SEED)), place);
  const InlayIr dents = find_dents (node, place);
  /* A dent has pressed the pebbling flatter. */
  const InlayIr pebbling =
      inlay_ir_multiply (b, inlay_ir_multiply (b, bumps, linear (b, dents, -0.7f, 1)),
                         inlay_input_float (node, CASTING_AMPLITUDE));
  const InlayIr height = inlay_ir_subtract (
      b, pebbling, inlay_ir_multiply (b, dents, inlay_input_float (node, DENTED_AMPLITUDE)));

  *result = inlay_relief_finish (node, output, inlay_ir_times (b, height, BUMP_SIZE), SCALE);
}

const InlayNodeType inlay_casting_node = {
  .name = "casting",
  .label = N_ ("Casting"),
  .help = N_ ("The pebbled skin of sand-cast metal, with dents here and there."),
  .keywords = N_ ("bump cast iron pitted dents relief"),
  .family = INLAY_FAMILY_SURFACE,
  INLAY_INPUTS (inputs),
  INLAY_OUTPUTS (inlay_relief_outputs),
  .lower = lower,
};
