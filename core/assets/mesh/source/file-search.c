#include "core/assets/mesh/source/file-search.h"

struct FileSearch {
  GPtrArray *folders;
  /* From a folder to a table from its entries' folded names to their real ones. */
  GHashTable *listings;
  GHashTable *found;
};

FileSearch *
file_search_new (const char *mesh_path)
{
  /* The last is where Gazebo keeps them. */
  static const char *const places[] = { ".", "textures", "..", "../textures",
                                        "../materials/textures" };
  g_autofree char *folder = g_path_get_dirname (mesh_path);
  FileSearch *self = g_new (FileSearch, 1);

  self->folders = g_ptr_array_new_with_free_func (g_free);
  self->listings =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_hash_table_unref);
  self->found = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (places); i++)
    g_ptr_array_add (self->folders, g_build_filename (folder, places[i], NULL));
  return self;
}

void
file_search_free (FileSearch *self)
{
  g_ptr_array_unref (self->folders);
  g_hash_table_unref (self->listings);
  g_hash_table_unref (self->found);
  g_free (self);
}

GHashTable *
file_search_get_found (FileSearch *self)
{
  return self->found;
}

void
file_search_prefer_folder_of (FileSearch *self, const char *path)
{
  g_ptr_array_insert (self->folders, 0, g_path_get_dirname (path));
}

static GHashTable *
get_listing (FileSearch *self, const char *folder)
{
  GHashTable *listing = g_hash_table_lookup (self->listings, folder);
  g_autoptr (GDir) directory = NULL;
  const char *name;

  if (listing != NULL)
    return listing;

  listing = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  directory = g_dir_open (folder, 0, NULL);
  while (directory != NULL && (name = g_dir_read_name (directory)) != NULL)
    g_hash_table_insert (listing, g_ascii_strdown (name, -1), g_strdup (name));
  g_hash_table_insert (self->listings, g_strdup (folder), listing);
  return listing;
}

/* Returns the path that exists and equals the absolute @path but for case, or NULL. */
static char *
find_in_any_case (FileSearch *self, const char *path)
{
  g_autofree char *parent = g_path_get_dirname (path);
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *folded = g_ascii_strdown (name, -1);
  g_autofree char *folder = NULL;
  const char *real;

  if (g_file_test (path, G_FILE_TEST_EXISTS))
    return g_strdup (path);
  folder = g_str_equal (parent, path) ? NULL : find_in_any_case (self, parent);
  real = folder != NULL ? g_hash_table_lookup (get_listing (self, folder), folded) : NULL;
  return real != NULL ? g_build_filename (folder, real, NULL) : NULL;
}

static char *
find_regular (FileSearch *self, const char *path, const char *folder)
{
  g_autofree char *whole = g_canonicalize_filename (path, folder);
  g_autofree char *found = find_in_any_case (self, whole);

  return found != NULL && g_file_test (found, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer (&found)
                                                                      : NULL;
}

/* Tries all of @path, then less and less of its end. */
static char *
find_by_ending (FileSearch *self, const char *path)
{
  const char *ending = path;

  while (TRUE) {
    for (guint i = 0; i < self->folders->len; i++) {
      char *found = find_regular (self, ending, g_ptr_array_index (self->folders, i));

      if (found != NULL) {
        g_hash_table_insert (self->found, g_strdup (found), GINT_TO_POINTER (ending[0] == '/'));
        return found;
      }
    }
    ending = strchr (ending, '/');
    if (ending == NULL)
      return NULL;
    ending++;
  }
}

static char *
tidy_reference (const char *reference)
{
  GString *path = g_string_new (reference);

  /* They need not stand at the ends, since Assimp 6 puts a folder before a quoted name. */
  g_string_replace (path, "\"", "", 0);
  return g_strstrip (g_strdelimit (g_string_free (path, FALSE), "\\", '/'));
}

char *
file_search_find (FileSearch *self, const char *reference)
{
  g_autofree char *path = tidy_reference (reference);
  g_autofree char *unescaped = NULL;
  char *found = find_by_ending (self, path);

  if (found == NULL && strchr (path, '%') != NULL)
    unescaped = g_uri_unescape_string (path, NULL);
  return unescaped != NULL ? find_by_ending (self, unescaped) : found;
}

gboolean
file_search_locate (FileSearch *self, const char *reference, char **path)
{
  g_autofree char *tidy = tidy_reference (reference);
  g_autofree char *unescaped = g_uri_unescape_string (tidy, NULL);
  const char *plain = unescaped != NULL && g_utf8_validate (unescaped, -1, NULL) ? unescaped : tidy;

  if (tidy[0] == '\0')
    return FALSE;
  *path = file_search_find (self, tidy);
  if (*path != NULL)
    return TRUE;
  *path = g_canonicalize_filename (
      plain + (g_str_has_prefix (plain, "file://") ? strlen ("file://") : 0),
      g_ptr_array_index (self->folders, 0));
  return FALSE;
}
