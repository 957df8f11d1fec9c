/* The IR as text. docs/architecture.md explains it. */
#include "core/compile/program.h"

/* Consecutive inputs or outputs that share a name, and what follows the name for each. */
typedef struct {
  guint first;
  const char *name;
  const char *parts[8];
} Field;

static const Field inputs[] = {
  { INLAY_POINT_POSITION, "position", { ".x", ".y", ".z" } },
  { INLAY_POINT_NORMAL, "normal", { ".x", ".y", ".z" } },
  { INLAY_POINT_TANGENT, "tangent", { ".x", ".y", ".z" } },
  { INLAY_POINT_BITANGENT, "bitangent", { ".x", ".y", ".z" } },
  { INLAY_POINT_UV, "uv", { ".u", ".v" } },
  { INLAY_POINT_UV_SLOPES, "uv", { ".u/t", ".v/t", ".u/b", ".v/b" } },
  { INLAY_POINT_NORMAL_SLOPES, "normal", { ".x/t", ".y/t", ".z/t", ".x/b", ".y/b", ".z/b" } },
  { INLAY_POINT_FOOTPRINT, "footprint", { ".0.t", ".0.b", ".1.t", ".1.b" } },
  { INLAY_POINT_VIEW, "view", { ".x", ".y", ".z" } },
  { INLAY_POINT_SURVEY_REACH, "survey_reach", { "" } },
  { INLAY_POINT_OCCLUSION, "occlusion", { ".0", ".1", ".2", ".3", ".4", ".5", ".6", ".7" } },
  { INLAY_POINT_CURVATURE, "curvature", { ".0", ".1", ".2", ".3", ".4", ".5", ".6", ".7" } },
  { INLAY_POINT_TRIANGLE, "triangle", { "" } },
  { INLAY_POINT_BEHIND, "behind", { "" } },
  { .first = INLAY_N_POINT_INPUTS },
};

static const Field outputs[] = {
  { INLAY_SURFACE_OPACITY, "opacity", { ".r", ".g", ".b" } },
  { INLAY_SURFACE_THROUGH, "through", { ".r", ".g", ".b" } },
  { INLAY_SURFACE_GLOW, "glow", { ".r", ".g", ".b" } },
  { INLAY_SURFACE_EMISSION, "emission", { ".r", ".g", ".b" } },
  { INLAY_SURFACE_DIFFUSE, "diffuse", { ".r", ".g", ".b" } },
  { INLAY_SURFACE_NORMAL, "normal", { ".x", ".y", ".z" } },
  { INLAY_SURFACE_HEIGHT, "height", { "" } },
  { INLAY_SURFACE_SHIFT, "shift", { ".x", ".y", ".z" } },
  { .first = INLAY_N_SURFACE_OUTPUTS },
};

static void
append_field (GString *text, const Field *field, guint index)
{
  while (field[1].first <= index)
    field++;
  g_string_append_printf (text, " %s%s", field->name, field->parts[index - field->first]);
}

static void
append_number (GString *text, float number)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append_c (text, ' ');
  g_string_append (text, g_ascii_formatd (digits, sizeof digits, "%.7g", number));
}

static void
append_immediate (GString *text, const InlayInstruction *instruction)
{
  switch (instruction->op) {
  case INLAY_OP_CONSTANT:
    append_number (text, instruction->number);
    break;
  case INLAY_OP_INPUT:
    append_field (text, inputs, instruction->index);
    break;
  case INLAY_OP_OUTPUT:
    append_field (text, outputs, instruction->index);
    break;
  case INLAY_OP_EXTRACT:
    g_string_append_printf (text, " %c", "xyzw"[instruction->index]);
    break;
  case INLAY_OP_LOAD:
  case INLAY_OP_STORE:
    g_string_append_printf (text, " $%u", instruction->index);
    break;
  default:
    break;
  }
}

static void
append_instruction (GString *text, const InlayInstruction *instruction, InlayIr value)
{
  static const char *const types[] = {
    [INLAY_IR_FLOAT] = "float", [INLAY_IR_BOOL] = "bool", [INLAY_IR_QUAD] = "quad"
  };
  const InlayOpInfo *info = inlay_op_get_info (instruction->op);
  g_autofree char *name = g_ascii_strdown (info->name, -1);

  if (instruction->type != INLAY_IR_VOID)
    g_string_append_printf (text, "%s %%%u = ", types[instruction->type], value);
  g_string_append (text, name);
  append_immediate (text, instruction);
  for (guint i = 0; i < info->n_operands; i++)
    g_string_append_printf (text, " %%%u", instruction->operands[i]);
  g_string_append_c (text, '\n');
}

char *
inlay_program_to_string (const InlayProgram *self)
{
  GString *text = g_string_new (NULL);
  int indent = 0;

  g_string_append_printf (text, "; instructions %u, variables %u, table rows %u, images %u\n",
                          self->n_instructions, self->n_variables, self->n_rows, self->n_textures);
  for (guint i = 0; i < self->n_instructions; i++) {
    const InlayOp op = self->instructions[i].op;

    if (op == INLAY_OP_END_IF || op == INLAY_OP_END_LOOP)
      indent -= 2;
    g_string_append_printf (text, "%*s", indent, "");
    append_instruction (text, &self->instructions[i], i);
    if (op == INLAY_OP_IF || op == INLAY_OP_LOOP)
      indent += 2;
  }
  return g_string_free (text, FALSE);
}
