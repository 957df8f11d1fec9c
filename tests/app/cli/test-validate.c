#include "tests/app/cli/program.h"

#define GOOD "{'inlay': 1, 'nodes': {'ball': {'type': 'material'}}}"
#define BAD "{'inlay': 1, 'nodes': {'ball': {'type': 'materail'}}}"

static void
test_clean (void)
{
  g_autofree char *text = NULL;
  g_autofree char *out = NULL;
  g_autoptr (json_object) json = NULL;

  write_document ("a.inlay", GOOD);
  text = run_quietly ("inlay validate --strict a.inlay");
  g_assert_cmpstr (text, ==, "1 file checked: 0 errors, 0 warnings\n");

  out = run_quietly ("inlay validate a.inlay --format json");
  json = parse_json (out);
  assert_json (json, "", "{'files':[{'path':'a.inlay','findings':[]}]}");
}

static void
test_finding (void)
{
  g_autoptr (Outcome) text = NULL;
  g_autoptr (Outcome) report = NULL;
  g_autoptr (json_object) json = NULL;

  /* As saved on Windows, with a tab, and with a character two cells wide before the fault. */
  write_document ("a.inlay", "\xef\xbb\xbf{'inlay': 1, 'nodes': {\r\n"
                             "\t'木': {'type': 'matte', 'inputs': {'colr': 1}}\r\n}}\r\n");
  text = run ("inlay validate a.inlay");
  g_assert_cmpint (text->status, ==, 1);
  g_assert_cmpstr (text->err, ==, "");
  g_assert_true (g_str_has_prefix (text->out, "a.inlay:2:36: error: node “木”, input “colr”: "));
  g_assert_true (g_str_has_suffix (
      text->out, " [unknown-input]\n"
                 "     2 |  \"木\": {\"type\": \"matte\", \"inputs\": {\"colr\": 1}}\n"
                 "       |                                     ^\n"
                 "1 file checked: 1 error, 0 warnings\n"));

  report = run ("inlay validate a.inlay --format=json");
  json = parse_json (report->out);
  g_assert_cmpint (report->status, ==, 1);
  assert_json (json, "/files/0/findings/0/code", "'unknown-input'");
  assert_json (json, "/files/0/findings/0/severity", "'error'");
  assert_json (json, "/files/0/findings/0/node", "'木'");
  assert_json (json, "/files/0/findings/0/input", "'colr'");
  assert_json (json, "/files/0/findings/0/line", "2");
  assert_json (json, "/files/0/findings/0/column", "36");
}

static void
assert_findings (const char *name, const char *text, const char *expected)
{
  g_autofree char *line = g_strdup_printf (
      "inlay validate %s | sed -En 's/^[^: ]*:([0-9]+):.*\\[(.*)\\]$/\\1 \\2;/p' | tr -d '\\n'",
      name);

  write_document (name, text);

  g_autofree char *found = run_quietly (line);

  g_assert_cmpstr (found, ==, expected);
}

static void
test_all_in_one_run (void)
{
  write_document ("bad.png", "not a picture");
  assert_findings ("a.inlay",
                   "{'inlay': 1\n"
                   "'nodes': {'ball': {'type': 'material', 'inputs': {\n"
                   "  'colr': 1, // why\n"
                   "  'reflectance': {'from': 'paint'},}},\n"
                   "paint: {'type': 'pbr', 'inputs': {\n"
                   "  'roughness': 7}}}}",
                   "2 malformed-json;3 unknown-input;3 malformed-json;4 malformed-json;"
                   "5 malformed-json;6 out-of-range;");
  assert_findings ("a.mtlx",
                   "<materialx version='1.39'>\n"
                   "<image name='gone' type='color3'><input name='file' type='filename' "
                   "value='gone.png'/></image>\n"
                   "<image name='bad' type='float'><input name='file' type='filename' "
                   "value='bad.png'/></image>\n"
                   "<standard_surface name='paint' type='surfaceshader'>\n"
                   " <input name='base_color' type='color3' nodename='gone'/>\n"
                   " <input name='metalness' type='float' nodename='bad'/>\n"
                   " <input name='specular_roughness' type='float' nodename='nowhere'/>\n"
                   "</standard_surface></materialx>",
                   "2 missing-optional-image;3 missing-image;7 dangling-link;");
  assert_findings (
      "a.dae",
      "<COLLADA><library_images><image id='i'><init_from>bad.png</init_from></image>\n"
      "</library_images><library_effects><effect id='e'><profile_COMMON><technique><phong>\n"
      "<diffuse><texture texture='i'/></diffuse>\n"
      "<shininess><float>high</float></shininess>\n"
      "</phong></technique></profile_COMMON></effect></library_effects></COLLADA>",
      "1 missing-optional-image;4 wrong-type;");
  assert_refused ("inlay import a.mtlx -o out.inlay", 1, "[dangling-link]");
  g_assert_false (file_exists ("out.inlay"));
}

