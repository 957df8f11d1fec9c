/* The other nodes, against values worked by hand or published elsewhere. */
#include <math.h>

#include "tests/support/shading.h"

/* The node `n` fills the material's @slot. The node `at` gives coordinates. */
static InlayDocument *
feed (const char *slot, const char *output, const char *type, const char *inputs)
{
  return test_document ("'nodes': {'m': {'type': 'material', 'inputs': {'%s': {'from': 'n%s'}}},"
                        "'n': {'type': '%s', 'inputs': {%s}}, 'at': {'type': 'coordinates'}}",
                        slot, output, type, inputs);
}

#define assert_color(type, inputs, u, v, ...)                                                      \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autoptr (InlayDocument) document = feed ("color", "", type, inputs);                         \
    g_autoptr (GArray) ways = test_probe_at (document, u, v);                                      \
                                                                                                   \
    assert_probed (ways, emission, __VA_ARGS__);                                                   \
  }                                                                                                \
  G_STMT_END

#define GREY(x) x, x, x

/* The values of perlin() are MaterialX's. */
static void
test_noise (void)
{
  assert_color ("noise", "'position': [0.5, 0.5, 0.5]", 0, 0, GREY (0.5f + 0.122750f / 2));
  assert_color ("noise", "'position': [0.25, 0.5, 0.75]", 0, 0, GREY (0.5f + 0.208696f / 2));
  assert_color ("noise", "'position': [0.13, -0.27, 0.41], 'frequency': 10, 'amplitude': 2", 0, 0,
                GREY (1 - 0.206478f));
  /* The further octaves fall on the lattice, where the noise is 0. */
  assert_color ("noise", "'position': [0.5, 0.5, 0.5], 'octaves': 3", 0, 0,
                GREY (0.5f + 0.122750f / 2 + 0.25f + 0.125f));
}

/* Points that share a cube of the lattice share its hash, on all but the baseline and GL. These
 * cross a side of one at ever shorter steps, so that vectors lie in many cubes, in two and in one.
 */
static void
test_noise_of_neighbours (void)
{
  g_autoptr (InlayDocument) document = feed ("displacement", "", "noise", "'octaves': 3");
  InlayProbePoint points[96];

  for (guint i = 0; i < G_N_ELEMENTS (points); i++)
    points[i] =
        inlay_probe_point_on_patch (0.97f - 9 * powf (0.9f, (float) i) + 0.001f * (float) i, 0.3f);

  g_autoptr (GArray) ways = test_probe_quickly (document, NULL, 0, points, G_N_ELEMENTS (points));

  for (guint i = 0; i < G_N_ELEMENTS (points); i++)
    test_assert_result (ways, i, &g_array_index (ways, TestWay, 0).results[i], TEST_TOLERANCE);
}

static void
test_noise_seed (void)
{
  g_autoptr (InlayDocument) first = feed ("color", "", "noise", "'seed': 1");
  g_autoptr (InlayDocument) second = feed ("color", "", "noise", "'seed': 2");
  g_autoptr (GArray) a = test_probe_at (first, 0.3f, 0.6f);
  g_autoptr (GArray) b = test_probe_at (second, 0.3f, 0.6f);

  g_assert_cmpfloat (fabsf (g_array_index (a, TestWay, 0).results->emission[0] -
                            g_array_index (b, TestWay, 0).results->emission[0]),
                     >, 0.01);
}

static void
test_maths (void)
{
  assert_color ("add", "'a': [1, 2, 3], 'b': 0.5", 0, 0, 1.5f, 2.5f, 3.5f);
  assert_color ("multiply", "'a': '#ff8000', 'b': {'from': 'at.u'}", 0.5f, 0, 0.5f, 0.215861f / 2,
                0);
  assert_color ("mix", "'a': [1, 0, 0], 'b': [0, 0, 1], 't': {'from': 'at.v'}", 0, 0.25f, 0.75f, 0,
                0.25f);
  assert_color ("mix", "'t': [1, 0, 0]", 0, 0, GREY (0.212671f));
  assert_color ("smoothstep", "'x': {'from': 'at.x'}, 'low': 1, 'high': 5", 2, 0, GREY (0.15625f));
  assert_color ("smoothstep", "'x': {'from': 'at.x'}, 'low': 5, 'high': 1", 2, 0, GREY (0.84375f));
  assert_color ("smoothstep", "'x': {'from': 'at.x'}, 'low': 2, 'high': 2", 2, 0, GREY (1));
  assert_color ("smoothstep", "'x': {'from': 'at.x'}, 'low': 2, 'high': 2", 1.9f, 0, GREY (0));
}

