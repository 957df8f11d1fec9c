/* A hierarchy of boxes around a mesh's triangles, for nearest points and single rays. Immutable. */
#pragma once

#include "core/assets/image/texture.h"
#include "core/assets/mesh/mesh.h"
#include "core/assets/surface/vec.h"

G_BEGIN_DECLS

typedef struct InlayMeshTree InlayMeshTree;

typedef struct {
  guint triangle;
  double weights[3];
  InlayVec position;
  double distance;
} InlayMeshPoint;

/* It borrows @mesh. Triangles with no area are left out. */
InlayMeshTree *inlay_mesh_tree_new (const InlayMesh *mesh);
void inlay_mesh_tree_free (InlayMeshTree *self);

typedef gboolean (*InlayTriangleFilter) (guint triangle, gconstpointer user_data);

/* The nearest point within @reach, on a triangle that passes @filter unless that is NULL. */
gboolean inlay_mesh_tree_find_nearest (const InlayMeshTree *self, InlayVec point, double reach,
                                       InlayTriangleFilter filter, gconstpointer user_data,
                                       InlayMeshPoint *found);

/* The first point along a ray. @reach and the distance found are in lengths of @direction. */
gboolean inlay_mesh_tree_cast (const InlayMeshTree *self, InlayVec origin, InlayVec direction,
                               double reach, InlayMeshPoint *found);

/* As guint32: every triangle that meets @box, and a few that are only near it. */
GArray *inlay_mesh_tree_list_near (const InlayMeshTree *self, const InlayBox *box);

/* About how many triangles lie within @reach of @point, erring high. It takes no time to speak of.
 */
guint inlay_mesh_tree_count_near (const InlayMeshTree *self, InlayVec point, double reach);

/* The tree as core/kernels/mesh.h reads it. */
InlayTexture *inlay_mesh_tree_to_texture (const InlayMeshTree *self);

static inline void
inlay_mesh_get_corners (const InlayMesh *mesh, guint triangle, InlayVec corners[3])
{
  for (guint i = 0; i < 3; i++)
    corners[i] = inlay_vec_load (mesh->vertices[mesh->indices[(gsize) 3 * triangle + i]].position);
}

/* inlay_triangle_get_normal() of a triangle. */
static inline InlayVec
inlay_mesh_get_flat_normal (const InlayMesh *mesh, guint triangle)
{
  InlayVec corners[3];

  inlay_mesh_get_corners (mesh, triangle, corners);
  return inlay_triangle_get_normal (corners);
}

/* The interpolated unit normal. */
InlayVec inlay_mesh_get_normal (const InlayMesh *mesh, const InlayMeshPoint *point);

/* A length by which rounding cannot have moved a point of @mesh. */
double inlay_mesh_get_tolerance (const InlayMesh *mesh);

G_END_DECLS
