#include "nodes/nodes.h"
#include "tests/app/cli/program.h"

static void
test_lists_all (void)
{
  const InlayRegistry *registry = inlay_nodes_get_registry ();
  g_autofree char *text = run_quietly ("inlay nodes");
  g_autofree char *out = run_quietly ("inlay nodes --format json");
  g_autoptr (json_object) json = parse_json (out);
  json_object *list = json_object_object_get (json, "nodes");

  g_assert_cmpuint (json_object_array_length (list), ==, registry->n_types);
  for (guint i = 0; i < registry->n_types; i++) {
    const InlayNodeType *type = registry->types[i];
    json_object *entry = json_object_array_get_idx (list, i);
    g_autofree char *row = g_strdup_printf ("\n  %s ", type->name);

    assert_contains (text, row);
    g_assert_cmpstr (json_object_get_string (json_object_object_get (entry, "name")), ==,
                     type->name);
    g_assert_cmpuint (json_object_array_length (json_object_object_get (entry, "inputs")), ==,
                      type->n_inputs);
    g_assert_cmpuint (json_object_array_length (json_object_object_get (entry, "outputs")), ==,
                      type->n_outputs);
  }
}

static void
assert_input_fact (const char *type, const char *input, const char *fact, const char *expected)
{
  int index =
      inlay_node_type_find_input (inlay_registry_find (inlay_nodes_get_registry (), type), input);
  g_autofree char *line = g_strdup_printf ("inlay nodes %s --format json", type);
  g_autofree char *pointer = g_strdup_printf ("/nodes/0/inputs/%d/%s", index, fact);
  g_autofree char *out = run_quietly (line);
  g_autoptr (json_object) json = parse_json (out);

  assert_json (json, pointer, expected);
}

static void
test_facts (void)
{
  assert_input_fact ("pbr", "roughness", "default", "0.3");
  assert_input_fact ("pbr", "color", "slot", "true");
  assert_input_fact ("pbr", "color", "default", "null");
  assert_input_fact ("planar_space", "size", "default", "[1,1]");
  assert_input_fact ("planar_space", "clip", "default", "true");
  assert_input_fact ("planar_space", "max_angle", "unit", "'degrees'");
  assert_input_fact ("image", "wrap", "choices", "['repeat','clamp','mirror','clip']");
  assert_input_fact ("image", "file", "optional_if", "'optional'");
}

static void
test_one_type (void)
{
  g_autofree char *text = run_quietly ("inlay nodes image");

  assert_contains (text, "\n  wrap (choice: repeat, clamp, mirror, clip) = \"repeat\"\n");
  assert_contains (text, "\n  alpha (float)\n");
  assert_refused ("inlay nodes imgae", 2, "Did you mean “image”?");
  assert_refused ("inlay nodes --format yaml", 2, "“yaml”");
}

static void
test_reference_is_current (void)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "..", "docs", "nodes.md", NULL);
  g_autofree char *generated = run_quietly ("inlay nodes --format markdown");
  g_autofree char *page = NULL;

  g_assert_true (g_file_get_contents (path, &page, NULL, NULL));
  if (!g_str_equal (page, generated))
    g_test_fail_printf ("Run: LC_ALL=C build-aux/run nodes --format markdown > docs/nodes.md");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/cli/nodes/lists-all", test_lists_all);
  g_test_add_func ("/cli/nodes/facts", test_facts);
  g_test_add_func ("/cli/nodes/one-type", test_one_type);
  g_test_add_func ("/cli/nodes/reference-is-current", test_reference_is_current);
  return g_test_run ();
}
