/* An exponential map, worked out on triangles rather than on vertices.
 *
 * Triangles are laid flat from the centre outwards, each hinged on the neighbours that are down
 * already. That is exact wherever the surface could be made of paper, however large or thin its
 * triangles. Elsewhere two neighbours disagree, and each counts by how much of the centre's view
 * passes through its edge. Corners that nearly meet are then joined, and the rest stay cut. */
#include "core/assets/surface/unfolding.h"

/* The cosine of a crease. All of a smooth face is laid before any is crossed, so that the way
 * through a hole cannot overtake the way around it. */
#define CREASE 0.64
/* Two layings of an edge agree if they turn by less than this cosine, and lie closer than this
 * share of their distance from the centre. */
#define AGREEING_TURN 0.7
#define AGREEING_GAP 0.75
/* How far past its edges a sticker is laid, and the widest gap that it bridges, against its reach.
 */
#define MARGIN 0.04
#define WIDEST_GAP 0.06
/* Of the triangles that share an edge, this many are looked at. */
#define LONGEST_RING 16

#define NO_SIDE G_MAXUINT32

/* A side of a patch that is waiting to be crossed. */
typedef struct {
  float distance;
  /* 3 · the patch's index + the side's. */
  guint32 side;
} Crossing;

typedef struct {
  const InlayMesh *mesh;
  const InlayMeshTree *tree;
  const InlayTopology *topology;
  double reach[2];
  double widest_gap;

  InlayPatch *patches;
  guint n_patches;
  /* For each triangle, its patch's index plus one. Only the pages that are touched cost anything.
   */
  guint32 *laid;
  /* The patches' corners, as disjoint sets. */
  guint32 *corners;

  /* A heap, the nearest first; and what is left until the next fold. */
  GArray *heap;
  GArray *beyond;
} Unfolder;

static inline guint
next_corner (guint corner)
{
  return corner == 2 ? 0 : corner + 1;
}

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

static InlayVec
find_normal (const Unfolder *self, guint triangle)
{
  InlayVec corners[3];

  inlay_mesh_get_corners (self->mesh, triangle, corners);
  return inlay_triangle_get_normal (corners);
}

static inline gboolean
run_opposite (const Unfolder *self, guint32 side, guint32 other)
{
  return self->topology->descends[side] != self->topology->descends[other];
}

/* The cosine by which the surface bends from one side of an edge to another. A triangle with no
 * area, such as closes a T-junction, bends nothing. */
static double
measure_flatness (const Unfolder *self, guint32 side, InlayVec normal, guint32 other)
{
  const InlayVec beyond = find_normal (self, other / 3);

  if (inlay_vec_dot (normal, normal) * inlay_vec_dot (beyond, beyond) == 0)
    return 1;
  return inlay_vec_dot (normal, beyond) * (run_opposite (self, side, other) ? 1 : -1);
}

/* Where several triangles share the edge, a sticker goes on along the flattest. */
static guint32
find_neighbour (const Unfolder *self, guint32 side)
{
  const guint32 *ring = self->topology->ring;
  guint32 best = NO_SIDE;
  double flattest = -2;

  if (ring[ring[side]] == side)
    return ring[side] != side ? ring[side] : NO_SIDE;

  const InlayVec normal = find_normal (self, side / 3);

  for (guint32 i = 0, other = ring[side]; other != side && i < LONGEST_RING;
       i++, other = ring[other]) {
    /* Of a face that is there twice, the copy that is still bare. */
    const double flatness =
        measure_flatness (self, side, normal, other) - (self->laid[other / 3] ? 1e-6 : 0);

    if (flatness > flattest) {
      flattest = flatness;
      best = other;
    }
  }
  return best;
}

/* The edge's distance from the centre. Among edges that are nearest at one vertex, those that point
 * away from the centre come last, which is the order that a straight line crosses them in. */
static float
measure_distance (InlayFlat from, InlayFlat to)
{
  const InlayFlat step = inlay_flat_sub (to, from);
  const double along = -inlay_flat_dot (from, step) / inlay_flat_dot (step, step);
  const InlayFlat nearest = inlay_flat_mad (step, along > 0 ? MIN (along, 1) : 0, from);
  const InlayFlat middle = inlay_flat_mad (step, 0.5, from);

  return (float) (inlay_flat_dot (nearest, nearest) + 1e-3 * inlay_flat_dot (middle, middle));
}

static inline gboolean
is_within_reach (const Unfolder *self, InlayFlat from, InlayFlat to)
{
  return inlay_flat_clip (from, to, self->reach, (double[]){ 0, 1 });
}

