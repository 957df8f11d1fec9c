/* The nodes that evaluate a pattern in another space. */
#include "nodes/space/derived.h"

#define PATTERN_INPUT(name, label, help)                                                           \
  {                                                                                                \
    name, label, help, .type = INLAY_DATA_NUMERIC, .usual = { 0, 1 }                               \
  }

static const InlayOutput outputs[] = { { "value", N_ ("Value"), INLAY_DATA_NUMERIC } };

enum {
  PLACED = INLAY_PARENT_SPACE + 1,
  BACKGROUND
};

static const InlayInput place_inputs[] = {
  [INLAY_PARENT_SPACE] = { "space", N_ ("Space"),
                           N_ ("Where the pattern goes. Empty: the inherited space."),
                           .type = INLAY_DATA_SPACE, .flags = INLAY_INPUT_SLOT },
  [PLACED] =
      PATTERN_INPUT ("pattern", N_ ("Pattern"),
                     N_ ("An image, a shape or anything else that follows the texture space.")),
  [BACKGROUND] = PATTERN_INPUT ("background", N_ ("Background"),
                                N_ ("What shows where the space does not reach.")),
};

static void
lower_place (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayLowering inside = inlay_space_enter (node);
  const InlayIr coverage = inlay_input (node, INLAY_PARENT_SPACE).space.coverage;
  const InlayTerm pattern = inlay_input (&inside, PLACED);
  const InlayTerm background = inlay_input (node, BACKGROUND);

  *result = inlay_term_numbers (MAX (pattern.type, background.type),
                                inlay_ir3_cover (node->builder, background.numbers, pattern.numbers,
                                                 inlay_ir3_all (coverage)));
}

const InlayNodeType inlay_place_node = {
  .name = "place",
  .label = N_ ("Place"),
  .help =
      N_ ("Draws one pattern in a space of its own, and leaves the rest of the material as it is."),
  .keywords = N_ ("mapping project stamp"),
  .family = INLAY_FAMILY_SPACE,
  INLAY_INPUTS (place_inputs),
  INLAY_OUTPUTS (outputs),
  .lower = lower_place,
};

enum {
  PROJECTED,
  SIZE,
  SHARPNESS
};

static const InlayInput triplanar_inputs[] = {
  [PROJECTED] =
      PATTERN_INPUT ("pattern", N_ ("Pattern"),
                     N_ ("An image, a shape or anything else that follows the texture space.")),
  [SIZE] = { "size", N_ ("Size"),
             N_ ("The side of one image. One is centred on the object’s origin."),
             .type = INLAY_DATA_FLOAT, .initial = { 1 }, .usual = { 0.05, 4 },
             .unit = INLAY_UNIT_METRES },
  [SHARPNESS] = { "sharpness", N_ ("Sharpness"),
                  N_ ("The higher, the narrower the blend between two sides."),
                  .type = INLAY_DATA_FLOAT, .initial = { 8 }, .limits = { 1, 256 },
                  .usual = { 1, 32 } },
};

/* As seen from outside, upright on the four sides. The top and bottom adjoin the front, +Z. */
static InlayPlanar
project (InlayBuilder *b, InlayIr3 at, guint axis, InlayIr normal)
{
  const InlayIr behind = inlay_ir_emit (b, LESS, normal, inlay_ir_constant (b, 0));
  const InlayIr turning = axis == 2 ? at.at[0] : inlay_ir_negate (b, at.at[2]);
  const InlayIr turned = inlay_ir_emit (b, SELECT, behind, inlay_ir_negate (b, turning), turning);

  return axis == 1 ? (InlayPlanar){ at.at[0], turned } : (InlayPlanar){ turned, at.at[1] };
}

/* They sum to 1. The largest starts as 1, so that no sharpness makes them all vanish. */
static InlayIr3
weigh_sides (InlayBuilder *b, InlayIr3 normal, InlayIr sharpness)
{
  InlayIr most = inlay_ir_constant (b, 0);
  InlayIr sum = most;
  InlayIr3 weights;

  for (guint i = 0; i < 3; i++)
    most = inlay_ir_max (b, most, inlay_ir_abs (b, normal.at[i]));
  for (guint i = 0; i < 3; i++) {
    weights.at[i] =
        inlay_ir_pow (b, inlay_ir_divide (b, inlay_ir_abs (b, normal.at[i]), most), sharpness);
    sum = inlay_ir_add (b, sum, weights.at[i]);
  }
  return inlay_ir3_each (b, inlay_ir_divide, weights, inlay_ir3_all (sum));
}

static void
lower_triplanar (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const InlayIr3 normal = inlay_ir3_input (b, INLAY_POINT_NORMAL);
  const InlayIr3 weights =
      weigh_sides (b, normal, inlay_ir_clamp (b, inlay_input_float (node, SHARPNESS), 1, 256));
  const InlayIr3 at = inlay_ir3_each (b, inlay_ir_divide, inlay_ir3_input (b, INLAY_POINT_POSITION),
                                      inlay_ir3_all (inlay_input_float (node, SIZE)));

  result->numbers = inlay_ir3_constant (b, 0, 0, 0);
  for (guint axis = 0; axis < 3; axis++) {
    const InlayPlanar p = project (b, at, axis, normal.at[axis]);
    const InlayIr u = inlay_ir_plus (b, p.x, 0.5f);
    InlayLowering side =
        inlay_context_in_space (node, inlay_term_space (b, u, inlay_ir_plus (b, p.y, 0.5f)).space);
    const InlayTerm pattern = inlay_input (&side, PROJECTED);

    result->type = pattern.type;
    for (guint i = 0; i < 3; i++)
      result->numbers.at[i] =
          inlay_ir_mad (b, pattern.numbers.at[i], weights.at[axis], result->numbers.at[i]);
  }
}

const InlayNodeType inlay_triplanar_node = {
  .name = "triplanar",
  .label = N_ ("Triplanar"),
  .help = N_ ("Projects a pattern onto all six sides of the object, at its real size and never "
              "mirrored. It needs no uv."),
  .keywords = N_ ("box cube projection mapping seamless"),
  .family = INLAY_FAMILY_SPACE,
  INLAY_INPUTS (triplanar_inputs),
  INLAY_OUTPUTS (outputs),
  .lower = lower_triplanar,
};
