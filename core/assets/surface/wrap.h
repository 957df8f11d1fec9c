/* One smooth skin over a mesh of many parts, as shrink film would lie on them. */
#pragma once

#include "core/assets/mesh/mesh.h"

G_BEGIN_DECLS

/* The side of the squares that inlay_mesh_wrap() works in. It closes gaps of two of them. */
double inlay_mesh_get_wrap_grain (InlayMesh *mesh);

/* It is closed and wound outwards, so a layer of parts has a skin on each side. */
InlayMesh *inlay_mesh_wrap (InlayMesh *mesh, double grain);

G_END_DECLS
