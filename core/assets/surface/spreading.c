/* An exponential map, worked out on triangles rather than on vertices.
 *
 * Triangles are laid flat from the centre outwards, each hinged on the neighbours that are down
 * already. That is exact wherever the surface could be made of paper, however large or thin its
 * triangles; steering.c deals with the rest. Corners that nearly meet are joined. */
#include "core/assets/surface/unfolder.h"

/* Two layings of an edge agree only within this share of their distance from the centre. */
#define AGREEING_GAP 0.75
/* No point is farther from the centre in space than along the surface. Where the unfolding says so
 * by this factor, it has curled back, and would lay a second copy of the image. */
#define GHOST_DISTANCE 1.05
#define RELAXED_GHOST_DISTANCE 1.3
/* The rest are against the sticker's scale. The longest detour past a fold, for the same reason. */
#define LONGEST_DETOUR 0.5
/* A bend is a fold if it turns as far as a crease does within about this length. */
#define FOLD_LENGTH 0.5

static void
heap_push (GArray *heap, InlayCrossing crossing)
{
  guint at = heap->len;
  InlayCrossing *items = (gpointer) g_array_append_val (heap, crossing)->data;

  for (; at > 0 && items[(at - 1) / 2].distance > crossing.distance; at = (at - 1) / 2)
    items[at] = items[(at - 1) / 2];
  items[at] = crossing;
}

static InlayCrossing
heap_pop (GArray *heap)
{
  InlayCrossing *items = (gpointer) heap->data;
  const guint count = heap->len - 1;
  const InlayCrossing first = items[0], last = items[count];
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

/* Lays @patch rigidly with its side @entry along @hinge. */
static void
swing_down (const InlayUnfolder *self, InlayPatch *patch, const InlayVec corners[3], guint entry,
            InlayHinge hinge)
{
  const guint end = inlay_corner_after (entry), apex = inlay_corner_after (end);
  const InlayVec base = inlay_vec_sub (corners[end], corners[entry]);
  const InlayVec side = inlay_vec_sub (corners[apex], corners[entry]);
  const double squared = inlay_vec_dot (base, base);
  const InlayFlat ratio = { { inlay_vec_dot (base, side) / squared,
                              patch->winding * inlay_vec_length (inlay_vec_cross (base, side)) /
                                  squared } };
  const InlayFlat from = inlay_unfolder_get_corner (self, hinge.from);
  InlayFlat step = inlay_flat_sub (inlay_unfolder_get_corner (self, hinge.to), from);

  /* Welded vertices differ a little, and a short edge must not scale what lies beyond it. */
  step = inlay_flat_scale (inlay_flat_unit (step), sqrt (squared));
  patch->corners[entry] = from;
  patch->corners[end] = inlay_flat_mad (step, 1, from);
  patch->corners[apex] = inlay_flat_mad (inlay_flat_turn (step, ratio), 1, from);
}

static gboolean
hinge_agrees (const InlayUnfolder *self, const InlayPatch *patch, guint side, InlayHinge hinge)
{
  const InlayFlat from = patch->corners[side], to = patch->corners[inlay_corner_after (side)];

  return is_within_reach (self, from, to) &&
         edges_agree (from, to, inlay_unfolder_get_corner (self, hinge.from),
                      inlay_unfolder_get_corner (self, hinge.to));
}

/* Returns FALSE if the side is out of reach as it lies now. */
static gboolean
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
  const double farthest = self->most_stretch * radius + self->widest_gap;

  if (!is_within_reach (self, from, patch->corners[end]) ||
      inlay_vec_dot (way, way) > farthest * farthest)
    return FALSE;

  /* On a curved face, a way back along the margin drifts, and could come in again past the edge. */
  if (patch->bearing != 0 && radius < self->radius &&
      (fabs (nearest.at[0]) > self->sticker->reach[0] ||
       fabs (nearest.at[1]) > self->sticker->reach[1]))
    return FALSE;

  const gboolean smooth =
      !self->ways[first / 3].is_bent &&
      (self->topology->flags[3 * patch->triangle + side] & INLAY_SIDE_SMOOTH) != 0;
  /* A way that turns back towards the centre is no straight line, and must not overtake one. */
  const float detour = self->detour + 2 * MAX (self->radius - radius, 0);

  if (!patch->is_folded || detour <= LONGEST_DETOUR * self->scale)
    heap_push (smooth ? self->heap : self->beyond,
               (InlayCrossing){ radius + detour, detour, .side = first + side });
  return TRUE;
}

