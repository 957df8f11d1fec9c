#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

#include "core/format/inlay-file.h"
#include "core/format/interchange.h"
#include "core/format/pack/packer.h"
#include "core/graph/commands.h"
#include "core/graph/document-private.h"

/* Makes its folder. Returns FALSE if there is nothing to write. */
static gboolean
claim (InlayPacker *self, const char *target)
{
  g_autofree char *folder = g_path_get_dirname (target);

  return self->error == NULL &&
         !g_cancellable_set_error_if_cancelled (self->job->cancellable, &self->error) &&
         g_hash_table_add (self->staged, g_strdup (target)) &&
         inlay_outputs_make_folder (self->job->outputs, folder, &self->error);
}

void
inlay_packer_add (InlayPacker *self, const char *target, gconstpointer data, gsize size)
{
  if (claim (self, target))
    inlay_outputs_add (self->job->outputs, target, data, size, &self->error);
}

void
inlay_packer_copy (InlayPacker *self, const char *path, const char *target)
{
  g_autoptr (GFile) from = g_file_new_for_path (path);
  g_autoptr (GFile) to = NULL;
  const char *staged;

  inlay_outputs_protect (self->job->outputs, path);
  staged =
      claim (self, target) ? inlay_outputs_stage (self->job->outputs, target, &self->error) : NULL;
  if (staged == NULL)
    return;
  to = g_file_new_for_path (staged);
  g_file_copy (from, to, G_FILE_COPY_OVERWRITE | G_FILE_COPY_TARGET_DEFAULT_PERMS,
               self->job->cancellable, NULL, NULL, &self->error);
}

/* A free path in @subfolder that is named after @path. With @suffix, it is for a folder. */
static char *
choose_place (const InlayPacker *self, const char *subfolder, const char *path, const char *suffix)
{
  g_autofree char *folder = g_build_filename (self->folder, subfolder, NULL);
  g_autofree char *stem = g_filename_display_basename (path);
  char *dot = strrchr (stem, '.');
  g_autofree char *extension = g_strdup (dot != NULL ? dot : "");

  if (dot != NULL)
    *dot = '\0';
  return inlay_outputs_choose_path (self->job->outputs, folder, stem, suffix ?: extension);
}

static gboolean
is_mesh (const char *path)
{
  return g_regex_match_simple ("\\.(obj|gltf|glb|dae)$", path, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

/* The files that a mesh refers to, as InlayImportJob has them. */
static GHashTable *
list_mesh_files (const InlayPacker *self, const char *path)
{
  g_autoptr (GPtrArray) findings = inlay_findings_new ();
  const InlayImportJob job = { inlay_document_get_registry (self->job->document), path, findings,
                               .files =
                                   g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };
  g_autoptr (InlayDocument) document = inlay_import (&job, NULL);
  g_autofree char *name = g_filename_display_basename (path);

  if (document == NULL)
    inlay_losses_add (self->job->losses, INLAY_LOSS_DROPPED, NULL,
                      _ ("“%s” has faults, so files that it refers to may be missing"), name);
  return job.files;
}

/* Shortens @common, a folder with its last slash, until it holds @path. */
static void
widen_to_hold (char *common, const char *path)
{
  while (!g_str_has_prefix (path, common)) {
    common[strlen (common) - 1] = '\0';
    strrchr (common, '/')[1] = '\0';
  }
}

/* The mesh is not rewritten, so its files keep their places around it. One that it names from the
 * root goes below it by that whole path, which is where the reader looks next. */
static char *
pack_mesh (InlayPacker *self, const char *path)
{
  g_autoptr (GHashTable) files = list_mesh_files (self, path);
  g_autofree char *home = choose_place (self, "meshes", path, "");
  g_autofree char *common = g_strndup (path, strrchr (path, '/') + 1 - path);
  g_autofree char *beside = NULL;
  GHashTableIter iterator;
  gpointer file, is_from_root;
  char *target;

  g_hash_table_iter_init (&iterator, files);
  while (g_hash_table_iter_next (&iterator, &file, &is_from_root))
    if (is_from_root == NULL)
      widen_to_hold (common, file);
  target = g_build_filename (home, path + strlen (common), NULL);
  beside = g_path_get_dirname (target);
  inlay_packer_copy (self, path, target);

  g_hash_table_iter_init (&iterator, files);
  while (g_hash_table_iter_next (&iterator, &file, &is_from_root)) {
    g_autofree char *copy = is_from_root != NULL
                                ? g_build_filename (beside, file, NULL)
                                : g_build_filename (home, (char *) file + strlen (common), NULL);

    inlay_packer_copy_with_parts (self, file, copy);
    if (!g_hash_table_contains (self->copies, file))
      g_hash_table_insert (self->copies, g_strdup (file), g_steal_pointer (&copy));
  }
  return target;
}

/* It gets a folder of its own, so that what it shows keeps its name. */
static char *
pack_drawing (InlayPacker *self, const char *path)
{
  g_autofree char *home = choose_place (self, "drawings", path, "");
  g_autofree char *name = g_filename_display_basename (path);
  char *target = g_build_filename (home, name, NULL);

  inlay_packer_copy_with_parts (self, path, target);
  return target;
}

static void pack_document (InlayPacker *self, const InlayDocument *original, const char *target);

static char *
pack_groups (InlayPacker *self, const char *path, const InlayDocument *linked)
{
  char *target = choose_place (self, "groups", path, NULL);

  /* Linked files may link each other. */
  g_hash_table_insert (self->copies, g_strdup (path), g_strdup (target));
  pack_document (self, linked, target);
  return target;
}

/* Whether a document links groups from the file. */
static gboolean
is_linked (const InlayDocument *document, const char *path)
{
  const InlayEntry *groups = inlay_entry_get_map (document->root, "groups");

  for (guint i = 0; groups != NULL && i < groups->n_children; i++) {
    const InlayValue *file = inlay_entry_get_value (groups->children[i], "file");
    g_autofree char *linked = file->kind == INLAY_VALUE_STRING
                                  ? inlay_document_resolve_path (document, file->text)
                                  : NULL;

    if (g_strcmp0 (linked, path) == 0)
      return TRUE;
  }
  return FALSE;
}

/* A missing file gets a place too, so that the pack tells nothing of this computer's folders. */
static char *
pack_missing (InlayPacker *self, const char *path)
{
  g_autofree char *name = g_filename_display_name (path);

  inlay_losses_add (self->job->losses, INLAY_LOSS_DROPPED, NULL,
                    _ ("“%s” cannot be read, so it is not in the pack"), name);
  return choose_place (self, "assets", path, NULL);
}

static char *
pack_file (InlayPacker *self, const InlayDocument *owner, const char *path)
{
  g_autoptr (GPtrArray) findings = inlay_findings_new ();
  g_autoptr (InlayDocument) linked = NULL;
  char *target;

  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR) || g_access (path, R_OK) != 0)
    return pack_missing (self, path);
  if (is_linked (owner, path))
    linked = inlay_file_load (inlay_document_get_registry (owner), path, findings, NULL);
  if (linked != NULL)
    return pack_groups (self, path, linked);
  if (is_mesh (path))
    return pack_mesh (self, path);
  if (inlay_pack_is_drawing (path))
    return pack_drawing (self, path);
  target = choose_place (self, "assets", path, NULL);
  inlay_packer_copy (self, path, target);
  return target;
}

