/* From a mesh to a tessellation, and back. */
#include "core/detail/tessellation.h"

#include <cglm/vec3.h>

#include "core/assets/mesh/mesh-private.h"
#include "core/assets/mesh/weld.h"

/* Returns the site of each of the source's vertices. */
static guint32 *
weld (InlayTessellation *self)
{
  const InlayMesh *mesh = self->source;
  guint32 *sites = inlay_mesh_weld (mesh);

  for (guint i = 0; i < mesh->n_vertices; i++) {
    const float *position = mesh->vertices[i].position;
    const InlaySite site = { { position[0], position[1], position[2] }, INFINITY };

    if (sites[i] == self->sites->len)
      g_array_append_val (self->sites, site);
  }
  return sites;
}

static void
copy_vertex (InlayTessellation *self, guint32 vertex, guint32 site, guint part)
{
  const InlayMesh *mesh = self->source;
  const InlayKnot knot = { mesh->vertices[vertex], mesh->rest ? mesh->rest[vertex].lift : 0, site,
                           part, self->triangles->len };

  g_array_append_val (self->knots, knot);
  if (self->surveys != NULL)
    g_array_append_val (self->surveys, mesh->surveys[vertex]);
}

/* A vertex gets a knot for each part that uses it, as each has its own material. */
static void
add_parts (InlayTessellation *self, const gboolean *chosen)
{
  const InlayMesh *mesh = self->source;
  g_autofree guint32 *sites = weld (self);
  /* For each vertex, one more than its latest knot. */
  g_autofree guint32 *ends = g_new0 (guint32, mesh->n_vertices);

  for (guint part = 0; part < mesh->n_parts; part++) {
    const guint32 *indices = mesh->indices + (gsize) 3 * mesh->parts[part].first_triangle;
    const guint first_knot = self->knots->len;

    for (guint triangle = 0; triangle < mesh->parts[part].n_triangles; triangle++, indices += 3) {
      guint32 corners[3];

      for (guint i = 0; i < 3; i++) {
        if (ends[indices[i]] <= first_knot) {
          copy_vertex (self, indices[i], sites[indices[i]], part);
          ends[indices[i]] = self->knots->len;
        }
        corners[i] = ends[indices[i]] - 1;
        if (chosen[part])
          inlay_tessellation_get_site (self, corners[i])->spacing = 0;
      }

      const guint32 source =
          inlay_mesh_get_source_triangle (mesh, mesh->parts[part].first_triangle + triangle);

      g_array_append_vals (self->triangles, corners, 1);
      g_array_append_val (self->source_triangles, source);
    }
  }
}

InlayTessellation *
inlay_tessellation_new (const InlayMesh *source, const gboolean *chosen)
{
  InlayTessellation *self = g_new (InlayTessellation, 1);

  *self = (InlayTessellation){
    .source = source,
    .sites = g_array_new (FALSE, FALSE, sizeof (InlaySite)),
    .knots = g_array_new (FALSE, FALSE, sizeof (InlayKnot)),
    .surveys = source->surveys ? g_array_new (FALSE, FALSE, sizeof (InlaySurvey)) : NULL,
    .survey_reach = source->survey_reach,
    .triangles = g_array_new (FALSE, FALSE, sizeof (guint32[3])),
    .source_triangles = g_array_new (FALSE, FALSE, sizeof (guint32)),
  };
  add_parts (self, chosen);
  return self;
}

void
inlay_tessellation_free (InlayTessellation *self)
{
  g_array_unref (self->sites);
  g_array_unref (self->knots);
  g_array_unref (self->triangles);
  g_array_unref (self->source_triangles);
  g_clear_pointer (&self->surveys, g_array_unref);
  g_free (self);
}

/* Unlike a + t (b − a), it is the same from either end. */
static float
mix (float a, float b, float t)
{
  return (1 - t) * a + t * b;
}

InlaySurvey
inlay_tessellation_mix_surveys (const InlayTessellation *self, guint32 from, guint32 to,
                                float share)
{
  const InlaySurvey *other = &g_array_index (self->surveys, InlaySurvey, to);
  InlaySurvey survey = g_array_index (self->surveys, InlaySurvey, from);

  for (guint i = 0; i < INLAY_SURVEY_LEVELS; i++) {
    survey.occlusion[i] = mix (survey.occlusion[i], other->occlusion[i], share);
    survey.curvature[i] = mix (survey.curvature[i], other->curvature[i], share);
  }
  return survey;
}

guint32
inlay_tessellation_add_knot (InlayTessellation *self, guint32 from, guint32 to, float share,
                             guint32 site)
{
  InlayKnot *a = inlay_tessellation_get_knot (self, from);
  InlayKnot *b = inlay_tessellation_get_knot (self, to);
  InlayKnot knot = { .at = { .u = mix (a->at.u, b->at.u, share),
                             .v = mix (a->at.v, b->at.v, share) },
                     .site = site,
                     .part = a->part };
  vec3 step, turn;

  for (guint i = 0; i < 3; i++) {
    knot.at.position[i] = mix (a->at.position[i], b->at.position[i], share);
    knot.at.normal[i] = mix (a->at.normal[i], b->at.normal[i], share);
  }
  glm_vec3_sub (a->at.position, b->at.position, step);
  glm_vec3_sub (a->at.normal, b->at.normal, turn);
  knot.lift = mix (a->lift, b->lift, share) + share * (1 - share) * glm_vec3_dot (step, turn);
  g_array_append_val (self->knots, knot);
  if (self->surveys != NULL) {
    const InlaySurvey survey = inlay_tessellation_mix_surveys (self, from, to, share);

    g_array_append_val (self->surveys, survey);
  }
  return self->knots->len - 1;
}

