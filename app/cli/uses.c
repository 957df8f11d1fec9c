/* inlay uses */
#include <glib/gi18n.h>

#include "app/cli/input.h"
#include "app/cli/report.h"
#include "app/cli/walk.h"
#include "core/review/users.h"

static char *group;
static const char *used;
static gboolean is_used;

static const GOptionEntry entries[] = {
  { "group", 0, 0, G_OPTION_ARG_FILENAME, &group, N_ ("Only the users of this group of the file"),
    N_ ("NAME") },
  G_OPTION_ENTRY_NULL,
};

static CliStatus
print_if_user (const char *path)
{
  g_auto (CliInput) input = { 0 };
  g_autoptr (GError) error = NULL;
  const CliStatus status = cli_input_read (&input, path);

  if (status != CLI_SUCCESS)
    return status;
  if (input.document == NULL) {
    cli_report_print (stderr, path, input.findings, INLAY_SEVERITY_ERROR);
    return CLI_FAILURE;
  }
  if (!cli_input_assign (input.document, path, &error))
    return cli_fail (CLI_MISUSE, "%s", error->message);
  if (inlay_document_uses (input.document, used, group)) {
    cli_print_line (stdout, "%s", path);
    is_used = TRUE;
  }
  return CLI_SUCCESS;
}

/* A slip in the name would look like a group that nobody uses. */
static CliStatus
check_group (void)
{
  g_auto (CliInput) input = { 0 };
  const CliStatus status = cli_input_read (&input, used);
  const InlayRegistry *types =
      input.document != NULL ? inlay_document_get_types (input.document) : NULL;
  const InlayNodeType *type = types != NULL ? inlay_registry_find (types, group) : NULL;

  if (status == CLI_SUCCESS && (type == NULL || type->group == NULL))
    return cli_fail (CLI_MISUSE, _ ("%s has no group “%s”"), used, group);
  return status;
}

static CliStatus
run (const char *const *operands)
{
  used = operands[0];
  if (group != NULL && check_group () != CLI_SUCCESS)
    return CLI_MISUSE;

  const CliStatus status = cli_for_each_document (
      operands[1] != NULL ? operands + 1 : (const char *[]){ ".", NULL }, print_if_user);

  /* A deleted file's users are worth knowing. Without any, its name is most likely a slip. */
  if (!g_file_test (used, G_FILE_TEST_EXISTS))
    return cli_fail (is_used ? status : CLI_MISUSE, _ ("%s does not exist"), used);
  return status;
}

const CliCommand cli_uses_command = {
  .name = "uses",
  .synopsis = N_ ("FILE [PATH…]"),
  .summary = N_ ("List the documents that use a file of groups, an image, a font or a mesh"),
  .options = entries,
  .takes_set_alone = TRUE,
  .min_operands = 1,
  .max_operands = G_MAXUINT,
  .run = run,
};
