/* Where a space's image lies on a mesh. */
#include "core/assets/surface/unfolding.h"
#include "core/placing/placing.h"

#define STEPS_PER_EDGE 48

/* A point of the surface that a projection lays its image on, and the way out of it. */
typedef struct {
  InlayVec position;
  InlayVec rise;
  /* How far that line goes on behind it. */
  double room;
} Beam;

/* Undoes the unrolling of nodes/space/round-spaces.c: gives the way round, and up the side. */
static InlayFlat
roll_up (const InlayPlacing *self, InlayFlat place)
{
  const double sine = sin (self->taper);

  if (self->is_band || fabs (sine) < 1e-6)
    return (InlayFlat){ { place.at[0] / self->radius, place.at[1] } };

  const double across = place.at[0] * sine, towards = self->radius - place.at[1] * sine;

  return (InlayFlat){ { atan2 (across, towards) / sine,
                        (self->radius - hypot (across, towards)) / sine } };
}

static Beam
find_round_beam (const InlayPlacing *self, InlayFlat place)
{
  const InlayFlat rolled = roll_up (self, place);
  const double bearing = CLAMP (rolled.at[0], -G_PI, G_PI), slant = rolled.at[1];
  const double tilt =
      self->form == INLAY_FORM_SPHERE ? CLAMP (slant / self->radius, -G_PI_2, G_PI_2) : self->taper;
  const InlayVec outwards = inlay_frame_apply (&self->frame, sin (bearing), 0, cos (bearing));
  const InlayVec rise =
      inlay_vec_mad (outwards, cos (tilt), inlay_vec_scale (self->frame.up, sin (tilt)));
  const double girth = MAX (self->radius - slant * sin (tilt), 0);

  if (self->form == INLAY_FORM_SPHERE)
    return (Beam){ inlay_vec_mad (rise, self->radius, self->origin), rise, self->radius };
  return (Beam){ inlay_vec_mad (outwards, girth,
                                inlay_vec_mad (self->frame.up, slant * cos (tilt), self->origin)),
                 rise, girth / cos (tilt) };
}

/* @place is in metres across and up the image. */
static Beam
find_beam (const InlayPlacing *self, InlayFlat place)
{
  place = inlay_flat_turn (place, (InlayFlat){ { cos (self->rotation), sin (self->rotation) } });
  if (self->radius > 0)
    return find_round_beam (self, place);

  const InlayVec offset = inlay_frame_apply (&self->frame, place.at[0], place.at[1], 0);

  if (self->form != INLAY_FORM_CAMERA)
    return (Beam){ inlay_vec_mad (offset, 1, self->origin), self->frame.normal, INFINITY };

  const InlayVec back = inlay_vec_sub (self->origin, self->target);

  return (Beam){ inlay_vec_mad (offset, 1, self->target),
                 inlay_vec_scale (inlay_vec_sub (back, offset),
                                  1 / MAX (inlay_vec_length (back), 1e-20)),
                 INFINITY };
}

static double
find_depth (const InlayPlacing *self, const InlayMesh *mesh)
{
  if (self->form == INLAY_FORM_CAMERA) {
    const double distance = inlay_vec_length (inlay_vec_sub (self->origin, self->target));

    return self->depth >= 0 ? MIN (self->depth, distance) : distance;
  }
  if (self->depth >= 0)
    return self->depth;
  return self->form == INLAY_FORM_BOX ? inlay_mesh_get_size (mesh)
                                      : MAX (fabs (self->size.at[0]), fabs (self->size.at[1]));
}

/* The surface on @beam: the one that the image was put on, or else the first that it meets. */
static InlayVec
land (const InlayPlacing *self, InlayMesh *mesh, Beam beam)
{
  const double depth = find_depth (self, mesh);
  const double starts[] = { 1e-3 * MIN (depth, inlay_mesh_get_size (mesh)), depth };
  InlayMeshPoint hit;

  for (guint i = 0; i < G_N_ELEMENTS (starts); i++)
    if (inlay_mesh_tree_cast (
            inlay_mesh_get_tree (mesh), inlay_vec_mad (beam.rise, starts[i], beam.position),
            inlay_vec_scale (beam.rise, -1), starts[i] + MIN (starts[i], beam.room), &hit))
      return hit.position;
  return beam.position;
}

static void
add_point (GArray *outline, InlayVec position)
{
  vec3 point;

  inlay_vec_store (position, point);
  g_array_append_vals (outline, point, 1);
}

