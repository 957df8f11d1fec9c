/* From Assimp's tree of nodes to one list of triangles. */
#pragma once

#include "core/assets/mesh/reader/import.h"
#include "core/assets/mesh/reader/welder.h"

typedef struct {
  /* Until smoothed, a vertex for which the file has no usable normal has zeros. */
  Welder welder;
  guint32 *indices;
  guint n_triangles;
  gboolean lacks_normals;
} Geometry;

/* Applies the nodes' transforms and @unit to the file's faces, or else to its lines and points,
 * groups them part by part, and counts them in the parts. Drops triangles that have no area, and
 * what is not finite. Returns FALSE, having done no work, past INLAY_MESH_MAX_TRIANGLES. */
gboolean geometry_flatten (Geometry *self, Import *import, double unit, gboolean as_wires);

/* Fills in the missing normals, which blend across edges that bend by up to @degrees. */
void geometry_smooth (Geometry *self, double degrees);

/* Where a triangle has another part's triangle for its back, moves that a hair's breadth off it.
 * @parts is an array of Part. */
void geometry_lift_backs (Geometry *self, const GArray *parts);

/* Gives the unit normal of the triangle, or returns FALSE if it has no area. */
gboolean triangle_get_normal (const float a[3], const float b[3], const float c[3],
                              float normal[3]);
