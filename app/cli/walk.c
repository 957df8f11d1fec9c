#include "app/cli/walk.h"

#include <glib/gi18n.h>
#include <stdlib.h>

typedef struct {
  CliPathFilter accepts;
  /* The real paths of the folders walked so far, so that a link cannot lead in circles. */
  GHashTable *folders;
  GPtrArray *paths;
} Walk;

gboolean
cli_is_document_path (const char *path)
{
  const char *extension = strrchr (path, '.');

  return extension != NULL && g_ascii_strcasecmp (extension, ".inlay") == 0;
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

/* Hidden entries belong to other tools: repositories, lock files, resource forks. */
static GPtrArray *
list_folder (const char *path)
{
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);

  if (folder == NULL)
    return NULL;

  GPtrArray *children = g_ptr_array_new_with_free_func (g_free);

  for (const char *name; (name = g_dir_read_name (folder)) != NULL;) {
    if (*name != '.')
      g_ptr_array_add (children, g_build_filename (path, name, NULL));
  }
  g_ptr_array_sort (children, compare_names);
  return children;
}

static void
walk_folder (const Walk *self, const char *path)
{
  char *real_path = realpath (path, NULL);

  if (real_path != NULL && !g_hash_table_add (self->folders, real_path))
    return;

  g_autoptr (GPtrArray) children = list_folder (path);

  if (children == NULL)
    g_ptr_array_add (self->paths, g_strdup (path));
  for (guint i = 0; children != NULL && i < children->len; i++) {
    const char *child = children->pdata[i];

    if (g_file_test (child, G_FILE_TEST_IS_DIR))
      walk_folder (self, child);
    else if (self->accepts (child))
      g_ptr_array_add (self->paths, g_strdup (child));
  }
}

GPtrArray *
cli_walk (const char *folder, CliPathFilter accepts)
{
  g_autoptr (GHashTable) folders = g_hash_table_new_full (g_str_hash, g_str_equal, free, NULL);
  const Walk walk = { accepts, folders, g_ptr_array_new_with_free_func (g_free) };

  walk_folder (&walk, folder);
  return walk.paths;
}

CliStatus
cli_list_documents (const char *const *operands, GPtrArray *paths, GPtrArray *names)
{
  CliStatus status = CLI_SUCCESS;

  for (; *operands != NULL; operands++) {
    const gboolean is_folder = g_file_test (*operands, G_FILE_TEST_IS_DIR);
    const guint first = paths->len;

    if (is_folder)
      g_ptr_array_extend_and_steal (paths, cli_walk (*operands, cli_is_document_path));
    else
      g_ptr_array_add (paths, g_strdup (*operands));
    if (paths->len == first)
      status = cli_fail (CLI_MISUSE, _ ("%s: The folder has no .inlay files"), *operands);

    for (guint i = first; names != NULL && i < paths->len; i++)
      g_ptr_array_add (names, is_folder ? g_strdup ((char *) paths->pdata[i] + strlen (*operands))
                                        : g_path_get_basename (*operands));
  }
  return status;
}

CliStatus
cli_for_each_document (const char *const *operands, CliStatus (*visit) (const char *path))
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  CliStatus status = cli_list_documents (operands, paths, NULL);

  for (guint i = 0; i < paths->len; i++) {
    const CliStatus outcome = visit (paths->pdata[i]);

    status = MAX (status, outcome);
  }
  return status;
}
