#include "tests/core/format/materialx/test-materialx.h"

#include "nodes/nodes.h"

InlayDocument *
import_file (const char *path, GPtrArray *findings)
{
  const InlayImportJob job = { .registry = inlay_nodes_get_registry (),
                               .path = path,
                               .findings = findings };
  g_autoptr (GError) error = NULL;
  InlayDocument *document = inlay_import (&job, &error);

  g_assert_no_error (error);
  g_assert_true ((document == NULL) == (inlay_findings_count (findings, INLAY_SEVERITY_ERROR) > 0));
  return document;
}

InlayProbeResult *
probe_points (const InlayDocument *document, const InlayProbePoint *points, guint n_points)
{
  g_autoptr (InlayProgram) program = test_compile (document, INLAY_COMPILE_FINAL);
  InlayProbeResult *results = g_new (InlayProbeResult, n_points);

  g_assert_true (inlay_probe (program, INLAY_BACKEND_CPU, points, n_points, results, NULL));
  return results;
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  add_import_tests ();
  add_export_tests ();
  return test_run ();
}
