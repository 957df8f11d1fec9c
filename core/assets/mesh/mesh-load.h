/* Makes meshes. Programs go through core/assets/assets.h, which remembers them. */
#pragma once

#include "core/assets/mesh/mesh.h"

G_BEGIN_DECLS

/* @mesh is a built-in name or an absolute path. The result has at least one triangle. An error
 * gives the cause, and not the path. */
InlayMesh *inlay_mesh_load (const char *mesh, const InlayMeshOptions *options, GError **error);

/* The bytes of an image file that the mesh file holds within it, which a look names as
 * "<absolute mesh path>#<index>". Indices do not depend on the options. Returns a new reference, or
 * NULL if there is no such image. */
GBytes *inlay_mesh_get_embedded_image (const InlayMesh *mesh, guint index);

G_END_DECLS
