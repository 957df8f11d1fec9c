/* The maths and colour nodes, against values worked by hand. */
#include <math.h>

#include "tests/support/shading.h"

#define GREY(x)                                                                                    \
  {                                                                                                \
    x, x, x                                                                                        \
  }
/* Varies from point to point, so that the back ends do the work and not the folder: it is (-2,
 * 0.25, 9) at the point that is probed. */
#define X "{'from': 'x'}"
/* Likewise: (0.1, 0.4, 0.8). */
#define C "{'from': 'c'}"
#define BLEND(mode) "blend", "'base': " C ", 'layer': [0.75, 0.25, 1], 'mode': '" mode "'"

static const struct {
  const char *type;
  const char *inputs;
  float expected[3];
} cases[] = {
  { "subtract", "'a': " X ", 'b': 1", { -3, -0.75f, 8 } },
  { "divide", "'a': " X ", 'b': [4, 0, 3]", { -0.5f, 0, 3 } },
  { "divide", "'a': 1, 'b': " X, { -0.5f, 4, 1.0f / 9 } },
  { "modulo", "'a': " X ", 'b': [3, 0, 3]", { 1, 0, 0 } },
  { "power", "'a': " X ", 'b': [3, -0.5, 0]", { -8, 2, 1 } },
  { "power", "'a': " X ", 'b': [0.5, 2, 0.5]", { 0, 0.0625f, 3 } },
  { "power", "'a': [-3, 0, 0], 'b': [2, 0, -1]", { 9, 1, 0 } },
  { "minimum", "'a': " X ", 'b': 1", { -2, 0.25f, 1 } },
  { "maximum", "'a': " X ", 'b': 1", { 1, 1, 9 } },
  { "arc_tangent", "'a': " X ", 'b': [-2, 0, 9]", { -135, 90, 45 } },
  { "distance", "'a': " X ", 'b': [-2, -11.75]", GREY (15) },
  { "length", "'vector': [3, 4]", GREY (5) },
  { "invert", "'x': " X, { 3, 0.75f, -8 } },
  { "absolute", "'x': " X, { 2, 0.25f, 9 } },
  { "fraction", "'x': [-0.25, 1, 2.5]", { 0.75f, 0, 0.5f } },
  { "square_root", "'x': " X, { 0, 0.5f, 3 } },
  { "exponential", "'x': " X, { 0.135335f, 1.284025f, 8103.084f } },
  { "logarithm", "'x': " X, { 0, -1.386294f, 2.197225f } },
  { "sign", "'x': [-3, 0, 0.1]", { -1, 0, 1 } },
  { "sine", "'x': [30, -90, 3630]", { 0.5f, -1, 0.5f } },
  { "cosine", "'x': " X, { 0.999391f, 0.999990f, 0.987688f } },
  { "clamp", "'x': " X, { 0, 0.25f, 1 } },
  { "remap", "'x': " X ", 'to_low': 8, 'to_high': 4", { 8, 7, 4 } },
  { "remap", "'x': " X ", 'from_low': 1, 'from_high': 3, 'clamp': false", { -1.5f, -0.375f, 4 } },
  { "round", "'x': " X ", 'step': [1.5, 0.4, 3]", { -1.5f, 0.4f, 9 } },
  { "round", "'x': " X ", 'step': [1.5, 0.4, 3], 'mode': 'down'", { -3, 0, 9 } },
  { "round", "'x': " X ", 'step': [1.5, 1, 3], 'mode': 'up'", { -1.5f, 1, 9 } },
  { "compare", "'a': " X ", 'b': 0.25", { 0, 0, 1 } },
  { "compare", "'a': " X ", 'b': 0.25, 'operation': 'less'", { 1, 0, 0 } },
  { "compare", "'a': " X ", 'b': 0.25, 'operation': 'not_equal'", { 1, 0, 1 } },
  { "compare", "'a': " X ", 'b': 0.25, 'operation': 'less_or_equal'", { 1, 1, 0 } },
  { "compare", "'a': " X ", 'b': 0.25, 'operation': 'greater_or_equal'", { 0, 1, 1 } },
  { "compare", "'a': " X ", 'b': 0, 'operation': 'equal', 'tolerance': 2", { 1, 1, 0 } },
  { "value", "'value': " X, { -2, 0.25f, 9 } },
  { "combine", "'x': 1, 'y': 2, 'z': 3", { 1, 2, 3 } },
  { "separate", "'vector': " X, GREY (-2) },
  { "length", "'vector': [2, 3, 6]", GREY (7) },
  { "distance", "'a': " X ", 'b': [1, 0.25, 5]", GREY (5) },
  { "normalize", "'vector': [0, 3, -4]", { 0, 0.6f, -0.8f } },
  { "dot", "'a': " X ", 'b': [1, 4, 2]", GREY (17) },
  { "cross", "'a': " X ", 'b': [1, 0, 0]", { 0, 9, -0.25f } },
  { "rotate", "'vector': " X ", 'angle': 90", { -0.25f, -2, 9 } },
  { "rotate", "'vector': " X ", 'angle': 120, 'axis': [1, 1, 1]", { 9, -2, 0.25f } },
  { "levels",
    "'color': " C ", 'black': 0.3, 'white': 0.7, 'gamma': 2, 'output_black': 0.2",
    { 0.2f, 0.6f, 1 } },
  { "hue_saturation", "'color': " C, { 0.1f, 0.4f, 0.8f } },
  { "hue_saturation", "'color': " C ", 'hue': 120, 'value': 2", { 1.6f, 0.2f, 0.8f } },
  { "hue_saturation", "'color': " C ", 'hue': -180, 'saturation': 0.5", { 0.8f, 0.65f, 0.45f } },
  /* Blue leads by 0.7, and green is 3/7 of the way up: 4 - 3/7 sixths of a turn. */
  { "to_hsv", "'color': " C, { 25.0f / 42, 0.875f, 0.8f } },
  { "from_hsv", "'hsv': " C, { 0.8f, 0.672f, 0.48f } },
  { BLEND ("normal") ", 'opacity': 0.5", { 0.425f, 0.325f, 0.9f } },
  { BLEND ("multiply"), { 0.075f, 0.1f, 0.8f } },
  { BLEND ("screen"), { 0.775f, 0.55f, 1 } },
  { BLEND ("overlay"), { 0.15f, 0.2f, 1 } },
  { BLEND ("hard_light"), { 0.55f, 0.2f, 1 } },
  { BLEND ("soft_light"), { 0.198f, 0.28f, 0.894427f } },
  { BLEND ("darken"), { 0.1f, 0.25f, 0.8f } },
  { BLEND ("lighten"), { 0.75f, 0.4f, 1 } },
  { BLEND ("color_dodge"), { 0.4f, 0.533333f, 1 } },
  { BLEND ("color_burn"), { 0, 0, 0.8f } },
  { BLEND ("add"), { 0.85f, 0.65f, 1.8f } },
  { BLEND ("subtract"), { 0, 0.15f, 0 } },
  { BLEND ("difference"), { 0.65f, 0.15f, 0.2f } },
  { BLEND ("exclusion"), { 0.7f, 0.45f, 0.2f } },
};