static void
test_linked_file (void)
{
  g_autoptr (Outcome) text = NULL;
  g_autoptr (Outcome) report = NULL;
  g_autoptr (json_object) json = NULL;

  write_document ("a.inlay", "{'inlay': 1, 'groups': {'g': {'file': 'lib.inlay'}}, 'odd': 1}");
  write_document ("lib.inlay", "{'inlay': 1, 'groups': {'g': {'nodes': {\n'n': {'type': 'x'}},\n"
                               "'outputs': [{'name': 'o', 'type': 'float', 'value': 1}]}}}");
  text = run ("inlay validate a.inlay");
  g_assert_true (g_str_has_prefix (text->out, "a.inlay:1:"));
  assert_contains (text->out, "\nlib.inlay:2:7: error: node “g/n”");
  assert_contains (text->out, "     2 | \"n\": {\"type\": \"x\"}},\n");

  report = run ("inlay validate a.inlay --format=json");
  json = parse_json (report->out);
  assert_json (json, "/files/0/findings/1/line", "2");
  assert_contains (report->out, "/lib.inlay\"");
}

/* It is one fault, though it fails every document that uses the group. */
static void
test_shared_fault (void)
{
  write_document ("a.inlay", "{'inlay': 1, 'groups': {'g': {'file': 'lib.inlay'}}}");
  write_document ("z/b.inlay", "{'inlay': 1, 'groups': {'g': {'file': '../lib.inlay'}}}");
  write_document ("lib.inlay", "{'inlay': 1, 'groups': {'g': {'nodes': {'n': {'type': 'x'}},"
                               "'outputs': [{'name': 'o', 'type': 'float', 'value': 1}]}}}");

  g_autoptr (Outcome) text = run ("inlay validate .");
  g_autofree char *sarif =
      run_quietly ("inlay validate . --format sarif | grep -c 'ruleId.*-type'");
  g_autofree char *junit = run_quietly ("inlay validate . --format junit | grep -c '<failure'");

  g_assert_cmpint (text->status, ==, 1);
  assert_contains (text->out, "3 files checked: 1 error,");
  g_assert_cmpstr (sarif, ==, "1\n");
  g_assert_cmpstr (junit, ==, "3\n");
}

static void
test_long_line (void)
{
  g_autofree char *padding = g_strnfill (5000, ' ');
  g_autofree char *document = g_strdup_printf (
      "{'inlay': 1,%s'nodes': {'a': {'type': 'x1'},%s'b': {'type': 'x2'}}}", padding, padding);
  g_autoptr (Outcome) outcome = NULL;

  write_document ("a.inlay", document);
  outcome = run ("inlay validate a.inlay");
  assert_contains (outcome->out, "     1 | …");
  assert_contains (outcome->out, "\"a\": {\"type\": \"x1\"},  ");
  assert_contains (outcome->out, "\"b\": {\"type\": \"x2\"}}}\n");
  g_assert_cmpuint (strlen (outcome->out), <, 2000);
}

static void
test_awkward_text (void)
{
  g_autoptr (Outcome) text = NULL;
  g_autoptr (Outcome) report = NULL;
  g_autoptr (json_object) json = NULL;

  write_document ("latin-\xe9.inlay",
                  "{'inlay': 1, 'nodes': {'a\\n\\u001b[2J\\\\': {'type': 'x'}}}");
  text = run ("inlay validate .");
  g_assert_true (g_utf8_validate (text->out, -1, NULL));
  g_assert_null (strchr (text->out, '\033'));
  assert_contains (text->out, "node “a  [2J\\”");

  report = run ("inlay validate . --format json");
  json = parse_json (report->out);
  assert_json (json, "/files/0/path", "'./latin-\uFFFD.inlay'");
  assert_json (json, "/files/0/findings/0/node", "'a\\n\\u001b[2J\\\\'");
}

