/* The nodes that read the view and the shape of the mesh. */
#include <math.h>

#include "tests/support/shading.h"

static void
assert_seen_at (const char *node, guint output, double degrees, float expected)
{
  g_autoptr (InlayDocument) document = test_document ("'nodes': {'n': {%s}}", node);
  InlayProbePoint point = inlay_probe_point_on_patch (0, 0);

  point.inputs[INLAY_POINT_VIEW] = (float) sin (degrees * G_PI / 180);
  point.inputs[INLAY_POINT_VIEW + 2] = (float) cos (degrees * G_PI / 180);

  g_autoptr (GArray) ways = test_probe (document, "n", output, &point, 1);

  assert_probed (ways, emission, expected, expected, expected);
}

static void
test_facing (void)
{
  assert_seen_at ("'type': 'facing'", 0, 60, 0.5f);
  assert_seen_at ("'type': 'facing'", 0, 120, 0.5f);
  assert_seen_at ("'type': 'facing'", 1, 0, 0);
  assert_seen_at ("'type': 'facing', 'inputs': {'normal': [3, 0, 4]}", 0, 90, 0.6f);
}

static void
test_fresnel (void)
{
  assert_seen_at ("'type': 'fresnel'", 0, 0, 0.04f);
  /* At Brewster's angle only one polarisation is left: ((n² - 1) / (n² + 1))² / 2. */
  assert_seen_at ("'type': 'fresnel'", 0, 56.309932, 0.0739645f);
  assert_seen_at ("'type': 'fresnel'", 0, 90, 1);
  assert_seen_at ("'type': 'fresnel', 'inputs': {'ior': 0.5}", 0, 31, 1);
}

/* The space is turned a quarter and mirrored, so that u grows along +Y, and v along +X. */
static void
assert_direction (const char *output, float x, float y)
{
  g_autoptr (InlayDocument) document =
      test_document ("'nodes': {'n': {'type': 'directions'},"
                     "'s': {'type': 'planar_space', 'inputs': {'up': [1, 0, 0], 'size': [-2, 3]}},"
                     "'m': {'type': 'material', 'inputs': {'texture_space': {'from': 's'}, "
                     "'color': {'from': 'n.%s'}}}}",
                     output);
  g_autoptr (GArray) ways = test_probe_at (document, 0, 0);

  assert_probed (ways, emission, x, y, 0);
}

static void
test_directions (void)
{
  assert_direction ("tangent", 0, 1);
  assert_direction ("bitangent", 1, 0);
}

/* The middle of a picture of @object that shows the output @value. */
static void
assert_drawn (const char *nodes, const char *value, const char *object, const char *camera,
              double expected, double tolerance)
{
  g_autoptr (InlayDocument) document = test_document (
      "'nodes': {%s, 'm': {'type': 'material', 'inputs': {'color': {'from': '%s'}}}},"
      "'scene': {'objects': [{%s}], 'camera': {%s}, 'lights': []}",
      nodes, value, object, camera);
  g_autoptr (InlayAssets) assets = inlay_assets_new ();
  g_autoptr (InlayScene) scene = inlay_scene_new (document, assets, INLAY_COMPILE_FINAL, NULL);

  for (InlayBackend backend = INLAY_BACKEND_CPU; backend <= INLAY_BACKEND_GL; backend++) {
    InlayShot shot = inlay_render_default_shot (scene, backend, 1, 1);

    shot.samples = 1;

    g_autoptr (InlayPicture) picture =
        inlay_render (scene, &shot, &(InlayRenderOptions){ .backend = backend }, NULL);

    g_assert_cmpfloat_with_epsilon (picture->pixels[0], expected, tolerance);
  }
}

static void
test_view_is_in_object_space (void)
{
  assert_drawn ("'n': {'type': 'facing'}", "n",
                "'mesh': 'plane', 'rotation': [0, 60, 0], 'scale': [3, 3, 3]",
                "'position': [0, 0, 9]", 0.5, 1e-4);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/geometry/facing", test_facing);
  g_test_add_func ("/geometry/fresnel", test_fresnel);
  g_test_add_func ("/geometry/directions", test_directions);
  g_test_add_func ("/geometry/view-is-in-object-space", test_view_is_in_object_space);
  return test_run ();
}
