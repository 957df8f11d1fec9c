#include "nodes/color/color.h"

enum {
  COLOR,
  HUE,
  SATURATION,
  VALUE
};

static const InlayInput inputs[] = {
  [COLOR] = INLAY_COLOR_OPERAND ("color", N_ ("Colour"), N_ ("The colour or mask to adjust."), 0.5),
  [HUE] = { "hue", N_ ("Hue"), N_ ("How far to turn the hue: 120 takes red to green."),
            .type = INLAY_DATA_FLOAT, .usual = { -180, 180 }, .unit = INLAY_UNIT_DEGREES },
  [SATURATION] = { "saturation", N_ ("Saturation"), N_ ("Multiplies the saturation: 0 is grey."),
                   .type = INLAY_DATA_FLOAT, .initial = { 1 }, .limits = { 0, 100 },
                   .usual = { 0, 2 } },
  [VALUE] = { "value", N_ ("Value"), N_ ("Multiplies the brightness."), .type = INLAY_DATA_FLOAT,
              .initial = { 1 }, .usual = { 0, 2 } },
};

/* In sixths of a turn from red. @top is the largest channel, and @chroma its lead over the least.
 */
static InlayIr
find_hue (InlayBuilder *b, InlayIr3 color, InlayIr top, InlayIr chroma)
{
  InlayIr hue = inlay_ir_constant (b, 0);

  for (guint i = 0; i < 3; i++) {
    const InlayIr lean = inlay_ir_subtract (b, color.at[(i + 1) % 3], color.at[(i + 2) % 3]);
    const InlayIr if_largest = inlay_ir_plus (b, inlay_ir_divide (b, lean, chroma), 2 * (float) i);

    hue = inlay_ir_emit (b, SELECT, inlay_ir_emit (b, EQUAL, color.at[i], top), if_largest, hue);
  }
  return hue;
}

static InlayIr
find_chroma (InlayBuilder *b, InlayIr3 color, InlayIr *top)
{
  *top = inlay_ir_max (b, color.at[0], inlay_ir_max (b, color.at[1], color.at[2]));
  return inlay_ir_subtract (
      b, *top, inlay_ir_min (b, color.at[0], inlay_ir_min (b, color.at[1], color.at[2])));
}

static InlayIr3
color_of_hue (InlayBuilder *b, InlayIr hue, InlayIr top, InlayIr chroma)
{
  InlayIr3 color;

  for (guint i = 0; i < 3; i++) {
    /* A channel is full within one sixth of its own hue, and least beyond two. */
    const InlayIr turns = inlay_ir_times (b, inlay_ir_plus (b, hue, 3 - 2 * (float) i), 1.0f / 6);
    const InlayIr away = inlay_ir_abs (
        b, inlay_ir_plus (b, inlay_ir_times (b, inlay_ir_fraction (b, turns), 6), -3));
    const InlayIr fall =
        inlay_ir_multiply (b, chroma, inlay_ir_clamp (b, inlay_ir_plus (b, away, -1), 0, 1));

    color.at[i] = inlay_ir_subtract (b, top, fall);
  }
  return color;
}

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  InlayIr3 color = inlay_ir3_clamp (b, inlay_input_numbers (node, COLOR), 0, G_MAXFLOAT);
  InlayIr top;
  const InlayIr chroma = find_chroma (b, color, &top);
  const InlayIr shift = inlay_ir_times (b, inlay_input_float (node, HUE), 1.0f / 60);
  const InlayIr hue = inlay_ir_add (b, find_hue (b, color, top, chroma), shift);
  const InlayIr richer =
      inlay_ir_min (b, inlay_ir_multiply (b, chroma, inlay_input_float (node, SATURATION)), top);
  const InlayIr value = inlay_input_float (node, VALUE);

  color = inlay_ir3_scale (b, color_of_hue (b, hue, top, richer), value);
  *result = inlay_term_numbers (INLAY_DATA_COLOR, color);
}

const InlayNodeType inlay_hue_saturation_node = {
  .name = "hue_saturation",
  .label = N_ ("Hue and Saturation"),
  .help = N_ ("Shifts a colour’s hue, and scales its saturation and value."),
  .keywords = N_ ("hsv tint desaturate grey"),
  .family = INLAY_FAMILY_COLOR,
  INLAY_INPUTS (inputs),
  INLAY_OUTPUTS (inlay_color_outputs),
  .lower = lower,
};

static const InlayInput color_input[] = {
  INLAY_COLOR_OPERAND ("color", N_ ("Colour"), N_ ("The colour to take apart."), 0.5),
};

static const InlayOutput hsv_output[] = { { "hsv", N_ ("HSV"), INLAY_DATA_VECTOR } };

static void
lower_to_hsv (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const InlayIr3 color = inlay_input_numbers (node, 0);
  InlayIr3 hsv;
  const InlayIr chroma = find_chroma (b, color, &hsv.at[2]);
  const InlayIr turns = inlay_ir_times (b, find_hue (b, color, hsv.at[2], chroma), 1.0f / 6);
  const InlayIr has_hue = inlay_ir_from_boolean (b, inlay_ir_is_positive (b, chroma));

  hsv.at[0] = inlay_ir_multiply (b, has_hue, inlay_ir_fraction (b, turns));
  hsv.at[1] = inlay_ir_divide (b, chroma, hsv.at[2]);
  *result = inlay_term_numbers (INLAY_DATA_VECTOR, hsv);
}

const InlayNodeType inlay_to_hsv_node = {
  .name = "to_hsv",
  .label = N_ ("To HSV"),
  .help = N_ ("A colour’s hue, in turns from red, its saturation and its value, as a vector."),
  .keywords = N_ ("rgb hue saturation separate"),
  .family = INLAY_FAMILY_COLOR,
  INLAY_INPUTS (color_input),
  INLAY_OUTPUTS (hsv_output),
  .lower = lower_to_hsv,
};

static const InlayInput hsv_input[] = {
  { "hsv", N_ ("HSV"), N_ ("Hue, in turns from red, then saturation and value."),
    .type = INLAY_DATA_VECTOR, .flags = INLAY_INPUT_PASSES_USE, .initial = { 0, 1, 1 },
    .usual = { 0, 1 } },
};

static void
lower_from_hsv (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const InlayIr3 hsv = inlay_input_numbers (node, 0);
  const InlayIr chroma = inlay_ir_multiply (b, hsv.at[1], hsv.at[2]);

  *result = inlay_term_numbers (
      INLAY_DATA_COLOR, color_of_hue (b, inlay_ir_times (b, hsv.at[0], 6), hsv.at[2], chroma));
}

const InlayNodeType inlay_from_hsv_node = {
  .name = "from_hsv",
  .label = N_ ("From HSV"),
  .help = N_ ("The colour of a hue, a saturation and a value."),
  .keywords = N_ ("rgb hue rainbow combine"),
  .family = INLAY_FAMILY_COLOR,
  INLAY_INPUTS (hsv_input),
  INLAY_OUTPUTS (inlay_color_outputs),
  .lower = lower_from_hsv,
};
