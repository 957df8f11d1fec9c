/* An exponential map, worked out on triangles rather than on vertices.
 *
 * Triangles are laid flat from the centre outwards, each hinged on the neighbours that are down
 * already. That is exact wherever the surface could be made of paper, however large or thin its
 * triangles; steering.c deals with the rest. Corners that nearly meet are then joined, and the
 * others stay cut. */
#include "core/assets/surface/unfolder.h"

/* Two layings of an edge agree only within this share of their distance from the centre. */
#define AGREEING_GAP 0.75
/* The widest gap that a sticker bridges, against its reach. */
#define WIDEST_GAP 0.06
/* No point is farther from the centre in space than along the surface. Where the unfolding says so
 * by this factor, it has curled back, and would lay a second copy of the image. */
#define GHOST_DISTANCE 1.05
/* How many parts it wholly covers before it gives up looking for a larger one. */
#define MOST_PARTS 16

/* A side of a patch that is waiting to be crossed. */
typedef struct {
  /* Its distance from the centre, with the detour. */
  float distance;
  float detour;
  /* 3 · the patch's index + the side's. */
  guint32 side;
} Crossing;

static void
heap_push (GArray *heap, Crossing crossing)
{
  guint at = heap->len;
  Crossing *items = (gpointer) g_array_append_val (heap, crossing)->data;

  for (; at > 0 && items[(at - 1) / 2].distance > crossing.distance; at = (at - 1) / 2)
    items[at] = items[(at - 1) / 2];
  items[at] = crossing;
}

static Crossing
heap_pop (GArray *heap)
{
  Crossing *items = (gpointer) heap->data;
  const guint count = heap->len - 1;
  const Crossing first = items[0], last = items[count];
  guint at = 0;

  for (guint child = 1; child < count; child = 2 * at + 1) {
    child += items[child + 1].distance < items[child].distance;
    if (items[child].distance >= last.distance)
      break;
    items[at] = items[child];
    at = child;
  }
  items[at] = last;
  heap->len = count;
  return first;
}

static inline gboolean
run_opposite (const InlayUnfolder *self, guint32 side, guint32 other)
{
  return (self->topology->flags[side] ^ self->topology->flags[other]) & INLAY_SIDE_DESCENDS;
}

/* How far along the edge its point nearest to the centre is. */
static inline double
find_nearest_share (InlayFlat from, InlayFlat step)
{
  const double along = -inlay_flat_dot (from, step) / inlay_flat_dot (step, step);

  return along > 0 ? MIN (along, 1) : 0;
}

static inline gboolean
is_within_reach (const InlayUnfolder *self, InlayFlat from, InlayFlat to)
{
  return inlay_flat_clip (from, to, self->reach, (double[]){ 0, 1 });
}

static inline gboolean
edges_agree (InlayFlat from, InlayFlat to, InlayFlat other_from, InlayFlat other_to)
{
  const InlayFlat step = inlay_flat_sub (to, from), other = inlay_flat_sub (other_to, other_from);
  const InlayFlat middle = inlay_flat_mad (step, 0.5, from);
  const InlayFlat gap = inlay_flat_sub (inlay_flat_mad (other, 0.5, other_from), middle);

  return inlay_flat_dot (step, other) > INLAY_AGREEING_TURN * inlay_flat_dot (step, step) &&
         inlay_flat_dot (gap, gap) <=
             AGREEING_GAP * AGREEING_GAP * inlay_flat_dot (middle, middle) +
                 1e-6 * inlay_flat_dot (step, step);
}

/* A side of a triangle that is being laid, as a neighbour has it. */
typedef struct {
  /* Where it starts and ends: indices of the patches' corners, or INLAY_NO_SIDE if there is none.
   */
  guint32 from;
  guint32 to;
} Hinge;

static inline InlayFlat
get_corner (const InlayUnfolder *self, guint32 corner)
{
  return self->patches[corner / 3].corners[corner % 3];
}

static inline Hinge
find_hinge (const InlayUnfolder *self, guint32 side, guint32 neighbour)
{
  if (neighbour == INLAY_NO_SIDE || self->laid[neighbour / 3] == 0)
    return (Hinge){ INLAY_NO_SIDE, INLAY_NO_SIDE };

  const guint32 first = 3 * (self->laid[neighbour / 3] - 1);
  const guint32 start = first + neighbour % 3, end = first + inlay_corner_after (neighbour % 3);

  return run_opposite (self, side, neighbour) ? (Hinge){ end, start } : (Hinge){ start, end };
}

