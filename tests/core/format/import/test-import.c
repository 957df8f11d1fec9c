#include "tests/core/format/import/test-import.h"

#include "core/check/check.h"
#include "nodes/nodes.h"

Imported
import_file (const char *path, InlayInversion inversion)
{
  g_autoptr (InlayOutputs) outputs = inlay_outputs_new ();
  g_autofree char *folder = test_scratch_path ("images");
  g_autoptr (GPtrArray) faults = inlay_findings_new ();
  g_autoptr (GError) error = NULL;
  Imported self = { .findings = inlay_findings_new () };

  self.document = inlay_import (&(InlayImportJob){ inlay_nodes_get_registry (), path, self.findings,
                                                   outputs, folder, .inversion = inversion },
                                &error);
  g_assert_no_error (error);
  g_assert_true ((self.document == NULL) ==
                 (inlay_findings_count (self.findings, INLAY_SEVERITY_ERROR) > 0));
  if (self.document != NULL) {
    g_assert_true (inlay_outputs_commit (outputs, NULL));
    inlay_check_document (self.document, test_get_assets (self.document), faults);
    g_assert_cmpuint (inlay_findings_count (faults, INLAY_SEVERITY_ERROR), ==, 0);
  }
  return self;
}

Imported
import_text (const char *name, const char *text)
{
  g_autofree char *quoted = g_strdelimit (g_strdup (text), "'", '"');
  g_autofree char *path = test_write_file (name, quoted, -1);

  return import_file (path, INLAY_INVERT_AUTO);
}

void
imported_clear (Imported *self)
{
  g_clear_object (&self->document);
  g_ptr_array_unref (self->findings);
}

void
assert_found (const Imported *self, guint line, const char *code, const char *words)
{
  for (guint i = 0; i < self->findings->len; i++) {
    const InlayFinding *finding = self->findings->pdata[i];

    if (finding->line == line && g_str_equal (finding->code, code) &&
        strstr (finding->message, words) != NULL)
      return;
    g_test_message ("%u: %s [%s]", finding->line, finding->message, finding->code);
  }
  g_error ("No %s at line %u says %s", code, line, words);
}

const InlayValue *
get_input (const Imported *self, const char *node, const char *input)
{
  g_assert_nonnull (inlay_document_find_node (self->document, node));
  return inlay_node_get_input (inlay_document_find_node (self->document, node), input);
}

const char *
get_scene_text (const Imported *self, const char *place)
{
  return inlay_document_get_scene_value (self->document, place)->text;
}

InlayProbeResult
probe (const InlayDocument *document, const char *material, float u, float v)
{
  const InlayProbePoint point = inlay_probe_point_on_patch (u, v);
  const InlayNode *node = inlay_document_find_node (document, material);
  g_autoptr (InlayProgram) program = NULL;
  InlayProbeResult result;

  g_assert_true (inlay_node_is_material (node));
  program = inlay_compile_material (document, node, test_get_assets (document), INLAY_COMPILE_FINAL,
                                    NULL);
  g_assert_true (inlay_probe (program, INLAY_BACKEND_CPU, &point, 1, &result, NULL));
  return result;
}

void
write_quarters (const char *name)
{
  static const float colors[4][4] = {
    { 1, 0, 0, 1 }, { 0, 1, 0, 1 }, { 0, 0, 1, 1 }, { 0.5f, 0.5f, 0.5f, 0.5f }
  };
  float texels[64][4];

  for (guint i = 0; i < 64; i++)
    memcpy (texels[i], colors[i / 32 * 2 + i % 8 / 4], sizeof colors[0]);
  test_write_image (name, 8, 8, texels[0]);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  add_collada_tests ();
  add_gltf_tests ();
  add_obj_tests ();
  add_pack_tests ();
  return test_run ();
}
