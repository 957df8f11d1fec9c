#include "core/scene/probe-point.h"
#include "tests/core/scene/scene-fixture.h"

static InlayProbePoint
probe (const InlayScene *scene, float x, float y, float z, const char *expected_material)
{
  InlayProbePoint point;
  guint material;

  g_assert_true (inlay_probe_point_in_scene (scene, (float[]){ x, y, z }, &point, &material));
  g_assert_cmpstr (scene->materials[material].name, ==, expected_material);
  return point;
}

static void
test_patch (void)
{
  static const float expected[INLAY_N_POINT_INPUTS] = {
    0.25f,      2, 0,
    /**/ 0,     0, 1,
    /**/ 1,     0, 0,
    /**/ 0,     1, 0,
    /**/ 0.25f, 2,
    /**/ 1,     0, 0, 1, [INLAY_POINT_VIEW + 2] = 1,
  };
  const InlayProbePoint point = inlay_probe_point_on_patch (0.25f, 2);

  g_assert_cmpmem (point.inputs, sizeof point.inputs, expected, sizeof expected);
}

static void
test_nearest (void)
{
  g_autoptr (InlayScene) scene =
      scene_from_json ("'a': {'type': 'material'}, 'b': {'type': 'material'}",
                       "'objects': [{'mesh': 'plane', 'material': 'a', 'scale': [4, 1, 1]},"
                       "            {'mesh': 'cube', 'material': 'b', 'position': [0, 0, -10], "
                       "'scale': [1, 1, 5]}]");
  const InlayProbePoint over_face = probe (scene, 2, -0.5f, -2, "a");
  const float *tangent = &over_face.inputs[INLAY_POINT_TANGENT];
  const float *bitangent = &over_face.inputs[INLAY_POINT_BITANGENT];

  assert_vector (over_face.inputs, 0.5, -0.5, 0);
  assert_vector (&over_face.inputs[INLAY_POINT_NORMAL], 0, 0, 1);
  assert_vector (&over_face.inputs[INLAY_POINT_UV], 0.75, 0.25, tangent[0] / 2);
  assert_vector (&over_face.inputs[INLAY_POINT_UV_SLOPES + 1], tangent[1] / 2, bitangent[0] / 2,
                 bitangent[1] / 2);

  /* Past an edge, past a corner, and nearer to the cube in the world but not in its own space. */
  assert_vector (probe (scene, 1, 7, 1, "a").inputs, 0.25, 1, 0);
  assert_vector (probe (scene, -9, -7, 1, "a").inputs, -1, -1, 0);
  probe (scene, 0, 0, -2.4f, "a");
  assert_vector (probe (scene, 0.5f, 0, -2.6f, "b").inputs, 0.5, 0, 1);
  assert_vector (probe (scene, 0.5f, 0, -6, "b").inputs, 1, 0, 0.8);
}

/* On a unit sphere the normal is the position, and so turns by just the step that is taken. */
static void
test_curvature (void)
{
  g_autoptr (InlayScene) scene = scene_from_json ("", "");
  const InlayProbePoint point = probe (scene, 0.48f, 0.6f, 0.64f, NULL);

  for (guint i = 0; i < 6; i++) {
    g_assert_cmpfloat_with_epsilon (point.inputs[INLAY_POINT_NORMAL_SLOPES + i],
                                    point.inputs[INLAY_POINT_TANGENT + i], 1e-3);
  }
  g_assert_cmpfloat_with_epsilon (point.inputs[INLAY_POINT_NORMAL + 1], 0.6, 1e-4);
  g_assert_cmpfloat_with_epsilon (point.inputs[INLAY_POINT_UV], 0.5 + atan (0.75) / 2 / G_PI, 1e-4);
  for (guint i = INLAY_POINT_FOOTPRINT; i < INLAY_POINT_VIEW; i++)
    g_assert_cmpfloat (point.inputs[i], ==, 0);
}

static void
test_nothing (void)
{
  g_autoptr (InlayScene) scene = scene_from_json ("", "'objects': []");
  InlayProbePoint point;
  guint material;

  g_assert_false (inlay_probe_point_in_scene (scene, (float[]){ 0, 0, 0 }, &point, &material));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/probe-point/patch", test_patch);
  g_test_add_func ("/probe-point/nearest", test_nearest);
  g_test_add_func ("/probe-point/curvature", test_curvature);
  g_test_add_func ("/probe-point/nothing", test_nothing);
  return g_test_run ();
}
