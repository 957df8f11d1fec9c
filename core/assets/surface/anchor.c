/* Where a sticker's centre lands, and on which side. */
#include "core/assets/surface/unfolder.h"

#define RAYS_AT_POINT 24
/* A shell is judged by about this many of its triangles, with fewer rays at each. */
#define SHELL_SAMPLES 48
#define RAYS_AT_SAMPLE 4

/* The triangle's own normal, on the side of the smooth one. */
static InlayVec
find_flat_normal (const InlayMesh *mesh, const InlayMeshPoint *point)
{
  const InlayVec normal = inlay_mesh_get_flat_normal (mesh, point->triangle);

  return inlay_vec_scale (normal,
                          inlay_vec_dot (normal, inlay_mesh_get_normal (mesh, point)) < 0 ? -1 : 1);
}

/* The share of the sky that is seen from @point, on the @side of its normal: 1 or -1. */
static double
measure_openness (InlayMesh *mesh, const InlayMeshPoint *point, double side, guint n_rays)
{
  const InlayFrame frame = inlay_frame_facing (
      inlay_vec_scale (find_flat_normal (mesh, point), side), inlay_vec (0, 1, 0));
  /* A little way in from the edges, where rays could start on either side of a neighbour. */
  const double weights[] = { 0.01 + 0.97 * point->weights[0], 0.01 + 0.97 * point->weights[1],
                             0.01 + 0.97 * point->weights[2] };
  guint n_open = 0;
  InlayVec corners[3];
  InlayMeshPoint hit;

  inlay_mesh_get_corners (mesh, point->triangle, corners);

  const InlayVec start = inlay_vec_mad (frame.normal, inlay_mesh_get_tolerance (mesh),
                                        inlay_triangle_blend (corners, weights));

  for (guint i = 0; i < n_rays; i++) {
    const InlayVec ray = inlay_vec_fan_out (i, n_rays);
    const InlayVec direction = inlay_frame_apply (&frame, ray.at[0], ray.at[1], ray.at[2]);

    n_open += !inlay_mesh_tree_cast (inlay_mesh_get_tree (mesh), start, direction, INFINITY, &hit);
  }
  return (double) n_open / n_rays;
}

/* The inside of a bowl sees half of the sky, and that of a vase almost none. */
static gboolean
is_shut_in (double front, double back)
{
  return front < 0.3 && back > front + 0.3;
}

static gboolean
shell_faces_inwards (InlayMesh *mesh, guint32 shell)
{
  const guint32 *shells = inlay_mesh_get_topology (mesh)->shells;
  double front = 0, back = 0, total = 0;
  guint count = 0, seen = 0;

  /* A shell is named by its first triangle. */
  for (guint i = shell; i < mesh->n_triangles; i++)
    count += shells[i] == shell;
  for (guint i = shell, due = 0; i < mesh->n_triangles; i++) {
    if (shells[i] != shell || seen++ != due)
      continue;

    const InlayMeshPoint point = { i, .weights = { 1.0 / 3, 1.0 / 3, 1.0 / 3 } };
    InlayVec corners[3];

    inlay_mesh_get_corners (mesh, i, corners);

    const double area = inlay_vec_length (inlay_triangle_get_area (corners));

    front += area * measure_openness (mesh, &point, 1, RAYS_AT_SAMPLE);
    back += area * measure_openness (mesh, &point, -1, RAYS_AT_SAMPLE);
    total += area;
    due += count / SHELL_SAMPLES + 1;
  }
  return is_shut_in (front / total, back / total);
}

gboolean
inlay_mesh_faces_inwards (InlayMesh *mesh, const InlayMeshPoint *point)
{
  const double front = measure_openness (mesh, point, 1, RAYS_AT_POINT);
  const double back = front < 1 ? measure_openness (mesh, point, -1, RAYS_AT_POINT) : 0;

  /* Near its mouth even a vase lies open, so there the rest of it decides. */
  return is_shut_in (front, back) ||
         (back > front &&
          shell_faces_inwards (mesh, inlay_mesh_get_topology (mesh)->shells[point->triangle]));
}

/* Up is judged by the smooth normal, so that a sticker does not twitch from facet to facet. */
InlayFrame
inlay_sticker_get_frame (const InlaySticker *sticker, const InlayMesh *mesh,
                         const InlayMeshPoint *point, gboolean reversed)
{
  const InlayVec smooth = inlay_vec_scale (inlay_mesh_get_normal (mesh, point), reversed ? -1 : 1);
  const InlayVec normal = inlay_vec_scale (find_flat_normal (mesh, point), reversed ? -1 : 1);
  const InlayFrame upright = inlay_frame_facing (smooth, inlay_vec_load (sticker->up));

  return inlay_frame_turn (inlay_frame_tip (upright, normal), sticker->rotation * G_PI / 180);
}

static gboolean
is_original (guint triangle, gconstpointer topology)
{
  return !inlay_topology_is_copy (topology, triangle);
}

gboolean
inlay_unfolding_start (InlayUnfolding *self, InlayMesh *mesh, const InlaySticker *sticker,
                       InlayMeshPoint *point)
{
  *self = (InlayUnfolding){ .center = inlay_vec_load (sticker->origin), .mesh = mesh };
  if (!inlay_mesh_tree_find_nearest (inlay_mesh_get_tree (mesh), self->center, INFINITY,
                                     is_original, inlay_mesh_get_topology (mesh), point))
    return FALSE;

  self->center = point->position;
  self->reversed = sticker->side == INLAY_STICKER_OUTSIDE ? inlay_mesh_faces_inwards (mesh, point)
                                                          : sticker->side == INLAY_STICKER_BACK;
  self->frame = inlay_sticker_get_frame (sticker, mesh, point, self->reversed);
  return TRUE;
}
