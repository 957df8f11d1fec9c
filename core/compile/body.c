#include "core/compile/body.h"

#include "core/compile/passes.h"

InlayBody *
inlay_body_new (InlayCompilation *compilation, guint level)
{
  InlayBody *self = g_new0 (InlayBody, 1);

  self->compilation = compilation;
  self->level = level;
  self->builder =
      inlay_compilation_is_rough (compilation) ? inlay_builder_new_rough () : inlay_builder_new ();
  return self;
}

static void
take_code (InlayBody *self)
{
  GArray *code = inlay_remove_dead_code (inlay_builder_to_code (self->builder), FALSE);
  const gsize size = code->len * sizeof (InlayInstruction);

  self->parameters = g_array_new (FALSE, FALSE, sizeof (float));
  for (guint i = 0; i < code->len; i++) {
    InlayInstruction *instruction = &g_array_index (code, InlayInstruction, i);

    if (instruction->op == INLAY_OP_PARAMETER) {
      g_array_append_val (self->parameters, instruction->number);
      instruction->number = 0;
    }
  }
  self->structure = g_bytes_new (code->data, size);
  g_array_unref (code);
}

void
inlay_body_finish (InlayBody *self)
{
  if (self->compilation->rehearsal == NULL)
    take_code (self);
  self->compilation->work += inlay_builder_get_length (self->builder);
  g_clear_pointer (&self->builder, inlay_builder_free);
  g_clear_pointer (&self->lowered, g_hash_table_unref);
  g_clear_pointer (&self->masks, g_hash_table_unref);
}

void
inlay_body_free (InlayBody *self)
{
  g_clear_pointer (&self->layers, g_ptr_array_unref);
  g_clear_pointer (&self->builder, inlay_builder_free);
  g_clear_pointer (&self->lowered, g_hash_table_unref);
  g_clear_pointer (&self->masks, g_hash_table_unref);
  g_clear_pointer (&self->structure, g_bytes_unref);
  g_clear_pointer (&self->parameters, g_array_unref);
  g_free (self);
}
