#include "nodes/node.h"

enum {
  ORIGIN,
  NORMAL,
  UP,
  SIZE,
  CLIP,
  DEPTH,
  MAX_ANGLE
};

#define LIMITS N_ ("Limits")

static const InlayInput inputs[] = {
  [ORIGIN] = { "origin", N_ ("Origin"), N_ ("The image’s centre, in the object’s own space."),
               .type = INLAY_DATA_VECTOR, .usual = { -2, 2 }, .unit = INLAY_UNIT_METRES },
  [NORMAL] = { "normal", N_ ("Normal"), N_ ("The way that the image faces."),
               .type = INLAY_DATA_VECTOR, .initial = { 0, 0, 1 }, .usual = { -1, 1 } },
  [UP] = { "up", N_ ("Up"), N_ ("The way that the image’s top points."), .type = INLAY_DATA_VECTOR,
           .initial = { 0, 1, 0 }, .usual = { -1, 1 } },
  [SIZE] = { "size", N_ ("Size"), N_ ("The image’s width and height. Negative mirrors it."),
             .type = INLAY_DATA_VECTOR2, .initial = { 1, 1 }, .usual = { 0, 2 },
             .unit = INLAY_UNIT_METRES },
  [CLIP] = { "clip", N_ ("Clip"), N_ ("Limits a decal to the image’s rectangle."), LIMITS,
             INLAY_DATA_BOOLEAN, .initial = { 1 } },
  [DEPTH] = { "depth", N_ ("Depth"),
              N_ ("How far a decal reaches in front of the origin, and behind it. Empty: the "
                  "larger "
                  "side."),
              LIMITS, INLAY_DATA_FLOAT, INLAY_INPUT_SLOT, .initial = { 1 },
              .limits = { 0, G_MAXFLOAT }, .usual = { 0, 2 }, .unit = INLAY_UNIT_METRES },
  [MAX_ANGLE] = { "max_angle", N_ ("Largest angle"),
                  N_ ("A decal stops where the surface turns this far from the normal. Above 180 "
                      "it "
                      "never does."),
                  LIMITS, INLAY_DATA_FLOAT, .initial = { 90 }, .limits = { 0, 360 },
                  .usual = { 0, 180 }, .unit = INLAY_UNIT_DEGREES },
};

static const InlayOutput outputs[] = { { "space", N_ ("Space"), INLAY_DATA_SPACE } };

/* Normalises @wanted, or @otherwise if that is too short to have a direction. */
static InlayIr3
direction_or (InlayBuilder *b, InlayIr3 wanted, InlayIr3 otherwise)
{
  const InlayIr usable =
      inlay_ir_emit (b, LESS, inlay_ir_constant (b, 1e-12f), inlay_ir3_dot (b, wanted, wanted));

  return inlay_ir3_normalize (b, inlay_ir3_select (b, usable, wanted, otherwise));
}

/* The directions of u, of v and of the normal. */
static void
lower_axes (InlayLowering *node, InlayIr3 axes[3])
{
  InlayBuilder *b = node->builder;
  const InlayIr3 up = inlay_ir3_normalize (b, inlay_input_numbers (node, UP));
  const InlayIr3 normal =
      direction_or (b, inlay_input_numbers (node, NORMAL), inlay_ir3_constant (b, 0, 0, 1));
  /* -Z stands in for an up that is parallel to the normal, unless that is parallel too. */
  const InlayIr3 spare =
      direction_or (b, inlay_ir3_cross (b, inlay_ir3_constant (b, 0, 0, -1), normal),
                    inlay_ir3_cross (b, inlay_ir3_constant (b, 0, 1, 0), normal));

  axes[0] = direction_or (b, inlay_ir3_cross (b, up, normal), spare);
  axes[1] = inlay_ir3_cross (b, normal, axes[0]);
  axes[2] = normal;
}

