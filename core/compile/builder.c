#include "core/compile/builder.h"

#include <math.h>
#include <string.h>

#include "core/compile/fold.h"
#include "core/compile/passes.h"

typedef struct {
  InlayInstruction instruction;
  gboolean known;
  float number;
  /* The IF or LOOP that it stands in, or INLAY_IR_NONE. */
  InlayIr block;
  /* Of an IF or LOOP: whether its end has been emitted. */
  gboolean closed;
  /* Of a value that equal instructions share: its hash, and the last before it in its bucket. */
  gboolean is_shared;
  guint hash;
  InlayIr collision;
  InlayIr slopes[2];
} Value;

struct InlayBuilder {
  Value *values;
  guint length;
  /* The last value of each bucket. */
  InlayIr *latest;
  /* Of both arrays: a power of two. */
  guint capacity;
  InlayIr block;
  const InlayIr *inputs;
  gboolean has_given_up;
  /* If so, it has a single value, which stands for all. */
  gboolean is_rough;
};

static inline Value *
value_at (const InlayBuilder *self, InlayIr value)
{
  return &self->values[value];
}

static inline gboolean
is_in_scope (const InlayBuilder *self, const Value *value)
{
  return value->block == INLAY_IR_NONE || !value_at (self, value->block)->closed;
}

static inline InlayIr *
get_bucket (const InlayBuilder *self, guint hash)
{
  return &self->latest[(hash ^ hash >> 16) & (self->capacity - 1)];
}

static inline void
put_in_bucket (InlayBuilder *self, InlayIr value)
{
  InlayIr *bucket = get_bucket (self, value_at (self, value)->hash);

  value_at (self, value)->collision = *bucket;
  *bucket = value;
}

static void
make_room (InlayBuilder *self, guint count)
{
  self->values = g_renew (Value, self->values, count);
  self->latest = g_renew (InlayIr, self->latest, count);
  self->capacity = count;
  for (guint i = 0; i < count; i++)
    self->latest[i] = INLAY_IR_NONE;
  for (InlayIr i = 0; i < self->length; i++)
    if (value_at (self, i)->is_shared)
      put_in_bucket (self, i);
}

InlayBuilder *
inlay_builder_new (void)
{
  InlayBuilder *self = g_new0 (InlayBuilder, 1);

  make_room (self, 512);
  self->block = INLAY_IR_NONE;
  return self;
}

InlayBuilder *
inlay_builder_new_rough (void)
{
  InlayBuilder *self = g_new0 (InlayBuilder, 1);

  self->values = g_new0 (Value, 1);
  self->values->instruction = (InlayInstruction){ .op = INLAY_OP_LOAD, .type = INLAY_IR_FLOAT };
  self->is_rough = TRUE;
  return self;
}

void
inlay_builder_free (InlayBuilder *self)
{
  g_free (self->values);
  g_free (self->latest);
  g_free (self);
}

static inline InlayIr
append (InlayBuilder *self, const InlayInstruction *instruction)
{
  if (self->length == self->capacity)
    make_room (self, 4 * self->capacity);

  Value *value = value_at (self, self->length);

  value->instruction = *instruction;
  value->known = value->closed = value->is_shared = FALSE;
  value->number = 0;
  value->block = self->block;
  value->slopes[0] = value->slopes[1] = INLAY_IR_NONE;
  return self->length++;
}

static gboolean
same_instruction (const InlayInstruction *a, const InlayInstruction *b)
{
  return a->op == b->op && a->type == b->type && a->index == b->index &&
         memcmp (a->operands, b->operands, sizeof a->operands) == 0;
}

/* Each word has a factor of its own, so that no product waits for another. */
static inline guint
hash_instruction (const InlayInstruction *instruction)
{
  guint factor = 0x85ebca6bu;
  guint hash =
      instruction->op * 0x9e3779b1u + (instruction->index ^ instruction->index >> 15) * factor;

#pragma GCC unroll 16
  for (guint i = 0; i < INLAY_MAX_OPERANDS; i++) {
    factor *= 0x85ebca6bu;
    hash += instruction->operands[i] * factor;
  }
  return hash;
}

/* Returns an equal instruction that is still in scope, or else a new one. None can stand before
 * @earliest, and not looking there spares a large builder most of its cache misses. */
static InlayIr
intern (InlayBuilder *self, const InlayInstruction *instruction, InlayIr earliest)
{
  const guint hash = hash_instruction (instruction);

  for (InlayIr i = *get_bucket (self, hash); i != INLAY_IR_NONE && i >= earliest;
       i = value_at (self, i)->collision) {
    const Value *value = value_at (self, i);

    if (value->hash != hash || !same_instruction (&value->instruction, instruction))
      continue;
    if (is_in_scope (self, value))
      return i;
    /* Any earlier copy was out of scope when this one was made. */
    break;
  }

  const InlayIr made = append (self, instruction);

  value_at (self, made)->is_shared = TRUE;
  value_at (self, made)->hash = hash;
  put_in_bucket (self, made);
  return made;
}

