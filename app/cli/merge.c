/* inlay merge */
#include <glib/gi18n.h>
#include <glib/gstdio.h>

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

/* The errors in how the parts of a document fit together. Git keeps the versions away from the
 * files that they name, so other findings would be wrong. */
static GPtrArray *
find_breaks (const InlayEntry *tree, const char *path)
{
  g_autoptr (GPtrArray) findings = inlay_findings_new ();
  g_autoptr (InlayAssets) assets = inlay_assets_new ();
  g_autoptr (InlayDocument) document =
      inlay_file_from_entries (inlay_nodes_get_registry (), tree, path, findings);

  inlay_check_document_with (document, assets, &(InlayCheckOptions){ .discards_images = TRUE },
                             findings);
  for (guint i = findings->len; i-- > 0;) {
    const InlayFinding *finding = findings->pdata[i];
    InlayFindingKind kind = 0;

    inlay_finding_kind_from_code (finding->code, &kind);

    const InlayTopic topic = inlay_finding_kind_describe (kind)->topic;

    if (finding->severity != INLAY_SEVERITY_ERROR ||
        (topic != INLAY_TOPIC_STRUCTURE && topic != INLAY_TOPIC_GROUPS &&
         topic != INLAY_TOPIC_SCENE))
      g_ptr_array_remove_index (findings, i);
  }
  return g_steal_pointer (&findings);
}

/* Lines and suggestions differ between versions. Without a node, only the message tells where. */
static char *
identify (const InlayFinding *finding)
{
  return g_strjoin ("\n", finding->code, finding->node ?: finding->message, finding->input, NULL);
}

static void
note_breaks (GHashTable *known, const InlayEntry *tree, const char *path)
{
  g_autoptr (GPtrArray) breaks = find_breaks (tree, path);

  for (guint i = 0; i < breaks->len; i++)
    g_hash_table_add (known, identify (breaks->pdata[i]));
}

/* Those that neither side had, as where one removed or changed what the other began to use. */
static guint
report_new_breaks (const InlayEntry *merged, const InlayEntry *ours, const InlayEntry *theirs,
                   const char *path)
{
  g_autoptr (GPtrArray) breaks = find_breaks (merged, path);
  g_autoptr (GHashTable) known = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  guint count = 0;

  if (breaks->len > 0) {
    note_breaks (known, ours, path);
    note_breaks (known, theirs, path);
  }
  for (guint i = 0; i < breaks->len; i++) {
    const InlayFinding *finding = breaks->pdata[i];

    if (g_hash_table_add (known, identify (finding))) {
      cli_print_line (stdout, "%s: %s", finding->node ?: finding->code, finding->message);
      count++;
    }
  }
  return count;
}

static CliStatus
write_merged (const InlayEntry *tree, const char *path)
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
  return CLI_SUCCESS;
}

/* Git gives an empty base where both sides have added the file. */
static CliStatus
read_base (const char *path, InlayEntry **tree)
{
  GStatBuf file;

  if (g_stat (path, &file) == 0 && S_ISREG (file.st_mode) && file.st_size == 0)
    return CLI_SUCCESS;
  return read_version (path, tree);
}

static CliStatus
run (const char *const *operands)
{
  g_autoptr (InlayEntry) base = NULL;
  g_autoptr (InlayEntry) ours = NULL;
  g_autoptr (InlayEntry) theirs = NULL;
  CliStatus status = read_base (operands[0], &base)
                               ?: read_version (operands[1], &ours)
                               ?: read_version (operands[2], &theirs);

  if (status != CLI_SUCCESS)
    return status;

  g_autoptr (GPtrArray) conflicts = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (InlayEntry) merged = inlay_merge (base, ours, theirs, conflicts);

  status = write_merged (merged, operands[1]);
  if (status != CLI_SUCCESS)
    return status;
  for (guint i = 0; i < conflicts->len; i++)
    cli_print_line (stdout, _ ("%s: both sides changed it, and ours is kept"),
                    (const char *) conflicts->pdata[i]);
  return report_new_breaks (merged, ours, theirs, operands[1]) + conflicts->len > 0 ? CLI_FAILURE
                                                                                    : CLI_SUCCESS;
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
