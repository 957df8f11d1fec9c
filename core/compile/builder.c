#include "core/compile/builder.h"

#include <math.h>
#include <string.h>

#include "core/compile/fold.h"
#include "core/compile/passes.h"

#define MAX_ARITHMETIC_OPERANDS 3
#define NEAR_BUCKET_BITS 14
/* What stands in no IF or LOOP has this for its block, since it is never closed. */
#define TOP_LEVEL INLAY_IR_ZERO

/* Each is true of all that the next is true of. */
typedef enum {
  VARIES,
  KNOWN,
  CONSTANT,
} Knowledge;

/* What is known of an instruction. */
typedef struct {
  /* Its type, as InlayOpInfo spells operands. */
  char letter;
  /* A Knowledge. */
  guint8 knowledge;
  /* Of an IF or LOOP: whether its end has been emitted. */
  guint8 is_closed;
  guint8 is_shared;
  float number;
  /* The IF or LOOP that it stands in. */
  InlayIr block;
  /* Of a value that equal instructions share: its hash, and the last before it in its bucket. */
  guint hash;
  InlayIr collision;
  InlayIr slopes[2];
} Value;

struct InlayBuilder {
  /* Of InlayInstruction. */
  GArray *code;
  Value *values;
  /* The last value of each bucket, or 0. */
  InlayIr *latest;
  guint length;
  /* Of those three arrays: a power of two. */
  guint capacity;
  InlayIr block;
  const InlayIr *inputs;
  gboolean has_given_up;
  /* If so, it has a single value, which stands for all. */
  gboolean is_rough;
};

static inline InlayInstruction *
instruction_at (const InlayBuilder *self, InlayIr value)
{
  return &g_array_index (self->code, InlayInstruction, value);
}

static inline gboolean
is_in_scope (const InlayBuilder *self, InlayIr value)
{
  return !self->values[self->values[value].block].is_closed;
}

static inline InlayIr *
get_bucket (const InlayBuilder *self, guint hash)
{
  return &self->latest[hash & (self->capacity - 1)];
}

static inline void
put_in_bucket (InlayBuilder *self, InlayIr value)
{
  InlayIr *bucket = get_bucket (self, self->values[value].hash);

  self->values[value].collision = *bucket;
  *bucket = value;
}

static void
make_room (InlayBuilder *self, guint count)
{
  g_array_set_size (self->code, count);
  self->values = g_renew (Value, self->values, count);
  g_free (self->latest);
  self->latest = g_new0 (InlayIr, count);
  self->capacity = count;
  for (InlayIr i = 0; i < self->length; i++)
    if (self->values[i].is_shared)
      put_in_bucket (self, i);
}

/* This and those below that take @n_operands read no more of them. They are inlined and their loops
 * unrolled, so that a short instruction stays in registers. */
G_ALWAYS_INLINE static inline InlayIr
append (InlayBuilder *self, InlayInstruction instruction, guint n_operands)
{
  static const char letters[] = {
    [INLAY_IR_VOID] = 0, [INLAY_IR_FLOAT] = 'f', [INLAY_IR_BOOL] = 'b', [INLAY_IR_QUAD] = 'q'
  };

  if (G_UNLIKELY (self->length == self->capacity))
    make_room (self, 4 * self->capacity);

  const InlayIr made = self->length++;
  InlayInstruction *copy = instruction_at (self, made);

  *copy = (InlayInstruction){ instruction.op, instruction.type, .index = instruction.index };
#pragma GCC unroll 16
  for (guint i = 0; i < n_operands; i++)
    copy->operands[i] = instruction.operands[i];
  self->values[made] = (Value){ letters[instruction.type], .block = self->block,
                                .slopes = { INLAY_IR_NONE, INLAY_IR_NONE } };
  return made;
}

static inline InlayIr
set_number (InlayBuilder *self, InlayIr value, Knowledge knowledge, float number)
{
  self->values[value].knowledge = knowledge;
  self->values[value].number = number;
  return value;
}

