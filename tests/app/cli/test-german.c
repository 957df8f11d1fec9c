#include "tests/app/cli/program.h"

#define GERMAN "export LOCPATH=$PWD LC_ALL=de_DE LANGUAGE=; "

static void
assert_prints (const char *line, const char *part)
{
  g_autofree char *in_german = g_strconcat (GERMAN, line, NULL);
  g_autofree char *out = run_quietly (in_german);

  assert_contains (out, part);
}

/* One case, since compiling the locale is most of the cost. */
static void
test_german (void)
{
  g_free (run_quietly ("localedef -i de_DE -f ISO-8859-1 ./de_DE"));
  write_document ("a.inlay",
                  "{'inlay': 1, 'parameters': {'grey': {'type': 'float', 'value': 0.625}},"
                  " 'nodes': {'a': {'type': 'material',"
                  "                 'inputs': {'color': {'parameter': 'grey'}}}}}");

  assert_prints ("locale decimal_point", ",");
  assert_prints ("inlay validate a.inlay", "1 Datei geprüft");
  assert_prints ("inlay nodes decal", "Ausgänge:");
  assert_prints ("inlay probe a.inlay --uv 0.5,0.5 --set grey=0.375", "0.375");
  assert_prints ("inlay ir a.inlay --format glsl", "0.625");
  assert_prints ("inlay format a.inlay && cat a.inlay", "\"value\": 0.625");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/cli/german", test_german);
  return g_test_run ();
}
