/* The decal's rules, against values worked by hand. */
#include <math.h>

#include "tests/support/shading.h"

#define MATERIAL(slots)                                                                            \
  "'m': {'type': 'material', 'inputs': {" slots "'reflectance': {'from': 'd'}}}"

/* A material whose reflectance is the decal `d`. The node `at` gives coordinates. */
static GArray *
probe_decal (const char *material_slots, const char *decal_inputs, const char *more_nodes)
{
  g_autoptr (InlayDocument) document =
      test_document ("'nodes': {" MATERIAL ("%s") ", 'd': {'type': 'decal', 'inputs': {%s}}, %s "
                                                  "'at': {'type': 'coordinates'}}",
                     material_slots, decal_inputs, more_nodes);

  return test_probe_at (document, 0.25f, 0.5f);
}

static void
test_half_alpha (void)
{
  g_autoptr (GArray) ways =
      probe_decal ("",
                   "'selector': 0.5, 'base_color': [1, 0, 0], 'decal_color': [0, 0, 1], "
                   "'decal_transparency': 0.5,"
                   "'base_reflectance': {'from': 'c'}, 'decal_reflectance': {'from': 'c'}",
                   "'c': {'type': 'constant'},");

  assert_probed (ways, emission, 0.75f, 0, 0.25f);
  assert_probed (ways, opacity, 1, 1, 1);
  assert_probed (ways, through, 0, 0, 0);
}

/* By a decal, and by a mix. */
static void
test_covering_huge_color (void)
{
  g_autoptr (GArray) ways = probe_decal (
      "",
      "'selector': {'from': 'one'}, 'base_color': [1e6, -1e7, 1e10], 'decal_color': {'from': "
      "'mix'},"
      "'base_reflectance': {'from': 'c'}, 'decal_reflectance': {'from': 'c'}",
      "'c': {'type': 'constant'}, 'one': {'type': 'add', 'inputs': {'a': {'from': 'at.v'}, 'b': "
      "0.5}},"
      "'mix': {'type': 'mix', 'inputs': {'a': 1e8, 'b': [0.1, 0.2, 0.3], 't': {'from': 'one'}}},");

  assert_probed (ways, emission, 0.1f, 0.2f, 0.3f);
}

static void
test_attenuate (void)
{
  g_autoptr (GArray) ways =
      probe_decal ("", "'selector': 1, 'base_transparency': 0.5, 'decal_transparency': 0.5", "");

  assert_probed (ways, opacity, 0.75f, 0.75f, 0.75f);
  assert_probed (ways, through, 0.25f, 0.25f, 0.25f);
}

static void
test_hole (void)
{
  g_autoptr (GArray) ways =
      probe_decal ("", "'selector': 1, 'decal_transparency': 0, 'transparency_mode': 'mix'", "");

  assert_probed (ways, opacity, 0, 0, 0);
  assert_probed (ways, through, 1, 1, 1);
}

static void
test_clear_decal_on_filter (void)
{
  g_autoptr (GArray) ways = probe_decal (
      "", "'selector': 1, 'decal_transparency': 0, 'base_transparency': {'from': 'gel'}",
      "'gel': {'type': 'transparency', 'inputs': {'filter': [0.9, 0.5, 0.1]}},");

  assert_probed (ways, opacity, 1, 1, 1);
  assert_probed (ways, through, 0.9f, 0.5f, 0.1f);
}

static void
test_slopes (void)
{
  g_autoptr (GArray) ways = probe_decal (
      "",
      "'selector': 0.5, 'base_displacement': {'from': 'x'}, 'decal_displacement': {'from': 'y'}",
      "'x': {'type': 'displace', 'inputs': {'height': {'from': 'at.x'}, 'scale': 0.2}},"
      "'y': {'type': 'displace', 'inputs': {'height': {'from': 'at.y'}, 'scale': 0.4}},");
  const float length = sqrtf (1.08f);

  assert_probed (ways, normal, -0.2f / length, -0.2f / length, 1 / length);
  assert_probed (ways, height, 0.2f * 0.25f + 0.5f * 0.4f * 0.5f);
}

/* The selector changes along x, and the decal stands 1 high, yet nothing slopes. */
static void
test_no_ridge (void)
{
  g_autoptr (GArray) ways =
      probe_decal ("", "'selector': {'from': 'at.x'}, 'decal_displacement': 1", "");

  assert_probed (ways, normal, 0, 0, 1);
  assert_probed (ways, height, 0.25f);
}

static void
test_base_relief (void)
{
  g_autoptr (GArray) ways =
      probe_decal ("'displacement': {'from': 'at.x'},", "'selector': 1, 'base_relief': 0.75", "");

  assert_probed (ways, normal, -0.6f, 0, 0.8f);
  assert_probed (ways, height, 0.1875f);
}

/* The selector is the inherited opacity; both branches inherit it too, but a_d stays 1. */
static void
test_empty_slots (void)
{
  g_autoptr (GArray) ways =
      probe_decal ("'color': [1, 0, 0], 'transparency': 0.4, 'displacement': 2,",
                   "'decal_color': [0, 1, 0]", "");

  assert_probed (ways, emission, 0.6f, 0.4f, 0);
  assert_probed (ways, opacity, 0.496f, 0.496f, 0.496f);
  assert_probed (ways, through, 0.504f, 0.504f, 0.504f);
  assert_probed (ways, height, 2);
}

static void
test_selector_is_clamped (void)
{
  g_autoptr (GArray) above = probe_decal ("", "'selector': 3, 'decal_color': 0.25", "");
  g_autoptr (GArray) below = probe_decal ("", "'selector': -3, 'decal_color': 0.25", "");

  assert_probed (above, emission, 0.25f, 0.25f, 0.25f);
  assert_probed (below, emission, 1, 1, 1);
}

