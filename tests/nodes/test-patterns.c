/* Patterns, reliefs and selectors, against values worked by hand or published elsewhere. */
#include "nodes/nodes.h"
#include "tests/support/shading.h"

typedef struct {
  float u;
  float v;
  /* The side of a square footprint. */
  float width;
  float value;
} Expectation;

typedef struct {
  const char *name;
  const char *type;
  const char *output;
  const char *inputs;
  guint count;
  Expectation points[6];
} Case;

#define POINTS(...)                                                                                \
  sizeof ((Expectation[]){ __VA_ARGS__ }) / sizeof (Expectation),                                  \
  {                                                                                                \
    __VA_ARGS__                                                                                    \
  }

#define HASHED(hash) ((float) ((hash) / 4294967295.0))

/* The Worley values come from a search of 125 cells, with the hash as MaterialX defines it. */
#define SOLID_CELLS "'frequency': 1, 'position': [1.3, -2.7, 4.1]"
#define FLAT_CELLS "'frequency': 1, 'cells': 'flat'"
#define CLEAN_BRICKS "'rough_amplitude': 0, 'fuzz': 0"
/* Bars are √2/2 apart here. Their radius is 0.4 · 0.48 of that, and 0.7 of it shows. */
#define TREAD (0.707107f * 0.192f * 0.7f)