static InlayIr
intern_known (InlayBuilder *self, const InlayInstruction *instruction, float number)
{
  const InlayIr result = intern (self, instruction, 0);

  value_at (self, result)->known = TRUE;
  value_at (self, result)->number = number;
  return result;
}

/* GLSL has no way to write what is not finite, and -0 would not merge with 0. */
static float
representable (float number)
{
  return isnan (number) ? 0.0f : CLAMP (number, -G_MAXFLOAT, G_MAXFLOAT) + 0.0f;
}

static InlayIr
typed_constant (InlayBuilder *self, InlayIrType type, float number)
{
  if (self->is_rough)
    return self->length++;

  const InlayInstruction constant = { INLAY_OP_CONSTANT, type, .number = representable (number) };

  return intern_known (self, &constant, constant.number);
}

InlayIr
inlay_ir_constant (InlayBuilder *self, float number)
{
  return typed_constant (self, INLAY_IR_FLOAT, number);
}

InlayIr
inlay_ir_parameter (InlayBuilder *self, gconstpointer owner, guint key, float number)
{
  if (self->is_rough)
    return self->length++;

  InlayInstruction parameter = { INLAY_OP_PARAMETER, INLAY_IR_FLOAT, .index = key };

  memcpy (parameter.operands, &owner, sizeof owner);
  return intern_known (self, &parameter, representable (number));
}

static inline gboolean
is_constant (const InlayBuilder *self, InlayIr value, float number)
{
  const InlayInstruction *instruction = &value_at (self, value)->instruction;

  return instruction->op == INLAY_OP_CONSTANT && instruction->number == number;
}

static InlayIr
simplify_product (InlayBuilder *self, InlayIr a, InlayIr b)
{
  if (is_constant (self, a, 0) || is_constant (self, b, 1))
    return a;
  if (is_constant (self, b, 0) || is_constant (self, a, 1))
    return b;
  return INLAY_IR_NONE;
}

static InlayIr
simplify_mad (InlayBuilder *self, InlayIr a, InlayIr b, InlayIr c)
{
  if (is_constant (self, c, 0) || simplify_product (self, a, b) != INLAY_IR_NONE ||
      (value_at (self, a)->known && value_at (self, b)->known))
    return inlay_ir_emit (self, ADD, inlay_ir_emit (self, MULTIPLY, a, b), c);
  return INLAY_IR_NONE;
}

/* Returns a simpler value that is equal wherever the operands are finite, or INLAY_IR_NONE. */
static InlayIr
simplify (InlayBuilder *self, const InlayInstruction *instruction)
{
  const InlayIr a = instruction->operands[0];
  const InlayIr b = instruction->operands[1];
  const InlayIr c = instruction->operands[2];

  switch (instruction->op) {
  case INLAY_OP_ADD:
    return is_constant (self, a, 0) ? b : is_constant (self, b, 0) ? a : INLAY_IR_NONE;
  case INLAY_OP_SUBTRACT:
    return a == b ? inlay_ir_constant (self, 0) : is_constant (self, b, 0) ? a : INLAY_IR_NONE;
  case INLAY_OP_MULTIPLY:
  case INLAY_OP_AND:
    return simplify_product (self, a, b);
  case INLAY_OP_MAD:
    return simplify_mad (self, a, b, c);
  case INLAY_OP_DIVIDE:
    return is_constant (self, a, 0) || is_constant (self, b, 1) ? a : INLAY_IR_NONE;
  case INLAY_OP_MIN:
  case INLAY_OP_MAX:
    return a == b ? a : INLAY_IR_NONE;
  case INLAY_OP_SELECT:
    return is_constant (self, a, 1) || b == c ? b : is_constant (self, a, 0) ? c : INLAY_IR_NONE;
  default:
    return INLAY_IR_NONE;
  }
}

static gboolean
commutes (InlayOp op)
{
  return op == INLAY_OP_ADD || op == INLAY_OP_MULTIPLY || op == INLAY_OP_MAD ||
         op == INLAY_OP_EQUAL || op == INLAY_OP_AND || op == INLAY_OP_OR;
}

static InlayIr
emit_arithmetic (InlayBuilder *self, InlayInstruction *instruction, guint n_operands)
{
  float numbers[3] = { 0 };
  gboolean known = TRUE;
  gboolean constant = TRUE;

  if (commutes (instruction->op) && instruction->operands[0] > instruction->operands[1]) {
    const InlayIr first = instruction->operands[0];

    instruction->operands[0] = instruction->operands[1];
    instruction->operands[1] = first;
  }

  const InlayIr simpler = simplify (self, instruction);

  if (simpler != INLAY_IR_NONE)
    return simpler;

  InlayIr newest = 0;

  for (guint i = 0; i < n_operands; i++) {
    const Value *operand = value_at (self, instruction->operands[i]);

    newest = MAX (newest, instruction->operands[i]);
    numbers[i] = operand->number;
    known &= operand->known;
    constant &= operand->instruction.op == INLAY_OP_CONSTANT;
  }
  if (!known)
    return intern (self, instruction, newest);

  const float number = representable (inlay_op_fold (instruction->op, numbers));

  return constant ? typed_constant (self, instruction->type, number)
                  : intern_known (self, instruction, number);
}

