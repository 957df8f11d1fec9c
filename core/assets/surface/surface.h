/* What is worked out about a mesh's surface when it is first asked for, and kept for as long as the
 * mesh lasts. A divided mesh answers for its source. Any thread may call these. */
#pragma once

#include "core/assets/surface/proxies.h"
#include "core/assets/surface/shells.h"
#include "core/assets/surface/topology.h"
#include "core/assets/surface/tree.h"

G_BEGIN_DECLS

/* Tables are addressed by floats, which bounds the mesh that one can describe. */
#define INLAY_SURFACE_MAX_TRIANGLES 2000000

/* The mesh whose triangles the rest speak of: @mesh, or the one that it was divided from. */
InlayMesh *inlay_mesh_get_undivided (InlayMesh *mesh);

/* The one exception: of @mesh's own triangles, wherever they have been moved. */
const InlayMeshTree *inlay_mesh_get_drawn_tree (InlayMesh *mesh);

const InlayMeshTree *inlay_mesh_get_tree (InlayMesh *mesh);
/* inlay_mesh_tree_to_texture() of that. */
InlayTexture *inlay_mesh_get_tree_texture (InlayMesh *mesh);
const InlayTopology *inlay_mesh_get_topology (InlayMesh *mesh);
/* Of InlayProxy, each with about a third of the triangles of the one before. */
const GArray *inlay_mesh_get_proxies (InlayMesh *mesh);
/* The same, from inlay_wraps_new(). */
const GArray *inlay_mesh_get_wraps (InlayMesh *mesh);
/* Of InlayShell. */
const GArray *inlay_mesh_get_shells (InlayMesh *mesh);

/* Whether the normal at @point of the undivided mesh is shut in, and its other side lies open. */
gboolean inlay_mesh_faces_inwards (InlayMesh *mesh, const InlayMeshPoint *point);

typedef enum {
  /* That of the mesh's normal, unless inlay_mesh_faces_inwards(). */
  INLAY_STICKER_OUTSIDE,
  INLAY_STICKER_FRONT,
  INLAY_STICKER_BACK,
} InlayStickerSide;

/* It has no padding, and so can be compared as bytes. */
typedef struct {
  float origin[3];
  float up[3];
  /* Anticlockwise, in degrees. */
  float rotation;
  /* From the centre to the edges, along the surface. They may be infinite. */
  float reach[2];
  InlayStickerSide side;
} InlaySticker;

typedef struct {
  /* For each triangle under the sticker, the map from a position less @center to metres across and
   * up the sticker, as core/kernels/mesh.h reads it. */
  InlayTexture *table;
  /* Unless it is NULL, the table speaks of a proxy's triangles, and this is its facets. */
  InlayTexture *facets;
  InlayVec center;
  /* Whether it lies on the side that the mesh's normal points away from. */
  gboolean reversed;
  /* Around all that is within the sticker's reach. */
  InlayBox box;
} InlayChart;

/* inlay_unfold(), to be unreferenced. The last is remembered: a chart and an outline both need it.
 */
struct InlayUnfolding *inlay_mesh_get_unfolding (InlayMesh *mesh, const InlaySticker *sticker);

/* Unref the table. Recent charts are remembered, so the same sticker gives the very same table. */
InlayChart inlay_mesh_get_chart (InlayMesh *mesh, const InlaySticker *sticker);

G_END_DECLS
