/* What holds for every pattern: it has a right slope, comes to its own mean from afar, and does not
 * shimmer on the way. These run on the CPU alone, as the registry's test holds GL to its answers.
 */
#include <math.h>

#include "core/cpu/cpu-renderer.h"
#include "tests/support/shading.h"

typedef struct {
  const char *name;
  const char *type;
  /* From "." on, or empty for the first. */
  const char *output;
  /* These make its features about one unit across. */
  const char *inputs;
} Pattern;

static const Pattern patterns[] = {
  { "noise", "noise", "", "'octaves': 3" },
  { "plain", "fractal_noise", "", "'frequency': 1, 'octaves': 3, 'lacunarity': 1.7, 'gain': 0.7" },
  { "turbulent", "fractal_noise", "", "'frequency': 1, 'octaves': 2, 'kind': 'turbulent'" },
  { "ridged", "fractal_noise", "", "'frequency': 1, 'octaves': 2, 'kind': 'ridged'" },
  { "cell", "cell_noise", "", "'frequency': 1" },
  { "nearest", "worley_noise", ".nearest", "'frequency': 1" },
  { "second", "worley_noise", ".second", "'frequency': 1" },
  { "edge", "worley_noise", ".edge", "'frequency': 1" },
  { "random", "worley_noise", ".random", "'frequency': 1" },
  { "cracks", "worley_noise", ".cracks", "'frequency': 1" },
  { "flat-nearest", "worley_noise", ".nearest", "'frequency': 1, 'cells': 'flat', 'jitter': 0.5" },
  { "flat-edge", "worley_noise", ".edge", "'frequency': 1, 'cells': 'flat'" },
  { "scratches", "scratches", "", "'length': 2, 'width': 0.1, 'density': 3.5" },
  { "gradient", "gradient", "", "'shape': 'radial', 'wrap': 'repeat', 'size': 2" },
  { "sine", "waves", "", "'frequency': 1, 'angle': 60" },
  { "stripes", "waves", "", "'frequency': 1, 'angle': 60, 'profile': 'stripes', 'duty': 0.3" },
  { "triangle", "waves", "", "'frequency': 1, 'rings': true, 'profile': 'triangle'" },
  { "dots", "dots", "", "'frequency': 1, 'staggered': true, 'softness': 0.2" },
  { "dot-distance", "dots", ".distance", "'frequency': 1, 'staggered': true" },
  { "hexagons", "hexagons", "", "'frequency': 1" },
  { "hexagon-edge", "hexagons", ".edge", "'frequency': 1" },
  { "checker", "checker", "", "" },
  { "grid", "grid", "", "'fuzz': 0.1" },
  { "brick", "brick", "", "'scale': 2, 'rough_scale': 2" },
  { "marble", "marble", "", "'scale': 3, 'detail': 4, 'grain_scale': 0.1" },
  { "wood", "wood", "", "'scale': 1, 'grain_scale': 0.5" },
  { "granite", "granite", "", "'scale': 50" },
  { "rough", "rough", ".height", "" },
  { "casting", "casting", ".height", "'scale': 10" },
  { "dimple", "dimple", ".height", "" },
  { "knurl", "knurl", ".height", "" },
  { "tread-plate", "tread_plate", ".height", "'scale': 2" },
  { "leather", "leather", ".height", "'scale': 15, 'fold_amplitude': 0.1" },
  { "eroded", "eroded_selector", "", "'scale': 2, 'coverage': 0.3" },
};

typedef struct {
  InlayProgram *program;
  GRand *random;
} Fixture;

/* The pattern is the height of a material. */
static void
set_up (Fixture *self, gconstpointer data)
{
  const Pattern *pattern = data;
  g_autoptr (InlayDocument) document = test_document (
      "'nodes': {'m': {'type': 'material', 'inputs': {'displacement': {'from': 'n%s'}}},"
      "'n': {'type': '%s', 'inputs': {%s}}}",
      pattern->output, pattern->type, pattern->inputs);

  self->program = test_compile (document, INLAY_COMPILE_FINAL);
  self->random = g_rand_new_with_seed (5);
}

