/* An unfolding while it is being made. */
#pragma once

#include "core/assets/surface/unfolding.h"

G_BEGIN_DECLS

/* Two layings of an edge agree only if they turn by less than this cosine. */
#define INLAY_AGREEING_TURN 0.7
/* The usual margin. */
#define INLAY_STICKER_MARGIN 0.04
/* Less is rounding. */
#define INLAY_LEAST_ROUGHNESS 1e-3

/* A side of a patch that is waiting to be crossed. */
typedef struct {
  /* Its distance from the centre, with the detour and with how long it has been put off. */
  float distance;
  float detour;
  float wait;
  /* 3 · the patch's index + the side's. */
  guint32 side;
} InlayCrossing;

/* How a patch was reached. */
typedef struct {
  /* How the surface has faced over the last stretch, and whether the patch turns far from that. */
  float trend[3];
  gboolean is_bent;
  float detour;
} InlayWay;

typedef struct {
  const InlayMesh *mesh;
  const InlayMeshTree *tree;
  const InlayTopology *topology;
  const InlaySticker *sticker;
  InlayVec center;
  double reach[2];
  /* How far past its edges it is laid, against its scale. */
  double margin;
  double widest_gap;
  /* The sticker's lesser reach, but no more than the mesh's. */
  double scale;
  /* Of InlayFrame: the sticker's right and up where it last was exact. */
  GArray *bearings;
  /* From 0 while it is smooth, to 1 and over once it has met a bump. */
  double roughness;

  InlayPatch *patches;
  guint n_patches;
  /* It gives up at this many. */
  guint most_patches;
  /* How many more times it may leave a crease for another part, before it gives up. */
  guint leaps_left;
  /* For each patch. */
  InlayWay *ways;
  /* For each triangle, its patch's index plus one. */
  guint32 *laid;
  /* The patches' corners, as disjoint sets. */
  guint32 *corners;
  /* Of guint32, sides of patches, numbered as their first corners are: those that lie apart from a
   * neighbour, and those that were not crossed. */
  GArray *cuts;
  GArray *rim;
  /* Of guint32: the patches that were laid by themselves. */
  GArray *roots;
  /* How many triangles have been tried as the far end of a bridge. */
  gsize n_tried;
  /* What relax.c keeps of each patch, or NULL. */
  GArray *elements;
  /* How much farther from the centre a side may be in space than on the sticker. */
  double most_stretch;

  /* Heaps of sides to cross, the nearest first: now, and after the next crease or gap. All of a
   * smooth face is laid first, so that the way through a hole cannot overtake the way around it. */
  GArray *heap;
  GArray *beyond;
  /* Of the side that is being crossed: how far it lies from the centre, how much longer than that
   * the way to it was, and whether it was put off as a fold. */
  float radius;
  float detour;
  gboolean is_fold;
} InlayUnfolder;

/* Sets the reach, with a margin that is @more than the usual. */
static inline void
inlay_unfolder_widen (InlayUnfolder *self, double more)
{
  for (guint axis = 0; axis < 2; axis++)
    self->reach[axis] = self->sticker->reach[axis] + (self->margin + more) * self->scale;
}

/* A patch that has just swung down about its side @entry, and its triangle in space. */
typedef struct {
  InlayPatch *patch;
  const InlayVec *corners;
  InlayVec normal;
  guint entry;
} InlayLaying;

/* Turns a patch to suit its bearing, or gives it one if it has gone astray. */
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

/* Lays that, and all that can be reached from it; without @folds, up to the creases and gaps. */
void inlay_unfolder_spread_from (InlayUnfolder *self, const InlayLanding *landing, gboolean folds);
/* Lays more where closing the cracks has drawn the rim in onto the image. Returns whether it has.
 */
gboolean inlay_unfolder_spread_again (InlayUnfolder *self);

/* Where the sticker goes on past a @side of @patch, on a surface that is not joined to it. The side
 * is a crease, unless it is @at_border. */
gboolean inlay_unfolder_find_bridge (InlayUnfolder *self, const InlayPatch *patch, guint side,
                                     gboolean at_border, InlayLanding *landing);

/* Where it goes on around a part that it has wholly covered, such as a button. */
gboolean inlay_unfolder_find_surroundings (const InlayUnfolder *self, const InlayUnfolding *start,
                                           InlayLanding *landing);

/* Joins the cuts that vinyl could stretch over. Returns whether there were any. */
gboolean inlay_unfolder_mend_cuts (InlayUnfolder *self);

/* Brings joined corners together, and evens out the strain. @effort is a share of the most work. */
void inlay_unfolder_close_cracks (InlayUnfolder *self, double effort);

/* The last step: drops what would show a piece of the image apart from the rest. */
void inlay_unfolder_drop_islands (InlayUnfolder *self);

/* The frame of a sticker whose centre is at @point, in the plane of its triangle. */
InlayFrame inlay_sticker_get_frame (const InlaySticker *sticker, const InlayMesh *mesh,
                                    const InlayMeshPoint *point, gboolean reversed);

static inline guint
inlay_corner_after (guint corner)
{
  return corner == 2 ? 0 : corner + 1;
}

/* A side of a patch, by the numbers of the patches' corners where it starts and ends. */
typedef struct {
  guint32 from;
  guint32 to;
} InlayHinge;

static inline InlayHinge
inlay_hinge_of (guint32 side)
{
  return (InlayHinge){ side, inlay_next_corner (side) };
}

static inline InlayFlat
inlay_unfolder_get_corner (const InlayUnfolder *self, guint32 corner)
{
  return self->patches[corner / 3].corners[corner % 3];
}

/* From a patch's side to the mesh's. */
static inline guint32
inlay_unfolder_get_mesh_side (const InlayUnfolder *self, guint32 side)
{
  return 3 * self->patches[side / 3].triangle + side % 3;
}

static inline gboolean
inlay_unfolder_sides_oppose (const InlayUnfolder *self, guint32 side, guint32 other)
{
  return (self->topology->flags[side] ^ self->topology->flags[other]) & INLAY_SIDE_DESCENDS;
}

/* The mesh's @side as its @neighbour has it. Both ends are INLAY_NO_SIDE unless that is laid. */
static inline InlayHinge
inlay_unfolder_find_hinge (const InlayUnfolder *self, guint32 side, guint32 neighbour)
{
  if (neighbour == INLAY_NO_SIDE || self->laid[neighbour / 3] == 0)
    return (InlayHinge){ INLAY_NO_SIDE, INLAY_NO_SIDE };

  const InlayHinge own = inlay_hinge_of (3 * (self->laid[neighbour / 3] - 1) + neighbour % 3);

  return inlay_unfolder_sides_oppose (self, side, neighbour) ? (InlayHinge){ own.to, own.from }
                                                             : own;
}

static inline void
inlay_unfolder_join (InlayUnfolder *self, InlayHinge a, InlayHinge b)
{
  inlay_sets_join (self->corners, a.from, b.from);
  inlay_sets_join (self->corners, a.to, b.to);
}

/* Whether a patch's @side is on the image itself, rather than its margin. */
static inline gboolean
inlay_unfolder_shows_side (const InlayUnfolder *self, guint32 side)
{
  const double reach[] = { self->sticker->reach[0], self->sticker->reach[1] };

  return inlay_flat_clip (inlay_unfolder_get_corner (self, side),
                          inlay_unfolder_get_corner (self, inlay_hinge_of (side).to), reach,
                          (double[]){ 0, 1 });
}

/* Counts a gap of about this @area that must be closed. */
void inlay_unfolder_add_roughness (InlayUnfolder *self, double area);

G_END_DECLS
