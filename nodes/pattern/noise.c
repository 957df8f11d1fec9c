/* The noise itself is in core/kernels/noise.h. */
#include "nodes/pattern/pattern.h"

enum {
  POSITION,
  FREQUENCY,
  OCTAVES,
  AMPLITUDE,
  SEED
};

static const InlayInput inputs[] = {
  [POSITION] = INLAY_POSITION_INPUT,
  [FREQUENCY] = { "frequency", N_ ("Frequency"), N_ ("How many blotches there are to a metre."),
                  .type = INLAY_DATA_FLOAT, .initial = { 1 }, .usual = { 0, 50 } },
  [OCTAVES] = { "octaves", N_ ("Octaves"),
                N_ ("Each one adds detail half the size and half as strong as the last."),
                .type = INLAY_DATA_FLOAT, .flags = INLAY_INPUT_WHOLE, .initial = { 1 },
                .limits = { 0, 16 }, .usual = { 1, 8 } },
  [AMPLITUDE] = { "amplitude", N_ ("Amplitude"), N_ ("The first octave runs from 0 to this."),
                  .type = INLAY_DATA_FLOAT, .initial = { 1 }, .usual = { 0, 2 } },
  [SEED] = INLAY_SEED_INPUT (0),
};

static const InlayOutput outputs[] = { { "value", N_ ("Value"), INLAY_DATA_FLOAT } };

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const InlayPlace place = inlay_input_place (node, POSITION, inlay_input_float (node, FREQUENCY));
  const InlayIr octaves = inlay_input_float (node, OCTAVES);
  InlayFractal fractal = inlay_fractal_new (b, octaves, inlay_input_float (node, SEED));

  fractal.kind = INLAY_FRACTAL_ALIGNED;

  /* 1/2 + 1/4 + …, a term for each octave. */
  const InlayIr mean =
      inlay_ir_complement (b, inlay_ir_pow (b, fractal.gain, inlay_fractal_count (b, fractal)));
  const InlayIr sum = inlay_fractal_sum (b, fractal, place);
  const InlayIr noise = scaled_plus (b, sum, 0.5f, mean);

  inlay_lowering_note_unseen (node, sum, inlay_fractal_unseen (b, fractal, place));
  *result = inlay_term_float (inlay_ir_multiply (b, noise, inlay_input_float (node, AMPLITUDE)));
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
