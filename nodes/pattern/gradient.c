#include "nodes/pattern/pattern.h"

enum {
  UV,
  SHAPE,
  WRAP,
  CENTER,
  SIZE,
  ANGLE
};

enum {
  LINEAR,
  RADIAL,
  ANGULAR,
  SQUARE,
  DIAMOND
};

static const char *const shapes[] = {
  [LINEAR] = "linear", [RADIAL] = "radial",   [ANGULAR] = "angular",
  [SQUARE] = "square", [DIAMOND] = "diamond", NULL
};

enum {
  CLAMPED,
  REPEAT,
  MIRROR
};

static const char *const wraps[] = {
  [CLAMPED] = "clamp", [REPEAT] = "repeat", [MIRROR] = "mirror", NULL
};

static const InlayInput inputs[] = {
  [UV] = INLAY_UV_INPUT,
  [SHAPE] = { "shape", N_ ("Shape"),
              N_ ("Straight across; outwards in circles, squares or diamonds; or once round, "
                  "anticlockwise."),
              .type = INLAY_DATA_CHOICE, .choices = shapes },
  [WRAP] = { "wrap", N_ ("Wrap"),
             N_ ("What follows 1: more of it, the gradient again, or its mirror image."),
             .type = INLAY_DATA_CHOICE, .choices = wraps },
  [CENTER] = { "center", N_ ("Centre"), N_ ("The middle of the gradient, in uv."),
               .type = INLAY_DATA_VECTOR2, .initial = { 0.5, 0.5 }, .usual = { 0, 1 } },
  [SIZE] = INLAY_NUMBER_INPUT (
      "size", N_ ("Size"),
      N_ ("Its whole width, in uv. For an angular one, the share of a turn that it takes."), 1, 0,
      2),
  [ANGLE] = INLAY_ANGLE_INPUT ("angle", N_ ("Angle"),
                               N_ ("Turns it anticlockwise. At 0 it rises along u."), 0),
};

static const InlayOutput outputs[] = {
  { "value", N_ ("Value"), INLAY_DATA_FLOAT },
};

/* The gradient of size 1. An angular one runs from -0.5 to 0.5. */
static InlayIr
measure (InlayBuilder *b, guint shape, InlayIr x, InlayIr y)
{
  switch (shape) {
  case LINEAR:
    return x;
  case RADIAL:
    return inlay_ir_times (b, inlay_ir_hypot (b, x, y), 2);
  case SQUARE:
    return inlay_ir_times (b, inlay_ir_max (b, inlay_ir_abs (b, x), inlay_ir_abs (b, y)), 2);
  case DIAMOND:
    return inlay_ir_times (b, inlay_ir_add (b, inlay_ir_abs (b, x), inlay_ir_abs (b, y)), 2);
  default:
    return inlay_ir_times (b, inlay_ir_atan2 (b, y, x), (float) (0.5 / G_PI));
  }
}

static InlayIr
wrap_around (const InlayLowering *node, guint wrap, InlayIr t, InlayIr width)
{
  InlayBuilder *b = node->builder;

  switch (wrap) {
  case REPEAT:
    return inlay_filter_saw (node, t, width);
  case MIRROR:
    return inlay_filter_triangle (node, inlay_ir_times (b, t, 0.5f),
                                  inlay_ir_times (b, width, 0.5f));
  default:
    return saturated (b, t);
  }
}

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const guint shape = inlay_input_setting (node, SHAPE);
  const guint wrap = inlay_input_setting (node, WRAP);
  const InlayIr3 uv = inlay_input_numbers (node, UV);
  const InlayIr3 offset =
      inlay_ir3_each (b, inlay_ir_subtract, uv, inlay_input_numbers (node, CENTER));
  const InlayPlace place = inlay_place_turn (
      b, inlay_place_new_flat (b, offset.at[0], offset.at[1]), inlay_input_float (node, ANGLE));
  const InlayIr factor = inlay_input_reciprocal (node, SIZE);
  const InlayIr whole = measure (b, shape, place.at.at[0], place.at.at[1]);
  const InlayIr width = inlay_filter_width (b, whole);
  const InlayIr scaled_width = inlay_ir_multiply (b, width, inlay_ir_abs (b, factor));
  InlayIr t = inlay_ir_plus (b, inlay_ir_multiply (b, whole, factor), shape == LINEAR ? 0.5f : 0);

  if (shape == ANGULAR && wrap == CLAMPED) {
    /* Either side of the seam is clamped before the two are averaged. */
    const InlayIr next_turn = saturated (b, inlay_ir_add (b, t, factor));

    t = inlay_ir_mix (b, next_turn, saturated (b, t),
                      inlay_filter_step (b, whole, at_most (b, width, 1)));
  } else {
    if (shape == ANGULAR)
      t = inlay_ir_multiply (b, inlay_ir_subtract (b, whole, inlay_ir_floor (b, whole)), factor);
    t = wrap_around (node, wrap, t, scaled_width);
  }
  *result = inlay_term_float (t);
}

const InlayNodeType inlay_gradient_node = {
  .name = "gradient",
  .label = N_ ("Gradient"),
  .help = N_ ("A number that rises from 0 to 1 across the texture space, outwards from a centre, "
              "or round it."),
  .keywords = N_ ("ramp linear radial angular conical fade vignette"),
  .family = INLAY_FAMILY_PATTERN,
  INLAY_INPUTS (inputs),
  INLAY_OUTPUTS (outputs),
  .lower = lower,
};
