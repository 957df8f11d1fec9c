#include "tests/core/graph/fixture.h"

#define PARAMETERS                                                                                 \
  "{'inlay': 1, 'parameters': {"                                                                   \
  " 'wear': {'type': 'float', 'value': 0.4}, 'tint': {'type': 'colour', 'value': 0.5},"            \
  " 'spot': {'type': 'vector', 'value': [1, 2, 3]}, 'lax': {'type': 'boolean', 'value': true},"    \
  " 'edge': {'type': 'text', 'value': 'mirror'}, 'logo': {'type': 'file', 'value': 'a.png'}},"     \
  " 'nodes': {"                                                                                    \
  " 'coat': {'type': 'paint',"                                                                     \
  "  'inputs': {'color': {'parameter': 'tint'}, 'roughness': {'parameter': 'wear'}}},"             \
  " 'art': {'type': 'image', 'inputs': {'file': {'parameter': 'logo'},"                            \
  "  'wrap': {'parameter': 'edge'}, 'optional': {'parameter': 'lax'}}},"                           \
  " 'at': {'type': 'place', 'inputs': {'origin': {'parameter': 'spot'}}}}}"

static void
assert_numbers (InlaySource source, InlayDataType type, double x, double y, double z)
{
  g_assert_cmpint (source.kind, ==, INLAY_SOURCE_VALUE);
  g_assert_cmpint (source.type, ==, type);
  g_assert_cmpfloat_with_epsilon (source.numbers[0], x, 1e-6);
  g_assert_cmpfloat_with_epsilon (source.numbers[1], y, 1e-6);
  g_assert_cmpfloat_with_epsilon (source.numbers[2], z, 1e-6);
}

/* What @input comes to in a node of @type, if the file gives it @json. */
static InlaySource
resolve (const char *type, const char *input, const char *json)
{
  g_autofree char *text = g_strdup_printf (
      "{'inlay': 1, 'nodes': {'n': {'type': '%s', 'inputs': {'%s': %s}}, 'odd': {'type': 'odd'},"
      " 'at': {'type': 'place'}, 'sum': {'type': 'add', 'inputs': {'a': {'from': 'at'}}}}}",
      type, input, json);
  g_autoptr (InlayDocument) document = fixture_parse (text, NULL);

  return fixture_resolve (document, "n", input);
}

static void
test_defaults (void)
{
  g_autoptr (InlayDocument) document = inlay_document_new (fixture_get_registry ());

  fixture_add (document, "paint", NULL);
  fixture_add (document, "image", NULL);
  fixture_add (document, "add", NULL);
  g_assert_cmpint (fixture_resolve (document, "paint", "color").kind, ==, INLAY_SOURCE_EMPTY);
  assert_numbers (fixture_resolve (document, "paint", "roughness"), INLAY_DATA_FLOAT, 0.3, 0.3,
                  0.3);
  assert_numbers (fixture_resolve (document, "add", "b"), INLAY_DATA_FLOAT, 2, 2, 2);
  g_assert_cmpstr (fixture_resolve (document, "image", "wrap").text, ==, "repeat");
  g_assert_null (fixture_resolve (document, "image", "file").text);
}

static void
test_plain_values (void)
{
  /* sRGB 128 is ((128 / 255 + 0.055) / 1.055)^2.4, and 10 is 10 / 255 / 12.92. */
  assert_numbers (resolve ("paint", "color", "'#fF800A'"), INLAY_DATA_COLOR, 1, 0.215861, 0.003035);
  assert_numbers (resolve ("paint", "color", "0.5"), INLAY_DATA_FLOAT, 0.5, 0.5, 0.5);
  assert_numbers (resolve ("add", "a", "[1, 2, 3]"), INLAY_DATA_COLOR, 1, 2, 3);
  assert_numbers (resolve ("add", "a", "[1, 2]"), INLAY_DATA_VECTOR2, 1, 2, 0);
  assert_numbers (resolve ("place", "origin", "[1, 2, 3]"), INLAY_DATA_VECTOR, 1, 2, 3);
  assert_numbers (resolve ("place", "origin", "100000000000000000000"), INLAY_DATA_FLOAT, 1e20,
                  1e20, 1e20);
  assert_numbers (resolve ("image", "wrap", "'mirror'"), INLAY_DATA_CHOICE, 2, 0, 0);
  assert_numbers (resolve ("image", "optional", "true"), INLAY_DATA_BOOLEAN, 1, 0, 0);
  g_assert_cmpstr (resolve ("image", "caption", "'#123456'").text, ==, "#123456");
}

static void
test_wrong_is_default (void)
{
  static const char *const wrong[] = {
    "2",
    "NaN",
    "1e999",
    "'0.5'",
    "true",
    "null",
    "[0, 1]",
    "[1]",
    "{'from': 'ghost'}",
    "{'from': 'odd'}",
    "{'from': 'at'}",
    "{'from': 'sum'}",
    "{'from': 'at.w'}",
    "{'parameter': 'ghost'}",
    "{'form': 'at'}",
  };

  for (guint i = 0; i < G_N_ELEMENTS (wrong); i++)
    assert_numbers (resolve ("paint", "roughness", wrong[i]), INLAY_DATA_FLOAT, 0.3, 0.3, 0.3);
}

