/* One smooth skin over a mesh of many parts, as shrink film would lie on them. */
#pragma once

#include "core/assets/mesh/mesh.h"

G_BEGIN_DECLS

/* The cosine within which a triangle belongs to a skin. The walls of a layer's parts are of both.
 */
#define INLAY_EDGE_ON (-0.2f)

/* Whether the mesh is small enough for its wrap to follow what lies within that @width. */
gboolean inlay_mesh_wrap_resolves (InlayMesh *mesh, double width);

/* The side of the squares that inlay_mesh_wrap() works in. It closes gaps of two of them. */
double inlay_mesh_get_wrap_grain (InlayMesh *mesh);

/* It is closed and wound outwards, so a layer of parts has a skin on each side. */
InlayMesh *inlay_mesh_wrap (InlayMesh *mesh, double grain);

G_END_DECLS
