/* The nodes `curvature` and `occlusion`, on meshes whose values are known. */
#include <math.h>

#include "core/detail/detail.h"
#include "tests/core/render/shots.h"

/* The camera looks down -Z, and sees 64 pixels to 2 metres. */
#define SHOWING                                                                                    \
  "'nodes': {'n': {'type': '%s', 'inputs': {'reach': %s}},"                                        \
  "'m': {'type': 'material', 'inputs': {'color': {'from': 'n.%s'}}}},"                             \
  "'scene': {'objects': [{'mesh': '%s'}], " FRONT_CAMERA "}"

/* Four triangles: a floor at z = 0 and a wall at x = 1. Its diagonal is 4. */
static void
write_corner (void)
{
  g_free (test_write_file ("corner.obj",
                           "v -1 -1.41421356 0\nv 1 -1.41421356 0\nv 1 1.41421356 0\n"
                           "v -1 1.41421356 0\nv 1 -1.41421356 2\nv 1 1.41421356 2\n"
                           "f 1 2 3 4\nf 2 5 6 3\n",
                           -1));
}

/* Compares the middle row, whose last pixel is half a pixel from the edge at x = 1. */
static void
assert_profile (const InlayDocument *document, double (*profile) (double share), double reach,
                double tolerance)
{
  g_autoptr (InlayPicture) cpu = test_render (document, CPU_DIRECT, 64, 1);
  g_autoptr (InlayPicture) gl = test_render (document, GL_DIRECT, 64, 1);

  g_assert_cmpfloat (test_difference (cpu, gl), <, 1e-5);
  for (guint x = 32; x < 64; x++) {
    const double value = profile (MIN ((63.5 - x) / 32 / reach, 1));

    assert_mean (cpu, x, 32, 1, tolerance, value, value, value);
  }
}

/* The kernel (1 - s²)², integrated along a straight edge. */
static double
edge_profile (double share)
{
  return pow (1 - share * share, 2.5);
}

/* A point at height h up the wall and y along it, at distance r, has a form factor of
 * d h / (π r⁴). This sums that times 1 - r², in rings about the wall's nearest point. */
static double
wall_profile (double d)
{
  const double radius = sqrt (1 - d * d);
  double sum = 0;

  for (guint i = 0; i < 1000; i++) {
    const double ring = (i + 0.5) / 1000 * radius, square = d * d + ring * ring;

    sum += 2 * d * ring * ring / (G_PI * square * square) * (1 - square) * radius / 1000;
  }
  return sum;
}

static void
test_edges (void)
{
  write_corner ();

  /* A sixteenth of the cube's diagonal. */
  g_autoptr (InlayDocument) cube =
      test_document (SHOWING, "curvature", "0.216506", "convex", "cube");
  g_autoptr (InlayDocument) corner =
      test_document (SHOWING, "curvature", "0.5", "concave", "corner.obj");

  assert_profile (cube, edge_profile, 0.216506, 0.04);
  assert_profile (corner, edge_profile, 0.5, 0.04);
}

static void
test_corner_is_occluded (void)
{
  write_corner ();

  g_autoptr (InlayDocument) document =
      test_document (SHOWING, "occlusion", "0.5", "value", "corner.obj");

  assert_profile (document, wall_profile, 0.5, 0.04);
}

static float
probe (const char *type, const char *reach, const char *output, const char *mesh, const float at[3])
{
  g_autoptr (InlayDocument) document = test_document (SHOWING, type, reach, output, mesh);
  g_autoptr (InlayScene) scene = test_scene (document);
  g_autoptr (InlayScene) draft = inlay_detail_for_probe (scene, NULL);
  InlayProbePoint point;
  InlayProbeResult result;
  guint material;

  g_assert_true (inlay_probe_point_in_scene (draft, at, &point, &material));
  g_assert_true (inlay_probe (draft->materials[material].program, INLAY_BACKEND_CPU, &point, 1,
                              &result, NULL));
  return result.emission[0];
}

static void
test_ball (void)
{
  static const float at[3] = { 0.3f, 0.5f, 0.8f };

  g_assert_cmpfloat_with_epsilon (probe ("curvature", "0.3", "signed", "sphere", at), 0.375, 0.005);
  g_assert_cmpfloat (probe ("occlusion", "1", "open", "sphere", at), ==, 1);
}

/* Neither a new reach nor a new colour surveys the mesh again. */
static void
test_cache (void)
{
  g_autoptr (InlayDetailCache) cache = inlay_detail_cache_new ();
  g_autoptr (InlayAssets) assets = inlay_assets_new ();
  g_autoptr (InlayMesh) first = NULL;

  for (guint i = 0; i < 2; i++) {
    g_autoptr (InlayDocument) document =
        test_document (SHOWING, "curvature", i == 0 ? "0.1" : "0.4", "convex", "plane");
    g_autoptr (InlayScene) scene = inlay_scene_new (document, assets, INLAY_COMPILE_EDITABLE, NULL);
    g_autoptr (InlayScene) draft = inlay_detail_draft (scene, cache);

    if (first == NULL)
      first = inlay_mesh_ref (draft->objects[0].mesh);
    g_assert_nonnull (first->surveys);
    g_assert_true (draft->objects[0].mesh == first);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/survey/edges", test_edges);
  g_test_add_func ("/survey/corner-is-occluded", test_corner_is_occluded);
  g_test_add_func ("/survey/ball", test_ball);
  g_test_add_func ("/survey/cache", test_cache);
  return test_run ();
}
