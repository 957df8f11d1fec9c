/* An atlas as it is drawn: the triangles that materials are evaluated on, in the unit square. */
#pragma once

#include "core/bake/atlas.h"
#include "core/bake/engine.h"
#include "core/bake/spans.h"

G_BEGIN_DECLS

/* A triangle whose uv reaches into several unit squares is a piece for each. */
typedef struct {
  /* Of the mesh that is shaded, and of the atlas. */
  guint32 triangle;
  guint32 entry;
  float uv[3][2];
  /* A bit for each corner from which an edge of an island leaves. */
  guint open_edges;
} InlayPiece;

typedef struct {
  const InlayAtlas *atlas;
  /* The atlas's, or a division of it. */
  InlayMesh *mesh;
  /* Of InlayPiece. Each has some area. */
  GArray *pieces;
} InlayPieces;

/* It borrows @atlas, which is usable. */
InlayPieces *inlay_pieces_new (const InlayAtlas *atlas, InlayMesh *mesh);
void inlay_pieces_free (InlayPieces *self);

/* On a grid of @width by @height texels, top row first, whose point (0, 0) lies at @origin. */
InlayGridTriangle inlay_piece_on_grid (const InlayPiece *self, guint width, guint height,
                                       const double origin[2]);

/* Fills in all of @facet but its steps, and its extras only if they are wanted. */
void inlay_pieces_describe (const InlayPieces *self, const InlayPiece *piece, gboolean with_extras,
                            InlayFacet *facet);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InlayPieces, inlay_pieces_free)

G_END_DECLS