/* clang-format off */
static const Case cases[] = {
  /* MaterialX's hashes of (0, 0, 0), (1, 2, 3) and (-1, -1, -1). */
  { "cell/origin", "cell_noise", "value", "'frequency': 1",
    POINTS ({ 0.9f, 0.1f, 0, HASHED (0x9c6eedfb) }) },
  { "cell/positive", "cell_noise", "value", "'frequency': 2, 'position': [0.7, 1.2, 1.9]",
    POINTS ({ 0, 0, 0, HASHED (0xb8d17a0a) }) },
  { "cell/negative", "cell_noise", "value", "'position': [-0.1, -0.1, -0.1]",
    POINTS ({ 0, 0, 0, HASHED (0xfb5625aa) }) },
  { "cell/vector", "cell_noise", "color", "'frequency': 1, 'position': [1.5, 2.5, 3.5]",
    POINTS ({ 0, 0, 0, 0.072718f }) },
  { "worley/nearest", "worley_noise", "nearest", SOLID_CELLS, POINTS ({ 0, 0, 0, 0.288028f }) },
  { "worley/second", "worley_noise", "second", SOLID_CELLS, POINTS ({ 0, 0, 0, 0.688629f }) },
  { "worley/edge", "worley_noise", "edge", SOLID_CELLS, POINTS ({ 0, 0, 0, 0.383054f }) },
  { "worley/random", "worley_noise", "random", SOLID_CELLS, POINTS ({ 0, 0, 0, 0.863923f }) },
  { "worley/flat", "worley_noise", "edge", FLAT_CELLS, POINTS ({ 1.3f, -2.7f, 0, 0.424515f }) },
  { "worley/cracks", "worley_noise", "cracks", FLAT_CELLS ", 'jitter': 0, 'crack_width': 0.2",
    POINTS ({ 0.09f, 0.5f, 0, 1 }, { 0.11f, 0.5f, 0, 0 }, { 0.1f, 0.5f, 0.05f, 0.5f }) },
  /* One octave is moved by (0.371, 0.613, 0.287), to where perlin() is -0.206478. */
  { "fractal/plain", "fractal_noise", "value",
    "'frequency': 1, 'octaves': 1, 'position': [0.929, -3.313, 3.813]",
    POINTS ({ 0, 0, 0, 0.5f - 0.206478f / 0.2651f / 6 }) },
  { "fractal/turbulent", "fractal_noise", "value",
    "'frequency': 1, 'octaves': 1, 'position': [0.929, -3.313, 3.813], 'kind': 'turbulent'",
    POINTS ({ 0, 0, 0, 0.5f + (0.206478f - 0.2161f) / 0.1534f / 6 }) },

  { "gradient/linear", "gradient", "value", "'angle': 90, 'size': 0.5",
    POINTS ({ 9, 0.6f, 0, 0.7f }, { 0, 0.9f, 0, 1 }, { 0, 0.1f, 0, 0 }) },
  { "gradient/radial", "gradient", "value", "'shape': 'radial', 'wrap': 'mirror'",
    POINTS ({ 0.65f, 0.7f, 0, 0.5f }, { 1.1f, 0.5f, 0, 0.8f }) },
  { "gradient/angular", "gradient", "value", "'shape': 'angular'",
    POINTS ({ 1, 1, 0, 0.125f }, { 0.5f, 0, 0, 0.75f }, { 1, 0.5f, 0.01f, 0.5f }) },
  { "gradient/diamond", "gradient", "value", "'shape': 'diamond', 'wrap': 'repeat'",
    POINTS ({ 0.6f, 0.3f, 0, 0.6f }, { 0.9f, 0.3f, 0, 0.2f }) },
  { "waves/sine", "waves", "value", "'frequency': 2, 'phase': 0.25",
    POINTS ({ 0.125f, 3, 0, 0 }, { 0.25f, 0, 0, 0.5f }, { 0.375f, 0, 0, 1 }) },
  { "waves/stripes", "waves", "value", "'frequency': 1, 'profile': 'stripes', 'duty': 0.2",
    POINTS ({ 0.1f, 0, 0, 1 }, { 0.3f, 0, 0, 0 }, { 0.1f, 0, 0.5f, 0.4f }, { 0.3f, 0, 0.4f, 0.25f },
            { -7.3f, 0, 4, 0.2f }) },
  { "dots", "dots", "mask", "'frequency': 1, 'size': 0.5",
    POINTS ({ 0.5f, 0.74f, 0, 1 }, { 0.7f, 0.7f, 0, 0 }, { 0, 0, 5, 0.196350f }) },
  { "hexagons", "hexagons", "edge", "'frequency': 1",
    POINTS ({ 0.1f, 0, 0, 0.4f }, { 0.5f, 0.866025f, 0, 0.5f }, { 0, 0.577350f, 0, 0 }) },

  /* The last sample is 3/4 on one side of an edge in each direction: 9/16 + 1/16. */
  { "checker", "checker", "color", "",
    POINTS ({ 0, 0, 0, 1 }, { 1, 0.5f, 0, 0 }, { -0.5f, -0.5f, 0, 1 }, { -0.5f, 0.5f, 0, 0 },
            { 0.9f, 0.9f, 0.4f, 0.625f }) },
  { "grid", "grid", "color", "'scale': 2",
    POINTS ({ 1, 1, 0, 1 }, { 0.19f, 1, 0, 0 }, { 1, 1.81f, 0, 0 }, { 3, 5, 9, 0.64f }) },
  /* Joints repeat every 1.1 and 0.6, and the second row is half a brick along. */
  { "brick/mask", "brick", "mask", CLEAN_BRICKS,
    POINTS ({ 0.55f, 0.3f, 0, 1 }, { 1.14f, 0.3f, 0, 0 }, { 0.3f, 0.64f, 0, 0 },
            { 0.55f, 0.9f, 0, 0 }, { 1.1f, 0.9f, 0, 1 }, { 0, 0, 9, 0.5f / 0.66f }) },
  { "brick/color", "brick", "color", CLEAN_BRICKS,
    POINTS ({ 0.55f, 0.3f, 0, 0.5f + 0.2f * HASHED (0x9c6eedfb) }, { 0, 0.3f, 0, 0.3f }) },

  /* The cap of a ball of radius 0.5, sunk by 0.25, all doubled. */
  { "dimple", "dimple", "height", "'scale': 2, 'blend': 0",
    POINTS ({ 1, 1, 0, 0.5f }, { 1.6f, 1, 0, 0.3f }, { 0.1f, 0.1f, 0, 0 }) },
  { "knurl/pyramids", "knurl", "height", "'blend': 0, 'amplitude': 2",
    POINTS ({ 0.5f, 0.5f, 0, 1 }, { 0.8f, 0.9f, 0, 0.2f }) },
  { "knurl/cones", "knurl", "height", "'blend': 1",
    POINTS ({ 0.65f, 0.7f, 0, 0.25f }, { 0.9f, 0.9f, 0, 0 }) },
  /* It repeats with the scale, and the middle between four bars is flat. */
  { "tread-plate", "tread_plate", "height", "'scale': 2",
    POINTS ({ 0, 0, 0, TREAD }, { 2, 0, 0, TREAD }, { 0, -2, 0, TREAD }, { 0, 0.5f, 0, 0 }) },

  { "square/hard", "square_selector", "coverage", "'s_fuzz': 0, 't_fuzz': 0, 's_min': 0.25",
    POINTS ({ 0.25f, 0, 0, 1 }, { 1, 1, 0, 1 }, { 0.24f, 0.5f, 0, 0 }, { 0.5f, 1.5f, 0, 0 },
            { 1, 1, 0.2f, 0.25f }) },
  { "square/fuzzy", "square_selector", "coverage", "'s_fuzz': 1, 'outside_coverage': 0.2",
    POINTS ({ 0.25f, 0.5f, 0, 0.6f }, { 0.5f, 0.025f, 0, 0.6f }, { 2, 2, 0, 0.2f }) },
  { "grid-selector", "grid_selector", "coverage", "'transparency': 0.25, 'width': 1.8",
    POINTS ({ 1, 0.5f, 0, 0 }, { 2.05f, 0.5f, 0, 0.75f }, { 1, 0.95f, 0, 0.75f }) },
  { "eroded/whole", "eroded_selector", "coverage", "'coverage': 1",
    POINTS ({ 0.3f, 0.1f, 0, 1 }, { 0.7f, 0.4f, 0, 1 }, { 0.7f, 0.4f, 0.1f, 1 }) },
  /* The image is red on the left and green on the right. */
  { "mask/repeated", "mask_selector", "coverage", "'file': 'mask.png', 'scale': 2",
    POINTS ({ 0.125f, 0, 0, 1 }, { 0.375f, 0, 0, 0 }, { 0.625f, 3, 0, 1 }) },
  { "mask/once", "mask_selector", "coverage",
    "'file': 'mask.png', 'repeat': false, 'aspect_ratio': 2",
    POINTS ({ 0.25f, 0.45f, 0, 1 }, { 0.25f, 0.55f, 0, 0 }, { 1.25f, 0.1f, 0, 0 }) },
};
/* clang-format on */

