/* inlay diff */
#include <glib/gi18n.h>

#include "app/cli/report.h"
#include "app/cli/snapshot.h"
#include "app/cli/variants.h"
#include "core/format/inlay-file.h"
#include "core/output/json-build.h"
#include "core/output/outputs.h"
#include "core/review/changes.h"
#include "core/review/perception.h"
#include "nodes/nodes.h"

/* What git gives a diff driver: the path; the old file, hash and mode; the new ones; and, after a
 * renaming, the new path and a note. Of a file in conflict it gives only the path. */
enum {
  GIT_PATH = 0,
  GIT_OLD_FILE = 1,
  GIT_NEW_FILE = 4,
  GIT_NEW_PATH = 7,
  GIT_N_OPERANDS = 7,
  GIT_N_OPERANDS_RENAMED = 9,
};

enum {
  FORMAT_TEXT,
  FORMAT_JSON,
};

static const char *const formats[] = { [FORMAT_TEXT] = "text", [FORMAT_JSON] = "json", NULL };

static struct {
  char *format;
  char *pictures;
  CliSnapshotWords snapshot;
} options;

static const GOptionEntry entries[] = {
  { "format", 0, 0, G_OPTION_ARG_FILENAME, &options.format, N_ ("How to report (text)"),
    "text|json" },
  { "pictures", 0, 0, G_OPTION_ARG_FILENAME, &options.pictures,
    N_ ("Draw before, after and their difference in this folder"), N_ ("FOLDER") },
  CLI_SNAPSHOT_OPTIONS (options.snapshot),
  G_OPTION_ENTRY_NULL,
};

/* @path is where the text of @file belongs, and so where the paths in it start. */
static CliStatus
read_version (CliInput *self, const char *file, const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) text = inlay_file_read_text (file, &error);

  self->path = path;
  self->assets = inlay_assets_new ();
  self->findings = inlay_findings_new ();
  if (text == NULL)
    return cli_fail (CLI_MISUSE, "%s", error->message);

  self->document = g_bytes_get_size (text) == 0
                       ? inlay_document_new (inlay_nodes_get_registry ())
                       : inlay_file_parse (inlay_nodes_get_registry (), text, path, self->findings);
  if (self->document == NULL) {
    cli_report_print (stderr, file, self->findings, INLAY_SEVERITY_ERROR);
    return CLI_FAILURE;
  }
  if (g_bytes_get_size (text) > 0 && !(cli_input_assign (self->document, path, &error) &&
                                       cli_variants_apply (self->document, &error)))
    return cli_fail (CLI_MISUSE, "%s", error->message);
  return CLI_SUCCESS;
}

static void
print_difference (const InlayDifference *self)
{
  static const char signs[] = { [INLAY_DIFFERENCE_ADDED] = '+',
                                [INLAY_DIFFERENCE_REMOVED] = '-',
                                [INLAY_DIFFERENCE_CHANGED] = '~',
                                [INLAY_DIFFERENCE_RENAMED] = '~' };

  if (self->kind == INLAY_DIFFERENCE_RENAMED)
    cli_print_line (stdout, _ ("~ %s: renamed from %s"), self->after, self->before);
  else if (self->kind == INLAY_DIFFERENCE_CHANGED)
    cli_print_line (stdout, "~ %s: %s → %s", self->label, self->before, self->after);
  else
    cli_print_line (stdout, "%c %s: %s", signs[self->kind], self->label,
                    self->after != NULL ? self->after : self->before);
}

static void
print_text (const CliInput *before, const CliInput *after, const GPtrArray *differences,
            const char *picture, gboolean has_moved)
{
  if (differences->len == 0 && picture == NULL && !has_moved)
    return;
  cli_print_line (stdout, "--- %s", before->path);
  cli_print_line (stdout, "+++ %s", after->path);
  for (guint i = 0; i < differences->len; i++)
    print_difference (differences->pdata[i]);
  if (picture != NULL)
    cli_print_line (stdout, _ ("Before, after and their difference: %s"), picture);
}

static void
print_json (const GPtrArray *differences, const char *picture)
{
  static const char *const kinds[] = { [INLAY_DIFFERENCE_ADDED] = "added",
                                       [INLAY_DIFFERENCE_REMOVED] = "removed",
                                       [INLAY_DIFFERENCE_CHANGED] = "changed",
                                       [INLAY_DIFFERENCE_RENAMED] = "renamed" };
  json_object *list = json_object_new_array ();

  for (guint i = 0; i < differences->len; i++) {
    const InlayDifference *each = differences->pdata[i];

    json_object_array_add (list,
                           INLAY_JSON_OBJECT ({ "kind", inlay_json_string (kinds[each->kind]) },
                                              { "place", inlay_json_string (each->place) },
                                              { "node", inlay_json_string (each->node) },
                                              { "input", inlay_json_string (each->input) },
                                              { "before", inlay_json_string (each->before) },
                                              { "after", inlay_json_string (each->after) }));
  }
  cli_print_json (
      INLAY_JSON_OBJECT ({ "changes", list }, { "picture", inlay_json_string (picture) }), TRUE);
}

