/* The short cuts that rays take: past the mesh whose hull they leave, and past objects' boxes. */
#include <math.h>

#include "core/cpu/cpu-renderer.h"
#include "core/cpu/hull.h"
#include "tests/core/render/shots.h"

#define N_TRIED 200

/* How far the mesh reaches in front of the triangle's plane, and behind it, for a size of 1.
 * Returns FALSE if there is no plane. */
static gboolean
measure_reach (const InlayMesh *mesh, guint triangle, double *front, double *back)
{
  const guint32 *corners = mesh->indices + (gsize) 3 * triangle;
  const float *origin = mesh->vertices[corners[0]].position;
  double edges[2][3], normal[3];

  for (guint i = 0; i < 6; i++)
    edges[i / 3][i % 3] =
        (double) mesh->vertices[corners[1 + i / 3]].position[i % 3] - origin[i % 3];
  for (guint i = 0; i < 3; i++)
    normal[i] = edges[0][(i + 1) % 3] * edges[1][(i + 2) % 3] -
                edges[0][(i + 2) % 3] * edges[1][(i + 1) % 3];

  const double unit = hypot (hypot (normal[0], normal[1]), normal[2]) * inlay_mesh_get_size (mesh);

  *front = *back = 0;
  for (guint i = 0; unit > 0 && i < mesh->n_vertices; i++) {
    double height = 0;

    for (guint axis = 0; axis < 3; axis++)
      height += normal[axis] / unit * ((double) mesh->vertices[i].position[axis] - origin[axis]);
    *front = MAX (*front, height);
    *back = MAX (*back, -height);
  }
  return unit > 0;
}

static void
assert_hull (const InlayMesh *mesh)
{
  g_autofree gint8 *sides = inlay_find_hull (mesh);

  for (guint i = 0; i < mesh->n_triangles; i += 1 + mesh->n_triangles / N_TRIED) {
    double front, back;

    if (!measure_reach (mesh, i, &front, &back))
      g_assert_cmpint (sides[i], ==, 0);
    else if (sides[i] == 0)
      g_assert_cmpfloat (MIN (front, back), >, 1e-7);
    else
      g_assert_cmpfloat (sides[i] > 0 ? front : back, <, 1.2e-6);
  }
}

static void
test_beside_every_vertex (gconstpointer name)
{
  g_autoptr (InlayAssets) assets = inlay_assets_new ();
  g_autoptr (InlayMesh) mesh = inlay_assets_get_mesh (assets, name, &(InlayMeshOptions){ 0 }, NULL);
  g_autofree guint32 *reversed = g_new (guint32, (gsize) 3 * mesh->n_triangles);
  g_autofree InlayMesh *inside_out = g_memdup2 (mesh, sizeof *mesh);

  assert_hull (mesh);
  for (guint i = 0; i < 3 * mesh->n_triangles; i++)
    reversed[i] = mesh->indices[3 * mesh->n_triangles - 1 - i];
  inside_out->indices = reversed;
  assert_hull (inside_out);
}

/* A chip that lies 0.1 mm over a slab of 200 m still shadows it. */
static void
test_thin_mesh (void)
{
  InlayVertex vertices[] = {
    { .position = { -100, 0, -100 } },   { .position = { 0, 0, 100 } },
    { .position = { 100, 0, -100 } },    { .position = { 0, 1e-4f, 0 } },
    { .position = { 0, 1e-4f, 0.01f } }, { .position = { 0.01f, 1e-4f, 0 } },
    { .position = { 0, -0.01f, 0 } }
  };
  const InlayMesh mesh = { .vertices = vertices,
                           .n_vertices = G_N_ELEMENTS (vertices),
                           .indices = (guint32[]){ 0, 1, 2, 3, 4, 5 },
                           .n_triangles = 2,
                           .low = { -100, -0.01f, -100 },
                           .high = { 100, 1e-4f, 100 } };
  g_autofree gint8 *sides = inlay_find_hull (&mesh);

  g_assert_cmpint (sides[0], ==, 0);
  g_assert_cmpint (sides[1], ==, 1);
}