/* Lays @patch rigidly with its side @entry along @hinge. */
static void
swing_down (const InlayUnfolder *self, InlayPatch *patch, const InlayVec corners[3], guint entry,
            Hinge hinge)
{
  const guint end = inlay_corner_after (entry), apex = inlay_corner_after (end);
  const InlayVec base = inlay_vec_sub (corners[end], corners[entry]);
  const InlayVec side = inlay_vec_sub (corners[apex], corners[entry]);
  const double squared = inlay_vec_dot (base, base);
  const InlayFlat ratio = { { inlay_vec_dot (base, side) / squared,
                              patch->winding * inlay_vec_length (inlay_vec_cross (base, side)) /
                                  squared } };
  const InlayFlat from = get_corner (self, hinge.from);
  InlayFlat step = inlay_flat_sub (get_corner (self, hinge.to), from);

  /* Welded vertices differ a little, and a short edge must not scale what lies beyond it. */
  step = inlay_flat_scale (inlay_flat_unit (step), sqrt (squared));
  patch->corners[entry] = from;
  patch->corners[end] = inlay_flat_mad (step, 1, from);
  patch->corners[apex] = inlay_flat_mad (inlay_flat_turn (step, ratio), 1, from);
}

static gboolean
hinge_agrees (const InlayUnfolder *self, const InlayPatch *patch, guint side, Hinge hinge)
{
  const InlayFlat from = patch->corners[side], to = patch->corners[inlay_corner_after (side)];

  return hinge.from != INLAY_NO_SIDE && is_within_reach (self, from, to) &&
         edges_agree (from, to, get_corner (self, hinge.from), get_corner (self, hinge.to));
}

static void
join_corners (InlayUnfolder *self, guint32 first, guint side, Hinge hinge)
{
  inlay_sets_join (self->corners, first + side, hinge.from);
  inlay_sets_join (self->corners, first + inlay_corner_after (side), hinge.to);
}

static void
queue_side (InlayUnfolder *self, guint32 first, guint side, const InlayVec corners[3])
{
  const InlayPatch *patch = &self->patches[first / 3];
  const guint end = inlay_corner_after (side);
  const InlayFlat from = patch->corners[side], step = inlay_flat_sub (patch->corners[end], from);
  const double share = find_nearest_share (from, step);
  const InlayFlat nearest = inlay_flat_mad (step, share, from),
                  middle = inlay_flat_mad (step, 0.5, from);
  const InlayVec way = inlay_vec_mad (inlay_vec_sub (corners[end], corners[side]), share,
                                      inlay_vec_sub (corners[side], self->center));
  /* Among edges that are nearest at one vertex, those that point away from the centre come last,
   * which is the order that a straight line crosses them in. */
  const float radius =
      sqrtf ((float) (inlay_flat_dot (nearest, nearest) + 1e-3 * inlay_flat_dot (middle, middle)));
  const double farthest = GHOST_DISTANCE * radius + self->widest_gap;

  if (!is_within_reach (self, from, patch->corners[end]) ||
      inlay_vec_dot (way, way) > farthest * farthest)
    return;

  /* On a curved face, a way back along the margin drifts, and could come in again past the edge. */
  if (patch->bearing != 0 && radius < self->radius &&
      (fabs (nearest.at[0]) > self->sticker->reach[0] ||
       fabs (nearest.at[1]) > self->sticker->reach[1]))
    return;

  const gboolean smooth =
      (self->topology->flags[3 * patch->triangle + side] & INLAY_SIDE_SMOOTH) != 0;
  /* A way that turns back towards the centre is no straight line, and must not overtake one. */
  const float detour = self->detour + 2 * MAX (self->radius - radius, 0);

  heap_push (smooth ? self->heap : self->beyond,
             (Crossing){ radius + detour, detour, first + side });
}

/* Adds the patch at the end of the array, which was laid by its side @entry along @hinge; or with
 * no hinge, by itself. */
static void
settle (InlayUnfolder *self, const InlayVec corners[3], guint entry, const Hinge *hinge)
{
  const guint32 first = 3 * self->n_patches;
  InlayPatch *patch = &self->patches[self->n_patches++];
  const InlayLaying laying = { patch, corners, inlay_triangle_get_normal (corners), entry };
  Hinge hinges[3];

  for (guint i = 0; i < 3; i++) {
    const guint32 side = 3 * patch->triangle + i;

    hinges[i] =
        hinge && i == entry ? *hinge : find_hinge (self, side, self->topology->neighbours[side]);
    self->corners[first + i] = first + i;
  }
  if (hinge != NULL)
    join_corners (self, first, entry, *hinge);
  if (patch->bearing != 0)
    inlay_unfolder_steer (self, &laying);
  for (guint i = 0; i < 3; i++) {
    if ((hinge != NULL && i == entry) || !hinge_agrees (self, patch, i, hinges[i]))
      continue;

    join_corners (self, first, i, hinges[i]);
    if (hinge != NULL)
      inlay_unfolder_reconcile (self, &laying, i, &self->patches[hinges[i].from / 3],
                                get_corner (self, hinges[i].from), get_corner (self, hinges[i].to));
  }
  self->laid[patch->triangle] = self->n_patches;
  for (guint i = 0; i < 3; i++)
    if (hinges[i].from == INLAY_NO_SIDE)
      queue_side (self, first, i, corners);
}

