/* Every command that reads a document meets each kind of fault with the file, the line, the node
 * and the cause, and does nothing else. */
#include "tests/app/cli/program.h"

typedef struct {
  const char *code;
  /* The third line of the document, which stands among its nodes. */
  const char *line;
  const char *node;
  const char *cause;
} Fault;

static const Fault faults[] = {
  { "malformed-json", "'bad': {'type' 'material'}", NULL, "colon is missing" },
  { "unknown-node-type", "'bad': {'type': 'mate'}", "bad", "“matte”" },
  { "unknown-input", "'bad': {'type': 'pbr', 'inputs': {'rougness': 1}}", "bad", "“roughness”" },
  { "wrong-type", "'bad': {'type': 'pbr', 'inputs': {'roughness': true}}", "bad", "number" },
  { "cycle", "'bad': {'type': 'add', 'inputs': {'a': {'from': 'bad'}}}", "bad", "bad → bad" },
  { "dangling-link", "'bad': {'type': 'add', 'inputs': {'a': {'from': 'gone'}}}", "bad", "“gone”" },
  { "missing-image", "'bad': {'type': 'image', 'inputs': {'file': 'gone.png'}}", "bad",
    "gone.png" },
  { "missing-mesh", "'b': {'type': 'material'}}, 'scene': {'objects': [{'mesh': 'gone.obj'}]", NULL,
    "gone.obj" },
};

static void
assert_message (const char *report, const Fault *fault)
{
  g_autofree char *first_line = g_strndup (report, strcspn (report, "\n"));
  g_autofree char *ending = g_strdup_printf (" [%s]", fault->code);
  g_autofree char *subject = g_strdup_printf (": error: node “%s”", fault->node ?: "");

  assert_contains (first_line, "work/bad.inlay:3:");
  assert_contains (first_line, fault->node != NULL ? subject : ": error: ");
  assert_contains (strstr (first_line, " error: ") + strlen (" error: "), fault->cause);
  assert_contains (first_line, ending);
  assert_contains (report, "\n     3 | ");
}

static void
test_fault (gconstpointer data)
{
  static const char *const other_commands[] = {
    "inlay render work/bad.inlay -o out.png",
    "inlay probe work/bad.inlay --uv 0,0",
    "inlay ir work/bad.inlay",
  };
  const Fault *fault = data;
  g_autofree char *document = g_strdup_printf (
      "{'inlay': 1, 'nodes': {\n'ball': {'type': 'material'},\n%s\n}}\n", fault->line);
  g_autoptr (Outcome) validation = NULL;

  write_document ("work/bad.inlay", document);
  validation = run ("inlay validate work/bad.inlay");
  g_assert_cmpint (validation->status, ==, 1);
  assert_message (validation->out, fault);

  for (guint i = 0; i < G_N_ELEMENTS (other_commands); i++) {
    g_autoptr (Outcome) outcome = run (other_commands[i]);

    g_assert_cmpint (outcome->status, ==, 1);
    g_assert_cmpstr (outcome->out, ==, "");
    assert_message (outcome->err, fault);
  }
  g_assert_false (file_exists ("out.png"));
}

static void
test_no_document (void)
{
  assert_refused (": >a.inlay && inlay ir a.inlay", 1, "a.inlay:1:1: error: ");
  assert_refused ("printf '\\211PNG\\r\\n\\0\\377' >a.inlay && inlay ir a.inlay", 1, "a.inlay:1:");
  assert_refused ("printf '{\"inlay\": 1,\\n' >a.inlay && inlay ir a.inlay", 1, "[malformed-json]");
  assert_refused ("inlay render absent.inlay -o out.png", 2, "absent.inlay");
  assert_refused ("inlay probe absent.inlay --uv 0,0", 2, "absent.inlay");
  assert_refused ("mkdir folder && inlay ir folder", 2, "folder");
}

static void
assert_too_large (const char *name, const char *writer, const char *cause)
{
  g_autofree char *line = g_strdup_printf (
      "{ %s; } >%s; inlay %s %s", writer, name,
      g_str_has_suffix (name, ".csv") ? "validate absent.inlay --table" : "import -o out.inlay",
      name);

  assert_refused (line, 1, cause);
  g_assert_false (file_exists ("out.inlay"));
}

/* Each is within its format's limit on bytes, if it has one, and would take gigabytes or minutes.
 */
static void
test_too_many (void)
{
  assert_too_large ("a.dae", "echo '<COLLADA>'; yes '<a/>' | head -n 3000000", "3000000 elements");
  assert_too_large ("a.mtlx", "echo '<materialx'; seq -f 'a%g=\">\"' 257; echo '/>'",
                    "256 attributes");
  assert_too_large ("a.gltf", "echo '['; yes '{},' | head -n 1500000", "3000000 values");
  assert_too_large ("a.mtl", "seq -f 'newmtl m%g' 20001", "20000 materials");
  assert_too_large ("b.mtl", "truncate -s 17M b.mtl", "16 MiB");
  assert_too_large ("a.csv", "yes 1 | head -n 1048577", "a.csv:1048577: The table is larger");
  assert_refused ("inlay diff /dev/zero /dev/null", 1, "[file-too-large]");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (faults); i++) {
    g_autofree char *path = g_strconcat ("/cli/bad-input/", faults[i].code, NULL);

    g_test_add_data_func (path, &faults[i], test_fault);
  }
  g_test_add_func ("/cli/bad-input/no-document", test_no_document);
  g_test_add_func ("/cli/bad-input/too-many", test_too_many);
  return g_test_run ();
}
