/* inlay merge */
#include <glib/gi18n.h>

#include "app/cli/input.h"
#include "app/cli/output.h"
#include "app/cli/report.h"
#include "core/check/check.h"
#include "core/format/inlay-file.h"
#include "core/review/merge.h"
#include "nodes/nodes.h"

/* Reading reports whatever a save would drop, such as a comment or a repeated key. */
static CliStatus
read_version (const char *path, InlayEntry **tree)
{
  g_autoptr (GPtrArray) findings = inlay_findings_new ();
  g_autoptr (GError) error = NULL;

  *tree = inlay_file_read_entries (path, findings, &error);
  if (error != NULL)
    return cli_fail (CLI_MISUSE, "%s", error->message);

  g_autoptr (InlayDocument) document =
      *tree != NULL ? inlay_file_from_entries (inlay_nodes_get_registry (), *tree, path, findings)
                    : NULL;

  cli_report_print (stderr, path, findings, INLAY_SEVERITY_ERROR);
  return document == NULL || inlay_findings_count (findings, INLAY_SEVERITY_ERROR) > 0
             ? CLI_FAILURE
             : CLI_SUCCESS;
}

/* As where one side removed what the other began to use. Git keeps the versions away from the files
 * that they name, so other findings would be wrong. */
static guint
report_broken_links (const InlayDocument *document)
{
  g_autoptr (GPtrArray) findings = inlay_findings_new ();
  g_autoptr (InlayAssets) assets = inlay_assets_new ();
  guint count = 0;

  inlay_check_document (document, assets, findings);
  for (guint i = 0; i < findings->len; i++) {
    const InlayFinding *finding = findings->pdata[i];

    if (g_strv_contains (
            INLAY_KEYS ("dangling-link", "cycle", "unknown-parameter", "unknown-material"),
            finding->code)) {
      cli_print_line (stdout, "%s: %s", finding->node ?: "scene", finding->message);
      count++;
    }
  }
  return count;
}

static CliStatus
write_merged (const InlayEntry *tree, const char *path, const GPtrArray *conflicts)
{
  g_autoptr (GPtrArray) findings = inlay_findings_new ();
  g_autoptr (GError) error = NULL;
  g_autoptr (InlayDocument) document =
      inlay_file_from_entries (inlay_nodes_get_registry (), tree, path, findings);

  if (document == NULL) {
    cli_report_print (stderr, path, findings, INLAY_SEVERITY_ERROR);
    return CLI_FAILURE;
  }
  if (!inlay_file_save (document, path, &error))
    return cli_fail (CLI_MISUSE, "%s", error->message);
  for (guint i = 0; i < conflicts->len; i++)
    cli_print_line (stdout, _ ("%s: both sides changed it, and ours is kept"),
                    (const char *) conflicts->pdata[i]);
  return report_broken_links (document) + conflicts->len > 0 ? CLI_FAILURE : CLI_SUCCESS;
}

static CliStatus
run (const char *const *operands)
{
  g_autoptr (InlayEntry) base = NULL;
  g_autoptr (InlayEntry) ours = NULL;
  g_autoptr (InlayEntry) theirs = NULL;
  const CliStatus status = read_version (operands[0], &base)
                               ?: read_version (operands[1], &ours)
                               ?: read_version (operands[2], &theirs);

  if (status != CLI_SUCCESS)
    return status;

  g_autoptr (GPtrArray) conflicts = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (InlayEntry) merged = inlay_merge (base, ours, theirs, conflicts);

  return write_merged (merged, operands[1], conflicts);
}

const CliCommand cli_merge_command = {
  .name = "merge",
  .synopsis = N_ ("BASE OURS THEIRS"),
  .summary = N_ ("Add to OURS the changes from BASE to THEIRS, by node and input"),
  .options = (const GOptionEntry[]){ G_OPTION_ENTRY_NULL },
  .min_operands = 3,
  .max_operands = 3,
  .run = run,
};
