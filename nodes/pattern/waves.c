#include <math.h>

#include "core/compile/sharp.h"
#include "nodes/pattern/pattern.h"

enum {
  UV,
  PROFILE,
  RINGS,
  FREQUENCY,
  ANGLE,
  PHASE,
  DUTY
};

enum {
  SINE,
  STRIPES,
  TRIANGLE,
  SAW
};

static const char *const profiles[] = {
  [SINE] = "sine", [STRIPES] = "stripes", [TRIANGLE] = "triangle", [SAW] = "saw", NULL
};

static const InlayInput inputs[] = {
  [UV] = INLAY_UV_INPUT,
  [PROFILE] = { "profile", N_ ("Profile"),
                N_ ("The shape of one wave. Each starts at 0, but for a stripe, which starts at "
                    "1."),
                .type = INLAY_DATA_CHOICE, .choices = profiles },
  [RINGS] = { "rings", N_ ("Rings"),
              N_ ("Runs the waves outwards from the middle of the texture space."),
              .type = INLAY_DATA_BOOLEAN },
  [FREQUENCY] = INLAY_NUMBER_INPUT ("frequency", N_ ("Frequency"),
                                    N_ ("How many waves there are to a unit of uv."), 8, 0, 50),
  [ANGLE] = INLAY_ANGLE_INPUT ("angle", N_ ("Angle"),
                               N_ ("Which way they travel, anticlockwise from u."), 0),
  [PHASE] = INLAY_NUMBER_INPUT ("phase", N_ ("Phase"), N_ ("Moves them along, by this many waves."),
                                0, 0, 1),
  [DUTY] = INLAY_SHARE_INPUT ("duty", N_ ("Stripe width"),
                              N_ ("The share of each wave that a stripe takes."), 0.5),
};

static const InlayOutput outputs[] = {
  { "value", N_ ("Value"), INLAY_DATA_FLOAT },
};

static float
sine_quantile (float share)
{
  return (1 - cosf ((float) G_PI * share)) / 2;
}

static InlayIr
wave (InlayLowering *node, InlayIr x, InlayIr width)
{
  InlayBuilder *b = node->builder;

  switch (inlay_input_setting (node, PROFILE)) {
  case STRIPES:
    return inlay_filter_pulses (b, x, saturated (b, inlay_input_float (node, DUTY)), width);
  case TRIANGLE:
    return inlay_filter_triangle (node, x, width);
  case SAW:
    return inlay_filter_saw (node, x, width);
  default:
    break;
  }

  const InlayIr cosine =
      inlay_ir_emit (b, COS, inlay_ir_times (b, centred (b, x), (float) (2 * G_PI)));

  return inlay_filter_fade_wave (node, linear (b, cosine, -0.5f, 0.5f), sine_quantile, 0.5f, width);
}

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const InlayIr3 uv = inlay_input_numbers (node, UV);
  const InlayIr travelled = inlay_input_setting (node, RINGS)
                                ? inlay_ir_hypot (b, inlay_ir_plus (b, uv.at[0], -0.5f),
                                                  inlay_ir_plus (b, uv.at[1], -0.5f))
                                : inlay_place_turn (b, inlay_place_new_flat (b, uv.at[0], uv.at[1]),
                                                    inlay_input_float (node, ANGLE))
                                      .at.at[0];
  const InlayIr waves = inlay_ir_multiply (b, travelled, inlay_input_float (node, FREQUENCY));
  const InlayIr x = inlay_ir_subtract (b, waves, inlay_input_float (node, PHASE));

  *result = inlay_term_float (wave (node, x, inlay_filter_width (b, x)));
  if (inlay_input_setting (node, PROFILE) == STRIPES)
    inlay_lowering_note_mask (node, result->numbers.at[0]);
}

const InlayNodeType inlay_waves_node = {
  .name = "waves",
  .label = N_ ("Waves"),
  .help = N_ ("Stripes or rings, hard or smooth, from 0 to 1."),
  .keywords = N_ ("stripes bands lines rings sine ribs corrugated hazard"),
  .family = INLAY_FAMILY_PATTERN,
  INLAY_INPUTS (inputs),
  INLAY_OUTPUTS (outputs),
  .lower = lower,
};
