/* Shapes, against distances and areas worked out by hand. */
#include "tests/nodes/samples.h"

enum {
  MASK,
  DISTANCE,
  HEIGHT = 1
};

static void
test_figures (void)
{
  assert_samples ("'n': {'type': 'circle'}", DISTANCE, AT (0.5f, 0.5f, -0.4f),
                  AT (0.8f, 0.9f, 0.1f));
  assert_samples ("'n': {'type': 'rectangle', 'inputs': {'corner_radius': 0.1, 'rotation': 90}}",
                  DISTANCE, AT (0.5f, 0.5f, -0.3f), AT (0.5f, 1, 0.1f), AT (1, 1.2f, 0.4f));
  /* The apothem is 0.4 cos 30°. */
  assert_samples ("'n': {'type': 'polygon'}", DISTANCE, AT (0.5f, 0.5f, -0.34641f),
                  AT (0.5f, 1, 0.1f), AT (0, 0.6f, 0.15359f));
  /* A rounded square keeps its sides, and its corner goes in by 0.1 (√2 - 1). */
  assert_samples ("'n': {'type': 'polygon', 'inputs': {'sides': 4, 'corner_radius': 0.1}}",
                  DISTANCE, AT (0.7f, 0.7f, 0), AT (0.9f, 0.5f, 0.041421f));
  /* A notch is straight below the middle, 0.4 · 0.382 away. Turned left, the tip is at u = 0.1. */
  assert_samples ("'n': {'type': 'star'}", DISTANCE, AT (0.5f, 1, 0.1f), AT (0.5f, 0.4f, -0.0528f));
  assert_samples ("'n': {'type': 'star', 'inputs': {'rotation': 90}}", DISTANCE,
                  AT (0, 0.5f, 0.1f));
  assert_samples ("'n': {'type': 'arc'}", DISTANCE, AT (0.1f, 0.5f, -0.04f),
                  AT (0.9f, 0.5f, -0.04f), AT (0.5f, 0.5f, 0.36f));
  assert_samples ("'n': {'type': 'arc', 'inputs': {'sweep': 90}}", DISTANCE,
                  AT (0.74f, 0.82f, -0.04f), AT (0.9f, 0.3f, 0.16f), AT (0.2f, 0.9f, 0.26f));
}

static void
test_strokes (void)
{
  assert_samples ("'n': {'type': 'line'}", DISTANCE, AT (0.3f, 0.3f, 0.16f),
                  AT (1.2f, 0.9f, 0.46f));
  assert_samples ("'n': {'type': 'line', 'inputs': {'end': [0.1, 0.5]}}", DISTANCE,
                  AT (0.4f, 0.9f, 0.46f));
  /* The head is a 3-4-5 triangle. There is no edge where it meets the shaft. */
  assert_samples ("'n': {'type': 'arrow', 'inputs': {'head_length': 0.4, 'head_width': 0.6}}",
                  DISTANCE, AT (0, 0.5f, 0.1f), AT (1, 0.5f, 0.1f), AT (0.3f, 0.7f, 0.12f),
                  AT (0.5f, 0.5f, -0.08f), AT (0.8f, 0.5f, -0.06f), AT (0.45f, 0.25f, 0.05f));
}

static void
test_mask_is_coverage (void)
{
  /* The edge is at u = 0.9. A sample on its corner loses a triangle of an eighth of its area. */
  assert_samples ("'n': {'type': 'rectangle'}", MASK, AT (0.89f, 0.5f, 1), AT (0.91f, 0.5f, 0),
                  OVER (0.9f, 0.5f, 0.5f, 0.1f), OVER (0.92f, 0.5f, 0.3f, 0.1f),
                  OVER (0.85f, 0.5f, 0.875f, 0.1f, 0.1f));
  assert_samples ("'n': {'type': 'line', 'inputs': {'width': 0.01}}", MASK,
                  OVER (0.5f, 0.5f, 0.1f, 0.1f), OVER (0.5f, 0.53f, 0.1f, 0.1f),
                  OVER (0.5f, 0.55f, 0.05f, 0.1f));
  assert_samples ("'n': {'type': 'rectangle', 'inputs': {'size': 0.01}}", MASK,
                  OVER (0.52f, 0.5f, 0.01f, 0.1f));
}

#define DISCS                                                                                      \
  "'a': {'type': 'circle', 'inputs': {'center': [0.3, 0.5], 'radius': 0.3}},"                      \
  "'b': {'type': 'circle', 'inputs': {'center': [0.7, 0.5], 'radius': 0.3}},"
#define COMBINED(inputs)                                                                           \
  DISCS "'n': {'type': 'shape_combine', 'inputs': {'a': {'from': 'a'}, 'b': {'from': 'b'}" inputs  \
        "}}"
