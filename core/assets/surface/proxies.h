/* Coarser stand-ins for a mesh. A sticker that covers too many triangles is unfolded on one of
 * them, and each of the mesh's own triangles then takes the map of the facet that it lies over. */
#pragma once

#include "core/assets/image/texture.h"
#include "core/assets/mesh/mesh.h"

G_BEGIN_DECLS

/* The most triangles that a sticker is unfolded on, where there is a choice. */
#define INLAY_MOST_PATCHES 8000
/* The same on a wrap, which may come after a try on the parts themselves. */
#define INLAY_MOST_WRAP_PATCHES 4000

typedef struct {
  InlayMesh *mesh;
  /* A table of four numbers to a texel: for each fine triangle, its facet, a triangle of @mesh. */
  InlayTexture *facets;
  /* The farthest that a fine triangle reaches out of the box around its facet. */
  float slack;
} InlayProxy;

/* Of InlayProxy, the finest first. There are none for a mesh that cannot be made much coarser. */
GArray *inlay_proxies_new (InlayMesh *mesh);
/* The same, but of one skin over all the mesh's parts, which cannot be merged if they are closed.
 */
GArray *inlay_wraps_new (InlayMesh *mesh);

static inline guint
inlay_proxy_get_facet (const InlayProxy *self, guint triangle)
{
  return (guint) ((const float *) self->facets->levels[0].texels)[triangle];
}

G_END_DECLS
