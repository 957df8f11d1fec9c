/* Finds the triangles that lie on a mesh's convex hull: the sides of a can, most of a bottle, all
 * of a ball. A ray that leaves one of them cannot meet the mesh again. */
#pragma once

#include "core/assets/mesh/mesh.h"

G_BEGIN_DECLS

/* Returns a number for each triangle: 1 if nothing of the mesh lies in front of its plane, -1 if
 * nothing lies behind it, and otherwise 0. What reaches over by a millionth of the mesh's extent
 * that way does not count. A flat mesh gets just one of its sides, and a hard case may get 0. */
gint8 *inlay_find_hull (const InlayMesh *mesh);

G_END_DECLS