static void
test_transparency (void)
{
  g_autoptr (InlayDocument) document =
      feed ("transparency", "", "transparency", "'alpha': [1, 0.5, 0.25], 'filter': [0.5, 0.5, 1]");
  g_autoptr (GArray) ways = test_probe_at (document, 0, 0);

  assert_probed (ways, opacity, 1, 0.5f, 0.25f);
  assert_probed (ways, through, 0.5f, 0.75f, 1);
}

/* A decal whose colour is its space's uv, on a base of -1. */
static void
check_space (const char *type, const char *inputs, float x, float y, float u, float v)
{
  g_autoptr (InlayDocument) document = test_document (
      "'nodes': {'m': {'type': 'material', 'inputs': {'reflectance': {'from': 'd'}}},"
      "'d': {'type': 'decal', 'inputs': {'selector': 1, 'decal_texture_space': {'from': 's'},"
      "  'decal_color': {'from': 'at.uv'}, 'base_color': [-1, -1, 0]}},"
      "'s': {'type': '%s', 'inputs': {%s}}, 'at': {'type': 'coordinates'}}",
      type, inputs);
  g_autoptr (GArray) ways = test_probe_at (document, x, y);

  g_test_message ("%s", inputs);
  assert_probed (ways, emission, u, v, 0);
}

#define UNCOVERED -1, -1

static void
test_uv_space (void)
{
  check_space ("uv_space", "'scale': [0.5, 0.25], 'offset': [0.1, 0.2]", 0.3f, 0.7f, 0.4f, 2);
  check_space ("uv_space", "'scale': [0.5, 0.25], 'clip': true", 0.3f, 0.7f, UNCOVERED);
  check_space ("uv_space", "'scale': [-0.5, 1], 'offset': [1, 0], 'clip': true", 0.9f, 0.7f, 0.2f,
               0.7f);
  check_space ("uv_space", "'scale': [0, 1], 'clip': true", 0.3f, 0.7f, UNCOVERED);
}

static void
test_planar_space (void)
{
  check_space ("planar_space", "'origin': [1, 2, 0], 'size': [2, 4]", 1.5f, 1, 0.75f, 0.25f);
  check_space ("planar_space", "'up': [3, 0, 1]", 0.25f, 0.125f, 0.375f, 0.75f);
  check_space ("planar_space", "'size': [-1, 1]", 0.25f, 0.125f, 0.25f, 0.625f);
  check_space ("planar_space", "'up': [0, 0, 2]", 0.25f, 0.125f, 0.75f, 0.625f);
  /* -Z stands in for up, so u runs along X and v into the patch. */
  check_space ("planar_space", "'normal': [0, 1, 0], 'origin': [0, 0, 0.25], 'max_angle': 91",
               0.25f, 0.125f, 0.75f, 0.75f);
  check_space ("planar_space", "'clip': false", 2, 0, 2.5f, 0.5f);
}

static void
test_planar_coverage (void)
{
  check_space ("planar_space", "", 0.51f, 0, UNCOVERED);
  check_space ("planar_space", "'origin': [0, 0, 1.9], 'size': [1, 2]", 0, 0, 0.5f, 0.5f);
  check_space ("planar_space", "'origin': [0, 0, 2.1], 'size': [1, 2]", 0, 0, UNCOVERED);
  check_space ("planar_space", "'origin': [0, 0, -0.2], 'depth': 0.1, 'clip': false", 0, 0,
               UNCOVERED);
  check_space ("planar_space", "'normal': [1, 0, 0]", 0, 0, UNCOVERED);
  check_space ("planar_space", "'normal': [1, 0, 1], 'max_angle': 45", 0, 0, UNCOVERED);
  check_space ("planar_space", "'normal': [1, 0, 1], 'max_angle': 46", 0, 0, 0.5f, 0.5f);
  check_space ("planar_space", "'normal': [0, 0, -1], 'max_angle': 181", 0.25f, 0, 0.25f, 0.5f);
  check_space ("planar_space", "'size': [0, 0]", 0, 0, UNCOVERED);
}

/* Red and green on top; blue and clear below. */
static void
write_quarters (void)
{
  static const float rgba[] = { 1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 1, 1, 0, 0, 0, 0 };

  test_write_image ("quarters.png", 2, 2, rgba);
}

#define QUARTERS "'file': 'quarters.png'"