void
inlay_tessellation_take_triangles (InlayTessellation *self, GArray *triangles,
                                   GArray *source_triangles)
{
  g_array_unref (self->triangles);
  g_array_unref (self->source_triangles);
  self->triangles = triangles;
  self->source_triangles = source_triangles;
  for (guint i = 0; i < triangles->len; i++)
    for (guint j = 0; j < 3; j++)
      inlay_tessellation_get_knot (self, inlay_tessellation_get_corners (self, i)[j])->triangle = i;
}

static void
find_area (float *a, float *b, float *c, vec3 area)
{
  vec3 first, second;

  glm_vec3_sub (b, a, first);
  glm_vec3_sub (c, a, second);
  glm_vec3_cross (first, second, area);
}

void
inlay_tessellation_get_rest_area (const InlayTessellation *self, guint triangle, vec3 area)
{
  const guint32 *corners = inlay_tessellation_get_corners (self, triangle);

  find_area (inlay_tessellation_get_knot (self, corners[0])->at.position,
             inlay_tessellation_get_knot (self, corners[1])->at.position,
             inlay_tessellation_get_knot (self, corners[2])->at.position, area);
}

void
inlay_tessellation_get_area (const InlayTessellation *self, guint triangle, vec3 area)
{
  const guint32 *corners = inlay_tessellation_get_corners (self, triangle);

  find_area (inlay_tessellation_get_site (self, corners[0])->place,
             inlay_tessellation_get_site (self, corners[1])->place,
             inlay_tessellation_get_site (self, corners[2])->place, area);
}

/* Adds a triangle's normal to its corners', on the side that theirs were on before it moved. */
static void
spread_normal (const InlayTessellation *self, guint triangle, InlayVertex *vertices)
{
  const guint32 *corners = inlay_tessellation_get_corners (self, triangle);
  vec3 before, after;

  inlay_tessellation_get_rest_area (self, triangle, before);
  inlay_tessellation_get_area (self, triangle, after);
  for (guint i = 0; i < 3; i++) {
    const float side =
        glm_vec3_dot (before, inlay_tessellation_get_knot (self, corners[i])->at.normal);

    glm_vec3_muladds (after, side < 0 ? -1 : 1, vertices[corners[i]].normal);
  }
}

/* Leaves @normal alone if @direction has no length. */
static void
set_normal (vec3 normal, const vec3 direction)
{
  const double x = direction[0], y = direction[1], z = direction[2];
  const double length = sqrt (x * x + y * y + z * z);

  for (guint i = 0; i < 3 && length > 0 && isfinite (length); i++)
    normal[i] = (float) (direction[i] / length);
}

static void
fill_vertex (const InlayTessellation *self, guint32 index, InlayMesh *mesh)
{
  InlayKnot *knot = inlay_tessellation_get_knot (self, index);
  InlayVertex *vertex = &mesh->vertices[index];
  InlayRestVertex *rest = &mesh->rest[index];
  InlayVertex drawn = knot->at;

  *rest = (InlayRestVertex){ .lift = knot->lift, .normal = { 0, 1, 0 } };
  glm_vec3_copy (knot->at.position, rest->position);
  set_normal (rest->normal, knot->at.normal);

  glm_vec3_copy (inlay_tessellation_get_site (self, index)->place, drawn.position);
  glm_vec3_copy (rest->normal, drawn.normal);
  set_normal (drawn.normal, vertex->normal);
  *vertex = drawn;
}

static void
copy_triangles (const InlayTessellation *self, InlayMesh *mesh)
{
  const gsize count = mesh->n_triangles;
  InlayMesh *source = self->source->source;

  mesh->source = inlay_mesh_ref (source != NULL ? source : (InlayMesh *) self->source);
  mesh->indices = g_new (guint32, 4 * count);
  memcpy (mesh->indices, self->triangles->data, sizeof (guint32[3]) * count);
  memcpy (mesh->indices + 3 * count, self->source_triangles->data, sizeof (guint32) * count);
}

InlayMesh *
inlay_tessellation_to_mesh (const InlayTessellation *self, const gboolean *moved)
{
  InlayMesh *mesh = inlay_mesh_new_with_parts_of (self->source);

  mesh->n_vertices = self->knots->len;
  mesh->n_triangles = self->triangles->len;
  mesh->vertices = g_new0 (InlayVertex, mesh->n_vertices);
  mesh->rest = g_new (InlayRestVertex, mesh->n_vertices);
  copy_triangles (self, mesh);
  if (self->surveys != NULL)
    mesh->surveys = g_memdup2 (self->surveys->data, sizeof (InlaySurvey) * mesh->n_vertices);
  mesh->survey_reach = self->survey_reach;

  for (guint i = 0; i < mesh->n_triangles; i++) {
    const guint part = inlay_tessellation_get_knot (self, mesh->indices[(gsize) 3 * i])->part;

    if (mesh->parts[part].n_triangles++ == 0)
      mesh->parts[part].first_triangle = i;
    if (moved != NULL && moved[part])
      spread_normal (self, i, mesh->vertices);
  }
  for (guint i = 0; i < mesh->n_vertices; i++)
    fill_vertex (self, i, mesh);
  inlay_mesh_finish (mesh, 1, INLAY_UP_AXIS_Y, FALSE);
  return mesh;
}
