/* Lays the triangles under a sticker out flat. docs/spaces.md explains how. */
#pragma once

#include "core/assets/surface/flat.h"
#include "core/assets/surface/surface.h"

G_BEGIN_DECLS

typedef struct {
  InlayFlat corners[3];
  guint32 triangle;
  /* 1 if its corners run anticlockwise as the sticker is seen, else -1. */
  int winding;
  /* 0 if it is exact: all the way from the centre, the surface could have been paper. Otherwise one
   * more than the index of the frame that it is steered by. */
  guint32 bearing;
} InlayPatch;

typedef struct {
  /* The surface's point nearest to the origin, and the sticker's frame there. */
  InlayVec center;
  InlayFrame frame;
  /* Whether that faces against the mesh's normal. */
  gboolean reversed;
  /* The nearest first. There are none if the mesh has no area. */
  InlayPatch *patches;
  guint n_patches;
} InlayUnfolding;

/* Finds only where the sticker lies. Returns FALSE if the mesh has no area. */
gboolean inlay_unfolding_start (InlayUnfolding *self, InlayMesh *mesh, const InlaySticker *sticker,
                                InlayMeshPoint *point);

/* @mesh is undivided. Without @folds, it stops at creases and gaps. */
InlayUnfolding inlay_unfold (InlayMesh *mesh, const InlaySticker *sticker, gboolean folds);
void inlay_unfolding_clear (InlayUnfolding *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (InlayUnfolding, inlay_unfolding_clear)

G_END_DECLS
