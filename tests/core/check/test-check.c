#include "core/check/check.h"
#include "nodes/nodes.h"
#include "tests/core/graph/fixture.h"
#include "tests/support/files.h"

/* Part of a file, the one finding that it should get, and part of its message. */
typedef const char *const Case[3];

static GPtrArray *
check (const InlayDocument *document)
{
  g_autoptr (InlayAssets) assets = inlay_assets_new ();
  /* The editor checks a copy. */
  g_autoptr (InlayDocument) copy = inlay_document_copy (document);
  GPtrArray *findings = inlay_findings_new ();
  g_autofree char *path =
      test_write_file (INLAY_PROJECT_FILE, "{\"severities\": {\"unused-node\": \"off\"}}", -1);
  g_autoptr (InlayProject) project = inlay_project_load (path);

  /* The cases do not trouble to link their nodes to a material. */
  inlay_check_document_with (copy, assets, &(InlayCheckOptions){ .project = project }, findings);
  return findings;
}

static void
assert_findings (const InlayDocument *document, const char *expected, const char *cause)
{
  g_autoptr (GPtrArray) findings = check (document);
  g_autofree char *summary = fixture_summarize (findings);

  g_assert_cmpstr (summary, ==, expected);
  if (findings->len > 0) {
    const InlayFinding *first = g_ptr_array_index (findings, 0);

    g_test_message ("%s", first->message);
    assert_contains (first->message, cause);
  }
}

/* Each case makes line 2 of a file that is sound without it. */
static void
run_cases (const char *before, const char *after, const Case *cases, guint n_cases)
{
  for (guint i = 0; i < n_cases; i++) {
    g_autofree char *text = g_strconcat (before, "\n", cases[i][0], after, NULL);
    g_autofree char *json = fixture_json (text);
    g_autofree char *path = test_write_file ("case.inlay", json, -1);
    g_autoptr (InlayDocument) document =
        inlay_file_load (fixture_get_registry (), path, NULL, NULL);

    g_assert_nonnull (document);
    assert_findings (document, cases[i][1], cases[i][2]);
  }
}

#define NODES                                                                                      \
  "{'inlay': 1, 'parameters': {'wear': {'type': 'float', 'value': 2},"                             \
  " 'word': {'type': 'text', 'value': 'x'}}, 'nodes': {'ball': {'type': 'material'},"              \
  " 'at': {'type': 'place'}, 'sum': {'type': 'add', 'inputs': {'a': {'from': 'at'}}}"

static void
test_nodes (void)
{
  static Case cases[] = {
    { "'n': {'type': 'paint'}", "", "" },
    { "'n': {'type': 'piant'}", "unknown-node-type 2:7 n", "Did you mean “paint”?" },
    { "'n': {'type': 'hologram'}", "unknown-node-type 2:7 n", "inlay nodes" },
    { "'n': {'type': 3}", "wrong-type 2:7 n", "the number 3" },
    { "'n': {}", "missing-key 2:1 n", "“type”" },
    { "'n': 'paint'", "wrong-type 2:1 n", "object" },
    { "'n': {'type': 'add', 'input': {}}", "unknown-key 2:22 n", "Did you mean “inputs”?" },
    { "'n': {'type': 'add', 'inputs': []}", "wrong-type 2:22 n", "object" },
    { "'n': {'type': 'add', 'inputs': {'a': {'from': 'n'}}}", "cycle 2:33 n.a", "n → n" },
    { "'n': {'type': 'x', 'inputs': {'a': {'from': 'y'}}}, 'm': {'type': 'add', 'inputs': {'a': "
      "{'from': 'n'}}}",
      "unknown-node-type 2:7 n; dangling-link 2:31 n.a", "“x”" },
    { "'n': {'type': 'image'}, 'm': {'type': 'add', 'inputs': {'a': {'from': 'n'}}}",
      "no-image-file 2:1 n.file", "Set its “file”" },
  };

  run_cases (NODES ",", "}}", cases, G_N_ELEMENTS (cases));
}

