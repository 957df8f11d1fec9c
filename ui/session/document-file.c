#include "ui/session/document-file.h"

#include <gio/gio.h>
#include <glib/gi18n-lib.h>

#include "core/check/project.h"
#include "core/format/inlay-file.h"
#include "core/graph/commands.h"
#include "ui/session/edits.h"

#define EXAMPLE_FOLDER_KEY "inlay-example-folder"

/* NULL if there is no file to read. Contents are compared and not times, so that a checkout which
 * brings back the same text is no change. */
static char *
checksum_file (const char *path)
{
  g_autofree char *contents = NULL;
  gsize length;

  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR) ||
      !g_file_get_contents (path, &contents, &length, NULL))
    return NULL;
  return g_compute_checksum_for_data (G_CHECKSUM_SHA256, (const guchar *) contents, length);
}

gboolean
inlay_document_file_is_at (const InlayDocumentFile *self, const char *path)
{
  g_autofree char *own = self->path != NULL ? realpath (self->path, NULL) : NULL;
  g_autofree char *other = realpath (path, NULL);

  return own != NULL && g_strcmp0 (own, other) == 0;
}

InlayDocumentFile *
inlay_document_file_new (const InlayRegistry *registry)
{
  InlayDocumentFile *self = g_new0 (InlayDocumentFile, 1);
  g_autoptr (GBytes) text = g_resources_lookup_data ("/app/inlay/Inlay/session/new.inlay", 0, NULL);

  self->findings = inlay_findings_new ();
  self->document = inlay_file_parse (registry, text, NULL, self->findings);
  return self;
}

static void
apply_project_severities (const char *path, GPtrArray *findings)
{
  g_autofree char *project_path = inlay_project_find (path);
  g_autoptr (InlayProject) project =
      project_path != NULL ? inlay_project_load (project_path) : NULL;

  inlay_project_set_severities (project, findings);
}

InlayDocumentFile *
inlay_document_file_open (const InlayRegistry *registry, const char *path, GError **error)
{
  g_autoptr (InlayDocumentFile) self = g_new0 (InlayDocumentFile, 1);
  GError *load_error = NULL;

  self->path = g_strdup (path);
  self->findings = inlay_findings_new ();
  /* Taken first, so that a write between the two is seen as a change. */
  self->checksum = checksum_file (path);
  self->document = inlay_file_load (registry, path, self->findings, &load_error);
  if (load_error != NULL) {
    g_propagate_error (error, load_error);
    return NULL;
  }

  /* A document keeps whatever is valid JSON, so the reader speaks only of what it had to drop. */
  self->is_partial = self->findings->len > 0;
  if (self->is_partial)
    apply_project_severities (path, self->findings);
  if (self->document == NULL)
    self->document = inlay_document_new (registry);
  return g_steal_pointer (&self);
}

void
inlay_document_file_borrow_from (InlayDocumentFile *self, const InlayDocument *example)
{
  /* The library keeps its meshes and groups beside the folders of its documents. */
  g_autofree char *above = inlay_document_resolve_path (example, "..");
  GPtrArray *folders = g_object_get_data (G_OBJECT (self->document), EXAMPLE_FOLDER_KEY);

  if (folders == NULL) {
    folders = g_ptr_array_new_with_free_func (g_free);
    g_object_set_data_full (G_OBJECT (self->document), EXAMPLE_FOLDER_KEY, folders,
                            (GDestroyNotify) g_ptr_array_unref);
  }
  g_ptr_array_add (folders, g_strconcat (above, "/", NULL));
}

static void
make_example (InlayDocumentFile *self)
{
  inlay_document_file_borrow_from (self, self->document);
  g_clear_pointer (&self->path, g_free);
}

InlayDocumentFile *
inlay_document_file_open_example (const InlayRegistry *registry, const char *path, GError **error)
{
  InlayDocumentFile *self = inlay_document_file_open (registry, path, error);

  if (self != NULL)
    make_example (self);
  return self;
}

InlayDocumentFile *
inlay_document_file_restore (const InlayRegistry *registry, GBytes *text, const char *origin,
                             const char *path, GError **error)
{
  g_autoptr (InlayDocumentFile) self = g_new0 (InlayDocumentFile, 1);

  self->path = g_strdup (path);
  self->findings = inlay_findings_new ();
  self->document = inlay_file_parse (registry, text, origin, self->findings);
  if (self->document == NULL) {
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, _ ("The draft is damaged."));
    return NULL;
  }
  if (origin != NULL && path == NULL)
    make_example (self);
  self->is_recovered = self->is_rewritten = TRUE;
  return g_steal_pointer (&self);
}

gboolean
inlay_is_example_folder (InlayDocument *document, const char *folder)
{
  const GPtrArray *examples = g_object_get_data (G_OBJECT (document), EXAMPLE_FOLDER_KEY);
  g_autofree char *real = realpath (folder, NULL);

  for (guint i = 0; examples != NULL && real != NULL && i < examples->len; i++)
    if (g_str_has_prefix (real, examples->pdata[i]))
      return TRUE;
  return FALSE;
}

void
inlay_document_file_free (InlayDocumentFile *self)
{
  g_clear_object (&self->document);
  g_free (self->path);
  g_ptr_array_unref (self->findings);
  g_free (self->checksum);
  g_free (self->polled_checksum);
  g_free (self);
}

char *
inlay_document_file_get_display_name (const InlayDocumentFile *self)
{
  return self->path != NULL ? g_filename_display_basename (self->path) : g_strdup (_ ("Untitled"));
}

