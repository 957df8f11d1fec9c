#include "tests/core/graph/fixture.h"

#define assert_doubles(found, ...)                                                                 \
  g_assert_cmpmem ((found), sizeof (found), ((const double[]){ __VA_ARGS__ }), sizeof (found))

static InlayDocument *
parse_scene (const char *scene)
{
  g_autofree char *text = g_strdup_printf (
      "{'inlay': 1, 'nodes': {'a': {'type': 'material'}, 'b': {'type': 'material'}}, 'scene': %s}",
      scene);

  return fixture_parse (text, NULL);
}

static void
test_nothing_given (void)
{
  g_autoptr (InlayDocument) document = parse_scene ("{'lights': []}");
  const InlaySceneSettings *scene = inlay_document_get_scene (document);

  g_assert_null (scene->objects);
  g_assert_cmpuint (scene->lights->len, ==, 0);
  g_assert_false (scene->camera.has_position || scene->has_environment || scene->has_background);
  g_assert_cmpfloat (scene->camera.fov, ==, 40);
  assert_doubles (scene->camera.up, 0, 1, 0);
  g_assert_cmpstr (inlay_node_get_name (inlay_document_get_first_material (document)), ==, "a");
}

static void
test_objects (void)
{
  g_autoptr (InlayDocument) document = parse_scene (
      "{'objects': [{'mesh': 'can.stl', 'material': 'b', 'position': [1, 2, 3], 'scale': 2,"
      " 'rotation': [0, 90, 0], 'unit': 'in', 'up_axis': 'Z', 'smooth_angle': 5,"
      " 'flip_normals': true}, {'materials': {'Lid': 'a'}, 'scale': [1, 0, 1]}]}");
  const GArray *objects = inlay_document_get_scene (document)->objects;
  const InlayObjectSettings *can = &g_array_index (objects, InlayObjectSettings, 0);
  const InlayObjectSettings *plain = &g_array_index (objects, InlayObjectSettings, 1);

  g_assert_cmpstr (can->mesh, ==, "can.stl");
  assert_doubles (can->position, 1, 2, 3);
  assert_doubles (can->rotation, 0, 90, 0);
  assert_doubles (can->scale, 2, 2, 2);
  g_assert_cmpfloat (can->mesh_options.unit, ==, 0.0254);
  g_assert_cmpint (can->mesh_options.up_axis, ==, INLAY_UP_AXIS_Z);
  g_assert_cmpfloat (can->mesh_options.smooth_angle, ==, 5);
  g_assert_true (can->mesh_options.flip_normals);

  g_assert_cmpstr (plain->mesh, ==, "sphere");
  assert_doubles (plain->scale, 1, 1, 1);
  g_assert_cmpfloat (plain->mesh_options.smooth_angle, ==, 30);
  g_assert_cmpstr (g_array_index (plain->bindings, InlayMaterialBinding, 0).part, ==, "Lid");
  g_assert_cmpstr (inlay_node_get_name (inlay_document_get_first_material (document)), ==, "b");
}

static void
test_view_and_light (void)
{
  g_autoptr (InlayDocument) document =
      parse_scene ("{'camera': {'position': [0, 0, 4], 'height': 2}, 'background': [1, 2, 3, 0.5],"
                   " 'lights': [{'type': 'sun', 'direction': [1, 1, 0], 'color': '#FF0000',"
                   " 'intensity': 2}], 'environment': {'file': 'sky.exr'}}");
  const InlaySceneSettings *scene = inlay_document_get_scene (document);
  const InlayLightSettings *sun = &g_array_index (scene->lights, InlayLightSettings, 0);

  g_assert_true (scene->camera.has_position && !scene->camera.has_target);
  g_assert_cmpfloat (scene->camera.height, ==, 2);
  assert_doubles (scene->background, 1, 2, 3, 0.5);
  assert_doubles (sun->direction, 1, 1, 0);
  assert_doubles (sun->color, 1, 0, 0);
  g_assert_cmpfloat (sun->intensity, ==, 2);
  g_assert_true (scene->has_environment);
  g_assert_cmpstr (scene->environment.file, ==, "sky.exr");
  assert_doubles (scene->environment.color, 1, 1, 1);
}

static void
test_lamps (void)
{
  g_autoptr (InlayDocument) document =
      parse_scene ("{'lights': [{'type': 'spot', 'position': [1, 2, 3], 'angle': 20},"
                   " {'type': 'area', 'size': 2, 'target': [0, 1, 0]}], 'backplate': 'room.jpg'}");
  const InlaySceneSettings *scene = inlay_document_get_scene (document);
  const InlayLightSettings *lights = &g_array_index (scene->lights, InlayLightSettings, 0);

  g_assert_cmpint (lights[0].type, ==, INLAY_LIGHT_SPOT);
  assert_doubles (lights[0].position, 1, 2, 3);
  g_assert_cmpfloat (lights[0].angle, ==, 20);
  g_assert_cmpint (lights[1].type, ==, INLAY_LIGHT_AREA);
  assert_doubles (lights[1].size, 2, 2);
  assert_doubles (lights[1].target, 0, 1, 0);
  g_assert_cmpstr (scene->backplate, ==, "room.jpg");
}

static void
test_editing (void)
{
  g_autoptr (InlayDocument) document = inlay_document_new (fixture_get_registry ());

  inlay_document_set_scene_value (document, "background", inlay_value_string ("#0000ff"));
  assert_doubles (inlay_document_get_scene (document)->background, 0, 0, 1, 1);

  inlay_document_set_scene_value (document, "objects/1/mesh", inlay_value_string ("cube"));
  inlay_document_set_scene_value (document, "objects/1/materials/7", inlay_value_string ("a"));
  g_assert_cmpuint (inlay_document_get_scene (document)->objects->len, ==, 2);

  inlay_document_set_scene_value (document, "objects/0", (InlayValue){ 0 });
  g_assert_cmpstr (inlay_document_get_scene_value (document, "objects/0/mesh")->text, ==, "cube");
  g_assert_cmpstr (inlay_document_get_scene_value (document, "objects/0/materials/7")->text, ==,
                   "a");
  g_assert_cmpint (inlay_document_get_scene_value (document, "objects/1")->kind, ==,
                   INLAY_VALUE_UNSET);

  inlay_document_undo (document);
  g_assert_cmpuint (inlay_document_get_scene (document)->objects->len, ==, 2);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/scene-settings/nothing-given", test_nothing_given);
  g_test_add_func ("/scene-settings/objects", test_objects);
  g_test_add_func ("/scene-settings/view-and-light", test_view_and_light);
  g_test_add_func ("/scene-settings/lamps", test_lamps);
  g_test_add_func ("/scene-settings/editing", test_editing);
  return g_test_run ();
}