static void
test_case (gconstpointer data)
{
  const Case *self = data;
  const InlayNodeType *type = inlay_registry_find (inlay_nodes_get_registry (), self->type);
  InlayProbePoint points[G_N_ELEMENTS (self->points)];

  test_write_image ("mask.png", 2, 1, (const float[]){ 1, 0, 0, 1, 0, 1, 0, 1 });
  for (guint i = 0; i < self->count; i++) {
    points[i] = inlay_probe_point_on_patch (self->points[i].u, self->points[i].v);
    points[i].inputs[INLAY_POINT_FOOTPRINT] = self->points[i].width;
    points[i].inputs[INLAY_POINT_FOOTPRINT + 3] = self->points[i].width;
  }

  g_autoptr (InlayDocument) document =
      test_document ("'nodes': {'n': {'type': '%s', 'inputs': {%s}}}", self->type, self->inputs);
  const guint output = (guint) inlay_node_type_find_output (type, self->output);
  g_autoptr (GArray) ways = test_probe (document, "n", output, points, self->count);

  for (guint i = 0; i < self->count; i++)
    test_assert_floats (ways, i, self->name, G_STRUCT_OFFSET (InlayProbeResult, emission),
                        &self->points[i].value, 1, TEST_TOLERANCE);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *path = g_strconcat ("/patterns/", cases[i].name, NULL);

    g_test_add_data_func (path, &cases[i], test_case);
  }
  return test_run ();
}