static void
check_operands (const InlayBuilder *self, const InlayInstruction *instruction,
                const InlayOpInfo *info)
{
  static const char letters[] = {
    [INLAY_IR_VOID] = 0, [INLAY_IR_FLOAT] = 'f', [INLAY_IR_BOOL] = 'b', [INLAY_IR_QUAD] = 'q'
  };

  for (guint i = 0; i < info->n_operands; i++) {
    g_assert (instruction->operands[i] < self->length);

    const Value *operand = value_at (self, instruction->operands[i]);

    g_assert (letters[operand->instruction.type] == info->operands[i]);
    g_assert (is_in_scope (self, operand));
  }
}

InlayIr
inlay_builder_emit (InlayBuilder *self, InlayInstruction instruction)
{
  if (self->is_rough)
    return self->length++;
  if (instruction.op == INLAY_OP_CONSTANT)
    return typed_constant (self, instruction.type, instruction.number);

  if (instruction.op == INLAY_OP_INPUT && self->inputs != NULL &&
      instruction.index < INLAY_N_POINT_INPUTS)
    return self->inputs[instruction.index];

  const InlayOpInfo *info = inlay_op_get_info (instruction.op);

  check_operands (self, &instruction, info);
  instruction.type = info->result;
  if (instruction.type == INLAY_IR_QUAD)
    instruction.index = 0;
  if (inlay_op_is_arithmetic (instruction.op))
    return self->has_given_up ? typed_constant (self, instruction.type, 0)
                              : emit_arithmetic (self, &instruction, info->n_operands);

  switch (instruction.op) {
  case INLAY_OP_IF:
  case INLAY_OP_LOOP:
    self->block = append (self, &instruction);
    return self->block;
  case INLAY_OP_END_IF:
  case INLAY_OP_END_LOOP:
    value_at (self, self->block)->closed = TRUE;
    self->block = value_at (self, self->block)->block;
    return append (self, &instruction);
  case INLAY_OP_LOAD:
  case INLAY_OP_LEAF_COUNT:
    return append (self, &instruction);
  default:
    return instruction.type == INLAY_IR_VOID ? append (self, &instruction)
                                             : intern (self, &instruction, 0);
  }
}

void
inlay_builder_give_up (InlayBuilder *self)
{
  self->has_given_up = TRUE;
}

void
inlay_builder_replace_inputs (InlayBuilder *self, const InlayIr *inputs)
{
  self->inputs = inputs;
}

InlayIr
inlay_builder_copy (InlayBuilder *self, const InlayInstruction *instruction, const InlayIr *renamed)
{
  InlayInstruction copy = *instruction;

  for (guint i = inlay_op_get_info (copy.op)->n_operands; i-- > 0;)
    copy.operands[i] = renamed[copy.operands[i]];
  return inlay_builder_emit (self, copy);
}

const InlayInstruction *
inlay_builder_get (const InlayBuilder *self, InlayIr value)
{
  return &value_at (self, self->is_rough ? 0 : value)->instruction;
}

guint
inlay_builder_get_length (const InlayBuilder *self)
{
  return self->length;
}

gboolean
inlay_builder_is_known (const InlayBuilder *self, InlayIr value, float *number)
{
  const Value *found = value_at (self, self->is_rough ? 0 : value);

  if (number != NULL)
    *number = found->number;
  return found->known;
}

InlayIr *
inlay_builder_get_slope (InlayBuilder *self, InlayIr value, guint axis)
{
  if (self->is_rough) {
    self->values->slopes[axis] = self->length++;
    return &self->values->slopes[axis];
  }

  InlayIr *slope = &value_at (self, value)->slopes[axis];

  /* It may have been worked out in a block that has ended since. */
  if (*slope != INLAY_IR_NONE && !is_in_scope (self, value_at (self, *slope)))
    *slope = INLAY_IR_NONE;
  return slope;
}

GArray *
inlay_builder_to_code (const InlayBuilder *self)
{
  GArray *code = g_array_sized_new (FALSE, FALSE, sizeof (InlayInstruction), self->length);

  g_assert (self->block == INLAY_IR_NONE);
  g_array_set_size (code, self->length);
  for (InlayIr i = 0; i < self->length; i++) {
    const Value *value = value_at (self, i);
    InlayInstruction *instruction = &g_array_index (code, InlayInstruction, i);

    if (value->known && value->instruction.op != INLAY_OP_CONSTANT)
      *instruction = (InlayInstruction){ INLAY_OP_PARAMETER, value->instruction.type,
                                         .number = value->number };
    else
      *instruction = value->instruction;
  }
  return code;
}
