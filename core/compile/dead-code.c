#include "core/compile/passes.h"

typedef struct {
  const InlayInstruction *code;
  guint length;
  gboolean whole;
  guint n_variables;
  gboolean has_loops;
  gboolean restyles;
  gboolean has_leaves;
  /* For each instruction: 0 if dead, else 1, or for a quad the bits of its live parts. */
  guint8 *live;
  /* For each instruction, the IF or LOOP that it stands in or ends; @length for none. */
  guint *block;
  guint8 *live_variables;
} Liveness;

static gboolean
are_zero (const Liveness *self, guint i, guint n_operands)
{
  for (guint j = 0; j < n_operands; j++) {
    const InlayInstruction *operand = &self->code[self->code[i].operands[j]];

    if (operand->op != INLAY_OP_CONSTANT || operand->number != 0)
      return FALSE;
  }
  return TRUE;
}

/* A black leaf counts only if it has a part or may get one, and a tint or a grain only if it has a
 * gloss. */
static void
mark_leaves (Liveness *self)
{
  gboolean glossy = FALSE;
  guint leaf = 0;

  for (guint i = 0; i < self->length; i++) {
    const InlayOp op = self->code[i].op;

    if (op != INLAY_OP_LEAF && op < INLAY_OP_LEAF_GLOSS)
      continue;

    const guint n_switches = op == INLAY_OP_LEAF ? 3 : inlay_op_get_info (op)->n_switches;

    if (op == INLAY_OP_LEAF) {
      leaf = i;
      glossy = FALSE;
    }
    if ((are_zero (self, i, n_switches) && !(op == INLAY_OP_LEAF && self->restyles)) ||
        (!glossy && (op == INLAY_OP_LEAF_TINT || op == INLAY_OP_LEAF_GRAIN)))
      continue;
    glossy |= op == INLAY_OP_LEAF_GLOSS;
    self->live[i] = self->live[leaf] = 1;
    self->has_leaves = TRUE;
  }
}

static inline gboolean
uses_variable (InlayOp op)
{
  return op == INLAY_OP_LOAD || op == INLAY_OP_STORE;
}

static inline gboolean
ends_block (InlayOp op)
{
  return op == INLAY_OP_END_IF || op == INLAY_OP_END_LOOP;
}

static void
survey (Liveness *self)
{
  guint block = self->length;

  for (guint i = 0; i < self->length; i++) {
    const InlayOp op = self->code[i].op;

    self->block[i] = block;
    if (self->code[i].type != INLAY_IR_VOID && op != INLAY_OP_LOAD)
      continue;
    self->has_loops |= op == INLAY_OP_LOOP;
    self->restyles |= op == INLAY_OP_LEAF_RESTYLE;
    if (uses_variable (op))
      self->n_variables = MAX (self->n_variables, self->code[i].index + 1);
    else if (op == INLAY_OP_IF || op == INLAY_OP_LOOP)
      block = i;
    else if (ends_block (op))
      block = self->block[block];
  }
}

static gboolean
has_effect (const Liveness *self, guint i)
{
  switch (self->code[i].op) {
  case INLAY_OP_OUTPUT:
  case INLAY_OP_RUN:
    return TRUE;
  case INLAY_OP_LEAF_FADE:
  case INLAY_OP_LEAF_RESTYLE:
    return !self->whole || self->has_leaves;
  case INLAY_OP_STORE:
    return !self->whole || self->live_variables[self->code[i].index];
  case INLAY_OP_WHILE:
    return self->live[self->block[i]];
  default:
    return FALSE;
  }
}

/* Returns whether it found anything new, which may bring earlier verdicts into question. */
static gboolean
mark_live (const Liveness *self)
{
  guint8 *live = self->live;
  gboolean found = FALSE;

  for (guint i = self->length; i-- > 0;) {
    const InlayInstruction *instruction = &self->code[i];

    if (!live[i]) {
      if (instruction->type != INLAY_IR_VOID || !has_effect (self, i))
        continue;
      live[i] = 1;
      found = TRUE;
    }
    live[self->block[i]] = 1;
    if (instruction->op == INLAY_OP_LOAD)
      self->live_variables[instruction->index] = 1;
    if (instruction->op == INLAY_OP_EXTRACT)
      live[instruction->operands[0]] |= 1u << instruction->index;
    else
      for (guint j = inlay_op_get_info (instruction->op)->n_operands; j-- > 0;)
        live[instruction->operands[j]] = 1;
  }
  return found;
}

guint
inlay_count_variables (const GArray *code)
{
  guint count = 0;

  for (guint i = 0; i < code->len; i++) {
    const InlayInstruction *instruction = &g_array_index (code, InlayInstruction, i);

    if (uses_variable (instruction->op))
      count = MAX (count, instruction->index + 1);
  }
  return count;
}

/* Moves what is live to the front of @code, and returns its length. */
static guint
compact (const Liveness *self, InlayInstruction *code)
{
  g_autofree guint *variables = g_new0 (guint, self->n_variables + 1);
  g_autofree InlayIr *renamed = g_new (InlayIr, self->length);
  guint kept = 0;

  for (guint i = 0; i < self->n_variables; i++)
    variables[i + 1] = variables[i] + (!self->whole || self->live_variables[i] ? 1 : 0);
  for (guint i = 0; i < self->length; i++) {
    if (!self->live[ends_block (code[i].op) ? self->block[i] : i])
      continue;

    InlayInstruction *instruction = &code[kept];

    *instruction = code[i];
    for (guint j = inlay_op_get_info (instruction->op)->n_operands; j-- > 0;)
      instruction->operands[j] = renamed[instruction->operands[j]];
    if (instruction->type == INLAY_IR_QUAD)
      instruction->index = self->live[i];
    else if (uses_variable (instruction->op))
      instruction->index = variables[instruction->index];
    renamed[i] = kept++;
  }
  return kept;
}

GArray *
inlay_remove_dead_code (GArray *code, gboolean whole)
{
  InlayInstruction *instructions = &g_array_index (code, InlayInstruction, 0);
  g_autofree guint8 *live = g_new0 (guint8, code->len + 1);
  g_autofree guint *block = g_new (guint, code->len);
  Liveness self = { instructions, code->len, whole, .live = live, .block = block };

  survey (&self);

  g_autofree guint8 *live_variables = g_new0 (guint8, self.n_variables + 1);

  self.live_variables = live_variables;
  mark_leaves (&self);
  /* Only a loop's test and a variable's stores depend on what a pass has yet to reach. */
  while (mark_live (&self) && (self.has_loops || (whole && self.n_variables > 0)))
    continue;
  return g_array_set_size (code, compact (&self, instructions));
}
