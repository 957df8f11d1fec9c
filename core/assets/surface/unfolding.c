#include "core/assets/surface/unfolder.h"
#include "core/assets/surface/wrap.h"

/* The widest gap that a sticker bridges, against its reach. */
#define WIDEST_GAP 0.06
/* How many parts it wholly covers before it gives up looking for a larger one. */
#define MOST_PARTS 16
/* How often it goes from a crease to another part before a wrap over them all is taken instead. */
#define MOST_LEAPS 500
/* The most that the margin grows on a wrap, against the sticker's scale. */
#define MOST_OVERHANG 0.2
/* How often it is pressed further down; the most of that times its triangles; and the effort spent
 * on smoothing it each time. */
#define MOST_ROUNDS 2
#define ROUND_WORK 12000
#define LATER_EFFORT 0.3

static void
unfolder_clear (InlayUnfolder *self)
{
  g_array_unref (self->bearings);
  g_array_unref (self->cuts);
  g_array_unref (self->rim);
  g_array_unref (self->roots);
  g_array_unref (self->heap);
  g_array_unref (self->beyond);
  g_clear_pointer (&self->elements, g_array_unref);
  g_free (self->patches);
  g_free (self->ways);
  g_free (self->laid);
  g_free (self->corners);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (InlayUnfolder, unfolder_clear)

static InlayUnfolder
unfolder_make (InlayMesh *mesh, const InlaySticker *sticker, const InlayFrame *frame)
{
  const double shorter = MIN (MIN (sticker->reach[0], sticker->reach[1]), mesh->radius);
  InlayUnfolder self = {
    .mesh = mesh,
    .tree = inlay_mesh_get_tree (mesh),
    .topology = inlay_mesh_get_topology (mesh),
    .margin = INLAY_STICKER_MARGIN,
    .widest_gap = WIDEST_GAP * shorter,
    .scale = shorter,
    .sticker = sticker,
    .bearings = g_array_new (FALSE, FALSE, sizeof (InlayFrame)),
    .patches = g_new (InlayPatch, mesh->n_triangles),
    .most_patches = G_MAXUINT,
    .leaps_left = G_MAXUINT,
    .ways = g_new (InlayWay, mesh->n_triangles),
    .laid = g_new0 (guint32, mesh->n_triangles),
    .corners = g_new (guint32, (gsize) 3 * mesh->n_triangles),
    .cuts = g_array_new (FALSE, FALSE, sizeof (guint32)),
    .rim = g_array_new (FALSE, FALSE, sizeof (guint32)),
    .roots = g_array_new (FALSE, FALSE, sizeof (guint32)),
    .heap = g_array_new (FALSE, FALSE, sizeof (InlayCrossing)),
    .beyond = g_array_new (FALSE, FALSE, sizeof (InlayCrossing)),
  };

  g_array_append_vals (self.bearings, frame, 1);
  inlay_unfolder_widen (&self, 0);
  return self;
}

/* As vinyl is worked onto a shape: stretched over the cuts, smoothed, and pressed further down. */
static void
smooth_down (InlayUnfolder *self)
{
  const guint n_rounds = CLAMP (ROUND_WORK / self->n_patches, 1, MOST_ROUNDS);

  inlay_unfolder_mend_cuts (self);
  inlay_unfolder_close_cracks (self, 1);
  for (guint i = 0; i < n_rounds && self->roughness >= 1; i++) {
    const gboolean has_spread = inlay_unfolder_spread_again (self);

    if (!inlay_unfolder_mend_cuts (self) && !has_spread)
      break;
    inlay_unfolder_close_cracks (self, LATER_EFFORT);
  }
  inlay_unfolder_drop_islands (self);
}

static void
take_patches (InlayUnfolding *self, InlayUnfolder *unfolder)
{
  self->mesh = unfolder->mesh;
  self->n_patches = unfolder->n_patches;
  self->patches = g_renew (InlayPatch, g_steal_pointer (&unfolder->patches), self->n_patches);
}

typedef enum {
  LAID,
  TOO_MANY_PATCHES,
  TOO_MANY_LEAPS,
} Outcome;

typedef struct {
  InlayUnfolding *result;
  const InlaySticker *sticker;
  /* On the mesh itself. */
  InlayLanding landing;
  guint most_leaps;
  /* How far a triangle may reach out past the facet that gives it its map. */
  double overhang;
} Attempt;

/* Nothing is laid if it gives up. */
static Outcome
unfold_on (const Attempt *self, InlayMesh *mesh, InlayLanding landing, guint most_patches)
{
  g_auto (InlayUnfolder) unfolder = unfolder_make (mesh, self->sticker, &self->result->frame);
  guint n_parts = 0;

  unfolder.most_patches = most_patches;
  unfolder.leaps_left = self->most_leaps;
  unfolder.margin += self->overhang > 0 ? MIN (self->overhang / unfolder.scale, MOST_OVERHANG) : 0;
  inlay_unfolder_widen (&unfolder, 0);
  do {
    inlay_unfolder_spread_from (&unfolder, &landing, TRUE);
    if (unfolder.leaps_left == 0)
      return TOO_MANY_LEAPS;
    if (unfolder.n_patches >= most_patches)
      return TOO_MANY_PATCHES;
  } while (++n_parts < MOST_PARTS &&
           inlay_unfolder_find_surroundings (&unfolder, self->result, &landing));
  unfolder.most_patches = unfolder.leaps_left = G_MAXUINT;
  smooth_down (&unfolder);
  take_patches (self->result, &unfolder);
  return LAID;
}

/* Whether far over @most of @mesh's triangles lie near the sticker, so it is not worth trying. */
static gboolean
seems_too_fine (const Attempt *self, InlayMesh *mesh, guint most)
{
  const float *reach = self->sticker->reach;
  const double longest = 2 * G_PI * mesh->radius;
  const double width = MIN (reach[0], longest), height = MIN (reach[1], longest);
  const double radius = MIN (hypot (width, height), mesh->radius);
  const double share = MIN (4 * width * height / (G_PI * radius * radius), 1);

  return share *
             inlay_mesh_tree_count_near (inlay_mesh_get_tree (mesh), self->result->center, radius) >
         1.25 * most;
}

static InlayLanding
carry_landing (const InlayLanding *landing, const InlayProxy *proxy)
{
  const guint triangle = inlay_proxy_get_facet (proxy, landing->triangle);
  const InlayVec normal = inlay_mesh_get_flat_normal (proxy->mesh, triangle);
  const double side = inlay_vec_dot (normal, landing->frame.normal) < 0 ? -1 : 1;

  return (InlayLanding){ triangle, landing->position,
                         .frame =
                             inlay_frame_tip (landing->frame, inlay_vec_scale (normal, side)) };
}

/* On the finest of @proxies that takes under @most patches, or else on the last. */
static Outcome
unfold_on_proxies (const Attempt *self, const GArray *proxies, guint most)
{
  Outcome outcome = TOO_MANY_PATCHES;

  for (guint i = 0; i < proxies->len && outcome == TOO_MANY_PATCHES; i++) {
    const InlayProxy *proxy = self->result->proxy = &g_array_index (proxies, InlayProxy, i);
    const gboolean is_last = i + 1 == proxies->len;

    if (is_last || !seems_too_fine (self, proxy->mesh, most))
      outcome = unfold_on (self, proxy->mesh, carry_landing (&self->landing, proxy),
                           is_last ? G_MAXUINT : most);
  }
  return outcome;
}

/* Even on a proxy it steers by the mesh's own frame, and so does not turn when it changes over. */
static Outcome
unfold_on_parts (const Attempt *self, InlayMesh *mesh)
{
  Outcome outcome = seems_too_fine (self, mesh, INLAY_MOST_PATCHES)
                        ? TOO_MANY_PATCHES
                        : unfold_on (self, mesh, self->landing, INLAY_MOST_PATCHES);

  if (outcome == TOO_MANY_PATCHES)
    outcome = unfold_on_proxies (self, inlay_mesh_get_proxies (mesh), INLAY_MOST_PATCHES);
  return outcome == TOO_MANY_PATCHES ? unfold_on (self, mesh, self->landing, G_MAXUINT) : outcome;
}

typedef struct {
  const InlayProxy *wrap;
  InlayVec way;
} Facing;

static gboolean
facet_faces (guint facet, gconstpointer user_data)
{
  const Facing *self = user_data;

  return inlay_vec_dot (inlay_mesh_get_flat_normal (self->wrap->mesh, facet), self->way) >
         INLAY_EDGE_ON;
}

static gboolean
has_facet_that_faces (guint triangle, gconstpointer facing)
{
  return facet_faces (inlay_proxy_get_facet (((const Facing *) facing)->wrap, triangle), facing);
}

/* A part's wall lies between the two skins of its layer. There, the side of the origin decides. */
static InlayMeshPoint
land_on_wrap (Attempt *self, InlayMesh *mesh, const InlayProxy *wrap, InlayVec outwards)
{
  const InlayVec center = self->landing.position;
  const InlayVec offset = inlay_vec_sub (inlay_vec_load (self->sticker->origin), center);
  const gboolean is_above = inlay_vec_dot (offset, outwards) >= 0 &&
                            inlay_vec_length (offset) > inlay_mesh_get_tolerance (mesh);
  Facing facing = { wrap, is_above ? inlay_vec_unit (offset) : outwards };
  InlayMeshPoint point = { inlay_proxy_get_facet (wrap, self->landing.triangle),
                           .weights = { 1, 0, 0 } };
  InlayMeshPoint under;

  inlay_mesh_tree_find_nearest (inlay_mesh_get_tree (wrap->mesh), center, INFINITY, facet_faces,
                                &facing, &point);
  facing.way = inlay_mesh_get_flat_normal (wrap->mesh, point.triangle);
  if (inlay_mesh_tree_find_nearest (inlay_mesh_get_tree (mesh), center, INFINITY,
                                    has_facet_that_faces, &facing, &under))
    self->landing.triangle = under.triangle;
  return point;
}

/* A bead's own frame swings as the sticker moves over it, so the wrap's is taken. */
static void
unfold_on_wrap (Attempt *self, InlayMesh *mesh)
{
  const GArray *wraps = inlay_mesh_get_wraps (mesh);
  const InlayProxy *finest = &g_array_index (wraps, InlayProxy, 0);
  const guint start = self->landing.triangle;
  const gboolean is_inside_out = inlay_shells_is_inside_out (
      inlay_mesh_get_shells (mesh), inlay_mesh_get_topology (mesh)->shells[start]);
  const InlayVec outwards =
      inlay_vec_scale (inlay_mesh_get_flat_normal (mesh, start), is_inside_out ? -1 : 1);
  const gboolean is_behind = inlay_vec_dot (self->landing.frame.normal, outwards) < 0;
  const InlayMeshPoint point = land_on_wrap (self, mesh, finest, outwards);

  self->result->frame = self->landing.frame =
      inlay_sticker_get_frame (self->sticker, finest->mesh, &point, is_behind);
  self->most_leaps = G_MAXUINT;
  self->overhang = finest->slack;
  unfold_on_proxies (self, wraps, INLAY_MOST_WRAP_PATCHES);
}

InlayUnfolding *
inlay_unfold (InlayMesh *mesh, const InlaySticker *sticker)
{
  InlayUnfolding *self = g_atomic_rc_box_new (InlayUnfolding);
  InlayMeshPoint start;

  if (!inlay_unfolding_start (self, mesh, sticker, &start))
    return self;

  const InlayTopology *topology = inlay_mesh_get_topology (mesh);
  const double width = 2 * MIN (sticker->reach[0], sticker->reach[1]);
  const gboolean may_wrap =
      topology->n_shells >= INLAY_MANY_SHELLS && inlay_mesh_wrap_resolves (mesh, width);
  const gboolean is_crowded =
      may_wrap && inlay_shells_are_crowded (inlay_mesh_get_shells (mesh),
                                            topology->shells[start.triangle], width);
  Attempt attempt = { self,
                      sticker,
                      { start.triangle, self->center, .frame = self->frame },
                      .most_leaps = may_wrap ? MOST_LEAPS : G_MAXUINT };

  if (is_crowded || unfold_on_parts (&attempt, mesh) != LAID)
    unfold_on_wrap (&attempt, mesh);
  return self;
}

InlayUnfolding *
inlay_unfold_face (InlayMesh *mesh, const InlaySticker *sticker)
{
  InlayUnfolding *self = g_atomic_rc_box_new (InlayUnfolding);
  InlayMeshPoint start;

  if (inlay_unfolding_start (self, mesh, sticker, &start)) {
    const InlayLanding landing = { start.triangle, self->center, .frame = self->frame };
    g_auto (InlayUnfolder) unfolder = unfolder_make (mesh, sticker, &self->frame);

    inlay_unfolder_spread_from (&unfolder, &landing, FALSE);
    take_patches (self, &unfolder);
  }
  return self;
}

InlayUnfolding *
inlay_unfolding_ref (InlayUnfolding *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_unfolding (gpointer self)
{
  g_free (((InlayUnfolding *) self)->patches);
}

void
inlay_unfolding_unref (InlayUnfolding *self)
{
  g_atomic_rc_box_release_full (self, clear_unfolding);
}
