/* inlay ir */
#include <glib/gi18n.h>
#include <stdio.h>

#include "app/cli/input.h"
#include "core/compile/compile.h"
#include "core/gl/gl-renderer.h"

enum {
  FORMAT_IR,
  FORMAT_GLSL,
};

static const char *const formats[] = { [FORMAT_IR] = "ir", [FORMAT_GLSL] = "glsl", NULL };

static struct {
  char *material;
  char *format;
  gboolean editable;
  gboolean shared;
} options;

static const GOptionEntry entries[] = {
  { "material", 0, 0, G_OPTION_ARG_FILENAME, &options.material,
    N_ ("The material to compile (the first)"), N_ ("NAME") },
  { "format", 0, 0, G_OPTION_ARG_FILENAME, &options.format, N_ ("What to print (ir)"), "ir|glsl" },
  { "editable", 0, 0, G_OPTION_ARG_NONE, &options.editable,
    N_ ("Keep values in a table, as the editor does"), NULL },
  { "shared", 0, 0, G_OPTION_ARG_NONE, &options.shared,
    N_ ("Keep values in a table, but drop black terms"), NULL },
  G_OPTION_ENTRY_NULL,
};

static CliStatus
print_program (const CliInput *input, const InlayNode *material, guint format)
{
  InlayCompileFlags flags = options.shared     ? INLAY_COMPILE_SHARED
                            : options.editable ? INLAY_COMPILE_EDITABLE
                                               : INLAY_COMPILE_FINAL;
  g_autoptr (GError) error = NULL;
  g_autoptr (InlayProgram) program =
      inlay_compile_material (input->document, material, input->assets, flags, &error);
  g_autofree char *text = NULL;

  if (program == NULL)
    return cli_input_fail (input, error);
  text = format == FORMAT_GLSL ? inlay_gl_describe_program (program)
                               : inlay_program_to_string (program);
  fputs (text, stdout);
  return CLI_SUCCESS;
}

static CliStatus
run (const char *const *operands)
{
  g_auto (CliInput) input = { 0 };
  const InlayNode *material;
  guint format = FORMAT_IR;
  CliStatus status;

  if (!cli_parse_choice ("--format", options.format, formats, &format))
    return CLI_MISUSE;
  status = cli_input_open (&input, operands[0]);
  if (status == CLI_SUCCESS)
    status = cli_input_find_material (&input, options.material, &material);
  return status != CLI_SUCCESS ? status : print_program (&input, material, format);
}

const CliCommand cli_ir_command = {
  .name = "ir",
  .synopsis = N_ ("FILE"),
  .summary = N_ ("Print what a material compiles to"),
  .options = entries,
  .reads_documents = TRUE,
  .min_operands = 1,
  .max_operands = 1,
  .run = run,
};
