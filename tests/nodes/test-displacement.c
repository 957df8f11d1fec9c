/* Displacement's outputs, normal maps and messages. */
#include "core/cpu/cpu-renderer.h"
#include "tests/support/shading.h"

#define GREY(x) x, x, x

/* The material's slots, then the other nodes. The node `at` gives coordinates. */
static InlayDocument *
material (const char *slots, const char *nodes)
{
  return test_document (
      "'nodes': {'m': {'type': 'material', 'inputs': {%s}}, %s, 'at': {'type': 'coordinates'}}",
      slots, nodes);
}

#define assert_material(slots, nodes, field, ...)                                                  \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autoptr (InlayDocument) document = material (slots, nodes);                                  \
    g_autoptr (GArray) ways = test_probe_at (document, 0.25f, 0.5f);                               \
                                                                                                   \
    assert_probed (ways, field, __VA_ARGS__);                                                      \
  }                                                                                                \
  G_STMT_END

#define RAMP "'d': {'type': 'displace', 'inputs': {'height': {'from': 'at.x'}, 'scale': 0.75}}"

static void
test_outputs (void)
{
  assert_material ("'color': {'from': 'd.offset'}", RAMP, emission, GREY (0.1875f));
  assert_material ("'color': {'from': 'd.position'}", RAMP, emission, 0.25f, 0.5f, 0.1875f);
  assert_material ("'color': {'from': 'd.normal'}", RAMP, emission, -0.6f, 0, 0.8f);
  assert_material ("'color': {'from': 'd.flatness'}", RAMP, emission, GREY (0.8f));
}

/* On a ball of radius 1, raised by 1, a step along the tangent is twice as long: a height that
 * rises by 1.5 for each metre of the ball rises by 0.75 for each of the moved surface. */
static void
test_curvature (void)
{
  g_autoptr (InlayDocument) document = material (
      "'displacement': {'from': 'd'}",
      "'d': {'type': 'displace', 'inputs': {'height': {'from': 'h'}, 'moves_surface': true}},"
      "'h': {'type': 'mix', 'inputs': {'a': 1, 'b': 2.5, 't': {'from': 'at.x'}}}");
  InlayProbePoint point = inlay_probe_point_on_patch (0, 0);

  point.inputs[INLAY_POINT_NORMAL_SLOPES] = point.inputs[INLAY_POINT_NORMAL_SLOPES + 4] = 1;

  g_autoptr (GArray) ways = test_probe (document, NULL, 0, &point, 1);

  assert_probed (ways, normal, -0.6f, 0, 0.8f);
  assert_probed (ways, height, 1);
}

/* (x, y, 0) goes to (2x, y, 1.5x), at half strength under a decal. */
static void
test_vector (void)
{
  static const char nodes[] =
      "'d': {'type': 'displace', 'inputs': {'vector': {'from': 'v'}, 'scale': 0.5, "
      "'moves_surface': true}},"
      "'v': {'type': 'multiply', 'inputs': {'a': {'from': 'at.x'}, 'b': [2, 0, 3]}},"
      "'half': {'type': 'decal', 'inputs': {'selector': 0.5, 'decal_displacement': {'from': 'd'}}}";
  g_autoptr (InlayDocument) halved = material ("'reflectance': {'from': 'half'}", nodes);
  g_autoptr (InlayDocument) bump = material ("'displacement': {'from': 'd'}", RAMP);
  g_autoptr (InlayProgram) program = test_compile (halved, INLAY_COMPILE_EDITABLE);
  g_autoptr (InlayProgram) shift = inlay_program_keep_shift (program);
  g_autoptr (InlayProgram) still = test_compile (bump, INLAY_COMPILE_EDITABLE);
  const InlayProbePoint point = inlay_probe_point_on_patch (0.25f, 0.5f);
  InlayProbeOutputs outputs;

  assert_material ("'displacement': {'from': 'd'}", nodes, normal, -0.6f, 0, 0.8f);
  g_assert_true (shift->moves);
  g_assert_false (still->moves);
  inlay_cpu_probe (shift, inlay_cpu_get_isa (), &point, 1, &outputs);
  g_assert_cmpfloat (outputs.outputs[INLAY_SURFACE_SHIFT], ==, 0.125);
  g_assert_cmpfloat (outputs.outputs[INLAY_SURFACE_SHIFT + 2], ==, 0.1875);
}

/* The map's normal is (0.48, 0.64, 0.6). */
#define NORMAL_MAP(inputs, space)                                                                  \
  "'displacement': {'from': 'n'}, 'texture_space': {'from': 's'}",                                 \
      "'n': {'type': 'normal_map', 'inputs': {'map': [0.74, 0.82, 0.8]" inputs "}},"               \
      "'s': {'type': 'planar_space', 'inputs': {" space "}}"

static void
check_normal (const char *slots, const char *nodes, float x, float y)
{
  assert_material (slots, nodes, normal, x, y, 0.6f);
}

static void
test_normal_map (void)
{
  check_normal (NORMAL_MAP ("", "'size': [5, 0.1]"), 0.48f, 0.64f);
  check_normal (NORMAL_MAP (", 'convention': 'directx'", ""), 0.48f, -0.64f);
  check_normal (NORMAL_MAP ("", "'up': [1, 0, 0]"), 0.64f, -0.48f);
  check_normal (NORMAL_MAP ("", "'size': [-1, 1]"), -0.48f, 0.64f);
  check_normal (NORMAL_MAP ("", "'size': [0, 0]"), 0.48f, 0.64f);
}

