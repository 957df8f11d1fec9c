#include "core/compile/rewrite.h"

typedef struct {
  InlayBuilder *builder;
  InlayStandInFunc stand_in;
  gpointer user_data;
  /* From a value to what it has become. */
  GHashTable *done;
} Rewriting;

static InlayIr
rewrite (const Rewriting *self, InlayIr value, guint steps)
{
  InlayInstruction instruction = *inlay_builder_get (self->builder, value);
  gboolean changes = FALSE;
  gpointer done;

  if (inlay_builder_is_known (self->builder, value, NULL))
    return value;
  if (g_hash_table_lookup_extended (self->done, GUINT_TO_POINTER (value), NULL, &done))
    return GPOINTER_TO_UINT (done);

  InlayIr result = self->stand_in (value, self->user_data);

  if (result == INLAY_IR_NONE && steps == 0)
    return value;
  if (result == INLAY_IR_NONE) {
    for (guint i = 0; i < inlay_op_get_info (instruction.op)->n_operands; i++) {
      const InlayIr operand = rewrite (self, instruction.operands[i], steps - 1);

      changes |= operand != instruction.operands[i];
      instruction.operands[i] = operand;
    }
    result = changes ? inlay_builder_emit (self->builder, instruction) : value;
  }
  g_hash_table_insert (self->done, GUINT_TO_POINTER (value), GUINT_TO_POINTER (result));
  return result;
}

InlayIr
inlay_ir_rewrite (InlayBuilder *b, InlayIr value, guint steps, InlayStandInFunc stand_in,
                  gpointer user_data)
{
  g_autoptr (GHashTable) done = g_hash_table_new (NULL, NULL);

  return rewrite (&(Rewriting){ b, stand_in, user_data, done }, value, steps);
}
