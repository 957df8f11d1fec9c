#include "core/compile/passes.h"

typedef struct {
  const InlayInstruction *code;
  guint length;
  gboolean whole;
  gboolean has_leaves;
  /* For each instruction: 0 if dead, else 1, or for a quad the bits of its live parts. */
  guint8 *live;
  /* For each instruction, the IF or LOOP that it stands in or ends; @length for none. */
  guint *block;
  guint8 *live_variables;
  gboolean has_blocks;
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

static gboolean
restyles (const Liveness *self)
{
  for (guint i = 0; i < self->length; i++)
    if (self->code[i].op == INLAY_OP_LEAF_RESTYLE)
      return TRUE;
  return FALSE;
}

/* A black leaf counts only if it has a part or may get one, and a tint or a grain only if it has a
 * gloss. */
static void
mark_leaves (Liveness *self)
{
  const gboolean keeps_black = restyles (self);
  gboolean glossy = FALSE;
  guint leaf = 0;

  for (guint i = 0; i < self->length; i++) {
    const InlayOp op = self->code[i].op;

    /* The special operations, from the leaf on, come before the leaves' parts. */
    if (op < INLAY_OP_LEAF)
      continue;

    const guint n_switches = op == INLAY_OP_LEAF ? 3 : inlay_op_get_info (op)->n_switches;

    if (op == INLAY_OP_LEAF) {
      leaf = i;
      glossy = FALSE;
    }
    if ((are_zero (self, i, n_switches) && !(op == INLAY_OP_LEAF && keeps_black)) ||
        (!glossy && (op == INLAY_OP_LEAF_TINT || op == INLAY_OP_LEAF_GRAIN)))
      continue;
    glossy |= op == INLAY_OP_LEAF_GLOSS;
    self->live[i] = self->live[leaf] = 1;
    self->has_leaves = TRUE;
  }
}

static void
find_blocks (Liveness *self)
{
  guint block = self->length;

  for (guint i = 0; i < self->length; i++) {
    const InlayOp op = self->code[i].op;

    self->block[i] = block;
    self->has_blocks |= block != self->length;
    if (op == INLAY_OP_IF || op == INLAY_OP_LOOP)
      block = i;
    else if (op == INLAY_OP_END_IF || op == INLAY_OP_END_LOOP)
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
  case INLAY_OP_END_IF:
  case INLAY_OP_END_LOOP:
    return self->live[self->block[i]];
  default:
    return FALSE;
  }
}

/* Returns whether it found anything new, which may bring earlier verdicts into question. */
static gboolean
mark_live (Liveness *self)
{
  gboolean found = FALSE;

  for (guint i = self->length; i-- > 0;) {
    const InlayInstruction *instruction = &self->code[i];

    if (!self->live[i] && has_effect (self, i)) {
      self->live[i] = 1;
      found = TRUE;
    }
    if (!self->live[i])
      continue;

    self->live[self->block[i]] = 1;
    if (instruction->op == INLAY_OP_LOAD)
      self->live_variables[instruction->index] = 1;
    for (guint j = inlay_op_get_info (instruction->op)->n_operands; j-- > 0;)
      self->live[instruction->operands[j]] |=
          instruction->op == INLAY_OP_EXTRACT ? 1u << instruction->index : 1;
  }
  return found;
}

guint
inlay_count_variables (const GArray *code)
{
  guint count = 0;

  for (guint i = 0; i < code->len; i++) {
    const InlayInstruction *instruction = &g_array_index (code, InlayInstruction, i);

    if (instruction->op == INLAY_OP_LOAD || instruction->op == INLAY_OP_STORE)
      count = MAX (count, instruction->index + 1);
  }
  return count;
}

GArray *
inlay_remove_dead_code (GArray *code, gboolean whole)
{
  const guint n_variables = inlay_count_variables (code);
  g_autofree guint8 *live = g_new0 (guint8, code->len + 1);
  g_autofree guint *block = g_new0 (guint, code->len + 1);
  g_autofree guint8 *live_variables = g_new0 (guint8, n_variables + 1);
  g_autofree guint *variables = g_new0 (guint, n_variables + 1);
  g_autofree InlayIr *renamed = g_new0 (InlayIr, code->len + 1);
  Liveness self = { &g_array_index (code, InlayInstruction, 0),
                    code->len,
                    whole,
                    FALSE,
                    live,
                    block,
                    live_variables,
                    FALSE };
  guint kept = 0;

  find_blocks (&self);
  mark_leaves (&self);
  /* One pass settles straight code: only variables and blocks lead back to what it has passed. */
  while (mark_live (&self) && (n_variables > 0 || self.has_blocks))
    continue;
  for (guint i = 0; i < n_variables; i++)
    variables[i + 1] = variables[i] + (!whole || live_variables[i] ? 1 : 0);

  for (guint i = 0; i < self.length; i++) {
    if (!live[i])
      continue;

    InlayInstruction *instruction = &g_array_index (code, InlayInstruction, kept);

    *instruction = self.code[i];
    for (guint j = inlay_op_get_info (instruction->op)->n_operands; j-- > 0;)
      instruction->operands[j] = renamed[instruction->operands[j]];
    if (instruction->type == INLAY_IR_QUAD)
      instruction->index = live[i];
    else if (instruction->op == INLAY_OP_LOAD || instruction->op == INLAY_OP_STORE)
      instruction->index = variables[instruction->index];
    renamed[i] = kept++;
  }
  return g_array_set_size (code, kept);
}