/* The cosine that the surface's normal must exceed. */
static InlayIr
lower_least_cosine (InlayLowering *node)
{
  InlayBuilder *b = node->builder;
  const InlayIr angle = inlay_input_float (node, MAX_ANGLE);
  const InlayIr radians = inlay_ir_multiply (b, angle, inlay_ir_constant (b, (float) (G_PI / 180)));
  /* A cube's sides are at the very angle, and rounding must not let them in. */
  const InlayIr cosine =
      inlay_ir_add (b, inlay_ir_emit (b, COS, radians), inlay_ir_constant (b, 1e-6f));

  return inlay_ir_emit (b, SELECT, inlay_ir_emit (b, LESS, inlay_ir_constant (b, 180), angle),
                        inlay_ir_constant (b, -2), cosine);
}

/* From the origin to the faces of the box that a decal stays in. */
static InlayIr3
lower_reach (InlayLowering *node, InlayIr3 size)
{
  InlayBuilder *b = node->builder;
  const InlayIr width = inlay_ir_emit (b, ABS, size.at[0]);
  const InlayIr height = inlay_ir_emit (b, ABS, size.at[1]);
  InlayIr3 reach = inlay_ir3_scale (b, size, inlay_ir_constant (b, 0.5f));
  const InlayIr depth = inlay_input_is_empty (node, DEPTH) ? inlay_ir_emit (b, MAX, width, height)
                                                           : inlay_input_float (node, DEPTH);

  /* An image of no size reaches nowhere. */
  reach.at[2] =
      inlay_ir_emit (b, SELECT, inlay_ir_is_positive (b, inlay_ir_emit (b, MIN, width, height)),
                     depth, inlay_ir_constant (b, -1e-20f));
  return reach;
}

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const InlayIr3 origin = inlay_input_numbers (node, ORIGIN);
  const InlayIr3 size = inlay_input_numbers (node, SIZE);
  const InlayIr3 reach = lower_reach (node, size);
  const InlayIr3 offset =
      inlay_ir3_each (b, inlay_ir_subtract, inlay_ir3_input (b, INLAY_POINT_POSITION), origin);
  InlayIr3 axes[3];
  InlayIr uv[2];

  lower_axes (node, axes);
  for (guint i = 0; i < 2; i++) {
    const InlayIr3 rate = inlay_ir3_each (b, inlay_ir_divide, axes[i], inlay_ir3_all (size.at[i]));

    uv[i] = inlay_ir_add (b, inlay_ir3_dot (b, offset, rate), inlay_ir_constant (b, 0.5f));
  }

  const InlayIr distance = inlay_ir_emit (b, ABS, inlay_ir3_dot (b, offset, axes[2]));
  const InlayIr near = inlay_ir_emit (b, LESS_EQUAL, distance, reach.at[2]);
  const InlayIr cosine = inlay_ir3_dot (b, inlay_ir3_input (b, INLAY_POINT_NORMAL), axes[2]);
  const InlayIr facing = inlay_ir_emit (b, LESS, lower_least_cosine (node), cosine);
  InlayIr covered = inlay_ir_emit (b, AND, near, facing);

  *result = inlay_term_space (b, uv[0], uv[1]);
  result->space.aspect = inlay_ir_abs (b, inlay_ir_divide (b, size.at[0], size.at[1]));
  if (inlay_input_setting (node, CLIP)) {
    covered = inlay_ir_emit (b, AND, covered, inlay_ir_in_unit_square (b, uv[0], uv[1]));
    result->space.bounds = inlay_bounds_from_values (b, INLAY_BOUNDS_POSITION, origin, axes, reach);
  }
  result->space.coverage = inlay_ir_from_boolean (b, covered);
}

const InlayNodeType inlay_planar_space_node = {
  .name = "planar_space",
  .label = N_ ("Planar Space"),
  .help = N_ ("Projects images straight onto the object, at their real size. It needs no uv."),
  .keywords = N_ ("projection projector place mapping"),
  .family = INLAY_FAMILY_SPACE,
  INLAY_INPUTS (inputs),
  INLAY_OUTPUTS (outputs),
  .lower = lower,
};
