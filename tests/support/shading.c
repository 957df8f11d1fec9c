#include "tests/support/shading.h"

#include <math.h>

#include "core/check/check.h"
#include "core/cpu/cpu-renderer.h"
#include "core/format/inlay-file.h"
#include "nodes/nodes.h"

static InlayGlRenderer *gl_renderer;

InlayAssets *
test_get_assets (const InlayDocument *document)
{
  GObject *owner = (GObject *) document;

  if (g_object_get_data (owner, "test-assets") == NULL)
    g_object_set_data_full (owner, "test-assets", inlay_assets_new (),
                            (GDestroyNotify) inlay_assets_unref);
  return g_object_get_data (owner, "test-assets");
}

G_GNUC_PRINTF (2, 0)
static InlayDocument *
parse (gboolean valid, const char *format, va_list arguments)
{
  g_autofree char *members = g_strdup_vprintf (format, arguments);
  g_autofree char *json =
      g_strdelimit (g_strconcat ("{'inlay': 1, ", members, "}", NULL), "'", '"');
  g_autofree char *path = test_scratch_path ("test.inlay");
  g_autoptr (GBytes) text = g_bytes_new (json, strlen (json));
  g_autoptr (GPtrArray) findings = inlay_findings_new ();
  InlayDocument *document = inlay_file_parse (inlay_nodes_get_registry (), text, path, findings);

  if (valid && document != NULL)
    inlay_check_document (document, test_get_assets (document), findings);
  for (guint i = 0; i < findings->len; i++) {
    const InlayFinding *finding = findings->pdata[i];

    if (finding->severity == INLAY_SEVERITY_ERROR)
      g_error ("%s: %s", finding->node ? finding->node : json, finding->message);
  }
  return document;
}

InlayDocument *
test_document (const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  InlayDocument *document = parse (TRUE, format, arguments);
  va_end (arguments);
  return document;
}

InlayDocument *
test_broken_document (const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  InlayDocument *document = parse (FALSE, format, arguments);
  va_end (arguments);
  return document;
}

static InlayProgram *
compile_output (const InlayDocument *document, const char *node, guint output,
                InlayCompileFlags flags)
{
  InlayAssets *assets = test_get_assets (document);
  g_autoptr (GError) error = NULL;
  InlayProgram *program =
      node != NULL ? inlay_compile_output (document, inlay_document_find_node (document, node),
                                           output, assets, flags, &error)
                   : inlay_compile_material (document, inlay_document_get_first_material (document),
                                             assets, flags, &error);

  g_assert_no_error (error);
  return program;
}

InlayProgram *
test_compile (const InlayDocument *document, InlayCompileFlags flags)
{
  return compile_output (document, NULL, 0, flags);
}

void
test_write_image (const char *name, guint width, guint height, const float *rgba)
{
  g_autofree char *path = test_scratch_path (name);
  g_autoptr (InlayPicture) picture = inlay_picture_new (width, height);
  g_autoptr (GError) error = NULL;

  memcpy (picture->pixels, rgba, sizeof (float[4]) * width * height);
  inlay_picture_save (picture, path, &error);
  g_assert_no_error (error);
}

InlayGlRenderer *
test_gl_renderer (void)
{
  g_autoptr (GError) error = NULL;

  if (gl_renderer == NULL)
    gl_renderer = inlay_gl_renderer_new (&error);
  g_assert_no_error (error);
  return gl_renderer;
}

int
test_run (void)
{
  const int status = g_test_run ();

  g_clear_pointer (&gl_renderer, inlay_gl_renderer_free);
  return status;
}

static void
clear_way (gpointer data)
{
  TestWay *way = data;

  g_free (way->label);
  g_free (way->results);
}

static void
add_way (GArray *ways, const char *compiled, const char *backend, const InlayProbeOutputs *outputs,
         guint n_points)
{
  const TestWay way = { g_strdup_printf ("%s on %s", compiled, backend),
                        g_new (InlayProbeResult, n_points) };

  for (guint i = 0; i < n_points; i++)
    way.results[i] = inlay_probe_result_from_outputs (&outputs[i]);
  g_array_append_val (ways, way);
}

static GArray *
probe_every_way (const InlayDocument *document, const char *node, guint output,
                 const InlayProbePoint *points, guint n_points, InlayCompileFlags last_on_gl)
{
  static const char *const names[] = { [INLAY_COMPILE_EDITABLE] = "editable",
                                       [INLAY_COMPILE_FINAL] = "final",
                                       [INLAY_COMPILE_UNROLLED] = "unrolled" };
  g_autofree InlayProbeOutputs *outputs = g_new (InlayProbeOutputs, n_points);
  GArray *ways = g_array_new (FALSE, FALSE, sizeof (TestWay));

  g_array_set_clear_func (ways, clear_way);
  for (guint flags = 0; flags < G_N_ELEMENTS (names); flags++) {
    g_autoptr (InlayProgram) program = compile_output (document, node, output, flags);
    g_autoptr (GError) error = NULL;

    for (InlayIsa isa = INLAY_ISA_BASELINE; isa <= inlay_cpu_get_isa (); isa++) {
      inlay_cpu_probe (program, isa, points, n_points, outputs);
      add_way (ways, names[flags], inlay_isa_name (isa), outputs, n_points);
    }
    if (flags > last_on_gl)
      continue;
    inlay_gl_renderer_probe (test_gl_renderer (), program, points, n_points, outputs, &error);
    g_assert_no_error (error);
    add_way (ways, names[flags], "GL", outputs, n_points);
  }
  return ways;
}

/* No program asks GL for unrolled code, and it takes seconds to compile a long run. */
GArray *
test_probe (const InlayDocument *document, const char *node, guint output,
            const InlayProbePoint *points, guint n_points)
{
  return probe_every_way (document, node, output, points, n_points, INLAY_COMPILE_FINAL);
}

GArray *
test_probe_quickly (const InlayDocument *document, const char *node, guint output,
                    const InlayProbePoint *points, guint n_points)
{
  return probe_every_way (document, node, output, points, n_points, INLAY_COMPILE_EDITABLE);
}

GArray *
test_probe_at (const InlayDocument *document, float u, float v)
{
  const InlayProbePoint point = inlay_probe_point_on_patch (u, v);

  return test_probe (document, NULL, 0, &point, 1);
}

void
test_assert_floats (const GArray *ways, guint point, const char *name, gsize offset,
                    const float *expected, guint count, double tolerance)
{
  for (guint i = 0; i < ways->len; i++) {
    const TestWay *way = &g_array_index (ways, TestWay, i);
    const float *actual = G_STRUCT_MEMBER_P (&way->results[point], offset);

    for (guint j = 0; j < count; j++)
      if (!isfinite (actual[j]) ||
          !(fabsf (actual[j] - expected[j]) <= tolerance * MAX (1, fabsf (expected[j]))))
        g_error ("%s[%u] at point %u is %.7g, not %.7g (%s)", name, j, point, actual[j],
                 expected[j], way->label);
  }
}

void
test_assert_result (const GArray *ways, guint point, const InlayProbeResult *expected,
                    double tolerance)
{
  test_assert_floats (ways, point, "emission, albedo, opacity, through, normal, height", 0,
                      (const float *) expected, sizeof *expected / sizeof (float), tolerance);
}
