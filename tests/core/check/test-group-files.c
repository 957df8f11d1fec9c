/* Groups in files: linking, saving, and what can be wrong with them. */
#include <glib/gstdio.h>

#include "core/check/check.h"
#include "core/compile/compile.h"
#include "core/graph/expansion.h"
#include "nodes/nodes.h"
#include "tests/core/graph/fixture.h"
#include "tests/support/shading.h"

#define OUTPUT(value) "'outputs': [{'name': 'out', 'type': 'float', 'value': " value "}]"
#define USES(type) "{'nodes': {'n': {'type': '" type "'}}, " OUTPUT ("{'from': 'n'}") "}"

/* Its image comes from its own folder, unless it is given another. */
#define LIBRARY                                                                                    \
  "'groups': {'art': {'inputs': [{'name': 'file', 'type': 'file', 'default': 'own.png'}],\n"       \
  "'nodes': {'n': {'type': 'image', 'inputs': {'file': {'input': 'file'}}}},\n" OUTPUT (           \
      "{'from': 'n.alpha'}") "}, 'unused': 7}"

static void
write_document (const char *name, const char *members)
{
  g_autofree char *text = g_strconcat ("{'inlay': 1, ", members, "}", NULL);
  g_autofree char *json = fixture_json (text);
  g_autofree char *path = test_scratch_path (name);
  g_autofree char *folder = g_path_get_dirname (path);

  g_mkdir_with_parents (folder, 0700);
  g_assert_true (g_file_set_contents (path, json, -1, NULL));
}

static InlayDocument *
load (const char *name)
{
  g_autofree char *path = test_scratch_path (name);
  g_autoptr (GPtrArray) findings = inlay_findings_new ();
  InlayDocument *document = inlay_file_load (inlay_nodes_get_registry (), path, findings, NULL);

  g_assert_cmpuint (findings->len, ==, 0);
  return document;
}

/* A line for each finding, but for unused nodes: "FILE:LINE NODE CODE: MESSAGE". */
static char *
check (const InlayDocument *document)
{
  g_autoptr (InlayAssets) assets = inlay_assets_new ();
  g_autoptr (GPtrArray) findings = inlay_findings_new ();
  GString *text = g_string_new (NULL);

  inlay_check_document (document, assets, findings);
  for (guint i = 0; i < findings->len; i++) {
    const InlayFinding *finding = findings->pdata[i];

    if (g_str_equal (finding->code, "unused-node"))
      continue;
    g_string_append_printf (text, "%s%s:%u %s %s: %s", text->len > 0 ? "\n" : "",
                            finding->file != NULL ? strrchr (finding->file, '/') + 1 : "",
                            finding->line, finding->node != NULL ? finding->node : "-",
                            finding->code, finding->message);
  }
  return g_string_free (text, FALSE);
}

static void
assert_valid (const InlayDocument *document)
{
  g_autofree char *findings = check (document);

  g_assert_cmpstr (findings, ==, "");
}

/* The document has one finding, which starts with @start. */
static void
assert_finding (const char *members, const char *start)
{
  write_document ("main.inlay", members);

  g_autoptr (InlayDocument) document = load ("main.inlay");
  g_autofree char *findings = check (document);

  g_test_message ("%s", findings);
  if (!g_str_has_prefix (findings, start) || strchr (findings, '\n') != NULL)
    g_error ("Expected “%s”, but found: %s", start, findings);
}

static void
write_library (void)
{
  write_document ("lib/art.inlay", LIBRARY);
  test_write_image ("lib/own.png", 1, 1, (const float[]){ 0, 0, 0, 0.2f });
  test_write_image ("mine.png", 1, 1, (const float[]){ 0, 0, 0, 0.6f });
}

static void
assert_value (const InlayDocument *document, const char *node, float expected)
{
  const InlayProbePoint point = inlay_probe_point_on_patch (0.5f, 0.5f);
  g_autoptr (GArray) ways = test_probe (document, node, 0, &point, 1);

  assert_probed (ways, emission, expected, expected, expected);
}

#define LINKING                                                                                    \
  "'groups': {'logo': {'file': 'lib/art.inlay', 'group': 'art'},"                                  \
  "'local': {'inputs': [{'name': 'f', 'type': 'file', 'default': 'mine.png'},"                     \
  "    {'name': 'tones', 'type': 'curve', 'default': [[0, 0], [1, 1]]}], 'layout': {'n': [1, 2]}," \
  "  'nodes': {'n': {'type': 'logo', 'inputs': {'file': {'input': 'f'}}},"                         \
  "    'n.out': {'type': 'image', 'inputs': {'file': 'lib/own.png'}}}, " OUTPUT (                  \
      "{'from': 'n', 'output': 'out'}") "}},"                                                      \
                                        "'nodes': {'a': {'type': 'logo'}, 'c': {'type': 'local'}," \
                                        "'b': {'type': 'logo', 'inputs': {'file': 'mine.png'}}}"

