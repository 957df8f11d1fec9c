#include "nodes/space/projector.h"

enum {
  ORIGIN,
  TARGET,
  UP,
  SIZE,
  LIMITS
};

static const InlayInput inputs[] = {
  [ORIGIN] = { "origin", N_ ("Origin"),
               N_ ("Where the projector stands, in the object’s own space."),
               .type = INLAY_DATA_VECTOR, .initial = { 0, 0, 4 }, .usual = { -5, 5 },
               .unit = INLAY_UNIT_METRES },
  [TARGET] = { "target", N_ ("Target"), N_ ("Where the image’s centre falls."),
               .type = INLAY_DATA_VECTOR, .usual = { -2, 2 }, .unit = INLAY_UNIT_METRES },
  [UP] = INLAY_UP_INPUT (N_ ("The way that the image’s top points.")),
  [SIZE] =
      INLAY_SIZE_INPUT (N_ ("The image’s width and height at the target. Negative mirrors it.")),
  [LIMITS] = INLAY_LIMIT_INPUTS (TRUE,
                                 N_ ("How far a decal reaches in front of the target, and behind "
                                     "it. Empty: as far as the origin is."),
                                 90),
  INLAY_SIDES_INPUT,
};

static const InlayOutput outputs[] = { { "space", N_ ("Space"), INLAY_DATA_SPACE } };

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const InlayIr3 origin = inlay_input_numbers (node, ORIGIN);
  const InlayIr3 target = inlay_input_numbers (node, TARGET);
  const InlayIr3 size = inlay_input_numbers (node, SIZE);
  const InlayIr3 back = inlay_ir3_each (b, inlay_ir_subtract, origin, target);
  const InlayIr3 offset = inlay_offset_from (b, target);
  const InlayIr3 to_eye = inlay_ir3_each (b, inlay_ir_subtract, back, offset);
  InlayProjection projection = { .size = inlay_planar_from (size) };
  InlayIr3 axes[3];

  inlay_axes_facing (b, back, inlay_input_numbers (node, UP), axes);

  const InlayIr distance = inlay_ir3_dot (b, back, axes[2]);
  const InlayIr ahead = inlay_ir3_dot (b, to_eye, axes[2]);
  const InlayIr across = inlay_ir3_dot (b, offset, axes[0]);
  const InlayPlanar place = { across, inlay_ir3_dot (b, offset, axes[1]) };

  projection.uv = inlay_uv_from_place (
      b, inlay_planar_scale (b, place, inlay_ir_divide (b, distance, ahead)), projection.size);
  projection.height = inlay_ir3_dot (b, offset, axes[2]);
  projection.depth = inlay_projector_get_depth (node, LIMITS, distance);
  projection.towards = inlay_ir3_normalize (b, to_eye);
  projection.rise = inlay_ir3_each (b, inlay_ir_divide, to_eye, inlay_ir3_all (ahead));
  /* One that stands on its target shows nothing. */
  projection.room[0] =
      inlay_ir_emit (b, SELECT, inlay_ir_is_positive (b, distance), ahead, distance);
  projection.room[1] = INLAY_IR_NONE;

  const InlayIr growth = inlay_ir_plus (b, inlay_ir_divide (b, projection.depth, distance), 1);
  InlayIr3 reach = inlay_ir3_scale (b, size, inlay_ir_times (b, growth, 0.5f));

  reach.at[2] = projection.depth;
  *result = inlay_project (node, LIMITS, &projection, target, axes, reach);
}

const InlayNodeType inlay_camera_space_node = {
  .name = "camera_space",
  .label = N_ ("Camera Space"),
  .help = N_ ("Throws images from a point, as a slide projector does. Seen from there, they are "
              "not distorted."),
  .keywords = N_ ("perspective projector slide photo view projection mapping"),
  .family = INLAY_FAMILY_SPACE,
  .form = INLAY_FORM_CAMERA,
  INLAY_INPUTS (inputs),
  INLAY_OUTPUTS (outputs),
  .lower = lower,
};