static void
test_pipe (void)
{
  g_autoptr (Outcome) outcome = NULL;

  write_document ("a.inlay", BAD);
  outcome = run ("cat a.inlay | inlay validate /dev/stdin");
  g_assert_cmpint (outcome->status, ==, 1);
  assert_contains (outcome->out, "/dev/stdin:1:");
}

static void
test_folders (void)
{
  g_autoptr (Outcome) outcome = NULL;
  g_autoptr (json_object) json = NULL;

  write_document ("library/z.inlay", GOOD);
  write_document ("library/m/deep.inlay", BAD);
  write_document ("library/B.INLAY", GOOD);
  write_document ("library/notes.txt", "not a document");
  write_document ("library/._z.inlay", "a resource fork");
  write_document ("named.json", GOOD);
  outcome = run ("ln -s .. library/m/loop && inlay validate named.json library --format json");
  json = parse_json (outcome->out);

  g_assert_cmpint (outcome->status, ==, 1);
  g_assert_cmpuint (json_object_array_length (json_object_object_get (json, "files")), ==, 4);
  assert_json (json, "/files/0/path", "'named.json'");
  assert_json (json, "/files/1/path", "'library/B.INLAY'");
  assert_json (json, "/files/2/path", "'library/m/deep.inlay'");
  assert_json (json, "/files/3/path", "'library/z.inlay'");
}

static void
test_unreadable (void)
{
  g_autoptr (Outcome) outcome = NULL;

  assert_refused ("inlay validate absent.inlay", 2, "absent.inlay");
  assert_refused ("mkdir empty && inlay validate empty", 2, "no .inlay files");

  /* The other files are still checked, and the worst status wins. */
  write_document ("bad.inlay", BAD);
  outcome = run ("inlay validate absent.inlay bad.inlay");
  g_assert_cmpint (outcome->status, ==, 2);
  assert_contains (outcome->out, "bad.inlay:1:");
  assert_refused ("inlay validate bad.inlay --format xml", 2, "“json”");
}

static void
test_strict (void)
{
  g_autofree char *out = NULL;
  g_autoptr (Outcome) strict = NULL;

  write_document ("a.inlay", "{'inlay': 1, 'nodes': {'art': {'type': 'image', 'inputs':"
                             " {'file': 'absent.png', 'optional': true}}}}");
  out = run_quietly ("inlay validate a.inlay");
  assert_contains (out, ": warning: node “art”");
  assert_contains (out, "0 errors, 1 warning\n");

  strict = run ("inlay validate a.inlay --strict");
  g_assert_cmpint (strict->status, ==, 1);
  g_assert_cmpstr (strict->out, ==, out);
}

static void
test_set (void)
{
  g_autoptr (Outcome) outcome = NULL;

  write_document ("a.inlay", "{'inlay': 1, 'parameters': {'wear': {'type': 'float', 'value': 0.5}},"
                             " 'nodes': {'paint': {'type': 'pbr', 'inputs':"
                             "   {'roughness': {'parameter': 'wear'}}}}}");
  g_free (run_quietly ("inlay validate a.inlay --set wear=1"));
  assert_refused ("inlay validate a.inlay --set waer=1", 2, "Did you mean “wear”?");
  assert_refused ("inlay validate a.inlay --set wear=much", 2, "“much”");
  assert_refused ("inlay validate a.inlay --set wear", 2, "NAME=VALUE");

  outcome = run ("inlay validate a.inlay --set wear=-3");
  g_assert_cmpint (outcome->status, ==, 1);
  assert_contains (outcome->out, "[out-of-range]");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/cli/validate/clean", test_clean);
  g_test_add_func ("/cli/validate/finding", test_finding);
  g_test_add_func ("/cli/validate/all-in-one-run", test_all_in_one_run);
  g_test_add_func ("/cli/validate/linked-file", test_linked_file);
  g_test_add_func ("/cli/validate/shared-fault", test_shared_fault);
  g_test_add_func ("/cli/validate/long-line", test_long_line);
  g_test_add_func ("/cli/validate/awkward-text", test_awkward_text);
  g_test_add_func ("/cli/validate/pipe", test_pipe);
  g_test_add_func ("/cli/validate/folders", test_folders);
  g_test_add_func ("/cli/validate/unreadable", test_unreadable);
  g_test_add_func ("/cli/validate/strict", test_strict);
  g_test_add_func ("/cli/validate/set", test_set);
  return g_test_run ();
}
