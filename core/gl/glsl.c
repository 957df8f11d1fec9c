#include "core/gl/glsl.h"

#include <math.h>

#include "core/gl/gl-renderer.h"

/* OpenGL 3.3 promises 256 rows of uniforms, which the other uniforms and the literals share. */
#define MAX_UNIFORM_ROWS 128
/* The most operations and names that one spelled-out operand holds. */
#define MAX_NESTED 5
#define USUAL_LINE_LENGTH 32

typedef struct {
  guint start;
  guint length;
} Span;

typedef struct {
  const InlayProgram *program;
  GString *text;
  guint depth;
  /* For each constant, where it was first written; printf() is too slow to be asked twice. */
  Span *spans;
  /* The rest are NULL unless it is spelled out. */
  const InlayGlSpelling *spelling;
  /* For each value, how many operations are written where it is used; 0 if it has a temporary. */
  const guint *nested;
  /* Where the stretch that is being written ends, and its heading. */
  guint stretch_end;
  const char *heading;
} Writer;

static guint write_block (Writer *self, guint index);
static void write_operation (Writer *self, const InlayInstruction *instruction);

/* Whether a TABLE instruction can read a uniform, and which. */
static gboolean
get_uniform_row (const InlayProgram *program, const InlayInstruction *read, guint *row)
{
  const InlayInstruction *address = &program->instructions[read->operands[0]];

  if (address->op != INLAY_OP_CONSTANT ||
      !(address->number >= 0 && address->number < MAX_UNIFORM_ROWS))
    return FALSE;
  *row = (guint) address->number;
  return TRUE;
}

guint
inlay_gl_count_uniform_rows (const InlayProgram *program)
{
  guint count = 0;
  guint row;

  for (guint i = 0; i < program->n_instructions; i++)
    if (program->instructions[i].op == INLAY_OP_TABLE &&
        get_uniform_row (program, &program->instructions[i], &row))
      count = MAX (count, row + 1);
  return count;
}

/* Lengthens the text, and returns the new bytes to be filled in. GString's own functions would
 * take half the time of writing a shader. */
static inline char *
extend (Writer *self, gsize length)
{
  GString *text = self->text;
  const gsize start = text->len;

  if (G_UNLIKELY (start + length >= text->allocated_len))
    g_string_set_size (text, start + length);
  text->len = start + length;
  text->str[start + length] = '\0';
  return text->str + start;
}

static inline void
write_text (Writer *self, const char *text)
{
  const gsize length = strlen (text);

  /* NOLINTNEXTLINE(bugprone-not-null-terminated-result): extend() has ended it. */
  memcpy (extend (self, length), text, length);
}

static inline void
write_index (Writer *self, guint index)
{
  guint length = 1;

  for (guint64 limit = 10; limit <= index; limit *= 10)
    length++;
  for (char *digits = extend (self, length); length-- > 0; index /= 10)
    digits[length] = (char) ('0' + index % 10);
}

static void
write_temporary (Writer *self, InlayIr value)
{
  write_text (self, "t");
  write_index (self, value);
}

static void
write_number (Writer *self, float number)
{
  GString *text = self->text;
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  if (!isfinite (number)) {
    guint32 bits;
    memcpy (&bits, &number, sizeof bits);
    g_string_append_printf (text, "bits_to_float (0x%08xu)", bits);
    return;
  }

  if (!signbit (number) && number < 10 && number == floorf (number)) {
    write_index (self, (guint) number);
    g_string_append (text, ".0");
    return;
  }

  const gsize start = g_string_append (text, signbit (number) ? "(" : "")->len;

  if (self->spelling != NULL)
    self->spelling->append_number (text, number);
  else
    g_string_append (text, g_ascii_formatd (digits, sizeof digits, "%.9g", number));
  g_string_append (text, strpbrk (text->str + start, ".e") ? "" : ".0");
  g_string_append (text, signbit (number) ? ")" : "");
}

static void
write_constant (Writer *self, InlayIr value)
{
  Span *span = &self->spans[value];

  if (span->length > 0) {
    char *copy = extend (self, span->length);

    memcpy (copy, self->text->str + span->start, span->length);
    return;
  }
  span->start = self->text->len;
  write_number (self, self->program->instructions[value].number);
  span->length = self->text->len - span->start;
}

static gboolean
is_nested (const Writer *self, InlayIr value)
{
  return self->nested != NULL && self->nested[value] > 0;
}

static void
write_nested (Writer *self, const InlayInstruction *source)
{
  const char *expression = inlay_op_get_info (source->op)->expression;
  const gboolean infix = expression != NULL && g_str_has_prefix (expression, "a0 ");

  write_text (self, infix ? "(" : "");
  write_operation (self, source);
  write_text (self, infix ? ")" : "");
}

static void
write_value (Writer *self, InlayIr value)
{
  const InlayInstruction *source = &self->program->instructions[value];

  if (is_nested (self, value))
    write_nested (self, source);
  else if (source->op != INLAY_OP_CONSTANT)
    write_temporary (self, value);
  else if (source->type == INLAY_IR_BOOL)
    write_text (self, source->number != 0 ? "true" : "false");
  else
    write_constant (self, value);
}

