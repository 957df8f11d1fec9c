/* The two examples of snow-capped mountains. */
#include "core/format/inlay-file.h"
#include "nodes/nodes.h"
#include "tests/core/render/shots.h"

static InlayDocument *
load_example (const char *name)
{
  g_autofree char *path = g_build_filename (EXAMPLES_FOLDER, name, NULL);
  InlayDocument *document = inlay_file_load (inlay_nodes_get_registry (), path, NULL, NULL);

  g_assert_nonnull (document);
  return document;
}

/* Worked out in double precision from the two shaders' text, with central differences for the
 * normal: the flattest place found, one half in snow, a slope, and one past the stated bound. */
static void
test_equations (void)
{
  static const struct {
    /* In 2048ths. */
    float u, v;
    float height;
    float normal[3];
    float albedo[3];
  } cases[] = {
    { 129, 419, 0.239413f, { -0.01912f, -0.05608f, 0.99824f }, { 0.47201f, 0.44899f, 0.40624f } },
    { 257, 1763, 0.299282f, { -0.03238f, -0.27385f, 0.96123f }, { 0.29937f, 0.25892f, 0.18380f } },
    { 1665, 1571, 0.306474f, { -0.76530f, 0.13357f, 0.62966f }, { 0.26320f, 0.21910f, 0.13720f } },
    { 2017, 1571, 0.405984f, { 0.02059f, 0.45606f, 0.88971f }, { 0.26320f, 0.21910f, 0.13720f } },
  };
  g_autoptr (InlayDocument) document = load_example ("snow-document.inlay");
  InlayProbePoint points[G_N_ELEMENTS (cases)];

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    points[i] = inlay_probe_point_on_patch (cases[i].u / 2048, cases[i].v / 2048);

  g_autoptr (GArray) ways = test_probe (document, NULL, 0, points, G_N_ELEMENTS (points));

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    InlayProbeResult expected = { .opacity = { 1, 1, 1 }, .height = cases[i].height };

    memcpy (expected.normal, cases[i].normal, sizeof expected.normal);
    memcpy (expected.albedo, cases[i].albedo, sizeof expected.albedo);
    test_assert_result (ways, i, &expected, TEST_TOLERANCE);
  }
}

/* The share of a row of pixels whose red is brighter than the sky's, as only sunlit snow's is. */
static double
find_snow (const InlayPicture *picture, guint y)
{
  guint count = 0;

  for (guint x = 0; x < picture->width; x++)
    count += test_pixel (picture, x, y)[0] > 0.4f;
  return (double) count / picture->width;
}

static void
test_tuned (void)
{
  g_autoptr (InlayDocument) document = load_example ("snow.inlay");
  g_autoptr (InlayPicture) picture = test_render (document, CPU_DIRECT, 64, 4);

  g_assert_cmpfloat (find_snow (picture, 24), >, 0.15);
  g_assert_cmpfloat (find_snow (picture, 62), ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/snow/equations", test_equations);
  g_test_add_func ("/snow/tuned", test_tuned);
  return test_run ();
}