static void
tear_down (Fixture *self, gconstpointer data)
{
  inlay_program_unref (self->program);
  g_rand_free (self->random);
}

static InlayProbeOutputs *
evaluate (const Fixture *self, const InlayProbePoint *points, guint count)
{
  InlayProbeOutputs *outputs = g_new (InlayProbeOutputs, count);

  inlay_cpu_probe (self->program, inlay_cpu_get_isa (), points, count, outputs);
  return outputs;
}

static double
height_of (const InlayProbeOutputs *outputs)
{
  return outputs->outputs[INLAY_SURFACE_HEIGHT];
}

/* Somewhere within @reach of the origin, with a footprint of @wide by @tall. */
static InlayProbePoint
random_point (const Fixture *self, double reach, float wide, float tall)
{
  const float u = (float) g_rand_double_range (self->random, -reach, reach);
  const float v = (float) g_rand_double_range (self->random, -reach, reach);
  InlayProbePoint point = inlay_probe_point_on_patch (u, v);

  point.inputs[INLAY_POINT_POSITION + 2] =
      (float) g_rand_double_range (self->random, -reach, reach);
  point.inputs[INLAY_POINT_FOOTPRINT] = wide;
  point.inputs[INLAY_POINT_FOOTPRINT + 3] = tall;
  return point;
}

static InlayProbePoint
moved (InlayProbePoint point, guint axis, float distance)
{
  point.inputs[INLAY_POINT_POSITION + axis] += distance;
  point.inputs[INLAY_POINT_UV + axis] += distance;
  return point;
}

static void
test_slope (Fixture *self, gconstpointer data)
{
  enum {
    COUNT = 400
  };
  const float step = 1.0f / 4096;
  InlayProbePoint points[COUNT][3];
  guint n_wrong = 0;

  for (guint i = 0; i < COUNT; i++) {
    points[i][0] = random_point (self, 3, 0, 0);
    points[i][1] = moved (points[i][0], i % 2, -step);
    points[i][2] = moved (points[i][0], i % 2, step);
  }

  g_autofree InlayProbeOutputs *outputs = evaluate (self, points[0], 3 * COUNT);

  for (gsize i = 0; i < COUNT; i++) {
    const float *normal = outputs[3 * i].outputs + INLAY_SURFACE_NORMAL;
    const double rise = height_of (&outputs[3 * i + 2]) - height_of (&outputs[3 * i + 1]);
    const double slope = rise / (2 * step);

    n_wrong += fabs (slope + normal[i % 2] / normal[2]) > 0.003 + 0.01 * fabs (slope);
  }
  /* A few of the differences straddle an edge or a crease. */
  g_assert_cmpuint (n_wrong, <=, COUNT / 50);
}

typedef struct {
  double mean;
  double deviation;
} Spread;

static Spread
measure (const Fixture *self, guint count, float width)
{
  g_autofree InlayProbePoint *points = g_new (InlayProbePoint, count);
  double sum = 0;
  double squares = 0;

  for (guint i = 0; i < count; i++)
    points[i] = random_point (self, 120, width, width);

  g_autofree InlayProbeOutputs *outputs = evaluate (self, points, count);

  for (guint i = 0; i < count; i++)
    sum += height_of (&outputs[i]);
  for (guint i = 0; i < count; i++)
    squares += pow (height_of (&outputs[i]) - sum / count, 2);
  return (Spread){ sum / count, sqrt (squares / count) };
}

/* It is as bright at every distance, and in the end it is flat. */
static void
test_mean (Fixture *self, gconstpointer data)
{
  const Spread sharp = measure (self, 12000, 0);
  const Spread far = measure (self, 200, 1000);

  g_test_message ("sharp %g ± %g, far %g ± %g", sharp.mean, sharp.deviation, far.mean,
                  far.deviation);
  g_assert_cmpfloat (far.deviation, <, 0.01 * sharp.deviation);
  g_assert_cmpfloat_with_epsilon (far.mean, sharp.mean, 0.1 * sharp.deviation);
  for (guint i = 0; i < 3; i++) {
    const Spread between = measure (self, 4000, 0.1f * powf (3, (float) i));

    g_assert_cmpfloat_with_epsilon (between.mean, sharp.mean, 0.15 * sharp.deviation);
  }
}

