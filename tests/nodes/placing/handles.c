/* The handles say where the compiled space really is. */
#include "core/placing/handles.h"
#include "core/graph/commands.h"
#include "nodes/nodes.h"
#include "tests/nodes/placing/fixture.h"

static void
assert_near (const vec3 actual, double x, double y, double z, double tolerance)
{
  if (!(inlay_vec_length (inlay_vec_sub (inlay_vec_load (actual), inlay_vec (x, y, z))) <=
        tolerance))
    g_test_fail_printf ("(%g, %g, %g) is not (%g, %g, %g)", actual[0], actual[1], actual[2], x, y,
                        z);
}

static InlayProbeResult
probe_space (const InlayScene *scene, InlayProgram *program, InlayVec position)
{
  InlayProbeResult result;
  InlayProbePoint point;
  guint material;
  vec3 at;

  inlay_vec_store (position, at);
  inlay_probe_point_in_scene (scene, at, &point, &material);
  inlay_probe (program, INLAY_BACKEND_CPU, &point, 1, &result, NULL);
  return result;
}

static void
test_follow (gconstpointer data)
{
  const InlayNodeType *type = data;
  const gboolean is_uv = type->form == INLAY_FORM_UV;
  g_autoptr (InlayDocument) document = space_document (
      type->name, type->form == INLAY_FORM_CONE ? "'taper': 7.125" : "", "{'mesh': 'flask'}");
  g_autoptr (InlayScene) scene = test_scene (document);
  const InlayNode *node = inlay_document_find_node (document, "space");
  InlayMesh *mesh = scene->objects[0].mesh;
  const vec3 click = { 0.0365f * sinf (0.3f), -0.025f, 0.0365f * cosf (0.3f) };
  InlaySpaceHandles handles;

  inlay_space_scale (document, node, is_uv ? 0.1 : 0.02, is_uv ? 0.05 : 0.01);
  inlay_space_move (document, node, mesh, click);
  inlay_space_turn (document, node, 30);
  g_assert_true (inlay_space_get_handles (document, node, mesh, &handles));
  assert_near (handles.center, click[0], click[1], click[2], 1e-4);
  g_assert_cmpfloat_with_epsilon (handles.right[1], handles.turns ? 0.5 : 0,
                                  0.06 + 0.04 * (type->form == INLAY_FORM_SPHERE));

  g_autoptr (InlayProgram) program = inlay_compile_on_mesh (document, node, 0, mesh, NULL, 0, NULL);
  g_autoptr (GArray) outline = inlay_space_trace_outline (document, node, mesh);
  const InlayVec aside = inlay_vec_mad (inlay_vec_load (handles.right), handles.size[0] / 20,
                                        inlay_vec_load (handles.center));

  assert_near (probe_space (scene, program, aside).emission, 0.55, 0.5, 0, 0.03);
  g_assert_cmpuint (outline->len, >=, 8);
  for (guint i = 0; i < outline->len; i += 7) {
    const InlayProbeResult uv =
        probe_space (scene, program, inlay_vec_load (g_array_index (outline, vec3, i)));

    g_assert_cmpfloat_with_epsilon (MAX (fabs (uv.emission[0] - 0.5), fabs (uv.emission[1] - 0.5)),
                                    0.5, 1e-3);
  }
}

static double
read_input (const InlayNode *node, const char *name, guint part)
{
  return inlay_node_get_input (node, name)->numbers[part];
}

/* The flask lies on its side, so its axis is -Z, and its taper is atan (1/8). */
static void
test_fit_cone (void)
{
  g_autoptr (InlayDocument) document =
      space_document ("conical_space", "'size': [0.04, 0.03], 'up': [0, 1, -0.2]",
                      "{'mesh': 'flask', 'up_axis': 'z'}");
  g_autoptr (InlayScene) scene = test_scene (document);
  const InlayNode *node = inlay_document_find_node (document, "space");

  g_assert_true (
      inlay_space_fit (document, node, scene->objects[0].mesh, (vec3){ 0.0365f, 0, 0.025f }));
  g_assert_cmpfloat_with_epsilon (read_input (node, "radius", 0), 0.0365, 1e-5);
  g_assert_cmpfloat_with_epsilon (read_input (node, "taper", 0), 7.125, 0.01);
  g_assert_cmpfloat_with_epsilon (read_input (node, "up", 2), -1, 1e-5);
  g_assert_cmpfloat_with_epsilon (read_input (node, "origin", 2), 0.025, 1e-5);
  inlay_document_undo (document);
  g_assert_false (inlay_document_can_undo (document));
}

static void
check_fit (const char *inputs, const char *object, const vec3 click, double radius,
           Expected expected)
{
  g_autoptr (InlayDocument) document = space_document ("cylindrical_space", inputs, object);
  g_autoptr (InlayScene) scene = test_scene (document);
  const InlayNode *node = inlay_document_find_node (document, "space");

  g_assert_cmpint (inlay_space_fit (document, node, scene->objects[0].mesh, click), ==, radius > 0);
  g_assert_cmpfloat_with_epsilon (read_input (node, "radius", 0), radius, 1e-5);
  check_document (document, &expected, 1, 0.01);
}

