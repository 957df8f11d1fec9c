/* Forward differentiation of the IR. Bump and image footprints both come from it, so neither
 * depends on the size of a pixel. */
#include "core/compile/kernel-slopes.h"

#define FIRST_FOOTPRINT_OPERAND 4

typedef struct {
  InlayBuilder *builder;
  guint axis;
  /* Values whose derivatives are wanted, the most urgent last. A chain of nodes can be far longer
   * than the C stack is deep. */
  GArray *pending;
} Differentiation;

static InlayIr
known_slope (const Differentiation *self, InlayIr value)
{
  return *inlay_builder_get_slope (self->builder, value, self->axis);
}

static InlayIr
input_slope (const Differentiation *self, guint input)
{
  InlayBuilder *b = self->builder;

  if (input < INLAY_POINT_NORMAL)
    return inlay_ir_input (b, INLAY_POINT_TANGENT + 3 * self->axis + input);
  if (input < INLAY_POINT_TANGENT)
    return inlay_ir_input (b,
                           INLAY_POINT_NORMAL_SLOPES + 3 * self->axis + input - INLAY_POINT_NORMAL);
  if (input == INLAY_POINT_UV || input == INLAY_POINT_UV + 1)
    return inlay_ir_input (b, INLAY_POINT_UV_SLOPES + 2 * self->axis + input - INLAY_POINT_UV);
  return inlay_ir_constant (b, 0);
}

static InlayIr
slope_of (const Differentiation *self, InlayIr value)
{
  InlayBuilder *b = self->builder;
  const InlayInstruction instruction = *inlay_builder_get (b, value);
  const InlayIr *x = instruction.operands;
  const InlayIr zero = inlay_ir_constant (b, 0);
  InlayIr d[3] = { zero, zero, zero };

  for (guint i = 0; i < MIN (3, inlay_op_get_info (instruction.op)->n_operands); i++)
    d[i] = known_slope (self, x[i]);

  switch (instruction.op) {
  case INLAY_OP_ADD:
    return inlay_ir_add (b, d[0], d[1]);
  case INLAY_OP_SUBTRACT:
    return inlay_ir_subtract (b, d[0], d[1]);
  case INLAY_OP_MULTIPLY:
  case INLAY_OP_MAD:
    return inlay_ir_mad (b, d[0], x[1], inlay_ir_mad (b, x[0], d[1], d[2]));
  case INLAY_OP_DIVIDE:
    return inlay_ir_divide (b, inlay_ir_subtract (b, d[0], inlay_ir_multiply (b, value, d[1])),
                            x[1]);
  /* A tie goes to the first operand, so a clamped value keeps its slope up to the very limit. */
  case INLAY_OP_MIN:
    return inlay_ir_emit (b, SELECT, inlay_ir_emit (b, LESS_EQUAL, x[0], x[1]), d[0], d[1]);
  case INLAY_OP_MAX:
    return inlay_ir_emit (b, SELECT, inlay_ir_emit (b, LESS_EQUAL, x[1], x[0]), d[0], d[1]);
  case INLAY_OP_ABS:
    return inlay_ir_emit (b, SELECT, inlay_ir_emit (b, LESS_EQUAL, zero, x[0]), d[0],
                          inlay_ir_negate (b, d[0]));
  case INLAY_OP_SQRT:
    return inlay_ir_divide (b, d[0], inlay_ir_add (b, value, value));
  case INLAY_OP_SIN:
    return inlay_ir_multiply (b, d[0], inlay_ir_emit (b, COS, x[0]));
  case INLAY_OP_COS:
    return inlay_ir_negate (b, inlay_ir_multiply (b, d[0], inlay_ir_emit (b, SIN, x[0])));
  case INLAY_OP_ATAN2:
    return inlay_ir_divide (
        b,
        inlay_ir_subtract (b, inlay_ir_multiply (b, d[0], x[1]), inlay_ir_multiply (b, x[0], d[1])),
        inlay_ir_mad (b, x[0], x[0], inlay_ir_multiply (b, x[1], x[1])));
  case INLAY_OP_EXP2:
    return inlay_ir_multiply (b, d[0], inlay_ir_times (b, value, (float) G_LN2));
  case INLAY_OP_LOG2:
    return inlay_ir_divide (b, d[0], inlay_ir_times (b, x[0], (float) G_LN2));
  case INLAY_OP_SELECT:
    return inlay_ir_emit (b, SELECT, x[0], d[1], d[2]);
  case INLAY_OP_INPUT:
    return input_slope (self, instruction.index);
  case INLAY_OP_EXTRACT:
    return inlay_kernel_slope (b, x[0], instruction.index, self->axis);
  default:
    return zero;
  }
}

