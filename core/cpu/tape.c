/* Linear-scan register allocation. Few registers keep a block's work in the first-level cache. */
#include "core/cpu/tape.h"

#define NONE G_MAXUINT
#define FIRST_VARIABLE (INLAY_SPARE_REGISTER + 1)

typedef struct {
  /* The last instruction during which it must stay. */
  guint last_use;
  /* The next value with the same last use that owns a register. */
  guint next_to_expire;
  /* The first value that owns a register and is last used by this instruction. */
  guint expiring;
  /* Of a LOOP, its END_LOOP. */
  guint end;
  /* Of a LOAD, the next STORE to its variable. */
  guint next_store;
  /* Of a quad, the first EXTRACT of each part, which owns its register. */
  guint parts[4];
  InlayOperand operand;
} Value;

typedef struct {
  InlayTape *tape;
  const InlayInstruction *code;
  guint length;
  Value *values;
  /* Of InlayOperand. */
  GArray *free_registers;
  /* Of guint: for each open block, the step that leaves it early, after a loop's LOOP. */
  GArray *open_steps;
} Allocator;

static guint
pop (GArray *stack)
{
  const guint top = g_array_index (stack, guint, stack->len - 1);

  g_array_set_size (stack, stack->len - 1);
  return top;
}

static void
find_ends_and_stores (Allocator *self)
{
  g_autoptr (GArray) ends = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autofree guint *next_store = g_new (guint, self->tape->program->n_variables + 1);

  memset (next_store, 0xff, (self->tape->program->n_variables + 1) * sizeof *next_store);
  for (guint i = self->length; i-- > 0;) {
    const InlayInstruction *instruction = &self->code[i];

    self->values[i] =
        (Value){ .last_use = i, .expiring = NONE, .parts = { NONE, NONE, NONE, NONE } };
    if (instruction->op == INLAY_OP_END_LOOP)
      g_array_append_val (ends, i);
    else if (instruction->op == INLAY_OP_LOOP)
      self->values[i].end = pop (ends);
    else if (instruction->op == INLAY_OP_STORE)
      next_store[instruction->index] = i;
    else if (instruction->op == INLAY_OP_LOAD)
      self->values[i].next_store = next_store[instruction->index];
  }
}

/* Where the first EXTRACT of the same part as @extract is noted. */
static guint *
get_part (const Allocator *self, const InlayInstruction *extract)
{
  return &self->values[extract->operands[0]].parts[extract->index];
}

/* @loops holds the LOOP of each loop that is open at @use. */
static void
keep_until (Allocator *self, InlayIr value, guint use, const GArray *loops)
{
  const InlayInstruction *instruction = &self->code[value];
  /* A part is written by its quad's step, which may stand outside the loop that extracts it. */
  const gboolean is_part = instruction->op == INLAY_OP_EXTRACT;
  const guint made = is_part ? instruction->operands[0] : value;
  Value *owner = &self->values[is_part ? *get_part (self, instruction) : value];

  /* What is made outside a loop is needed again on its next round. */
  for (guint k = loops->len; k-- > 0 && g_array_index (loops, guint, k) > made;)
    use = self->values[g_array_index (loops, guint, k)].end;
  owner->last_use = MAX (owner->last_use, use);
}

static void
find_last_uses (Allocator *self)
{
  g_autoptr (GArray) loops = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < self->length; i++) {
    const InlayInstruction *instruction = &self->code[i];

    if (instruction->op == INLAY_OP_LOOP)
      g_array_append_val (loops, i);
    else if (instruction->op == INLAY_OP_END_LOOP)
      pop (loops);
    else if (instruction->op == INLAY_OP_EXTRACT)
      *get_part (self, instruction) = MIN (*get_part (self, instruction), i);

    for (guint j = 0; j < inlay_op_get_info (instruction->op)->n_operands; j++)
      keep_until (self, instruction->operands[j],
                  instruction->op == INLAY_OP_OUTPUT ? self->length : i, loops);
  }
}

static InlayOperand
add_constant (Allocator *self, float number)
{
  g_array_append_val (self->tape->constants, number);
  return -(InlayOperand) self->tape->constants->len;
}

static InlayOperand
take_register (Allocator *self, guint value)
{
  Value *owner = &self->values[value];

  owner->operand = (InlayOperand) (self->free_registers->len > 0 ? pop (self->free_registers)
                                                                 : self->tape->n_registers++);
  if (owner->last_use < self->length) {
    owner->next_to_expire = self->values[owner->last_use].expiring;
    self->values[owner->last_use].expiring = value;
  }
  return owner->operand;
}

