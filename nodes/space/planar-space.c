#include "nodes/space/projector.h"

enum {
  ORIGIN,
  NORMAL,
  UP,
  SIZE,
  LIMITS
};

static const InlayInput inputs[] = {
  [ORIGIN] = INLAY_ORIGIN_INPUT (N_ ("The image’s centre, in the object’s own space.")),
  [NORMAL] = INLAY_NORMAL_INPUT (N_ ("The way that the image faces.")),
  [UP] = INLAY_UP_INPUT (N_ ("The way that the image’s top points.")),
  [SIZE] = INLAY_SIZE_INPUT (N_ ("The image’s width and height. Negative mirrors it.")),
  [LIMITS] = INLAY_LIMIT_INPUTS (TRUE,
                                 N_ ("How far a decal reaches in front of the origin, and behind "
                                     "it. Empty: the larger side."),
                                 90),
  INLAY_SIDES_INPUT,
};

static const InlayOutput outputs[] = { { "space", N_ ("Space"), INLAY_DATA_SPACE } };

static InlayIr
find_coordinate (InlayBuilder *b, InlayIr3 offset, InlayIr3 axis, InlayIr size)
{
  const InlayIr3 rate = inlay_ir3_each (b, inlay_ir_divide, axis, inlay_ir3_all (size));

  return inlay_ir_plus (b, inlay_ir3_dot (b, offset, rate), 0.5f);
}

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const InlayIr3 origin = inlay_input_numbers (node, ORIGIN);
  const InlayIr3 normal = inlay_input_numbers (node, NORMAL);
  const InlayIr3 size = inlay_input_numbers (node, SIZE);
  const InlayIr3 offset = inlay_offset_from (b, origin);
  InlayProjection projection = { .size = inlay_planar_from (size),
                                 .room = { INLAY_IR_NONE, INLAY_IR_NONE } };
  InlayIr3 reach = inlay_ir3_scale (b, size, inlay_ir_constant (b, 0.5f));
  InlayIr3 axes[3];

  inlay_axes_facing (b, normal, inlay_input_numbers (node, UP), axes);
  projection.uv.x = find_coordinate (b, offset, axes[0], size.at[0]);
  projection.uv.y = find_coordinate (b, offset, axes[1], size.at[1]);
  projection.height = inlay_ir3_dot (b, offset, axes[2]);
  projection.depth = reach.at[2] =
      inlay_projector_get_depth (node, LIMITS, inlay_longer_side (b, projection.size));
  projection.towards = projection.rise = axes[2];
  *result = inlay_project (node, LIMITS, &projection, origin, axes, reach);
}

const InlayNodeType inlay_planar_space_node = {
  .name = "planar_space",
  .label = N_ ("Planar Space"),
  .help = N_ ("Projects images straight onto the object, at their real size. It needs no uv."),
  .keywords = N_ ("projection projector place mapping"),
  .family = INLAY_FAMILY_SPACE,
  .form = INLAY_FORM_PLANE,
  INLAY_INPUTS (inputs),
  INLAY_OUTPUTS (outputs),
  .lower = lower,
};