static void
test_inputs (void)
{
  static Case cases[] = {
    { "'color': {'from': 'sum'}, 'roughness': 1", "", "" },
    { "'colour': 1", "unknown-input 2:1 n.colour", "Did you mean “color”?" },
    { "'gloss': 1", "unknown-input 2:1 n.gloss", "Choose from “color”, “roughness”." },
    { "'color': 'red'", "wrong-type 2:1 n.color", "#rrggbb" },
    { "'color': '#fff'", "wrong-type 2:1 n.color", "the text “#fff”" },
    { "'color': [1, 0]", "wrong-type 2:1 n.color", "a list of 2 numbers" },
    { "'color': [1, 0, 0, 1]", "wrong-type 2:1 n.color", "a list of 4 numbers" },
    { "'color': null", "wrong-type 2:1 n.color", "not null" },
    { "'color': 'sum'", "wrong-type 2:1 n.color", "{\"from\": \"sum\"}" },
    { "'color': {'form': 'sum'}", "wrong-type 2:1 n.color", "NODE.OUTPUT" },
    { "'color': [0, NaN, 0]", "not-finite 2:1 n.color", "not a number" },
    { "'color': 1e39", "not-finite 2:1 n.color", "too large" },
    { "'roughness': -0.5", "out-of-range 2:1 n.roughness", "from 0 to 1, not -0.5" },
    { "'roughness': {'parameter': 'wear'}", "out-of-range 2:1 n.roughness", "not 2" },
    { "'roughness': {'parameter': 'word'}", "wrong-type 2:1 n.roughness", "parameter “word”" },
    { "'roughness': {'parameter': 'Wear'}", "unknown-parameter 2:1 n.roughness", "mean “wear”" },
    { "'roughness': {'from': 'sum'}", "wrong-type 2:1 n.roughness",
      "“sum.value” is of the type vector" },
    { "'color': {'from': 'sun.value'}", "dangling-link 2:1 n.color", "Did you mean “sum”?" },
    { "'color': {'from': 'at.vu'}", "unknown-output 2:1 n.color", "Did you mean “uv”?" },
    { "'color': {'from': 'ball'}", "unknown-output 2:1 n.color", "is a material" },
  };

  run_cases (NODES ", 'n': {'type': 'paint', 'inputs': {", "}}}}", cases, G_N_ELEMENTS (cases));
}

static void
test_images (void)
{
  static Case cases[] = {
    { "'file': 'good.svg'", "", "" },
    { "'file': 'absent.png'", "missing-image 2:1 n.file", "relative to the document" },
    { "'file': 'bad.png'", "missing-image 2:1 n.file", "“bad.png”" },
    { "'file': 'art\\new.png'", "missing-image 2:1 n.file", "backslash" },
    { "'file': 'a\\nb'", "missing-image 2:1 n.file", "“a\\nb”" },
    { "'file': 'absent.png', 'optional': true", "missing-optional-image 2:1 n.file", "fallback" },
    { "'wrap': 'Clamp'", "unknown-choice 2:1 n.wrap", "Did you mean “clamp”?" },
    { "'wrap': {'parameter': 'word'}", "unknown-choice 2:1 n.wrap", "“repeat”, “clamp”" },
    { "'wrap': 1", "wrong-type 2:1 n.wrap", "one of “repeat”" },
    { "'optional': 'true'", "wrong-type 2:1 n.optional", "true or false" },
    { "'optional': {'from': 'sum'}", "wrong-type 2:1 n.optional", "cannot be linked" },
  };

  g_free (test_write_file ("bad.png", "not an image", -1));
  g_free (test_write_file ("good.svg",
                           "<svg xmlns='http://www.w3.org/2000/svg' width='64' height='1'/>", -1));
  run_cases (NODES ", 'n': {'type': 'image', 'inputs': {", "}}}}", cases, G_N_ELEMENTS (cases));
}

static void
test_top_level (void)
{
  static Case versions[] = {
    { "'inlay': 2", "unsupported-version 2:1", "newer" },
    { "'inlay': '1'", "unsupported-version 2:1", "must be 1" },
  };
  static Case cases[] = {
    { "'scenes': {}", "unknown-key 2:1", "Did you mean “scene”?" },
    { "'layout': {'ghost': [0, 0]}", "", "" },
    { "'layout': {'n': [0, 0, 0]}", "wrong-layout 2:12 n", "[x, y]" },
    { "'parameters': []", "wrong-type 2:1", "object" },
    { "'parameters': {'p': 1}", "wrong-type 2:16", "“type” and a “value”" },
    { "'parameters': {'p': {'type': 'float'}}", "missing-key 2:16", "“value”" },
    { "'parameters': {'p': {'type': 'flaot', 'value': 1}}", "unknown-choice 2:22", "“float”?" },
    { "'parameters': {'p': {'value': [1, 1, 1], 'type': 'float'}}", "wrong-type 2:22",
      "“p” must be a number" },
  };

  run_cases ("{'nodes': {},", "}", versions, G_N_ELEMENTS (versions));
  run_cases ("{'inlay': 1, 'nodes': {'n': {'type': 'add'}},", "}", cases, G_N_ELEMENTS (cases));
}

