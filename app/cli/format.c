/* inlay format */
#include <glib/gi18n.h>

#include "app/cli/input.h"
#include "app/cli/report.h"
#include "app/cli/walk.h"
#include "core/format/inlay-file.h"

static gboolean only_checks;

static const GOptionEntry entries[] = {
  { "check", 0, 0, G_OPTION_ARG_NONE, &only_checks,
    N_ ("Change nothing, and fail if a file would change"), NULL },
  G_OPTION_ENTRY_NULL,
};

/* Line endings are left to version control, which changes them on checking out. */
static gboolean
is_formatted (const CliInput *input)
{
  g_autofree char *wanted = inlay_file_serialize (input->document);
  g_autofree char *contents = NULL;
  g_autoptr (GString) text =
      g_string_new (g_file_get_contents (input->path, &contents, NULL, NULL) ? contents : "");
  gsize kept = 0;

  for (gsize i = 0; i < text->len; i++)
    if (text->str[i] != '\r')
      text->str[kept++] = text->str[i];
  return g_str_equal (g_string_truncate (text, kept)->str, wanted);
}

static CliStatus
format (const char *path)
{
  g_auto (CliInput) input = { 0 };
  g_autoptr (GError) error = NULL;
  const CliStatus status = cli_input_read (&input, path);

  if (status != CLI_SUCCESS)
    return status;
  /* Reading reports whatever a save would drop, such as a comment or a repeated key. */
  if (input.document == NULL || inlay_findings_count (input.findings, INLAY_SEVERITY_ERROR) > 0) {
    cli_report_print (stderr, path, input.findings, INLAY_SEVERITY_ERROR);
    return CLI_FAILURE;
  }

  g_autoptr (InlayDocument) unsaved = inlay_document_copy (input.document);

  if (!cli_input_assign (unsaved, path, &error))
    return cli_fail (CLI_MISUSE, "%s", error->message);
  if (is_formatted (&input))
    return CLI_SUCCESS;
  if (!only_checks && !inlay_file_save (input.document, path, &error))
    return cli_fail (CLI_MISUSE, "%s", error->message);
  cli_print_line (stdout, only_checks ? _ ("%s: is not formatted") : _ ("%s: formatted"), path);
  return only_checks ? CLI_FAILURE : CLI_SUCCESS;
}

static CliStatus
run (const char *const *operands)
{
  return cli_for_each_document (operands, format);
}

const CliCommand cli_format_command = {
  .name = "format",
  .synopsis = N_ ("PATH…"),
  .summary = N_ ("Write documents as the editor saves them"),
  .options = entries,
  .takes_set_alone = TRUE,
  .min_operands = 1,
  .max_operands = G_MAXUINT,
  .run = run,
};
