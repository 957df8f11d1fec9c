/* Finds the files that a mesh file names, whose paths were often written on another machine. */
#pragma once

#include <glib.h>

typedef struct FileSearch FileSearch;

/* Looks beside @mesh_path, and in the folders near it where textures are usually kept. */
FileSearch *file_search_new (const char *mesh_path);
void file_search_free (FileSearch *self);

/* From each path that has been found to whether it was named from the root, as a pointer. */
GHashTable *file_search_get_found (FileSearch *self);

/* From now on, looks beside @path first. */
void file_search_prefer_folder_of (FileSearch *self, const char *path);

/* Returns the absolute path of a regular file, or NULL. @reference may have backslashes, a drive, a
 * scheme, percent escapes, the wrong case, or leading folders that do not exist here. */
char *file_search_find (FileSearch *self, const char *reference);

/* Sets @path to the file that is found, and returns TRUE. Otherwise sets it to where the file
 * should have been, unless @reference is empty. */
gboolean file_search_locate (FileSearch *self, const char *reference, char **path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FileSearch, file_search_free)
