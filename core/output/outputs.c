#include "core/output/outputs.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <stdint.h>
#include <unistd.h>

#include "core/graph/document-private.h"
#include "core/graph/expansion.h"

/* Characters. In UTF-8 that leaves room for a number and an extension within NAME_MAX. */
#define MAX_NAME_LENGTH 56

struct InlayOutputs {
  /* The identities of the inputs. */
  GHashTable *inputs;
  /* Case-folded paths. */
  GHashTable *taken;
  GPtrArray *paths;
  /* For each path, its hidden file; NULL once committed. */
  GPtrArray *staged;
  /* Outermost first. */
  GPtrArray *new_folders;
};

InlayOutputs *
inlay_outputs_new (void)
{
  InlayOutputs *self = g_new (InlayOutputs, 1);

  self->inputs = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->paths = g_ptr_array_new_with_free_func (g_free);
  self->staged = g_ptr_array_new_with_free_func (g_free);
  self->new_folders = g_ptr_array_new_with_free_func (g_free);
  return self;
}

void
inlay_outputs_free (InlayOutputs *self)
{
  for (guint i = 0; i < self->staged->len; i++)
    if (self->staged->pdata[i] != NULL)
      g_unlink (self->staged->pdata[i]);
  for (guint i = self->new_folders->len; i > 0; i--)
    g_rmdir (self->new_folders->pdata[i - 1]);

  g_hash_table_unref (self->inputs);
  g_hash_table_unref (self->taken);
  g_ptr_array_unref (self->paths);
  g_ptr_array_unref (self->staged);
  g_ptr_array_unref (self->new_folders);
  g_free (self);
}

/* NULL if there is no such file. */
static char *
identify (const char *path)
{
  GStatBuf file;

  if (path == NULL || g_stat (path, &file) != 0)
    return NULL;
  return g_strdup_printf ("%ju:%ju", (uintmax_t) file.st_dev, (uintmax_t) file.st_ino);
}

void
inlay_outputs_protect (InlayOutputs *self, const char *path)
{
  char *identity = identify (path);

  if (identity != NULL)
    g_hash_table_add (self->inputs, identity);
}

void
inlay_outputs_protect_document (InlayOutputs *self, const InlayDocument *document)
{
  g_auto (GStrv) files = inlay_document_list_files (document);

  inlay_outputs_protect (self, inlay_document_get_path (document));
  for (guint i = 0; files[i] != NULL; i++)
    inlay_outputs_protect (self, files[i]);
}

static void
protect_looks (InlayOutputs *self, const InlayMesh *mesh)
{
  for (guint i = 0; i < mesh->n_parts; i++) {
    const InlayLook *look = &mesh->parts[i].look;

    for (guint j = 0; j < G_N_ELEMENTS (look->images); j++)
      inlay_outputs_protect (self, look->images[j]);
  }
  if (mesh->wires != NULL)
    protect_looks (self, mesh->wires);
}

void
inlay_outputs_protect_scene (InlayOutputs *self, const InlayScene *scene)
{
  for (guint i = 0; i < scene->n_objects; i++)
    protect_looks (self, scene->objects[i].mesh);
}

static gboolean
is_input (const InlayOutputs *self, const char *path)
{
  g_autofree char *identity = identify (path);

  return identity != NULL && g_hash_table_contains (self->inputs, identity);
}

static gboolean
refuse (const char *path, int cause, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);

  g_set_error (error, G_FILE_ERROR, g_file_error_from_errno (cause), _ ("Cannot write “%s”: %s"),
               name, g_strerror (cause));
  return FALSE;
}

static gboolean
may_replace (const InlayOutputs *self, const char *path, GError **error)
{
  if (is_input (self, path)) {
    g_autofree char *name = g_filename_display_name (path);

    g_set_error (error, G_FILE_ERROR, G_FILE_ERROR_EXIST,
                 _ ("Will not overwrite “%s”: it is one of the inputs"), name);
    return FALSE;
  }
  if (g_file_test (path, G_FILE_TEST_IS_DIR))
    return refuse (path, EISDIR, error);
  /* Renaming would get round a read-only file. */
  if (g_access (path, W_OK) != 0 && errno != ENOENT)
    return refuse (path, errno, error);
  return TRUE;
}

static char *
make_hidden_file (const InlayOutputs *self, const char *path, GError **error)
{
  g_autofree char *real = inlay_follow_links (path);
  g_autofree char *folder = g_path_get_dirname (real);
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *hidden = g_strconcat (folder, "/.inlay-XXXXXX", strrchr (name, '.'), NULL);
  int descriptor;

  if (!may_replace (self, path, error))
    return NULL;
  descriptor = g_mkstemp_full (hidden, O_WRONLY | O_CLOEXEC, 0666);
  if (descriptor < 0) {
    refuse (path, errno, error);
    return NULL;
  }
  close (descriptor);
  return g_steal_pointer (&hidden);
}

