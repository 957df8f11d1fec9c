#include "nodes/space/projector.h"

enum {
  ORIGIN,
  NORMAL,
  UP,
  SIZE,
  LIMITS
};

static const InlayInput inputs[] = {
  [ORIGIN] = INLAY_ORIGIN_INPUT (N_ ("The box’s centre, which each face’s image is centred on.")),
  [NORMAL] = INLAY_NORMAL_INPUT (N_ ("The way that the box’s front faces.")),
  [UP] = INLAY_UP_INPUT (N_ ("The way that the box’s top faces.")),
  [SIZE] = INLAY_SIZE_INPUT (N_ ("The image’s width and height. Negative mirrors it.")),
  [LIMITS] = INLAY_LIMIT_INPUTS (
      FALSE,
      N_ ("How far a decal reaches from the origin, towards each face. Empty: any distance."), 90),
};

static const InlayOutput outputs[] = { { "space", N_ ("Space"), INLAY_DATA_SPACE } };

/* The frame of the face that the surface turns most towards. Each reads unmirrored from outside:
 * the sides upright, and the top and the bottom as they are seen from the front. */
static void
choose_face (InlayBuilder *b, const InlayIr3 box[3], InlayIr3 face[3])
{
  const InlayIr3 normal = inlay_ir3_input (b, INLAY_POINT_NORMAL);
  InlayIr share[3];

  /* The front wins a tie and the top loses one, so that rounding cannot speckle a bevel of 45°. */
  for (guint i = 0; i < 3; i++)
    share[i] = inlay_ir_plus (b, inlay_ir_abs (b, inlay_ir3_dot (b, normal, box[i])),
                              (const float[]){ 1e-4f, 0, 2e-4f }[i]);

  const InlayIr is_side = inlay_ir_emit (b, LESS, share[2], share[0]);
  const InlayIr is_end = inlay_ir_emit (b, LESS, inlay_ir_max (b, share[0], share[2]), share[1]);
  const InlayIr3 axis =
      inlay_ir3_select (b, is_end, box[1], inlay_ir3_select (b, is_side, box[0], box[2]));
  const InlayIr outwards = inlay_ir_is_positive (b, inlay_ir3_dot (b, normal, axis));
  const InlayIr sign =
      inlay_ir_plus (b, inlay_ir_times (b, inlay_ir_from_boolean (b, outwards), 2), -1);

  face[2] = inlay_ir3_scale (b, axis, sign);
  face[1] =
      inlay_ir3_select (b, is_end, inlay_ir3_scale (b, box[2], inlay_ir_negate (b, sign)), box[1]);
  face[0] = inlay_ir3_cross (b, face[1], face[2]);
}

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const InlayIr3 origin = inlay_input_numbers (node, ORIGIN);
  const InlayIr3 normal = inlay_input_numbers (node, NORMAL);
  const InlayIr3 offset = inlay_offset_from (b, origin);
  InlayProjection projection = { .size = inlay_planar_from (inlay_input_numbers (node, SIZE)),
                                 .room = { INLAY_IR_NONE, INLAY_IR_NONE } };
  InlayIr3 box[3], face[3];

  inlay_axes_facing (b, normal, inlay_input_numbers (node, UP), box);
  choose_face (b, box, face);

  const InlayIr across = inlay_ir3_dot (b, offset, face[0]);
  const InlayPlanar place = { across, inlay_ir3_dot (b, offset, face[1]) };
  const InlayIr half = inlay_ir_times (b, inlay_longer_side (b, projection.size), 0.5f);

  projection.uv = inlay_uv_from_place (b, place, projection.size);
  projection.height = inlay_ir3_dot (b, offset, face[2]);
  projection.depth = inlay_projector_get_depth (node, LIMITS, inlay_ir_constant (b, 1e15f));
  projection.towards = projection.rise = face[2];
  *result = inlay_project (node, LIMITS, &projection, origin, box,
                           inlay_ir3_all (inlay_ir_max (b, half, projection.depth)));
}

const InlayNodeType inlay_box_space_node = {
  .name = "box_space",
  .label = N_ ("Box Space"),
  .help = N_ ("Projects images from whichever of six sides the surface faces most, at their real "
              "size. It needs no uv."),
  .keywords = N_ ("cube cubic triplanar automatic axis projection mapping"),
  .family = INLAY_FAMILY_SPACE,
  .form = INLAY_FORM_BOX,
  INLAY_INPUTS (inputs),
  INLAY_OUTPUTS (outputs),
  .lower = lower,
};
