/* Files that released versions saved. They are never to be edited or saved again.
 *
 * Each uses every node of its time. Beside it, a line for each node has what that version's probe
 * gave for the node's first output: the first numbers of an InlayProbeResult. */
#include "core/check/check.h"
#include "core/format/inlay-file.h"
#include "nodes/nodes.h"
#include "tests/support/shading.h"

static char *
read_file (const char *name, const char *extension)
{
  g_autofree char *file = g_strconcat (name, extension, NULL);
  g_autofree char *path =
      g_test_build_filename (G_TEST_DIST, "core", "format", "released", file, NULL);
  char *text = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  return text;
}

static void
assert_yields (const InlayDocument *document, InlayAssets *assets, const char *line)
{
  g_auto (GStrv) words = g_strsplit (line, " ", -1);
  const InlayProbePoint point = inlay_probe_point_on_patch (0.3125f, 0.4375f);
  g_autoptr (InlayProgram) program =
      inlay_compile_output (document, inlay_document_find_node (document, words[0]), 0, assets,
                            INLAY_COMPILE_FINAL, NULL);
  InlayProbeResult result;

  g_assert_true (inlay_probe (program, INLAY_BACKEND_CPU, &point, 1, &result, NULL));
  for (guint i = 1; words[i] != NULL; i++) {
    const double expected = g_ascii_strtod (words[i], NULL);
    const double found = ((const float *) &result)[i - 1];

    if (ABS (found - expected) > TEST_TOLERANCE * MAX (ABS (expected), 1))
      g_test_fail_printf ("Number %u of %s is %g, and was %g", i, words[0], found, expected);
  }
}

static void
test_version (gconstpointer name)
{
  g_autofree char *text = read_file (name, ".inlay");
  g_autofree char *values = read_file (name, ".values");
  g_auto (GStrv) lines = g_strsplit (g_strchomp (values), "\n", -1);
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  g_autoptr (GPtrArray) findings = inlay_findings_new ();
  g_autoptr (InlayAssets) assets = inlay_assets_new ();
  g_autoptr (InlayDocument) document =
      inlay_file_parse (inlay_nodes_get_registry (), bytes, NULL, findings);
  g_autofree char *saved = inlay_file_serialize (document);

  inlay_check_document (document, assets, findings);
  g_assert_cmpuint (inlay_findings_count (findings, INLAY_SEVERITY_ERROR), ==, 0);
  g_assert_cmpstr (saved, ==, text);
  for (guint i = 0; lines[i] != NULL; i++)
    assert_yields (document, assets, lines[i]);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/released/version-1", "version-1", test_version);
  return g_test_run ();
}
