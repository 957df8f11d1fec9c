#include <cglm/mat4.h>

#include "tests/core/scene/scene-fixture.h"

#define MATERIALS "'a': {'type': 'material'}, 'b': {'type': 'material'}, 'c': {'type': 'matte'}"

static const char *
worn (const InlayScene *scene, guint object, guint part)
{
  return scene->materials[scene->objects[object].materials[part]].name;
}

static void
test_studio (void)
{
  g_autoptr (InlayScene) scene = scene_from_json (MATERIALS, "");
  g_autoptr (InlayScene) bare = scene_from_json ("", "");
  g_autoptr (InlayEnvironment) studio = inlay_environment_get_studio ();
  const double length = sqrt (1.125);

  g_assert_cmpuint (scene->n_objects, ==, 1);
  g_assert_cmpuint (scene->n_materials, ==, 1);
  g_assert_cmpstr (worn (scene, 0, 0), ==, "a");
  assert_vector (scene->low, -1, -1, -1);
  g_assert_cmpuint (scene->n_suns, ==, 1);
  assert_vector (scene->suns[0].direction, -0.45 / length, 0.75 / length, 0.6 / length);
  assert_vector (scene->suns[0].irradiance, 1.3, 1.3, 1.3);
  g_assert_true (scene->environment == studio);
  assert_vector (scene->environment_color, 1, 1, 1);
  g_assert_false (scene->has_background);

  g_assert_null (worn (bare, 0, 0));
  g_assert_true (bare->materials[0].program->opaque);
}

static void
test_listed_are_the_only_ones (void)
{
  g_autoptr (InlayScene) scene = scene_from_json (MATERIALS, "'objects': [], 'lights': []");

  g_assert_cmpuint (scene->n_objects, ==, 0);
  g_assert_cmpuint (scene->n_materials, ==, 0);
  g_assert_cmpuint (scene->n_suns, ==, 0);
}

static void
test_light (void)
{
  g_autoptr (InlayScene) scene = scene_from_json (
      "", "'lights': [{'direction': [0, 3, 4], 'color': [1, 0.5, 0], 'intensity': 2}],"
          "'environment': {'color': [0.1, 0.2, 0.3]}, 'background': [1, 0.5, 0, 0.5]");
  g_autoptr (InlayScene) unreadable = scene_from_json ("", "'environment': {'file': 'no.hdr'}");
  g_autoptr (InlayEnvironment) white = inlay_environment_get_white ();
  g_autoptr (InlayEnvironment) studio = inlay_environment_get_studio ();

  assert_vector (scene->suns[0].direction, 0, 0.6, 0.8);
  assert_vector (scene->suns[0].irradiance, 2, 1, 0);
  g_assert_true (scene->environment == white);
  assert_vector (scene->environment_color, 0.1, 0.2, 0.3);
  g_assert_true (scene->has_background);
  assert_vector (scene->background, 0.5, 0.25, 0);
  g_assert_cmpfloat (scene->background[3], ==, 0.5);
  g_assert_true (unreadable->environment == studio);
}

static void
test_placement (void)
{
  g_autoptr (InlayScene) scene = scene_from_json (
      "", "'objects': [{'mesh': 'cube', 'scale': [1, 2, -3], 'rotation': [90, 90, 180],"
          "             'position': [10, 20, 30]}]");
  mat4 to_world, to_object, product;
  vec3 corner;

  /* (1, 2, -3) turns about X to (1, 3, 2), about Y to (2, 3, -1), and about Z to (-2, -3, -1). */
  object_to_world (&scene->objects[0], GLM_VEC3_ONE, corner);
  assert_vector (corner, 8, 17, 29);
  assert_vector (scene->low, 8, 17, 29);
  assert_vector (scene->high, 12, 23, 31);

  memcpy (to_world, scene->objects[0].to_world, sizeof to_world);
  memcpy (to_object, scene->objects[0].to_object, sizeof to_object);
  glm_mat4_mul (to_object, to_world, product);
  for (guint i = 0; i < 16; i++)
    g_assert_cmpfloat_with_epsilon (product[i / 4][i % 4], i / 4 == i % 4, 1e-5);
}

static void
test_objects_left_out (void)
{
  g_autoptr (InlayScene) scene = scene_from_json (
      MATERIALS,
      "'objects': [{'mesh': 'absent.obj', 'material': 'a'}, {'mesh': 'cube', 'material': 'b'}]");

  g_assert_cmpuint (scene->n_objects, ==, 1);
  g_assert_cmpuint (scene->n_materials, ==, 1);
  g_assert_cmpstr (worn (scene, 0, 0), ==, "b");
}

static void
test_who_wears_what (void)
{
  g_free (test_write_file (
      "a.mtl", "newmtl x\nKd 1 0 0\nnewmtl y\nKd 1 0 0\nnewmtl z\nKd 0 1 0\nNs 9\nKs 1\n", -1));
  g_free (test_write_file ("a.obj",
                           "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl x\n"
                           "f 1 2 3\nusemtl y\nf 1 2 3\nusemtl z\nf 1 2 3\n",
                           -1));
  g_autoptr (InlayScene) scene = scene_from_json (
      MATERIALS, "'objects': [{'mesh': 'a.obj', 'material': 'b'}, {'mesh': 'a.obj'},"
                 "{'mesh': 'a.obj', 'materials': {'y': 'a', 'z': 'c'}},"
                 "{'mesh': 'a.obj', 'materials': {}}]");
  const guint *own = scene->objects[3].materials;
  const InlayProgram *red = scene->materials[own[0]].program;
  const InlayProgram *green = scene->materials[own[2]].program;

  g_assert_cmpuint (scene->n_materials, ==, 4);
  g_assert_true (scene->objects[0].mesh == scene->objects[3].mesh);
  g_assert_cmpstr (worn (scene, 0, 2), ==, "b");
  g_assert_cmpstr (worn (scene, 1, 0), ==, "b");
  g_assert_null (worn (scene, 2, 0));
  g_assert_cmpstr (worn (scene, 2, 1), ==, "a");
  g_assert_null (worn (scene, 2, 2));

  /* Equal looks are one material, and unequal ones still need only one shader. */
  g_assert_true (own[0] == own[1] && own[0] != own[2]);
  g_assert_cmpmem (red->instructions, red->n_instructions * sizeof (InlayInstruction),
                   green->instructions, green->n_instructions * sizeof (InlayInstruction));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/scene/studio", test_studio);
  g_test_add_func ("/scene/listed-are-the-only-ones", test_listed_are_the_only_ones);
  g_test_add_func ("/scene/light", test_light);
  g_test_add_func ("/scene/placement", test_placement);
  g_test_add_func ("/scene/objects-left-out", test_objects_left_out);
  g_test_add_func ("/scene/who-wears-what", test_who_wears_what);
  return g_test_run ();
}
