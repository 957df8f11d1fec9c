#include "core/compile/body.h"

#include "core/compile/passes.h"

#define USUAL_LENGTH 1000

InlayBody *
inlay_body_new (InlayCompilation *compilation, guint level)
{
  InlayBody *self = g_new0 (InlayBody, 1);

  self->compilation = compilation;
  self->level = level;
  self->builder = inlay_compilation_is_rough (compilation)
                      ? inlay_builder_new_rough ()
                      : inlay_builder_new_sized (MAX (compilation->layer_length, USUAL_LENGTH));
  return self;
}

static GBytes *
intern_structure (GTree *structures, const GArray *code)
{
  const gsize size = code->len * sizeof (InlayInstruction);
  g_autoptr (GBytes) wanted = g_bytes_new_static (code->data, size);
  GBytes *structure = g_tree_lookup (structures, wanted);

  if (structure == NULL) {
    structure = g_bytes_new (code->data, size);
    g_tree_insert (structures, structure, structure);
  }
  return structure;
}

static void
take_code (InlayBody *self)
{
  GArray *code = inlay_remove_dead_code (inlay_builder_steal_code (self->builder), FALSE);

  self->parameters = g_array_new (FALSE, FALSE, sizeof (float));
  for (guint i = 0; i < code->len; i++) {
    InlayInstruction *instruction = &g_array_index (code, InlayInstruction, i);

    if (instruction->op == INLAY_OP_PARAMETER) {
      g_array_append_val (self->parameters, instruction->number);
      instruction->number = 0;
    }
  }
  self->structure = intern_structure (self->compilation->structures, code);
  g_array_unref (code);
}

static void
end_lowering (InlayBody *self)
{
  g_clear_pointer (&self->builder, inlay_builder_free);
  g_clear_pointer (&self->lowered, g_hash_table_unref);
  g_clear_pointer (&self->masks, g_hash_table_unref);
  g_clear_pointer (&self->unseen, g_hash_table_unref);
}

void
inlay_body_finish (InlayBody *self)
{
  self->compilation->layer_length = inlay_builder_get_length (self->builder);
  self->compilation->work += self->compilation->layer_length;
  if (self->compilation->rehearsal == NULL)
    take_code (self);
  end_lowering (self);
}

GHashTable *
inlay_body_set_outputs_aside (InlayBody *self)
{
  return g_steal_pointer (&self->lowered);
}

void
inlay_body_restore_outputs (InlayBody *self, GHashTable *set_aside)
{
  g_clear_pointer (&self->lowered, g_hash_table_unref);
  self->lowered = set_aside;
}

void
inlay_body_free (InlayBody *self)
{
  g_clear_pointer (&self->layers, g_ptr_array_unref);
  end_lowering (self);
  g_clear_pointer (&self->parameters, g_array_unref);
  g_free (self);
}
