/* `inlay validate` as a team's CI runs it: on a library, under a project file, into a report. */
#include "tests/app/cli/program.h"

#define N_MATERIALS 300
#define N_DECALS 4

typedef struct {
  const char *code;
  /* The node "x", on a line of its own, and the slot of the material that it feeds, or NULL. */
  const char *node;
  const char *slot;
} Fault;

static const Fault faults[] = {
  { "unknown-node-type", "'type': 'nose'", "transparency" },
  { "unknown-input", "'type': 'noise', 'inputs': {'octave': 2}", "transparency" },
  { "wrong-type", "'type': 'noise', 'inputs': {'seed': 'one'}", "transparency" },
  { "out-of-range", "'type': 'noise', 'inputs': {'octaves': 99}", "transparency" },
  { "not-finite", "'type': 'noise', 'inputs': {'seed': 1e99}", "transparency" },
  { "duplicate-key", "'type': 'noise', 'inputs': {'seed': 1, 'seed': 2}", "transparency" },
  { "cycle", "'type': 'add', 'inputs': {'a': {'from': 'x'}}", "transparency" },
  { "dangling-link", "'type': 'add', 'inputs': {'a': {'from': 'gone'}}", "transparency" },
  { "unused-node", "'type': 'noise'", NULL },
  { "missing-image", "'type': 'image', 'inputs': {'file': 'gone.svg'}", "color" },
  { "missing-image", "'type': 'image', 'inputs': {'file': '../inlay-project.json'}", "color" },
  { "wrong-case", "'type': 'image', 'inputs': {'file': '../Logo.svg'}", "color" },
  { "unpublished-message", "'type': 'message', 'inputs': {'name': 'wear'}", "color" },
  { "blending-writes-depth", "'type': 'blend_state', 'inputs': {'mode': 'additive'}", "state" },
  { "stencil-never-passes", "'type': 'stencil_state', 'inputs': {'function': 'never'}", "state" },
  { "bound-exceeded", "'type': 'displace', 'inputs': {'height': 1, 'bound': 0.5}", "displacement" },
  { "not-a-number", "'type': 'noise', 'inputs': {'amplitude': 3e38, 'octaves': 8}", "color" },
};

/* The fault, if there is one, stands on line 2. */
static void
write_material (const char *path, const Fault *fault, GRand *random)
{
  g_autoptr (GString) text = g_string_new ("{'inlay': 1, 'nodes': {\n");

  if (fault != NULL)
    g_string_append_printf (text, "'x': {%s},\n", fault->node);
  g_string_append (text, "'d0': {'type': 'pbr', 'inputs': {'color': '#3f6cbc'}},\n");
  for (guint i = 1; i <= N_DECALS; i++)
    g_string_append_printf (text,
                            "'n%u': {'type': 'noise', 'inputs': {'frequency': %d}},\n"
                            "'d%u': {'type': 'decal', 'inputs': {'selector': {'from': 'n%u'}, "
                            "'base_reflectance': {'from': 'd%u'}}},\n",
                            i, g_rand_int_range (random, 1, 20), i, i, i - 1);
  g_string_append_printf (
      text, "'m': {'type': 'material', 'inputs': {'reflectance': {'from': 'd%u'}", N_DECALS);
  if (fault != NULL && fault->slot != NULL)
    g_string_append_printf (text, ", '%s': {'from': 'x'}", fault->slot);
  write_document (path, g_string_append (text, "}}}}\n")->str);
}

static const char *
get_text (json_object *json, const char *key)
{
  return json_object_get_string (json_object_object_get (json, key));
}

/* "PATH" for each file, then " CODE:LINE:NODE" for each of its findings. */
static char *
summarize (const char *report)
{
  g_autoptr (json_object) json = json_tokener_parse (report);
  json_object *files = json_object_object_get (json, "files");
  GString *summary = g_string_new (NULL);

  for (gsize i = 0; i < json_object_array_length (files); i++) {
    json_object *file = json_object_array_get_idx (files, i);
    json_object *findings = json_object_object_get (file, "findings");

    g_string_append (summary, get_text (file, "path"));
    for (gsize j = 0; j < json_object_array_length (findings); j++) {
      json_object *finding = json_object_array_get_idx (findings, j);

      g_string_append_printf (summary, " %s:%s:%s", get_text (finding, "code"),
                              get_text (finding, "line"), get_text (finding, "node") ?: "");
    }
    g_string_append_c (summary, '\n');
  }
  return g_string_free (summary, FALSE);
}

