#include "nodes/pattern/filter.h"
#include "nodes/shape/shape.h"

enum {
  SHAPE,
  HEIGHT,
  WIDTH,
  PROFILE
};
enum {
  ROUND,
  FLAT,
  SMOOTH,
  COVE
};

const char *const inlay_bevel_profiles[] = {
  [ROUND] = "round", [FLAT] = "flat", [SMOOTH] = "smooth", [COVE] = "cove", NULL
};

static const InlayInput inputs[] = {
  [SHAPE] = INLAY_SHAPE_INPUT ("shape", N_ ("Shape"), N_ ("The shape to raise.")),
  [HEIGHT] = { "height", N_ ("Height"), N_ ("How far its top stands out. Negative engraves."),
               .type = INLAY_DATA_FLOAT, .initial = { 0.01 }, .usual = { -0.05, 0.05 },
               .unit = INLAY_UNIT_METRES },
  [WIDTH] = { "width", N_ ("Width"), N_ ("How far in from the edge it reaches that height."),
              .type = INLAY_DATA_FLOAT, .initial = { 0.03 }, .limits = { 0, G_MAXFLOAT },
              .usual = { 0, 0.1 }, .unit = INLAY_UNIT_METRES },
  [PROFILE] = INLAY_BEVEL_PROFILE,
};

static const InlayOutput outputs[] = {
  { "displacement", N_ ("Displacement"), INLAY_DATA_DISPLACEMENT },
  { "height", N_ ("Height"), INLAY_DATA_FLOAT },
};

static InlayIr
apply_profile (InlayBuilder *b, guint profile, InlayIr t)
{
  switch (profile) {
  case ROUND:
    return inlay_ir_subtract (b, inlay_ir_times (b, t, 2), squared (b, t));
  case SMOOTH:
    return eased (b, t);
  case COVE:
    return squared (b, t);
  default:
    return t;
  }
}

InlayTerm
inlay_bevel_raise (InlayLowering *node, InlayIr distance, InlayIr width, guint height,
                   guint profile, InlayDataType type)
{
  InlayBuilder *b = node->builder;
  /* A slope narrower than the sample spreads out about its middle, or it would sparkle. */
  const InlayIr sample = inlay_filter_width (b, distance);
  const InlayIr spread =
      inlay_ir_max (b, inlay_ir_max (b, width, sample), inlay_ir_constant (b, 1e-6f));
  const InlayIr past_middle = inlay_ir_subtract (b, inlay_ir_times (b, width, -0.5f), distance);
  const InlayIr t =
      inlay_ir_clamp (b, inlay_ir_plus (b, inlay_ir_divide (b, past_middle, spread), 0.5f), 0, 1);
  const InlayIr rise = apply_profile (b, inlay_input_setting (node, profile), t);

  return inlay_term_convert (
      b, inlay_term_float (inlay_ir_multiply (b, rise, inlay_input_float (node, height))), type);
}

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const InlayShape shape = inlay_input (node, SHAPE).shape;
  const InlayIr width = inlay_ir_multiply (b, inlay_input_float (node, WIDTH), shape.metre);

  *result = inlay_bevel_raise (node, shape.distance, width, HEIGHT, PROFILE, outputs[output].type);
}

const InlayNodeType inlay_shape_bevel_node = {
  .name = "shape_bevel",
  .label = N_ ("Bevel Shape"),
  .help = N_ (
      "Raises a shape, with a slope just inside its edge. Its sizes are measured on the surface."),
  .keywords = N_ ("emboss engrave chamfer relief"),
  .family = INLAY_FAMILY_SHAPE,
  INLAY_INPUTS (inputs),
  INLAY_OUTPUTS (outputs),
  .lower = lower,
};
