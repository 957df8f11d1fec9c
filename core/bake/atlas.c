#include "core/bake/atlas.h"

#include <cglm/vec3.h>

#include "core/assets/mesh/mesh-private.h"
#include "core/assets/mesh/weld.h"
#include "core/bake/layout/layout.h"
#include "core/bake/tangents.h"

/* The share of the surface that may have no area in uv. */
#define MOST_COLLAPSED 0.02
/* How often the triangles may cover the unit square between them. */
#define MOST_COVERINGS 256
/* How many more unit squares they may reach into than there are triangles. */
#define MOST_REPEATS (1 << 20)
/* Exporters round, and so leave uv this far outside the square that was meant. */
#define SLACK 1e-4

InlayAtlas *
inlay_atlas_new (InlayMesh *mesh, const gboolean *chosen)
{
  InlayAtlas *self = g_new0 (InlayAtlas, 1);
  GArray *triangles = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint part = 0; part < mesh->n_parts; part++) {
    const guint32 first = mesh->parts[part].first_triangle;

    if (chosen == NULL || chosen[part])
      for (guint32 i = first; i < first + mesh->parts[part].n_triangles; i++)
        g_array_append_val (triangles, i);
  }
  self->mesh = inlay_mesh_ref (mesh);
  self->n_triangles = triangles->len;
  self->triangles = (guint32 *) g_array_free (triangles, FALSE);
  self->corners = g_new (InlayAtlasCorner, (gsize) 3 * self->n_triangles);
  for (gsize i = 0; i < (gsize) 3 * self->n_triangles; i++) {
    const InlayVertex *vertex = &mesh->vertices[inlay_atlas_get_index (self, i)];

    self->corners[i] = (InlayAtlasCorner){ .uv = { vertex->u, vertex->v } };
  }
  inlay_atlas_find_tangents (self);
  return self;
}

InlayAtlas *
inlay_atlas_new_unit_square (void)
{
  g_autoptr (InlayMesh) mesh = inlay_mesh_new_built_in ("plane");

  for (guint i = 0; i < mesh->n_vertices; i++) {
    mesh->vertices[i].position[0] = mesh->vertices[i].u;
    mesh->vertices[i].position[1] = mesh->vertices[i].v;
  }
  inlay_mesh_finish (mesh, 1, INLAY_UP_AXIS_Y, FALSE);
  return inlay_atlas_new (mesh, NULL);
}

void
inlay_atlas_free (InlayAtlas *self)
{
  inlay_mesh_unref (self->mesh);
  g_free (self->triangles);
  g_free (self->corners);
  g_free (self);
}

InlayVertex
inlay_atlas_get_vertex (const InlayAtlas *self, gsize corner)
{
  InlayVertex vertex = self->mesh->vertices[inlay_atlas_get_index (self, corner)];

  vertex.u = self->corners[corner].uv[0];
  vertex.v = self->corners[corner].uv[1];
  return vertex;
}

guint32 *
inlay_atlas_index_attribute (const InlayAtlas *self, InlayAttribute attribute, guint first,
                             guint count, GArray *values)
{
  const gsize n_corners = (gsize) 3 * count, size = attribute == INLAY_ATTRIBUTE_UV ? 2 : 3;
  g_autofree float *keys = g_malloc_n (n_corners, size * sizeof *keys);

  for (gsize i = 0, corner = (gsize) 3 * first; i < n_corners; i++, corner++) {
    const InlayVertex vertex = inlay_atlas_get_vertex (self, corner);
    const float *const attributes[] = { vertex.position, self->corners[corner].uv, vertex.normal };

    memcpy (keys + size * i, attributes[attribute], size * sizeof *keys);
  }

  guint32 *indices = inlay_weld (keys, size, n_corners);

  for (gsize i = 0; i < n_corners; i++)
    if (indices[i] * size == values->len)
      g_array_append_vals (values, keys + size * i, size);
  return indices;
}

double
inlay_uv_area (const float a[2], const float b[2], const float c[2])
{
  return ((double) b[0] - a[0]) * ((double) c[1] - a[1]) -
         ((double) b[1] - a[1]) * ((double) c[0] - a[0]);
}

void
inlay_atlas_find_repeats (const InlayAtlasCorner corners[3], double low[2], double high[2])
{
  for (guint axis = 0; axis < 2; axis++) {
    const double a = corners[0].uv[axis], b = corners[1].uv[axis], c = corners[2].uv[axis];

    low[axis] = floor (MIN (a, MIN (b, c)) + SLACK);
    high[axis] = MAX (ceil (MAX (a, MAX (b, c)) - SLACK), low[axis] + 1);
  }
}

static double
find_surface_area (const InlayAtlas *self, gsize first_corner)
{
  InlayVertex corners[3];
  vec3 first, second, area;

  for (guint i = 0; i < 3; i++)
    corners[i] = inlay_atlas_get_vertex (self, first_corner + i);
  glm_vec3_sub (corners[1].position, corners[0].position, first);
  glm_vec3_sub (corners[2].position, corners[0].position, second);
  glm_vec3_cross (first, second, area);
  return hypot (hypot (area[0], area[1]), area[2]);
}

gboolean
inlay_atlas_is_usable (const InlayAtlas *self)
{
  double surface = 0, collapsed = 0, coverings = 0, repeats = 0;

  for (gsize i = 0; i < (gsize) 3 * self->n_triangles; i += 3) {
    const InlayAtlasCorner *corners = &self->corners[i];
    const double covering = fabs (inlay_uv_area (corners[0].uv, corners[1].uv, corners[2].uv)) / 2;
    const double area = find_surface_area (self, i);
    double low[2], high[2];

    inlay_atlas_find_repeats (corners, low, high);
    repeats += (high[0] - low[0]) * (high[1] - low[1]) - 1;
    coverings += covering;
    surface += area;
    collapsed += covering < 1e-14 ? area : 0;
  }
  return collapsed <= MOST_COLLAPSED * surface && coverings <= MOST_COVERINGS &&
         repeats <= MOST_REPEATS;
}

void
inlay_atlas_generate (InlayAtlas *self, float gap)
{
  g_autoptr (InlayCharts) charts = inlay_charts_new (self);

  inlay_charts_pack (charts, self, gap);
  self->generated = TRUE;
  inlay_atlas_find_tangents (self);
}