InlayBuilder *
inlay_builder_new_sized (guint length)
{
  InlayBuilder *self = g_new0 (InlayBuilder, 1);

  self->code = g_array_new (FALSE, FALSE, sizeof (InlayInstruction));
  self->block = TOP_LEVEL;
  make_room (self, 1u << g_bit_storage (length + INLAY_IR_TRUE));
  for (InlayIr i = INLAY_IR_ZERO; i <= INLAY_IR_TRUE; i++) {
    const InlayInstruction constant = { INLAY_OP_CONSTANT,
                                        i < INLAY_IR_FALSE ? INLAY_IR_FLOAT : INLAY_IR_BOOL,
                                        .number = i == INLAY_IR_ONE || i == INLAY_IR_TRUE };

    set_number (self, append (self, constant, 0), CONSTANT, constant.number);
  }
  return self;
}

InlayBuilder *
inlay_builder_new (void)
{
  return inlay_builder_new_sized (1000);
}

InlayBuilder *
inlay_builder_new_rough (void)
{
  static const InlayInstruction unknown = { .op = INLAY_OP_LOAD, .type = INLAY_IR_FLOAT };
  InlayBuilder *self = g_new0 (InlayBuilder, 1);

  self->code = g_array_append_val (g_array_new (FALSE, FALSE, sizeof unknown), unknown);
  self->values = g_new0 (Value, 1);
  self->length = INLAY_IR_TRUE + 1;
  self->is_rough = TRUE;
  return self;
}

void
inlay_builder_free (InlayBuilder *self)
{
  g_clear_pointer (&self->code, g_array_unref);
  g_free (self->values);
  g_free (self->latest);
  g_free (self);
}

G_ALWAYS_INLINE static inline gboolean
same_instruction (const InlayInstruction *a, InlayInstruction b, guint n_operands)
{
  gboolean same = a->op == b.op && a->index == b.index;

#pragma GCC unroll 16
  for (guint i = 0; i < n_operands; i++)
    same = same && a->operands[i] == b.operands[i];
  return same;
}

/* Most instructions use a recent value. Their buckets lie near @after, and so stay in the cache. */
G_ALWAYS_INLINE static inline guint
hash_instruction (InlayInstruction instruction, guint n_operands, InlayIr after)
{
  guint hash = (instruction.op + (instruction.index ^ instruction.index >> 15) * 64) * 0x9e3779b1u;

#pragma GCC unroll 16
  for (guint i = 0; i < n_operands; i++)
    hash = (hash + instruction.operands[i]) * 0x9e3779b1u;
  return after > INLAY_IR_TRUE ? after + (hash >> (32 - NEAR_BUCKET_BITS)) : hash >> 8;
}

/* Returns an equal instruction that is still in scope, or else a new one. None can stand at or
 * before @after, and not looking there spares a large builder most of its cache misses. */
G_ALWAYS_INLINE static inline InlayIr
intern (InlayBuilder *self, InlayInstruction instruction, guint n_operands, InlayIr after)
{
  const guint hash = hash_instruction (instruction, n_operands, after);

  for (InlayIr i = *get_bucket (self, hash); i > after; i = self->values[i].collision) {
    if (self->values[i].hash != hash ||
        !same_instruction (instruction_at (self, i), instruction, n_operands))
      continue;
    if (is_in_scope (self, i))
      return i;
    /* Any earlier copy was out of scope when this one was made. */
    break;
  }

  const InlayIr made = append (self, instruction, n_operands);

  self->values[made].is_shared = TRUE;
  self->values[made].hash = hash;
  put_in_bucket (self, made);
  return made;
}

/* GLSL has no way to write what is not finite, and -0 would not merge with 0. */
static inline float
representable (float number)
{
  return isnan (number) ? 0.0f : CLAMP (number, -G_MAXFLOAT, G_MAXFLOAT) + 0.0f;
}

InlayIr
inlay_builder_emit_constant (InlayBuilder *self, InlayIrType type, float number)
{
  const InlayInstruction constant = { INLAY_OP_CONSTANT, type, .number = representable (number) };

  if (self->is_rough)
    return self->length++;
  if (self->has_given_up)
    return type == INLAY_IR_BOOL ? INLAY_IR_FALSE : INLAY_IR_ZERO;
  if (type == INLAY_IR_BOOL)
    return constant.number != 0 ? INLAY_IR_TRUE : INLAY_IR_FALSE;
  if (constant.number == 0 || constant.number == 1)
    return inlay_ir_constant (self, constant.number);
  return set_number (self, intern (self, constant, 0, 0), CONSTANT, constant.number);
}