static inline gboolean
edges_agree (InlayFlat from, InlayFlat to, InlayFlat other_from, InlayFlat other_to)
{
  const InlayFlat step = inlay_flat_sub (to, from), other = inlay_flat_sub (other_to, other_from);
  const InlayFlat middle = inlay_flat_mad (step, 0.5, from);
  const InlayFlat gap = inlay_flat_sub (inlay_flat_mad (other, 0.5, other_from), middle);

  return inlay_flat_dot (step, other) > AGREEING_TURN * inlay_flat_dot (step, step) &&
         inlay_flat_dot (gap, gap) <=
             AGREEING_GAP * AGREEING_GAP * inlay_flat_dot (middle, middle) +
                 1e-6 * inlay_flat_dot (step, step);
}

/* A side of a triangle that is being laid, as a neighbour has it. */
typedef struct {
  guint32 neighbour;
  /* Where it starts and ends: indices of the patches' corners, or NO_SIDE if there is none. */
  guint32 from;
  guint32 to;
} Hinge;

static inline InlayFlat
get_corner (const Unfolder *self, guint32 corner)
{
  return self->patches[corner / 3].corners[corner % 3];
}

static Hinge
find_hinge (const Unfolder *self, guint32 side, guint32 neighbour)
{
  if (neighbour == NO_SIDE || self->laid[neighbour / 3] == 0)
    return (Hinge){ neighbour, NO_SIDE, NO_SIDE };

  const guint32 first = 3 * (self->laid[neighbour / 3] - 1);
  const guint32 start = first + neighbour % 3, end = first + next_corner (neighbour % 3);

  return run_opposite (self, side, neighbour) ? (Hinge){ neighbour, end, start }
                                              : (Hinge){ neighbour, start, end };
}