static inline gboolean
is_in_word (char c)
{
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

/* Whether the word that starts here is @word. */
static inline gboolean
is_word (const char *start, const char *word)
{
  return *start == *word && strncmp (start, word, strlen (word)) == 0 &&
         !is_in_word (start[strlen (word)]);
}

/* Fills in an expression in the notation of core/compile/ops.h. "#" is the immediate. */
static void
write_expression (Writer *self, const char *expression, const InlayInstruction *instruction)
{
  for (const char *c = expression; *c;) {
    if ((c[0] == 'a' || c[0] == 'p') && c[1] >= '0' && c[1] <= '9') {
      write_value (self, instruction->operands[c[1] - '0']);
      c += 2;
    } else if (*c == '#' || is_word (c, "live")) {
      write_index (self, instruction->index);
      c += *c == '#' ? 1 : strlen ("live");
    } else if (is_word (c, "wanted")) {
      write_text (self, "true");
      c += strlen ("wanted");
    } else {
      do
        *extend (self, 1) = *c++;
      while (is_in_word (c[-1]) && is_in_word (*c));
    }
  }
}

static const char *
get_expression (const InlayInstruction *instruction)
{
  static const char *const parts[] = { "a0.x", "a0.y", "a0.z", "a0.w" };

  switch (instruction->op) {
  case INLAY_OP_INPUT:
    return "inputs[#]";
  case INLAY_OP_OUTPUT:
    return "outputs[#] = a0";
  case INLAY_OP_EXTRACT:
    return parts[instruction->index];
  case INLAY_OP_TABLE:
    return "table_row (a0)";
  case INLAY_OP_LOAD:
    return "variable#";
  case INLAY_OP_STORE:
    return "variable# = a0";
  case INLAY_OP_WHILE:
    return "if (!p0) break";
  case INLAY_OP_LEAF:
    return "push_leaf (leaves, v3 (a0, a1, a2))";
  case INLAY_OP_LEAF_COUNT:
    return "leaves.height";
  case INLAY_OP_LEAF_FADE:
    return "fade_leaves (leaves, a0, v3 (a1, a2, a3))";
  case INLAY_OP_LEAF_RESTYLE:
    return "restyle_leaves (leaves, a0, Restyle (v3 (a1, a2, a3), a4, a5, a6, a7, a8))";
  default:
    return inlay_op_get_info (instruction->op)->expression;
  }
}

static void
write_operation (Writer *self, const InlayInstruction *instruction)
{
  guint row;

  if (self->spelling != NULL && instruction->op == INLAY_OP_INPUT) {
    write_text (self, self->spelling->inputs[instruction->index]);
  } else if (self->spelling != NULL && instruction->op == INLAY_OP_OUTPUT) {
    write_text (self, self->spelling->outputs[instruction->index]);
    write_expression (self, " = a0", instruction);
  } else if (self->spelling == NULL && instruction->op == INLAY_OP_TABLE &&
             get_uniform_row (self->program, instruction, &row)) {
    write_expression (self, "to_quad (values[#])", &(InlayInstruction){ .index = row });
  } else {
    write_expression (self, get_expression (instruction), instruction);
  }
}

static void
indent (Writer *self)
{
  for (guint i = 0; i < self->depth; i++)
    write_text (self, "  ");
}

static void
write_line (Writer *self, const char *line, const InlayInstruction *instruction)
{
  indent (self);
  write_expression (self, line, instruction);
  write_text (self, "\n");
}

static gboolean
ends_stretch (const InlayInstruction *instruction)
{
  return instruction->op == INLAY_OP_OUTPUT && instruction->index >= INLAY_N_SURFACE_OUTPUTS;
}

/* What leads up to a loop is no node's: it finds the layers. */
static void
write_heading (Writer *self, guint index)
{
  const InlayInstruction *code = self->program->instructions;

  if (self->spelling == NULL || index < self->stretch_end)
    return;
  while (index + 1 < self->program->n_instructions && !ends_stretch (&code[index]) &&
         code[index].op != INLAY_OP_LOOP)
    index++;

  const char *heading = ends_stretch (&code[index])
                            ? self->spelling->headings[code[index].index - INLAY_N_SURFACE_OUTPUTS]
                            : NULL;

  if (heading != self->heading)
    write_text (self, "\n");
  if (heading != self->heading && heading != NULL)
    g_string_append_printf (self->text, "%*s/* %s */\n", (int) (2 * self->depth), "", heading);
  self->stretch_end = index + 1;
  self->heading = heading;
}

/* Writes an instruction that opens no block. Without @declare, it is written a second time. */
static void
write_statement (Writer *self, guint index, gboolean declare)
{
  static const char *const types[] = {
    [INLAY_IR_FLOAT] = "float ",
    [INLAY_IR_BOOL] = "bool ",
    [INLAY_IR_QUAD] = "Quad ",
  };
  const InlayInstruction *instruction = &self->program->instructions[index];

  if (instruction->op == INLAY_OP_CONSTANT || is_nested (self, index) || ends_stretch (instruction))
    return;

  write_heading (self, index);
  indent (self);
  if (instruction->type != INLAY_IR_VOID) {
    write_text (self, declare ? types[instruction->type] : "");
    write_temporary (self, index);
    write_text (self, " = ");
  }
  write_operation (self, instruction);
  write_text (self, ";\n");
}

/* Writes what follows the instruction at @index, and returns the index of its block's end. */
static guint
write_inside (Writer *self, guint index)
{
  self->depth++;
  index = write_block (self, index + 1);
  self->depth--;
  return index;
}

static gboolean
opens_block (InlayOp op)
{
  return op == INLAY_OP_IF || op == INLAY_OP_LOOP;
}

/* llvmpipe masks where others branch, and leaves a loop only at the bottom. With the test at the
 * top it would run the whole body once more for nothing, so the test is repeated at the bottom. */
static guint
write_loop_with_test_last (Writer *self, guint start, guint test)
{
  const InlayInstruction *condition = &self->program->instructions[test];

  for (guint i = start + 1; i < test; i++)
    write_statement (self, i, TRUE);
  write_line (self, "if (p0) do {", condition);

  guint end = write_inside (self, test);

  self->depth++;
  for (guint i = start + 1; i < test; i++)
    write_statement (self, i, FALSE);
  self->depth--;
  write_line (self, "} while (p0);", condition);
  return end;
}

/* Returns the index of the END_IF or END_LOOP. */
static guint
write_compound (Writer *self, guint start)
{
  const InlayInstruction *instructions = self->program->instructions;

  if (instructions[start].op == INLAY_OP_LOOP) {
    guint test = start + 1;
    while (instructions[test].op != INLAY_OP_WHILE && !opens_block (instructions[test].op))
      test++;
    if (instructions[test].op == INLAY_OP_WHILE)
      return write_loop_with_test_last (self, start, test);
  }

  write_line (self, instructions[start].op == INLAY_OP_IF ? "if (p0) {" : "for (;;) {",
              &instructions[start]);
  guint end = write_inside (self, start);
  write_line (self, "}", &instructions[end]);
  return end;
}

/* Writes from @index to the end of its block, and returns the index of that end. */
static guint
write_block (Writer *self, guint index)
{
  for (; index < self->program->n_instructions; index++) {
    InlayOp op = self->program->instructions[index].op;

    if (op == INLAY_OP_END_IF || op == INLAY_OP_END_LOOP)
      break;
    if (opens_block (op))
      index = write_compound (self, index);
    else
      write_statement (self, index, TRUE);
  }
  return index;
}

static void
write_body (Writer *self)
{
  g_autofree Span *spans = g_new0 (Span, self->program->n_instructions);

  self->spans = spans;
  write_text (self, "  Textures textures = Textures (first_image, false);\n");
  for (guint i = 0; i < self->program->n_variables; i++)
    write_line (self, "float variable# = 0.0;", &(InlayInstruction){ .index = i });
  write_block (self, 0);
  self->spans = NULL;
}

char *
inlay_gl_describe_program (const InlayProgram *program)
{
  Writer writer = { .program = program,
                    .text =
                        g_string_sized_new (USUAL_LINE_LENGTH * (gsize) program->n_instructions),
                    .depth = 1 };
  guint n_values = inlay_gl_count_uniform_rows (program);

  if (n_values > 0)
    g_string_append_printf (writer.text, "uniform vec4 values[%u];\n\n", n_values);
  g_string_append_printf (writer.text,
                          "void\n"
                          "run_program (float inputs[%d], out float outputs[%d], "
                          "inout Leaves leaves)\n"
                          "{\n",
                          INLAY_N_POINT_INPUTS, INLAY_N_SURFACE_OUTPUTS);
  write_body (&writer);
  g_string_append (writer.text, "}\n");
  return g_string_free (writer.text, FALSE);
}

/* Inputs and parts are named wherever they are used, and arithmetic that is used once moves there.
 */
static guint *
choose_nested (const InlayProgram *program)
{
  const InlayInstruction *code = program->instructions;
  g_autofree guint *uses = g_new0 (guint, program->n_instructions);
  guint *nested = g_new0 (guint, program->n_instructions);

  for (guint i = 0; i < program->n_instructions; i++)
    for (guint j = 0; j < inlay_op_get_info (code[i].op)->n_operands; j++)
      uses[code[i].operands[j]]++;
  for (guint i = 0; i < program->n_instructions; i++) {
    guint size = 1;

    for (guint j = 0; j < inlay_op_get_info (code[i].op)->n_operands; j++)
      size += nested[code[i].operands[j]];
    if (code[i].op == INLAY_OP_INPUT || code[i].op == INLAY_OP_EXTRACT ||
        (inlay_op_is_arithmetic (code[i].op) && uses[i] == 1 && size <= MAX_NESTED))
      nested[i] = size;
  }
  return nested;
}

char *
inlay_gl_spell_out_program (const InlayProgram *program, const InlayGlSpelling *spelling)
{
  g_autofree guint *nested = choose_nested (program);
  Writer writer = { program, g_string_new (NULL), 1, .spelling = spelling, .nested = nested };

  write_body (&writer);
  return g_string_free (writer.text, FALSE);
}
