#include <errno.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "tests/core/graph/fixture.h"
#include "tests/support/files.h"

#define WITH_PATHS                                                                                 \
  "{'inlay': 1, 'parameters': {'logo': {'type': 'file', 'value': 'logo.png'},"                     \
  " 'word': {'type': 'text', 'value': 'logo.png'}}, 'nodes': {"                                    \
  " 'art': {'type': 'image', 'inputs': {'file': 'art/a.png', 'caption': 'art/a.png'}},"            \
  " 'fixed': {'type': 'image', 'inputs': {'file': '/srv/b.png'}}},"                                \
  " 'scene': {'objects': [{'mesh': 'sphere'}, {'mesh': '../can.obj'}],"                            \
  " 'environment': {'file': 'sky.exr'}}}"

static InlayDocument *
load (const char *path)
{
  g_autoptr (GError) error = NULL;
  InlayDocument *document = inlay_file_load (fixture_get_registry (), path, NULL, &error);

  g_assert_no_error (error);
  g_assert_nonnull (document);
  return document;
}

static InlayDocument *
load_text (const char *name, const char *text)
{
  g_autofree char *json = fixture_json (text);
  g_autofree char *path = test_write_file (name, json, -1);

  return load (path);
}

static void
save (InlayDocument *document, const char *name)
{
  g_autofree char *path = test_scratch_path (name);
  g_autofree char *expected = NULL;
  g_autofree char *found = NULL;
  g_autoptr (GError) error = NULL;

  inlay_file_save (document, path, &error);
  g_assert_no_error (error);
  g_assert_cmpstr (inlay_document_get_path (document), ==, path);
  g_assert_false (inlay_document_is_modified (document));

  expected = inlay_file_serialize (document);
  g_assert_true (g_file_get_contents (path, &found, NULL, NULL));
  g_assert_cmpstr (found, ==, expected);
}

static void
assert_writes (const char *text, const char *written)
{
  g_autoptr (InlayDocument) document = fixture_parse (text, NULL);
  g_autoptr (InlayDocument) again = fixture_parse (written, NULL);
  g_autofree char *expected = fixture_json (written);
  g_autofree char *first = inlay_file_serialize (document);
  g_autofree char *second = inlay_file_serialize (again);

  g_assert_cmpstr (first, ==, expected);
  g_assert_cmpstr (second, ==, expected);
}

static void
test_form (void)
{
  assert_writes (
      "{'layout': {'b': [1.50, -0.0]}, 'scene': {'objects': [{'mesh': 'a/b.obj'}]},"
      " 'nodes': {'b': {'inputs': {'roughness': {'from': 'a.alpha'}, 'color': '#3F6cbc'},"
      " 'type': 'paint'}, 'a': {'type': 'image', 'inputs': {'file': {'parameter': 'p'}}}},"
      " 'parameters': {}, 'inlay': 1}",
      "{\n"
      "  'inlay': 1,\n"
      "  'parameters': {},\n"
      "  'nodes': {\n"
      "    'a': {\n"
      "      'type': 'image',\n"
      "      'inputs': {\n"
      "        'file': {'parameter': 'p'}\n"
      "      }\n"
      "    },\n"
      "    'b': {\n"
      "      'type': 'paint',\n"
      "      'inputs': {\n"
      "        'color': '#3F6cbc',\n"
      "        'roughness': {'from': 'a.alpha'}\n"
      "      }\n"
      "    }\n"
      "  },\n"
      "  'scene': {\n"
      "    'objects': [\n"
      "      {\n"
      "        'mesh': 'a/b.obj'\n"
      "      }\n"
      "    ]\n"
      "  },\n"
      "  'layout': {\n"
      "    'b': [1.5, 0]\n"
      "  }\n"
      "}\n");
}

static void
test_keeps_the_unknown (void)
{
  static const char text[] = "{\n"
                             "  'inlay': 7,\n"
                             "  'nodes': {\n"
                             "    '': 5,\n"
                             "    'a \\'b\\'\\n\\\\ 日本': {\n"
                             "      'type': 'hologram',\n"
                             "      'inputs': {\n"
                             "        'big': [1e999, NaN, 1e+39],\n"
                             "        'gone': {'from': 'ghost.x'},\n"
                             "        'odd': {\n"
                             "          'form': ''\n"
                             "        },\n"
                             "        'one': [\n"
                             "          null\n"
                             "        ]\n"
                             "      },\n"
                             "      'note': []\n"
                             "    }\n"
                             "  },\n"
                             "  'layout': {\n"
                             "    '': 'left',\n"
                             "    'ghost': [1, 2]\n"
                             "  },\n"
                             "  'id': 123456789012345678901234567890\n"
                             "}\n";

  assert_writes (text, text);
}

