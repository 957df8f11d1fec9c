/* Each bevel is 0.02 high and 0.1 wide, and is probed along a line that crosses its edge. */
#include <math.h>

#include "tests/support/shading.h"

#define HEIGHT 0.02
#define WIDTH 0.1
#define N_POINTS 28

typedef struct {
  /* Nodes, of which “mask” is embossed; and more inputs of the bevel and of the material. */
  const char *nodes;
  const char *inputs;
  const char *material;
  /* A point of the edge, and the way inwards. */
  double edge[2];
  double degrees;
  /* How much of the slope lies outside, as a share of the width. */
  double overhang;
  gboolean round;
  double footprint;
  /* As shares of the height, and of the steepest slope. */
  double height_error;
  double slope_error;
} Case;

/* A product is a plain number, so the bevel cannot see the shape's distance. */
#define HIDDEN "'mask': {'type': 'multiply', 'inputs': {'a': {'from': 'shape'}, 'b': 1}}"
#define BOX(name) "'" name "': {'type': 'rectangle', 'inputs': {'size': [2, 2], 'rotation': 25}}"
#define BOX_EDGE .edge = { 0.5 - 0.906308, 0.5 - 0.422618 }, .degrees = 25
#define DISC(name) "'" name "': {'type': 'circle', 'inputs': {'radius': 0.5}}"
#define DISC_EDGE .edge = { 0.2, 0.1 }, .degrees = 53.130102
#define EXACT .height_error = 1e-3, .slope_error = 1e-3
#define ESTIMATED .height_error = 0.05, .slope_error = 0.15

static void
test_profile (gconstpointer data)
{
  const Case *self = data;
  g_autoptr (InlayDocument) document = NULL;
  const double way[] = { cos (self->degrees * G_PI / 180), sin (self->degrees * G_PI / 180) };
  InlayProbePoint points[N_POINTS];
  double shares[N_POINTS];
  float half[64][4] = { 0 };

  for (guint i = 32; i < 64; i++)
    half[i][0] = half[i][1] = half[i][2] = half[i][3] = 1;
  test_write_image ("half.png", 64, 1, half[0]);
  document = test_document (
      "'nodes': {%s, 'b': {'type': 'bevel', 'inputs': {'mask': {'from': '%s'}, 'height': 0.02,"
      "'width': 0.1, 'profile': '%s'%s}},"
      "'m': {'type': 'material', 'inputs': {'displacement': {'from': 'b'}%s}}}",
      self->nodes, strstr (self->nodes, "half.png") ? "mask.alpha" : "mask",
      self->round ? "round" : "flat", self->inputs ? self->inputs : "",
      self->material ? self->material : "");

  /* From 1.3 widths before the foot to 2.75 past it, and never within 0.05 of either crease. */
  for (guint i = 0; i < N_POINTS; i++) {
    shares[i] = 0.15 * i - 1.3;

    const double depth = (shares[i] - self->overhang) * WIDTH;

    points[i] = inlay_probe_point_on_patch ((float) (self->edge[0] + depth * way[0]),
                                            (float) (self->edge[1] + depth * way[1]));
    points[i].inputs[INLAY_POINT_FOOTPRINT] = (float) self->footprint;
    points[i].inputs[INLAY_POINT_FOOTPRINT + 3] = (float) self->footprint;
  }

  g_autoptr (GArray) ways = test_probe (document, NULL, 0, points, N_POINTS);
  const double steepest = (self->round ? 2 : 1) * HEIGHT / WIDTH;

  for (guint i = 0; i < ways->len * N_POINTS; i++) {
    const InlayProbeResult *got =
        &g_array_index (ways, TestWay, i / N_POINTS).results[i % N_POINTS];
    const double t = CLAMP (shares[i % N_POINTS], 0, 1);
    const double slope = t <= 0 || t >= 1 ? 0 : steepest * (self->round ? 1 - t : 1);

    g_assert_cmpfloat_with_epsilon (got->height / HEIGHT, self->round ? t * (2 - t) : t,
                                    self->height_error);
    for (guint axis = 0; axis < 2; axis++)
      g_assert_cmpfloat_with_epsilon (-got->normal[axis] / got->normal[2], slope * way[axis],
                                      self->slope_error * steepest);
  }
}