/* A slope of 0.75 in uv has the normal (-0.6, 0, 0.8), whatever the size of the space. */
static void
test_height_to_normal (void)
{
  assert_material (
      "'color': {'from': 'n'}, 'texture_space': {'from': 's'}",
      "'n': {'type': 'height_to_normal', 'inputs': {'height': {'from': 'at.u'}, 'scale': 0.75}},"
      "'s': {'type': 'uv_space', 'inputs': {'scale': [-4, 2]}}",
      emission, 0.2f, 0.5f, 0.9f);
}

static void
test_bend_normal (void)
{
  assert_material ("'displacement': {'from': 'n'}",
                   "'n': {'type': 'bend_normal', 'inputs': {'normal': [12, -16, 15]}}", normal,
                   0.48f, -0.64f, 0.6f);
}

static void
test_sum (void)
{
  assert_material ("'displacement': {'from': 's'}",
                   RAMP ", 's': {'type': 'add_displacement', 'inputs': {'a': 2, 'b': {'from': "
                        "'d'}, 'amount': {'from': 'four'}}},"
                        "'four': {'type': 'multiply', 'inputs': {'a': {'from': 'at.x'}, 'b': 4}}",
                   normal, -0.6f, 0, 0.8f);
}

#define PUBLISH(node, name, value, displacement)                                                   \
  "'" node "': {'type': 'publish', 'inputs': {'name': '" name "', 'value': " value                 \
  ", 'displacement': " displacement "}},"
#define ASK(name) "'ask': {'type': 'message', 'inputs': {'name': '" name "', 'fallback': 7}}"
#define CHAIN                                                                                      \
  PUBLISH ("p", "first", "[1, 2, 3]", "{'from': 'q'}") PUBLISH ("q", "second", "4", "0.5")

static void
test_messages (void)
{
  assert_material ("'displacement': {'from': 'p'}, 'color': {'from': 'ask'}", CHAIN ASK ("first"),
                   emission, 1, 2, 3);
  assert_material ("'displacement': {'from': 'p'}, 'color': {'from': 'ask'}", CHAIN ASK ("second"),
                   emission, GREY (4));
  assert_material ("'displacement': {'from': 'p'}, 'color': {'from': 'ask'}", CHAIN ASK ("third"),
                   emission, GREY (7));
  assert_material ("'displacement': {'from': 'p'}, 'color': {'from': 'ask.found'}",
                   CHAIN ASK ("second"), emission, GREY (1));
  assert_material ("'color': {'from': 'ask.found'}", CHAIN ASK ("second"), emission, GREY (0));
  /* A displacement does not hear itself. */
  assert_material ("'displacement': {'from': 'p'}",
                   PUBLISH ("p", "own", "1", "{'from': 'ask'}") ASK ("own"), height, 7);
}

/* The material, the base and the decal publish 0.1, 0.2 and 0.3 under one name. */
static void
check_scope (const char *decal_inputs, float expected)
{
  g_autofree char *nodes = g_strdup_printf (
      PUBLISH ("outer", "x", "0.1", "0") PUBLISH ("base", "x", "0.2", "0")
          PUBLISH ("own", "x", "0.3", "0") PUBLISH ("where", "x", "{'from': 'at.u'}", "0")
              ASK ("x") ","
                        "'small': {'type': 'uv_space', 'inputs': {'scale': [0.1, 0.1]}},"
                        "'d': {'type': 'decal', 'inputs': {%s}}",
      decal_inputs);

  g_test_message ("%s", decal_inputs);
  assert_material ("'displacement': {'from': 'outer'}, 'reflectance': {'from': 'd'}", nodes,
                   emission, GREY (expected));
}

#define BASE "'base_displacement': {'from': 'base'},"
#define OWN "'decal_displacement': {'from': 'own'},"

static void
test_message_scopes (void)
{
  check_scope (BASE OWN "'selector': 1, 'decal_color': {'from': 'ask'}", 0.3f);
  check_scope (BASE "'selector': 1, 'decal_color': {'from': 'ask'}", 0.2f);
  check_scope ("'decal_displacement': 1, 'selector': 1, 'decal_color': {'from': 'ask'}", 0.1f);
  check_scope (BASE OWN "'selector': 0, 'base_color': {'from': 'ask'}", 0.2f);
  check_scope (OWN "'selector': 0, 'base_color': {'from': 'ask'}", 0.1f);
  check_scope (BASE OWN "'selector': {'from': 'ask'}, 'base_color': 0", 0.2f);
  check_scope (OWN "'selector': {'from': 'ask'}, 'base_color': 0", 0.1f);
  /* The value is in the base's space, though it is read in the decal's. */
  check_scope ("'base_displacement': {'from': 'where'}, 'decal_texture_space': {'from': 'small'},"
               "'selector': 1, 'decal_color': {'from': 'ask'}",
               0.25f);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/displacement/outputs", test_outputs);
  g_test_add_func ("/displacement/curvature", test_curvature);
  g_test_add_func ("/displacement/vector", test_vector);
  g_test_add_func ("/displacement/normal-map", test_normal_map);
  g_test_add_func ("/displacement/height-to-normal", test_height_to_normal);
  g_test_add_func ("/displacement/bend-normal", test_bend_normal);
  g_test_add_func ("/displacement/sum", test_sum);
  g_test_add_func ("/displacement/messages", test_messages);
  g_test_add_func ("/displacement/message-scopes", test_message_scopes);
  return test_run ();
}
