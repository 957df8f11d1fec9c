#include "core/compile/sharp.h"
#include "nodes/color/color.h"

enum {
  COLOR,
  BLACK,
  WHITE,
  GAMMA,
  OUTPUT_BLACK,
  OUTPUT_WHITE
};

static const InlayInput inputs[] = {
  [COLOR] = INLAY_COLOR_OPERAND ("color", N_ ("Colour"), N_ ("The colour or mask to adjust."), 0.5),
  [BLACK] = { "black", N_ ("Black"), N_ ("This and all below it become the output’s black."),
              .type = INLAY_DATA_FLOAT, .initial = { 0 }, .usual = { 0, 1 } },
  [WHITE] = { "white", N_ ("White"), N_ ("This and all above it become the output’s white."),
              .type = INLAY_DATA_FLOAT, .initial = { 1 }, .usual = { 0, 1 } },
  [GAMMA] = { "gamma", N_ ("Gamma"), N_ ("Above 1 lightens what lies between."),
              .type = INLAY_DATA_FLOAT, .initial = { 1 }, .limits = { 0.01, 100 },
              .usual = { 0.2, 5 } },
  [OUTPUT_BLACK] = { "output_black", N_ ("Output black"), N_ ("The darkest result."),
                     .type = INLAY_DATA_FLOAT, .initial = { 0 }, .usual = { 0, 1 } },
  [OUTPUT_WHITE] = { "output_white", N_ ("Output white"), N_ ("The lightest result."),
                     .type = INLAY_DATA_FLOAT, .initial = { 1 }, .usual = { 0, 1 } },
};

/* @limits are the black, the span from that to the white, and the exponent. */
static InlayIr
find_share (const InlayLowering *node, InlayIr x, const InlayIr *limits)
{
  InlayBuilder *b = node->builder;
  const InlayIr t = inlay_ir_divide (b, inlay_ir_subtract (b, x, limits[0]), limits[1]);

  return inlay_ir_pow (b, inlay_ir_clamp (b, t, 0, 1), limits[2]);
}

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const InlayIr black = inlay_input_float (node, BLACK);
  const InlayIr span = inlay_ir_subtract (b, inlay_input_float (node, WHITE), black);
  const InlayIr gamma = inlay_ir_clamp (b, inlay_input_float (node, GAMMA), 0.01f, 100);
  const InlayIr exponent = inlay_ir_divide (b, inlay_ir_constant (b, 1), gamma);
  const InlayIr darkest = inlay_input_float (node, OUTPUT_BLACK);
  const InlayIr lightest = inlay_input_float (node, OUTPUT_WHITE);
  InlayIr3 color = inlay_input_numbers (node, COLOR);
  const InlayIr limits[] = { black, span, exponent };
  /* Cut-out artwork has no colour at a sample's centre just outside it, and would get a fringe. */
  const gboolean is_mask = node->feeds_data || color.at[0] == color.at[1];

  for (guint i = 0; i < 3; i++) {
    const InlayIr t = is_mask ? inlay_lowering_threshold (node, find_share, color.at[i], limits)
                              : find_share (node, color.at[i], limits);

    color.at[i] = inlay_ir_mix (b, darkest, lightest, t);
  }
  *result = inlay_term_numbers (INLAY_DATA_COLOR, color);
}

const InlayNodeType inlay_levels_node = {
  .name = "levels",
  .label = N_ ("Levels"),
  .help = N_ ("Sets a colour’s black point, white point and mid-tones."),
  .keywords = N_ ("contrast gamma brightness histogram"),
  .family = INLAY_FAMILY_COLOR,
  INLAY_INPUTS (inputs),
  INLAY_OUTPUTS (inlay_color_outputs),
  .lower = lower,
};
