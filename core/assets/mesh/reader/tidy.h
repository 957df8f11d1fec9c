/* Assimp misreads, often silently, some ways of writing a file that other programs accept. These
 * return the same file written in a way that it reads. */
#pragma once

#include <glib.h>

/* Its “mtllib” lines are left out, and the rest of each is added to @libraries. */
GBytes *tidy_obj (GBytes *contents, GPtrArray *libraries);
GBytes *tidy_stl (GBytes *contents, GError **error);
GBytes *tidy_ply (GBytes *contents, GError **error);
