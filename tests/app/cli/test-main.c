/* The program as a whole: help, usage, the editor, locales and streams. */
#include "tests/app/cli/program.h"

static const char *const commands[] = { "validate", "render", "probe", "nodes", "ir" };

static void
test_version (void)
{
  g_autofree char *out = run_quietly ("inlay --version");

  g_assert_cmpstr (out, ==, "inlay " INLAY_VERSION "\n");
}

static void
test_help (void)
{
  g_autofree char *overall = run_quietly ("inlay --help");

  for (guint i = 0; i < G_N_ELEMENTS (commands); i++) {
    g_autofree char *line = g_strdup_printf ("LC_ALL=C inlay %s --help", commands[i]);
    g_autofree char *other_line = g_strdup_printf ("inlay help %s", commands[i]);
    g_autofree char *usage = g_strdup_printf ("inlay %s [OPTION…]", commands[i]);
    g_autofree char *help = run_quietly (line);
    g_autofree char *other_help = run_quietly (other_line);

    assert_contains (overall, commands[i]);
    assert_contains (help, usage);
    g_assert_cmpstr (help, ==, other_help);
    g_assert_cmpint (strstr (help, "--set") == NULL, ==, g_str_equal (commands[i], "nodes"));
  }
}

static void
test_wrong_usage (void)
{
  write_document ("a.inlay", "{'inlay': 1, 'nodes': {}}");
  assert_refused ("inlay rendr a.inlay -o a.png", 2, "Did you mean “render”?");
  assert_refused ("inlay valdiate", 2, "Did you mean “validate”?");
  assert_refused ("inlay frobnicate", 2, "no command or file “frobnicate”");
  assert_refused ("inlay --frobnicate", 2, "Unknown option “--frobnicate”");
  assert_refused ("inlay a.inlay render", 2, "The command comes first");
  assert_refused ("inlay a.inlay -o a.png", 2, "Unknown option “-o”");
  assert_refused ("inlay absent.inlay", 2, "absent.inlay: No such file");
  assert_refused ("inlay .", 2, "Is a directory");
  assert_refused ("inlay validate", 2, "Usage: inlay validate");
  assert_refused ("inlay validate a.inlay --colour", 2, "--colour");
  assert_refused ("inlay validate a.inlay --format", 2, "--format");
  assert_refused ("inlay ir a.inlay b.inlay", 2, "Unexpected argument “b.inlay”");
}

/* A copy of the program, with a script in the editor's place that tells how it was called. */
static void
test_starts_editor (void)
{
  g_autofree char *out = NULL;

  write_document ("bin/inlay-editor", "#!/bin/sh\necho 'installed $# $*'\n");
  write_document ("built", "#!/bin/sh\necho 'built $# $*'\n");
  write_document ("é b.inlay", "");
  out = run_quietly ("export LD_LIBRARY_PATH=\"$(dirname \"$INLAY_PROGRAM\")/..\" LC_ALL=C && "
                     "chmod +x built bin/inlay-editor && cp \"$INLAY_PROGRAM\" bin && "
                     "bin/inlay && ln -s bin/inlay link && ./link 'é b.inlay' && "
                     "rm bin/inlay-editor && mkdir bin/editor && "
                     "mv built bin/editor/inlay-editor && bin/inlay");
  g_assert_cmpstr (out, ==, "installed 0 \ninstalled 1 é b.inlay\nbuilt 0 \n");

  assert_refused ("rm -r bin/editor && "
                  "LD_LIBRARY_PATH=\"$(dirname \"$INLAY_PROGRAM\")/..\" bin/inlay",
                  1, "Cannot start the editor");
}

static void
test_editor_without_display (void)
{
  if (g_getenv ("INLAY_WITHOUT_EDITOR") != NULL)
    g_test_skip ("The editor is not built");
  else
    assert_refused ("unset DISPLAY && GDK_BACKEND=x11 inlay", 1, "needs a display");
}

static void
test_links_no_gtk (void)
{
  g_autofree char *libraries = run_quietly ("ldd \"$INLAY_PROGRAM\"");

  assert_contains (libraries, "libinlay");
  g_assert_null (strstr (libraries, "libgtk"));
  g_assert_null (strstr (libraries, "libadwaita"));
}

static void
test_full_output (void)
{
  write_document ("a.inlay", "{'inlay': 1, 'nodes': {}}");
  assert_refused ("inlay --version >/dev/full", 2, "standard output");
  assert_refused ("inlay validate --help >/dev/full", 2, "standard output");
  assert_refused ("inlay validate a.inlay >/dev/full", 2, "standard output");
  assert_refused ("inlay nodes --format json >/dev/full", 2, "standard output");
}

/* Names and numbers come out the same in plain ASCII, and where the decimal mark is a comma. */
static void
test_locales (void)
{
  static const char *const locales[] = { "LC_ALL=C", "LOCPATH=$PWD LC_ALL=comma" };
  g_autofree char *mark = run_quietly ("localedef -i de_DE -f ISO-8859-1 ./comma && "
                                       "LOCPATH=$PWD LC_ALL=comma locale decimal_point");

  g_assert_cmpstr (mark, ==, ",\n");
  write_document ("größe/木.inlay",
                  "{'inlay': 1, 'parameters': {'größe': {'type': 'float', 'value': 1}},"
                  " 'nodes': {'Maß': {'type': 'add', 'inputs':"
                  "   {'a': 0.5, 'b': {'parameter': 'größe'}}}}}");
  write_document ("größe/ü.inlay", "{'inlay': 1, 'nodes': {'Maß': {'type': 'nöise'}}}");

  for (guint i = 0; i < G_N_ELEMENTS (locales); i++) {
    g_autofree char *probe = g_strconcat (
        locales[i], " inlay probe größe/木.inlay --node Maß --set größe=0.25 --uv 0.5,0.5", NULL);
    g_autofree char *validate = g_strconcat (locales[i], " inlay validate größe", NULL);
    g_autofree char *value = run_quietly (probe);
    g_autoptr (Outcome) report = run (validate);

    g_assert_cmpstr (value, ==, "{\"value\":0.75}\n");
    assert_contains (report->out, "größe/ü.inlay:1:");
    assert_contains (report->out, "node “Maß”");
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/cli/version", test_version);
  g_test_add_func ("/cli/help", test_help);
  g_test_add_func ("/cli/wrong-usage", test_wrong_usage);
  g_test_add_func ("/cli/starts-editor", test_starts_editor);
  g_test_add_func ("/cli/editor-without-display", test_editor_without_display);
  g_test_add_func ("/cli/links-no-gtk", test_links_no_gtk);
  g_test_add_func ("/cli/full-output", test_full_output);
  g_test_add_func ("/cli/locales", test_locales);
  return g_test_run ();
}
