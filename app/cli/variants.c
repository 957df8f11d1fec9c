#include "app/cli/variants.h"

#include <glib/gi18n.h>

#include "app/cli/input.h"
#include "app/cli/path-pattern.h"
#include "app/cli/walk.h"
#include "core/graph/suggestion.h"

static struct {
  char *table;
  char *shard;
} options;

const GOptionEntry cli_variant_options[] = {
  { "table", 0, 0, G_OPTION_ARG_FILENAME, &options.table,
    N_ ("Do the work once for each row, whose columns set parameters"), N_ ("FILE.csv") },
  { "shard", 0, 0, G_OPTION_ARG_FILENAME, &options.shard,
    N_ ("Do only the Ith of N shares of those rows, counting from 1"), "I/N" },
  G_OPTION_ENTRY_NULL,
};

static struct {
  InlayTable *table;
  GArray *rows;
  guint row;
} current;

guint
cli_variants_get_row (void)
{
  return current.row;
}

char *
cli_variants_name_picture (const char *stem, const char *ending)
{
  return current.row > 0 ? g_strdup_printf ("%s.%u.%s", stem, current.row, ending)
                         : g_strjoin (".", stem, ending, NULL);
}

static gboolean
apply_row (guint number, InlayDocument *document, GError **error)
{
  return number == 0 || cli_holds_only_groups (document) ||
         inlay_table_apply (current.table, number - 1, document, error);
}

gboolean
cli_variants_apply (InlayDocument *document, GError **error)
{
  return apply_row (current.row, document, error);
}

InlayOutputs *
cli_outputs_new (void)
{
  InlayOutputs *outputs = inlay_outputs_new ();

  inlay_outputs_protect (outputs, options.table);
  return outputs;
}

static CliStatus
choose_rows (GArray *rows)
{
  g_auto (GStrv) parts = g_strsplit (options.shard != NULL ? options.shard : "1/1", "/", -1);
  guint64 index, count;

  if (g_strv_length (parts) != 2 ||
      !g_ascii_string_to_unsigned (parts[1], 10, 1, G_MAXINT, &count, NULL) ||
      !g_ascii_string_to_unsigned (parts[0], 10, 1, count, &index, NULL))
    return cli_fail (CLI_MISUSE, _ ("--shard takes I/N, with I from 1 to N, not “%s”"),
                     options.shard);
  for (guint row = index; row <= inlay_table_get_n_rows (current.table); row += count)
    g_array_append_val (rows, row);
  return CLI_SUCCESS;
}

/* The parameters that no column sets, NULL-terminated; and which columns set one. */
static GPtrArray *
match_columns (const InlayDocument *document, gboolean *is_used)
{
  GPtrArray *unset = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  for (guint i = 0; i < inlay_document_get_n_parameters (document); i++) {
    const char *name = inlay_document_get_parameter (document, i).name;
    const int column = inlay_table_find_column (current.table, name);

    if (column >= 0)
      is_used[column] = TRUE;
    else
      g_ptr_array_add (unset, (gpointer) name);
  }
  return unset;
}

/* A spreadsheet has columns for names and notes, but a misspelt heading would make every variant
 * wrong. */
static void
check_columns (const InlayDocument *document, const char *pattern, GPtrArray *findings)
{
  const char *const *headings = inlay_table_get_headings (current.table);
  g_autofree gboolean *is_used = g_new0 (gboolean, g_strv_length ((GStrv) headings));
  g_autoptr (GPtrArray) unset = match_columns (document, is_used);
  const guint n_before = findings->len;

  for (guint i = 0; headings[i] != NULL && unset->len > 0; i++) {
    g_autofree char *suggestion = inlay_suggest_or (headings[i], (const char **) unset->pdata, "");

    if (!is_used[i] && *suggestion != '\0' && !cli_path_pattern_uses (pattern, current.table, i))
      inlay_findings_add (findings, INLAY_FINDING_UNKNOWN_PARAMETER, (InlaySite){ 0 },
                          _ ("The column “%s” of %s is not a parameter. %s"), headings[i],
                          options.table, suggestion);
  }
  if (findings->len == n_before && unset->len == inlay_document_get_n_parameters (document))
    inlay_findings_add (
        findings, INLAY_FINDING_UNKNOWN_PARAMETER, (InlaySite){ 0 },
        _ ("No column of %s is named after a parameter, so its rows change nothing. Its first "
           "row must hold the headings."),
        options.table);
}

/* Adds those that are new, saying which row first drew them. */
static void
merge_findings (GPtrArray *findings, GPtrArray *of_row, guint row, GHashTable *seen)
{
  while (of_row->len > 0) {
    InlayFinding *finding = of_row->pdata[0];
    g_autofree char *message = finding->message;

    finding->message = g_strdup_printf ("%s (%s:%u)", message, options.table,
                                        inlay_table_get_line (current.table, row - 1));
    if (g_hash_table_add (seen,
                          g_strdup_printf ("%u:%u:%s", finding->line, finding->column, message)))
      g_ptr_array_add (findings, g_ptr_array_steal_index (of_row, 0));
    else
      g_ptr_array_remove_index (of_row, 0);
  }
}