static void
test_image_wrap (void)
{
  write_quarters ();
  assert_color ("image", QUARTERS, 0.25f, 0.25f, 0, 0, 1);
  assert_color ("image", QUARTERS, 0.5f, 0.75f, 0.5f, 0.5f, 0);
  assert_color ("image", QUARTERS, -1.25f, 2.75f, 0, 1, 0);
  assert_color ("image", QUARTERS, 0, 0.75f, 0.5f, 0.5f, 0);
  assert_color ("image", QUARTERS ", 'wrap': 'clamp'", -0.25f, 1.25f, 1, 0, 0);
  assert_color ("image", QUARTERS ", 'wrap': 'mirror'", 1.75f, -0.75f, 1, 0, 0);
  assert_color ("image", QUARTERS ", 'wrap': 'clip'", 0.01f, 0.99f, 1, 0, 0);
  assert_color ("image", QUARTERS ", 'wrap': 'clip'", -0.01f, 0.99f, 0, 0, 0);
  assert_color ("image", QUARTERS ", 'uv': [0.75, 0.75]", 0, 0, 0, 1, 0);
  assert_color ("image", "'file': 'none.png', 'optional': true, 'fallback': [1, 0, 1]", 0, 0, 1, 0,
                1);
}

/* Half way to a clear texel the colour is still pure, and only alpha has fallen. */
static void
test_image_edge (void)
{
  write_quarters ();
  assert_color ("image", QUARTERS, 0.5f, 0.25f, 0, 0, 1);

  g_autoptr (InlayDocument) alpha = feed ("color", ".alpha", "image", QUARTERS);
  g_autoptr (GArray) half = test_probe_at (alpha, 0.5f, 0.25f);

  assert_probed (half, emission, GREY (0.5f));
}

/* One image, whose bytes are 128, as a colour, a height and a transparency. */
static void
test_image_use (void)
{
  static const float grey[] = { GREY (0.215861f), 1 };

  test_write_image ("grey.png", 1, 1, grey);

  g_autoptr (InlayDocument) document =
      test_document ("'nodes': {'m': {'type': 'material', 'inputs': {'color': {'from': 'same'},"
                     "  'displacement': {'from': 'same'}, 'transparency': {'from': 't'}}},"
                     "'t': {'type': 'transparency', 'inputs': {'alpha': {'from': 'same'}}},"
                     "'same': {'type': 'multiply', 'inputs': {'a': {'from': 'i'}}},"
                     "'i': {'type': 'image', 'inputs': {'file': 'grey.png'}}}");
  g_autoptr (GArray) ways = test_probe_at (document, 0.5f, 0.5f);
  g_autoptr (InlayDocument) linear =
      feed ("color", "", "image", "'file': 'grey.png', 'color_space': 'linear'");
  g_autoptr (GArray) linear_ways = test_probe_at (linear, 0.5f, 0.5f);
  g_autoptr (InlayDocument) srgb =
      feed ("displacement", ".g", "image", "'file': 'grey.png', 'color_space': 'srgb'");
  g_autoptr (GArray) srgb_ways = test_probe_at (srgb, 0.5f, 0.5f);

  assert_probed (ways, emission, GREY (0.215861f));
  assert_probed (ways, height, 128 / 255.0f);
  assert_probed (ways, opacity, GREY (128 / 255.0f));
  assert_probed (linear_ways, emission, GREY (128 / 255.0f));
  assert_probed (srgb_ways, height, 0.215861f);
}

/* Stripes that run along u stay sharp under a footprint that is long that way, and turn grey under
 * one that crosses them. */
static void
test_image_anisotropy (void)
{
  float rgba[64][64][4];
  InlayProbePoint point = inlay_probe_point_on_patch (0.5f, 0.5f / 64);

  for (guint i = 0; i < 64 * 64 * 4; i++)
    rgba[i / 256][i / 4 % 64][i % 4] = i % 4 == 3 || i / 256 % 2 == 1 ? 1.0f : 0.0f;
  test_write_image ("stripes.png", 64, 64, rgba[0][0]);

  g_autoptr (InlayDocument) document = feed ("color", "", "image", "'file': 'stripes.png'");

  point.inputs[INLAY_POINT_FOOTPRINT] = 8.0f / 64;
  point.inputs[INLAY_POINT_FOOTPRINT + 3] = 0.5f / 64;
  g_autoptr (GArray) along = test_probe (document, NULL, 0, &point, 1);

  point.inputs[INLAY_POINT_FOOTPRINT] = 0.5f / 64;
  point.inputs[INLAY_POINT_FOOTPRINT + 3] = 8.0f / 64;
  g_autoptr (GArray) across = test_probe (document, NULL, 0, &point, 1);

  assert_probed (along, emission, GREY (1));
  assert_probed (across, emission, GREY (0.5f));
}

