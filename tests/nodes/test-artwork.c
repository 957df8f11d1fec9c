/* The svg node close up and from afar, and an image without its alpha. */
#include <math.h>
#include <png.h>

#include "tests/support/shading.h"

#define N_POINTS 200
/* In texels. */
#define EDGE_ERROR 0.15
/* #808080, decoded. */
#define GREY 0.2158605f

/* Its units are texels. A grey disc on blue, a blue edge on nothing, and a steep gradient.
 * The filter keeps it a raster; test-svg-paths.c has the drawings that are not. */
#define DRAWING                                                                                    \
  "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2048 128'>"                                \
  "<linearGradient id='g'><stop stop-opacity='0'/><stop offset='1'/></linearGradient>"             \
  "<rect width='200.3' height='128' fill='#00f'/><circle cx='70' cy='64' r='40' fill='#808080'/>"  \
  "<filter id='f'><feGaussianBlur stdDeviation='1'/></filter>"                                     \
  "<rect x='1500' width='9' height='9' filter='url(#f)'/>"                                         \
  "<rect x='300' width='20' height='128' fill='url(#g)'/></svg>"

static GArray *
probe_drawing (guint output, const InlayProbePoint *points, guint n_points)
{
  g_autofree char *path = test_write_file ("art.svg", DRAWING, -1);
  g_autoptr (InlayDocument) document =
      test_document ("'nodes': {'s': {'type': 'svg', 'inputs': {'file': 'art.svg'}}}");

  return test_probe (document, "s", output, points, n_points);
}

static InlayProbePoint
at_texel (double x, double y, double width)
{
  InlayProbePoint point = inlay_probe_point_on_patch ((float) (x / 2048), (float) (y / 128));

  point.inputs[INLAY_POINT_FOOTPRINT] = (float) (width / 2048);
  point.inputs[INLAY_POINT_FOOTPRINT + 3] = (float) (width / 128);
  return point;
}

static void
assert_value (const GArray *ways, guint point, const float *expected, guint count)
{
  test_assert_floats (ways, point, "value", G_STRUCT_OFFSET (InlayProbeResult, emission), expected,
                      count, 0.02);
}

static void
test_curve_is_crisp (void)
{
  static const float colors[][3] = { { GREY, GREY, GREY }, { 0, 0, 1 } };
  InlayProbePoint points[N_POINTS];

  for (guint i = 0; i < N_POINTS; i++) {
    const double radius = 40 + (i % 2 ? EDGE_ERROR : -EDGE_ERROR);

    points[i] = at_texel (70 + radius * cos (i), 64 + radius * sin (i), 0.01);
  }

  g_autoptr (GArray) ways = probe_drawing (0, points, N_POINTS);

  for (guint i = 0; i < N_POINTS; i++)
    assert_value (ways, i, colors[i % 2], 3);
}

static void
test_alpha (void)
{
  static const struct {
    double x;
    double width;
    float alpha;
  } spots[] = {
    { 200.28, 0.001, 1 },         { 200.32, 0.001, 0 },     { 201, 0.001, 0 },
    { 200.4, 0.4, 0.25f },        { 305.3, 0.001, 0.265f }, { 312.6, 0.001, 0.63f },
    { 900, 9000, 210.3f / 2048 },
  };
  InlayProbePoint points[G_N_ELEMENTS (spots)];

  for (guint i = 0; i < G_N_ELEMENTS (spots); i++)
    points[i] = at_texel (spots[i].x, 64, spots[i].width);

  g_autoptr (GArray) ways = probe_drawing (1, points, G_N_ELEMENTS (spots));

  for (guint i = 0; i < G_N_ELEMENTS (spots); i++)
    assert_value (ways, i, &spots[i].alpha, 1);
}

static void
test_ignore_alpha (void)
{
  png_image header = {
    .version = PNG_IMAGE_VERSION, .width = 1, .height = 1, .format = PNG_FORMAT_RGBA
  };
  g_autofree char *path = test_scratch_path ("clear.png");

  g_assert_true (png_image_write_to_file (&header, path, 0, (guint8[]){ 128, 0, 255, 0 }, 0, NULL));

  g_autoptr (InlayDocument) document = test_document (
      "'nodes': {'i': {'type': 'image', 'inputs': {'file': 'clear.png', 'ignore_alpha': true}},"
      "'m': {'type': 'material', 'inputs': {'color': {'from': 'i'}, 'transparency': {'from': "
      "'i.alpha'}}}}");
  g_autoptr (GArray) ways = test_probe_at (document, 0.5f, 0.5f);

  assert_probed (ways, emission, GREY, 0, 1);
  assert_probed (ways, opacity, 1, 1, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/artwork/svg/curve-is-crisp", test_curve_is_crisp);
  g_test_add_func ("/artwork/svg/alpha", test_alpha);
  g_test_add_func ("/artwork/image/ignore-alpha", test_ignore_alpha);
  return test_run ();
}