static void
cross_edge (InlayUnfolder *self, const InlayPatch *from, guint32 side, guint32 neighbour)
{
  InlayPatch *patch = &self->patches[self->n_patches];
  const Hinge hinge = find_hinge (self, neighbour, side);
  InlayVec corners[3];

  patch->triangle = neighbour / 3;
  patch->bearing = from->bearing;
  patch->winding = run_opposite (self, side, neighbour) ? from->winding : -from->winding;
  inlay_mesh_get_corners (self->mesh, patch->triangle, corners);
  swing_down (self, patch, corners, neighbour % 3, hinge);
  settle (self, corners, neighbour % 3, &hinge);
}

static void
plant (InlayUnfolder *self, const InlayLanding *landing)
{
  InlayPatch *patch = &self->patches[self->n_patches];
  const InlayFrame *frame = &landing->frame;
  InlayVec corners[3];

  inlay_mesh_get_corners (self->mesh, landing->triangle, corners);
  patch->triangle = landing->triangle;
  patch->bearing = 0;
  patch->winding = inlay_vec_dot (inlay_triangle_get_normal (corners), frame->normal) < 0 ? -1 : 1;
  for (guint i = 0; i < 3; i++) {
    const InlayVec offset = inlay_vec_sub (corners[i], landing->position);

    patch->corners[i] = (InlayFlat){ { landing->place.at[0] + inlay_vec_dot (offset, frame->right),
                                       landing->place.at[1] + inlay_vec_dot (offset, frame->up) } };
  }
  settle (self, corners, 0, NULL);
}

static void
cross (InlayUnfolder *self, Crossing crossing, gboolean is_fold)
{
  const InlayPatch *patch = &self->patches[crossing.side / 3];
  const guint32 side = 3 * patch->triangle + crossing.side % 3;
  const guint32 neighbour = self->topology->neighbours[side];
  InlayLanding landing;

  self->radius = crossing.distance - crossing.detour;
  self->detour = crossing.detour;
  if (neighbour != INLAY_NO_SIDE && self->laid[neighbour / 3] == 0)
    cross_edge (self, patch, side, neighbour);
  if (is_fold && inlay_unfolder_find_bridge (self, patch, crossing.side % 3,
                                             neighbour == INLAY_NO_SIDE, &landing))
    plant (self, &landing);
}

static void
spread (InlayUnfolder *self, gboolean folds)
{
  g_autoptr (GArray) due = g_array_new (FALSE, FALSE, sizeof (Crossing));

  while (TRUE) {
    while (self->heap->len > 0)
      cross (self, heap_pop (self->heap), FALSE);
    if (due->len == 0) {
      if (!folds || self->beyond->len == 0)
        break;

      GArray *emptied = due;

      due = self->beyond;
      self->beyond = emptied;
    }
    cross (self, heap_pop (due), TRUE);
  }
}

InlayUnfolding
inlay_unfold (InlayMesh *mesh, const InlaySticker *sticker, gboolean folds)
{
  InlayUnfolding result;
  InlayMeshPoint start;

  if (!inlay_unfolding_start (&result, mesh, sticker, &start))
    return result;

  const double shorter = MIN (MIN (sticker->reach[0], sticker->reach[1]), mesh->radius);
  g_autofree guint32 *laid = g_new0 (guint32, mesh->n_triangles);
  g_autofree guint32 *corners = g_new (guint32, (gsize) 3 * mesh->n_triangles);
  InlayUnfolder self = {
    .mesh = mesh,
    .tree = inlay_mesh_get_tree (mesh),
    .topology = inlay_mesh_get_topology (mesh),
    .widest_gap = WIDEST_GAP * shorter,
    .scale = shorter,
    .sticker = sticker,
    .bearings = g_array_new (FALSE, FALSE, sizeof (InlayFrame)),
    .patches = g_new (InlayPatch, mesh->n_triangles),
    .laid = laid,
    .corners = corners,
    .heap = g_array_new (FALSE, FALSE, sizeof (Crossing)),
    .beyond = g_array_new (FALSE, FALSE, sizeof (Crossing)),
  };
  InlayLanding landing = { start.triangle, result.center, .frame = result.frame };

  g_array_append_val (self.bearings, result.frame);
  inlay_unfolder_widen (&self, 0);
  for (guint i = 0; i < MOST_PARTS; i++) {
    self.center = landing.position;
    self.radius = self.detour = 0;
    plant (&self, &landing);
    spread (&self, folds);
    if (!folds || !inlay_unfolder_find_surroundings (&self, &result, &landing))
      break;
  }
  inlay_unfolder_close_cracks (&self);
  g_array_unref (self.bearings);
  g_array_unref (self.heap);
  g_array_unref (self.beyond);
  result.patches = self.patches;
  result.n_patches = self.n_patches;
  return result;
}

void
inlay_unfolding_clear (InlayUnfolding *self)
{
  g_clear_pointer (&self->patches, g_free);
}
