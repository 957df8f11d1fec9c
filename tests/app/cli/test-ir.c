#include "tests/app/cli/program.h"

static void
write_materials (void)
{
  write_document (
      "a.inlay", "{'inlay': 1, 'parameters': {'grey': {'type': 'float', 'value': 0.625}},"
                 " 'nodes': {'a': {'type': 'material', 'inputs': {'color': {'parameter': 'grey'}}},"
                 "           'b': {'type': 'material', 'inputs': {'color': 0.375}}}}");
}

static void
test_final (void)
{
  g_autofree char *first = NULL;
  g_autofree char *second = NULL;
  g_autofree char *changed = NULL;

  write_materials ();
  first = run_quietly ("inlay ir a.inlay");
  second = run_quietly ("inlay ir a.inlay --material b");
  changed = run_quietly ("inlay ir a.inlay --set grey=0.375");
  assert_contains (first, "0.625");
  assert_contains (second, "0.375");
  g_assert_cmpstr (changed, ==, second);
}

static void
test_shared (void)
{
  g_autofree char *dim = NULL;
  g_autofree char *bright = NULL;
  g_autofree char *black = NULL;

  write_document (
      "a.inlay",
      "{'inlay': 1, 'parameters': {'k': {'type': 'float', 'value': 0.1}}, 'nodes': {"
      "'m': {'type': 'material', 'inputs': {'reflectance': {'from': 's'}}},"
      "'s': {'type': 'super_shader', 'inputs': {'diffuse': 0.5, 'reflect': {'parameter': 'k'}}}}}");
  dim = run_quietly ("inlay ir a.inlay --format glsl --shared");
  bright = run_quietly ("inlay ir a.inlay --format glsl --shared --set k=1");
  black = run_quietly ("inlay ir a.inlay --format glsl --shared --set k=0");
  g_assert_cmpstr (dim, ==, bright);
  assert_contains (dim, "mirror");
  g_assert_null (strstr (black, "mirror"));
}

static void
test_editable_glsl (void)
{
  g_autofree char *final = NULL;
  g_autofree char *editable = NULL;
  g_autofree char *changed = NULL;

  write_materials ();
  final = run_quietly ("inlay ir a.inlay --format glsl");
  editable = run_quietly ("inlay ir a.inlay --format glsl --editable");
  changed = run_quietly ("inlay ir a.inlay --format glsl --editable --set grey=0.125");
  assert_contains (final, "0.625");
  assert_contains (editable, ";\n}");
  g_assert_null (strstr (editable, "0.625"));
  g_assert_cmpstr (changed, ==, editable);
}

static void
test_no_material (void)
{
  write_materials ();
  write_document ("none.inlay", "{'inlay': 1, 'nodes': {'paint': {'type': 'matte'}}}");
  assert_refused ("inlay ir a.inlay --material other", 2, "“a”, “b”");
  assert_refused ("inlay ir none.inlay --material paint", 2, "no material “paint”");
  assert_refused ("inlay ir none.inlay", 1, "has no material");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/cli/ir/final", test_final);
  g_test_add_func ("/cli/ir/shared", test_shared);
  g_test_add_func ("/cli/ir/editable-glsl", test_editable_glsl);
  g_test_add_func ("/cli/ir/no-material", test_no_material);
  return g_test_run ();
}
