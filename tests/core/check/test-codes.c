/* Every code is raised by its case in code-cases.c, and by nothing less; and the finer points of
 * the rules that look at whole materials. */
#include "core/check/check.h"
#include "core/format/interchange.h"
#include "nodes/nodes.h"
#include "tests/core/check/code-cases.h"
#include "tests/core/graph/fixture.h"
#include "tests/support/shading.h"

static char *
write_case (const char *name, const char *text, const char *filling)
{
  g_autofree char *folder = test_scratch_path (".");
  g_autoptr (GString) filled = g_string_new (text);

  g_string_replace (filled, "@", filling, 1);
  g_string_replace (filled, "$FOLDER", folder, 1);
  return test_write_file (name, g_strdelimit (filled->str, "'", '"'), -1);
}

static GPtrArray *
validate (const CodeCase *self, const char *filling, gboolean deep)
{
  g_autofree char *path = write_case (self->name ?: "case.inlay", self->text, filling);
  g_autofree char *project_path = write_case (INLAY_PROJECT_FILE, self->project ?: "{}", filling);
  g_autoptr (InlayProject) project = inlay_project_load (project_path);
  g_autoptr (InlayAssets) assets = inlay_assets_new ();
  const InlayImportJob job = { inlay_nodes_get_registry (), path,
                               .findings = inlay_findings_new () };
  g_autoptr (InlayDocument) document =
      self->name != NULL ? inlay_import (&job, NULL)
                         : inlay_file_load (job.registry, path, job.findings, NULL);

  inlay_findings_add_copies (job.findings, project->findings);
  if (document != NULL)
    inlay_check_document_with (document, assets,
                               &(InlayCheckOptions){ project, deep, .discards_images = TRUE },
                               job.findings);
  return job.findings;
}

static void
check_case (const CodeCase *self, gboolean is_deep)
{
  g_autoptr (GString) wrong = g_string_new (NULL);

  for (guint i = 0; i < MAX (self->repeats, 1); i++)
    g_string_append (wrong, self->wrong);

  g_autoptr (GPtrArray) raised = validate (self, wrong->str, is_deep);
  g_autoptr (GPtrArray) clean = validate (self, self->right, TRUE);
  g_autofree char *summary = fixture_summarize (raised);

  if (raised->len != 1 ||
      !g_str_equal (((const InlayFinding *) raised->pdata[0])->code, self->code))
    g_test_fail_printf ("The case of %s raises “%s”", self->code, summary);
  for (guint i = 0; i < clean->len; i++) {
    const InlayFinding *finding = clean->pdata[i];

    if (finding->severity > INLAY_SEVERITY_INFO || g_str_equal (finding->code, self->code))
      g_test_fail_printf ("The twin of %s raises %s: %s", self->code, finding->code,
                          finding->message);
  }
}

static void
test_code (gconstpointer data)
{
  const InlayFindingCode *code = data;
  guint n_cases = 0;

  write_code_case_assets ();
  for (const CodeCase *row = code_cases; row->code != NULL; row++) {
    if (g_str_equal (row->code, code->code)) {
      check_case (row, code->topic == INLAY_TOPIC_DEEP);
      n_cases++;
    }
  }
  if (n_cases == 0)
    g_test_fail_printf ("Give %s a case in tests/core/check/code-cases.c", code->code);
}

/* "SEVERITY CODE NODE.INPUT" for each finding, and part of the first one's message. */
static void
assert_findings (const char *body, const char *expected, const char *cause)
{
  const CodeCase file = { .text = "{'inlay': 1, @}" };
  g_autoptr (GPtrArray) findings = validate (&file, body, TRUE);
  g_autoptr (GString) summary = g_string_new (NULL);

  for (guint i = 0; i < findings->len; i++) {
    const InlayFinding *finding = findings->pdata[i];
    g_autofree char *place = g_strjoin (".", finding->node, finding->input, NULL);

    g_string_append_printf (summary, "%s%s %s %s", i > 0 ? "; " : "",
                            inlay_severity_get_name (finding->severity), finding->code, place);
  }
  g_assert_cmpstr (summary->str, ==, expected);
  if (findings->len > 0)
    assert_contains (((const InlayFinding *) findings->pdata[0])->message, cause);
}

#define WEARING(slots) "'m': {'type': 'material', 'inputs': {" slots "}}"
#define SNOW(message)                                                                              \
  "'say': {'type': 'publish', 'inputs': {'name': 'snow'}}, " WEARING (                             \
      "'displacement': {'from': 'say'}, 'color': {'from': 'hear'}") ", 'hear': {'type': " message  \
                                                                    "}"
