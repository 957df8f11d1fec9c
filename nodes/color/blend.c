#include "nodes/color/color.h"

enum {
  BASE,
  LAYER,
  OPACITY,
  MODE
};

typedef enum {
  NORMAL,
  MULTIPLY,
  SCREEN,
  OVERLAY,
  HARD_LIGHT,
  SOFT_LIGHT,
  DARKEN,
  LIGHTEN,
  COLOR_DODGE,
  COLOR_BURN,
  ADD,
  SUBTRACT,
  DIFFERENCE,
  EXCLUSION
} Mode;

static const char *const modes[] = { [NORMAL] = "normal",
                                     [MULTIPLY] = "multiply",
                                     [SCREEN] = "screen",
                                     [OVERLAY] = "overlay",
                                     [HARD_LIGHT] = "hard_light",
                                     [SOFT_LIGHT] = "soft_light",
                                     [DARKEN] = "darken",
                                     [LIGHTEN] = "lighten",
                                     [COLOR_DODGE] = "color_dodge",
                                     [COLOR_BURN] = "color_burn",
                                     [ADD] = "add",
                                     [SUBTRACT] = "subtract",
                                     [DIFFERENCE] = "difference",
                                     [EXCLUSION] = "exclusion",
                                     NULL };

static const InlayInput inputs[] = {
  [BASE] = INLAY_COLOR_OPERAND ("base", N_ ("Base"), N_ ("The colour underneath."), 0.5),
  [LAYER] = INLAY_COLOR_OPERAND ("layer", N_ ("Layer"), N_ ("The colour on top."), 0.5),
  [OPACITY] = { "opacity", N_ ("Opacity"), N_ ("0 leaves the base as it is."),
                .type = INLAY_DATA_FLOAT, .initial = { 1 }, .usual = { 0, 1 } },
  [MODE] = { "mode", N_ ("Mode"), N_ ("As in a paint program, but on linear colours."),
             .type = INLAY_DATA_CHOICE, .choices = modes },
};

static InlayIr
screen (InlayBuilder *b, InlayIr base, InlayIr layer)
{
  return inlay_ir_mad (b, inlay_ir_complement (b, base), layer, base);
}

static InlayIr
hard_light (InlayBuilder *b, InlayIr lit, InlayIr lamp)
{
  const InlayIr twice = inlay_ir_times (b, lamp, 2);
  const InlayIr dark = inlay_ir_multiply (b, lit, twice);
  const InlayIr light = screen (b, lit, inlay_ir_plus (b, twice, -1));

  return inlay_ir_emit (b, SELECT, inlay_ir_emit (b, LESS, inlay_ir_constant (b, 1), twice), light,
                        dark);
}

/* The base's square under a black layer, and about its root under a white one. */
static InlayIr
soft_light (InlayBuilder *b, InlayIr base, InlayIr layer)
{
  const InlayIr lean = inlay_ir_plus (b, inlay_ir_times (b, layer, 2), -1);
  const InlayIr cubic =
      inlay_ir_multiply (b, base,
                         inlay_ir_mad (b, inlay_ir_plus (b, inlay_ir_times (b, base, 16), -12),
                                       base, inlay_ir_constant (b, 4)));
  const InlayIr is_deep = inlay_ir_emit (b, LESS_EQUAL, base, inlay_ir_constant (b, 0.25f));
  const InlayIr root = inlay_ir_emit (b, SELECT, is_deep, cubic, inlay_ir_sqrt (b, base));
  const InlayIr square = inlay_ir_multiply (b, base, base);

  return inlay_ir_mix (b, base,
                       inlay_ir_emit (b, SELECT, inlay_ir_is_positive (b, lean), root, square),
                       inlay_ir_abs (b, lean));
}

static InlayIr
dodge (InlayBuilder *b, InlayIr base, InlayIr layer)
{
  const InlayIr room =
      inlay_ir_max (b, inlay_ir_complement (b, layer), inlay_ir_constant (b, 1e-9f));

  return inlay_ir_clamp (b, inlay_ir_divide (b, base, room), 0, 1);
}

/* But for add and subtract, these are the separable modes of the W3C's Compositing and Blending. */
static InlayIr
blend (InlayBuilder *b, Mode mode, InlayIr base, InlayIr layer)
{
  switch (mode) {
  case NORMAL:
    break;
  case MULTIPLY:
    return inlay_ir_multiply (b, base, layer);
  case SCREEN:
    return screen (b, base, layer);
  case OVERLAY:
    return hard_light (b, layer, base);
  case HARD_LIGHT:
    return hard_light (b, base, layer);
  case SOFT_LIGHT:
    return soft_light (b, base, layer);
  case DARKEN:
    return inlay_ir_min (b, base, layer);
  case LIGHTEN:
    return inlay_ir_max (b, base, layer);
  case COLOR_DODGE:
    return dodge (b, base, layer);
  case COLOR_BURN:
    return inlay_ir_complement (
        b, dodge (b, inlay_ir_complement (b, base), inlay_ir_complement (b, layer)));
  case ADD:
    return inlay_ir_add (b, base, layer);
  case SUBTRACT:
    return inlay_ir_max (b, inlay_ir_subtract (b, base, layer), inlay_ir_constant (b, 0));
  case DIFFERENCE:
    return inlay_ir_abs (b, inlay_ir_subtract (b, base, layer));
  case EXCLUSION:
    return inlay_ir_mix (b, base, inlay_ir_complement (b, base), layer);
  }
  return layer;
}

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const InlayIr3 base = inlay_input_numbers (node, BASE);
  const InlayIr opacity = inlay_ir_clamp (b, inlay_input_float (node, OPACITY), 0, 1);
  InlayIr3 color = inlay_input_numbers (node, LAYER);

  for (guint i = 0; i < 3; i++)
    color.at[i] = blend (b, inlay_input_setting (node, MODE), base.at[i], color.at[i]);
  *result = inlay_term_numbers (INLAY_DATA_COLOR,
                                inlay_ir3_cover (b, base, color, inlay_ir3_all (opacity)));
}

const InlayNodeType inlay_blend_node = {
  .name = "blend",
  .label = N_ ("Blend"),
  .help = N_ ("Lays one colour on another, in one of the usual blend modes."),
  .keywords = N_ ("multiply screen overlay dodge burn layer mix"),
  .family = INLAY_FAMILY_COLOR,
  INLAY_INPUTS (inputs),
  INLAY_OUTPUTS (inlay_color_outputs),
  .lower = lower,
};
