#include "app/cli/destination.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <sys/stat.h>

#include "core/graph/expansion.h"
#include <unistd.h>

/* Returns 0, or why not. Files are replaced by renaming a new one, so only making a new one tells.
 */
static int
try_writing (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *trial = g_build_filename (folder, ".inlay-XXXXXX", NULL);
  int descriptor;

  if (g_file_test (path, G_FILE_TEST_IS_DIR))
    return EISDIR;
  if (access (path, W_OK) != 0 && errno != ENOENT)
    return errno;
  descriptor = g_mkstemp (trial);
  if (descriptor < 0)
    return errno;
  close (descriptor);
  unlink (trial);
  return 0;
}

CliStatus
cli_destination_check_writable (const char *path)
{
  int cause = try_writing (path);

  if (cause != 0)
    return cli_fail (CLI_MISUSE, _ ("Cannot write “%s”: %s"), path, g_strerror (cause));
  return CLI_SUCCESS;
}

static gboolean
is_file (const struct stat *file, const char *path)
{
  struct stat other;

  return path != NULL && stat (path, &other) == 0 && other.st_dev == file->st_dev &&
         other.st_ino == file->st_ino;
}

static gboolean
is_file_in_document (const struct stat *file, const InlayDocument *document, const char *written)
{
  g_autofree char *path = written != NULL ? inlay_document_resolve_path (document, written) : NULL;

  return is_file (file, path);
}

static gboolean
node_reads_file (const InlayDocument *document, const InlayNode *node, const struct stat *file)
{
  const InlayNodeType *type = inlay_node_get_node_type (node);

  for (guint i = 0; type != NULL && i < type->n_inputs; i++) {
    InlaySource source;

    if (type->inputs[i].type != INLAY_DATA_FILE)
      continue;
    inlay_document_resolve_input (document, node, i, &source);
    if (is_file_in_document (file, document, source.text))
      return TRUE;
  }
  return FALSE;
}

static gboolean
document_reads_file (const InlayDocument *document, const struct stat *file)
{
  const InlaySceneSettings *scene = inlay_document_get_scene (document);
  g_auto (GStrv) group_files = inlay_document_list_group_files (document);

  for (guint i = 0; group_files[i] != NULL; i++) {
    if (is_file (file, group_files[i]))
      return TRUE;
  }
  for (guint i = 0; i < inlay_document_get_n_nodes (document); i++) {
    if (node_reads_file (document, inlay_document_get_node (document, i), file))
      return TRUE;
  }
  for (guint i = 0; i < inlay_document_get_n_parameters (document); i++) {
    InlayParameter parameter = inlay_document_get_parameter (document, i);

    if (parameter.type == INLAY_DATA_FILE &&
        is_file_in_document (file, document, parameter.value.text))
      return TRUE;
  }
  for (guint i = 0; scene->objects != NULL && i < scene->objects->len; i++) {
    const InlayObjectSettings *object = &g_array_index (scene->objects, InlayObjectSettings, i);

    if (is_file_in_document (file, document, object->mesh))
      return TRUE;
  }
  return is_file_in_document (file, document, scene->environment.file);
}

static CliStatus
refuse (const char *path)
{
  return cli_fail (CLI_MISUSE, _ ("Will not overwrite “%s”: it is one of this command’s inputs"),
                   path);
}

CliStatus
cli_destination_check_document (const char *path, const CliInput *input)
{
  struct stat file;

  if (input->document == NULL || stat (path, &file) != 0)
    return CLI_SUCCESS;
  if (is_file (&file, input->path) || document_reads_file (input->document, &file))
    return refuse (path);
  return CLI_SUCCESS;
}

CliStatus
cli_destination_check_scene (const char *path, const InlayScene *scene)
{
  struct stat file;

  if (stat (path, &file) != 0)
    return CLI_SUCCESS;
  for (guint i = 0; i < scene->n_objects; i++) {
    const InlayMesh *mesh = scene->objects[i].mesh;

    for (guint part = 0; part < mesh->n_parts; part++) {
      if (is_file (&file, mesh->parts[part].look.color_image))
        return refuse (path);
    }
  }
  return CLI_SUCCESS;
}