static void
test_case (gconstpointer data)
{
  const guint i = GPOINTER_TO_UINT (data);
  g_autoptr (InlayDocument) document = test_document (
      "'nodes': {'m': {'type': 'material', 'inputs': {'color': {'from': 'n'}}},"
      "'n': {'type': '%s', 'inputs': {%s}}, 'at': {'type': 'coordinates'},"
      "'x': {'type': 'multiply', 'inputs': {'a': {'from': 'at.u'}, 'b': [-2, 0.25, 9]}},"
      "'c': {'type': 'multiply', 'inputs': {'a': {'from': 'at.u'}, 'b': [0.1, 0.4, 0.8]}}}",
      cases[i].type, cases[i].inputs);
  g_autoptr (GArray) ways = test_probe_at (document, 1, 0);

  assert_probed (ways, emission, cases[i].expected[0], cases[i].expected[1], cases[i].expected[2]);
}

/* At u = 0.5, each of these has the slope beside it. */
static void
test_derivatives (void)
{
  static const struct {
    const char *type;
    const char *inputs;
    float slope;
  } slopes[] = {
    { "power", "'a': {'from': 'at.u'}, 'b': 3", 0.75f },
    { "power", "'a': 4, 'b': {'from': 'at.u'}", 2.772589f },
    { "logarithm", "'x': {'from': 'at.u'}", 2 },
    { "exponential", "'x': {'from': 'at.u'}", 1.648721f },
    { "arc_tangent", "'a': {'from': 'at.u'}, 'b': 100", 0.572943f },
    { "sine", "'x': {'from': 'at.u'}", 0.017453f },
    { "square_root", "'x': {'from': 'at.u'}", 0.707107f },
  };

  for (guint i = 0; i < G_N_ELEMENTS (slopes); i++) {
    g_autoptr (InlayDocument) document = test_document (
        "'nodes': {'m': {'type': 'material', 'inputs': {'displacement': {'from': 'n'}}},"
        "'n': {'type': '%s', 'inputs': {%s}}, 'at': {'type': 'coordinates'}}",
        slopes[i].type, slopes[i].inputs);
    g_autoptr (GArray) ways = test_probe_at (document, 0.5f, 0);
    const float length = hypotf (slopes[i].slope, 1);

    assert_probed (ways, normal, -slopes[i].slope / length, 0, 1 / length);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *path = g_strdup_printf ("/maths/%u-%s", i, cases[i].type);

    g_test_add_data_func (path, GUINT_TO_POINTER (i), test_case);
  }
  g_test_add_func ("/maths/derivatives", test_derivatives);
  return test_run ();
}