char *
inlay_document_file_get_folder (const InlayDocumentFile *self)
{
  return self->path != NULL ? g_path_get_dirname (self->path) : NULL;
}

gboolean
inlay_document_file_is_modified (const InlayDocumentFile *self)
{
  return inlay_document_is_modified (self->document) || self->is_recovered || self->is_outdated;
}

gboolean
inlay_document_file_poll (InlayDocumentFile *self)
{
  if (self->path == NULL)
    return FALSE;

  char *checksum = checksum_file (self->path);
  const gboolean is_news =
      g_strcmp0 (checksum, self->is_outdated ? self->polled_checksum : self->checksum) != 0;

  self->is_outdated = g_strcmp0 (checksum, self->checksum) != 0;
  g_free (self->polled_checksum);
  self->polled_checksum = checksum;
  return is_news;
}

InlaySaveRisk
inlay_document_file_get_risk (const InlayDocumentFile *self, const char *path)
{
  if (!inlay_document_file_is_at (self, path))
    return INLAY_SAVE_RISK_NONE;
  if (self->is_partial)
    return INLAY_SAVE_RISK_PARTLY_READ;

  g_autofree char *checksum = checksum_file (path);

  return g_strcmp0 (checksum, self->checksum) == 0 ? INLAY_SAVE_RISK_NONE
                                                   : INLAY_SAVE_RISK_CHANGED_ON_DISK;
}

/* Returns the path of a copy of @source in @folder: "art.svg", or "2-art.svg" and so on if that
 * name belongs to a different file. */
static char *
copy_into (const char *source, const char *folder, GError **error)
{
  g_autoptr (GFile) original = g_file_new_for_path (source);
  g_autofree char *name = g_path_get_basename (source);
  g_autofree char *checksum = checksum_file (source);

  for (guint n = 1;; n++) {
    g_autofree char *numbered = g_strdup_printf ("%u-%s", n, name);
    g_autofree char *path = g_build_filename (folder, n == 1 ? name : numbered, NULL);
    g_autofree char *found = checksum_file (path);
    g_autoptr (GFile) copy = g_file_new_for_path (path);
    g_autoptr (GError) copy_error = NULL;

    if (g_strcmp0 (found, checksum) == 0 ||
        g_file_copy (original, copy, G_FILE_COPY_TARGET_DEFAULT_PERMS, NULL, NULL, NULL,
                     &copy_error))
      return g_steal_pointer (&path);
    if (!g_error_matches (copy_error, G_IO_ERROR, G_IO_ERROR_EXISTS) &&
        !g_error_matches (copy_error, G_IO_ERROR, G_IO_ERROR_IS_DIRECTORY)) {
      g_propagate_error (error, g_steal_pointer (&copy_error));
      return NULL;
    }
  }
}

typedef struct {
  InlayDocument *document;
  const char *folder;
  /* The first failure, after which nothing more is copied. */
  GError *error;
} Adoption;

static char *
adopt_file (const char *path, gpointer data)
{
  Adoption *adoption = data;
  g_autofree char *folder = g_path_get_dirname (path);

  if (adoption->error != NULL || !inlay_is_example_folder (adoption->document, folder) ||
      !g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return NULL;

  g_autofree char *copy = copy_into (path, adoption->folder, &adoption->error);
  InlayValue value;

  /* A name that the document could not be saved with is refused before it gets in. */
  if (copy == NULL || !inlay_path_to_value (adoption->document, copy, &value, &adoption->error))
    return NULL;
  return g_steal_pointer (&copy);
}

/* Points the document at copies, in @folder, of the files that came with its example. This is done
 * at every save, since undo can bring the originals back. */
static gboolean
adopt_example_files (InlayDocumentFile *self, const char *folder, GError **error)
{
  Adoption adoption = { .document = self->document, .folder = folder };

  /* By itself it would be an undo step that seems to do nothing. */
  inlay_document_continue_step (self->document);
  inlay_document_replace_files (self->document, adopt_file, &adoption);
  if (adoption.error == NULL)
    return TRUE;
  g_propagate_error (error, adoption.error);
  return FALSE;
}

gboolean
inlay_document_file_save (InlayDocumentFile *self, const char *path, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path);

  if (!adopt_example_files (self, folder, error) || !inlay_file_save (self->document, path, error))
    return FALSE;

  g_free (self->path);
  self->path = g_strdup (inlay_document_get_path (self->document));
  g_free (self->checksum);
  self->checksum = checksum_file (self->path);
  self->is_partial = self->is_recovered = self->is_outdated = FALSE;
  self->is_rewritten = TRUE;
  g_ptr_array_set_size (self->findings, 0);
  return TRUE;
}

void
inlay_document_file_complete_findings (const InlayDocumentFile *self, GPtrArray *findings)
{
  /* After an edit, nodes may be new, or have the lines of the file that they were copied from. */
  const gboolean lines_hold =
      self->path != NULL && !self->is_rewritten && !inlay_document_is_modified (self->document);

  for (guint i = 0; !lines_hold && i < findings->len; i++)
    ((InlayFinding *) findings->pdata[i])->line = 0;
  for (guint i = 0; i < self->findings->len; i++) {
    InlayFinding *copy = g_memdup2 (self->findings->pdata[i], sizeof *copy);

    copy->message = g_strdup (copy->message);
    g_ptr_array_add (findings, copy);
  }
  inlay_findings_sort (findings);
}