gboolean
inlay_outputs_check (const InlayOutputs *self, const char *path, GError **error)
{
  g_autofree char *hidden = make_hidden_file (self, path, error);

  if (hidden != NULL)
    g_unlink (hidden);
  return hidden != NULL;
}

gboolean
inlay_outputs_make_folder (InlayOutputs *self, const char *folder, GError **error)
{
  g_autofree char *absolute = g_canonicalize_filename (folder, NULL);
  g_autofree char *parent = g_path_get_dirname (absolute);

  if (g_file_test (absolute, G_FILE_TEST_IS_DIR))
    return TRUE;
  if (!inlay_outputs_make_folder (self, parent, error))
    return FALSE;
  /* Another shard of the same table may be making it too. */
  if (g_mkdir_with_parents (absolute, 0777) != 0)
    return refuse (folder, errno, error);
  g_ptr_array_add (self->new_folders, g_steal_pointer (&absolute));
  return TRUE;
}

/* Returns whether it was free. The files may travel to a system that ignores case. */
static gboolean
take (InlayOutputs *self, const char *path)
{
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  g_autofree char *text = g_filename_display_name (absolute);

  return g_hash_table_add (self->taken, g_utf8_casefold (text, -1));
}

const char *
inlay_outputs_stage (InlayOutputs *self, const char *path, GError **error)
{
  char *hidden = make_hidden_file (self, path, error);

  if (hidden != NULL) {
    take (self, path);
    g_ptr_array_add (self->paths, g_strdup (path));
    g_ptr_array_add (self->staged, hidden);
  }
  return hidden;
}

gboolean
inlay_outputs_add (InlayOutputs *self, const char *path, gconstpointer data, gsize size,
                   GError **error)
{
  const char *hidden = inlay_outputs_stage (self, path, error);
  FILE *file;
  gboolean written;

  if (hidden == NULL)
    return FALSE;
  file = fopen (hidden, "wbe");
  if (file == NULL)
    return refuse (path, errno, error);
  written = size == 0 || fwrite (data, size, 1, file) == 1;
  return (fclose (file) == 0 && written) || refuse (path, errno, error);
}

gboolean
inlay_outputs_commit (InlayOutputs *self, GError **error)
{
  for (guint i = 0; i < self->staged->len; i++) {
    g_autofree char *real = inlay_follow_links (self->paths->pdata[i]);
    GStatBuf old;

    if (self->staged->pdata[i] == NULL)
      continue;
    if (g_stat (real, &old) == 0)
      g_chmod (self->staged->pdata[i], (int) (old.st_mode & 0777));
    if (g_rename (self->staged->pdata[i], real) != 0)
      return refuse (self->paths->pdata[i], errno, error);
    g_clear_pointer (&self->staged->pdata[i], g_free);
  }
  g_ptr_array_set_size (self->new_folders, 0);
  return TRUE;
}

char *
inlay_outputs_choose_path (InlayOutputs *self, const char *folder, const char *name,
                           const char *extension)
{
  g_autofree char *safe = inlay_make_safe_name (name);
  g_autofree char *stem =
      g_utf8_substring (safe, 0, MIN (g_utf8_strlen (safe, -1), MAX_NAME_LENGTH));

  for (guint number = 1;; number++) {
    g_autofree char *file = number == 1 ? g_strconcat (stem, extension, NULL)
                                        : g_strdup_printf ("%s-%u%s", stem, number, extension);
    g_autofree char *path = g_build_filename (folder, file, NULL);

    if (!is_input (self, path) && take (self, path))
      return g_steal_pointer (&path);
  }
}

const GPtrArray *
inlay_outputs_get_paths (const InlayOutputs *self)
{
  return self->paths;
}

char *
inlay_make_safe_name (const char *name)
{
  g_autofree char *valid = g_utf8_make_valid (*name != '\0' ? name : "_", -1);
  g_autofree char *text = g_utf8_normalize (valid, -1, G_NORMALIZE_NFC);
  GString *safe = g_string_new (NULL);

  for (const char *c = text; *c != '\0'; c = g_utf8_next_char (c)) {
    const gunichar character = g_utf8_get_char (c);
    /* Hindi and Thai write their vowels as marks. */
    const gboolean is_kept =
        g_unichar_isalnum (character) || g_unichar_ismark (character) || *c == '-';

    g_string_append_unichar (safe, is_kept ? character : '_');
  }
  return g_string_free (safe, FALSE);
}
