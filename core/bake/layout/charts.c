/* A chart is a connected region that faces nearest to one of 14 directions, projected along its
 * mean normal. No direction is more than 37° from one of those, which bounds the stretch. */
#include <cglm/vec3.h>

#include "core/assets/mesh/weld.h"
#include "core/bake/layout/layout.h"
#include "core/bake/spans.h"

/* How much nearer, by the cosine, a triangle may be to another direction and still join. Without
 * it, a rough face that lies between two directions would shatter. */
#define LOYALTY 0.08f
/* The cosine of the steepest that any triangle is projected. */
#define STEEPEST 0.55f
#define MAX_TEST_SIDE 1024
/* A chart is halved if it fills less of its box, and the rest is over this share of the surface. */
#define LEAST_FILLED 0.55
#define MOST_WASTED 0.004

typedef struct {
  /* Zero if it has no area. */
  vec3 normal;
  float area;
  /* The mean of its corners' normals, which is steadier. */
  vec3 smooth;
  /* The cosine to the nearest of the directions. */
  float nearness;
  gboolean taken;
} Face;

typedef struct {
  InlayAtlas *atlas;
  /* For each corner, unmoved, from the mesh's centre and in its diagonals. */
  vec3 *places;
  guint32 *twins;
  Face *faces;
  double area;
  guint32 *members;
  guint n_members;
  /* The most triangles that the next chart may take. It keeps a long spiral from being walked again
   * for every turn that is cut off it. */
  guint limit;
} Cutter;

static float
find_direction (const vec3 normal, vec3 direction)
{
  guint largest = 0;
  float diagonal = 0;

  for (guint i = 0; i < 3; i++) {
    largest = fabsf (normal[i]) > fabsf (normal[largest]) ? i : largest;
    direction[i] = copysignf (0.57735027f, normal[i]);
    diagonal += direction[i] * normal[i];
  }
  if (diagonal > fabsf (normal[largest]))
    return diagonal;
  glm_vec3_zero (direction);
  direction[largest] = copysignf (1, normal[largest]);
  return fabsf (normal[largest]);
}

static void
measure_face (Cutter *self, guint triangle)
{
  Face *face = &self->faces[triangle];
  vec3 *places = &self->places[(gsize) 3 * triangle];
  vec3 first, second, direction;

  glm_vec3_sub (places[1], places[0], first);
  glm_vec3_sub (places[2], places[0], second);
  glm_vec3_cross (first, second, face->normal);
  face->area = glm_vec3_norm (face->normal) / 2;
  self->area += face->area;
  glm_vec3_scale (face->normal, face->area > 1e-16f ? 0.5f / face->area : 0, face->normal);

  for (gsize i = (gsize) 3 * triangle; i < (gsize) 3 * triangle + 3; i++) {
    InlayVertex vertex =
        inlay_mesh_get_rest_vertex (self->atlas->mesh, inlay_atlas_get_index (self->atlas, i));

    glm_vec3_add (face->smooth, vertex.normal, face->smooth);
  }
  glm_vec3_normalize (face->smooth);
  if (glm_vec3_dot (face->smooth, face->normal) < 0.95f)
    glm_vec3_copy (face->normal, face->smooth);
  face->nearness = find_direction (face->smooth, direction);
}

static void
measure (Cutter *self)
{
  const InlayMesh *mesh = self->atlas->mesh;
  const gsize n_corners = (gsize) 3 * self->atlas->n_triangles;
  const float size = inlay_mesh_get_size (mesh);
  g_autofree guint32 *of_vertex = inlay_mesh_weld (mesh);
  g_autofree guint32 *sites = g_new (guint32, n_corners);

  self->places = g_new (vec3, n_corners);
  for (gsize i = 0; i < n_corners; i++) {
    const guint32 index = inlay_atlas_get_index (self->atlas, i);
    const InlayVertex vertex = inlay_mesh_get_rest_vertex (mesh, index);

    sites[i] = of_vertex[index];
    for (guint axis = 0; axis < 3; axis++) {
      const float centre = 0.5f * mesh->low[axis] + 0.5f * mesh->high[axis];

      self->places[i][axis] = (vertex.position[axis] - centre) / size;
    }
  }
  self->twins = inlay_find_twins (sites, n_corners);
  self->faces = g_new0 (Face, self->atlas->n_triangles);
  for (guint i = 0; i < self->atlas->n_triangles; i++)
    measure_face (self, i);
}