/* The pixels of a floor seen at a grazing angle: up to 6 units deep, and a quarter as wide. One
 * filtered sample must be far nearer to the mean of many sharp ones than one sharp sample is. */
static void
test_grazing (Fixture *self, gconstpointer data)
{
  enum {
    PIXELS = 200,
    SAMPLES = 89,
    STRIDE = SAMPLES + 1
  };
  g_autofree InlayProbePoint *points = g_new (InlayProbePoint, (gsize) PIXELS * STRIDE);
  double filtered_error = 0;
  double sharp_error = 0;

  for (gsize i = 0; i < PIXELS; i++) {
    const float depth = 6 * (float) (i + 1) / PIXELS;
    InlayProbePoint middle = random_point (self, 50, depth / 4, depth);

    points[i * STRIDE + SAMPLES] = middle;
    middle.inputs[INLAY_POINT_FOOTPRINT] = middle.inputs[INLAY_POINT_FOOTPRINT + 3] = 0;
    for (guint j = 0; j < SAMPLES; j++)
      points[i * STRIDE + j] =
          moved (moved (middle, 0, ((float) (j * 55 % SAMPLES) / SAMPLES - 0.5f) * depth / 4), 1,
                 ((float) j / SAMPLES - 0.5f) * depth);
  }

  g_autofree InlayProbeOutputs *outputs = evaluate (self, points, PIXELS * STRIDE);

  for (gsize i = 0; i < PIXELS; i++) {
    const InlayProbeOutputs *pixel = &outputs[i * STRIDE];
    double mean = 0;

    for (guint j = 0; j < SAMPLES; j++)
      mean += height_of (&pixel[j]) / SAMPLES;
    for (guint j = 0; j < SAMPLES; j++)
      sharp_error += pow (height_of (&pixel[j]) - mean, 2) / SAMPLES;
    filtered_error += pow (height_of (&pixel[SAMPLES]) - mean, 2);
  }
  g_test_message ("error %g of a sharp sample's", sqrt (filtered_error / sharp_error));
  g_assert_cmpfloat (filtered_error, <, 0.5 * sharp_error);
}

static void
test_fractal_contrast (Fixture *self, gconstpointer data)
{
  const Spread spread = measure (self, 12000, 0);

  g_assert_cmpfloat_with_epsilon (spread.mean, 0.5, 0.01);
  g_assert_cmpfloat_with_epsilon (spread.deviation, 1.0 / 6, 0.01);
}

typedef struct {
  Pattern noise;
  /* The node 't', which reads the noise from 'n'. */
  const char *threshold;
} Mask;

#define ABOVE(from, level) "'compare', 'inputs': {'a': {'from': '" from "'}, 'b': " #level "}"
#define EASED(from, low, high)                                                                     \
  "'smoothstep', 'inputs': {'x': {'from': '" from "'}, 'low': " #low ", 'high': " #high "}"
#define WITH(type, from, other) "'" type "', 'inputs': {'a': {'from': '" from "'}, 'b': " other "}"
#define AND(name, node) "}, '" name "': {'type': " node

