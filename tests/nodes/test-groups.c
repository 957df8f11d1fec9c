/* A group does what its nodes would do in its place. */
#include "core/graph/commands.h"
#include "tests/support/shading.h"

/* A round spot of paint, or with an empty `color` of the colour beneath. */
#define SPOT_NODES(base, offset, color)                                                            \
  "'space%s': {'type': 'uv_space', 'inputs': {'clip': true, 'scale': [0.1, 0.1], "                 \
  "'offset': " offset "}},"                                                                        \
  "'paint%s': {'type': 'pbr'},"                                                                    \
  "'decal%s': {'type': 'decal', 'inputs': {'base_reflectance': " base ", 'decal_color': " color    \
  ", 'decal_texture_space': {'from': 'space%s'}, 'decal_reflectance': {'from': 'paint%s'}}}"

static char *
write_spot_group (void)
{
  return g_strdup_printf (
      "'groups': {'spot': {'inputs': [{'name': 'base', 'type': 'reflectance'},"
      "  {'name': 'offset', 'type': 'vector2', 'default': [0, 0]}, "
      "  {'name': 'color', 'type': 'color'}],"
      "'outputs': [{'name': 'out', 'type': 'reflectance', 'value': {'from': 'decal'}}],"
      "'nodes': {" SPOT_NODES ("{'input': 'base'}", "{'input': 'offset'}",
                               "{'input': 'color'}") "}}}",
      "", "", "", "", "");
}

static InlayDocument *
stack_spots (guint n_spots, gboolean grouped)
{
  g_autofree char *group = write_spot_group ();
  g_autoptr (GString) nodes = g_string_new ("'decal0': {'type': 'matte'}");

  for (guint i = 1; i <= n_spots; i++) {
    g_autofree char *n = g_strdup_printf ("%u", i);

    if (grouped)
      g_string_append_printf (nodes,
                              ", 'decal%u': {'type': 'spot', 'inputs': {'base': {'from': "
                              "'decal%u'}, 'offset': [0.%u, 0.%u], 'color': [0.%u, 0, 1]}}",
                              i, i - 1, i % 8, i / 8, i);
    else
      g_string_append_printf (
          nodes, ", " SPOT_NODES ("{'from': 'decal%u'}", "[0.%u, 0.%u]", "[0.%u, 0, 1]"), n, i % 8,
          i / 8, n, n, i - 1, i, n, n);
  }
  return test_document ("%s, 'nodes': {%s, 'm': {'type': 'material', 'inputs': {"
                        "'reflectance': {'from': 'decal%u'}}}}",
                        group, nodes->str, n_spots);
}

static void
test_runs_stay_one_loop (void)
{
  g_autoptr (InlayDocument) grouped = stack_spots (64, TRUE);
  g_autoptr (InlayDocument) plain = stack_spots (64, FALSE);

  for (InlayCompileFlags flags = INLAY_COMPILE_EDITABLE; flags <= INLAY_COMPILE_FINAL; flags++) {
    g_autoptr (InlayProgram) a = test_compile (grouped, flags);
    g_autoptr (InlayProgram) b = test_compile (plain, flags);

    g_assert_cmpmem (a->instructions, a->n_instructions * sizeof *a->instructions, b->instructions,
                     b->n_instructions * sizeof *b->instructions);
  }

  g_autoptr (InlayDocument) few = stack_spots (3, TRUE);
  g_autoptr (GArray) ways = test_probe_at (few, 0.25f, 0.05f);

  assert_probed (ways, albedo, 0.2f, 0, 1);
}

static void
test_empty_slots_inherit (void)
{
  g_autofree char *group = write_spot_group ();
  g_autoptr (InlayDocument) document =
      test_document ("%s, 'nodes': {'a': {'type': 'spot'}, 'm': {'type': 'material', 'inputs': "
                     "{'color': [0.2, 0.4, 0.6], 'reflectance': {'from': 'a'}}}}",
                     group);
  g_autoptr (GArray) ways = test_probe_at (document, 0.05f, 0.05f);

  assert_probed (ways, albedo, 0.2f, 0.4f, 0.6f);
}

#define PASS(name, type)                                                                           \
  "'" name "': {'inputs': [{'name': 'x', 'type': '" type "'}],"                                    \
  "'outputs': [{'name': 'x', 'type': '" type "', 'value': {'input': 'x'}}]}"