static void
trace_projection (const InlayPlacing *self, InlayMesh *mesh, GArray *outline)
{
  static const InlayFlat corners[] = {
    { { -0.5, -0.5 } }, { { 0.5, -0.5 } }, { { 0.5, 0.5 } }, { { -0.5, 0.5 } }
  };

  for (guint step = 0; step <= 4 * STEPS_PER_EDGE; step++) {
    const InlayFlat from = corners[step / STEPS_PER_EDGE % 4];
    const InlayFlat to = corners[(step / STEPS_PER_EDGE + 1) % 4];
    const InlayFlat share = inlay_flat_mad (
        inlay_flat_sub (to, from), (double) (step % STEPS_PER_EDGE) / STEPS_PER_EDGE, from);
    const InlayFlat place = { { share.at[0] * self->size.at[0], share.at[1] * self->size.at[1] } };
    const InlayVec position = land (self, mesh, find_beam (self, place));

    if (step > 0)
      add_point (outline, position);
    if (step < 4 * STEPS_PER_EDGE)
      add_point (outline, position);
  }
}

/* Adds the piece of the image's edge at @level along @axis that crosses @patch. */
static void
trace_edge (const InlayPatch *patch, const InlayMesh *mesh, const double reach[2], guint axis,
            double level, GArray *outline)
{
  InlayFlat places[2];
  double weights[2][3] = { 0 }, span[2] = { 0, 1 };
  guint count = 0;
  InlayVec corners[3];

  for (guint i = 0; i < 3 && count < 2; i++) {
    const InlayFlat from = patch->corners[i], to = patch->corners[(i + 1) % 3];

    if ((from.at[axis] < level) != (to.at[axis] < level)) {
      const double share = (level - from.at[axis]) / (to.at[axis] - from.at[axis]);

      weights[count][i] = 1 - share;
      weights[count][(i + 1) % 3] = share;
      places[count] = inlay_flat_mad (inlay_flat_sub (to, from), share, from);
      places[count++].at[axis] = level;
    }
  }
  if (count < 2 || !inlay_flat_clip (places[0], places[1], reach, span))
    return;

  inlay_mesh_get_corners (mesh, patch->triangle, corners);

  const InlayVec start = inlay_triangle_blend (corners, weights[0]);
  const InlayVec step = inlay_vec_sub (inlay_triangle_blend (corners, weights[1]), start);

  add_point (outline, inlay_vec_mad (step, span[0], start));
  add_point (outline, inlay_vec_mad (step, span[1], start));
}

static void
trace_patch (const InlayPlacing *self, const InlayPatch *patch, const InlayMesh *mesh,
             GArray *outline)
{
  const double reach[] = { fabs (self->size.at[0]) / 2, fabs (self->size.at[1]) / 2 };

  /* A hair inside, so that an image that just fills the mesh's uv still has all four edges. */
  for (guint edge = 0; edge < 4; edge++)
    trace_edge (patch, mesh, reach, edge / 2, (edge % 2 ? 0.999999 : -0.999999) * reach[edge / 2],
                outline);
}

/* The triangle in uv, about the image's centre. */
static InlayPatch
read_uv (const InlayPlacing *self, const InlayMesh *mesh, guint triangle)
{
  InlayPatch patch = { .triangle = triangle };

  for (guint i = 0; i < 3; i++) {
    const InlayVertex *vertex = &mesh->vertices[mesh->indices[(gsize) 3 * triangle + i]];

    patch.corners[i] = (InlayFlat){ { vertex->u - self->origin.at[0] - self->size.at[0] / 2,
                                      vertex->v - self->origin.at[1] - self->size.at[1] / 2 } };
  }
  return patch;
}

static void
trace_sticker (const InlayPlacing *self, InlayMesh *mesh, GArray *outline)
{
  const InlaySticker sticker = inlay_placing_get_sticker (self);
  g_autoptr (InlayUnfolding) unfolding = inlay_mesh_get_unfolding (mesh, &sticker);
  InlayMeshPoint nearest;

  for (guint i = 0; i < unfolding->n_patches; i++)
    trace_patch (self, &unfolding->patches[i], unfolding->mesh, outline);
  /* A proxy's facets cut under the surface. */
  for (guint i = 0; unfolding->proxy != NULL && i < outline->len; i++) {
    float *point = g_array_index (outline, vec3, i);

    if (inlay_mesh_tree_find_nearest (inlay_mesh_get_tree (mesh), inlay_vec_load (point), INFINITY,
                                      NULL, NULL, &nearest))
      inlay_vec_store (nearest.position, point);
  }
}