/* Returns whether there were any. */
static gboolean
ask_for_operands (Differentiation *self, InlayIr value)
{
  const InlayInstruction *instruction = inlay_builder_get (self->builder, value);
  const guint before = self->pending->len;

  /* A kernel's coordinates are among its first three operands. */
  for (guint i = 0; i < MIN (3, inlay_op_get_info (instruction->op)->n_operands); i++)
    if (known_slope (self, instruction->operands[i]) == INLAY_IR_NONE)
      g_array_append_val (self->pending, instruction->operands[i]);
  return self->pending->len > before;
}

InlayIr
inlay_ir_derivative (InlayBuilder *b, InlayIr value, guint axis)
{
  const InlayIr earlier = *inlay_builder_get_slope (b, value, axis);

  if (earlier != INLAY_IR_NONE)
    return earlier;

  g_autoptr (GArray) pending = g_array_sized_new (FALSE, FALSE, sizeof (InlayIr), 32);
  Differentiation self = { b, axis, pending };

  g_array_append_val (pending, value);
  while (pending->len > 0) {
    const InlayIr next = g_array_index (pending, InlayIr, pending->len - 1);
    const gboolean flat = inlay_builder_is_known (b, next, NULL) ||
                          inlay_builder_get (b, next)->type == INLAY_IR_BOOL;

    if (known_slope (&self, next) == INLAY_IR_NONE) {
      if (!flat && ask_for_operands (&self, next))
        continue;

      const InlayIr slope = flat ? inlay_ir_constant (b, 0) : slope_of (&self, next);

      *inlay_builder_get_slope (b, next, axis) = slope;
    }
    pending->len--;
  }
  return known_slope (&self, value);
}

InlayIr
inlay_ir_without_slope (InlayBuilder *b, InlayIr value)
{
  const InlayIr zero = inlay_ir_constant (b, 0);

  for (guint axis = 0; axis < 2; axis++)
    *inlay_builder_get_slope (b, value, axis) = zero;
  return value;
}

InlayIr
inlay_ir_with_slopes_of (InlayBuilder *b, InlayIr value, InlayIr model)
{
  for (guint axis = 0; axis < 2; axis++) {
    const InlayIr slope = inlay_ir_derivative (b, model, axis);

    *inlay_builder_get_slope (b, value, axis) = slope;
  }
  return value;
}

InlayIr
inlay_ir_change_across (InlayBuilder *b, InlayIr value, guint footprint_axis)
{
  InlayIr change = inlay_ir_constant (b, 0);

  for (guint axis = 0; axis < 2; axis++) {
    const InlayIr slope = inlay_ir_derivative (b, value, axis);

    change = inlay_ir_mad (
        b, slope, inlay_ir_input (b, INLAY_POINT_FOOTPRINT + 2 * footprint_axis + axis), change);
  }
  return change;
}

InlayIr
inlay_ir_sample_image (InlayBuilder *b, InlayIr image, InlayIr u, InlayIr v, InlayWrap wrap)
{
  return inlay_ir_emit (b, IMAGE, image, u, v, inlay_ir_constant (b, (float) wrap),
                        inlay_ir_change_across (b, u, 0), inlay_ir_change_across (b, v, 0),
                        inlay_ir_change_across (b, u, 1), inlay_ir_change_across (b, v, 1));
}

InlayIr
inlay_ir_scale_footprint (InlayBuilder *b, InlayInstruction lookup, InlayIr factor)
{
  for (guint i = FIRST_FOOTPRINT_OPERAND; i < FIRST_FOOTPRINT_OPERAND + 4; i++)
    lookup.operands[i] = inlay_ir_multiply (b, lookup.operands[i], factor);
  return inlay_builder_emit (b, lookup);
}

InlayIr
inlay_ir_footprint (InlayBuilder *b, InlayIr value)
{
  const InlayIr first = inlay_ir_change_across (b, value, 0);

  return inlay_ir_hypot (b, first, inlay_ir_change_across (b, value, 1));
}
