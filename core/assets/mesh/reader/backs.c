/* SketchUp and others paint the two sides of a face by writing it twice, for viewers that hide back
 * faces. Inlay shows both sides of everything, so the two would fight over every pixel. */
#include <cglm/vec3.h>

#include "core/assets/mesh/reader/geometry.h"

/* Of the largest coordinate: hundreds of steps of a float, and far less than a pixel. */
#define GAP 4e-5f
#define UNUSED 0
#define SHARED G_MAXUINT32

typedef struct {
  /* In winding order, the least first. */
  guint32 points[3];
  guint part;
} Face;

static guint
face_hash (gconstpointer face)
{
  const guint32 *points = ((const Face *) face)->points;

  return (points[0] * 0x9e3779b1u + points[1]) * 0x9e3779b1u + points[2];
}

static gboolean
face_equal (gconstpointer a, gconstpointer b)
{
  return memcmp (a, b, 3 * sizeof (guint32)) == 0;
}

static Face *
list_faces (const Geometry *self, const GArray *parts, const guint32 *points)
{
  Face *faces = g_new (Face, self->n_triangles);
  guint triangle = 0;

  for (guint part = 0; part < parts->len; part++) {
    for (guint i = 0; i < g_array_index (parts, Part, part).n_triangles; i++, triangle++) {
      const guint32 *at = &self->indices[3 * triangle];
      guint least = points[at[1]] < points[at[0]] ? 1 : 0;

      least = points[at[2]] < points[at[least]] ? 2 : least;
      faces[triangle] =
          (Face){ { points[at[least]], points[at[(least + 1) % 3]], points[at[(least + 2) % 3]] },
                  part };
    }
  }
  return faces;
}

/* For each point: UNUSED, SHARED, or one more than the only part that uses it. */
static guint32 *
find_users (const Face *faces, guint n_faces, guint n_points)
{
  guint32 *users = g_new0 (guint32, n_points);

  for (guint i = 0; i < 3 * n_faces; i++) {
    guint32 *user = &users[faces[i / 3].points[i % 3]];

    *user = *user == UNUSED || *user == faces[i / 3].part + 1 ? faces[i / 3].part + 1 : SHARED;
  }
  return users;
}

/* Marks each triangle that is the reverse of one in an earlier part. Returns NULL if none is. */
static guint8 *
find_backs (const Geometry *self, const GArray *parts)
{
  g_auto (Welder) positions = { 0 };
  g_autofree guint32 *points = welder_find_points (&self->welder, &positions);
  g_autofree Face *faces = list_faces (self, parts, points);
  g_autofree guint32 *users = find_users (faces, self->n_triangles, positions.n_vertices);
  g_autoptr (GHashTable) seen = g_hash_table_new (face_hash, face_equal);
  guint8 *is_back = NULL;

  for (guint i = 0; i < self->n_triangles; i++) {
    const guint32 *at = faces[i].points;
    const Face *front;

    if (users[at[0]] != SHARED || users[at[1]] != SHARED || users[at[2]] != SHARED)
      continue;
    front = g_hash_table_lookup (seen, &(Face){ .points = { at[0], at[2], at[1] } });
    if (front == NULL || front->part == faces[i].part) {
      g_hash_table_add (seen, &faces[i]);
      continue;
    }
    if (is_back == NULL)
      is_back = g_new0 (guint8, self->n_triangles);
    is_back[i] = TRUE;
  }
  return is_back;
}

void
geometry_lift_backs (Geometry *self, const GArray *parts)
{
  g_autofree guint8 *is_back = NULL;
  Welder result = { 0 };
  guint largest_part = 0;
  float gap = 0;

  for (guint i = 0; i < parts->len; i++)
    largest_part = MAX (largest_part, g_array_index (parts, Part, i).n_triangles);
  is_back = largest_part < self->n_triangles ? find_backs (self, parts) : NULL;
  if (is_back == NULL)
    return;

  for (guint i = 0; i < 3 * self->welder.n_vertices; i++)
    gap = MAX (gap, GAP * fabsf (self->welder.vertices[i / 3].position[i % 3]));
  for (guint i = 0; i < 3 * self->n_triangles; i++) {
    InlayVertex vertex = self->welder.vertices[self->indices[i]];

    if (is_back[i / 3])
      glm_vec3_muladds (vertex.normal, gap, vertex.position);
    self->indices[i] = welder_add (&result, &vertex);
  }
  welder_clear (&self->welder);
  self->welder = result;
}
