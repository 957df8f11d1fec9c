/* Nodes that work on numbers, vectors and colours alike, one component at a time. */
#include "nodes/node.h"

enum {
  A,
  B,
  T
};

#define OPERAND(name, label, number)                                                               \
  {                                                                                                \
    name, label, N_ ("A number, a vector or a colour."),                                           \
        .type = INLAY_DATA_NUMERIC, .initial = { number, number, number }, .usual = { 0, 1 },      \
  }

static const InlayInput add_inputs[] = { OPERAND ("a", N_ ("A"), 0), OPERAND ("b", N_ ("B"), 0) };

static const InlayInput multiply_inputs[] = { OPERAND ("a", N_ ("A"), 1),
                                              OPERAND ("b", N_ ("B"), 1) };

static const InlayInput mix_inputs[] = {
  OPERAND ("a", N_ ("A"), 0),
  OPERAND ("b", N_ ("B"), 1),
  { "t", N_ ("Amount"), N_ ("0 gives A and 1 gives B. It is not clamped."),
    .type = INLAY_DATA_FLOAT, .initial = { 0.5 }, .usual = { 0, 1 } },
};

static const InlayOutput outputs[] = { { "value", N_ ("Value"), INLAY_DATA_NUMERIC } };

/* Leaves A in @result, with the wider of the two types, and returns B. */
static InlayIr3
lower_operands (InlayLowering *node, InlayTerm *result)
{
  *result = inlay_input (node, A);

  const InlayTerm second = inlay_input (node, B);

  result->type = MAX (result->type, second.type);
  return second.numbers;
}

static void
lower_add (InlayLowering *node, guint output, InlayTerm *result)
{
  const InlayIr3 second = lower_operands (node, result);

  result->numbers = inlay_ir3_each (node->builder, inlay_ir_add, result->numbers, second);
}

static void
lower_multiply (InlayLowering *node, guint output, InlayTerm *result)
{
  const InlayIr3 second = lower_operands (node, result);

  result->numbers = inlay_ir3_each (node->builder, inlay_ir_multiply, result->numbers, second);
}

static void
lower_mix (InlayLowering *node, guint output, InlayTerm *result)
{
  const InlayIr3 second = lower_operands (node, result);

  result->numbers =
      inlay_ir3_mix (node->builder, result->numbers, second, inlay_input_numbers (node, T));
}

const InlayNodeType inlay_add_node = {
  .name = "add",
  .label = N_ ("Add"),
  .help = N_ ("A + B, for each component."),
  .keywords = N_ ("plus sum offset"),
  .family = INLAY_FAMILY_MATHS,
  INLAY_INPUTS (add_inputs),
  INLAY_OUTPUTS (outputs),
  .lower = lower_add,
};

const InlayNodeType inlay_multiply_node = {
  .name = "multiply",
  .label = N_ ("Multiply"),
  .help = N_ ("A × B, for each component: tints a colour, or combines two masks."),
  .keywords = N_ ("times product scale tint"),
  .family = INLAY_FAMILY_MATHS,
  INLAY_INPUTS (multiply_inputs),
  INLAY_OUTPUTS (outputs),
  .lower = lower_multiply,
};

const InlayNodeType inlay_mix_node = {
  .name = "mix",
  .label = N_ ("Mix"),
  .help = N_ ("Blends from A to B."),
  .keywords = N_ ("lerp blend interpolate"),
  .family = INLAY_FAMILY_MATHS,
  INLAY_INPUTS (mix_inputs),
  INLAY_OUTPUTS (outputs),
  .lower = lower_mix,
};
