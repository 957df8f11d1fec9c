#include "core/compile/builder.h"
#include "core/compile/passes.h"

static gboolean
sets_output (const InlayInstruction *instruction, InlaySurfaceOutput first, guint count)
{
  return instruction->op == INLAY_OP_OUTPUT && instruction->index >= first &&
         instruction->index < first + count;
}

static gboolean
is_zero (const InlayProgram *self, InlayIr value)
{
  return self->instructions[value].op == INLAY_OP_CONSTANT && self->instructions[value].number == 0;
}

/* Its operands 6 and 8 are how far it replaces the roughness and the metalness. */
static gboolean
changes_finish (const InlayProgram *self, const InlayInstruction *restyle)
{
  return !is_zero (self, restyle->operands[6]) || !is_zero (self, restyle->operands[8]);
}

static void
summarise (InlayProgram *self)
{
  self->opaque = TRUE;
  for (guint i = 0; i < self->n_instructions; i++) {
    const InlayInstruction *instruction = &self->instructions[i];
    const gboolean zero = is_zero (self, instruction->operands[0]);

    self->has_leaves |= instruction->op == INLAY_OP_LEAF;
    self->opaque &= zero || !sets_output (instruction, INLAY_SURFACE_THROUGH, 3);
    self->moves |= !zero && sets_output (instruction, INLAY_SURFACE_SHIFT, 3);
    if (instruction->op >= INLAY_OP_LEAF_GLOSS)
      self->leaf_parts |= INLAY_LEAF_PART (instruction->op);
    if (instruction->op == INLAY_OP_LEAF_RESTYLE && changes_finish (self, instruction))
      self->leaf_parts |= INLAY_LEAF_PART (INLAY_OP_LEAF_GLOSS);
    self->opaque &= instruction->op != INLAY_OP_LEAF_GLASS;
  }
}

InlayProgram *
inlay_program_new (GArray *code, GArray *table, InlayTexture *const *textures, guint n_textures)
{
  InlayProgram *self = g_atomic_rc_box_new0 (InlayProgram);

  code = inlay_remove_dead_code (inlay_remove_constant_variables (code), TRUE);
  self->n_instructions = code->len;
  self->n_variables = inlay_count_variables (code);
  self->instructions = g_renew (InlayInstruction, g_array_free (code, FALSE), self->n_instructions);
  self->n_rows = table->len;
  self->table = (gpointer) g_array_free (table, FALSE);
  self->n_textures = n_textures;
  self->textures = g_new (InlayTexture *, n_textures);
  for (guint i = 0; i < n_textures; i++)
    self->textures[i] = inlay_texture_ref (textures[i]);
  summarise (self);
  return self;
}

InlayProgram *
inlay_program_ref (InlayProgram *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_program (gpointer data)
{
  InlayProgram *self = data;

  for (guint i = 0; i < self->n_textures; i++)
    inlay_texture_unref (self->textures[i]);
  g_free (self->textures);
  g_free (self->table);
  g_free (self->instructions);
}

void
inlay_program_unref (InlayProgram *self)
{
  g_atomic_rc_box_release_full (self, clear_program);
}

static InlayProgram *
keep_outputs (const InlayProgram *self, guint32 outputs, gboolean keeps_glass)
{
  g_autoptr (InlayBuilder) builder = inlay_builder_new_sized (self->n_instructions);
  g_autofree InlayIr *renamed = g_new0 (InlayIr, self->n_instructions);
  GArray *table = g_array_new (FALSE, FALSE, sizeof *self->table);
  const InlayIr zero = inlay_ir_constant (builder, 0);
  /* A threshold on noise stays a step there: a mesh has no use for the share that would pass. */
  const gboolean is_shift = outputs == INLAY_OUTPUT_BITS (INLAY_SURFACE_SHIFT, 3);

  for (guint i = 0; i < self->n_instructions; i++) {
    const InlayInstruction *instruction = &self->instructions[i];

    if (instruction->op == INLAY_OP_OUTPUT && (outputs >> instruction->index & 1) == 0)
      inlay_ir_emit_at (builder, OUTPUT, instruction->index, zero);
    else if (instruction->op == INLAY_OP_LEAF)
      inlay_ir_emit (builder, LEAF, zero, zero, zero);
    else if (instruction->op == INLAY_OP_NOISE_UNSEEN && is_shift)
      renamed[i] = inlay_ir_emit (builder, NOISE_UNSEEN, zero, zero, zero, zero);
    else if (instruction->op == INLAY_OP_LEAF_GLASS
                 ? keeps_glass
                 : inlay_op_get_info (instruction->op)->n_switches == 0 &&
                       instruction->op != INLAY_OP_LEAF_RESTYLE)
      renamed[i] = inlay_builder_copy (builder, instruction, renamed);
  }
  g_array_append_vals (table, self->table, self->n_rows);
  return inlay_program_new (inlay_builder_steal_code (builder), table, self->textures,
                            self->n_textures);
}

InlayProgram *
inlay_program_keep_outputs (const InlayProgram *self, guint32 outputs)
{
  return keep_outputs (self, outputs, FALSE);
}

InlayProgram *
inlay_program_keep_transparency (const InlayProgram *self)
{
  return keep_outputs (self, INLAY_OUTPUT_BITS (INLAY_SURFACE_OPACITY, 6), TRUE);
}

InlayProgram *
inlay_program_remove_leaves (const InlayProgram *self)
{
  return keep_outputs (self, INLAY_OUTPUT_BITS (INLAY_SURFACE_OPACITY, INLAY_N_SURFACE_OUTPUTS),
                       FALSE);
}

InlayProgram *
inlay_program_keep_shift (const InlayProgram *self)
{
  return keep_outputs (self, INLAY_OUTPUT_BITS (INLAY_SURFACE_SHIFT, 3), FALSE);
}