static void
test_library (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (8);
  g_autoptr (GString) expected = g_string_new (NULL);

  write_document ("lib/inlay-project.json", "{'budgets': {'layers': 4, 'passes': 1}}");
  write_document ("lib/logo.svg", "<svg xmlns='http://www.w3.org/2000/svg' width='1' height='1'/>");
  for (guint i = 0, n_planted = 0; i < N_MATERIALS; i++) {
    const Fault *fault =
        g_rand_int_range (random, 0, 3) == 0 ? &faults[n_planted++ % G_N_ELEMENTS (faults)] : NULL;
    g_autofree char *path = g_strdup_printf ("lib/set%u/%03u.inlay", i / 50, i);

    write_material (path, fault, random);
    g_string_append (expected, path);
    if (fault != NULL)
      g_string_append_printf (expected, " %s:2:x", fault->code);
    g_string_append_c (expected, '\n');
  }

  g_autoptr (Outcome) deep = run ("inlay validate lib --deep --format json --threads 3");
  g_autofree char *summary = summarize (deep->out);
  g_autoptr (Outcome) serial = run ("inlay validate lib --threads 1");
  g_autoptr (Outcome) parallel = run ("inlay validate lib --threads 5");

  g_assert_cmpint (deep->status, ==, 1);
  g_assert_cmpstr (summary, ==, expected->str);
  g_assert_cmpstr (parallel->out, ==, serial->out);
  g_assert_null (strstr (serial->out, "[bound-exceeded]"));
}

#define UNUSED                                                                                     \
  "{'inlay': 1, 'nodes': {'m': {'type': 'material'},\n'<é&\\u0001\\uffff': {'type': 'noise'}}}"
#define BAD "{'inlay': 1, 'nodes': {'n': {'type': 'noise', 'inputs': {'sed': 1}}}}"

static void
test_project (void)
{
  write_document ("lib/deep/a.inlay", UNUSED);
  g_free (run_quietly ("inlay validate --strict lib"));

  write_document ("lib/inlay-project.json", "{'severities': {'unused-node': 'error'}}");
  write_document ("quiet.json", "{'severities': {'unused-node': 'off'}}");

  g_autoptr (Outcome) raised = run ("cd lib/deep && inlay validate a.inlay");
  g_autofree char *off = run_quietly ("inlay validate lib --project quiet.json");

  g_assert_cmpint (raised->status, ==, 1);
  assert_contains (raised->out, "a.inlay:2:1: error: ");
  g_assert_cmpstr (off, ==, "1 file checked: 0 errors, 0 warnings\n");
  assert_refused ("inlay validate lib --project gone.json", 2, "gone.json");
  /* Another repository's project does not reach in. */
  g_free (run_quietly ("mkdir lib/deep/.git && inlay validate lib"));

  write_document ("quiet.json", "{'budget': {},\n'severities': {'malformed-json': 'off'}}");

  g_autoptr (Outcome) wrong = run ("inlay validate lib lib --project quiet.json --format json");
  g_autofree char *summary = summarize (wrong->out);

  g_assert_cmpint (wrong->status, ==, 1);
  g_assert_true (g_str_has_prefix (summary, "quiet.json wrong-project:1: wrong-project:2:\nlib/"));
  g_assert_null (strstr (summary, "\nquiet.json"));
}

static void
test_assigned_path (void)
{
  write_document (
      "a.inlay",
      "{'inlay': 1, 'nodes': {}, 'parameters': {'art': {'type': 'file', 'value': '/art/a.png'}}}");

  g_autofree char *written = run_quietly ("inlay validate a.inlay");
  g_autofree char *assigned = run_quietly ("inlay validate a.inlay --set art=b.png");

  assert_contains (written, "[absolute-path]");
  g_assert_null (strstr (assigned, "[absolute-path]"));
}