/* Returns FALSE if the instruction needs a step of its own. */
static gboolean
resolve_without_step (Allocator *self, guint i)
{
  const InlayInstruction *instruction = &self->code[i];
  const InlayInstruction *first = &self->code[instruction->operands[0]];
  Value *value = &self->values[i];
  const union {
    guint32 bits;
    float number;
  } truth = { .bits = G_MAXUINT32 };

  switch (instruction->op) {
  case INLAY_OP_CONSTANT:
    value->operand = add_constant (
        self, instruction->type == INLAY_IR_BOOL && instruction->number != 0 ? truth.number
                                                                             : instruction->number);
    return TRUE;
  case INLAY_OP_INPUT:
    value->operand = (InlayOperand) instruction->index;
    self->tape->inputs |= (guint64) 1 << instruction->index;
    return TRUE;
  case INLAY_OP_OUTPUT:
    self->tape->outputs[instruction->index] = self->values[instruction->operands[0]].operand;
    return TRUE;
  case INLAY_OP_EXTRACT:
    value->operand = self->values[*get_part (self, instruction)].operand;
    return TRUE;
  case INLAY_OP_LOAD:
    /* Until the variable changes, it can be read where it is. */
    value->operand = (InlayOperand) (FIRST_VARIABLE + instruction->index);
    return value->next_store >= value->last_use;
  case INLAY_OP_TABLE:
    for (guint part = 0; part < 4 && first->op == INLAY_OP_CONSTANT; part++)
      if (value->parts[part] != NONE)
        self->values[value->parts[part]].operand =
            add_constant (self, self->tape->program->table[(guint) first->number][part]);
    return first->op == INLAY_OP_CONSTANT;
  default:
    return FALSE;
  }
}

static void
pair_blocks (Allocator *self, InlayStep *step)
{
  const guint here = self->tape->steps->len;

  if (step->op == INLAY_OP_IF || step->op == INLAY_OP_LOOP || step->op == INLAY_OP_WHILE)
    g_array_append_val (self->open_steps, here);
  if (step->op == INLAY_OP_END_IF || step->op == INLAY_OP_END_LOOP)
    g_array_index (self->tape->steps, InlayStep, pop (self->open_steps)).partner = here;
  if (step->op == INLAY_OP_END_LOOP)
    step->partner = pop (self->open_steps);
  self->tape->depth = MAX (self->tape->depth, self->open_steps->len);
}

static void
add_step (Allocator *self, guint i)
{
  const InlayInstruction *instruction = &self->code[i];
  const InlayOperand variable = (InlayOperand) (FIRST_VARIABLE + instruction->index);
  InlayStep step = { .op = instruction->op };

  for (guint j = 0; j < inlay_op_get_info (step.op)->n_operands; j++)
    step.operands[j] = self->values[instruction->operands[j]].operand;

  if (instruction->type == INLAY_IR_QUAD) {
    step.live = instruction->index;
    for (guint part = 0; part < 4; part++) {
      const guint extract = self->values[i].parts[part];

      step.results[part] = extract == NONE ? INLAY_SPARE_REGISTER : take_register (self, extract);
    }
  } else if (instruction->type != INLAY_IR_VOID) {
    step.results[0] = take_register (self, i);
  }

  if (step.op == INLAY_OP_LOAD)
    step.operands[0] = variable;
  else if (step.op == INLAY_OP_STORE)
    step.results[0] = variable;
  pair_blocks (self, &step);
  g_array_append_val (self->tape->steps, step);
}

InlayTape *
inlay_tape_new (const InlayProgram *program)
{
  InlayTape *tape = g_new0 (InlayTape, 1);
  g_autofree Value *values = g_new0 (Value, program->n_instructions);
  g_autoptr (GArray) free_registers = g_array_new (FALSE, FALSE, sizeof (InlayOperand));
  g_autoptr (GArray) open_steps = g_array_new (FALSE, FALSE, sizeof (guint));
  Allocator self = { tape,   program->instructions, program->n_instructions,
                     values, free_registers,        open_steps };

  tape->program = program;
  tape->steps = g_array_new (FALSE, FALSE, sizeof (InlayStep));
  tape->constants = g_array_new (FALSE, FALSE, sizeof (float));
  tape->n_registers = FIRST_VARIABLE + program->n_variables;
  inlay_texture_set_init (&tape->textures, program->textures, program->n_textures);

  find_ends_and_stores (&self);
  find_last_uses (&self);
  for (guint i = 0; i < self.length; i++) {
    /* A step reads a point's operands before it writes its results, so they may share registers. */
    for (guint value = values[i].expiring; value != NONE; value = values[value].next_to_expire)
      g_array_append_val (free_registers, values[value].operand);
    if (!resolve_without_step (&self, i))
      add_step (&self, i);
  }
  return tape;
}

void
inlay_tape_free (InlayTape *self)
{
  inlay_texture_set_clear (&self->textures);
  g_array_unref (self->steps);
  g_array_unref (self->constants);
  g_free (self);
}

gboolean
inlay_tape_is_black (const InlayTape *self, InlaySurfaceOutput first)
{
  for (guint i = 0; i < 3; i++) {
    const InlayOperand output = self->outputs[first + i];

    if (output >= 0 || g_array_index (self->constants, float, -1 - output) != 0)
      return FALSE;
  }
  return TRUE;
}