static gboolean
can_project (Face *face, vec3 direction)
{
  return face->nearness == 0 || glm_vec3_dot (face->normal, direction) >= STEEPEST;
}

/* Adds the chart's members, nearest to @seed first. */
static void
grow (Cutter *self, guint32 seed, vec3 direction)
{
  const guint start = self->n_members;

  self->faces[seed].taken = TRUE;
  self->members[self->n_members++] = seed;
  for (guint i = start; i < self->n_members && self->n_members - start < self->limit; i++) {
    for (guint edge = 0; edge < 3; edge++) {
      const guint32 twin = self->twins[(gsize) 3 * self->members[i] + edge];
      Face *face = twin != INLAY_NO_SIDE ? &self->faces[twin / 3] : NULL;

      if (face != NULL && !face->taken && can_project (face, direction) &&
          glm_vec3_dot (face->smooth, direction) >= face->nearness - LOYALTY) {
        face->taken = TRUE;
        self->members[self->n_members++] = twin / 3;
      }
    }
  }
}

/* Along the mean normal, unless some triangle is too steep to that. The chart keeps its area. */
static void
project (Cutter *self, const guint32 *members, guint count, vec3 direction)
{
  vec3 sum = { 0 }, axis, right, up;
  double area = 0;

  for (guint i = 0; i < count; i++) {
    glm_vec3_muladds (self->faces[members[i]].normal, self->faces[members[i]].area, sum);
    area += self->faces[members[i]].area;
  }
  glm_vec3_scale (sum, area > 0 ? (float) (1 / area) : 0, sum);
  glm_vec3_normalize_to (sum, axis);

  gboolean fits = glm_vec3_norm (sum) > STEEPEST / 2;

  for (guint i = 0; i < count && fits; i++)
    fits = can_project (&self->faces[members[i]], axis);
  if (!fits)
    glm_vec3_copy (direction, axis);
  glm_vec3_crossn (fabsf (axis[1]) < 0.9f ? GLM_YUP : GLM_ZUP, axis, right);
  glm_vec3_cross (axis, right, up);

  const float scale = 1 / sqrtf (MAX (glm_vec3_dot (sum, axis), STEEPEST));

  for (gsize i = 0; i < (gsize) 3 * count; i++) {
    const gsize corner = (gsize) 3 * members[i / 3] + i % 3;

    self->atlas->corners[corner].uv[0] = scale * glm_vec3_dot (self->places[corner], right);
    self->atlas->corners[corner].uv[1] = scale * glm_vec3_dot (self->places[corner], up);
  }
}

/* Returns FALSE if the triangle meets a cell that is marked already. */
static gboolean
mark_cells (const InlayGridTriangle *triangle, guint8 *cells, int side)
{
  const InlaySpan rows = inlay_grid_triangle_get_rows (triangle, side);

  for (int y = rows.first; y < rows.end; y++) {
    const InlaySpan columns = inlay_grid_triangle_get_columns (triangle, y, side);

    for (int x = columns.first; x < columns.end; x++)
      if (cells[y * side + x]++ != 0)
        return FALSE;
  }
  return TRUE;
}