static void
test_fit_cylinder (void)
{
  /* A label smaller than a facet, on normals that point inwards. */
  write_tube (40, 40, 500, 12, TRUE);
  check_fit ("'size': [0.004, 0.004]", TUBE, (vec3){ 0, 0.1f, 0.04f }, 0.04,
             (Expected){ { 0.000966, 0.101, 0.0386 }, 1, 0.75, 0.75 });
  /* From inside the mug, the right is towards +X on its far wall. */
  check_fit ("'size': [0.02, 0.02]", "{'mesh': 'mug'}", (vec3){ 0, 0.03f, -0.038f }, 0.038,
             (Expected){ { 0.005, 0.035, -0.0377 }, 1, 0.75, 0.75 });
  /* This one would hang over the lip. */
  check_fit ("'size': [0.04, 0.04]", "{'mesh': 'mug'}", (vec3){ 0, 0.03f, 0.04f }, 0.04,
             (Expected){ { 0.04 * sin (0.25), 0.02, 0.04 * cos (0.25) }, 1, 0.75, 0.25 });
  check_fit ("", "{'mesh': 'cube'}", (vec3){ 0, 0, 1 }, 0, (Expected){ { 0, 0, 1 }, 1, 0.5, 0.5 });
}

/* Moves the space to @position, and checks which way its image's top then points. */
static void
assert_top_after_move (InlayDocument *document, const vec3 position, double x, double y, double z)
{
  g_autoptr (InlayScene) scene = test_scene (document);
  const InlayNode *node = inlay_document_find_node (document, "space");
  InlaySpaceHandles handles;

  inlay_space_move (document, node, scene->objects[0].mesh, position);
  g_assert_true (inlay_space_get_handles (document, node, scene->objects[0].mesh, &handles));
  assert_near (handles.up, x, y, z, 1e-4);
}

static void
test_keep_slant (void)
{
  static const char *const types[] = { "planar_space", "sticker_space" };

  for (guint i = 0; i < G_N_ELEMENTS (types); i++) {
    g_autoptr (InlayDocument) slanted =
        space_document (types[i], "'origin': [0, 0, 1], 'size': [0.1, 0.1], 'up': [-0.6, 0.8, 0]",
                        "{'mesh': 'cube'}");
    g_autoptr (InlayDocument) upright =
        space_document (types[i], "'origin': [0, 0, 1], 'size': [0.1, 0.1]", "{'mesh': 'cube'}");

    assert_top_after_move (slanted, (vec3){ 1, 0, 0 }, 0, 0.8, 0.6);
    assert_top_after_move (slanted, (vec3){ -1, 0, 0 }, 0, 0.8, -0.6);
    assert_top_after_move (slanted, (vec3){ 0, 1, 0 }, 0.8, 0, -0.6);
    assert_top_after_move (slanted, (vec3){ 0, 0, 1 }, 0.8, 0.6, 0);
    assert_top_after_move (upright, (vec3){ 0, 1, 0 }, 0, 0, -1);
    assert_top_after_move (upright, (vec3){ 1, 0, 0 }, 0, 1, 0);
  }
}

static void
test_driven_inputs (void)
{
  g_autoptr (InlayDocument) document = test_document (
      "'parameters': {'spot': {'type': 'vector', 'value': [0, 0, 1]}}, 'nodes': {"
      "'set': {'type': 'sticker_space', 'inputs': {'origin': {'parameter': 'spot'}}},"
      "'sum': {'type': 'add'}, 'linked': {'type': 'planar_space', 'inputs': {'size': {'from': "
      "'sum'}}}}");
  g_autoptr (InlayAssets) assets = inlay_assets_new ();
  g_autoptr (InlayMesh) mesh =
      inlay_assets_get_mesh (assets, "cube", &INLAY_MESH_OPTIONS_DEFAULT, NULL);
  InlaySpaceHandles handles;

  inlay_space_move (document, inlay_document_find_node (document, "set"), mesh,
                    (vec3){ 1, 0.3f, 0 });
  g_assert_cmpfloat (inlay_document_get_parameter (document, 0).value.numbers[1], ==, 0.3);
  g_assert_false (inlay_space_get_handles (document, inlay_document_find_node (document, "linked"),
                                           mesh, &handles));
  g_assert_false (inlay_space_get_handles (document, inlay_document_find_node (document, "sum"),
                                           mesh, &handles));
}

void
add_handle_tests (void)
{
  const InlayRegistry *registry = inlay_nodes_get_registry ();

  for (guint i = 0; i < registry->n_types; i++) {
    g_autofree char *path = g_strconcat ("/handles/follow/", registry->types[i]->name, NULL);

    if (registry->types[i]->form != INLAY_FORM_NONE)
      g_test_add_data_func (path, registry->types[i], test_follow);
  }
  g_test_add_func ("/handles/fit-cone", test_fit_cone);
  g_test_add_func ("/handles/fit-cylinder", test_fit_cylinder);
  g_test_add_func ("/handles/keep-slant", test_keep_slant);
  g_test_add_func ("/handles/driven-inputs", test_driven_inputs);
}
