/* Decal layers as data: shared code, and an index that misses nothing. */
#include "core/graph/commands.h"
#include "tests/support/shading.h"

#define N_POINTS 3000

/* Boxes of all sizes and slants around the unit square. Each has a decal nested in it. */
static InlayDocument *
scatter_decals (guint n_decals, guint32 seed, const char *clip)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autoptr (GString) nodes = g_string_new (NULL);

  for (guint i = 0; i < n_decals; i++) {
    double r[12];

    for (guint j = 0; j < G_N_ELEMENTS (r); j++)
      r[j] = g_rand_double (random);
    g_string_append_printf (
        nodes,
        "'s%u': {'type': 'planar_space', 'inputs': {'origin': [%f, %f, %f], 'normal': [%f, %f, 1],"
        "  'up': [%f, 1, 0], 'size': [%f, %f], 'clip': %s}},"
        "'d%u': {'type': 'decal', 'inputs': {'selector': %f, 'decal_texture_space': {'from': "
        "'s%u'},"
        "  'decal_color': [%f, %f, %f], 'decal_reflectance': {'from': 'nested'},"
        "  'base_reflectance': {'from': 'd%u'}}},",
        i, r[0], r[1], 0.2 * r[2] - 0.1, 2 * r[3] - 1, 2 * r[4] - 1, 4 * r[5] - 2,
        0.01 + 0.3 * r[6] * r[6], 0.01 + 0.2 * r[7], i % 16 == 15 ? clip : "true", i, 0.3 + r[8], i,
        r[9], r[10], r[11], i + 1);
  }
  return test_document (
      "'nodes': {'m': {'type': 'material', 'inputs': {'reflectance': {'from': 'd0'}}}, %s"
      "'nested': {'type': 'decal', 'inputs': {'selector': 0.5, 'base_reflectance': {'from': 'd%u'},"
      "  'decal_texture_space': {'from': 'left'}}}, 'd%u': {'type': 'pbr'},"
      "'left': {'type': 'uv_space', 'inputs': {'scale': [0.5, 1], 'clip': true}}}",
      nodes->str, n_decals, n_decals);
}

static void
assert_same_code (const InlayDocument *first, const InlayDocument *second)
{
  g_autoptr (InlayProgram) a = test_compile (first, INLAY_COMPILE_EDITABLE);
  g_autoptr (InlayProgram) b = test_compile (second, INLAY_COMPILE_EDITABLE);

  g_assert_cmpmem (a->instructions, a->n_instructions * sizeof *a->instructions, b->instructions,
                   b->n_instructions * sizeof *b->instructions);
}

static void
test_code_is_shared (void)
{
  g_autoptr (InlayDocument) one = scatter_decals (1, 1, "true");
  g_autoptr (InlayDocument) many = scatter_decals (300, 2, "true");

  assert_same_code (one, many);
}

/* Not even the values that would fold away in a final render. */
static void
test_values_never_recompile (void)
{
  g_autoptr (InlayDocument) before = scatter_decals (3, 1, "true");
  g_autoptr (InlayDocument) after = inlay_document_copy (before);

  inlay_document_set_input (after, "d1", "selector", inlay_value_number (0));
  inlay_document_set_input (after, "d2", "decal_color", inlay_value_string ("#000000"));
  inlay_document_set_input (after, "d2", "base_relief", inlay_value_number (0.5));
  inlay_document_set_input (after, "d3", "metallic", inlay_value_number (1));
  inlay_document_set_input (after, "s0", "normal", inlay_value_numbers ((double[]){ 0, 1, 0 }, 3));
  assert_same_code (before, after);
}

/* The unrolled code tests every layer at every point. */
static void
test_index_misses_nothing (void)
{
  g_autoptr (InlayDocument) document = scatter_decals (200, 3, "false");
  g_autoptr (GRand) random = g_rand_new_with_seed (4);
  g_autofree InlayProbePoint *points = g_new (InlayProbePoint, N_POINTS);
  guint n_covered = 0;

  for (guint i = 0; i < N_POINTS; i++)
    points[i] = inlay_probe_point_on_patch ((float) g_rand_double_range (random, -0.5, 1.5),
                                            (float) g_rand_double_range (random, -0.5, 1.5));

  g_autoptr (GArray) ways = test_probe (document, NULL, 0, points, N_POINTS);
  const TestWay *unrolled = &g_array_index (ways, TestWay, ways->len - 1);

  g_assert_true (g_str_has_prefix (unrolled->label, "unrolled"));
  for (guint i = 0; i < N_POINTS; i++) {
    test_assert_result (ways, i, &unrolled->results[i], TEST_TOLERANCE);
    n_covered += unrolled->results[i].albedo[0] < 1;
  }
  g_assert_cmpuint (n_covered, >, N_POINTS / 4);
}

/* The bevel's loops read a value from a row that the layer fetched before them. On the CPU, it must
 * last through every round. A bevel of nothing has no height, so the black decal beneath shows. */
static void
test_values_outlast_loops (void)
{
  g_autoptr (InlayDocument) document = test_document (
      "'nodes': {'m': {'type': 'material', 'inputs': {'reflectance': {'from': 'top'}}},"
      " 'bevel': {'type': 'bevel'}, 'low': {'type': 'decal', 'inputs': {'decal_color': 0}},"
      " 'top': {'type': 'decal', 'inputs': {'selector': {'from': 'bevel.height'},"
      "  'decal_color': 1, 'base_reflectance': {'from': 'low'}}}}");
  g_autoptr (GArray) ways = test_probe_at (document, 0.85f, 0.3f);

  assert_probed (ways, emission, 0, 0, 0);
}

static void
test_opaque_pass (void)
{
  g_autoptr (InlayDocument) document =
      test_document ("'nodes': {'m': {'type': 'material', 'inputs': {'transparency': 0.5, "
                     "'passes': {'from': 'p'}}},"
                     " 'p': {'type': 'pass', 'inputs': {'reflectance': {'from': 'd'}}},"
                     " 'd': {'type': 'decal', 'inputs': {'base_transparency': 1}}}");
  g_autoptr (InlayAssets) assets = inlay_assets_new ();
  g_autoptr (InlayScene) scene = inlay_scene_new (document, assets, INLAY_COMPILE_EDITABLE, NULL);

  g_assert_false (scene->materials[0].program->opaque);
  g_assert_true (scene->materials[1].program->opaque);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/layers/code-is-shared", test_code_is_shared);
  g_test_add_func ("/layers/values-never-recompile", test_values_never_recompile);
  g_test_add_func ("/layers/index-misses-nothing", test_index_misses_nothing);
  g_test_add_func ("/layers/values-outlast-loops", test_values_outlast_loops);
  g_test_add_func ("/layers/opaque-pass", test_opaque_pass);
  return test_run ();
}
