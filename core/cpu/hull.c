/* Faces are halved by their normals, again and again. Each group finds the point that is outermost
 * along its middle normal, loses the faces which that point lies over, and keeps only the points
 * that could reach farther for any of the others. When no point is left, its faces are on the hull.
 */
#include "core/cpu/hull.h"

#include <cglm/vec3.h>

#include "core/assets/mesh/box.h"

/* Of the mesh's extent on each axis. It is allowed twice, to a face and to the points that are
 * dropped, which is still less than a ray starts off its surface. */
#define TOLERANCE 5e-7f
/* Bounds the work: looks at a point, for each of the mesh's vertices and triangles. */
#define MOST_LOOKS 256

typedef struct {
  /* Of unit length, and turned away from the middle of the mesh. */
  vec3 normal;
  /* Of its plane, with the tolerance. */
  float height;
  guint32 triangle;
  gint8 side;
} Face;

typedef struct {
  /* Stretches the mesh's box to a unit cube, in which all is measured. */
  vec3 scale;
  /* From the middle of the mesh. Every group's own stand first, in any order. */
  vec3 *points;
  gint64 looks_left;
  gint8 *sides;
} Search;

static vec3 *
centre_points (const InlayMesh *mesh, vec3 scale)
{
  vec3 *points = g_new (vec3, mesh->n_vertices);
  double sum[3] = { 0 };

  for (guint i = 0; i < mesh->n_vertices; i++)
    for (guint axis = 0; axis < 3; axis++)
      sum[axis] += mesh->vertices[i].position[axis];

  vec3 mean = { (float) (sum[0] / mesh->n_vertices), (float) (sum[1] / mesh->n_vertices),
                (float) (sum[2] / mesh->n_vertices) };

  for (guint i = 0; i < mesh->n_vertices; i++) {
    glm_vec3_sub (mesh->vertices[i].position, mean, points[i]);
    glm_vec3_mul (points[i], scale, points[i]);
  }
  return points;
}

/* Returns FALSE if the triangle has no area. */
static gboolean
describe_face (Search *self, const InlayMesh *mesh, guint32 triangle, Face *face)
{
  const guint32 *corners = mesh->indices + (gsize) 3 * triangle;
  vec3 edges[2];

  for (guint i = 0; i < 2; i++) {
    glm_vec3_sub (mesh->vertices[corners[i + 1]].position, mesh->vertices[corners[0]].position,
                  edges[i]);
    glm_vec3_mul (edges[i], self->scale, edges[i]);
  }
  glm_vec3_cross (edges[0], edges[1], face->normal);

  const float length = glm_vec3_norm (face->normal);

  if (!isnormal (length))
    return FALSE;
  face->triangle = triangle;
  face->side = glm_vec3_dot (face->normal, self->points[corners[0]]) < 0 ? -1 : 1;
  glm_vec3_scale (face->normal, (float) face->side / length, face->normal);
  face->height = glm_vec3_dot (face->normal, self->points[corners[0]]) + TOLERANCE;
  return TRUE;
}

static guint
find_outermost (const Search *self, guint n_points, vec3 direction)
{
  float farthest = -INFINITY;
  guint outermost = 0;

  for (guint i = 0; i < n_points; i++) {
    const float height = glm_vec3_dot (direction, self->points[i]);

    if (height > farthest) {
      farthest = height;
      outermost = i;
    }
  }
  return outermost;
}

/* Puts first the points that may lie over @top, for a normal within @spread of @middle. */
static guint
keep_rivals (Search *self, guint n_points, vec3 top, vec3 middle, vec3 spread)
{
  guint count = 0;

  for (guint i = 0; i < n_points; i++) {
    vec3 point, offset, reach;

    glm_vec3_copy (self->points[i], point);
    glm_vec3_sub (point, top, offset);
    glm_vec3_abs (offset, reach);
    glm_vec3_copy (self->points[count], self->points[i]);
    glm_vec3_copy (point, self->points[count]);
    count += glm_vec3_dot (middle, offset) + glm_vec3_dot (spread, reach) > TOLERANCE;
  }
  return count;
}

static guint
keep_clear_faces (Face *faces, guint n_faces, vec3 point)
{
  guint count = 0;

  for (guint i = 0; i < n_faces; i++)
    if (glm_vec3_dot (faces[i].normal, point) <= faces[i].height)
      faces[count++] = faces[i];
  return count;
}

/* Puts first the faces whose normals are below @limit on @axis. */
static guint
halve_faces (Face *faces, guint n_faces, guint axis, float limit)
{
  guint count = 0;

  for (guint i = 0; i < n_faces; i++) {
    const Face face = faces[i];

    faces[i] = faces[count];
    faces[count] = face;
    count += face.normal[axis] < limit;
  }
  return count;
}

static void
sift (Search *self, Face *faces, guint n_faces, guint n_points)
{
  InlayBox normals = INLAY_EMPTY_BOX;
  vec3 middle, spread, top;

  self->looks_left -= n_points;
  if (n_faces == 0 || self->looks_left < 0)
    return;
  for (guint i = 0; i < n_faces; i++)
    inlay_box_extend (&normals, faces[i].normal);
  glm_vec3_center (normals.low, normals.high, middle);
  glm_vec3_sub (normals.high, middle, spread);
  glm_vec3_copy (self->points[find_outermost (self, n_points, middle)], top);

  const guint n_clear = keep_clear_faces (faces, n_faces, top);
  const guint n_rivals = keep_rivals (self, n_points, top, middle, spread);

  if (n_rivals == 0) {
    for (guint i = 0; i < n_clear; i++)
      self->sides[faces[i].triangle] = faces[i].side;
    return;
  }

  const guint axis = spread[0] >= MAX (spread[1], spread[2]) ? 0 : 1 + (spread[2] > spread[1]);
  const guint n_lower = halve_faces (faces, n_clear, axis, middle[axis]);

  /* Only rounding can leave rivals to normals that cannot be told apart. */
  if (MAX (n_lower, n_clear - n_lower) == n_faces)
    return;
  sift (self, faces, n_lower, n_rivals);
  sift (self, faces + n_lower, n_clear - n_lower, n_rivals);
}

gint8 *
inlay_find_hull (const InlayMesh *mesh)
{
  g_autofree Face *faces = g_new (Face, mesh->n_triangles);
  Search search = { .looks_left = MOST_LOOKS * ((gint64) mesh->n_vertices + mesh->n_triangles),
                    .sides = g_new0 (gint8, mesh->n_triangles) };
  guint n_faces = 0;

  for (guint axis = 0; axis < 3; axis++)
    search.scale[axis] = 1 / MAX (mesh->high[axis] - mesh->low[axis], FLT_MIN);

  g_autofree vec3 *points = search.points = centre_points (mesh, search.scale);

  for (guint32 i = 0; i < mesh->n_triangles; i++)
    n_faces += describe_face (&search, mesh, i, &faces[n_faces]);
  sift (&search, faces, n_faces, mesh->n_vertices);
  return search.sides;
}