/* How many of the members can be drawn before one covers another, as a screw's thread does. */
static guint
count_until_overlap (const Cutter *self, const guint32 *members, guint count)
{
  const int side = (int) MIN (12 * sqrt (count), MAX_TEST_SIDE);
  g_autofree guint8 *cells = g_malloc0_n (side, side);
  float low[2], high[2];

  inlay_chart_find_box (self->atlas, members, count, (float[]){ 1, 0 }, low, high);
  for (guint i = 0; i < count && high[0] > low[0] && high[1] > low[1]; i++) {
    const InlayAtlasCorner *corners = &self->atlas->corners[(gsize) 3 * members[i]];
    InlayGridTriangle triangle;

    /* The odd offsets keep the cells off a regular mesh's edges. */
    for (guint j = 0; j < 3; j++) {
      triangle.x[j] = (double) (corners[j].uv[0] - low[0]) / (high[0] - low[0]) * side - 0.4713;
      triangle.y[j] = (double) (corners[j].uv[1] - low[1]) / (high[1] - low[1]) * side - 0.5389;
    }
    if (!mark_cells (&triangle, cells, side))
      return i;
  }
  return count;
}

/* As rings and arcs are, since charts are packed by their boxes. */
static gboolean
is_wasteful (const Cutter *self, const guint32 *members, guint count)
{
  double area = 0, box = INFINITY;

  for (guint i = 0; i < count; i++)
    area += self->faces[members[i]].area;
  for (guint turn = 0; turn < 6; turn++) {
    const float angle = GLM_PI_2f * (float) turn / 6;
    float low[2], high[2];

    inlay_chart_find_box (self->atlas, members, count, (float[]){ cosf (angle), sinf (angle) }, low,
                          high);
    box = fmin (box, (double) (high[0] - low[0]) * (high[1] - low[1]));
  }
  return area < LEAST_FILLED * box && box - area > MOST_WASTED * self->area;
}

/* How many of the members, from the first on, make a good chart. */
static guint
count_keepers (Cutter *self, const guint32 *members, guint count)
{
  const guint clear = count > 2 ? count_until_overlap (self, members, count) : count;

  if (clear == count)
    return count >= 16 && is_wasteful (self, members, count) ? count / 2 : count;
  self->limit = 2 * clear + 16;
  /* The overlap began a little before a cell showed it. */
  return MAX (clear - clear / 8, 1);
}

static void
cut_chart (Cutter *self, guint32 seed)
{
  const guint start = self->n_members;
  const guint32 *members = self->members + start;
  vec3 direction;

  find_direction (self->faces[seed].smooth, direction);
  grow (self, seed, direction);
  self->limit = MIN (2 * self->limit, G_MAXINT);
  for (;;) {
    const guint count = self->n_members - start;

    project (self, members, count, direction);

    const guint kept = count_keepers (self, members, count);

    if (kept == count)
      return;
    self->n_members = start + kept;
    for (guint i = self->n_members - start; i < count; i++)
      self->faces[members[i]].taken = FALSE;
  }
}

static int
compare_nearness (gconstpointer a, gconstpointer b, gpointer faces)
{
  const float first = ((const Face *) faces)[*(const guint32 *) a].nearness;
  const float second = ((const Face *) faces)[*(const guint32 *) b].nearness;

  return (first < second) - (first > second);
}

InlayCharts *
inlay_charts_new (InlayAtlas *atlas)
{
  InlayCharts *charts = g_new (InlayCharts, 1);
  Cutter self = { .atlas = atlas, .limit = G_MAXINT };
  g_autofree guint32 *seeds = g_new (guint32, atlas->n_triangles);

  charts->members = self.members = g_new (guint32, atlas->n_triangles);
  charts->starts = g_array_new (FALSE, FALSE, sizeof (guint32));
  measure (&self);
  for (guint i = 0; i < atlas->n_triangles; i++)
    seeds[i] = i;
  g_qsort_with_data (seeds, (int) atlas->n_triangles, sizeof *seeds, compare_nearness, self.faces);

  /* A chart gives back only triangles that were free, and so come later than its seed. */
  for (guint i = 0; i < atlas->n_triangles; i++) {
    if (!self.faces[seeds[i]].taken) {
      g_array_append_val (charts->starts, self.n_members);
      cut_chart (&self, seeds[i]);
    }
  }
  g_array_append_val (charts->starts, self.n_members);
  g_free (self.places);
  g_free (self.twins);
  g_free (self.faces);
  return charts;
}

void
inlay_charts_free (InlayCharts *self)
{
  g_free (self->members);
  g_array_unref (self->starts);
  g_free (self);
}
