/* The planes in which a mesh has faces that are large enough to matter. */
#pragma once

#include "core/assets/mesh/box.h"

G_BEGIN_DECLS

typedef struct {
  /* The middle of the largest face that was found there, and its unit normal. */
  float point[3];
  float normal[3];
  /* Around all of the part's faces in the plane, and perhaps more. */
  InlayBox box;
} InlayMeshPlane;

/* An array of InlayMeshPlane, which lasts as long as the mesh. A part of a few triangles has them
 * all. A fine one has those with about a hundredth of its area, and so a curved one has none. Any
 * thread may call it, and the first call takes a pass over the mesh. */
const GArray *inlay_mesh_get_planes (InlayMesh *self, guint part);

G_END_DECLS
