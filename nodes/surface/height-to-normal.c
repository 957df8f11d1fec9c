#include "nodes/pattern/pattern.h"

enum {
  HEIGHT,
  SCALE,
  UV
};

static const InlayInput inputs[] = {
  [HEIGHT] = INLAY_NUMBER_INPUT (
      "height", N_ ("Height"), N_ ("The shape of the relief: a noise or an image, say."), 0, 0, 1),
  [SCALE] = INLAY_NUMBER_INPUT (
      "scale", N_ ("Scale"), N_ ("How far a height of 1 stands out, in units of uv."), 0.05, -1, 1),
  [UV] = { "uv", N_ ("UV"),
           N_ ("What slopes are measured against. Empty: the inherited texture space."),
           .type = INLAY_DATA_VECTOR2, .flags = INLAY_INPUT_SLOT, .usual = { 0, 1 } },
};

static const InlayOutput outputs[] = { { "map", N_ ("Map"), INLAY_DATA_COLOR } };

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const InlayIr height = inlay_input_float (node, HEIGHT);
  const InlayIr scale = inlay_input_float (node, SCALE);
  InlayIr3 point = inlay_input_numbers (node, UV);
  InlayIr3 steps[2];

  point.at[2] = inlay_ir_multiply (b, height, scale);
  for (guint axis = 0; axis < 2; axis++)
    for (guint i = 0; i < 3; i++)
      steps[axis].at[i] = inlay_ir_derivative (b, point.at[i], axis);

  InlayIr3 normal = inlay_ir3_cross (b, steps[0], steps[1]);

  normal = inlay_ir3_each (b, inlay_ir_divide, normal, inlay_ir3_all (normal.at[2]));
  normal.at[2] = inlay_ir_constant (b, 1);
  normal = inlay_ir3_normalize (b, normal);
  for (guint i = 0; i < 3; i++)
    normal.at[i] = linear (b, normal.at[i], 0.5f, 0.5f);
  *result = inlay_term_numbers (INLAY_DATA_COLOR, normal);
}

const InlayNodeType inlay_height_to_normal_node = {
  .name = "height_to_normal",
  .label = N_ ("Height to Normal"),
  .help = N_ ("Turns a height into the colours of a normal map. Unlike Displace, its relief grows "
              "with the texture space."),
  .keywords = N_ ("bump sobel tangent"),
  .family = INLAY_FAMILY_SURFACE,
  INLAY_INPUTS (inputs),
  INLAY_OUTPUTS (outputs),
  .lower = lower,
};
