#include <cglm/vec3.h>

#include "core/scene/shot.h"
#include "tests/core/scene/scene-fixture.h"

static void
test_frame (void)
{
  static const struct {
    InlayCamera camera;
    vec3 right, up;
  } cases[] = {
    { { .position = { 0, 0, 4 }, .up = { 0, 5, 5 } }, { 1, 0, 0 }, { 0, 1, 0 } },
    { { .position = { 1e-25f, 0, 0 }, .up = { 0, 0, 1e25f } }, { 0, 1, 0 }, { 0, 0, 1 } },
    { { .position = { 0, 3, 0 }, .up = { 0, 1, 0 } }, { 1, 0, 0 }, { 0, 0, -1 } },
    { { .position = { 0, -3, 0 }, .up = { 0, 1, 0 } }, { 1, 0, 0 }, { 0, 0, 1 } },
    { { .position = { 0, 0, 3 }, .up = { 0, 0, 1 } }, { 1, 0, 0 }, { 0, 1, 0 } },
    { { .fov = 40 }, { 1, 0, 0 }, { 0, 1, 0 } },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    vec3 right, up, forward, across;

    inlay_camera_get_frame (&cases[i].camera, right, up, forward);
    assert_vector (cases[i].right, right[0], right[1], right[2]);
    assert_vector (cases[i].up, up[0], up[1], up[2]);
    glm_vec3_cross (up, right, across);
    assert_vector (forward, across[0], across[1], across[2]);
  }
}

static void
test_cone (void)
{
  InlayShot shot = { .camera = { .fov = 90 }, .width = 300, .height = 100, .samples = 1 };
  float width, spread;

  inlay_shot_get_cone (&shot, &width, &spread);
  g_assert_true (width == 0 && spread == 0.02f);
  shot.samples = 2;
  inlay_shot_get_cone (&shot, &width, &spread);
  g_assert_true (width == 0 && spread == 0.01f);
  shot.camera.height = 8;
  inlay_shot_get_cone (&shot, &width, &spread);
  g_assert_true (width == 0.04f && spread == 0);
}

/* How near the picture's edge any vertex comes: 0 at its centre, and 1 at the edge. */
static double
measure_fill (const InlayScene *scene, float aspect)
{
  InlayCamera camera = inlay_scene_get_camera (scene, aspect);
  vec3 right, up, forward, point;
  double fill = 0;

  inlay_camera_get_frame (&camera, right, up, forward);
  for (const InlayObject *object = scene->objects; object < scene->objects + scene->n_objects;
       object++) {
    for (guint i = 0; i < object->mesh->n_vertices; i++) {
      double half_height;

      object_to_world (object, object->mesh->vertices[i].position, point);
      glm_vec3_sub (point, camera.position, point);
      half_height = glm_vec3_dot (point, forward) * tan (camera.fov * G_PI / 360);
      g_assert_cmpfloat (half_height, >, 0);
      fill = fmax (fill, fabsf (glm_vec3_dot (point, up)) / half_height);
      fill = fmax (fill, fabsf (glm_vec3_dot (point, right)) / half_height / aspect);
    }
  }
  return fill;
}

static void
test_framing (void)
{
  static const char *const scenes[] = {
    "",
    "'objects': [{'mesh': 'cube', 'unit': 'mm'}]",
    "'objects': [{'mesh': 'cylinder', 'scale': [5000, 2000, 5000], 'position': [9000, 0, 0]}]",
    "'objects': [{'mesh': 'plane', 'rotation': [-90, 0, 0]}], 'camera': {'fov': 100}",
    "'objects': [{'mesh': 'sphere', 'position': [-4, 0, 0]}, {'mesh': 'cube'}]",
    "'objects': [{'mesh': 'cube', 'rotation': [9, 40, 0]}]",
    "'objects': [{'mesh': 'wedge.obj'}]",
    "'camera': {'target': [3, 0, 0], 'up': [1, 1, 0], 'fov': 5}",
  };
  static const float aspects[] = { 0.2f, 1, 16.0f / 9, 8 };

  g_free (test_write_file ("wedge.obj", "v -3 0 -1\nv 1 2 -2\nv 0 -1 3\nf 1 2 3\n", -1));
  for (guint i = 0; i < G_N_ELEMENTS (scenes); i++) {
    g_autoptr (InlayScene) scene = scene_from_json ("", scenes[i]);

    for (guint j = 0; j < G_N_ELEMENTS (aspects); j++)
      g_assert_cmpfloat_with_epsilon (measure_fill (scene, aspects[j]), 0.9, 2e-3);
  }
}

static void
test_defaults (void)
{
  g_autoptr (InlayScene) empty = scene_from_json ("", "'objects': []");
  g_autoptr (InlayScene) placed =
      scene_from_json ("", "'objects': [{'mesh': 'cube', 'position': [1, 2, 3]}],"
                           "'camera': {'position': [0, 9, 0], 'height': 3}");
  InlayCamera camera = inlay_scene_get_camera (empty, 1);

  g_assert_true (camera.position[0] > 0 && camera.position[1] > 0);
  g_assert_cmpfloat (camera.position[2], >, 2 * MAX (camera.position[0], camera.position[1]));
  g_assert_true (camera.fov == 40 && camera.height == 0);

  camera = inlay_scene_get_camera (placed, 1);
  assert_vector (camera.position, 0, 9, 0);
  assert_vector (camera.target, 1, 2, 3);
  g_assert_cmpfloat (camera.height, ==, 3);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/camera/frame", test_frame);
  g_test_add_func ("/camera/cone", test_cone);
  g_test_add_func ("/camera/framing", test_framing);
  g_test_add_func ("/camera/defaults", test_defaults);
  return g_test_run ();
}
