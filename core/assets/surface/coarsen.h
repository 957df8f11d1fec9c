/* A mesh of the same shape and connections, with fewer triangles. */
#pragma once

#include "core/assets/surface/topology.h"

G_BEGIN_DECLS

/* Stops at about @n_wanted triangles, or where no more can go. Vertices with the same @places, as
 * inlay_mesh_weld() numbers them, are one. The result has some of @mesh's positions, smooth
 * normals, and no uv or parts. For each of @mesh's triangles, @heirs gets one of the result's that
 * lies on it or near it. Returns NULL if it has no triangle with three corners. */
InlayMesh *inlay_mesh_coarsen (const InlayMesh *mesh, const InlayTopology *topology,
                               const guint32 *places, guint n_wanted, guint32 *heirs);

G_END_DECLS
