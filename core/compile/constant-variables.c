#include "core/compile/builder.h"
#include "core/compile/passes.h"

typedef struct {
  gboolean varies;
  gboolean stored;
  float constant;
  /* The LOAD since which nothing was stored, or INLAY_IR_NONE. */
  InlayIr current;
} Variable;

/* Returns FALSE if the store disproves that the variable is constant. */
static gboolean
rewrite_store (InlayBuilder *builder, Variable *variable, guint index, InlayIr value)
{
  const InlayInstruction *source = inlay_builder_get (builder, value);

  if (variable->varies) {
    if (value != variable->current)
      inlay_ir_emit_at (builder, STORE, index, value);
    variable->current = INLAY_IR_NONE;
    return TRUE;
  }

  variable->varies =
      source->op != INLAY_OP_CONSTANT || (variable->stored && source->number != variable->constant);
  variable->stored = TRUE;
  variable->constant = source->number;
  return !variable->varies;
}

/* Assumes that each variable is constant until a store shows otherwise; then returns NULL. Starting
 * from that side is what sees through a loop, where a variable's new value depends on its old. */
static GArray *
try_rewrite (const GArray *code, Variable *variables, guint n_variables)
{
  g_autoptr (InlayBuilder) builder = inlay_builder_new_sized (code->len);
  g_autofree InlayIr *renamed = g_new0 (InlayIr, code->len);
  gboolean holds = TRUE;

  for (guint i = 0; i < n_variables; i++)
    variables[i] = (Variable){ .varies = variables[i].varies, .current = INLAY_IR_NONE };

  for (guint i = 0; i < code->len; i++) {
    const InlayInstruction *instruction = &g_array_index (code, InlayInstruction, i);

    if (instruction->op == INLAY_OP_STORE) {
      holds &= rewrite_store (builder, &variables[instruction->index], instruction->index,
                              renamed[instruction->operands[0]]);
    } else if (instruction->op == INLAY_OP_LOAD) {
      Variable *variable = &variables[instruction->index];

      renamed[i] = variable->varies ? inlay_builder_copy (builder, instruction, renamed)
                                    : inlay_ir_constant (builder, variable->constant);
      variable->current = renamed[i];
    } else {
      renamed[i] = inlay_builder_copy (builder, instruction, renamed);
    }
  }
  return holds ? inlay_builder_steal_code (builder) : NULL;
}

GArray *
inlay_remove_constant_variables (GArray *code)
{
  const guint n_variables = inlay_count_variables (code);
  GArray *rewritten = NULL;

  if (n_variables == 0)
    return code;

  g_autofree Variable *variables = g_new0 (Variable, n_variables);

  while (rewritten == NULL)
    rewritten = try_rewrite (code, variables, n_variables);
  g_array_unref (code);
  return rewritten;
}