static void
assert_value (const InlayDocument *document, const char *node, guint output, float r, float g,
              float b)
{
  const InlayProbePoint point = inlay_probe_point_on_patch (0.25f, 0.5f);
  g_autoptr (GArray) ways = test_probe (document, node, output, &point, 1);

  assert_probed (ways, emission, r, g, b);
}

/* The context's space reaches the nodes inside, and the use at the far end decodes the image. */
static void
test_context_and_decoding (void)
{
  test_write_image ("grey.png", 1, 1, (const float[]){ 0.21586f, 0.21586f, 0.21586f, 1 });

  g_autoptr (InlayDocument) document = test_document ("'groups': {" PASS (
      "pass", "color") ", 'look': {"
                       "'inputs': [{'name': 'file', 'type': 'file', 'default': 'grey.png'}],"
                       "'nodes': {'art': {'type': 'image', 'inputs': {'file': {'input': 'file'}}},"
                       "  'at': {'type': 'coordinates'}},"
                       "'outputs': [{'name': 'color', 'type': 'color', 'value': {'from': 'art'}},"
                       "  {'name': 'u', 'type': 'transparency', 'value': {'from': 'at.u'}}]}},"
                       "'nodes': {'look': {'type': 'look'},"
                       "'p': {'type': 'pass', 'inputs': {'x': {'from': 'look'}}},"
                       "'s': {'type': 'uv_space', 'inputs': {'scale': [0.5, 1]}},"
                       "'m': {'type': 'material', 'inputs': {'color': {'from': 'p'}, "
                       "'displacement': {'from': 'p'},"
                       "  'texture_space': {'from': 's'}, 'transparency': {'from': 'look.u'}}}}");
  g_autoptr (GArray) ways = test_probe_at (document, 0.4f, 0.5f);

  assert_probed (ways, emission, 0.21586f, 0.21586f, 0.21586f);
  assert_probed (ways, height, 128 / 255.0f);
  assert_probed (ways, opacity, 0.8f, 0.8f, 0.8f);
}

static void
test_ports_convert (void)
{
  g_autoptr (InlayDocument) document =
      test_document ("'groups': {" PASS ("number", "float") "," PASS ("flat", "vector2") "," PASS (
          "any", "numeric") "}, 'nodes': {'green': {'type': 'add', 'inputs': {'a': [0, 1, 0]}},"
                            "'grey': {'type': 'number', 'inputs': {'x': {'from': 'green'}}},"
                            "'pair': {'type': 'flat', 'inputs': {'x': 3}},"
                            "'same': {'type': 'any', 'inputs': {'x': {'from': 'green'}}},"
                            "'unset': {'type': 'any'},"
                            "'sum': {'type': 'add', 'inputs': {'a': {'from': 'same'}, 'b': "
                            "{'from': 'pair'}}},"
                            "'step': {'type': 'smoothstep', 'inputs': {'x': 0.5, 'high': {'from': "
                            "'unset'}}}}");

  assert_value (document, "grey", 0, 0.7152f, 0.7152f, 0.7152f);
  assert_value (document, "sum", 0, 3, 4, 0);
  /* Nothing arrives, so `high` keeps its default. */
  assert_value (document, "step", 0, 0.5f, 0.5f, 0.5f);
}

/* Settings, defaults and parameters pass down through two levels. */
static void
test_nesting (void)
{
  g_autoptr (InlayDocument) document = test_document (
      "'parameters': {'x': {'type': 'float', 'value': 0.25}}, 'groups': {"
      "'inner': {'inputs': [{'name': 'stops', 'type': 'ramp', 'default': [[0, 0], [1, 8]]},"
      "    {'name': 'mode', 'type': 'choice', 'choices': ['smooth', 'linear']}],"
      "  'nodes': {'r': {'type': 'ramp', 'inputs': {'x': {'parameter': 'x'},"
      "    'stops': {'input': 'stops'}, 'interpolation': {'input': 'mode'}}}},"
      "  'outputs': [{'name': 'color', 'type': 'color', 'value': {'from': 'r'}}]},"
      "'outer': {'inputs': [{'name': 'mode', 'type': 'text'}],"
      "  'nodes': {'a': {'type': 'inner', 'inputs': {'mode': {'input': 'mode'}}},"
      "    'b': {'type': 'inner', 'inputs': {'stops': [[0, [1, 2, 3]]]}}},"
      "  'outputs': [{'name': 'z', 'type': 'color', 'value': {'from': 'a'}},"
      "    {'name': 'b', 'type': 'color', 'value': {'from': 'b'}}]}},"
      "'nodes': {'eased': {'type': 'outer'},"
      "  'even': {'type': 'outer', 'inputs': {'mode': 'linear'}}}");

  assert_value (document, "eased", 0, 1.25f, 1.25f, 1.25f);
  assert_value (document, "eased", 1, 1, 2, 3);
  inlay_document_set_parameter (document, "x", inlay_value_number (0.75));
  assert_value (document, "even", 0, 6, 6, 6);
}