/* Each covers between 2% and a fifth of a surface. */
static const Mask masks[] = {
  { { "noise", "noise", "", "'octaves': 1" }, ABOVE ("n", 0.72) },
  { { "plain", "fractal_noise", "", "'frequency': 1" }, EASED ("n", 0.8, 0.86) },
  { { "falling", "fractal_noise", "", "'frequency': 1, 'gain': 0.8" }, EASED ("n", 0.4, 0.1) },
  { { "hard", "fractal_noise", "", "'frequency': 1, 'octaves': 2" }, EASED ("n", 0.7, 0.7) },
  { { "turbulent", "fractal_noise", "", "'frequency': 1, 'kind': 'turbulent'" },
    ABOVE ("n", 0.75) },
  { { "ridged", "fractal_noise", "", "'frequency': 1, 'kind': 'ridged'" }, ABOVE ("n", 0.75) },
  { { "sum", "fractal_noise", "", "'frequency': 1" },
    ABOVE ("sum", 1.35) AND ("sum", WITH ("add", "n", "{'from': 'other'}"))
        AND ("other", "'noise', 'inputs': {'frequency': 3, 'seed': 1}") },
  { { "flat", "perlin_noise", "", "'lattice': 'flat', 'octaves': 2" }, ABOVE ("n", 0.4) },
  { { "spots", "worley_noise", "", "'frequency': 1" }, EASED ("n", 0.3, 0.25) },
  { { "flat-spots", "worley_noise", "", "'frequency': 1, 'cells': 'flat'" },
    EASED ("n", 0.2, 0.15) },
  { { "second", "worley_noise", "", "'frequency': 1" }, ABOVE ("n.second", 0.9) },
  { { "flat-second", "worley_noise", "", "'frequency': 1, 'cells': 'flat'" },
    ABOVE ("n.second", 0.9) },
  { { "cell", "cell_noise", "", "'frequency': 1" }, ABOVE ("n", 0.97) },
  { { "soft-cell", "cell_noise", "", "'frequency': 1" }, EASED ("n", 0.25, 0) },
  { { "cell-extremes", "cell_noise", "", "'frequency': 1" },
    ABOVE ("far", 0.47) AND ("far", "'absolute', 'inputs': {'x': {'from': 'off'}}")
        AND ("off", WITH ("subtract", "n", "0.5")) },
  { { "edge", "worley_noise", "", "'frequency': 1" }, EASED ("n.edge", 0.015, 0) },
  { { "flat-edge", "worley_noise", "", "'frequency': 1, 'cells': 'flat'" },
    EASED ("n.edge", 0.011, 0.01) },
  { { "cores", "worley_noise", "", "'frequency': 1" }, ABOVE ("n.edge", 0.25) },
  { { "ragged-edge", "worley_noise", "", "'frequency': 1" },
    EASED ("sum", 0.06, 0.04) AND ("sum", WITH ("add", "n.edge", "{'from': 'other'}"))
        AND ("other", "'noise', 'inputs': {'frequency': 3, 'amplitude': 0.08}") },
  { { "stones", "worley_noise", "", "'frequency': 1" }, ABOVE ("n.random", 0.92) },
  { { "tiles", "tile", "", "'count': [1, 1]" }, ABOVE ("n.random", 0.9) },
  { { "hexagon-edge", "hexagons", "", "'frequency': 1" }, EASED ("n.edge", 0.02, 0.01) },
  { { "dot-distance", "dots", "", "'frequency': 1" }, EASED ("n.distance", 0.15, 0.1) },
  { { "dot-corners", "dots", "", "'frequency': 1" }, ABOVE ("n.distance", 0.58) },
  { { "sine", "waves", "", "'frequency': 1" }, ABOVE ("n", 0.99) },
  { { "saw", "waves", "", "'frequency': 1, 'profile': 'saw'" }, ABOVE ("n", 0.95) },
  { { "twice", "fractal_noise", "", "'frequency': 1" },
    EASED ("a", 0.6, 0.9) AND ("a", EASED ("n", 0.4, 0.9)) },
  { { "twice-steep", "fractal_noise", "", "'frequency': 1" },
    EASED ("a", 0.2, 0.8) AND ("a", EASED ("n", 0.72, 0.8)) },
  { { "twice-wide", "fractal_noise", "", "'frequency': 1" },
    ABOVE ("a", 0.9) AND ("a", EASED ("n", 0, 1)) },
  { { "twice-at-foot", "fractal_noise", "", "'frequency': 1" },
    ABOVE ("a", 0) AND ("a", EASED ("n", 0.75, 0.9)) },
  { { "twice-falling", "fractal_noise", "", "'frequency': 1" },
    EASED ("b", 0.1, 0) AND ("b", WITH ("multiply", "a", "0.7")) AND ("a", EASED ("n", 0.9, 0.3)) },
  { { "twice-worn", "fractal_noise", "", "'frequency': 1" },
    EASED ("b", 0.4, 0.5) AND ("b", WITH ("multiply", "a", "{'from': 'other'}"))
        AND ("a", EASED ("n", 0.55, 0.75))
            AND ("other", "'noise', 'inputs': {'frequency': 2, 'seed': 1}") },
  { { "cell-twice", "cell_noise", "", "'frequency': 1" },
    EASED ("a", 0.7, 0.9) AND ("a", ABOVE ("n", 0.95)) },
  { { "linked-level", "fractal_noise", "", "'frequency': 1" },
    "'smoothstep', 'inputs': {'x': {'from': 'n'}, 'low': {'from': 'other'}, 'high': 1.2}" AND (
        "other", "'noise', 'inputs': {'frequency': 0.01, 'amplitude': 0.6}") },
  { { "thrice", "fractal_noise", "", "'frequency': 1" },
    EASED ("b", 0.5, 0.9) AND ("b", EASED ("a", 0.3, 0.9)) AND ("a", EASED ("n", 0.5, 0.9)) },
};

