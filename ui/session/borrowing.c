#include "ui/session/borrowing.h"

#include <gio/gio.h>

#include "core/graph/commands.h"
#include "ui/session/document-file.h"
#include "ui/session/edits.h"

#define EXAMPLE_FOLDER_KEY "inlay-example-folder"

void
inlay_borrow_from (InlayDocument *document, const InlayDocument *example)
{
  /* The library keeps its meshes and groups beside the folders of its documents. */
  g_autofree char *above = inlay_document_resolve_path (example, "..");
  GPtrArray *folders = g_object_get_data (G_OBJECT (document), EXAMPLE_FOLDER_KEY);

  if (folders == NULL) {
    folders = g_ptr_array_new_with_free_func (g_free);
    g_object_set_data_full (G_OBJECT (document), EXAMPLE_FOLDER_KEY, folders,
                            (GDestroyNotify) g_ptr_array_unref);
  }
  g_ptr_array_add (folders, g_strconcat (above, "/", NULL));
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

/* Returns the path of a copy of @source in @folder: "art.svg", or "2-art.svg" and so on if that
 * name belongs to a different file. */
static char *
copy_into (const char *source, const char *folder, GError **error)
{
  g_autoptr (GFile) original = g_file_new_for_path (source);
  g_autofree char *name = g_path_get_basename (source);
  g_autofree char *checksum = inlay_checksum_file (source);

  for (guint n = 1;; n++) {
    g_autofree char *numbered = g_strdup_printf ("%u-%s", n, name);
    g_autofree char *path = g_build_filename (folder, n == 1 ? name : numbered, NULL);
    g_autofree char *found = inlay_checksum_file (path);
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

gboolean
inlay_adopt_borrowed_files (InlayDocument *document, const char *folder, GError **error)
{
  Adoption adoption = { .document = document, .folder = folder };

  /* By itself it would be an undo step that seems to do nothing. */
  inlay_document_continue_step (document);
  inlay_document_replace_files (document, adopt_file, &adoption);
  if (adoption.error == NULL)
    return TRUE;
  g_propagate_error (error, adoption.error);
  return FALSE;
}