static void
test_numbers (void)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  g_assert_cmpstr (inlay_format_number (0.1, buffer), ==, "0.1");
  g_assert_cmpstr (inlay_format_number (-250, buffer), ==, "-250");
  g_assert_cmpstr (inlay_format_number (1.0 / 3.0, buffer), ==, "0.3333333333333333");
  g_assert_cmpstr (inlay_format_number (0.1 + 0.2, buffer), ==, "0.30000000000000004");
}

static void
test_one_changed_line (void)
{
  g_autoptr (InlayDocument) document = fixture_parse (WITH_PATHS, NULL);
  g_autofree char *before = inlay_file_serialize (document);
  g_auto (GStrv) old_lines = g_strsplit (before, "\n", -1);
  g_autofree char *after = NULL;
  g_auto (GStrv) new_lines = NULL;
  guint n_changed = 0;

  inlay_document_set_input (document, "art", "caption",
                            inlay_value_numbers ((double[]){ 1, 2, 3 }, 3));
  after = inlay_file_serialize (document);
  new_lines = g_strsplit (after, "\n", -1);

  g_assert_cmpuint (g_strv_length (new_lines), ==, g_strv_length (old_lines));
  for (guint i = 0; old_lines[i] != NULL; i++)
    n_changed += !g_str_equal (old_lines[i], new_lines[i]);
  g_assert_cmpuint (n_changed, ==, 1);
}

static void
test_ambiguous_link (void)
{
  g_autoptr (InlayDocument) document = inlay_document_new (fixture_get_registry ());
  g_autoptr (InlayDocument) again = NULL;
  g_autofree char *text = NULL;

  fixture_add (document, "image", "art");
  fixture_add (document, "image", "art.alpha");
  inlay_document_link (document, "art", "alpha", fixture_add (document, "add", NULL), "a", NULL);
  fixture_link (document, "art.alpha", "add", "b");

  text = inlay_file_serialize (document);
  again = fixture_parse (text, NULL);
  g_assert_cmpstr (fixture_get_input (again, "add", "a")->text, ==, "art");
  g_assert_cmpstr (fixture_get_input (again, "add", "a")->output, ==, "alpha");
  g_assert_cmpstr (fixture_get_input (again, "add", "b")->text, ==, "art.alpha");
}

static void
test_save_as (void)
{
  g_autoptr (InlayDocument) document = load_text ("old/a.inlay", WITH_PATHS);

  inlay_document_set_input (document, "art", "file", inlay_value_string ("other.png"));
  inlay_document_set_scene_value (document, "environment", (InlayValue){ 0 });
  save (document, "new/deep/b.inlay");

  g_assert_cmpstr (fixture_get_input (document, "art", "file")->text, ==, "../../old/other.png");
  g_assert_cmpstr (fixture_get_input (document, "art", "caption")->text, ==, "art/a.png");
  g_assert_cmpstr (fixture_get_input (document, "fixed", "file")->text, ==, "/srv/b.png");
  g_assert_cmpstr (inlay_document_get_parameter (document, 0).value.text, ==, "../../old/logo.png");
  g_assert_cmpstr (inlay_document_get_parameter (document, 1).value.text, ==, "logo.png");
  g_assert_cmpstr (inlay_document_get_scene_value (document, "objects/0/mesh")->text, ==, "sphere");
  g_assert_cmpstr (inlay_document_get_scene_value (document, "objects/1/mesh")->text, ==,
                   "../../can.obj");

  inlay_document_undo (document);
  inlay_document_undo (document);
  g_assert_true (inlay_document_is_modified (document));
  g_assert_cmpstr (inlay_document_get_scene (document)->environment.file, ==, "../../old/sky.exr");
  g_assert_cmpstr (fixture_get_input (document, "art", "file")->text, ==, "../../old/art/a.png");

  save (document, "old/a.inlay");
  inlay_document_redo (document);
  g_assert_cmpstr (fixture_get_input (document, "art", "file")->text, ==, "other.png");
}

static void
test_first_save (void)
{
  g_autoptr (InlayDocument) document = inlay_document_new (fixture_get_registry ());
  g_autofree char *image = test_scratch_path ("work/art/a.png");
  g_autofree char *relative = NULL;

  inlay_document_set_input (document, fixture_add (document, "image", NULL), "file",
                            inlay_value_string (image));
  save (document, "work/a.inlay");
  g_assert_cmpstr (fixture_get_input (document, "image", "file")->text, ==, "art/a.png");

  relative = inlay_document_relative_path (document, image);
  g_assert_cmpstr (relative, ==, "art/a.png");
}

