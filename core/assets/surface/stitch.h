/* Closing the cracks between a mesh's parts, so that a coarser copy need not keep every one. */
#pragma once

#include "core/assets/mesh/mesh.h"

G_BEGIN_DECLS

/* As inlay_mesh_weld(), but borders that face each other across a gap of about a triangle's width
 * are in one place too. */
guint32 *inlay_mesh_stitch (InlayMesh *mesh);

G_END_DECLS
