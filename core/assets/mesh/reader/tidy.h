/* Assimp misreads, often silently, some ways of writing a file that other programs accept. These
 * return the same file written in a way that it reads. */
#pragma once

#include <glib.h>

/* Its “mtllib” lines are left out, and the rest of each is added to @libraries. */
GBytes *tidy_obj (GBytes *contents, GPtrArray *libraries);
GBytes *tidy_stl (GBytes *contents, GError **error);
GBytes *tidy_ply (GBytes *contents, GError **error);

/* Assimp needs gigabytes for a mesh that is past the limit, so these count its triangles first.
 * They may count too few, but never too many. */
guint64 count_obj_triangles (GBytes *contents);
guint64 count_stl_triangles (GBytes *contents);
guint64 count_ply_triangles (GBytes *contents);
