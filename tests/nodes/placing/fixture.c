#include "tests/nodes/placing/fixture.h"

#include "core/cpu/cpu-renderer.h"

InlayDocument *
space_document (const char *type, const char *inputs, const char *objects)
{
  return test_document (
      "'nodes': {'space': {'type': '%s', 'inputs': {%s}}, 'at': {'type': 'coordinates'},"
      "'uv': {'type': 'add', 'inputs': {'a': {'from': 'at.uv'}, 'b': [0, 0, 1]}},"
      "'decal': {'type': 'decal', 'inputs': {'decal_texture_space': {'from': 'space'},"
      "  'selector': 1, 'decal_color': {'from': 'uv'}, 'base_color': 0}},"
      "'material': {'type': 'material', 'inputs': {'reflectance': {'from': 'decal'}}}},"
      "'scene': {'objects': [%s]}",
      type, inputs, objects);
}

static void
check_outputs (const InlayProbeOutputs *outputs, const Expected *expected, double tolerance,
               const char *way)
{
  const float *glow = outputs->outputs + INLAY_SURFACE_GLOW;
  const gboolean has_uv = expected->u != 0 || expected->v != 0;

  if (!(fabs (glow[2] - expected->coverage) <= tolerance) ||
      (has_uv &&
       !(hypot (glow[0] / glow[2] - expected->u, glow[1] / glow[2] - expected->v) <= tolerance)))
    g_test_fail_printf ("%s at (%g, %g, %g): coverage %g and uv (%g, %g), not %g and (%g, %g)", way,
                        expected->at[0], expected->at[1], expected->at[2], glow[2],
                        glow[0] / glow[2], glow[1] / glow[2], expected->coverage, expected->u,
                        expected->v);
}

static void
check_point (const InlayScene *scene, gboolean on_gl, const Expected *expected, double tolerance)
{
  const float at[] = { (float) expected->at[0], (float) expected->at[1], (float) expected->at[2] };
  g_autoptr (GError) error = NULL;
  InlayProbeOutputs outputs;
  InlayProbePoint point;
  guint material;

  g_assert_true (inlay_probe_point_in_scene (scene, at, &point, &material));

  InlayProgram *program = scene->materials[material].program;

  inlay_cpu_probe (program, on_gl ? INLAY_ISA_BASELINE : inlay_cpu_get_isa (), &point, 1, &outputs);
  check_outputs (&outputs, expected, tolerance, "CPU");
  if (on_gl) {
    inlay_gl_renderer_probe (test_gl_renderer (), program, &point, 1, &outputs, &error);
    g_assert_no_error (error);
    check_outputs (&outputs, expected, tolerance, "GL");
  }
}

void
check_document (const InlayDocument *document, const Expected *expected, guint count,
                double tolerance)
{
  g_autoptr (InlayAssets) assets = inlay_assets_new ();

  for (InlayCompileFlags flags = INLAY_COMPILE_EDITABLE; flags <= INLAY_COMPILE_UNROLLED; flags++) {
    g_autoptr (InlayScene) scene = inlay_scene_new (document, assets, flags, NULL);

    for (guint i = 0; i < count; i++)
      check_point (scene, flags == INLAY_COMPILE_EDITABLE, &expected[i], tolerance);
  }
}

void
write_tube (double low_radius, double high_radius, double height, guint n_sides, gboolean inwards)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < 2 * n_sides; i++) {
    const guint side = i / 2;
    const double angle = 2 * G_PI * (side + 0.5) / n_sides,
                 radius = i % 2 ? high_radius : low_radius;

    g_string_append_printf (text, "v %.6f %.6f %.6f\n", radius * sin (angle),
                            (i % 2 - 0.5) * height, radius * cos (angle));
  }
  for (guint i = 0; i < n_sides; i++) {
    const guint left = 2 * (inwards ? (i + 1) % n_sides : i) + 1;
    const guint right = 2 * (inwards ? i : (i + 1) % n_sides) + 1;

    g_string_append_printf (text, "f %u %u %u %u\n", left, right, right + 1, left + 1);
  }
  g_free (test_write_file ("tube.obj", text->str, -1));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  add_projection_tests ();
  add_sticker_tests ();
  add_handle_tests ();
  return test_run ();
}
