#pragma once

#include <gio/gio.h>
#include <math.h>

#include "core/assets/mesh/mesh-load.h"
#include "tests/support/files.h"

#define assert_vector(vector, x, y, z)                                                             \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_assert_cmpfloat_with_epsilon ((vector)[0], x, 1e-5);                                         \
    g_assert_cmpfloat_with_epsilon ((vector)[1], y, 1e-5);                                         \
    g_assert_cmpfloat_with_epsilon ((vector)[2], z, 1e-5);                                         \
  }                                                                                                \
  G_STMT_END

/* Asserts that it loads and keeps every promise of mesh.h. NULL @options are the default. */
InlayMesh *mesh_load (const char *mesh, const InlayMeshOptions *options);
/* Likewise, of a new file called @name. */
InlayMesh *mesh_from_text (const char *name, const char *text, const InlayMeshOptions *options);

/* Asserts that it fails with a message that holds @words, and not the folder. */
void assert_refused (const char *path, const char *words);
void assert_text_refused (const char *name, const char *text, gssize length, const char *words);

const InlayVertex *mesh_corner (const InlayMesh *mesh, guint triangle, guint corner);
/* The first vertex at that place, which must exist. */
const InlayVertex *mesh_vertex_at (const InlayMesh *mesh, float x, float y, float z);
const InlayMeshPart *mesh_part (const InlayMesh *mesh, const char *name);

/* Along the winding's normal, and as long as the triangle's area. */
void mesh_triangle_area (const InlayMesh *mesh, guint triangle, double area[3]);
double mesh_area (const InlayMesh *mesh);
/* Negative if it is inside out. */
double mesh_volume (const InlayMesh *mesh);
