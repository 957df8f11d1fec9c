/* Normals for meshes that have none. About each point, corners that are joined by gentle edges form
 * a fan, which shares one normal. The work is linear, however many triangles meet at a point. */
#include <cglm/vec3.h>

#include "core/assets/mesh/reader/geometry.h"

#define NONE G_MAXUINT32
/* So that a twelve-sided prism counts as 30°, though its coordinates are rounded. */
#define SLACK_DEGREES 0.05
/* Of the triangles on one edge, only this many are tried as a neighbour. */
#define MAX_ON_EDGE 8

/* One of the corners about the point in hand. */
typedef struct {
  guint32 corner;
  /* Union-find: a spoke that is its own parent stands for its fan. */
  guint32 parent;
  /* The previous spoke whose leading edge goes to the same point. */
  guint32 sharer;
  /* Of a fan: its normal, and the last vertex that was given it, before and after. */
  vec3 normal;
  guint32 old_vertex;
  guint32 new_vertex;
} Spoke;

typedef struct {
  Geometry *geometry;
  Welder result;
  float min_cosine;
  vec3 *face_normals;
  /* For each corner: its point, which vertices that differ only in uv share; and the next corner at
   * that point. */
  guint32 *points;
  guint32 *links;
  /* For each point: its first corner; and the last spoke whose leading edge goes to it. */
  guint32 *heads;
  guint32 *reached_by;
  Welder positions;
  GArray *spokes;
} Smoother;

static guint32 *
new_filled (gsize count)
{
  return memset (g_new (guint32, count), 0xff, count * sizeof (guint32));
}

static guint32
point_after (const Smoother *self, guint32 corner, guint steps)
{
  return self->points[corner - corner % 3 + (corner + steps) % 3];
}

static float *
position_after (const Smoother *self, guint32 corner, guint steps)
{
  return self->positions.vertices[point_after (self, corner, steps)].position;
}

static void
find_points (Smoother *self)
{
  const Geometry *geometry = self->geometry;
  const guint n_corners = 3 * geometry->n_triangles;
  g_autofree guint32 *of_vertex = welder_find_points (&geometry->welder, &self->positions);

  self->heads = new_filled (self->positions.n_vertices);
  self->reached_by = new_filled (self->positions.n_vertices);
  self->points = g_new (guint32, n_corners);
  self->links = g_new (guint32, n_corners);
  self->face_normals = g_new (vec3, geometry->n_triangles);
  for (guint corner = 0; corner < n_corners; corner++) {
    const guint32 point = of_vertex[geometry->indices[corner]];

    self->points[corner] = point;
    self->links[corner] = self->heads[point];
    self->heads[point] = corner;
    if (corner % 3 == 2) {
      triangle_get_normal (position_after (self, corner, 0), position_after (self, corner, 1),
                           position_after (self, corner, 2), self->face_normals[corner / 3]);
    }
  }
}

static Spoke *
find_fan (Spoke *spokes, guint32 index)
{
  while (spokes[index].parent != index) {
    spokes[index].parent = spokes[spokes[index].parent].parent;
    index = spokes[index].parent;
  }
  return &spokes[index];
}

static void
join_fans (Smoother *self, Spoke *spokes, guint n_spokes)
{
  for (guint i = 0; i < n_spokes; i++) {
    guint32 *last = &self->reached_by[point_after (self, spokes[i].corner, 1)];

    spokes[i].sharer = *last;
    *last = i;
  }
  for (guint i = 0; i < n_spokes; i++) {
    guint32 other = self->reached_by[point_after (self, spokes[i].corner, 2)];

    for (guint tried = 0; other != NONE && tried < MAX_ON_EDGE; tried++) {
      if (glm_vec3_dot (self->face_normals[spokes[i].corner / 3],
                        self->face_normals[spokes[other].corner / 3]) >= self->min_cosine)
        find_fan (spokes, i)->parent = find_fan (spokes, other)->parent;
      other = spokes[other].sharer;
    }
  }
  for (guint i = 0; i < n_spokes; i++)
    self->reached_by[point_after (self, spokes[i].corner, 1)] = NONE;
}

/* Weighing by angle gives the same normal however a face was cut into triangles. */
static float
corner_angle (const Smoother *self, guint32 corner)
{
  const float *apex = position_after (self, corner, 0);
  const float *a = position_after (self, corner, 1), *b = position_after (self, corner, 2);
  double ab = 0, aa = 0, bb = 0;

  for (guint i = 0; i < 3; i++) {
    const double to_a = (double) a[i] - apex[i], to_b = (double) b[i] - apex[i];

    ab += to_a * to_b;
    aa += to_a * to_a;
    bb += to_b * to_b;
  }
  return acosf (glm_clamp ((float) (ab / sqrt (aa * bb)), -1, 1));
}

static guint32
make_vertex (Smoother *self, Spoke *fan, guint32 corner)
{
  InlayVertex vertex = self->geometry->welder.vertices[self->geometry->indices[corner]];

  if (glm_vec3_norm2 (vertex.normal) == 0) {
    /* The two sides of a sheet cancel, if the angle lets them blend. */
    const gboolean cancels = glm_vec3_norm (fan->normal) < 1e-4f;

    glm_vec3_normalize_to (cancels ? self->face_normals[corner / 3] : fan->normal, vertex.normal);
    if (cancels)
      fan->old_vertex = NONE;
  }
  return welder_add (&self->result, &vertex);
}

static void
smooth_point (Smoother *self, guint32 point)
{
  guint n_spokes = 0;
  Spoke *spokes;

  for (guint32 corner = self->heads[point]; corner != NONE; corner = self->links[corner]) {
    if (n_spokes == self->spokes->len)
      g_array_set_size (self->spokes, n_spokes + 16);
    g_array_index (self->spokes, Spoke, n_spokes) =
        (Spoke){ .corner = corner, .parent = n_spokes, .old_vertex = NONE };
    n_spokes++;
  }
  spokes = &g_array_index (self->spokes, Spoke, 0);

  join_fans (self, spokes, n_spokes);
  for (guint i = 0; i < n_spokes; i++) {
    glm_vec3_muladds (self->face_normals[spokes[i].corner / 3],
                      corner_angle (self, spokes[i].corner), find_fan (spokes, i)->normal);
  }
  for (guint i = 0; i < n_spokes; i++) {
    guint32 *index = &self->geometry->indices[spokes[i].corner];
    Spoke *fan = find_fan (spokes, i);

    if (fan->old_vertex != *index) {
      fan->old_vertex = *index;
      fan->new_vertex = make_vertex (self, fan, spokes[i].corner);
    }
    *index = fan->new_vertex;
  }
}

void
geometry_smooth (Geometry *self, double degrees)
{
  Smoother smoother = {
    .geometry = self,
    .min_cosine = degrees >= 180 ? -2 : (float) cos ((degrees + SLACK_DEGREES) * G_PI / 180),
    .spokes = g_array_new (FALSE, FALSE, sizeof (Spoke)),
  };

  find_points (&smoother);
  for (guint32 point = 0; point < smoother.positions.n_vertices; point++)
    smooth_point (&smoother, point);

  welder_clear (&self->welder);
  self->welder = smoother.result;
  self->lacks_normals = FALSE;

  welder_clear (&smoother.positions);
  g_free (smoother.face_normals);
  g_free (smoother.points);
  g_free (smoother.links);
  g_free (smoother.heads);
  g_free (smoother.reached_by);
  g_array_unref (smoother.spokes);
}
