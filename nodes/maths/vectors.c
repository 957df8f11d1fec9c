/* Nodes that treat a vector as a whole. Colours and uvs convert to vectors. */
#include "core/compile/algebra.h"
#include "nodes/node.h"

#define VECTOR(name, label)                                                                        \
  {                                                                                                \
    name, label, N_ ("A vector, a uv or a colour."), .type = INLAY_DATA_VECTOR,                    \
                                                     .flags = INLAY_INPUT_PASSES_USE, .usual = {   \
                                                       -1,                                         \
                                                       1                                           \
                                                     }                                             \
  }
#define PART(name, label, help)                                                                    \
  {                                                                                                \
    name, label, help, .type = INLAY_DATA_FLOAT, .flags = INLAY_INPUT_PASSES_USE, .usual = {       \
      0,                                                                                           \
      1                                                                                            \
    }                                                                                              \
  }

static const InlayInput one_vector[] = { VECTOR ("vector", N_ ("Vector")) };
static const InlayInput two_vectors[] = { VECTOR ("a", N_ ("A")), VECTOR ("b", N_ ("B")) };
static const InlayOutput number_output[] = { { "value", N_ ("Value"), INLAY_DATA_FLOAT } };
static const InlayOutput vector_output[] = { { "vector", N_ ("Vector"), INLAY_DATA_VECTOR } };

static const InlayInput parts[] = {
  PART ("x", N_ ("X"), N_ ("Also u, or red.")),
  PART ("y", N_ ("Y"), N_ ("Also v, or green.")),
  PART ("z", N_ ("Z"), N_ ("Also blue.")),
};

static void
lower_combine (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayIr3 numbers;

  for (guint i = 0; i < 3; i++)
    numbers.at[i] = inlay_input_float (node, i);
  *result = inlay_term_numbers (INLAY_DATA_VECTOR, numbers);
}

const InlayNodeType inlay_combine_node = {
  .name = "combine",
  .label = N_ ("Combine"),
  .help = N_ ("Makes a vector, a uv or a colour from three numbers."),
  .keywords = N_ ("join compose xyz rgb"),
  .family = INLAY_FAMILY_MATHS,
  INLAY_INPUTS (parts),
  INLAY_OUTPUTS (vector_output),
  .lower = lower_combine,
};

static const InlayOutput part_outputs[] = {
  { "x", N_ ("X"), INLAY_DATA_FLOAT },
  { "y", N_ ("Y"), INLAY_DATA_FLOAT },
  { "z", N_ ("Z"), INLAY_DATA_FLOAT },
};

static void
lower_separate (InlayLowering *node, guint output, InlayTerm *result)
{
  *result = inlay_term_float (inlay_input_numbers (node, 0).at[output]);
}

const InlayNodeType inlay_separate_node = {
  .name = "separate",
  .label = N_ ("Separate"),
  .help = N_ ("Takes a vector, a uv or a colour apart."),
  .keywords = N_ ("split channel component xyz rgb"),
  .family = INLAY_FAMILY_MATHS,
  INLAY_INPUTS (one_vector),
  INLAY_OUTPUTS (part_outputs),
  .lower = lower_separate,
};

static void
lower_length (InlayLowering *node, guint output, InlayTerm *result)
{
  *result = inlay_term_float (magnitude (node->builder, inlay_input_numbers (node, 0)));
}

const InlayNodeType inlay_length_node = {
  .name = "length",
  .label = N_ ("Length"),
  .help = N_ ("The length of a vector."),
  .keywords = N_ ("magnitude norm radius"),
  .family = INLAY_FAMILY_MATHS,
  INLAY_INPUTS (one_vector),
  INLAY_OUTPUTS (number_output),
  .lower = lower_length,
};

static void
lower_distance (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const InlayIr3 first = inlay_input_numbers (node, 0);

  *result = inlay_term_float (
      magnitude (b, inlay_ir3_each (b, inlay_ir_subtract, first, inlay_input_numbers (node, 1))));
}

const InlayNodeType inlay_distance_node = {
  .name = "distance",
  .label = N_ ("Distance"),
  .help = N_ ("How far apart two points are."),
  .keywords = N_ ("length radius"),
  .family = INLAY_FAMILY_MATHS,
  INLAY_INPUTS (two_vectors),
  INLAY_OUTPUTS (number_output),
  .lower = lower_distance,
};

