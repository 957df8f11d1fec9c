/* Where a sticker's centre lands, and on which side. */
#include "core/assets/surface/unfolding.h"

#define N_RAYS 24
#define GOLDEN_ANGLE 2.39996323

/* The share of the sky that is seen from @position, about @normal. */
static double
measure_openness (InlayMesh *mesh, InlayVec position, InlayVec normal)
{
  const InlayFrame frame = inlay_frame_facing (normal, inlay_vec (0, 1, 0));
  const InlayVec start = inlay_vec_mad (normal, inlay_mesh_get_tolerance (mesh), position);
  guint n_open = 0;
  InlayMeshPoint hit;

  for (guint i = 0; i < N_RAYS; i++) {
    const double share = (i + 0.5) / N_RAYS, sine = sqrt (share), angle = GOLDEN_ANGLE * i;
    const InlayVec direction =
        inlay_frame_apply (&frame, sine * cos (angle), sine * sin (angle), sqrt (1 - share));

    n_open += !inlay_mesh_tree_cast (inlay_mesh_get_tree (mesh), start, direction, INFINITY, &hit);
  }
  return (double) n_open / N_RAYS;
}

/* The triangle's own normal, on the side of the smooth one. */
static InlayVec
find_flat_normal (const InlayMesh *mesh, const InlayMeshPoint *point)
{
  InlayVec corners[3];

  inlay_mesh_get_corners (mesh, point->triangle, corners);

  const InlayVec normal = inlay_triangle_get_normal (corners);

  return inlay_vec_scale (normal,
                          inlay_vec_dot (normal, inlay_mesh_get_normal (mesh, point)) < 0 ? -1 : 1);
}

/* The inside of a bowl sees half of the sky, and that of a vase almost none. */
gboolean
inlay_mesh_faces_inwards (InlayMesh *mesh, const InlayMeshPoint *point)
{
  const double weights[] = { 0.01 + 0.97 * point->weights[0], 0.01 + 0.97 * point->weights[1],
                             0.01 + 0.97 * point->weights[2] };
  InlayVec corners[3];

  /* A little way in from the edges, where rays could start on either side of a neighbour. */
  inlay_mesh_get_corners (mesh, point->triangle, corners);

  const InlayVec position = inlay_triangle_blend (corners, weights);
  const InlayVec normal = find_flat_normal (mesh, point);
  const double front = measure_openness (mesh, position, normal);

  return front < 0.3 &&
         measure_openness (mesh, position, inlay_vec_scale (normal, -1)) > front + 0.3;
}

gboolean
inlay_unfolding_start (InlayUnfolding *self, InlayMesh *mesh, const InlaySticker *sticker,
                       InlayMeshPoint *point)
{
  *self = (InlayUnfolding){ .center = inlay_vec_load (sticker->origin) };
  if (!inlay_mesh_tree_find_nearest (inlay_mesh_get_tree (mesh), self->center, INFINITY, NULL, NULL,
                                     point))
    return FALSE;

  const InlayVec smooth = inlay_mesh_get_normal (mesh, point);
  const InlayVec normal = find_flat_normal (mesh, point);

  self->center = point->position;
  self->reversed = sticker->side == INLAY_STICKER_OUTSIDE ? inlay_mesh_faces_inwards (mesh, point)
                                                          : sticker->side == INLAY_STICKER_BACK;

  /* Up is judged by the smooth normal, so that a sticker does not twitch from facet to facet. */
  const double sign = self->reversed ? -1 : 1;
  const InlayFrame upright =
      inlay_frame_facing (inlay_vec_scale (smooth, sign), inlay_vec_load (sticker->up));
  const InlayVec between = inlay_vec_unit (inlay_vec_mad (normal, 1, smooth));
  const InlayVec up = inlay_vec_mad (between, -2 * inlay_vec_dot (between, upright.up), upright.up);

  self->frame = inlay_frame_turn (inlay_frame_facing (inlay_vec_scale (normal, sign), up),
                                  sticker->rotation * G_PI / 180);
  return TRUE;
}
