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
  /* Whether the way to it, since the last gap, crosses a crease or a tight bend. */
  gboolean is_folded;
} InlayPatch;

typedef struct InlayUnfolding {
  /* The surface's point nearest to the origin, and the sticker's frame there. */
  InlayVec center;
  InlayFrame frame;
  /* Whether that faces against the mesh's normal. */
  gboolean reversed;
  /* What the patches are triangles of: the mesh itself, or that of its @proxy if that is set. */
  const InlayMesh *mesh;
  const InlayProxy *proxy;
  /* The nearest first. There are none if the mesh has no area. */
  InlayPatch *patches;
  guint n_patches;
} InlayUnfolding;

/* Finds only where the sticker lies. Returns FALSE if the mesh has no area. */
gboolean inlay_unfolding_start (InlayUnfolding *self, InlayMesh *mesh, const InlaySticker *sticker,
                                InlayMeshPoint *point);

/* @mesh is undivided, and must outlast the result. Too many triangles are left to a proxy. */
InlayUnfolding *inlay_unfold (InlayMesh *mesh, const InlaySticker *sticker);
/* The same for the face under the centre, up to its creases and gaps, and never on a proxy. */
InlayUnfolding *inlay_unfold_face (InlayMesh *mesh, const InlaySticker *sticker);

InlayUnfolding *inlay_unfolding_ref (InlayUnfolding *self);
void inlay_unfolding_unref (InlayUnfolding *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InlayUnfolding, inlay_unfolding_unref)

G_END_DECLS