static void
lower_normalize (InlayLowering *node, guint output, InlayTerm *result)
{
  *result = inlay_term_numbers (INLAY_DATA_VECTOR,
                                inlay_ir3_normalize (node->builder, inlay_input_numbers (node, 0)));
}

const InlayNodeType inlay_normalize_node = {
  .name = "normalize",
  .label = N_ ("Normalise"),
  .help = N_ ("The vector with a length of 1. Zero stays zero."),
  .keywords = N_ ("unit direction normalize"),
  .family = INLAY_FAMILY_MATHS,
  INLAY_INPUTS (one_vector),
  INLAY_OUTPUTS (vector_output),
  .lower = lower_normalize,
};

static void
lower_dot (InlayLowering *node, guint output, InlayTerm *result)
{
  const InlayIr3 first = inlay_input_numbers (node, 0);

  *result = inlay_term_float (inlay_ir3_dot (node->builder, first, inlay_input_numbers (node, 1)));
}

const InlayNodeType inlay_dot_node = {
  .name = "dot",
  .label = N_ ("Dot Product"),
  .help = N_ (
      "For unit vectors, the cosine of the angle between them: how far a normal points up, say."),
  .keywords = N_ ("scalar projection"),
  .family = INLAY_FAMILY_MATHS,
  INLAY_INPUTS (two_vectors),
  INLAY_OUTPUTS (number_output),
  .lower = lower_dot,
};

static void
lower_cross (InlayLowering *node, guint output, InlayTerm *result)
{
  const InlayIr3 first = inlay_input_numbers (node, 0);

  *result = inlay_term_numbers (
      INLAY_DATA_VECTOR, inlay_ir3_cross (node->builder, first, inlay_input_numbers (node, 1)));
}

const InlayNodeType inlay_cross_node = {
  .name = "cross",
  .label = N_ ("Cross Product"),
  .help = N_ ("The vector at right angles to A and B."),
  .keywords = N_ ("perpendicular"),
  .family = INLAY_FAMILY_MATHS,
  INLAY_INPUTS (two_vectors),
  INLAY_OUTPUTS (vector_output),
  .lower = lower_cross,
};

static const InlayInput rotate_inputs[] = {
  VECTOR ("vector", N_ ("Vector")),
  { "axis", N_ ("Axis"), N_ ("Z turns a uv."), .type = INLAY_DATA_VECTOR, .initial = { 0, 0, 1 },
    .usual = { -1, 1 } },
  { "angle", N_ ("Angle"), N_ ("Anticlockwise, seen from the axis’s tip."),
    .type = INLAY_DATA_FLOAT, .usual = { -180, 180 }, .unit = INLAY_UNIT_DEGREES },
};

static void
lower_rotate (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const InlayIr3 vector = inlay_input_numbers (node, 0);
  const InlayIr3 axis = inlay_ir3_normalize (b, inlay_input_numbers (node, 1));
  const InlayIr angle = inlay_ir_radians (b, inlay_input_float (node, 2));
  const InlayIr3 along = inlay_ir3_scale (b, axis, inlay_ir3_dot (b, axis, vector));
  const InlayIr3 kept =
      inlay_ir3_mix (b, along, vector, inlay_ir3_all (inlay_ir_emit (b, COS, angle)));
  const InlayIr3 swung =
      inlay_ir3_scale (b, inlay_ir3_cross (b, axis, vector), inlay_ir_emit (b, SIN, angle));

  *result = inlay_term_numbers (INLAY_DATA_VECTOR, inlay_ir3_each (b, inlay_ir_add, kept, swung));
}

const InlayNodeType inlay_rotate_node = {
  .name = "rotate",
  .label = N_ ("Rotate"),
  .help = N_ ("Turns a vector or a uv about an axis through the origin."),
  .keywords = N_ ("turn angle spin"),
  .family = INLAY_FAMILY_MATHS,
  INLAY_INPUTS (rotate_inputs),
  INLAY_OUTPUTS (vector_output),
  .lower = lower_rotate,
};
