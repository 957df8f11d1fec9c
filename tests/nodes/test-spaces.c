/* Derived texture spaces, against coordinates worked out by hand. */
#include <math.h>

#include "tests/nodes/samples.h"

/* 4 m by 2 m, centred on the origin. */
#define WIDE "'wide': {'type': 'planar_space', 'inputs': {'size': [4, 2]}},"
#define NODE(type, inputs) "'n': {'type': '" type "', 'inputs': {" inputs "}}"
#define IN_WIDE "'space': {'from': 'wide'}"

static void
test_transform (void)
{
  /* The artwork's (0.6, 0.5) grows to 0.2 from the pivot, turns upwards, and moves right. */
  assert_pairs (NODE ("transform_space", "'scale': [2, 1], 'rotation': 90, 'offset': [0.1, 0]"), 0,
                AT (0.6f, 0.7f, 0.6f, 0.5f), AT (0.5f, 0.5f, 0.5f, 0.6f));
  /* What was a metre to the right is a metre up. */
  assert_pairs (WIDE NODE ("transform_space", IN_WIDE ", 'rotation': 90"), 0,
                AT (0, 1, 0.75f, 0.5f));
}

static void
test_mirror_and_polar (void)
{
  assert_pairs (NODE ("mirror_space", ""), 0, AT (0.2f, 0.1f, 0.8f, 0.1f),
                AT (0.7f, 0.1f, 0.7f, 0.1f));
  assert_pairs (NODE ("mirror_space", "'axes': 'both', 'center': [0, 1]"), 0,
                AT (-0.2f, 0.1f, 0.2f, 1.9f));
  assert_pairs (NODE ("polar_space", "'inner_radius': 0.1"), 0, AT (0.5f, 0.8f, 0.5f, 0.5f),
                AT (1, 0.5f, 0.75f, 1), AT (0.4f, 0.5f, 0.25f, 0));
  assert_samples (
      "'s': {'type': 'polar_space', 'inputs': {'inner_radius': 0.2, 'clip': true}}," NODE (
          "place", "'space': {'from': 's'}, 'pattern': 1"),
      0, AT (0.5f, 0.2f, 1), AT (0.5f, 0.6f, 0), AT (1, 1, 0));
}

static void
test_warp (void)
{
  assert_pairs (WIDE NODE ("warp", IN_WIDE ", 'amount': 0.1, 'vector': [2, -1]"), 0,
                AT (0, 0, 0.4f, 0.6f));
}

#define BRICKS NODE ("tile", "'count': [2, 4], 'row_offset': 0.5, 'gap': [0.2, 0]")

static void
test_tile (void)
{
  assert_pairs (BRICKS, 0, AT (0.15f, 0.05f, 0.25f, 0.2f), AT (0.15f, 0.3f, 0.875f, 0.2f));
  assert_samples (BRICKS, 1, AT (0.15f, 0.05f, 1), AT (0.02f, 0.05f, 0),
                  OVER (0.05f, 0.05f, 0.5f, 0.02f), OVER (0.3f, 0.05f, 0.8f, 3));
  assert_pairs (BRICKS, 2, AT (0.7f, 0.05f, 1, 0), AT (0.15f, 0.3f, -1, 1));
}

#define TILED(count, pattern)                                                                      \
  "'t': {'type': 'tile', 'inputs': {'count': " count "}}, 'c': {'type': 'circle'}," NODE (         \
      "place", "'space': {'from': 't'}, 'pattern': {'from': '" pattern "'}")

static void
test_shapes_in_tiles (void)
{
  /* The tiles are 0.5 by 0.25, so the radius is 0.1 both ways. From afar, 8 · π · 0.1² is covered.
   */
  assert_samples (TILED ("[2, 4]", "c"), 0, AT (0.34f, 0.125f, 1), AT (0.36f, 0.125f, 0),
                  AT (0.25f, 0.215f, 1), AT (0.25f, 0.235f, 0), OVER (0.3f, 0.2f, 0.251327f, 1),
                  OVER (0.01f, 0.01f, 0.251327f, 1));
}

static void
test_changed_shapes_from_afar (void)
{
#define CHANGED(type, inputs)                                                                      \
  "'o': {'type': '" type "', 'inputs': {'shape': {'from': 'c'}, " inputs "}}," TILED ("4", "o")
  /* π (0.4² - 0.3²), and π · 0.2². */
  assert_samples (CHANGED ("shape_outline", "'width': 0.1, 'side': 'inside'"), 0,
                  OVER (0.3f, 0.2f, 0.219911f, 1));
  assert_samples (CHANGED ("shape_round", "'amount': -0.2"), 0, OVER (0.3f, 0.2f, 0.125664f, 1));
}

