/* MikkTSpace. Around a vertex, the triangles that are joined by edges and are mirrored alike in uv
 * make a fan. A fan has one tangent: the mean of its triangles' directions of rising u, each laid
 * flat on the vertex's tangent plane and weighted by the triangle's angle on that plane. */
#include "core/bake/tangents.h"

#include <cglm/vec3.h>

#include "core/assets/mesh/sets.h"
#include "core/assets/mesh/weld.h"

/* cglm gives up on short vectors, which the edges of a small part are. */
static gboolean
normalize (vec3 vector)
{
  const double x = vector[0], y = vector[1], z = vector[2], length = sqrt (x * x + y * y + z * z);

  for (guint i = 0; i < 3 && length > 0; i++)
    vector[i] = (float) (vector[i] / length);
  return length > 0 && isfinite (length);
}

static gboolean
lay_flat (vec3 vector, vec3 normal)
{
  glm_vec3_muladds (normal, -glm_vec3_dot (vector, normal), vector);
  return normalize (vector);
}

/* Gives each corner its weighted share of its fan's tangent, and a sign of 0 if it has no area. */
static void
share_triangle (InlayAtlas *self, gsize first)
{
  InlayAtlasCorner *corners = &self->corners[first];
  const double area = inlay_uv_area (corners[0].uv, corners[1].uv, corners[2].uv);
  const float sign = (float) ((area > 0) - (area < 0));
  InlayVertex at[3];
  vec3 rise;

  for (guint i = 0; i < 3; i++)
    at[i] = inlay_atlas_get_vertex (self, first + i);
  for (guint axis = 0; axis < 3; axis++)
    rise[axis] = sign * ((at[2].v - at[0].v) * (at[1].position[axis] - at[0].position[axis]) -
                         (at[1].v - at[0].v) * (at[2].position[axis] - at[0].position[axis]));

  for (guint i = 0; i < 3; i++) {
    vec3 along, next, previous;

    glm_vec3_copy (rise, along);
    glm_vec3_sub (at[(i + 1) % 3].position, at[i].position, next);
    glm_vec3_sub (at[(i + 2) % 3].position, at[i].position, previous);
    glm_vec3_zero (corners[i].tangent);
    corners[i].sign = sign;
    if (lay_flat (along, at[i].normal) && lay_flat (next, at[i].normal) &&
        lay_flat (previous, at[i].normal))
      glm_vec3_scale (along, acosf (glm_clamp (glm_vec3_dot (next, previous), -1, 1)),
                      corners[i].tangent);
  }
}

static guint32 *
weld (const InlayAtlas *self, gsize n_corners)
{
  g_autofree InlayVertex *vertices = g_new (InlayVertex, n_corners);

  for (gsize i = 0; i < n_corners; i++)
    vertices[i] = inlay_atlas_get_vertex (self, i);
  return inlay_weld ((const float *) vertices, sizeof *vertices / sizeof (float), n_corners);
}

/* Returns, for each corner, the first of its fan. */
static guint32 *
find_fans (InlayAtlas *self, gsize n_corners)
{
  g_autofree guint32 *vertices = weld (self, n_corners);
  g_autofree guint32 *twins = inlay_find_twins (vertices, n_corners);
  guint32 *leaders = g_new (guint32, n_corners);

  for (gsize i = 0; i < n_corners; i++)
    leaders[i] = i;
  for (gsize i = 0; i < n_corners; i++) {
    if (twins[i] == INLAY_NO_SIDE)
      continue;

    const guint32 a = inlay_sets_find (leaders, i);
    const guint32 b = inlay_sets_find (leaders, inlay_next_corner (twins[i]));
    float *first = &self->corners[MIN (a, b)].sign, second = self->corners[MAX (a, b)].sign;

    /* A triangle with no area in uv goes with either kind. */
    if (*first * second >= 0) {
      *first = *first != 0 ? *first : second;
      inlay_sets_join (leaders, a, b);
    }
  }
  for (gsize i = 0; i < n_corners; i++)
    leaders[i] = leaders[leaders[i]];
  return leaders;
}

static void
finish_fan (InlayAtlas *self, gsize leader)
{
  InlayAtlasCorner *corner = &self->corners[leader];
  InlayVertex vertex = inlay_atlas_get_vertex (self, leader);

  if (!normalize (corner->tangent)) {
    glm_vec3_copy (fabsf (vertex.normal[0]) < 0.9f ? GLM_XUP : GLM_YUP, corner->tangent);
    lay_flat (corner->tangent, vertex.normal);
  }
  corner->sign = corner->sign < 0 ? -1 : 1;
}

void
inlay_atlas_find_tangents (InlayAtlas *self)
{
  const gsize n_corners = (gsize) 3 * self->n_triangles;
  InlayAtlasCorner *corners = self->corners;

  for (gsize i = 0; i < n_corners; i += 3)
    share_triangle (self, i);

  g_autofree guint32 *leaders = find_fans (self, n_corners);

  for (gsize i = 0; i < n_corners; i++)
    if (leaders[i] != i)
      glm_vec3_add (corners[leaders[i]].tangent, corners[i].tangent, corners[leaders[i]].tangent);
  for (gsize i = 0; i < n_corners; i++) {
    if (leaders[i] == i)
      finish_fan (self, i);
    else
      corners[i] = corners[leaders[i]];
  }
}