static void
test_objects (void)
{
  static Case cases[] = {
    { "'mesh': 'can.obj', 'materials': {'Lid': 'ball'}, 'draw': 'triangles'", "", "" },
    { "'mesh': 'shpere'", "missing-mesh 2:1", "Did you mean “sphere”?" },
    { "'mesh': 'absent.obj'", "missing-mesh 2:1", "“absent.obj”" },
    { "'mesh': 'tin.obj', 'materials': {}", "missing-mesh-image 2:1", "“lid.png”" },
    { "'mesh': 'tin.obj', 'materials': {'Lid': 'ball'}", "", "" },
    { "'mesh': 'tin.obj'", "", "" },
    { "'mesh': 'lids.obj', 'materials': {'Lid': 'ball'}", "", "" },
    { "'mesh': 'lids.obj', 'materials': {'Lid #2': 'ball'}", "missing-mesh-image 2:1",
      "“lid.png”" },
    { "'mesh': 3", "wrong-type 2:1", "path" },
    { "'material': 'bal'", "unknown-material 2:1", "Did you mean “ball”?" },
    { "'material': 'sum'", "unknown-material 2:1 sum", "its type is “add”" },
    { "'materials': {'Lid': 'x'}, 'mesh': 'can.obj'", "unknown-material 2:15", "“x”" },
    { "'materials': {'Top': 'ball'}, 'mesh': 'can.obj'", "unknown-mesh-part 2:15", "It has “Lid”" },
    { "'scale': [1, 0, 1]", "degenerate-scene 2:1", "zero" },
    { "'rotation': 90", "wrong-type 2:1", "three numbers" },
    { "'position': [1e999, 0, 0]", "not-finite 2:1", "too large" },
    { "'draw': 'line'", "unknown-choice 2:1", "“lines”" },
    { "'unit': 'furlong'", "unknown-choice 2:1", "“cm”" },
    { "'smooth_angle': 200", "out-of-range 2:1", "0 to 180" },
    { "'postion': [0, 0, 0]", "unknown-key 2:1", "Did you mean “position”?" },
  };

  g_free (test_write_file ("can.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl Lid\nf 1 2 3\n", -1));
  g_free (test_write_file ("tin.mtl", "newmtl Lid\nmap_Kd lid.png\nnewmtl Lid #2\nmap_Kd rim.png\n",
                           -1));
  g_free (test_write_file ("lids.obj",
                           "mtllib tin.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\n"
                           "usemtl Lid\nf 1 2 3\nusemtl Lid #2\nf 3 2 1\n",
                           -1));
  g_free (test_write_file ("tin.obj",
                           "mtllib tin.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl Lid\nf 1 2 3\n", -1));
  run_cases (NODES "}, 'scene': {'objects': [{", "}]}}", cases, G_N_ELEMENTS (cases));
}

static void
test_view_and_light (void)
{
  static Case cases[] = {
    { "'camera': {'position': [1, 1, 1], 'target': [1, 1, 1]}", "degenerate-scene 2:12", "target" },
    { "'camera': {'up': [0, 0, 0]}", "degenerate-scene 2:12", "zero" },
    { "'camera': {'fov': 180}", "out-of-range 2:12", "179" },
    { "'camera': {'height': 0}", "out-of-range 2:12", "at least" },
    { "'lights': [{'direction': [0, 0, 0]}]", "degenerate-scene 2:13", "zero" },
    { "'lights': [{'type': 'spott', 'radius': 1}]", "unknown-choice 2:13", "“spot”" },
    { "'lights': [{'radius': 1}]", "unknown-key 2:13", "“radius”" },
    { "'lights': [{'type': 'area', 'position': [0, 0, 0]}]", "degenerate-scene 2:12", "target" },
    { "'backplate': 'nowhere.jpg'", "missing-environment 2:1", "backplate" },
    { "'lights': [{}, {}, {}, {}, {}, {}, {}, {}, {}, {}]", "unsupported 2:44", "at most 8" },
    { "'lights': ['sun']", "wrong-type 2:12", "Each item" },
    { "'objects': {}", "wrong-type 2:1", "list" },
    { "'environment': {'file': 'absent.exr'}", "missing-environment 2:17", "“absent.exr”" },
    { "'environment': {'color': [-1, 0, 0]}", "out-of-range 2:17", "at least 0" },
    { "'background': [0, 0, 0, 255]", "out-of-range 2:1", "0 to 1" },
  };

  run_cases (NODES "}, 'scene': {", "}}", cases, G_N_ELEMENTS (cases));
}