/* Only a shot that plans many samples finds the hull. No lobe here depends on that plan. */
static InlayPicture *
take_first_samples (InlayScene *scene, guint n_planned)
{
  const InlayShot shot = test_shot (scene, CPU_GLOBAL, 40, n_planned);
  g_autoptr (InlayCpuRenderer) renderer =
      inlay_cpu_renderer_new (scene, &shot, inlay_cpu_get_isa (), 1, NULL);

  inlay_cpu_renderer_add_samples (renderer, 8, NULL, NULL, NULL);
  return inlay_cpu_renderer_steal_picture (renderer);
}

/* A mug shadows and lights itself, by its handle and within. */
static void
test_picture_is_the_same (gconstpointer transparency)
{
  g_autoptr (InlayDocument) document = test_document (
      "'nodes': {'chalk': {'type': 'matte'}, 'white': {'type': 'material', 'inputs': "
      "{'color': 0.9, 'transparency': %s, 'reflectance': {'from': 'chalk'}}}},"
      "'scene': {'objects': [{'mesh': 'mug', 'rotation': [30, 20, 0], 'scale': [-1, 1, 1.5]},"
      "{'mesh': 'plane', 'position': [0, 0, -0.2], 'scale': 0.15}],"
      "'lights': [{'type': 'sun', 'direction': [1, 0.3, 0.4]}], 'environment': {'color': [1, 1, "
      "1]}}",
      (const char *) transparency);
  g_autoptr (InlayScene) scene = test_scene (document);
  g_autoptr (InlayPicture) plain = take_first_samples (scene, 8);
  g_autoptr (InlayPicture) quick = take_first_samples (scene, INLAY_MAX_SAMPLES);

  g_assert_cmpfloat (test_difference (plain, quick), <, 1e-5);
}

/* There are more objects than boxes, and they lie flat in theirs. */
static void
test_every_object_is_met (void)
{
  g_autoptr (GString) objects = g_string_new (NULL);

  for (int i = 0; i < 16; i++)
    g_string_append_printf (objects,
                            "%s{'mesh': 'plane', 'scale': 0.2, 'position': [%de-2, %de-2, %d]}",
                            i > 0 ? "," : "", i % 4 * 50 - 75, i / 4 * 50 - 75, -i);

  g_autoptr (InlayDocument) document =
      test_document ("'nodes': {'red': {'type': 'constant', 'inputs': {'color': [1, 0, 0]}},"
                     "'tile': {'type': 'material', 'inputs': {'reflectance': {'from': 'red'}}}},"
                     "'scene': {'objects': [%s], 'background': [0, 0, 1, 1], " FRONT_CAMERA "}",
                     objects->str);
  g_autoptr (InlayPicture) picture = test_render (document, CPU_GLOBAL, 40, 1);

  /* Each covers 8 × 8 of its 10 × 10 pixels. */
  for (guint i = 0; i < 16; i++)
    assert_mean (picture, i % 4 * 10, i / 4 * 10, 10, 1e-6, 0.64, 0, 0.36);
}

/* The pixels' centres lie on the planes of the cube's sides. */
static void
test_rays_along_a_box (void)
{
  g_autoptr (InlayDocument) document =
      test_document ("'nodes': {'red': {'type': 'constant', 'inputs': {'color': [1, 0, 0]}},"
                     "'block': {'type': 'material', 'inputs': {'reflectance': {'from': 'red'}}}},"
                     "'scene': {'objects': [{'mesh': 'cube', 'scale': 0.75}], 'background': [0, 0, "
                     "1, 1], " FRONT_CAMERA "}");
  g_autoptr (InlayPicture) picture = test_render (document, CPU_GLOBAL, 4, 1);

  assert_mean (picture, 0, 0, 4, 1e-6, 1, 0, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  for (const char *const *name = inlay_mesh_get_built_in_names (); *name != NULL; name++) {
    g_autofree char *path = g_strconcat ("/hull/beside-every-vertex/", *name, NULL);

    g_test_add_data_func (path, *name, test_beside_every_vertex);
  }
  g_test_add_data_func ("/hull/picture-is-the-same/opaque", "0", test_picture_is_the_same);
  g_test_add_data_func ("/hull/picture-is-the-same/see-through", "0.5", test_picture_is_the_same);
  g_test_add_func ("/hull/thin-mesh", test_thin_mesh);
  g_test_add_func ("/fences/rays-along-a-box", test_rays_along_a_box);
  g_test_add_func ("/fences/every-object-is-met", test_every_object_is_met);
  return test_run ();
}