/* Lays @patch rigidly with its side @entry along @hinge. */
static void
swing_down (const Unfolder *self, InlayPatch *patch, const InlayVec corners[3], guint entry,
            Hinge hinge)
{
  const guint end = next_corner (entry), apex = next_corner (end);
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

/* How much of the centre's view enters @patch through its @side. */
static double
measure_inflow (const InlayPatch *patch, guint side)
{
  const InlayFlat from = patch->corners[side], to = patch->corners[next_corner (side)];
  const double area = patch->winding * inlay_flat_cross (to, from);

  return area > 0 ? area / sqrt (inlay_flat_dot (from, from) * inlay_flat_dot (to, to)) : 0;
}

/* Moves @patch rigidly by @share of the way to where @hinge would have its @side. */
static void
lean_towards (const Unfolder *self, InlayPatch *patch, guint side, Hinge hinge, double share)
{
  const InlayFlat from = patch->corners[side], wanted_from = get_corner (self, hinge.from);
  const InlayFlat step = inlay_flat_sub (patch->corners[next_corner (side)], from);
  const InlayFlat wanted = inlay_flat_sub (get_corner (self, hinge.to), wanted_from);
  const double weight = share / inlay_flat_dot (step, step);
  const InlayFlat turn =
      inlay_flat_unit ((InlayFlat){ { 1 - share + weight * inlay_flat_dot (step, wanted),
                                      weight * inlay_flat_cross (step, wanted) } });
  const InlayFlat moved = inlay_flat_mad (inlay_flat_sub (wanted_from, from), share, from);

  for (guint i = 0; i < 3; i++)
    patch->corners[i] =
        inlay_flat_mad (inlay_flat_turn (inlay_flat_sub (patch->corners[i], from), turn), 1, moved);
}

static gboolean
hinge_agrees (const Unfolder *self, const InlayPatch *patch, guint side, Hinge hinge)
{
  const InlayFlat from = patch->corners[side], to = patch->corners[next_corner (side)];

  return hinge.from != NO_SIDE && is_within_reach (self, from, to) &&
         edges_agree (from, to, get_corner (self, hinge.from), get_corner (self, hinge.to));
}

static void
join_corners (Unfolder *self, guint32 first, guint side, Hinge hinge)
{
  inlay_sets_join (self->corners, first + side, hinge.from);
  inlay_sets_join (self->corners, first + next_corner (side), hinge.to);
}

static void
queue_side (Unfolder *self, guint32 first, guint side, guint32 neighbour, InlayVec normal)
{
  const InlayPatch *patch = &self->patches[first / 3];
  const InlayFlat from = patch->corners[side], to = patch->corners[next_corner (side)];

  if (!is_within_reach (self, from, to))
    return;

  const gboolean smooth =
      neighbour != NO_SIDE &&
      measure_flatness (self, 3 * patch->triangle + side, normal, neighbour) > CREASE;

  heap_push (smooth ? self->heap : self->beyond,
             (Crossing){ measure_distance (from, to), first + side });
}

/* Adds the patch at the end of the array, which was laid by its side @entry along @hinge; or with
 * no hinge, by itself. */
static void
settle (Unfolder *self, const InlayVec corners[3], guint entry, const Hinge *hinge)
{
  const guint32 first = 3 * self->n_patches;
  InlayPatch *patch = &self->patches[self->n_patches++];
  const InlayVec normal = inlay_triangle_get_normal (corners);
  Hinge hinges[3];

  for (guint i = 0; i < 3; i++) {
    const guint32 side = 3 * patch->triangle + i;

    hinges[i] = hinge && i == entry ? *hinge : find_hinge (self, side, find_neighbour (self, side));
    self->corners[first + i] = first + i;
  }
  for (guint i = 0; i < 3; i++) {
    if (hinge != NULL && i == entry) {
      join_corners (self, first, i, hinges[i]);
    } else if (hinge_agrees (self, patch, i, hinges[i])) {
      const double inflow = hinge != NULL ? measure_inflow (patch, i) : 0;

      if (inflow > 0)
        lean_towards (self, patch, i, hinges[i], inflow / (inflow + measure_inflow (patch, entry)));
      join_corners (self, first, i, hinges[i]);
    }
  }
  self->laid[patch->triangle] = self->n_patches;
  for (guint i = 0; i < 3; i++)
    if (hinges[i].from == NO_SIDE)
      queue_side (self, first, i, hinges[i].neighbour, normal);
}

static void
cross_edge (Unfolder *self, const InlayPatch *from, guint32 side, guint32 neighbour)
{
  InlayPatch *patch = &self->patches[self->n_patches];
  const Hinge hinge = find_hinge (self, neighbour, side);
  InlayVec corners[3];

  patch->triangle = neighbour / 3;
  patch->winding = run_opposite (self, side, neighbour) ? from->winding : -from->winding;
  inlay_mesh_get_corners (self->mesh, patch->triangle, corners);
  swing_down (self, patch, corners, neighbour % 3, hinge);
  settle (self, corners, neighbour % 3, &hinge);
}

/* Lays @triangle by itself. @frame lies in its plane, and @position lands at @place. */
static void
plant (Unfolder *self, guint triangle, InlayVec position, const InlayFrame *frame, InlayFlat place)
{
  InlayPatch *patch = &self->patches[self->n_patches];
  InlayVec corners[3];

  inlay_mesh_get_corners (self->mesh, triangle, corners);
  patch->triangle = triangle;
  patch->winding = inlay_vec_dot (inlay_triangle_get_normal (corners), frame->normal) < 0 ? -1 : 1;
  for (guint i = 0; i < 3; i++) {
    const InlayVec offset = inlay_vec_sub (corners[i], position);

    patch->corners[i] = (InlayFlat){ { place.at[0] + inlay_vec_dot (offset, frame->right),
                                       place.at[1] + inlay_vec_dot (offset, frame->up) } };
  }
  settle (self, corners, 0, NULL);
}

/* Where a sticker leaves an edge for thin air. */
typedef struct {
  const Unfolder *unfolder;
  InlayVec position;
  InlayFlat place;
  /* Its right points on over the gap. */
  InlayFrame frame;
  /* The mesh's own normal there. */
  InlayVec facing;
  /* The shell that it must not land on, or NO_SIDE. */
  guint32 shell;
} Ledge;

/* It must be bare, face the same way, and go on ahead: not lie beneath, as an inner wall does. */
static gboolean
continues_ledge (guint triangle, gconstpointer user_data)
{
  const Ledge *ledge = user_data;
  const Unfolder *self = ledge->unfolder;
  InlayMeshPoint point = { .triangle = triangle };
  InlayVec corners[3];

  if (self->laid[triangle] != 0 || self->topology->shells[triangle] == ledge->shell)
    return FALSE;

  inlay_mesh_get_corners (self->mesh, triangle, corners);
  inlay_triangle_find_nearest (corners, ledge->position, point.weights);
  return fabs (inlay_vec_dot (inlay_triangle_get_normal (corners), ledge->frame.normal)) > CREASE &&
         inlay_vec_dot (inlay_mesh_get_normal (self->mesh, &point), ledge->facing) > 0;
}

static Ledge
find_ledge (const Unfolder *self, const InlayPatch *patch, guint side)
{
  const guint end = next_corner (side);
  const InlayFlat from = patch->corners[side], to = patch->corners[end];
  InlayMeshPoint point = { .triangle = patch->triangle };
  double span[2] = { 0, 1 };
  InlayVec corners[3];

  inlay_flat_clip (from, to, self->reach, span);
  point.weights[end] = (span[0] + span[1]) / 2;
  point.weights[side] = 1 - point.weights[end];
  inlay_mesh_get_corners (self->mesh, patch->triangle, corners);
  return (Ledge){
    .unfolder = self,
    .position = inlay_triangle_blend (corners, point.weights),
    .place = inlay_flat_mad (inlay_flat_sub (to, from), point.weights[end], from),
    .frame = inlay_frame_facing (
        inlay_vec_scale (inlay_triangle_get_normal (corners), patch->winding),
        inlay_vec_scale (inlay_vec_unit (inlay_vec_sub (corners[end], corners[side])),
                         patch->winding)),
    .facing = inlay_mesh_get_normal (self->mesh, &point),
  };
}

/* Carries the sticker on past a border or a crease, to a surface that is not joined to it. */
static void
bridge_gap (Unfolder *self, const InlayPatch *patch, guint side, gboolean at_border)
{
  Ledge ledge = find_ledge (self, patch, side);
  InlayMeshPoint landing;

  /* The ball that is searched touches the ledge, and so holds nothing that is straight under it. */
  ledge.shell = at_border ? NO_SIDE : self->topology->shells[patch->triangle];
  if (!inlay_mesh_tree_find_nearest (
          self->tree, inlay_vec_mad (ledge.frame.right, self->widest_gap / 2, ledge.position),
          0.51 * self->widest_gap, continues_ledge, &ledge, &landing))
    return;

  const InlayVec normal = find_normal (self, landing.triangle);
  const InlayFlat up = inlay_flat_scale (
      inlay_flat_sub (patch->corners[next_corner (side)], patch->corners[side]), patch->winding);
  const InlayFrame frame = inlay_frame_turn (
      inlay_frame_facing (inlay_vec_scale (normal, inlay_vec_dot (normal, ledge.frame.normal)),
                          ledge.frame.up),
      atan2 (up.at[0], up.at[1]));

  plant (self, landing.triangle, ledge.position, &frame, ledge.place);
}

static void
cross (Unfolder *self, guint32 patch_side, gboolean is_fold)
{
  const InlayPatch *patch = &self->patches[patch_side / 3];
  const guint32 side = 3 * patch->triangle + patch_side % 3;
  const guint32 neighbour = find_neighbour (self, side);

  if (neighbour != NO_SIDE && self->laid[neighbour / 3] == 0)
    cross_edge (self, patch, side, neighbour);
  if (is_fold)
    bridge_gap (self, patch, patch_side % 3, neighbour == NO_SIDE);
}

static void
spread (Unfolder *self, gboolean folds)
{
  g_autoptr (GArray) due = g_array_new (FALSE, FALSE, sizeof (Crossing));

  while (TRUE) {
    while (self->heap->len > 0)
      cross (self, heap_pop (self->heap).side, FALSE);
    if (due->len == 0) {
      if (!folds || self->beyond->len == 0)
        break;

      GArray *emptied = due;

      due = self->beyond;
      self->beyond = emptied;
    }
    cross (self, heap_pop (due).side, TRUE);
  }
}

/* Puts joined corners at their mean, which the first of them gathers. */
static void
close_cracks (Unfolder *self)
{
  const guint n_corners = 3 * self->n_patches;
  g_autofree guint32 *counts = g_new (guint32, n_corners);

  for (guint32 i = 0; i < n_corners; i++) {
    /* A parent comes before its children, and so has its root already. */
    const guint32 root = self->corners[i] = self->corners[self->corners[i]];
    InlayFlat *mean = &self->patches[root / 3].corners[root % 3];

    counts[i] = 0;
    counts[root]++;
    *mean =
        inlay_flat_mad (inlay_flat_sub (get_corner (self, i), *mean), 1.0 / counts[root], *mean);
  }
  for (guint32 i = 0; i < n_corners; i++)
    self->patches[i / 3].corners[i % 3] = get_corner (self, self->corners[i]);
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
  Unfolder self = {
    .mesh = mesh,
    .tree = inlay_mesh_get_tree (mesh),
    .topology = inlay_mesh_get_topology (mesh),
    .reach = { sticker->reach[0] + MARGIN * shorter, sticker->reach[1] + MARGIN * shorter },
    .widest_gap = WIDEST_GAP * shorter,
    .patches = g_new (InlayPatch, mesh->n_triangles),
    .laid = laid,
    .corners = corners,
    .heap = g_array_new (FALSE, FALSE, sizeof (Crossing)),
    .beyond = g_array_new (FALSE, FALSE, sizeof (Crossing)),
  };

  plant (&self, start.triangle, result.center, &result.frame, (InlayFlat){ { 0, 0 } });
  spread (&self, folds);
  close_cracks (&self);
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