static void
test_mode_and_links (void)
{
  g_autoptr (InlayDocument) original = load_text ("real/a.inlay", WITH_PATHS);
  g_autofree char *link = test_scratch_path ("link.inlay");
  g_autoptr (InlayDocument) document = NULL;
  const char *real = inlay_document_get_path (original);
  GStatBuf before;
  GStatBuf after;

  g_assert_no_errno (g_chmod (real, 0660));
  g_assert_no_errno (g_stat (real, &before));
  g_assert_no_errno (symlink ("real/a.inlay", link));

  document = load (link);
  save (document, "link.inlay");
  g_assert_cmpstr (fixture_get_input (document, "art", "file")->text, ==, "art/a.png");
  g_assert_true (g_file_test (link, G_FILE_TEST_IS_SYMLINK));
  g_assert_no_errno (g_stat (real, &after));
  g_assert_cmpuint (after.st_mode & 0777, ==, 0660);
  /* Replaced, and not written over. */
  g_assert_cmpuint (after.st_ino, !=, before.st_ino);
}

static void
test_failed_save (void)
{
  g_autoptr (InlayDocument) document = load_text ("a.inlay", WITH_PATHS);
  g_autofree char *path = g_strdup (inlay_document_get_path (document));
  g_autofree char *nowhere = g_build_filename (g_get_user_cache_dir (), "absent", "b.inlay", NULL);
  g_autoptr (GError) error = NULL;

  fixture_add (document, "add", NULL);
  g_assert_false (inlay_file_save (document, nowhere, &error));
  g_assert_error (error, G_FILE_ERROR, G_FILE_ERROR_NOENT);
  g_assert_true (inlay_document_is_modified (document));
  g_assert_cmpstr (inlay_document_get_path (document), ==, path);
  g_assert_cmpstr (fixture_get_input (document, "art", "file")->text, ==, "art/a.png");

  /* A file stands where a folder should. */
  g_autofree char *inside = g_build_filename (path, "b.inlay", NULL);
  g_autofree char *expected =
      g_strdup_printf ("Cannot save “%s”: %s", inside, g_strerror (ENOTDIR));

  g_clear_error (&error);
  g_assert_false (inlay_file_save (document, inside, &error));
  g_assert_cmpstr (error->message, ==, expected);

  /* The result could not be opened again. */
  inlay_document_set_input (document, "art", "file", inlay_value_string ("caf\xe9.png"));
  g_assert_false (inlay_file_save (document, path, NULL));
}

static void
assert_resolves (const InlayDocument *document, const char *path, const char *contents)
{
  g_autofree char *resolved = inlay_document_resolve_path (document, path);
  g_autofree char *found = NULL;

  g_assert_true (g_file_get_contents (resolved, &found, NULL, NULL));
  g_assert_cmpstr (found, ==, contents);
}

static void
test_resolving (void)
{
  g_autofree char *shortcut = test_scratch_path ("shortcut");
  g_autofree char *path = g_build_filename (shortcut, "a.inlay", NULL);
  g_autoptr (InlayDocument) document = NULL;

  g_object_unref (load_text ("library/metals/a.inlay", WITH_PATHS));
  g_free (test_write_file ("library/art/a.png", "slash", -1));
  g_free (test_write_file ("library/metals/odd\\name.png", "backslash", -1));
  g_assert_no_errno (symlink ("library/metals", shortcut));

  document = load (path);
  assert_resolves (document, "../art/a.png", "slash");
  assert_resolves (document, "..\\art\\a.png", "slash");
  assert_resolves (document, "odd\\name.png", "backslash");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/writer/form", test_form);
  g_test_add_func ("/writer/keeps-the-unknown", test_keeps_the_unknown);
  g_test_add_func ("/writer/numbers", test_numbers);
  g_test_add_func ("/writer/one-changed-line", test_one_changed_line);
  g_test_add_func ("/writer/ambiguous-link", test_ambiguous_link);
  g_test_add_func ("/writer/save-as", test_save_as);
  g_test_add_func ("/writer/first-save", test_first_save);
  g_test_add_func ("/writer/mode-and-links", test_mode_and_links);
  g_test_add_func ("/writer/failed-save", test_failed_save);
  g_test_add_func ("/writer/resolving", test_resolving);
  return g_test_run ();
}
