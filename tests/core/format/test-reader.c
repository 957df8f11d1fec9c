#include "tests/core/graph/fixture.h"
#include "tests/support/files.h"

#define START "{\"inlay\": 1, \"nodes\": {}"

typedef struct {
  const char *text;
  const char *summary;
  /* Part of the first finding's message. */
  const char *cause;
  gboolean opens;
} Case;

static void
assert_parses (const Case *expected, gsize size)
{
  g_autoptr (GBytes) bytes = g_bytes_new (expected->text, size);
  g_autoptr (GPtrArray) findings = inlay_findings_new ();
  g_autoptr (InlayDocument) document =
      inlay_file_parse (fixture_get_registry (), bytes, NULL, findings);
  g_autofree char *summary = fixture_summarize (findings);

  g_assert_cmpstr (summary, ==, expected->summary);
  assert_contains (((const InlayFinding *) findings->pdata[0])->message, expected->cause);
  g_assert_cmpint (document != NULL, ==, expected->opens);
}

static void
test_bad_text (void)
{
  static const Case cases[] = {
    { "", "malformed-json 1:1", "empty", FALSE },
    { " \n", "malformed-json 1:1", "empty", FALSE },
    { START "\n", "malformed-json 1:24", "ends too soon", FALSE },
    { START "}\n}", "malformed-json 2:1", "after the end", FALSE },
    { START "\n  \"scene\": {}}", "malformed-json 2:3", "comma", TRUE },
    { START ",\n\"é\": “x”}", "malformed-json 2:6", "straight double quotes", TRUE },
    { START ",\n\"a\": \"C:\\Users\"}", "malformed-json 2:9", "backslash", TRUE },
    { START ",\n<<<<<<< ours\n}", "malformed-json 2:1", "merge conflict", FALSE },
    { "```json\n" START "}\n```", "malformed-json 1:1; malformed-json 3:1", "Markdown", TRUE },
    { START ",\r\n}", "malformed-json 1:25", "trailing comma", TRUE },
    { "// \"note\n" START "/* } */}", "malformed-json 1:1; malformed-json 2:25", "comments", TRUE },
    { START ",\n'scene': {}}", "malformed-json 2:1", "double quotes", TRUE },
    { "// note\n" START, "malformed-json 1:1; malformed-json 2:24", "comments", FALSE },
    { START "}\nthanks", "malformed-json 2:1", "after the end", TRUE },
    { "Here: " START "}", "malformed-json 1:1", "start with", FALSE },
    { START ",\n\"a\": \"cut", "malformed-json 2:6", "ends too soon", FALSE },
    { START ",\n\"a\": ,\n\"b\": [1,, 2]}", "malformed-json 2:6; malformed-json 3:9", "value",
      FALSE },
    { START ",\n\"a\": 50%}", "malformed-json 2:6", "number", FALSE },
    { START ",\n\"a\": two words,\n\"b\": 1}", "malformed-json 2:6", "double quotes", FALSE },
    { START ",\n\"a\": \"b\": 1}}", "malformed-json 2:6", "“{”", FALSE },
    { START ",\n\"a\": [1, 2\n\"b\": 1}", "malformed-json 3:1", "“]”", FALSE },
    { START ",\n\"a\": [1, 2}", "malformed-json 2:11", "“]”", FALSE },
    { START ",\n\"a\": \"say \"hi\"\",\n\"b\": 1}", "malformed-json 2:6", "backslash", FALSE },
    /* After a missing quote or a conflict, later slips are still found, and nothing else is. */
    { START ",\n\"a\": {\"b\": \"x},\n\"c\": [1],\n\"d\": 1\n\"e\": 2,}",
      "malformed-json 2:12; malformed-json 5:1; malformed-json 5:7", "quote", FALSE },
    { START ",\n<<<<<<< a\n\"a\": {\n=======\n\"b\": {\n>>>>>>> b\n\"c\": 1,}}",
      "malformed-json 2:1; malformed-json 7:7", "conflict", FALSE },
    { START ",\n  \"a\": {\n    \"b\": 1,\n  \"c\": {\n    \"d\": 2\n  }\n}", "malformed-json 4:3",
      "indentation", FALSE },
    { START ",\n\"a\": \"caf\xe9\"}", "wrong-encoding 2:10", "UTF-8", FALSE },
    { START ",\n\"a\": \"x\\u0000y\"}", "unsupported 2:1", "\\u0000", TRUE },
    { START ",\n\"x\\u0000y\": 1}", "unsupported 2:1", "\\u0000", TRUE },
    { "[1, 2, 3]", "not-a-document 1:1", "“nodes”", FALSE },
    { "null", "not-a-document 1:1", "“nodes”", FALSE },
    { "{\"name\": \"x\"}", "not-a-document 1:1", "“nodes”", FALSE },
    { "{\"nodes\": {}}", "missing-key 1:1", "\"inlay\": 1", TRUE },
    { "{\"inlay\": 1}", "missing-key 1:1", "\"nodes\"", TRUE },
    { "{\"inlay\": 1, \"nodes\": []}", "wrong-type 1:14", "object", FALSE },
    { START ", \"layout\": []}", "wrong-layout 1:27", "drop", TRUE },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_parses (&cases[i], strlen (cases[i].text));
}

/* Each is one finding, and the text is read as it was meant. */
static void
test_slips (void)
{
  static const char *const slips[][2] = {
    { "[1 2 3]", "[1, 2, 3]" },
    { "{\"a\" 1}", "{\"a\": 1}" },
    { "{\"a\" = 1}", "{\"a\": 1}" },
    { "{\"a\": {} \"b\": []}", "{\"a\": {}, \"b\": []}" },
    { "{\"a\": 1; \"b\": 2}", "{\"a\": 1, \"b\": 2}" },
    { "{\"a\": 1,, \"b\": 2}", "{\"a\": 1, \"b\": 2}" },
    { "{a: 1, b: 2}", "{\"a\": 1, \"b\": 2}" },
    { "{\"a\": 0,5}", "{\"a\": 0.5}" },
    { "[.5, +2, 007]", "[0.5, 2, 7]" },
    { "[True, FALSE, None]", "[true, false, null]" },
    { "#ff0000", "\"#ff0000\"" },
    { "'it\\'s \"so\"'", "\"it's \\\"so\\\"\"" },
    { "‘é’", "\"é\"" },
    { "\"art\\new\\logo.png\"", "\"art\\\\new\\\\logo.png\"" },
    { "[1., \"a\nb\",]", "[1, \"a\\nb\"]" },
    { "\xc2\xa0[]", "[]" },
    { "1 # one\n", "1" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (slips); i++) {
    g_autoptr (GPtrArray) findings = inlay_findings_new ();
    g_auto (GStrv) saved = g_new0 (char *, 3);

    for (guint j = 0; j < 2; j++) {
      char *text = g_strdup_printf (START ", \"x\": %s}", slips[i][j]);
      g_autoptr (GBytes) bytes = g_bytes_new_take (text, strlen (text));
      g_autoptr (InlayDocument) document =
          inlay_file_parse (fixture_get_registry (), bytes, NULL, findings);

      g_assert_nonnull (document);
      saved[j] = inlay_file_serialize (document);
    }
    g_assert_cmpstr (saved[0], ==, saved[1]);
    g_assert_cmpuint (findings->len, ==, 1);
  }
}

static void
test_places_after_slips (void)
{
  const char *text = "{inlay: 1 /* é */ \"nodes\": {}, \"nodes\": {}}";

  assert_parses (&(Case){ text,
                          "malformed-json 1:2; malformed-json 1:11; malformed-json 1:19; "
                          "duplicate-key 1:32",
                          "keys", TRUE },
                 strlen (text));
}

static void
test_too_many_slips (void)
{
  g_autoptr (GString) text = g_string_new (START ", \"x\": [");
  g_autoptr (GPtrArray) findings = inlay_findings_new ();

  for (guint i = 0; i < 2000; i++)
    g_string_append (text, "1\n");
  g_string_append (text, "]}");

  g_autoptr (GBytes) bytes = g_bytes_new (text->str, text->len);
  g_autoptr (InlayDocument) document =
      inlay_file_parse (fixture_get_registry (), bytes, NULL, findings);

  g_assert_nonnull (document);
  g_assert_cmpuint (findings->len, ==, 1001);
  assert_contains (((const InlayFinding *) findings->pdata[1000])->message, "too many");
}

static void
test_utf16 (void)
{
  assert_parses (&(Case){ "\xff\xfe{\0}\0", "wrong-encoding 1:1", "UTF-16", FALSE }, 6);
  assert_parses (&(Case){ "{\0}\0", "wrong-encoding 1:2", "UTF-16", FALSE }, 4);
}

static void
test_limits (void)
{
  g_autofree char *brackets = g_strnfill (2000000, '[');
  g_autofree char *blanks = g_strnfill (33 << 20, ' ');

  assert_parses (&(Case){ brackets, "malformed-json 1:65", "nested too deeply", FALSE }, 100000);
  assert_parses (&(Case){ brackets, "file-too-large 1:1", "1000000 values", FALSE }, 2000000);
  assert_parses (&(Case){ blanks, "file-too-large 1:1", "32 MiB", FALSE }, 33 << 20);
}

static void
test_too_many_strings (void)
{
  g_autoptr (GString) text = g_string_new ("[");

  for (int i = 0; i <= 200000; i++)
    g_string_append_printf (text, "\"%d\",", i);
  g_string_append (text, "0]");
  assert_parses (&(Case){ text->str, "file-too-large 1:1", "200000 different", FALSE }, text->len);
}

static void
test_windows_text (void)
{
  g_autoptr (InlayDocument) clean =
      fixture_parse ("{'inlay': 1, 'nodes': {'é': {'type': 'add', 'inputs': {'a': 1}}}}", NULL);
  g_autoptr (InlayDocument) windows =
      fixture_parse ("\xef\xbb\xbf{\r\n\t'nodes': {'\\u00e9': {'inputs': {'a': 1.0E0},\r\n"
                     "'type': 'add'}},\r\n'inlay': 1.0}\r\n\r\n",
                     NULL);
  g_autofree char *expected = inlay_file_serialize (clean);
  g_autofree char *found = inlay_file_serialize (windows);

  g_assert_cmpstr (found, ==, expected);
}

static void
test_duplicate_keys (void)
{
  g_autoptr (GPtrArray) findings = inlay_findings_new ();
  g_autoptr (InlayDocument) document =
      fixture_parse ("{'inlay': 1, 'nodes': {\n"
                     "'n': {'type': 'paint', 'inputs': {'color': [0, 0, 0]}},\n"
                     "'\\u006e': {'type': 'add', 'inputs': {\n"
                     " 'a': 1, 'a': 2,\n"
                     " 'b': {'from': 'x', 'from': 'y'}}}}}",
                     findings);
  g_autofree char *summary = fixture_summarize (findings);

  g_assert_cmpstr (summary, ==,
                   "duplicate-key 3:1 n; duplicate-key 4:10 n.a; duplicate-key 5:21 n.b");
  assert_contains (((const InlayFinding *) findings->pdata[0])->message, "line 2");
  g_assert_cmpfloat (fixture_get_input (document, "n", "a")->numbers[0], ==, 2);
}

static void
test_dotted_names (void)
{
  g_autoptr (InlayDocument) document = fixture_parse (
      "{'inlay': 1, 'nodes': {'v1.2': {'type': 'image'}, 'v1': {'type': 'image'},"
      " 'n': {'type': 'add', 'inputs': {'a': {'from': 'v1.2'}, 'b': {'from': 'v1.2.alpha'}}}}}",
      NULL);

  g_assert_cmpstr (fixture_get_input (document, "n", "a")->text, ==, "v1.2");
  g_assert_null (fixture_get_input (document, "n", "a")->output);
  g_assert_cmpstr (fixture_get_input (document, "n", "b")->text, ==, "v1.2");
  g_assert_cmpstr (fixture_get_input (document, "n", "b")->output, ==, "alpha");
}

static void
test_unreadable (void)
{
  g_autofree char *path = test_scratch_path ("absent.inlay");
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GError) error = NULL;

  g_assert_null (inlay_file_load (fixture_get_registry (), path, NULL, &error));
  g_assert_error (error, G_FILE_ERROR, G_FILE_ERROR_NOENT);
  g_clear_error (&error);
  g_assert_null (inlay_file_load (fixture_get_registry (), folder, NULL, &error));
  g_assert_error (error, G_FILE_ERROR, G_FILE_ERROR_ISDIR);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/reader/bad-text", test_bad_text);
  g_test_add_func ("/reader/utf-16", test_utf16);
  g_test_add_func ("/reader/slips", test_slips);
  g_test_add_func ("/reader/places-after-slips", test_places_after_slips);
  g_test_add_func ("/reader/too-many-slips", test_too_many_slips);
  g_test_add_func ("/reader/limits", test_limits);
  g_test_add_func ("/reader/too-many-strings", test_too_many_strings);
  g_test_add_func ("/reader/windows-text", test_windows_text);
  g_test_add_func ("/reader/duplicate-keys", test_duplicate_keys);
  g_test_add_func ("/reader/dotted-names", test_dotted_names);
  g_test_add_func ("/reader/unreadable", test_unreadable);
  return g_test_run ();
}