/* Its alpha is m, whatever it filters. */
static void
test_transparency_selects (void)
{
  g_autoptr (GArray) ways = probe_decal (
      "", "'selector': {'from': 'gel'}, 'base_color': 0",
      "'gel': {'type': 'transparency', 'inputs': {'alpha': 0.25, 'filter': [1, 0.5, 0]}},");

  assert_probed (ways, emission, 0.25f, 0.25f, 0.25f);
  assert_probed (ways, through, 0, 0, 0);
}

/* (0.5 · 0.2 · red + 0.5 · blue) / (0.5 · 0.2 + 0.5) */
static void
test_over (void)
{
  g_autoptr (GArray) ways = probe_decal (
      "",
      "'selector': 0.5, 'color_mode': 'over', 'base_transparency': 0.2, 'decal_transparency': 1,"
      "'base_color': [1, 0, 0], 'decal_color': [0, 0, 1], 'base_reflectance': {'from': 'p'},"
      "'decal_reflectance': {'from': 'p'}",
      "'p': {'type': 'pbr'},");

  assert_probed (ways, albedo, 1.0f / 6, 0, 5.0f / 6);
  assert_probed (ways, opacity, 0.6f, 0.6f, 0.6f);
}

static void
check_base_space (const char *keep, float u, float v)
{
  g_autofree char *more = g_strdup_printf (
      "'half': {'type': 'uv_space', 'inputs': {'scale': [0.5, 0.5]}},"
      "'wide': {'type': 'uv_space', 'inputs': {'scale': [4, 4]}},"
      "'inner': {'type': 'decal', 'inputs': {'selector': 0, 'base_color': {'from': 'at.uv'},"
      "  'keep_base_texture_space': %s}},",
      keep);
  g_autoptr (GArray) ways = probe_decal ("'texture_space': {'from': 'wide'},",
                                         "'selector': 1, 'decal_texture_space': {'from': 'half'}, "
                                         "'decal_reflectance': {'from': 'inner'}",
                                         more);

  assert_probed (ways, emission, u, v, 0);
}

static void
test_base_space (void)
{
  check_base_space ("true", 0.0625f, 0.125f);
  check_base_space ("false", 0.5f, 1);
}

/* The outer decal lies elsewhere, so the index skips it; the base slot that it fills still counts.
 */
static void
test_skipped_layer_is_inherited (void)
{
  g_autoptr (GArray) ways =
      probe_decal ("",
                   "'selector': 1, 'decal_texture_space': {'from': 'far'}, 'base_color': [0, 1, 0],"
                   "'base_reflectance': {'from': 'inner'}",
                   "'far': {'type': 'planar_space', 'inputs': {'origin': [9, 9, 0]}},"
                   "'inner': {'type': 'decal', 'inputs': {'selector': 0.5, 'decal_reflectance': "
                   "{'from': 'paper'}}},"
                   "'paper': {'type': 'matte'},");

  assert_probed (ways, emission, 0, 0.5f, 0);
  assert_probed (ways, albedo, 0, 0.5f, 0);
}

/* Each level lets 0.98 of the next through, so the innermost, red, has 0.98⁶⁴ of the colour. */
static void
check_depth (const char *link, const char *other, double selector)
{
  g_autoptr (GString) nodes = g_string_new (NULL);
  const float red = (float) pow (0.98, 64);

  for (guint i = 0; i < 64; i++)
    g_string_append_printf (nodes,
                            "'d%.0u': {'type': 'decal', 'inputs': {'selector': %g, '%s': {'from': "
                            "'d%u'}, '%s': {'from': 'blue'}}},",
                            i, selector, link, i + 1, other);

  g_autoptr (InlayDocument) document = test_document (
      "'nodes': {" MATERIAL ("") ", %s"
                                 "'d64': {'type': 'pbr', 'inputs': {'color': [1, 0, 0]}},"
                                 "'blue': {'type': 'pbr', 'inputs': {'color': [0, 0, 1]}}}",
      nodes->str);
  const InlayProbePoint point = inlay_probe_point_on_patch (0.5f, 0.5f);
  g_autoptr (GArray) ways = test_probe_quickly (document, NULL, 0, &point, 1);

  assert_probed (ways, albedo, red, 0, 1 - red);
}

static void
test_long_run (void)
{
  check_depth ("base_reflectance", "decal_reflectance", 0.02);
}

static void
test_deep_nesting (void)
{
  check_depth ("decal_reflectance", "base_reflectance", 0.98);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/decal/half-alpha", test_half_alpha);
  g_test_add_func ("/decal/covering-huge-color", test_covering_huge_color);
  g_test_add_func ("/decal/attenuate", test_attenuate);
  g_test_add_func ("/decal/hole", test_hole);
  g_test_add_func ("/decal/clear-decal-on-filter", test_clear_decal_on_filter);
  g_test_add_func ("/decal/slopes", test_slopes);
  g_test_add_func ("/decal/no-ridge", test_no_ridge);
  g_test_add_func ("/decal/base-relief", test_base_relief);
  g_test_add_func ("/decal/empty-slots", test_empty_slots);
  g_test_add_func ("/decal/selector-is-clamped", test_selector_is_clamped);
  g_test_add_func ("/decal/transparency-selects", test_transparency_selects);
  g_test_add_func ("/decal/over", test_over);
  g_test_add_func ("/decal/base-space", test_base_space);
  g_test_add_func ("/decal/skipped-layer-is-inherited", test_skipped_layer_is_inherited);
  g_test_add_func ("/decal/long-run", test_long_run);
  g_test_add_func ("/decal/deep-nesting", test_deep_nesting);
  return test_run ();
}