void
cli_variants_check (const InlayDocument *document, InlayAssets *assets,
                    const InlayCheckOptions *check, GPtrArray *findings)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  const gboolean has_rows = current.table != NULL && !cli_holds_only_groups (document);

  if (has_rows)
    check_columns (document, NULL, findings);
  for (guint i = 0; has_rows && i < current.rows->len; i++) {
    const guint row = g_array_index (current.rows, guint, i);
    g_autoptr (InlayDocument) variant = inlay_document_copy (document);
    g_autoptr (GPtrArray) of_row = inlay_findings_new ();
    g_autoptr (GError) error = NULL;

    if (apply_row (row, variant, &error))
      inlay_check_document_with (variant, assets, check, of_row);
    else
      inlay_findings_add (findings, INLAY_FINDING_WRONG_TYPE, (InlaySite){ 0 }, "%s",
                          error->message);
    merge_findings (findings, of_row, row, seen);
  }
  if (!has_rows)
    inlay_check_document_with (document, assets, check, findings);
  inlay_findings_sort (findings);
}

static CliStatus
check_values (const char *path, const char *pattern)
{
  g_auto (CliInput) input = { 0 };
  g_autoptr (GPtrArray) findings = inlay_findings_new ();
  CliStatus status = cli_input_read (&input, path);

  if (status != CLI_SUCCESS)
    return status;
  if (input.document == NULL)
    return cli_input_require_valid (&input);
  if (cli_holds_only_groups (input.document))
    return CLI_SUCCESS;

  check_columns (input.document, pattern, findings);
  for (guint i = 0; i < findings->len; i++)
    status = cli_fail (CLI_FAILURE, "%s: %s", path, ((InlayFinding *) findings->pdata[i])->message);
  for (guint row = 1; row <= inlay_table_get_n_rows (current.table); row++) {
    g_autoptr (InlayDocument) copy = inlay_document_copy (input.document);
    g_autoptr (GError) error = NULL;

    if (!apply_row (row, copy, &error))
      status = cli_fail (CLI_FAILURE, "%s", error->message);
  }
  return status;
}

static CliStatus
check_values_of_each (const char *path)
{
  return check_values (path, NULL);
}

static CliStatus
run_row (const CliCommand *command, const char *const *operands, const GPtrArray *paths)
{
  /* The folders that it makes stay only if something is written in them. */
  g_autoptr (InlayOutputs) folders = inlay_outputs_new ();
  g_autoptr (GError) error = NULL;
  CliStatus status;

  if (paths != NULL) {
    g_autofree char *folder = g_path_get_dirname (paths->pdata[current.row - 1]);

    *command->output = paths->pdata[current.row - 1];
    if (!inlay_outputs_make_folder (folders, folder, &error))
      return cli_fail (CLI_MISUSE, "%s", error->message);
  }
  status = command->run (operands);
  if (status == CLI_FAILURE)
    cli_fail (status, _ ("%s:%u: This row failed"), options.table,
              inlay_table_get_line (current.table, current.row - 1));
  return status;
}

/* A row that fails does not hold up the rest, but wrong usage would be wrong for them all. */
static CliStatus
run_rows (const CliCommand *command, const char *const *operands, char *pattern)
{
  g_autoptr (GPtrArray) paths = NULL;
  g_autoptr (InlayAssets) assets = inlay_assets_new ();
  CliStatus status = CLI_SUCCESS;

  if (pattern != NULL)
    status = cli_path_pattern_expand (pattern, current.table, options.table, &paths);
  if (status == CLI_SUCCESS)
    status = command->max_operands == G_MAXUINT
                 ? cli_for_each_document (operands, check_values_of_each)
                 : check_values (operands[0], pattern);
  if (status != CLI_SUCCESS)
    return status;

  cli_input_share_assets (assets);
  for (guint i = 0; i < current.rows->len && status < CLI_MISUSE; i++) {
    current.row = g_array_index (current.rows, guint, i);

    const CliStatus outcome = run_row (command, operands, paths);

    status = MAX (status, outcome);
    inlay_assets_trim (assets);
  }
  cli_input_share_assets (NULL);
  if (pattern != NULL)
    *command->output = pattern;
  return status;
}

CliStatus
cli_variants_run (const CliCommand *command, const char *const *operands)
{
  g_autoptr (GArray) rows = g_array_new (FALSE, TRUE, sizeof (guint));
  g_autoptr (InlayTable) table = NULL;
  g_autoptr (GError) error = NULL;

  current.rows = rows;
  if (options.table == NULL)
    return options.shard == NULL ? command->run (operands)
                                 : cli_fail (CLI_MISUSE, "%s", _ ("--shard needs a --table"));

  current.table = table = inlay_table_load (options.table, &error);
  if (table == NULL)
    return cli_fail (error->domain == G_FILE_ERROR ? CLI_MISUSE : CLI_FAILURE, "%s",
                     error->message);
  if (choose_rows (rows) != CLI_SUCCESS)
    return CLI_MISUSE;
  if (command->walks_rows)
    return command->run (operands);
  return run_rows (command, operands, command->output != NULL ? *command->output : NULL);
}
