#include "nodes/node.h"

enum {
  SCALE,
  OFFSET,
  CLIP
};

static const InlayInput inputs[] = {
  [SCALE] = { "scale", N_ ("Scale"), N_ ("How much of the mesh’s uv one image spans."),
              .type = INLAY_DATA_VECTOR2, .initial = { 1, 1 }, .usual = { 0, 2 } },
  [OFFSET] = { "offset", N_ ("Offset"), N_ ("The mesh’s uv at the image’s bottom left."),
               .type = INLAY_DATA_VECTOR2, .usual = { -1, 1 } },
  [CLIP] = { "clip", N_ ("Clip"), N_ ("Limits a decal to that one image."),
             .type = INLAY_DATA_BOOLEAN },
};

static const InlayOutput outputs[] = { { "space", N_ ("Space"), INLAY_DATA_SPACE } };

static InlayBounds
find_bounds (InlayBuilder *b, InlayIr3 offset, InlayIr3 scale)
{
  const InlayIr3 axes[] = { inlay_ir3_constant (b, 1, 0, 0), inlay_ir3_constant (b, 0, 1, 0),
                            inlay_ir3_constant (b, 0, 0, 1) };
  InlayIr3 reach = inlay_ir3_scale (b, scale, inlay_ir_constant (b, 0.5f));

  offset.at[2] = reach.at[2] = inlay_ir_constant (b, 0);
  return inlay_bounds_from_values (b, INLAY_BOUNDS_UV,
                                   inlay_ir3_each (b, inlay_ir_add, offset, reach), axes, reach);
}

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const InlayIr3 scale = inlay_input_numbers (node, SCALE);
  const InlayIr3 offset = inlay_input_numbers (node, OFFSET);
  InlayIr uv[2];

  for (guint i = 0; i < 2; i++)
    uv[i] = inlay_ir_divide (
        b, inlay_ir_subtract (b, inlay_ir_input (b, INLAY_POINT_UV + i), offset.at[i]),
        scale.at[i]);

  *result = inlay_term_space (b, uv[0], uv[1]);
  if (inlay_input_setting (node, CLIP)) {
    const InlayIr area = inlay_ir_emit (b, ABS, inlay_ir_multiply (b, scale.at[0], scale.at[1]));

    result->space.coverage =
        inlay_ir_from_boolean (b, inlay_ir_emit (b, AND, inlay_ir_is_positive (b, area),
                                                 inlay_ir_in_unit_square (b, uv[0], uv[1])));
    result->space.bounds = find_bounds (b, offset, scale);
  }
}

const InlayNodeType inlay_uv_space_node = {
  .name = "uv_space",
  .label = N_ ("UV Space"),
  .help = N_ ("Places images by the mesh’s own uv, moved and scaled."),
  .keywords = N_ ("mapping tile repeat"),
  .family = INLAY_FAMILY_SPACE,
  .form = INLAY_FORM_UV,
  INLAY_INPUTS (inputs),
  INLAY_OUTPUTS (outputs),
  .lower = lower,
};
