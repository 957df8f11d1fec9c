/* inlay compare */
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "app/cli/amounts.h"
#include "app/cli/output.h"
#include "app/cli/snapshot.h"
#include "app/cli/variants.h"
#include "app/cli/walk.h"
#include "core/review/perception.h"

/* A path or two may go another way on another processor, and leave a speck. */
#define PIXELS_PER_SPECK 16384

static struct {
  char *approved;
  char *differences;
  gboolean update;
  char *tolerance;
  CliSnapshotWords snapshot;
} options;

static const GOptionEntry entries[] = {
  { "approved", 0, 0, G_OPTION_ARG_FILENAME, &options.approved,
    N_ ("Where the approved pictures are (beside each document)"), N_ ("FOLDER") },
  { "differences", 0, 0, G_OPTION_ARG_FILENAME, &options.differences,
    N_ ("Where to show what differs (beside each approved picture)"), N_ ("FOLDER") },
  { "update", 0, 0, G_OPTION_ARG_NONE, &options.update,
    N_ ("Approve the pictures that differ or are missing"), NULL },
  { "tolerance", 0, 0, G_OPTION_ARG_FILENAME, &options.tolerance,
    N_ ("How far a pixel may differ, in ΔE (3)"), "N" },
  CLI_SNAPSHOT_OPTIONS (options.snapshot),
  G_OPTION_ENTRY_NULL,
};

typedef struct {
  const char *document;
  char *approved;
  char *difference;
  double tolerance;
} Case;

/* @name is the document's path from the folder that was named. */
static char *
name_picture (const char *folder, const char *document, const char *name, const char *ending)
{
  g_autofree char *stem =
      folder != NULL ? g_build_filename (folder, name, NULL) : g_strdup (document);

  if (cli_is_document_path (stem))
    *strrchr (stem, '.') = '\0';
  return cli_variants_name_picture (stem, ending);
}

/* Documents of one name in different folders must not replace or remove each other's. */
static char *
name_difference (const char *document, const char *name, GHashTable *taken)
{
  const char *folder = options.differences != NULL ? options.differences : options.approved;
  char *path = name_picture (folder, document, name, "difference.png");

  for (guint i = 2; !g_hash_table_add (taken, g_strdup (path)); i++) {
    g_autofree char *ending = g_strdup_printf ("difference-%u.png", i);

    g_free (path);
    path = name_picture (folder, document, name, ending);
  }
  return path;
}

static CliStatus
approve (const Case *self, const CliInput *input, const InlayPicture *picture)
{
  const CliStatus status = cli_snapshot_save (input, picture, self->approved);

  g_unlink (self->difference);
  if (status == CLI_SUCCESS)
    cli_print_line (stdout, _ ("%s: approved as %s"), self->document, self->approved);
  return status;
}

static CliStatus
judge (const Case *self, const CliInput *input, const InlayPicture *approved,
       const InlayPicture *picture)
{
  g_auto (InlayPerception) seen = inlay_perceive (approved, picture, self->tolerance);

  if (seen.n_different <= (gsize) picture->width * picture->height / PIXELS_PER_SPECK) {
    g_unlink (self->difference);
    cli_print_line (stdout, _ ("%s: matches"), self->document);
    return CLI_SUCCESS;
  }
  if (options.update)
    return approve (self, input, picture);

  g_autoptr (InlayPicture) sheet =
      inlay_picture_join ((const InlayPicture *[]){ approved, picture, seen.picture }, 3);
  const CliStatus status = cli_snapshot_save (input, sheet, self->difference);

  cli_print_line (stdout,
                  _ ("%s: differs in %zu pixels, by up to %.1f, within %ux%u+%u+%u: see %s"),
                  self->document, seen.n_different, seen.largest, seen.box.width, seen.box.height,
                  seen.box.x, seen.box.y, self->difference);
  return MAX (status, CLI_FAILURE);
}

static CliStatus
compare (const Case *self, CliSnapshot snapshot)
{
  g_auto (CliInput) input = { 0 };
  g_autoptr (GError) error = NULL;
  const CliStatus status = cli_input_open (&input, self->document);

  if (status != CLI_SUCCESS || cli_holds_only_groups (input.document))
    return status;

  g_autoptr (InlayPicture) approved = inlay_picture_load (input.assets, self->approved, &error);

  if (approved == NULL && !options.update) {
    cli_print_line (stdout, _ ("%s: has no approved picture, which --update makes: %s: %s"),
                    self->document, self->approved, error->message);
    return CLI_FAILURE;
  }
  if (approved != NULL && options.snapshot.size == NULL) {
    snapshot.width = approved->width;
    snapshot.height = approved->height;
  }

  g_autoptr (InlayPicture) picture = cli_snapshot_take (&snapshot, &input);

  if (picture == NULL)
    return CLI_FAILURE;
  if (approved != NULL && approved->width == picture->width && approved->height == picture->height)
    return judge (self, &input, approved, picture);
  if (approved == NULL || options.update)
    return approve (self, &input, picture);
  cli_print_line (stdout, _ ("%s: its approved picture is of another size, %ux%u"), self->document,
                  approved->width, approved->height);
  return CLI_FAILURE;
}

static CliStatus
run (const char *const *operands)
{
  g_autoptr (GPtrArray) documents = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  double tolerance = INLAY_DEFAULT_TOLERANCE;
  CliSnapshot snapshot;
  CliStatus status;

  if (!cli_snapshot_parse (&options.snapshot, &snapshot) ||
      !cli_parse_amount ("--tolerance", options.tolerance, NULL, (InlayRange){ 0, 100 },
                         &tolerance))
    return CLI_MISUSE;

  status = cli_list_documents (operands, documents, names);
  for (guint i = 0; i < documents->len; i++) {
    const char *document = documents->pdata[i];
    g_autofree char *approved =
        name_picture (options.approved, document, names->pdata[i], "approved.png");
    g_autofree char *difference = name_difference (document, names->pdata[i], taken);
    const CliStatus outcome =
        g_hash_table_add (taken, g_strdup (approved))
            ? compare (&(Case){ document, approved, difference, tolerance }, snapshot)
            : cli_fail (CLI_MISUSE, _ ("%s would share %s with another document"), document,
                        approved);

    status = MAX (status, outcome);
    fflush (stdout);
  }
  return status;
}

const CliCommand cli_compare_command = {
  .name = "compare",
  .synopsis = N_ ("PATH…"),
  .summary = N_ ("Render documents, and compare them with approved pictures"),
  .options = entries,
  .reads_documents = TRUE,
  .min_operands = 1,
  .max_operands = G_MAXUINT,
  .run = run,
};