static void
set_up_mask (Fixture *self, gconstpointer data)
{
  const Mask *mask = data;
  g_autoptr (InlayDocument) document = test_document (
      "'nodes': {'m': {'type': 'material', 'inputs': {'displacement': {'from': 't'}}},"
      "'n': {'type': '%s', 'inputs': {%s}}, 't': {'type': %s}}",
      mask->noise.type, mask->noise.inputs, mask->threshold);

  self->program = test_compile (document, INLAY_COMPILE_FINAL);
  self->random = g_rand_new_with_seed (5);
}

static double
find_coverage (const Fixture *self, float width)
{
  const guint count = 20000;
  g_autofree InlayProbePoint *points = g_new (InlayProbePoint, count);
  double sum = 0;

  for (guint i = 0; i < count; i++)
    points[i] = random_point (self, 100, width, width);

  g_autofree InlayProbeOutputs *outputs = evaluate (self, points, count);

  for (guint i = 0; i < count; i++)
    sum += height_of (&outputs[i]);
  return sum / count;
}

static void
test_coverage (Fixture *self, gconstpointer data)
{
  static const float widths[] = { 0.2f, 0.5f, 0.8f, 5 };
  const double near = find_coverage (self, 0);

  g_assert_cmpfloat (near, >, 0.02);
  for (guint i = 0; i < G_N_ELEMENTS (widths); i++) {
    const double ratio = find_coverage (self, widths[i]) / near;

    g_test_message ("%.4f at a width of %g: %.2f times as much", near, widths[i], ratio);
    g_assert_cmpfloat_with_epsilon (ratio, 1, 0.25);
  }
}

static void
add (const Pattern *pattern, const char *what, void (*test) (Fixture *, gconstpointer))
{
  g_autofree char *path = g_strdup_printf ("/pattern-filters/%s/%s", pattern->name, what);

  g_test_add (path, Fixture, pattern, set_up, test, tear_down);
}

static void
add_mask (const Mask *mask, const char *what, void (*test) (Fixture *, gconstpointer))
{
  g_autofree char *path = g_strdup_printf ("/pattern-filters/%s/%s", what, mask->noise.name);

  g_test_add (path, Fixture, mask, set_up_mask, test, tear_down);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (patterns); i++) {
    add (&patterns[i], "slope", test_slope);
    add (&patterns[i], "mean", test_mean);
    add (&patterns[i], "grazing", test_grazing);
    if (g_str_equal (patterns[i].type, "fractal_noise"))
      add (&patterns[i], "contrast", test_fractal_contrast);
  }
  for (guint i = 0; i < G_N_ELEMENTS (masks); i++) {
    add_mask (&masks[i], "coverage", test_coverage);
    add_mask (&masks[i], "threshold-slope", test_slope);
  }
  return test_run ();
}
