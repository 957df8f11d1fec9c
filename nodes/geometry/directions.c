/* Vectors that follow the texture space. */
#include "nodes/pattern/pattern.h"

enum {
  TANGENT,
  BITANGENT,
  VIEW
};

static const InlayOutput outputs[] = {
  [TANGENT] = { "tangent", N_ ("Tangent"), INLAY_DATA_VECTOR },
  [BITANGENT] = { "bitangent", N_ ("Bitangent"), INLAY_DATA_VECTOR },
  [VIEW] = { "view", N_ ("View"), INLAY_DATA_VECTOR },
};

/* The way that a normal map's red or green leans. */
static InlayIr3
find_lean (InlayLowering *node, guint channel)
{
  InlayBuilder *b = node->builder;
  const InlaySpace space = inlay_slot_lower (node, node->context.space, INLAY_DATA_SPACE).space;
  InlayIr slope[2];

  inlay_slope_from_normal_map (
      b, &space, inlay_ir3_constant (b, channel == 0 ? -1 : 0, channel == 1 ? -1 : 0, 1), slope);

  const InlayIr3 along = inlay_ir3_scale (b, inlay_ir3_input (b, INLAY_POINT_TANGENT), slope[0]);

  return inlay_ir3_each (b, inlay_ir_add, along,
                         inlay_ir3_scale (b, inlay_ir3_input (b, INLAY_POINT_BITANGENT), slope[1]));
}

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  *result = inlay_term_numbers (INLAY_DATA_VECTOR,
                                output == VIEW ? inlay_ir3_input (node->builder, INLAY_POINT_VIEW)
                                               : find_lean (node, output));
}

const InlayNodeType inlay_directions_node = {
  .name = "directions",
  .label = N_ ("Directions"),
  .help = N_ ("Unit vectors in the object’s space: where the texture space’s u grows, where its v "
              "does, and towards the viewer."),
  .keywords = N_ ("tangent bitangent view camera eye geometry"),
  .family = INLAY_FAMILY_SPACE,
  INLAY_OUTPUTS (outputs),
  .lower = lower,
};

enum {
  HEIGHT,
  SCALE,
  UV
};

static const InlayInput height_inputs[] = {
  [HEIGHT] = INLAY_NUMBER_INPUT (
      "height", N_ ("Height"), N_ ("The shape of the relief: a noise or an image, say."), 0, 0, 1),
  [SCALE] = INLAY_NUMBER_INPUT (
      "scale", N_ ("Scale"), N_ ("How far a height of 1 stands out, in units of uv."), 0.05, -1, 1),
  [UV] = { "uv", N_ ("UV"),
           N_ ("What slopes are measured against. Empty: the inherited texture space."),
           .type = INLAY_DATA_VECTOR2, .flags = INLAY_INPUT_SLOT, .usual = { 0, 1 } },
};

static const InlayOutput map_output[] = { { "map", N_ ("Map"), INLAY_DATA_COLOR } };

static void
lower_height (InlayLowering *node, guint output, InlayTerm *result)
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
  INLAY_INPUTS (height_inputs),
  INLAY_OUTPUTS (map_output),
  .lower = lower_height,
};