/* Both layers run the bevel's loops inside the loop over layers. Each is half way up its slope. */
static void
test_in_decal_layers (void)
{
  g_autoptr (InlayDocument) document = test_document ("'nodes': {" DISC (
      "shape") "," HIDDEN ","
               "'b': {'type': 'bevel', 'inputs': {'mask': {'from': 'mask'}, 'height': 1, 'width': "
               "0.1, 'side': 'across', 'profile': 'flat'}},"
               "'left': {'type': 'planar_space', 'inputs': {'origin': [-2, 0, 0], 'size': [4, 4]}},"
               "'right': {'type': 'planar_space', 'inputs': {'origin': [3, 0, 0], 'size': [4, 4]}},"
               "'first': {'type': 'decal', 'inputs': {'selector': 1, 'decal_texture_space': "
               "{'from': 'left'}, 'decal_displacement': {'from': 'b'}}},"
               "'second': {'type': 'decal', 'inputs': {'selector': 1, 'decal_texture_space': "
               "{'from': 'right'}, 'decal_displacement': {'from': 'b'},"
               "'base_reflectance': {'from': 'first'}}},"
               "'m': {'type': 'material', 'inputs': {'reflectance': {'from': 'second'}}}}");
  const InlayProbePoint points[] = { inlay_probe_point_on_patch (-0.8f, 1.6f),
                                     inlay_probe_point_on_patch (1.4f, -1.2f) };
  g_autoptr (GArray) ways = test_probe (document, NULL, 0, points, 2);

  for (guint i = 0; i < 2; i++)
    test_assert_floats (ways, i, "height", G_STRUCT_OFFSET (InlayProbeResult, height),
                        &(float){ 0.5f }, 1, 0.05);
}

static void
test_cannot_nest (void)
{
  g_autoptr (InlayDocument) document = test_broken_document (
      "'nodes': {'first': {'type': 'bevel'},"
      "'second': {'type': 'bevel', 'inputs': {'mask': {'from': 'first.height'}}}}");
  g_autoptr (InlayAssets) assets = inlay_assets_new ();
  g_autoptr (GError) error = NULL;

  g_assert_null (inlay_compile_output (document, inlay_document_find_node (document, "second"), 0,
                                       assets, INLAY_COMPILE_FINAL, &error));
  g_assert_error (error, INLAY_COMPILE_ERROR, INLAY_COMPILE_ERROR_TOO_LARGE);
  g_assert_nonnull (strstr (error->message, "“first”"));
}

static const struct {
  const char *path;
  Case data;
} cases[] = {
  { "/bevel/shape/edge", { .nodes = BOX ("mask"), BOX_EDGE, EXACT } },
  { "/bevel/shape/disc",
    { DISC ("mask"), ", 'side': 'across'", DISC_EDGE, .overhang = 0.5, .round = TRUE, EXACT } },
  { "/bevel/mask/edge", { .nodes = BOX ("shape") "," HIDDEN, BOX_EDGE, ESTIMATED } },
  { "/bevel/mask/edge-from-farther",
    { .nodes = BOX ("shape") "," HIDDEN, BOX_EDGE, .footprint = 0.03, ESTIMATED } },
  { "/bevel/mask/disc",
    { DISC ("shape") "," HIDDEN, ", 'side': 'outside'", DISC_EDGE, .overhang = 1, .round = TRUE,
      ESTIMATED } },
  { "/bevel/mask/hard-step",
    { "'at': {'type': 'coordinates'}, 'mask': {'type': 'smoothstep', 'inputs': {'x': {'from': "
      "'at.x'}, 'low': 0.3, 'high': 0.3}}",
      .edge = { 0.3, 0 }, ESTIMATED } },
  { "/bevel/mask/comparison",
    { "'at': {'type': 'coordinates'}, 'mask': {'type': 'compare', 'inputs': {'a': {'from': "
      "'at.v'}, 'operation': 'less'}}",
      .edge = { 0, 0.5 }, .degrees = -90, ESTIMATED } },
  /* The width is in metres, whatever the size of the space. */
  { "/bevel/mask/image",
    { "'mask': {'type': 'image', 'inputs': {'file': 'half.png'}},"
      "'s': {'type': 'planar_space', 'inputs': {'size': [0.8, 3]}}",
      .material = ", 'texture_space': {'from': 's'}", .round = TRUE, ESTIMATED } },
  { "/bevel/text",
    { "'mask': {'type': 'text', 'inputs': {'text': 'I', 'font': 'DejaVu Sans', 'size': 6, 'fit': "
      "'none'}}",
      .edge = { 0.5 - 6 * 101.0 / 2048, 0.5 }, EXACT } },
};

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    g_test_add_data_func (cases[i].path, &cases[i].data, test_profile);
  g_test_add_func ("/bevel/in-decal-layers", test_in_decal_layers);
  g_test_add_func ("/bevel/cannot-nest", test_cannot_nest);
  return test_run ();
}
