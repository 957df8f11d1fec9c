#include "core/assets/surface/unfolder.h"

/* The widest gap that a sticker bridges, against its reach. */
#define WIDEST_GAP 0.06
/* How many parts it wholly covers before it gives up looking for a larger one. */
#define MOST_PARTS 16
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
    .widest_gap = WIDEST_GAP * shorter,
    .scale = shorter,
    .sticker = sticker,
    .bearings = g_array_new (FALSE, FALSE, sizeof (InlayFrame)),
    .patches = g_new (InlayPatch, mesh->n_triangles),
    .most_patches = G_MAXUINT,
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

/* Returns FALSE, with nothing laid, if it comes to @most_patches. */
static gboolean
unfold_on (InlayUnfolding *self, InlayMesh *mesh, const InlaySticker *sticker, InlayLanding landing,
           guint most_patches)
{
  /* Even on a proxy it steers by the mesh's own frame, and so does not turn when it changes over.
   */
  g_auto (InlayUnfolder) unfolder = unfolder_make (mesh, sticker, &self->frame);
  guint n_parts = 0;

  unfolder.most_patches = most_patches;
  do {
    inlay_unfolder_spread_from (&unfolder, &landing, TRUE);
    if (unfolder.n_patches >= most_patches)
      return FALSE;
  } while (++n_parts < MOST_PARTS && inlay_unfolder_find_surroundings (&unfolder, self, &landing));
  unfolder.most_patches = G_MAXUINT;
  smooth_down (&unfolder);
  take_patches (self, &unfolder);
  return TRUE;
}

/* Whether far too many of @mesh's triangles lie near the sticker for it to be worth trying. */
static gboolean
seems_too_fine (InlayMesh *mesh, const InlaySticker *sticker, InlayVec center)
{
  const double longest = 2 * G_PI * mesh->radius;
  const double width = MIN (sticker->reach[0], longest), height = MIN (sticker->reach[1], longest);
  const double radius = MIN (hypot (width, height), mesh->radius);
  const double share = MIN (4 * width * height / (G_PI * radius * radius), 1);

  return share * inlay_mesh_tree_count_near (inlay_mesh_get_tree (mesh), center, radius) >
         1.25 * INLAY_MOST_PATCHES;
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

InlayUnfolding *
inlay_unfold (InlayMesh *mesh, const InlaySticker *sticker)
{
  InlayUnfolding *self = g_atomic_rc_box_new (InlayUnfolding);
  InlayMeshPoint start;

  if (!inlay_unfolding_start (self, mesh, sticker, &start))
    return self;

  const InlayLanding landing = { start.triangle, self->center, .frame = self->frame };

  if (!seems_too_fine (mesh, sticker, self->center) &&
      unfold_on (self, mesh, sticker, landing, INLAY_MOST_PATCHES))
    return self;

  const GArray *proxies = inlay_mesh_get_proxies (mesh);

  for (guint i = 0; i < proxies->len; i++) {
    const InlayProxy *proxy = self->proxy = &g_array_index (proxies, InlayProxy, i);
    const gboolean is_last = i + 1 == proxies->len;

    if ((is_last || !seems_too_fine (proxy->mesh, sticker, self->center)) &&
        unfold_on (self, proxy->mesh, sticker, carry_landing (&landing, proxy),
                   is_last ? G_MAXUINT : INLAY_MOST_PATCHES))
      return self;
  }
  unfold_on (self, mesh, sticker, landing, G_MAXUINT);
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