InlayIr
inlay_ir_parameter (InlayBuilder *self, gconstpointer owner, guint key, float number)
{
  InlayInstruction parameter = { INLAY_OP_PARAMETER, INLAY_IR_FLOAT, .index = key };

  if (self->is_rough)
    return self->length++;
  if (self->has_given_up)
    return INLAY_IR_ZERO;
  memcpy (parameter.operands, &owner, sizeof owner);
  return set_number (self, intern (self, parameter, sizeof owner / sizeof (InlayIr), 0), KNOWN,
                     representable (number));
}

static inline gboolean
commutes (InlayOp op)
{
  return op == INLAY_OP_ADD || op == INLAY_OP_MULTIPLY || op == INLAY_OP_MAD ||
         op == INLAY_OP_EQUAL || op == INLAY_OP_AND || op == INLAY_OP_OR;
}

/* Returns a simpler value that is equal wherever the operands are finite, or INLAY_IR_NONE. What
 * commutes is in order, so a zero or a one comes first. */
static inline InlayIr
simplify (InlayBuilder *self, InlayOp op, InlayIr x, InlayIr y, InlayIr z)
{
  switch (op) {
  case INLAY_OP_ADD:
    return x == INLAY_IR_ZERO ? y : INLAY_IR_NONE;
  case INLAY_OP_SUBTRACT:
    return x == y ? INLAY_IR_ZERO : y == INLAY_IR_ZERO ? x : INLAY_IR_NONE;
  case INLAY_OP_MULTIPLY:
    return x == INLAY_IR_ZERO ? x : x == INLAY_IR_ONE ? y : INLAY_IR_NONE;
  case INLAY_OP_AND:
    return x == INLAY_IR_FALSE ? x : x == INLAY_IR_TRUE ? y : INLAY_IR_NONE;
  case INLAY_OP_MAD:
    if (x == INLAY_IR_ZERO)
      return z;
    if (z == INLAY_IR_ZERO)
      return inlay_ir_emit (self, MULTIPLY, x, y);
    return x == INLAY_IR_ONE || (self->values[x].knowledge && self->values[y].knowledge)
               ? inlay_ir_emit (self, ADD, inlay_ir_emit (self, MULTIPLY, x, y), z)
               : INLAY_IR_NONE;
  case INLAY_OP_DIVIDE:
    return x == INLAY_IR_ZERO || y == INLAY_IR_ONE ? x : INLAY_IR_NONE;
  case INLAY_OP_MIN:
  case INLAY_OP_MAX:
    return x == y ? x : INLAY_IR_NONE;
  case INLAY_OP_SELECT:
    return x == INLAY_IR_TRUE || y == z ? y : x == INLAY_IR_FALSE ? z : INLAY_IR_NONE;
  default:
    return INLAY_IR_NONE;
  }
}

static inline void
check_operand (const InlayBuilder *self, InlayOp op, guint index, InlayIr value)
{
  const InlayOpInfo *info = inlay_op_get_info (op);

  if (index < info->n_operands)
    g_assert (value < self->length && self->values[value].letter == info->operands[index] &&
              is_in_scope (self, value));
}

static float
fold (const InlayBuilder *self, InlayOp op, InlayIr x, InlayIr y, InlayIr z)
{
  const float numbers[] = { self->values[x].number, self->values[y].number,
                            self->values[z].number };

  return representable (inlay_op_fold (op, numbers));
}