static void
assert_linking_works (const InlayDocument *document)
{
  assert_valid (document);
  assert_value (document, "a", 0.2f);
  assert_value (document, "b", 0.6f);
  assert_value (document, "c", 0.6f);
}

static void
test_paths_survive_saving (void)
{
  g_autofree char *elsewhere = test_scratch_path ("out/moved.inlay");
  g_autofree char *image = test_scratch_path ("lib/own.png");

  write_library ();
  write_document ("out/moved.inlay", "'nodes': {}");
  write_document ("main.inlay", LINKING);

  g_autoptr (InlayDocument) document = load ("main.inlay");
  g_auto (GStrv) files = inlay_document_list_group_files (document);

  g_assert_true (g_strv_contains ((const char *const *) files, image));
  assert_linking_works (document);
  inlay_document_remove_node (document, "b");
  g_assert_true (inlay_file_save (document, elsewhere, NULL));
  inlay_document_undo (document);
  assert_linking_works (document);
  g_assert_true (inlay_file_save (document, elsewhere, NULL));

  g_autoptr (InlayDocument) moved = load ("out/moved.inlay");
  g_autofree char *before = inlay_file_serialize (document);
  g_autofree char *after = inlay_file_serialize (moved);

  assert_linking_works (moved);
  g_assert_cmpstr (before, ==, after);
  assert_contains (after, "\"file\": \"../lib/art.inlay\",\n");
  assert_contains (after, "\"name\": \"f\",\n          \"type\": \"file\",\n"
                          "          \"default\": \"../mine.png\"\n");
  assert_contains (after, "\"n\": [1, 2]");
}

static void
test_changed_file_is_read_again (void)
{
  write_document ("main.inlay", "'groups': {'g': {'file': 'lib.inlay'}}, 'nodes': {}");
  write_document ("lib.inlay", "'groups': {'g': {" OUTPUT ("1") "}}");

  g_autoptr (InlayDocument) document = load ("main.inlay");
  const InlayNodeType *type = inlay_registry_find (inlay_document_get_types (document), "g");

  inlay_document_add_node (document, type, "n");
  assert_value (document, "n", 1);
  g_assert_false (inlay_file_groups_are_stale (document));

  write_document ("lib.inlay", "'groups': {'g': {" OUTPUT ("25") "}}");
  g_assert_true (inlay_file_groups_are_stale (document));
  inlay_file_read_groups (document);
  assert_value (document, "n", 25);
  g_assert_cmpstr (type->outputs[0].name, ==, "out");
}

static void
test_loops (void)
{
  assert_finding ("'groups': {'a': " USES ("b") ",\n'b': " USES ("a") "}",
                  ":2 - group-loop: The group “a” includes itself: a → b → a.");
  assert_finding ("'groups': {'noise': " USES ("noise") "}",
                  ":1 - group-loop: The group “noise” includes itself: noise → noise. It hides");
  assert_finding ("'groups': {'a': {'file': 'main.inlay'}}, 'nodes': {'n': {'type': 'a'}}",
                  ":1 - group-loop: The group “a” includes itself: a → a.");

  write_document ("lib.inlay", "'groups': {'b': " USES ("a") ",\n'a': {'file': 'main.inlay'}}");
  assert_finding ("'groups': {'a': " USES ("b") ", 'b': {'file': 'lib.inlay'}},"
                                                "'nodes': {'n': {'type': 'a'}}",
                  "lib.inlay:2 - group-loop: The group “a” includes itself: "
                  "a → b → b (lib.inlay) → a (lib.inlay) → a.");
}

static void
test_doubling_is_refused (void)
{
  g_autoptr (GString) text = g_string_new ("'groups': {'g0': " USES ("noise"));

  for (guint i = 1; i <= 60; i++)
    g_string_append_printf (
        text,
        ", 'g%u': {'nodes': {'a': {'type': 'g%u'}, 'b': {'type': 'g%u'}, 'n': "
        "{'type': 'add', 'inputs': {'a': {'from': 'a'}, 'b': {'from': 'b'}}}}," OUTPUT (
            "{'from': 'n'}") "}",
        i, i - 1, i - 1);
  g_string_append (text, "}, 'nodes': {'n': {'type': 'g60'}}");
  assert_finding (text->str, ":1 - groups-too-large: The groups come to more than 250000 ");

  g_autoptr (InlayDocument) document = load ("main.inlay");
  g_autoptr (GError) error = NULL;

  g_assert_null (inlay_compile_output (document, inlay_document_find_node (document, "n"), 0, NULL,
                                       INLAY_COMPILE_FINAL, &error));
  g_assert_error (error, INLAY_DOCUMENT_ERROR, INLAY_DOCUMENT_ERROR_TOO_LARGE);
}