/* Though it ignores coverage: a quarter of each cell is tile, and π · 0.4² of that is circle. */
static void
test_material_space_from_afar (void)
{
  g_autoptr (InlayDocument) document = test_document (
      "'nodes': {'c': {'type': 'circle'}, 't': {'type': 'tile', 'inputs': {'gap': 0.5}}," NODE (
          "material", "'texture_space': {'from': 't'}, 'color': {'from': 'c'}") "}");
  InlayProbePoint point = inlay_probe_point_on_patch (0.3f, 0.2f);

  point.inputs[INLAY_POINT_FOOTPRINT] = point.inputs[INLAY_POINT_FOOTPRINT + 3] = 1;

  g_autoptr (GArray) ways = test_probe (document, NULL, 0, &point, 1);

  assert_probed (ways, emission, 0.125664f, 0.125664f, 0.125664f);
}

static void
test_tile_seen_from_within (void)
{
  assert_pairs (TILED ("4", "t.cell"), 0, AT (0.3f, 0.8f, 1, 3));
}

/* A footprint that leapt with the coordinates would blur these stripes to grey. */
static void
test_images_have_no_seam (void)
{
  static const float stripes[4][4] = {
    { 1, 1, 1, 1 }, { 0, 0, 0, 1 }, { 0, 0, 0, 1 }, { 1, 1, 1, 1 }
  };

  test_write_image ("stripes.png", 4, 1, stripes[0]);
#define STRIPED(type)                                                                              \
  "'s': {'type': '" type "'}, 'i': {'type': 'image', 'inputs': {'file': 'stripes.png'}}," NODE (   \
      "place", "'space': {'from': 's'}, 'pattern': {'from': 'i'}")
  assert_samples (STRIPED ("tile"), 0, OVER (0.25f, 0.1f, 1, 0.002f));
  assert_samples (STRIPED ("polar_space"), 0, OVER (0.5f, 0.1f, 1, 0.002f));
}

static void
test_place (void)
{
  assert_samples (
      WIDE "'at': {'type': 'coordinates'}," NODE (
          "place", IN_WIDE ", 'pattern': {'from': 'at.u'}, 'background': {'from': 'at.v'}"),
      0, AT (1, 0.5f, 0.75f), AT (3, 0.2f, 0.2f));
}

#define SIDE 200

/* The mean of an output over 20 by 20 cells. */
static double
measure_scatter (const char *inputs, guint output, float footprint)
{
  g_autoptr (InlayDocument) document =
      test_document ("'nodes': {'c': {'type': 'circle', 'inputs': {'radius': 0.5}}," NODE (
                         "scatter", "'count': 20, %s") "}",
                     inputs);
  g_autofree InlayProbePoint *points = g_new (InlayProbePoint, SIDE * SIDE);
  double sum = 0;

  for (guint i = 0; i < SIDE * SIDE; i++) {
    points[i] = inlay_probe_point_on_patch ((float) fmod (i * 0.618033988749895, 1),
                                            (float) i / (SIDE * SIDE));
    points[i].inputs[INLAY_POINT_FOOTPRINT] = points[i].inputs[INLAY_POINT_FOOTPRINT + 3] =
        footprint;
  }

  g_autoptr (GArray) ways = test_probe (document, "n", output, points, SIDE * SIDE);

  for (guint i = 0; i < SIDE * SIDE; i++)
    sum += g_array_index (ways, TestWay, 0).results[i].emission[0];
  return sum / (SIDE * SIDE);
}

static void
test_scatter (void)
{
  /* These seldom overlap. Cut off at their cells' borders, they would lose a sixth of their area.
   */
  const char *discs = "'size': 0.4, 'size_variation': 0, 'stamp': {'from': 'c'}";

  assert_pairs (
      NODE ("scatter",
            "'count': 2, 'size': 0.5, 'jitter': 0, 'size_variation': 0, 'rotation_variation': 0"),
      0, AT (0.8f, 0.15f, 0.7f, 0.1f));
  g_assert_cmpfloat_with_epsilon (measure_scatter (discs, 1, 0), G_PI * 0.04, 0.006);
  g_assert_cmpfloat_with_epsilon (measure_scatter (discs, 1, 1), G_PI * 0.04, 1e-4);
  g_assert_cmpfloat_with_epsilon (
      measure_scatter ("'size': 0.5, 'size_variation': 0, 'density': 0.4", 1, 0), 0.1, 0.015);
}