#define HEARING(inputs)                                                                            \
  "'groups': {'g': {'nodes': {'in': {'type': 'message', 'inputs': {" inputs                        \
  "}}}, 'outputs': [{'name': 'o', 'type': 'float', 'value': {'from': 'in'}}]}}, "

static void
test_messages (void)
{
  assert_findings ("'nodes': {" SNOW ("'message', 'inputs': {'name': 'snwo'}") "}",
                   "warning unpublished-message hear.name", "Did you mean “snow”?");
  assert_findings ("'nodes': {" SNOW ("'message', 'inputs': {'name': 'rain', 'fallback': 1}") "}",
                   "info unpublished-message hear.name", "“rain”");
  assert_findings (HEARING ("'name': 'rain'") "'nodes': {" SNOW ("'g'") "}",
                   "warning unpublished-message g/in.name", "“rain”");
  assert_findings (HEARING ("'name': 'rain', 'fallback': 1") "'nodes': {" SNOW ("'g'") "}", "", "");
  /* One material that hears it is enough. */
  assert_findings (
      "'nodes': {" SNOW (
          "'message', 'inputs': {'name': 'snow'}") ", 'bare': {'type': 'material', 'inputs': "
                                                   "{'color': {'from': 'hear'}}}}",
      "", "");
}

#define STENCIL(inputs)                                                                            \
  "'nodes': {" WEARING (                                                                           \
      "'state': {'from': 's'}") ", 's': {'type': 'stencil_state', 'inputs': {" inputs "}}}"

static void
test_state (void)
{
  assert_findings (STENCIL ("'function': 'less', 'reference': 255"),
                   "warning stencil-never-passes s.function", "no stencil value");
  assert_findings (STENCIL ("'function': 'equal', 'reference': 1, 'on_pass': 'incr'"),
                   "warning stencil-never-passes s.function", "starts at 0");
  assert_findings (STENCIL ("'function': 'equal', 'reference': 1, 'mask': 254"), "", "");
  assert_findings (STENCIL ("'function': 'never', 'on_fail': 'invert'"), "", "");
  assert_findings (STENCIL ("'function': 'never', 'test': false"), "", "");
  /* A glow over the material's own solid surface. */
  assert_findings ("'nodes': {" WEARING (
                       "'passes': {'from': 'p'}") ", 'p': {'type': 'pass', 'inputs': {'state': "
                                                  "{'from': 's'}}}, 's': {'type': 'blend_state', "
                                                  "'inputs': {'mode': 'additive'}}}",
                   "", "");
}

#define BY_Z                                                                                       \
  "'nodes': {" WEARING (                                                                           \
      "'displacement': {'from': 'd'}") ", 'at': {'type': 'coordinates'}, 'd': {'type': "           \
                                       "'displace', 'inputs': {'height': {'from': 'at.z'}, "       \
                                       "'bound': 0.5}}}"

static void
test_deep (void)
{
  /* z is 0 on the flat patch, and reaches 1 on the sphere. */
  assert_findings (BY_Z, "", "");
  assert_findings (BY_Z ", 'scene': {'objects': [{'mesh': 'sphere'}]}",
                   "warning bound-exceeded d.bound", "0.99");

  assert_findings (
      "'nodes': {" WEARING (
          "'color': {'from': 'last'}") ", 'last': {'type': 'add', 'inputs': {'a': {'from': "
                                       "'first'}}},"
                                       " 'first': {'type': 'multiply', 'inputs': {'a': {'from': "
                                       "'big'}, 'b': 1e30}}, 'big': {'type': 'noise', 'inputs': "
                                       "{'amplitude': 1e30}}}",
      "error not-a-number first", "NaN");
  assert_findings (
      "'nodes': {" WEARING (
          "'color': {'from': 'n'}, 'reflectance': {'from': 'paper'}") ", 'paper': {'type': "
                                                                      "'matte'}, 'n': {'type': "
                                                                      "'add', 'inputs': {'a': 1, "
                                                                      "'b': 0.5}}}",
      "warning excess-energy m", "1.5");
}