InlayIr
inlay_builder_calculate (InlayBuilder *self, InlayOp op, InlayIr x, InlayIr y, InlayIr z)
{
  const InlayIrType type = inlay_op_get_info (op)->result;

  if (self->is_rough)
    return self->length++;
  if (self->has_given_up)
    return inlay_builder_emit_constant (self, type, 0);
  if (x > y && commutes (op)) {
    const InlayIr first = x;

    x = y;
    y = first;
  }

  const InlayIr simpler = simplify (self, op, x, y, z);

  if (simpler != INLAY_IR_NONE)
    return simpler;
  check_operand (self, op, 0, x);
  check_operand (self, op, 1, y);
  check_operand (self, op, 2, z);

  const Knowledge knowledge =
      MIN (MIN (self->values[x].knowledge, self->values[y].knowledge), self->values[z].knowledge);

  if (knowledge == CONSTANT)
    return inlay_builder_emit_constant (self, type, fold (self, op, x, y, z));

  const InlayIr result = intern (self, (InlayInstruction){ op, type, .operands = { x, y, z } },
                                 MAX_ARITHMETIC_OPERANDS, MAX (MAX (x, y), z));

  return knowledge == KNOWN ? set_number (self, result, KNOWN, fold (self, op, x, y, z)) : result;
}

InlayIr
inlay_builder_emit_other (InlayBuilder *self, InlayInstruction *instruction)
{
  const InlayOpInfo *info = inlay_op_get_info (instruction->op);

  if (self->is_rough)
    return self->length++;
  if (instruction->op == INLAY_OP_CONSTANT)
    return inlay_builder_emit_constant (self, instruction->type, instruction->number);
  if (self->has_given_up && info->result != INLAY_IR_VOID)
    return inlay_builder_emit_constant (self, info->result, 0);
  if (instruction->op == INLAY_OP_INPUT && self->inputs != NULL &&
      instruction->index < INLAY_N_POINT_INPUTS)
    return self->inputs[instruction->index];

  InlayIr newest = 0;

  for (guint i = 0; i < info->n_operands; i++) {
    check_operand (self, instruction->op, i, instruction->operands[i]);
    newest = MAX (newest, instruction->operands[i]);
  }
  instruction->type = info->result;
  if (info->result == INLAY_IR_QUAD)
    instruction->index = 0;

  switch (instruction->op) {
  case INLAY_OP_IF:
  case INLAY_OP_LOOP:
    self->block = append (self, *instruction, 1);
    return self->block;
  case INLAY_OP_END_IF:
  case INLAY_OP_END_LOOP:
    self->values[self->block].is_closed = TRUE;
    self->block = self->values[self->block].block;
    return append (self, *instruction, 0);
  case INLAY_OP_LOAD:
  case INLAY_OP_LEAF_COUNT:
    return append (self, *instruction, 0);
  case INLAY_OP_INPUT:
  case INLAY_OP_EXTRACT:
  case INLAY_OP_TABLE:
    return intern (self, *instruction, 1, newest);
  default:
    return info->result == INLAY_IR_VOID ? append (self, *instruction, INLAY_MAX_OPERANDS)
                                         : intern (self, *instruction, INLAY_MAX_OPERANDS, newest);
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
  return instruction_at (self, self->is_rough ? 0 : value);
}

guint
inlay_builder_get_length (const InlayBuilder *self)
{
  return self->length;
}

gboolean
inlay_builder_is_known (const InlayBuilder *self, InlayIr value, float *number)
{
  const Value *found = &self->values[self->is_rough ? 0 : value];

  if (number != NULL)
    *number = found->number;
  return found->knowledge >= KNOWN;
}

InlayIr *
inlay_builder_get_slope (InlayBuilder *self, InlayIr value, guint axis)
{
  if (self->is_rough) {
    self->values->slopes[axis] = self->length++;
    return &self->values->slopes[axis];
  }

  InlayIr *slope = &self->values[value].slopes[axis];

  /* It may have been worked out in a block that has ended since. */
  if (*slope != INLAY_IR_NONE && !is_in_scope (self, *slope))
    *slope = INLAY_IR_NONE;
  return slope;
}

GArray *
inlay_builder_steal_code (InlayBuilder *self)
{
  g_assert (self->block == TOP_LEVEL);
  for (InlayIr i = 0; i < self->length; i++) {
    InlayInstruction *instruction = instruction_at (self, i);

    if (self->values[i].knowledge == KNOWN)
      *instruction = (InlayInstruction){ INLAY_OP_PARAMETER, instruction->type,
                                         .number = self->values[i].number };
  }
  return g_array_set_size (g_steal_pointer (&self->code), self->length);
}