static void
test_sarif (void)
{
  write_document ("my lib/a#1.inlay", BAD);
  write_document ("my lib/b.inlay", UNUSED);

  g_autoptr (Outcome) outcome = run ("inlay validate \"$PWD/my lib\" gone.inlay --format sarif");
  g_autoptr (json_object) json = json_tokener_parse (outcome->out);
  json_object *index = NULL;

  g_assert_cmpint (outcome->status, ==, 2);
  assert_json (json, "/version", "'2.1.0'");
  assert_json (json, "/runs/0/invocations/0/executionSuccessful", "false");
  assert_json (json, "/runs/0/results/0/level", "'error'");
  assert_json (json, "/runs/0/results/1/level", "'note'");
  assert_json (json, "/runs/0/results/0/locations/0",
               "{'physicalLocation':{'artifactLocation':{'uri':'my%20lib/a%231.inlay'},"
               "'region':{'startLine':1,'startColumn':58}},"
               "'logicalLocations':[{'fullyQualifiedName':'n.sed'}]}");
  json_pointer_get (json, "/runs/0/results/0/ruleIndex", &index);

  g_autofree char *rule =
      g_strdup_printf ("/runs/0/tool/driver/rules/%d/id", json_object_get_int (index));

  assert_json (json, rule, "'unknown-input'");
}

static void
test_junit (void)
{
  static const GMarkupParser parser = { 0 };
  g_autoptr (GMarkupParseContext) context = g_markup_parse_context_new (&parser, 0, NULL, NULL);

  write_document ("a&b.inlay", BAD);
  write_document ("c.inlay", UNUSED);

  g_autoptr (Outcome) outcome = run ("inlay validate . gone.inlay --format junit");

  g_assert_true (g_markup_parse_context_parse (context, outcome->out, -1, NULL));
  g_assert_true (g_markup_parse_context_end_parse (context, NULL));
  assert_contains (outcome->out, "tests=\"3\" failures=\"1\" errors=\"1\"");
  assert_contains (outcome->out, "name=\"./a&amp;b.inlay\"");
  assert_contains (outcome->out, "<failure type=\"unknown-input\"");
  /* XML has no way to write the last two characters of the name. */
  assert_contains (outcome->out, "<system-out>./c.inlay:2:1: info: node “&lt;é&amp;    ”");
}

static void
test_explain (void)
{
  g_autofree char *one = run_quietly ("inlay explain cycle");
  g_autofree char *all = run_quietly ("inlay explain");
  g_autoptr (Outcome) page =
      run ("inlay explain --format markdown | cmp - \"$G_TEST_SRCDIR/../docs/findings.md\"");

  assert_contains (one, "cycle: error");
  assert_contains (all, "wrong-case");
  assert_refused ("inlay explain unused-nodes", 2, "Did you mean “unused-node”?");
  if (page->status != 0)
    g_test_fail_printf ("Run: LC_ALL=C inlay explain --format markdown > docs/findings.md");
}

/* Prints the name of each file that the schema refuses. */
#define CHECK_WITH_SCHEMA                                                                          \
  "inlay schema >schema.json && /usr/bin/python3 -c '\n"                                           \
  "import json, jsonschema, pathlib, sys\n"                                                        \
  "schema = json.load(open(\"schema.json\"))\n"                                                    \
  "jsonschema.Draft7Validator.check_schema(schema)\n"                                              \
  "for folder in sys.argv[1:]:\n"                                                                  \
  "  for path in sorted(pathlib.Path(folder).rglob(\"*.inlay\")):\n"                               \
  "    if not jsonschema.Draft7Validator(schema).is_valid(json.loads(path.read_text())):\n"        \
  "      print(path.stem)\n' "

static void
test_schema (void)
{
  g_autoptr (Outcome) probe = run ("/usr/bin/python3 -c 'import jsonschema' || exit 1");

  if (probe->status != 0) {
    g_test_skip ("python3-jsonschema is not installed");
    return;
  }
  write_document ("input.inlay", BAD);
  write_document ("range.inlay",
                  "{'inlay': 1, 'nodes': {'n': {'type': 'pbr', 'inputs': {'roughness': 2}}}}");
  write_document (
      "setting.inlay",
      "{'inlay': 1, 'nodes': {'n': {'type': 'image', 'inputs': {'wrap': {'from': 'n'}}}}}");
  write_document ("scene.inlay", "{'inlay': 1, 'nodes': {}, 'scene': {'lights': [{'colour': 1}]}}");
  write_document ("sound.inlay", UNUSED);
  write_document ("type.inlay", "{'inlay': 1, 'nodes': {'n': {'type': 'nose'}}}");

  g_autofree char *refused = run_quietly (CHECK_WITH_SCHEMA ". \"$G_TEST_SRCDIR/../data\"");

  g_assert_cmpstr (refused, ==, "input\nrange\nscene\nsetting\ntype\n");
}