/* A decal on the flat patch whose height is a tenth of its own u. */
#define RAMP(space, bound)                                                                         \
  "'nodes': {'at': {'type': 'coordinates'}, 's': {'type': 'uv_space', 'inputs': {" space "}},"     \
  " 'd': {'type': 'displace', 'inputs': {'height': {'from': 'at.u'}, 'scale': 0.1,"                \
  "   'bound': " bound "}},"                                                                       \
  " 'c': {'type': 'decal', 'inputs': {'decal_texture_space': {'from': 's'},"                       \
  "   'decal_displacement': {'from': 'd'}}},"                                                      \
  " 'm': {'type': 'material', 'inputs': {'reflectance': {'from': 'c'}}}}"

static void
test_deep_in_decals (void)
{
  assert_findings (RAMP ("'scale': [4, 4]", "0.03"), "", "");
  assert_findings (RAMP ("'scale': [0.25, 0.25]", "0.1"), "warning bound-exceeded d.bound",
                   "by 0.4 m");
  assert_findings (RAMP ("'scale': [0.25, 0.25], 'clip': true", "0.1"), "", "");
  /* It lies between the points. */
  assert_findings (RAMP ("'scale': [0.001, 0.001], 'offset': [0.004, 0.004], 'clip': true", "0.05"),
                   "warning bound-exceeded d.bound", "by 0.1 m");
}

static void
test_meaning_beside_a_cycle (void)
{
  assert_findings (
      "'nodes': {'a': {'type': 'add', 'inputs': {'a': {'from': 'a'}}},"
      " 's': {'type': 'blend_state', 'inputs': {'mode': 'additive'}},"
      " 'm': {'type': 'material', 'inputs': {'color': {'from': 'a'}, 'state': {'from': 's'}}}}",
      "error cycle a.a; warning blending-writes-depth s.mode", "");
}

#define IMAGE(inputs)                                                                              \
  "'nodes': {" WEARING ("'color': {'from': 'i'}") ", 'i': {'type': 'image', 'inputs': {" inputs    \
                                                  "}}}"

static void
test_paths (void)
{
  write_code_case_assets ();
  assert_findings (IMAGE ("'file': 'ART/dot.png'"), "error wrong-case i.file",
                   "Did you mean “Art/dot.png”?");
  assert_findings (IMAGE ("'file': 'ART/dot.png', 'optional': true"), "warning wrong-case i.file",
                   "“Art/dot.png”");
  assert_findings ("'nodes': {}, 'scene': {'objects': [{'mesh': 'Lid.obj'}]}", "error wrong-case ",
                   "“lid.obj”");
  assert_findings ("'groups': {'g': {'file': 'Groups.inlay'}}",
                   "error missing-group-file ; warning wrong-case ", "Groups.inlay");

  g_free (test_write_file ("caf\u00e9.png", "", -1));
  assert_findings (IMAGE ("'file': 'cafe\u0301.png'"), "error wrong-case i.file",
                   "copy this spelling: “caf\u00e9.png”");
}

/* As the editor checks a document. */
static void
test_in_project (void)
{
  g_autofree char *project =
      write_case (INLAY_PROJECT_FILE, "{'budgets': {'passes': 0, 'pass': 1}}", "");
  g_autofree char *path =
      write_case ("set/a.inlay", "{'inlay': 1, 'nodes': {" WEARING ("") "}}", "");
  g_autoptr (InlayDocument) document =
      inlay_file_load (inlay_nodes_get_registry (), path, NULL, NULL);
  g_autoptr (InlayAssets) assets = inlay_assets_new ();
  g_autoptr (GPtrArray) findings = inlay_findings_new ();

  inlay_check_document_in_project (document, assets, findings);

  g_autofree char *summary = fixture_summarize (findings);

  g_assert_cmpstr (summary, ==, "pass-budget 1:24 m; wrong-project 1:27");
  g_assert_cmpstr (((const InlayFinding *) findings->pdata[1])->file, ==, project);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  for (InlayFindingKind kind = 0; kind < INLAY_N_FINDING_KINDS; kind++) {
    g_autofree char *path = g_strconcat ("/codes/", inlay_finding_kind_get_code (kind), NULL);

    g_test_add_data_func (path, inlay_finding_kind_describe (kind), test_code);
  }
  g_test_add_func ("/rules/messages", test_messages);
  g_test_add_func ("/rules/state", test_state);
  g_test_add_func ("/rules/deep", test_deep);
  g_test_add_func ("/codes/deep-in-decals", test_deep_in_decals);
  g_test_add_func ("/codes/meaning-beside-a-cycle", test_meaning_beside_a_cycle);
  g_test_add_func ("/rules/paths", test_paths);
  g_test_add_func ("/rules/in-project", test_in_project);
  return g_test_run ();
}
