#include "tests/core/assets/mesh/mesh-checks.h"

static void
test_measures (void)
{
  const struct {
    const char *name;
    double area, volume;
  } shapes[] = {
    { "plane", 4, 0 },
    { "sphere", 4 * G_PI, 4 * G_PI / 3 },
    { "cube", 24, 8 },
    { "cylinder", 6 * G_PI, 2 * G_PI },
    { "cone", G_PI * (1 + sqrt (5)), 2 * G_PI / 3 },
    { "torus", 4 * G_PI * G_PI * 0.7 * 0.3, 2 * G_PI * G_PI * 0.7 * 0.09 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (shapes); i++) {
    g_autoptr (InlayMesh) mesh = mesh_load (shapes[i].name, NULL);

    g_assert_cmpfloat_with_epsilon (mesh_area (mesh), shapes[i].area, 1e-3 * shapes[i].area);
    g_assert_cmpfloat_with_epsilon (mesh_volume (mesh), shapes[i].volume, 2e-3);
  }
}

/* Normals agree with the winding, and uvs run anticlockwise too, so that text reads forwards. */
static void
test_orientation (gconstpointer name)
{
  g_autoptr (InlayMesh) mesh = mesh_load (name, NULL);

  for (guint i = 0; i < mesh->n_triangles; i++) {
    const InlayVertex *a = mesh_corner (mesh, i, 0), *b = mesh_corner (mesh, i, 1);
    const InlayVertex *c = mesh_corner (mesh, i, 2);
    double area[3];

    mesh_triangle_area (mesh, i, area);
    g_assert_cmpfloat ((b->u - a->u) * (c->v - a->v) - (b->v - a->v) * (c->u - a->u), >, 0);
    g_assert_cmpfloat (area[0] * a->normal[0] + area[1] * a->normal[1] + area[2] * a->normal[2], >,
                       0.95 * hypot (hypot (area[0], area[1]), area[2]));
    g_assert_true (a->u >= 0 && a->u <= 1 && a->v >= 0 && a->v <= 1);
  }
}

static double
scramble (const InlayVertex *vertex, double seed)
{
  const float *at = vertex->position;

  return sin (1e7 * (at[0] + 1.3 * at[1] + 1.7 * at[2]) + seed);
}

/* On a closed surface each edge is walked once in each direction, between exactly equal points. */
static void
test_watertight (gconstpointer name)
{
  g_autoptr (InlayMesh) mesh = mesh_load (name, NULL);
  double sum = 0;

  for (guint i = 0; i < 3 * mesh->n_triangles; i++) {
    const InlayVertex *a = mesh_corner (mesh, i / 3, i % 3);
    const InlayVertex *b = mesh_corner (mesh, i / 3, (i + 1) % 3);

    sum += scramble (a, 0) * scramble (b, 1) - scramble (b, 0) * scramble (a, 1);
  }
  g_assert_cmpfloat (fabs (sum), <, 1e-8);
}

static void
test_landmarks (void)
{
  g_autoptr (InlayMesh) plane = mesh_load ("plane", NULL);
  g_autoptr (InlayMesh) sphere = mesh_load ("sphere", NULL);
  g_autoptr (InlayMesh) bottle = mesh_load ("bottle", NULL);

  g_assert_cmpfloat (mesh_vertex_at (plane, 1, -1, 0)->u, ==, 1);
  g_assert_cmpfloat (mesh_vertex_at (plane, 1, -1, 0)->v, ==, 0);
  assert_vector (plane->vertices[0].normal, 0, 0, 1);

  g_assert_cmpuint (sphere->n_triangles, ==, 2 * 256 * 127);
  g_assert_cmpfloat (mesh_vertex_at (sphere, 0, 0, 1)->u, ==, 0.5);
  g_assert_cmpfloat (mesh_vertex_at (sphere, 1, 0, 0)->u, ==, 0.75);
  g_assert_cmpfloat (mesh_vertex_at (sphere, 0, 1, 0)->v, ==, 1);
  g_assert_cmpfloat_with_epsilon (sphere->radius, 1, 1e-6);
  for (guint i = 0; i < sphere->n_vertices; i++) {
    const float *at = sphere->vertices[i].position;

    assert_vector (sphere->vertices[i].normal, at[0], at[1], at[2]);
  }

  assert_vector (bottle->low, -0.04, -0.125, -0.04);
  assert_vector (bottle->high, 0.04, 0.125, 0.04);
}

static void
test_options (void)
{
  g_autoptr (InlayMesh) room = mesh_load ("cube", &(InlayMeshOptions){ .flip_normals = TRUE });
  g_autoptr (InlayMesh) floor =
      mesh_load ("plane", &(InlayMeshOptions){ .unit = 0.01, .up_axis = INLAY_UP_AXIS_Z });

  g_assert_cmpfloat_with_epsilon (mesh_volume (room), -8, 1e-6);
  assert_vector (room->vertices[0].normal, 0, 0, -1);
  assert_vector (floor->high, 0.01, 0, 0.01);
  assert_vector (floor->vertices[0].normal, 0, 1, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/built-in/measures", test_measures);
  g_test_add_func ("/built-in/landmarks", test_landmarks);
  g_test_add_func ("/built-in/options", test_options);
  for (const char *const *name = inlay_mesh_get_built_in_names (); *name != NULL; name++) {
    g_autofree char *orientation = g_strconcat ("/built-in/orientation/", *name, NULL);
    g_autofree char *watertight = g_strconcat ("/built-in/watertight/", *name, NULL);

    g_test_add_data_func (orientation, *name, test_orientation);
    if (!g_str_equal (*name, "plane"))
      g_test_add_data_func (watertight, *name, test_watertight);
  }
  return g_test_run ();
}
