/* What a finished program depends on. */
#include "core/compile/program.h"

gboolean
inlay_program_reads (const InlayProgram *self, InlayPointInput first, guint count)
{
  for (guint i = 0; i < self->n_instructions; i++) {
    const InlayInstruction *instruction = &self->instructions[i];

    if (instruction->op == INLAY_OP_INPUT && instruction->index - first < count)
      return TRUE;
  }
  return FALSE;
}

static void
append (GByteArray *bytes, gconstpointer data, gsize size)
{
  g_byte_array_append (bytes, data, (guint) size);
}

/* Where the program's addresses are constants, only the numbers that it reads matter. */
static void
append_table (const InlayProgram *self, GByteArray *bytes)
{
  const InlayInstruction *code = self->instructions;

  for (guint i = 0; i < self->n_instructions; i++) {
    if (code[i].op != INLAY_OP_EXTRACT || code[code[i].operands[0]].op != INLAY_OP_TABLE)
      continue;

    const InlayInstruction *address = &code[code[code[i].operands[0]].operands[0]];
    if (address->op != INLAY_OP_CONSTANT) {
      append (bytes, self->table, self->n_rows * sizeof *self->table);
      return;
    }
    append (bytes, &self->table[(guint) address->number][code[i].index], sizeof (float));
  }
}

void
inlay_program_fingerprint (const InlayProgram *self, GByteArray *bytes)
{
  append (bytes, &self->n_instructions, sizeof self->n_instructions);
  append (bytes, self->instructions, self->n_instructions * sizeof (InlayInstruction));
  append_table (self, bytes);
  append (bytes, self->textures, self->n_textures * sizeof (gpointer));
}
