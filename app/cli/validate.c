/* inlay validate */
#include <glib/gi18n.h>

#include "app/cli/input.h"
#include "app/cli/report.h"

enum {
  FORMAT_TEXT,
  FORMAT_JSON,
};

static const char *const formats[] = { [FORMAT_TEXT] = "text", [FORMAT_JSON] = "json", NULL };

static struct {
  char *format;
  gboolean strict;
} options;

static const GOptionEntry entries[] = {
  { "format", 0, 0, G_OPTION_ARG_FILENAME, &options.format, N_ ("How to report (text)"),
    "text|json" },
  { "strict", 0, 0, G_OPTION_ARG_NONE, &options.strict, N_ ("Fail on warnings too"), NULL },
  G_OPTION_ENTRY_NULL,
};

typedef struct {
  InlayAssets *assets;
  /* The real paths of the folders walked so far, so that a link cannot lead in circles. */
  GHashTable *folders;
  /* The JSON report's list of files, or NULL for text. */
  json_object *files;
  guint n_documents_found;
  guint n_files;
  guint n_errors;
  guint n_warnings;
  CliStatus status;
} Validation;

static void
note_status (Validation *self, CliStatus status)
{
  self->status = MAX (self->status, status);
}

static void
validate_file (Validation *self, const char *path)
{
  g_auto (CliInput) input = { 0 };
  CliStatus status = cli_input_read (&input, path, self->assets);

  self->n_documents_found++;
  if (status == CLI_SUCCESS)
    status = cli_input_check (&input);
  note_status (self, status);
  if (status != CLI_SUCCESS)
    return;

  self->n_files++;
  self->n_errors += inlay_findings_count (input.findings, INLAY_SEVERITY_ERROR);
  self->n_warnings += inlay_findings_count (input.findings, INLAY_SEVERITY_WARNING);
  if (self->files != NULL)
    json_object_array_add (self->files, cli_report_to_json (path, input.findings));
  else
    cli_report_print (stdout, path, input.findings, INLAY_SEVERITY_INFO);
  /* A library's artwork need not fit in memory all at once. */
  inlay_assets_trim (self->assets);
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

/* In byte order. Hidden entries belong to other tools: repositories, lock files, resource forks. */
static GPtrArray *
list_folder (const char *path, GError **error)
{
  g_autoptr (GDir) folder = g_dir_open (path, 0, error);
  GPtrArray *children = g_ptr_array_new_with_free_func (g_free);

  for (const char *name; folder != NULL && (name = g_dir_read_name (folder)) != NULL;) {
    if (*name != '.')
      g_ptr_array_add (children, g_build_filename (path, name, NULL));
  }
  g_ptr_array_sort (children, compare_names);
  return children;
}

static gboolean
has_document_name (const char *path)
{
  const char *extension = strrchr (path, '.');

  return extension != NULL && g_ascii_strcasecmp (extension, ".inlay") == 0;
}

static void
walk_folder (Validation *self, const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) children = NULL;
  char *real_path = realpath (path, NULL);

  if (real_path != NULL && !g_hash_table_add (self->folders, real_path))
    return;
  children = list_folder (path, &error);
  if (error != NULL)
    note_status (self, cli_fail (CLI_MISUSE, "%s", error->message));

  for (guint i = 0; i < children->len; i++) {
    const char *child = children->pdata[i];

    if (g_file_test (child, G_FILE_TEST_IS_DIR))
      walk_folder (self, child);
    else if (has_document_name (child))
      validate_file (self, child);
  }
}

/* A gate that checks nothing must not pass. */
static void
validate_folder (Validation *self, const char *path)
{
  guint n_found_before = self->n_documents_found;

  g_hash_table_remove_all (self->folders);
  walk_folder (self, path);
  if (self->n_documents_found == n_found_before)
    note_status (self, cli_fail (CLI_MISUSE, _ ("%s: The folder has no .inlay files"), path));
}

static void
print_totals (const Validation *self)
{
  g_autofree char *files = g_strdup_printf (
      ngettext ("%u file checked", "%u files checked", self->n_files), self->n_files);
  g_autofree char *errors =
      g_strdup_printf (ngettext ("%u error", "%u errors", self->n_errors), self->n_errors);
  g_autofree char *warnings =
      g_strdup_printf (ngettext ("%u warning", "%u warnings", self->n_warnings), self->n_warnings);

  cli_print_line (stdout, "%s: %s, %s", files, errors, warnings);
}

static void
finish_report (const Validation *self)
{
  if (self->files != NULL) {
    json_object *report = json_object_new_object ();

    json_object_object_add (report, "files", self->files);
    cli_print_json (report, TRUE);
  } else if (self->n_files > 0) {
    print_totals (self);
  }
}

static CliStatus
run (const char *const *paths)
{
  g_autoptr (InlayAssets) assets = inlay_assets_new ();
  g_autoptr (GHashTable) folders = g_hash_table_new_full (g_str_hash, g_str_equal, free, NULL);
  Validation validation = { .assets = assets, .folders = folders };
  guint format = FORMAT_TEXT;

  if (!cli_parse_choice ("--format", options.format, formats, &format))
    return CLI_MISUSE;
  if (format == FORMAT_JSON)
    validation.files = json_object_new_array ();

  for (; *paths != NULL; paths++) {
    if (g_file_test (*paths, G_FILE_TEST_IS_DIR))
      validate_folder (&validation, *paths);
    else
      validate_file (&validation, *paths);
  }
  finish_report (&validation);

  if (validation.n_errors > 0 || (options.strict && validation.n_warnings > 0))
    note_status (&validation, CLI_FAILURE);
  return validation.status;
}

const CliCommand cli_validate_command = {
  .name = "validate",
  .synopsis = N_ ("PATH…"),
  .summary = N_ ("Check documents, and the .inlay files in folders"),
  .options = entries,
  .reads_documents = TRUE,
  .min_operands = 1,
  .max_operands = G_MAXUINT,
  .run = run,
};
