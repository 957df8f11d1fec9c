/* The states that decide what a fragment does to the frame's colour. */
#include "nodes/state/state.h"

enum {
  BLEND_MODE = 1,
  BLEND_SOURCE,
  BLEND_EQUATION,
  BLEND_DESTINATION,
  BLEND_CONSTANT_COLOR,
  BLEND_CONSTANT_ALPHA,
};

enum {
  MODE_NONE,
  MODE_ADDITIVE,
  MODE_SUBTRACTIVE,
  MODE_MULTIPLICATIVE,
  MODE_CUSTOM,
};

static const char *const blend_modes[] = { "none",           "additive", "subtractive",
                                           "multiplicative", "custom",   NULL };
static const char *const equations[] = {
  "add", "subtract", "reverse_subtract", "min", "max", NULL
};

static const char *const factors[] = { "zero",
                                       "one",
                                       "src_color",
                                       "one_minus_src_color",
                                       "dst_color",
                                       "one_minus_dst_color",
                                       "src_alpha",
                                       "one_minus_src_alpha",
                                       "dst_alpha",
                                       "one_minus_dst_alpha",
                                       "constant_color",
                                       "one_minus_constant_color",
                                       "constant_alpha",
                                       "one_minus_constant_alpha",
                                       "src_alpha_saturate",
                                       NULL };

static const InlayInput blend_inputs[] = {
  STATE_INPUT,
  [BLEND_MODE] = { "mode", N_ ("Mode"),
                   N_ ("Whether the colour replaces the frame’s, is added to it, taken from it or "
                       "multiplied with it, or follows the custom settings."),
                   .type = INLAY_DATA_CHOICE, .choices = blend_modes },
  [BLEND_SOURCE] = { "source", N_ ("Source factor"), N_ ("Multiplies the colour being drawn."),
                     N_ ("Custom"), .type = INLAY_DATA_CHOICE, .choices = factors,
                     .initial = { INLAY_FACTOR_ONE } },
  [BLEND_EQUATION] = { "equation", N_ ("Equation"),
                       N_ ("Combines the two products. “min” and “max” ignore the factors."),
                       N_ ("Custom"), .type = INLAY_DATA_CHOICE, .choices = equations },
  [BLEND_DESTINATION] = { "destination", N_ ("Destination factor"),
                          N_ ("Multiplies the colour that is in the frame."), N_ ("Custom"),
                          .type = INLAY_DATA_CHOICE, .choices = factors },
  [BLEND_CONSTANT_COLOR] = { "constant_color", N_ ("Constant colour"),
                             N_ ("For the factors that name it."), N_ ("Custom"),
                             .type = INLAY_DATA_COLOR, .flags = INLAY_INPUT_SETTING },
  [BLEND_CONSTANT_ALPHA] = { "constant_alpha", N_ ("Constant alpha"),
                             N_ ("For the factors that name it."), N_ ("Custom"),
                             .type = INLAY_DATA_FLOAT, .flags = INLAY_INPUT_SETTING,
                             .usual = { 0, 1 } },
};

static void
configure_blend (const InlayKnownValue *values, InlayState *state)
{
  static const InlayBlendState named[] = {
    [MODE_NONE] = { .source = INLAY_FACTOR_ONE },
    [MODE_ADDITIVE] = { .enabled = TRUE,
                        .source = INLAY_FACTOR_ONE,
                        .destination = INLAY_FACTOR_ONE },
    [MODE_SUBTRACTIVE] = { .enabled = TRUE,
                           .source = INLAY_FACTOR_ONE,
                           .equation = INLAY_EQUATION_REVERSE_SUBTRACT,
                           .destination = INLAY_FACTOR_ONE,
                           .keeps_alpha = TRUE },
    [MODE_MULTIPLICATIVE] = { .enabled = TRUE,
                              .source = INLAY_FACTOR_DST_COLOR,
                              .keeps_alpha = TRUE },
  };
  const guint mode = whole (values[BLEND_MODE]);
  const double *color = values[BLEND_CONSTANT_COLOR].numbers;

  if (mode != MODE_CUSTOM) {
    state->blend = named[mode];
    return;
  }
  state->blend = (InlayBlendState){
    .enabled = TRUE,
    .source = whole (values[BLEND_SOURCE]),
    .equation = whole (values[BLEND_EQUATION]),
    .destination = whole (values[BLEND_DESTINATION]),
    .constant = { (float) color[0], (float) color[1], (float) color[2],
                  number (values[BLEND_CONSTANT_ALPHA]) },
  };
}

const InlayNodeType inlay_blend_state_node = {
  STATE_NODE ("blend_state", blend_inputs, configure_blend),
  .label = N_ ("Blend State"),
  .help = N_ ("Combines what a pass draws with what is in the frame already."),
  .keywords = N_ ("additive subtractive multiplicative glow factor equation"),
};

static const InlayInput mask_inputs[] = {
  STATE_INPUT,
  { "red", N_ ("Red"), N_ ("Whether red is written."), .type = INLAY_DATA_BOOLEAN,
    .initial = { TRUE } },
  { "green", N_ ("Green"), N_ ("Whether green is written."), .type = INLAY_DATA_BOOLEAN,
    .initial = { TRUE } },
  { "blue", N_ ("Blue"), N_ ("Whether blue is written."), .type = INLAY_DATA_BOOLEAN,
    .initial = { TRUE } },
  { "alpha", N_ ("Alpha"), N_ ("Whether alpha is written."), .type = INLAY_DATA_BOOLEAN,
    .initial = { TRUE } },
};

static void
configure_mask (const InlayKnownValue *values, InlayState *state)
{
  for (guint i = 0; i < 4; i++)
    state->color_mask[i] = whole (values[i + 1]) != 0;
}

const InlayNodeType inlay_color_mask_state_node = {
  STATE_NODE ("color_mask_state", mask_inputs, configure_mask),
  .label = N_ ("Colour Mask State"),
  .help =
      N_ ("Keeps a pass out of some channels. With none left, it writes only depth and stencil."),
  .keywords = N_ ("color channels invisible"),
};

enum {
  TRANSPARENCY_MODE = 1,
  TRANSPARENCY_THRESHOLD,
};

static const char *const transparency_modes[] = { "sorted", "none", "masked", "sorted_and_masked",
                                                  NULL };

static const InlayInput transparency_inputs[] = {
  STATE_INPUT,
  [TRANSPARENCY_MODE] = { "mode", N_ ("Mode"),
                          N_ ("Sorted: layers are composited from far to near. None: all is "
                              "opaque. Masked: each point is either opaque or a hole."),
                          .type = INLAY_DATA_CHOICE, .choices = transparency_modes },
  [TRANSPARENCY_THRESHOLD] = { "threshold", N_ ("Threshold"),
                               N_ ("In the masked modes, an opacity at or below this is a hole."),
                               .type = INLAY_DATA_FLOAT, .flags = INLAY_INPUT_SETTING,
                               .initial = { 0.5 }, .limits = { 0, 1 }, .usual = { 0, 1 } },
};

static void
configure_transparency (const InlayKnownValue *values, InlayState *state)
{
  state->transparency = whole (values[TRANSPARENCY_MODE]);
  state->threshold = number (values[TRANSPARENCY_THRESHOLD]);
}

const InlayNodeType inlay_transparency_state_node = {
  STATE_NODE ("transparency_state", transparency_inputs, configure_transparency),
  .label = N_ ("Transparency State"),
  .help = N_ ("Chooses whether transparency is sorted, cut at a threshold, or ignored."),
  .keywords = N_ ("alpha test clip cutout masked sorted"),
};