/* Sums start from the uv, so that they are not folded into one number. */
static void
write_chain (guint length, const char *type, const char *first, const char *second,
             const char *slot)
{
  g_autoptr (GString) text = g_string_new (NULL);

  g_string_printf (text, "{'inlay': 1, 'nodes': {'n0': {'type': '%s'}",
                   g_str_equal (type, "add") ? "coordinates" : type);
  for (guint i = 1; i < length; i++) {
    g_string_append_printf (text, ",\n'n%u': {'type': '%s', 'inputs': {'%s': {'from': 'n%u'}, ", i,
                            type, first, i - 1);
    if (second != NULL)
      g_string_append_printf (text, "'%s': {'from': 'n%u'}}}", second, i - 1);
    else
      g_string_append (text, "'b': 1}}");
  }
  g_string_append_printf (text, ", 'm': {'type': 'material', 'inputs': {'%s': {'from': 'n%u'}}}}}",
                          slot, length - 1);
  write_document ("chain.inlay", text->str);
}

static void
test_long_chain (void)
{
  write_chain (50000, "add", "a", NULL, "color");

  g_autofree char *out = run_quietly ("inlay probe chain.inlay --uv 0,0");
  g_autoptr (json_object) json = parse_json (out);

  assert_json (json, "/emission/0", "49999");
  assert_refused ("inlay probe chain.inlay --uv 0,0 --backend gl", 1, "too long for OpenGL");
}

static void
test_doubling_tree (void)
{
  write_chain (60, "add", "a", "b", "color");
  g_free (run_quietly ("inlay validate chain.inlay"));

  write_chain (60, "decal", "base_reflectance", "decal_reflectance", "reflectance");

  /* Counting to the limit again for a second material would double the wait. */
  g_autoptr (Outcome) outcome =
      run ("sed -i 's/\"m\": \\(.*\\)}}$/\"m\": \\1, \"o\": \\1}}/' chain.inlay &&"
           "grep -q '\"o\"' chain.inlay && inlay render chain.inlay -o out.png");

  g_assert_cmpint (outcome->status, ==, 1);
  assert_contains (outcome->err, "[material-too-large]");
  g_assert_null (strstr (outcome->err, "“o”"));
}

/* A header, with its checksum, and the start of the pixels. */
#define PNG(size, checksum)                                                                        \
  "\x89PNG\r\n\x1a\n\0\0\0\rIHDR" size size "\x08\x06\0\0\0" checksum "\0\0\0\x09IDAT\x78"

static void
test_huge_image (void)
{
  static const char past_limit[] = PNG ("\0\x01\x86\xa0", "\xa8\x52\x0b\xc8");
  static const char at_limit[] = PNG ("\0\0\x40\0", "\xa9\xc8\x10\x84");

  write_document ("a.inlay",
                  "{'inlay': 1, 'nodes': {'i': {'type': 'image', 'inputs': {'file': 'a.png'}}}}");
  g_free (test_write_file ("a.png", past_limit, sizeof past_limit - 1));
  assert_refused ("inlay validate a.inlay >&2", 1, "100000 × 100000");
  g_free (test_write_file ("a.png", at_limit, sizeof at_limit - 1));
  assert_refused ("inlay validate a.inlay >&2", 1, "cut short");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/cli/gate/library", test_library);
  g_test_add_func ("/cli/gate/project", test_project);
  g_test_add_func ("/cli/gate/assigned-path", test_assigned_path);
  g_test_add_func ("/cli/gate/sarif", test_sarif);
  g_test_add_func ("/cli/gate/junit", test_junit);
  g_test_add_func ("/cli/gate/explain", test_explain);
  g_test_add_func ("/cli/gate/schema", test_schema);
  g_test_add_func ("/cli/gate/doubling-tree", test_doubling_tree);
  g_test_add_func ("/cli/gate/huge-image", test_huge_image);
  g_test_add_func ("/cli/gate/long-chain", test_long_chain);
  return g_test_run ();
}