/* A ramp that rises 0.75 across the image has that slope at any resolution and any zoom. */
static void
test_image_slope (void)
{
  for (guint size = 16; size <= 256; size *= 16) {
    g_autofree float *rgba = g_new (float, (gsize) size *size * 4);
    InlayProbePoint point = inlay_probe_point_on_patch (0.47f, 0.5f);

    for (guint i = 0; i < size * size * 4; i++)
      rgba[i] = i % 4 == 3 ? 1 : 0.75f * ((float) (i / 4 % size) + 0.5f) / (float) size;
    test_write_image ("ramp.exr", size, size, rgba);

    g_autoptr (InlayDocument) document = feed ("displacement", ".r", "image", "'file': 'ramp.exr'");

    for (guint zoom = 0; zoom < 2; zoom++) {
      point.inputs[INLAY_POINT_FOOTPRINT] = point.inputs[INLAY_POINT_FOOTPRINT + 3] =
          0.1f * (float) zoom;

      g_autoptr (GArray) ways = test_probe (document, NULL, 0, &point, 1);

      assert_probed (ways, normal, -0.6f, 0, 0.8f);
    }
  }
}

/* The derivative of a tangle of nodes, against differences of its own height. */
static void
test_slope_by_differences (void)
{
  const float step = 1.0f / 1024;
  g_autoptr (InlayDocument) document = test_document (
      "'nodes': {'m': {'type': 'material', 'inputs': {'displacement': {'from': 'mix'},"
      "  'texture_space': {'from': 's'}}}, 'at': {'type': 'coordinates'},"
      "'s': {'type': 'planar_space', 'inputs': {'normal': {'from': 'tilt'}, 'size': [2, 3]}},"
      "'tilt': {'type': 'add', 'inputs': {'a': {'from': 'at.position'}, 'b': [0, 0, 1]}},"
      "'n': {'type': 'noise', 'inputs': {'frequency': 1.3, 'octaves': 3, 'amplitude': {'from': "
      "'at.y'}}},"
      "'step': {'type': 'smoothstep', 'inputs': {'x': {'from': 'n'}, 'high': {'from': 'top'}}},"
      "'top': {'type': 'add', 'inputs': {'a': {'from': 'at.x'}, 'b': 1}},"
      "'mix': {'type': 'mix', 'inputs': {'a': {'from': 'at.u'}, 'b': {'from': 'n'}, 't': {'from': "
      "'step'}}}}");
  const InlayProbePoint points[] = {
    inlay_probe_point_on_patch (0.4f, 0.6f),        inlay_probe_point_on_patch (0.4f - step, 0.6f),
    inlay_probe_point_on_patch (0.4f + step, 0.6f), inlay_probe_point_on_patch (0.4f, 0.6f - step),
    inlay_probe_point_on_patch (0.4f, 0.6f + step),
  };
  g_autoptr (GArray) ways = test_probe (document, NULL, 0, points, G_N_ELEMENTS (points));
  const InlayProbeResult *around = g_array_index (ways, TestWay, 0).results;
  const float x = (around[1].height - around[2].height) / (2 * step);
  const float y = (around[3].height - around[4].height) / (2 * step);
  const float length = sqrtf (x * x + y * y + 1);

  g_assert_cmpfloat (MIN (fabsf (x), fabsf (y)), >, 0.02);
  assert_probed (ways, normal, x / length, y / length, 1 / length);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/values/noise", test_noise);
  g_test_add_func ("/values/noise-of-neighbours", test_noise_of_neighbours);
  g_test_add_func ("/values/noise-seed", test_noise_seed);
  g_test_add_func ("/values/maths", test_maths);
  g_test_add_func ("/values/transparency", test_transparency);
  g_test_add_func ("/values/uv-space", test_uv_space);
  g_test_add_func ("/values/planar-space", test_planar_space);
  g_test_add_func ("/values/planar-coverage", test_planar_coverage);
  g_test_add_func ("/values/image-wrap", test_image_wrap);
  g_test_add_func ("/values/image-edge", test_image_edge);
  g_test_add_func ("/values/image-use", test_image_use);
  g_test_add_func ("/values/image-anisotropy", test_image_anisotropy);
  g_test_add_func ("/values/image-slope", test_image_slope);
  g_test_add_func ("/values/slope-by-differences", test_slope_by_differences);
  return test_run ();
}