typedef struct {
  InlayPacker *packer;
  const InlayDocument *owner;
  /* Whether to leave the rest for later. */
  gboolean only_meshes;
} Visit;

static char *
replace_file (const char *path, gpointer data)
{
  const Visit *visit = data;
  InlayPacker *self = visit->packer;

  if (self->error != NULL || (visit->only_meshes && !is_mesh (path)))
    return NULL;
  if (!g_hash_table_contains (self->copies, path)) {
    char *target = pack_file (self, visit->owner, path);

    g_hash_table_insert (self->copies, g_strdup (path), target);
  }
  return visit->only_meshes ? NULL : g_strdup (g_hash_table_lookup (self->copies, path));
}

static void
pack_document (InlayPacker *self, const InlayDocument *original, const char *target)
{
  g_autoptr (InlayDocument) document = inlay_document_copy (original);
  g_autofree char *text = NULL;

  inlay_outputs_protect_document (self->job->outputs, original);
  if (!claim (self, target))
    return;
  inlay_document_move_to (document, target);
  inlay_packer_pin_fonts (self, document);
  /* Meshes go first, so that nodes share the copies of their images. */
  inlay_document_replace_files (document, replace_file, &(Visit){ self, document, TRUE });
  inlay_document_replace_files (document, replace_file, &(Visit){ self, document, FALSE });

  text = inlay_file_serialize (document);
  if (self->error == NULL)
    inlay_outputs_add (self->job->outputs, target, text, strlen (text), &self->error);
}

char *
inlay_pack (const InlayPackJob *job, GError **error)
{
  const char *path = inlay_document_get_path (job->document);
  g_autofree char *folder = g_canonicalize_filename (job->folder, NULL);
  g_autofree char *name = path != NULL ? g_path_get_basename (path) : g_strdup ("material.inlay");
  g_autofree char *target = g_build_filename (folder, name, NULL);
  g_autoptr (GHashTable) copies = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GHashTable) staged = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) drawings = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) fonts = g_hash_table_new (g_str_hash, g_str_equal);
  InlayPacker self = { job, folder, copies, staged, drawings, .fonts = fonts };

  inlay_outputs_protect_document (job->outputs, job->document);
  if (!inlay_outputs_make_folder (job->outputs, folder, error) ||
      !inlay_outputs_check (job->outputs, target, error))
    return NULL;
  if (path != NULL)
    g_hash_table_insert (copies, g_strdup (path), g_strdup (target));
  pack_document (&self, job->document, target);
  inlay_packer_copy_other_fonts (&self);
  if (self.error == NULL)
    return g_steal_pointer (&target);
  g_propagate_error (error, self.error);
  return NULL;
}
