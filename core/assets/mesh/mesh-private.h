/* Putting a mesh together, before it is shared and so becomes immutable. */
#pragma once

#include "core/assets/mesh/mesh.h"

G_BEGIN_DECLS

#define INLAY_LOOK_DEFAULT                                                                         \
  ((InlayLook){                                                                                    \
      .color = { 0.5f, 0.5f, 0.5f }, .opacity = 1.0f, .roughness = 0.4f, .uv_scale = { 1, 1 } })

/* An empty mesh. It will free its arrays and strings with g_free(). */
InlayMesh *inlay_mesh_new (void);

/* One with the names and looks of @other's parts, which have no triangles yet. */
InlayMesh *inlay_mesh_new_with_parts_of (const InlayMesh *other);

/* Takes @image, and gives it the next index. */
void inlay_mesh_add_embedded_image (InlayMesh *self, GBytes *image);

/* The last step: scales to metres, turns @up_axis to Y, turns the mesh inside out if @flip, and
 * finds its bounds. */
void inlay_mesh_finish (InlayMesh *self, double unit, InlayUpAxis up_axis, gboolean flip);

/* What other folders work out about a mesh, and keep with it. */
typedef enum {
  INLAY_MESH_CACHE_SURFACE,
  INLAY_MESH_CACHE_PLANES,
  INLAY_N_MESH_CACHES,
} InlayMeshCache;

/* The first call, on any thread, makes it. It is freed with the mesh. */
gpointer inlay_mesh_get_cache (InlayMesh *self, InlayMeshCache which,
                               gpointer (*make) (InlayMesh *), GDestroyNotify destroy);

/* Returns an unfinished mesh, or NULL if no built-in has that name. */
InlayMesh *inlay_mesh_new_built_in (const char *name);

G_END_DECLS