/* Gives the sheet's @path only if there is something to see. A linked file may have changed, so
 * there can be even where no node has. */
static CliStatus
draw_sheet (const CliSnapshot *snapshot, const CliInput *before, const CliInput *after,
            gboolean has_changed, char **path)
{
  g_autoptr (InlayPicture) old = cli_snapshot_take (snapshot, before);
  g_autoptr (InlayPicture) new = old != NULL ? cli_snapshot_take (snapshot, after) : NULL;

  if (new == NULL)
    return CLI_FAILURE;

  g_auto (InlayPerception) seen = inlay_perceive (old, new, INLAY_DEFAULT_TOLERANCE);
  g_autoptr (InlayPicture) sheet =
      inlay_picture_join ((const InlayPicture *[]){ old, new, seen.picture }, 3);
  g_autofree char *name = inlay_make_safe_name (after->path);
  g_autofree char *stem = g_build_filename (options.pictures, name + strspn (name, "_"), NULL);

  if (!has_changed && seen.n_different == 0)
    return CLI_SUCCESS;
  if (g_str_has_suffix (stem, "_inlay"))
    *strrchr (stem, '_') = '\0';
  *path = cli_variants_name_picture (stem, "png");
  return cli_snapshot_save (after, sheet, *path);
}

static CliStatus
report (const CliInput *before, const CliInput *after, const CliSnapshot *snapshot,
        gboolean as_json, gboolean has_moved)
{
  g_autoptr (GPtrArray) differences = inlay_document_diff (before->document, after->document);
  g_autofree char *picture = NULL;
  const gboolean draws = options.pictures != NULL && !cli_holds_only_groups (before->document) &&
                         !cli_holds_only_groups (after->document);
  const CliStatus status =
      draws ? draw_sheet (snapshot, before, after, differences->len > 0, &picture) : CLI_SUCCESS;

  if (as_json)
    print_json (differences, picture);
  else
    print_text (before, after, differences, picture, has_moved);
  return MAX (status, differences->len > 0 || picture != NULL ? CLI_FAILURE : CLI_SUCCESS);
}

static CliStatus
run (const char *const *operands)
{
  const guint count = g_strv_length ((GStrv) operands);
  const gboolean for_git = count == GIT_N_OPERANDS || count == GIT_N_OPERANDS_RENAMED;
  g_auto (CliInput) before = { 0 };
  g_auto (CliInput) after = { 0 };
  CliSnapshot snapshot;
  CliStatus status;
  guint format = FORMAT_TEXT;

  if (count == 1 && g_getenv ("GIT_DIFF_PATH_TOTAL") != NULL) {
    cli_print_line (stdout, _ ("%s: is not merged yet"), operands[GIT_PATH]);
    return CLI_SUCCESS;
  }
  if (count != 2 && !for_git)
    return cli_fail (CLI_MISUSE, "%s", _ ("Name two documents: inlay diff OLD NEW"));
  if (!cli_parse_choice ("--format", options.format, formats, &format) ||
      !cli_snapshot_parse (&options.snapshot, &snapshot))
    return CLI_MISUSE;

  status = read_version (&before, operands[for_git ? GIT_OLD_FILE : 0], operands[GIT_PATH]);
  if (status == CLI_SUCCESS)
    status = read_version (&after, operands[for_git ? GIT_NEW_FILE : 1],
                           operands[!for_git               ? 1
                                    : count > GIT_NEW_PATH ? GIT_NEW_PATH
                                                           : GIT_PATH]);
  if (status == CLI_SUCCESS)
    status =
        report (&before, &after, &snapshot, format == FORMAT_JSON, count == GIT_N_OPERANDS_RENAMED);
  /* Git gives up on all the other files unless its driver succeeds. */
  return for_git && status == CLI_FAILURE ? CLI_SUCCESS : status;
}

const CliCommand cli_diff_command = {
  .name = "diff",
  .synopsis = N_ ("OLD NEW"),
  .summary = N_ ("List the changes between two documents, by node and input"),
  .options = entries,
  .reads_documents = TRUE,
  .min_operands = 1,
  .max_operands = GIT_N_OPERANDS_RENAMED,
  .run = run,
};
