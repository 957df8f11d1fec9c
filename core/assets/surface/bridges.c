/* Carrying a sticker from one piece of a mesh to another. */
#include "core/assets/surface/unfolder.h"

#define NO_SHELL G_MAXUINT32
/* In a heap of faces that all cut through each other, every search would try them all. */
#define MOST_TRIED 20000000

static gboolean
is_bare (guint triangle, gconstpointer user_data)
{
  const InlayUnfolder *self = user_data;

  return self->laid[triangle] == 0 && !inlay_topology_is_copy (self->topology, triangle);
}

/* Where a sticker leaves an edge for thin air. */
typedef struct {
  InlayUnfolder *unfolder;
  InlayVec position;
  InlayFlat place;
  /* Its right points on over the gap. */
  InlayFrame frame;
  /* The mesh's own normal there. */
  InlayVec facing;
  /* The shell that it must not land on, or NO_SHELL. */
  guint32 shell;
} Ledge;

/* It must be bare, face the same way, and go on ahead: not lie beneath, as an inner wall does. */
static gboolean
continues_ledge (guint triangle, gconstpointer user_data)
{
  const Ledge *ledge = user_data;
  InlayUnfolder *self = ledge->unfolder;
  InlayMeshPoint point = { .triangle = triangle };
  InlayVec corners[3];

  self->n_tried++;
  if (!is_bare (triangle, self) || self->topology->shells[triangle] == ledge->shell)
    return FALSE;

  inlay_mesh_get_corners (self->mesh, triangle, corners);
  inlay_triangle_find_nearest (corners, ledge->position, point.weights);
  return fabs (inlay_vec_dot (inlay_triangle_get_normal (corners), ledge->frame.normal)) >
             INLAY_CREASE &&
         inlay_vec_dot (inlay_mesh_get_normal (self->mesh, &point), ledge->facing) > 0;
}

static Ledge
find_ledge (InlayUnfolder *self, const InlayPatch *patch, guint side)
{
  const guint end = inlay_corner_after (side);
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

gboolean
inlay_unfolder_find_bridge (InlayUnfolder *self, const InlayPatch *patch, guint side,
                            gboolean at_border, InlayLanding *landing)
{
  if ((!at_border && self->topology->n_shells == 1) || self->n_patches == self->mesh->n_triangles ||
      self->n_tried > MOST_TRIED)
    return FALSE;

  Ledge ledge = find_ledge (self, patch, side);
  InlayMeshPoint point;

  /* The ball that is searched touches the ledge, and so holds nothing that is straight under it. */
  ledge.shell = at_border ? NO_SHELL : self->topology->shells[patch->triangle];
  if (!inlay_mesh_tree_find_nearest (
          self->tree, inlay_vec_mad (ledge.frame.right, self->widest_gap / 2, ledge.position),
          0.51 * self->widest_gap, continues_ledge, &ledge, &point))
    return FALSE;

  const InlayVec normal = inlay_mesh_get_flat_normal (self->mesh, point.triangle);
  const InlayFlat up = inlay_flat_scale (
      inlay_flat_sub (patch->corners[inlay_corner_after (side)], patch->corners[side]),
      patch->winding);
  const InlayFrame frame = inlay_frame_facing (
      inlay_vec_scale (normal, inlay_vec_dot (normal, ledge.frame.normal)), ledge.frame.up);

  *landing = (InlayLanding){ point.triangle, ledge.position,
                             inlay_frame_turn (frame, atan2 (up.at[0], up.at[1])), ledge.place };
  return TRUE;
}

gboolean
inlay_unfolder_find_surroundings (const InlayUnfolder *self, const InlayUnfolding *start,
                                  InlayLanding *landing)
{
  double extent = 0;
  InlayMeshPoint point;

  /* Backwards, since the last to be laid are the likeliest to stick out. */
  for (guint i = 3 * self->n_patches; i-- > 0;) {
    const InlayFlat corner = self->patches[i / 3].corners[i % 3];

    if (fabs (corner.at[0]) > self->reach[0] || fabs (corner.at[1]) > self->reach[1])
      return FALSE;
    extent = MAX (extent, inlay_flat_dot (corner, corner));
  }
  if (isinf (self->reach[0]) ||
      !inlay_mesh_tree_find_nearest (self->tree, start->center,
                                     MIN (sqrt (extent), self->scale / 3), is_bare, self, &point))
    return FALSE;

  *landing = (InlayLanding){ point.triangle, point.position,
                             .frame = inlay_sticker_get_frame (self->sticker, self->mesh, &point,
                                                               start->reversed) };
  return TRUE;
}