static void
test_messages_cross_groups (void)
{
  g_autoptr (InlayDocument) document = test_document ("'groups': {" PASS (
      "pass",
      "displacement") ","
                      "'send': {'inputs': [{'name': 'name', 'type': 'text', 'default': 'wet'}],"
                      "  'nodes': {'p': {'type': 'publish', 'inputs': {'name': {'input': 'name'},"
                      "    'value': [0.1, 0.2, 0.3]}}},"
                      "  'outputs': [{'name': 'out', 'type': 'displacement', 'value': {'from': "
                      "'p'}}]},"
                      "'hear': {'nodes': {'m': {'type': 'message', 'inputs': {'name': 'wet'}}},"
                      "  'outputs': [{'name': 'out', 'type': 'color', 'value': {'from': 'm'}}]}},"
                      "'nodes': {'s': {'type': 'send'}, 'h': {'type': 'hear'},"
                      "'p': {'type': 'pass', 'inputs': {'x': {'from': 's'}}},"
                      "'m': {'type': 'material', 'inputs': {'displacement': {'from': 'p'},"
                      "  'color': {'from': 'h'}}}}");
  g_autoptr (GArray) ways = test_probe_at (document, 0, 0);

  assert_probed (ways, emission, 0.1f, 0.2f, 0.3f);
}

/* The editor draws work in progress. */
static void
test_loops_still_draw (void)
{
  g_autoptr (InlayDocument) document = test_broken_document ("'groups': {" PASS (
      "pass",
      "color") ", 'self': {'nodes': {'again': {'type': 'self'}},"
               "  'outputs': [{'name': 'out', 'type': 'float', 'value': {'from': 'again'}}]}},"
               "'nodes': {'p': {'type': 'pass', 'inputs': {'x': {'from': 'p'}}}, 's': {'type': "
               "'self'},"
               "'m': {'type': 'material', 'inputs': {'color': {'from': 'p'},"
               "  'transparency': {'from': 's'}}}}");
  g_autoptr (GArray) ways = test_probe_at (document, 0, 0);

  assert_probed (ways, emission, 1, 1, 1);
  assert_probed (ways, opacity, 1, 1, 1);
}

static void
test_any_depth (void)
{
  g_autoptr (GString) groups = g_string_new (PASS ("g0", "float"));
  const guint depth = 10000;

  for (guint i = 1; i <= depth; i++)
    g_string_append_printf (groups,
                            ", 'g%u': {'inputs': [{'name': 'x', 'type': 'float'}],"
                            "'nodes': {'n': {'type': 'g%u', 'inputs': {'x': {'input': 'x'}}}},"
                            "'outputs': [{'name': 'x', 'type': 'float', 'value': {'from': 'n'}}]}",
                            i, i - 1);

  g_autoptr (InlayDocument) document = test_document (
      "'groups': {%s}, 'nodes': {'n': {'type': 'g%u', 'inputs': {'x': 7}}}", groups->str, depth);

  assert_value (document, "n", 0, 7, 7, 7);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/groups/runs-stay-one-loop", test_runs_stay_one_loop);
  g_test_add_func ("/groups/empty-slots-inherit", test_empty_slots_inherit);
  g_test_add_func ("/groups/context-and-decoding", test_context_and_decoding);
  g_test_add_func ("/groups/ports-convert", test_ports_convert);
  g_test_add_func ("/groups/nesting", test_nesting);
  g_test_add_func ("/groups/messages-cross-groups", test_messages_cross_groups);
  g_test_add_func ("/groups/loops-still-draw", test_loops_still_draw);
  g_test_add_func ("/groups/any-depth", test_any_depth);
  return test_run ();
}