static void
test_bounds_are_kept (void)
{
  g_autoptr (InlayDocument) document = test_document (
      "'nodes': {%s 't': {'type': 'tile', 'inputs': {%s}}, %s,"
      "'d': {'type': 'decal', 'inputs': {'decal_texture_space': {'from': 'n'},"
      "  'decal_color': 0.25}},"
      "'m': {'type': 'material', 'inputs': {'reflectance': {'from': 'd'}}}}",
      WIDE, IN_WIDE, NODE ("transform_space", "'space': {'from': 't'}, 'offset': [3, 0]"));
  g_autoptr (GArray) within = test_probe_at (document, 1.9f, 0.9f);
  g_autoptr (GArray) beyond = test_probe_at (document, 2.1f, 0.9f);

  assert_probed (within, emission, 0.25f, 0.25f, 0.25f);
  assert_probed (beyond, emission, 1, 1, 1);
}

static void
test_triplanar (void)
{
  /* At (0.2, 0.4, 0.6). The last has the weights 9 : 16. */
  static const struct {
    float normal[3];
    float uv[2];
  } sides[] = {
    { { 1, 0, 0 }, { 0.2f, 0.7f } },         { { -1, 0, 0 }, { 0.8f, 0.7f } },
    { { 0, 1, 0 }, { 0.6f, 0.2f } },         { { 0, -1, 0 }, { 0.6f, 0.8f } },
    { { 0, 0, 1 }, { 0.6f, 0.7f } },         { { 0, 0, -1 }, { 0.4f, 0.7f } },
    { { 0.6f, 0, 0.8f }, { 0.456f, 0.7f } },
  };
  g_autoptr (InlayDocument) document =
      test_document ("'nodes': {'at': {'type': 'coordinates'}," NODE (
          "triplanar", "'pattern': {'from': 'at'}, 'size': 2, 'sharpness': 2") "}");
  InlayProbePoint points[G_N_ELEMENTS (sides)];

  for (guint i = 0; i < G_N_ELEMENTS (sides); i++) {
    points[i] = inlay_probe_point_on_patch (0.2f, 0.4f);
    points[i].inputs[INLAY_POINT_POSITION + 2] = 0.6f;
    memcpy (&points[i].inputs[INLAY_POINT_NORMAL], sides[i].normal, sizeof sides[i].normal);
  }

  g_autoptr (GArray) ways = test_probe (document, "n", 0, points, G_N_ELEMENTS (sides));

  for (guint i = 0; i < G_N_ELEMENTS (sides); i++)
    test_assert_floats (ways, i, "uv", G_STRUCT_OFFSET (InlayProbeResult, emission), sides[i].uv, 2,
                        TEST_TOLERANCE);
}

/* u rises by 4 to the metre in a tile, and the turn sends that slope along y. */
static void
test_slope (void)
{
  g_autoptr (InlayDocument) document = test_document (
      "'nodes': {'t': {'type': 'tile'}, 'at': {'type': 'coordinates'}, %s,"
      "'h': {'type': 'displace', 'inputs': {'height': {'from': 'at.u'}, 'scale': 0.1875}},"
      "'m': {'type': 'material', 'inputs': {'texture_space': {'from': 'n'},"
      "  'displacement': {'from': 'h'}}}}",
      NODE ("transform_space", "'space': {'from': 't'}, 'rotation': 90"));
  g_autoptr (GArray) ways = test_probe_at (document, 0.25f, 0.5f);

  assert_probed (ways, normal, 0, -0.6f, 0.8f);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/spaces/transform", test_transform);
  g_test_add_func ("/spaces/mirror-and-polar", test_mirror_and_polar);
  g_test_add_func ("/spaces/warp", test_warp);
  g_test_add_func ("/spaces/tile", test_tile);
  g_test_add_func ("/spaces/shapes-in-tiles", test_shapes_in_tiles);
  g_test_add_func ("/spaces/changed-shapes-from-afar", test_changed_shapes_from_afar);
  g_test_add_func ("/spaces/material-space-from-afar", test_material_space_from_afar);
  g_test_add_func ("/spaces/tile-seen-from-within", test_tile_seen_from_within);
  g_test_add_func ("/spaces/images-have-no-seam", test_images_have_no_seam);
  g_test_add_func ("/spaces/place", test_place);
  g_test_add_func ("/spaces/scatter", test_scatter);
  g_test_add_func ("/spaces/bounds-are-kept", test_bounds_are_kept);
  g_test_add_func ("/spaces/triplanar", test_triplanar);
  g_test_add_func ("/spaces/slope", test_slope);
  return test_run ();
}
