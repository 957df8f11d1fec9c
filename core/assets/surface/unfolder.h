/* An unfolding while it is being made. */
#pragma once

#include "core/assets/surface/unfolding.h"

G_BEGIN_DECLS

/* Two layings of an edge agree only if they turn by less than this cosine. */
#define INLAY_AGREEING_TURN 0.7
/* How far past its edges a sticker is laid, against its scale. */
#define INLAY_STICKER_MARGIN 0.04

typedef struct {
  const InlayMesh *mesh;
  const InlayMeshTree *tree;
  const InlayTopology *topology;
  const InlaySticker *sticker;
  InlayVec center;
  double reach[2];
  double widest_gap;
  /* The sticker's lesser reach, but no more than the mesh's. */
  double scale;
  /* Of InlayFrame: the sticker's right and up where it last was exact. */
  GArray *bearings;
  /* From 0 while it is smooth, to 1 and over once it has met a bump. */
  double roughness;

  InlayPatch *patches;
  guint n_patches;
  /* For each triangle, its patch's index plus one. */
  guint32 *laid;
  /* The patches' corners, as disjoint sets. */
  guint32 *corners;

  /* Heaps of sides to cross, the nearest first: now, and after the next crease or gap. All of a
   * smooth face is laid first, so that the way through a hole cannot overtake the way around it. */
  GArray *heap;
  GArray *beyond;
  /* Of the side that is being crossed: how far it lies from the centre, and how much longer than
   * that the way to it was. */
  float radius;
  float detour;
} InlayUnfolder;

/* Sets the reach, with a margin that is @more than the usual. */
static inline void
inlay_unfolder_widen (InlayUnfolder *self, double more)
{
  for (guint axis = 0; axis < 2; axis++)
    self->reach[axis] = self->sticker->reach[axis] + (INLAY_STICKER_MARGIN + more) * self->scale;
}

/* A patch that has just swung down about its side @entry, and its triangle in space. */
typedef struct {
  InlayPatch *patch;
  const InlayVec *corners;
  InlayVec normal;
  guint entry;
} InlayLaying;

/* Turns a patch that has a bearing to suit that. */
void inlay_unfolder_steer (InlayUnfolder *self, const InlayLaying *laying);
/* Heeds a second @neighbour, which has the patch's @side run @from one place @to another. */
void inlay_unfolder_reconcile (InlayUnfolder *self, const InlayLaying *laying, guint side,
                               InlayPatch *neighbour, InlayFlat from, InlayFlat to);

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
gboolean inlay_unfolder_find_surroundings (const InlayUnfolder *self, const InlayUnfolding *start,
                                           InlayLanding *landing);

/* The last step, which uses up the corners' sets. */
void inlay_unfolder_close_cracks (InlayUnfolder *self);

/* The frame of a sticker whose centre is at @point, in the plane of its triangle. */
InlayFrame inlay_sticker_get_frame (const InlaySticker *sticker, const InlayMesh *mesh,
                                    const InlayMeshPoint *point, gboolean reversed);

static inline guint
inlay_corner_after (guint corner)
{
  return corner == 2 ? 0 : corner + 1;
}

G_END_DECLS