static void
test_faults_in_links (void)
{
  write_library ();
  assert_finding ("'groups': {'a': {'file': 'none.inlay'}}, 'nodes': {'n': {'type': 'a'}}",
                  ":1 - missing-group-file: Cannot read");
  assert_finding ("'groups': {'a': {'file': 'lib'}}", ":1 - missing-group-file: Cannot read");
  assert_finding ("'groups': {'arts': {'file': 'lib/art.inlay'}}",
                  ":1 - unknown-group: “lib/art.inlay” has no group called “arts”. Did you mean");
  assert_finding ("'groups': {'art': {'file': 'lib/art.inlay'}},\n"
                  "'nodes': {'a': {'type': 'art', 'inputs': {'file': 'own.png'}}}",
                  ":2 a missing-image");

  write_document ("cut.inlay", "\n\n'groups': [");
  assert_finding ("'groups': {'a': {'file': 'cut.inlay'}}", "cut.inlay:3 - malformed-json");
  write_document ("typo.inlay", "'groups': {\n\n\n'a': " USES ("nois") "}");
  assert_finding ("'groups': {'a': {'file': 'typo.inlay'}}", "typo.inlay:4 a/n unknown-node-type");
}

#define TAKES(input, node)                                                                         \
  "'groups': {'g': {'inputs': [{'name': 'x', " input "}], 'nodes': {'n': " node                    \
  "}, " OUTPUT ("{'from': 'n'}") "}}"
#define NOISE(input) "{'type': 'noise', 'inputs': {'" input "': {'input': 'x'}}}"
#define GIVEN(value) ",\n'nodes': {'a': {'type': 'g', 'inputs': {'x': " value "}}}"

static void
test_faults_in_interfaces (void)
{
  assert_finding ("'groups': {'g': {}}, 'nodes': {'n': {'type': 'g'}}", ":1 - missing-key");
  assert_finding ("'groups': {'g': {'outputs': {'out': 1}}}", ":1 - wrong-type");
  assert_finding ("'groups': {'g': {" OUTPUT ("{'from': 'n'}") "}}", ":1 - dangling-link");
  assert_finding ("'groups': {'g': {" OUTPUT ("{'input': 'x'}") "}}", ":1 - unknown-group-input");
  assert_finding ("'nodes': {'n': " NOISE ("seed") "}", ":1 n unknown-group-input");
  assert_finding (TAKES ("'type': 'flaot'", "{'type': 'noise'}"), ":1 - unknown-choice");
  assert_finding (TAKES ("'type': 'choice'", "{'type': 'noise'}"), ":1 - missing-key");
  assert_finding (TAKES ("'type': 'float'}, {'name': 'x', 'type': 'text'", "{'type': 'noise'}"),
                  ":1 - duplicate-key");
  assert_finding (TAKES ("'type': 'float', 'default': 2, 'max': 1", NOISE ("seed")),
                  ":1 - out-of-range: “default” must be at most 1");
  assert_finding (TAKES ("'type': 'space'", NOISE ("seed")), ":1 g/n wrong-type");
}

static void
test_faults_in_instances (void)
{
  assert_finding (TAKES ("'type': 'float', 'min': 0, 'max': 1", NOISE ("seed")) GIVEN ("2"),
                  ":2 a out-of-range: “x” must be from 0 to 1, not 2.");
  /* The group allows these, but the nodes that they reach do not. */
  assert_finding (TAKES ("'type': 'float'", NOISE ("octaves")) GIVEN ("1000"),
                  ":2 a out-of-range: “x” must be from ");
  assert_finding (TAKES ("'type': 'text'", "{'type': 'ramp', 'inputs': {'interpolation': "
                                           "{'input': 'x'}}}") GIVEN ("'linaer'"),
                  ":2 a unknown-choice: “x” cannot be “linaer”. Did you mean “linear”?");
  assert_finding (TAKES ("'type': 'file'", "{'type': 'image', 'inputs': {'file': {'input': 'x'}}}")
                      GIVEN ("''"),
                  ":2 a no-image-file: “a” has no image, so its fallback is used. Set its “x”.");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/group-files/paths-survive-saving", test_paths_survive_saving);
  g_test_add_func ("/group-files/changed-file-is-read-again", test_changed_file_is_read_again);
  g_test_add_func ("/group-files/loops", test_loops);
  g_test_add_func ("/group-files/doubling-is-refused", test_doubling_is_refused);
  g_test_add_func ("/group-files/faults-in-links", test_faults_in_links);
  g_test_add_func ("/group-files/faults-in-interfaces", test_faults_in_interfaces);
  g_test_add_func ("/group-files/faults-in-instances", test_faults_in_instances);
  return test_run ();
}