#define CHANGED(type, inputs)                                                                      \
  DISCS "'n': {'type': '" type "', 'inputs': {'shape': {'from': 'a'}, " inputs "}}"

static void
test_operations (void)
{
  assert_samples (COMBINED (""), DISTANCE, AT (0.2f, 0.5f, -0.2f), AT (1.1f, 0.5f, 0.1f));
  assert_samples (COMBINED (", 'operation': 'intersection'"), DISTANCE, AT (0.2f, 0.5f, 0.2f),
                  AT (0.5f, 0.5f, -0.1f));
  assert_samples (COMBINED (", 'operation': 'difference'"), DISTANCE, AT (0.35f, 0.5f, -0.05f),
                  AT (0.5f, 0.5f, 0.1f));
  assert_samples (COMBINED (", 'operation': 'difference'"), MASK, AT (0.35f, 0.5f, 1),
                  AT (0.5f, 0.5f, 0));
  /* Midway, smoothing takes off a quarter of itself. */
  assert_samples (COMBINED (", 'smoothing': 0.2"), DISTANCE, AT (0.5f, 0.65f, -0.1f),
                  AT (0.2f, 0.5f, -0.2f));
  assert_samples (CHANGED ("shape_outline", "'width': 0.1, 'side': 'inside'"), DISTANCE,
                  AT (0.55f, 0.5f, -0.05f), AT (0.7f, 0.5f, 0.1f), AT (0.3f, 0.5f, 0.2f));
  assert_samples (CHANGED ("shape_round", "'amount': -0.1"), DISTANCE, AT (0.6f, 0.5f, 0.1f));
  assert_samples (
      DISCS "'n': {'type': 'shape_from_distance', 'inputs': {'distance': {'from': 'a.distance'}}}",
      MASK, OVER (0.62f, 0.5f, 0.3f, 0.1f));
}

static void
test_shape_is_its_mask (void)
{
  assert_samples (DISCS "'n': {'type': 'multiply', 'inputs': {'a': {'from': 'a'}, 'b': 3}}", 0,
                  AT (0.3f, 0.5f, 3), AT (0.9f, 0.5f, 0));
  /* A mask has no distance, so taking it for one would draw nonsense. */
  g_assert_false (inlay_data_type_converts (INLAY_DATA_FLOAT, INLAY_DATA_SHAPE));
}

static void
test_bevel_profiles (void)
{
#define BEVEL(profile)                                                                             \
  CHANGED ("shape_bevel", "'height': 0.5, 'width': 0.2, 'profile': '" profile "'")
  assert_samples (BEVEL ("round"), HEIGHT, AT (0.55f, 0.5f, 0.21875f), AT (0.3f, 0.5f, 0.5f),
                  AT (0.7f, 0.5f, 0));
  assert_samples (BEVEL ("smooth"), HEIGHT, AT (0.55f, 0.5f, 0.078125f));
  assert_samples (BEVEL ("cove"), HEIGHT, AT (0.55f, 0.5f, 0.03125f));
}

/* The space is 4 m by 2 m, so the circle's radius is 0.8 m both ways. */
static void
test_bevel_is_in_metres (void)
{
  g_autoptr (InlayDocument) document = test_document (
      "'nodes': {'s': {'type': 'planar_space', 'inputs': {'size': [4, 2]}}, 'c': {'type': "
      "'circle'},"
      "'b': {'type': 'shape_bevel', 'inputs': {'shape': {'from': 'c'}, 'height': 0.3, 'width': 0.4,"
      "'profile': 'flat'}}, 'm': {'type': 'material', 'inputs': {'texture_space': {'from': 's'},"
      "'displacement': {'from': 'b'}}}}");
  g_autoptr (GArray) right = test_probe_at (document, 0.7f, 0);
  g_autoptr (GArray) below = test_probe_at (document, 0, -0.6f);

  assert_probed (right, height, 0.075f);
  assert_probed (right, normal, 0.6f, 0, 0.8f);
  assert_probed (below, height, 0.15f);
  assert_probed (below, normal, 0, -0.6f, 0.8f);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/shapes/figures", test_figures);
  g_test_add_func ("/shapes/strokes", test_strokes);
  g_test_add_func ("/shapes/mask-is-coverage", test_mask_is_coverage);
  g_test_add_func ("/shapes/operations", test_operations);
  g_test_add_func ("/shapes/shape-is-its-mask", test_shape_is_its_mask);
  g_test_add_func ("/shapes/bevel-profiles", test_bevel_profiles);
  g_test_add_func ("/shapes/bevel-is-in-metres", test_bevel_is_in_metres);
  return test_run ();
}