/* The way to the last patch, which goes on from the patch @from unless that is NULL. */
static InlayWay
find_way (const InlayUnfolder *self, const InlayLaying *laying, const InlayWay *from)
{
  const InlayFlat *corners = laying->patch->corners;
  const InlayFlat start = corners[laying->entry];
  const InlayFlat base = inlay_flat_sub (corners[inlay_corner_after (laying->entry)], start);
  const InlayFlat side = inlay_flat_sub (corners[(laying->entry + 2) % 3], start);
  const double height = fabs (inlay_flat_cross (inlay_flat_unit (base), side));
  const InlayVec normal = inlay_vec_scale (laying->normal, laying->patch->winding);
  const InlayVec before = from != NULL ? inlay_vec_load (from->trend) : normal;
  const InlayVec trend = inlay_vec_unit (inlay_vec_mad (
      inlay_vec_sub (normal, before), MIN (height / (FOLD_LENGTH * self->scale), 1), before));
  InlayWay way = {
    .is_bent = inlay_vec_dot (trend, normal) < INLAY_CREASE * inlay_vec_dot (normal, normal),
    .detour = self->detour,
  };

  inlay_vec_store (trend, way.trend);
  return way;
}

/* Adds the patch at the end of the array, which was laid by its side @entry along @hinge; or with
 * no hinge, by itself. */
static void
settle (InlayUnfolder *self, const InlayVec corners[3], guint entry, const InlayHinge *hinge)
{
  const guint32 first = 3 * self->n_patches;
  InlayPatch *patch = &self->patches[self->n_patches++];
  const InlayLaying laying = { patch, corners, inlay_triangle_get_normal (corners), entry };
  InlayHinge hinges[3];

  for (guint i = 0; i < 3; i++) {
    const guint32 side = 3 * patch->triangle + i;

    hinges[i] = hinge && i == entry
                    ? *hinge
                    : inlay_unfolder_find_hinge (self, side, self->topology->neighbours[side]);
    self->corners[first + i] = first + i;
  }
  if (hinge != NULL)
    inlay_unfolder_join (self, inlay_hinge_of (first + entry), *hinge);
  inlay_unfolder_steer (self, &laying);
  for (guint i = 0; i < 3; i++) {
    if ((hinge != NULL && i == entry) || hinges[i].from == INLAY_NO_SIDE)
      continue;
    if (!hinge_agrees (self, patch, i, hinges[i])) {
      g_array_append_vals (self->cuts, &(guint32){ first + i }, 1);
      continue;
    }

    inlay_unfolder_join (self, inlay_hinge_of (first + i), hinges[i]);
    if (hinge != NULL)
      inlay_unfolder_reconcile (self, &laying, i, &self->patches[hinges[i].from / 3],
                                inlay_unfolder_get_corner (self, hinges[i].from),
                                inlay_unfolder_get_corner (self, hinges[i].to));
  }
  self->ways[first / 3] = find_way (
      self, &laying, hinge != NULL && !self->is_fold ? &self->ways[hinge->from / 3] : NULL);
  self->laid[patch->triangle] = self->n_patches;
  for (guint i = 0; i < 3; i++)
    if (hinges[i].from == INLAY_NO_SIDE && !queue_side (self, first, i, corners))
      g_array_append_vals (self->rim, &(guint32){ first + i }, 1);
}

/* If a straight line from the centre reaches @patch through a triangle that is not down yet, the
 * length of the side between them; else 0. */
static double
measure_wait (const InlayUnfolder *self, const InlayPatch *patch)
{
  for (guint i = 0; i < 3; i++) {
    const guint32 side = 3 * patch->triangle + i;
    const InlayFlat from = patch->corners[i], to = patch->corners[inlay_corner_after (i)];
    const InlayFlat step = inlay_flat_sub (to, from);

    if (patch->winding * inlay_flat_cross (to, from) > 0 &&
        (self->topology->flags[side] & INLAY_SIDE_SMOOTH) &&
        self->laid[self->topology->neighbours[side] / 3] == 0)
      return sqrt (inlay_flat_dot (step, step));
  }
  return 0;
}

/* A steered patch waits once for all that lies between it and the centre. Else the order of the
 * triangles would carry the image sideways. */
