#include "tests/core/assets/mesh/mesh-checks.h"

const InlayVertex *
mesh_corner (const InlayMesh *mesh, guint triangle, guint corner)
{
  g_assert_cmpuint (mesh->indices[3 * triangle + corner], <, mesh->n_vertices);
  return &mesh->vertices[mesh->indices[3 * triangle + corner]];
}

void
mesh_triangle_area (const InlayMesh *mesh, guint triangle, double area[3])
{
  const float *a = mesh_corner (mesh, triangle, 0)->position;
  const float *b = mesh_corner (mesh, triangle, 1)->position;
  const float *c = mesh_corner (mesh, triangle, 2)->position;

  for (guint i = 0; i < 3; i++) {
    const guint j = (i + 1) % 3, k = (i + 2) % 3;

    area[i] = (((double) b[j] - a[j]) * ((double) c[k] - a[k]) -
               ((double) b[k] - a[k]) * ((double) c[j] - a[j])) /
              2;
  }
}

double
mesh_area (const InlayMesh *mesh)
{
  double sum = 0, area[3];

  for (guint i = 0; i < mesh->n_triangles; i++) {
    mesh_triangle_area (mesh, i, area);
    sum += hypot (hypot (area[0], area[1]), area[2]);
  }
  return sum;
}

double
mesh_volume (const InlayMesh *mesh)
{
  double sum = 0, area[3];

  for (guint i = 0; i < mesh->n_triangles; i++) {
    mesh_triangle_area (mesh, i, area);
    for (guint axis = 0; axis < 3; axis++)
      sum += area[axis] * mesh_corner (mesh, i, 0)->position[axis] / 3;
  }
  return sum;
}

static void
assert_sound (const InlayMesh *mesh)
{
  guint n_triangles = 0;

  for (guint i = 0; i < mesh->n_parts; i++) {
    g_assert_cmpuint (mesh->parts[i].first_triangle, ==, n_triangles);
    g_assert_true (g_utf8_validate (mesh->parts[i].name, -1, NULL));
    n_triangles += mesh->parts[i].n_triangles;
  }
  g_assert_cmpuint (n_triangles, ==, mesh->n_triangles);
  g_assert_cmpfloat (mesh_area (mesh), >, 0);

  for (guint i = 0; i < mesh->n_vertices; i++) {
    const InlayVertex *vertex = &mesh->vertices[i];
    const float *n = vertex->normal;

    g_assert_cmpfloat_with_epsilon (n[0] * n[0] + n[1] * n[1] + n[2] * n[2], 1, 1e-5);
    g_assert_true (isfinite (vertex->u) && isfinite (vertex->v));
    for (guint j = 0; j < 3; j++)
      g_assert_true (vertex->position[j] >= mesh->low[j] && vertex->position[j] <= mesh->high[j]);
  }
}

InlayMesh *
mesh_load (const char *mesh, const InlayMeshOptions *options)
{
  g_autoptr (GError) error = NULL;
  InlayMesh *result =
      inlay_mesh_load (mesh, options != NULL ? options : &INLAY_MESH_OPTIONS_DEFAULT, &error);

  g_assert_no_error (error);
  assert_sound (result);
  return result;
}

InlayMesh *
mesh_from_text (const char *name, const char *text, const InlayMeshOptions *options)
{
  g_autofree char *path = test_write_file (name, text, -1);

  return mesh_load (path, options);
}

void
assert_refused (const char *path, const char *words)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *folder = g_path_get_dirname (path);

  g_assert_null (inlay_mesh_load (path, &INLAY_MESH_OPTIONS_DEFAULT, &error));
  g_test_message ("%s", error->message);
  g_assert_nonnull (strstr (error->message, words));
  g_assert_null (strstr (error->message, folder));
}

void
assert_text_refused (const char *name, const char *text, gssize length, const char *words)
{
  g_autofree char *path = test_write_file (name, text, length);

  assert_refused (path, words);
}

const InlayVertex *
mesh_vertex_at (const InlayMesh *mesh, float x, float y, float z)
{
  for (guint i = 0; i < mesh->n_vertices; i++) {
    const float *at = mesh->vertices[i].position;

    if (fabsf (at[0] - x) + fabsf (at[1] - y) + fabsf (at[2] - z) < 1e-5f)
      return &mesh->vertices[i];
  }
  g_error ("no vertex at (%g, %g, %g)", x, y, z);
}

const InlayMeshPart *
mesh_part (const InlayMesh *mesh, const char *name)
{
  for (guint i = 0; i < mesh->n_parts; i++) {
    if (g_str_equal (mesh->parts[i].name, name))
      return &mesh->parts[i];
  }
  g_error ("no part called “%s”", name);
}
