/* The noise itself is in core/kernels/noise.h. */
#include "nodes/node.h"

enum {
  POSITION,
  FREQUENCY,
  OCTAVES,
  AMPLITUDE,
  SEED
};

static const InlayInput inputs[] = {
  [POSITION] = { "position", N_ ("Position"), N_ ("Where to look. Empty: the surface’s position."),
                 .type = INLAY_DATA_VECTOR, .flags = INLAY_INPUT_SLOT, .usual = { -2, 2 } },
  [FREQUENCY] = { "frequency", N_ ("Frequency"), N_ ("How many blotches there are to a metre."),
                  .type = INLAY_DATA_FLOAT, .initial = { 1 }, .usual = { 0, 50 } },
  [OCTAVES] = { "octaves", N_ ("Octaves"),
                N_ ("Each one adds detail half the size and half as strong as the last."),
                .type = INLAY_DATA_FLOAT, .flags = INLAY_INPUT_WHOLE, .initial = { 1 },
                .limits = { 0, 16 }, .usual = { 1, 8 } },
  [AMPLITUDE] = { "amplitude", N_ ("Amplitude"), N_ ("The first octave runs from 0 to this."),
                  .type = INLAY_DATA_FLOAT, .initial = { 1 }, .usual = { 0, 2 } },
  [SEED] = { "seed", N_ ("Seed"), N_ ("Each whole number gives another pattern."),
             .type = INLAY_DATA_FLOAT, .flags = INLAY_INPUT_WHOLE,
             .limits = { -16777216, 16777216 }, .usual = { 0, 100 } },
};

static const InlayOutput outputs[] = { { "value", N_ ("Value"), INLAY_DATA_FLOAT } };

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const InlayIr frequency = inlay_input_float (node, FREQUENCY);
  const InlayIr3 place = inlay_ir3_scale (b, inlay_input_numbers (node, POSITION), frequency);
  const InlayIr noise =
      inlay_ir_emit (b, NOISE, place.at[0], place.at[1], place.at[2],
                     inlay_input_float (node, OCTAVES), inlay_input_float (node, SEED));
  const InlayIr amplitude = inlay_input_float (node, AMPLITUDE);

  *result = inlay_term_float (inlay_ir_multiply (b, inlay_ir_extract (b, noise, 0), amplitude));
}

const InlayNodeType inlay_noise_node = {
  .name = "noise",
  .label = N_ ("Noise"),
  .help = N_ ("Smooth random blotches through space, for wear, dirt and bump. One octave averages "
              "0.5; many average 1."),
  .keywords = N_ ("perlin fractal turbulence clouds random wear"),
  .family = INLAY_FAMILY_PATTERN,
  INLAY_INPUTS (inputs),
  INLAY_OUTPUTS (outputs),
  .lower = lower,
};