static void
test_all_in_order (void)
{
  g_autoptr (InlayDocument) document =
      fixture_parse ("{'scene': {'x': 1},\n"
                     "'nodes': {'c': {'type': 'add', 'inputs': {'a': {'from': 'b'}}},\n"
                     "'é': {'type': 'x'}, 'b': {'type': 'add', 'inputs': {'a': {'from': 'a'}}},\n"
                     "'a': {'type': 'add', 'inputs': {'a': {'from': 'c'}, 'z': 1}}},\n"
                     "'inlay': 0}",
                     NULL);

  assert_findings (document,
                   "unknown-key 1:12; unknown-node-type 3:7 é; cycle 3:53 b.a; "
                   "unknown-input 4:53 a.z; unsupported-version 5:1",
                   "“x”");
}

static void
test_after_edits (void)
{
  g_autoptr (InlayDocument) document = inlay_document_new (fixture_get_registry ());

  assert_findings (document, "", "");
  inlay_document_set_scene_value (document, "camera/fov", inlay_value_number (0));
  assert_findings (document, "out-of-range 1:1", "fov");
  inlay_document_undo (document);
  assert_findings (document, "", "");
}

static void
assert_loop (int length, const char *summary, const char *loop)
{
  g_autoptr (InlayDocument) document = inlay_document_new (fixture_get_registry ());
  const char *last = fixture_add (document, "add", "n");

  for (int i = 1; i < length; i++) {
    const char *next = fixture_add (document, "add", "n");

    fixture_link (document, last, next, "a");
    last = next;
  }
  inlay_document_set_input (document, "n", "a", inlay_value_link (last, NULL));
  assert_findings (document, summary, loop);
}

static void
test_cycles (void)
{
  assert_loop (3, "cycle 1:1 n_2.a", ": n → n_2 → n_3 → n.");
  assert_loop (10000, "cycle 1:1 n_2.a", "n_6 → … → n_9995");
}

static void
test_compiler_limits (void)
{
  g_autoptr (InlayDocument) document = inlay_document_new (inlay_nodes_get_registry ());
  const char *last = fixture_add (document, "decal", NULL);

  for (int i = 1; i < 600; i++) {
    const char *next = fixture_add (document, "decal", NULL);

    fixture_link (document, last, next, "decal_reflectance");
    last = next;
  }
  fixture_link (document, "decal_100", fixture_add (document, "material", "short"), "reflectance");
  fixture_link (document, last, fixture_add (document, "material", "long"), "reflectance");
  assert_findings (document, "material-too-large 1:1 long", "too deep");

  inlay_document_set_input (document, "decal", "base_reflectance",
                            inlay_value_link ("decal", NULL));
  assert_findings (document, "cycle 1:1 decal.base_reflectance", "decal → decal");
}

static char *
read_page (const char *name)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "..", "docs", name, NULL);
  char *page = NULL;

  g_assert_true (g_file_get_contents (path, &page, NULL, NULL));
  return page;
}

static void
test_documented_example (void)
{
  g_autofree char *page = read_page ("file-format.md");
  g_auto (GStrv) parts = g_strsplit (page, "```", 3);
  g_autofree char *path = test_write_file ("example.inlay", parts[1] + strlen ("json\n"), -1);
  g_autoptr (GPtrArray) findings = inlay_findings_new ();
  g_autoptr (InlayDocument) document =
      inlay_file_load (inlay_nodes_get_registry (), path, findings, NULL);

  g_assert_cmpuint (findings->len, ==, 0);
  assert_findings (document, "missing-image 7:41 art.file", "“label.png”");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/check/nodes", test_nodes);
  g_test_add_func ("/check/inputs", test_inputs);
  g_test_add_func ("/check/images", test_images);
  g_test_add_func ("/check/top-level", test_top_level);
  g_test_add_func ("/check/objects", test_objects);
  g_test_add_func ("/check/view-and-light", test_view_and_light);
  g_test_add_func ("/check/all-in-order", test_all_in_order);
  g_test_add_func ("/check/after-edits", test_after_edits);
  g_test_add_func ("/check/cycles", test_cycles);
  g_test_add_func ("/check/compiler-limits", test_compiler_limits);
  g_test_add_func ("/check/documented-example", test_documented_example);
  return g_test_run ();
}