GArray *
inlay_space_trace_outline (const InlayDocument *document, const InlayNode *node, InlayMesh *mesh)
{
  GArray *outline = g_array_new (FALSE, FALSE, sizeof (vec3));
  InlayPlacing placing;

  if (!inlay_placing_read (&placing, document, node))
    return outline;

  mesh = inlay_mesh_get_undivided (mesh);
  if (placing.form == INLAY_FORM_STICKER) {
    trace_sticker (&placing, mesh, outline);
  } else if (placing.form == INLAY_FORM_UV) {
    for (guint i = 0; i < mesh->n_triangles; i++) {
      const InlayPatch patch = read_uv (&placing, mesh, i);

      trace_patch (&placing, &patch, mesh, outline);
    }
  } else {
    trace_projection (&placing, mesh, outline);
  }
  return outline;
}

static void
set_frame (InlaySpaceHandles *handles, InlayVec center, InlayFrame frame)
{
  inlay_vec_store (center, handles->center);
  inlay_vec_store (frame.right, handles->right);
  inlay_vec_store (frame.up, handles->up);
  inlay_vec_store (frame.normal, handles->normal);
}

/* Returns FALSE unless the image's centre is on @triangle. */
static gboolean
find_uv_handles (const InlayPlacing *self, const InlayMesh *mesh, guint triangle,
                 InlaySpaceHandles *handles)
{
  const InlayPatch patch = read_uv (self, mesh, triangle);
  const InlayFlat first = inlay_flat_sub (patch.corners[1], patch.corners[0]);
  const InlayFlat second = inlay_flat_sub (patch.corners[2], patch.corners[0]);
  const double area = inlay_flat_cross (first, second);
  InlayMeshPoint point = { .triangle = triangle };
  InlayVec corners[3], axes[2];

  for (guint i = 0; i < 3; i++) {
    point.weights[i] =
        inlay_flat_cross (patch.corners[(i + 1) % 3], patch.corners[(i + 2) % 3]) / area;
    if (area == 0 || point.weights[i] < 0)
      return FALSE;
  }
  inlay_mesh_get_corners (mesh, triangle, corners);
  for (guint i = 0; i < 2; i++) {
    const double rate = (i == 0 ? 1 : -1) * self->size.at[i] / area;
    const double a = rate * second.at[1 - i], b = -rate * first.at[1 - i];

    axes[i] = inlay_triangle_blend (corners, (double[]){ -a - b, a, b });
    handles->size[i] = (float) inlay_vec_length (axes[i]);
  }
  set_frame (handles, inlay_triangle_blend (corners, point.weights),
             (InlayFrame){ inlay_vec_unit (axes[0]), inlay_vec_unit (axes[1]),
                           inlay_mesh_get_normal (mesh, &point) });
  return TRUE;
}

static gboolean
find_sticker_handles (const InlayPlacing *self, InlayMesh *mesh, InlaySpaceHandles *handles)
{
  const InlaySticker sticker = inlay_placing_get_sticker (self);
  InlayUnfolding start;
  InlayMeshPoint point;

  if (!inlay_unfolding_start (&start, mesh, &sticker, &point))
    return FALSE;
  set_frame (handles, start.center, start.frame);
  return TRUE;
}

gboolean
inlay_space_get_handles (const InlayDocument *document, const InlayNode *node, InlayMesh *mesh,
                         InlaySpaceHandles *handles)
{
  InlayPlacing placing;

  if (!inlay_placing_read (&placing, document, node))
    return FALSE;

  mesh = inlay_mesh_get_undivided (mesh);
  *handles = (InlaySpaceHandles){
    .size = { (float) fabs (placing.size.at[0]), (float) fabs (placing.size.at[1]) },
    .turns = placing.form != INLAY_FORM_UV,
    .fits = inlay_form_has_axis (placing.form),
  };
  if (placing.form == INLAY_FORM_STICKER)
    return find_sticker_handles (&placing, mesh, handles);
  if (placing.form == INLAY_FORM_UV) {
    for (guint i = 0; i < mesh->n_triangles; i++)
      if (find_uv_handles (&placing, mesh, i, handles))
        return TRUE;
    return FALSE;
  }

  const Beam beam = find_beam (&placing, (InlayFlat){ { 0, 0 } });

  set_frame (handles, land (&placing, mesh, beam),
             inlay_frame_turn (inlay_frame_facing (beam.rise, placing.frame.up), placing.rotation));
  return TRUE;
}
