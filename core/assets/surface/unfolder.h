/* An unfolding while it is being made. */
#pragma once

#include "core/assets/surface/unfolding.h"

G_BEGIN_DECLS

/* The cosine of a crease. All of a smooth face is laid before any is crossed, so that the way
 * through a hole cannot overtake the way around it. */
#define INLAY_CREASE 0.64

typedef struct {
  const InlayMesh *mesh;
  const InlayMeshTree *tree;
  const InlayTopology *topology;
  InlayVec center;
  double reach[2];
  double widest_gap;

  InlayPatch *patches;
  guint n_patches;
  /* For each triangle, its patch's index plus one. */
  guint32 *laid;
  /* The patches' corners, as disjoint sets. */
  guint32 *corners;

  /* Heaps of sides to cross, the nearest first: now, and after the next fold. */
  GArray *heap;
  GArray *beyond;
  /* Of the side that is being crossed: how far it lies from the centre, and how much longer than
   * that the way to it was. */
  float radius;
  float detour;
} InlayUnfolder;

/* A triangle that is to be laid by itself. @frame lies in its plane, and @position lands at @place.
 */
typedef struct {
  guint triangle;
  InlayVec position;
  InlayFrame frame;
  InlayFlat place;
} InlayLanding;

/* Where the sticker goes on past a @side of @patch, on a surface that is not joined to it. The side
 * is a crease, unless it is @at_border. */
gboolean inlay_unfolder_find_bridge (const InlayUnfolder *self, const InlayPatch *patch, guint side,
                                     gboolean at_border, InlayLanding *landing);

/* Where it goes on around a part that it has wholly covered, such as a button. */
gboolean inlay_unfolder_find_surroundings (const InlayUnfolder *self, const InlaySticker *sticker,
                                           const InlayUnfolding *start, InlayLanding *landing);

/* The frame of a sticker whose centre is at @point, in the plane of its triangle. */
InlayFrame inlay_sticker_get_frame (const InlaySticker *sticker, const InlayMesh *mesh,
                                    const InlayMeshPoint *point, gboolean reversed);

static inline guint
inlay_corner_after (guint corner)
{
  return corner == 2 ? 0 : corner + 1;
}

G_END_DECLS
