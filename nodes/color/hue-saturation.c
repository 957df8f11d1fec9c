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

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  InlayIr3 color = inlay_ir3_clamp (b, inlay_input_numbers (node, COLOR), 0, G_MAXFLOAT);
  const InlayIr top = inlay_ir_max (b, color.at[0], inlay_ir_max (b, color.at[1], color.at[2]));
  const InlayIr least = inlay_ir_min (b, color.at[0], inlay_ir_min (b, color.at[1], color.at[2]));
  const InlayIr chroma = inlay_ir_subtract (b, top, least);
  const InlayIr shift = inlay_ir_times (b, inlay_input_float (node, HUE), 1.0f / 60);
  const InlayIr hue = inlay_ir_add (b, find_hue (b, color, top, chroma), shift);
  const InlayIr richer =
      inlay_ir_min (b, inlay_ir_multiply (b, chroma, inlay_input_float (node, SATURATION)), top);
  const InlayIr value = inlay_input_float (node, VALUE);

  for (guint i = 0; i < 3; i++) {
    /* A channel is full within one sixth of its own hue, and least beyond two. */
    const InlayIr turns = inlay_ir_times (b, inlay_ir_plus (b, hue, 3 - 2 * (float) i), 1.0f / 6);
    const InlayIr away = inlay_ir_abs (
        b, inlay_ir_plus (b, inlay_ir_times (b, inlay_ir_fraction (b, turns), 6), -3));
    const InlayIr fall =
        inlay_ir_multiply (b, richer, inlay_ir_clamp (b, inlay_ir_plus (b, away, -1), 0, 1));

    color.at[i] = inlay_ir_multiply (b, inlay_ir_subtract (b, top, fall), value);
  }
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