static void
test_numeric_types (void)
{
  g_autoptr (InlayDocument) document = fixture_parse (
      "{'inlay': 1, 'nodes': {'at': {'type': 'place'}, 'art': {'type': 'image'},"
      " 'one': {'type': 'add', 'inputs': {'a': {'from': 'at.uv'}}},"
      " 'two': {'type': 'add', 'inputs': {'a': {'from': 'one'}, 'b': {'from': 'art.alpha'}}},"
      " 'loop': {'type': 'add', 'inputs': {'a': {'from': 'loop'}}}}}",
      NULL);
  InlaySource source = fixture_resolve (document, "two", "b");

  g_assert_cmpint (source.kind, ==, INLAY_SOURCE_LINK);
  g_assert_true (source.node == inlay_document_find_node (document, "art"));
  g_assert_cmpuint (source.output, ==, 1);
  g_assert_cmpint (fixture_resolve (document, "loop", "a").type, ==, INLAY_DATA_FLOAT);

  g_assert_cmpint (fixture_resolve (document, "two", "a").type, ==, INLAY_DATA_VECTOR2);
  inlay_document_set_input (document, "one", "b", inlay_value_string ("#000000"));
  g_assert_cmpint (fixture_resolve (document, "two", "a").type, ==, INLAY_DATA_COLOR);
  inlay_document_undo (document);
  g_assert_cmpint (fixture_resolve (document, "two", "a").type, ==, INLAY_DATA_VECTOR2);
}

static void
test_parameters (void)
{
  g_autoptr (InlayDocument) document = fixture_parse (PARAMETERS, NULL);
  InlayParameter parameter = inlay_document_get_parameter (document, 4);

  g_assert_cmpuint (inlay_document_get_n_parameters (document), ==, 6);
  g_assert_cmpstr (parameter.name, ==, "tint");
  g_assert_cmpint (parameter.type, ==, INLAY_DATA_COLOR);

  assert_numbers (fixture_resolve (document, "coat", "color"), INLAY_DATA_COLOR, 0.5, 0.5, 0.5);
  assert_numbers (fixture_resolve (document, "coat", "roughness"), INLAY_DATA_FLOAT, 0.4, 0.4, 0.4);
  assert_numbers (fixture_resolve (document, "at", "origin"), INLAY_DATA_VECTOR, 1, 2, 3);
  assert_numbers (fixture_resolve (document, "art", "wrap"), INLAY_DATA_CHOICE, 2, 0, 0);
  g_assert_cmpstr (fixture_resolve (document, "art", "file").text, ==, "a.png");
}

static InlaySource
assign (const char *assignment, const char *node, const char *input)
{
  g_autoptr (InlayDocument) document = fixture_parse (PARAMETERS, NULL);
  g_autoptr (GError) error = NULL;

  inlay_document_assign_parameter (document, assignment, &error);
  g_assert_no_error (error);
  return fixture_resolve (document, node, input);
}

static void
test_assignments (void)
{
  g_autofree char *here = g_canonicalize_filename ("a=b.png", NULL);

  assert_numbers (assign ("wear = 1e-1", "coat", "roughness"), INLAY_DATA_FLOAT, 0.1, 0.1, 0.1);
  assert_numbers (assign ("tint=1,0,.5", "coat", "color"), INLAY_DATA_COLOR, 1, 0, 0.5);
  assert_numbers (assign ("tint=#00FF00", "coat", "color"), INLAY_DATA_COLOR, 0, 1, 0);
  assert_numbers (assign ("spot=[4, -5, 6]", "at", "origin"), INLAY_DATA_VECTOR, 4, -5, 6);
  assert_numbers (assign ("lax=False", "art", "optional"), INLAY_DATA_BOOLEAN, 0, 0, 0);
  assert_numbers (assign ("edge=clamp", "art", "wrap"), INLAY_DATA_CHOICE, 1, 0, 0);
  g_assert_cmpstr (assign ("logo=a=b.png", "art", "file").text, ==, here);
}

static void
test_wrong_assignments (void)
{
  static const char *const cases[][2] = {
    { "wear", "NAME=VALUE" },
    { "", "NAME=VALUE" },
    { "waer=1", "Did you mean “wear”?" },
    { "gloss=1", "“edge”, “lax”, “logo”" },
    { "wear=", "takes a number" },
    { "wear=0,5", "takes a number" },
    { "wear=1x", "takes a number" },
    { "wear=nan", "takes a number" },
    { "wear=1e39", "takes a number" },
    { "wear=#ffffff", "takes a number" },
    { "tint=1,2", "#rrggbb" },
    { "tint=red", "#rrggbb" },
    { "tint=[", "#rrggbb" },
    { "lax=maybe", "true or false" },
  };
  g_autoptr (InlayDocument) document = fixture_parse (PARAMETERS, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GError) error = NULL;

    g_assert_false (inlay_document_assign_parameter (document, cases[i][0], &error));
    assert_contains (error->message, cases[i][1]);
  }
  g_assert_false (inlay_document_is_modified (document));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/inputs/defaults", test_defaults);
  g_test_add_func ("/inputs/plain-values", test_plain_values);
  g_test_add_func ("/inputs/wrong-is-default", test_wrong_is_default);
  g_test_add_func ("/inputs/numeric-types", test_numeric_types);
  g_test_add_func ("/inputs/parameters", test_parameters);
  g_test_add_func ("/inputs/assignments", test_assignments);
  g_test_add_func ("/inputs/wrong-assignments", test_wrong_assignments);
  return g_test_run ();
}