static void
cross_edge (InlayUnfolder *self, InlayCrossing crossing, guint32 side, guint32 neighbour)
{
  const InlayPatch *from = &self->patches[crossing.side / 3];
  InlayPatch *patch = &self->patches[self->n_patches];
  const InlayHinge hinge = inlay_unfolder_find_hinge (self, neighbour, side);
  InlayVec corners[3];

  patch->triangle = neighbour / 3;
  patch->bearing = from->bearing;
  patch->is_folded = from->is_folded || self->is_fold;
  patch->winding =
      inlay_unfolder_sides_oppose (self, side, neighbour) ? from->winding : -from->winding;
  inlay_mesh_get_corners (self->mesh, patch->triangle, corners);
  swing_down (self, patch, corners, neighbour % 3, hinge);
  if (patch->bearing != 0 && !self->is_fold && crossing.wait == 0) {
    crossing.wait = (float) measure_wait (self, patch);
    crossing.distance += crossing.wait;
    if (crossing.wait > 0) {
      heap_push (self->heap, crossing);
      return;
    }
  }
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
  patch->is_folded = FALSE;
  patch->winding = inlay_vec_dot (inlay_triangle_get_normal (corners), frame->normal) < 0 ? -1 : 1;
  for (guint i = 0; i < 3; i++) {
    const InlayVec offset = inlay_vec_sub (corners[i], landing->position);

    patch->corners[i] = (InlayFlat){ { landing->place.at[0] + inlay_vec_dot (offset, frame->right),
                                       landing->place.at[1] + inlay_vec_dot (offset, frame->up) } };
  }
  g_array_append_val (self->roots, self->n_patches);
  settle (self, corners, 0, NULL);
}

static void
cross (InlayUnfolder *self, InlayCrossing crossing, gboolean is_fold)
{
  const InlayPatch *patch = &self->patches[crossing.side / 3];
  const guint32 side = 3 * patch->triangle + crossing.side % 3;
  const guint32 neighbour = self->topology->neighbours[side];
  InlayLanding landing;

  self->radius = crossing.distance - crossing.detour - crossing.wait;
  self->detour = crossing.detour;
  self->is_fold = is_fold;
  if (neighbour != INLAY_NO_SIDE && self->laid[neighbour / 3] == 0)
    cross_edge (self, crossing, side, neighbour);
  if (is_fold && !(self->topology->flags[side] & INLAY_SIDE_SMOOTH) &&
      inlay_unfolder_find_bridge (self, patch, crossing.side % 3, neighbour == INLAY_NO_SIDE,
                                  &landing)) {
    self->leaps_left -= neighbour != INLAY_NO_SIDE;
    plant (self, &landing);
  }
}

static gboolean
comes_first (const GArray *heap, const GArray *other)
{
  return heap->len > 0 && (other->len == 0 || g_array_index (heap, InlayCrossing, 0).distance <=
                                                  g_array_index (other, InlayCrossing, 0).distance);
}

/* A face is entered over all of its folds at once, so that it stays joined along each of them. */
static void
spread (InlayUnfolder *self, gboolean folds)
{
  g_autoptr (GArray) due = g_array_new (FALSE, FALSE, sizeof (InlayCrossing));

  while (self->n_patches < self->most_patches && self->leaps_left > 0) {
    if (comes_first (self->heap, due)) {
      cross (self, heap_pop (self->heap), FALSE);
    } else if (due->len > 0) {
      cross (self, heap_pop (due), TRUE);
    } else if (folds && self->beyond->len > 0) {
      GArray *emptied = due;

      due = self->beyond;
      self->beyond = emptied;
    } else {
      break;
    }
  }
}

void
inlay_unfolder_spread_from (InlayUnfolder *self, const InlayLanding *landing, gboolean folds)
{
  self->center = landing->position;
  self->radius = self->detour = 0;
  self->most_stretch = GHOST_DISTANCE;
  plant (self, landing);
  spread (self, folds);
}

static gboolean
ends_on_image (const InlayUnfolder *self)
{
  for (guint i = 0; i < self->rim->len; i++) {
    const guint32 side = g_array_index (self->rim, guint32, i);
    const guint32 next = self->topology->neighbours[inlay_unfolder_get_mesh_side (self, side)];

    if (next != INLAY_NO_SIDE && self->laid[next / 3] == 0 &&
        inlay_unfolder_shows_side (self, side))
      return TRUE;
  }
  return FALSE;
}

gboolean
inlay_unfolder_spread_again (InlayUnfolder *self)
{
  const guint before = self->n_patches;
  guint n_left = 0;

  if (!ends_on_image (self))
    return FALSE;

  self->radius = 0;
  self->most_stretch = RELAXED_GHOST_DISTANCE;
  for (guint i = 0; i < self->rim->len; i++) {
    const guint32 side = g_array_index (self->rim, guint32, i);
    InlayVec corners[3];

    self->detour = self->ways[side / 3].detour;
    inlay_mesh_get_corners (self->mesh, self->patches[side / 3].triangle, corners);
    if (!queue_side (self, side - side % 3, side % 3, corners))
      g_array_index (self->rim, guint32, n_left++) = side;
  }
  g_array_set_size (self->rim, n_left);
  spread (self, TRUE);
  return self->n_patches > before;
}
