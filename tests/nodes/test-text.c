/* Expected places come from the outlines of DejaVu Sans, in its 2048 units to the em. Its lines
 * reach 1901 above the baseline and 483 below. Its “I” is a box from 201 to 403 across and 1493
 * high, with an advance of 604. */
#include <math.h>

#include "core/assets/text/outline.h"
#include "core/check/check.h"
#include "tests/support/shading.h"

#define UNIT (1.0 / 2048)
/* Below the middle of a line. */
#define BASELINE (709 * UNIT)
#define NODE "'t': {'type': 'text', 'inputs': {%s}}"
#define DEJAVU "'font': 'DejaVu Sans', "
#define SERIF_FILE "/usr/share/fonts/truetype/dejavu/DejaVuSerif-Bold.ttf"

typedef struct {
  double u;
  double v;
  double expected;
} Spot;

static void
assert_spots (const InlayDocument *document, const char *node, guint output, double footprint,
              double tolerance, const Spot *spots, guint n_spots)
{
  g_autofree InlayProbePoint *points = g_new (InlayProbePoint, n_spots);

  for (guint i = 0; i < n_spots; i++) {
    points[i] = inlay_probe_point_on_patch ((float) spots[i].u, (float) spots[i].v);
    points[i].inputs[INLAY_POINT_FOOTPRINT] = (float) footprint;
    points[i].inputs[INLAY_POINT_FOOTPRINT + 3] = (float) footprint;
  }

  g_autoptr (GArray) ways = test_probe (document, node, output, points, n_spots);

  for (guint i = 0; i < n_spots; i++)
    test_assert_floats (ways, i, "value", G_STRUCT_OFFSET (InlayProbeResult, emission),
                        &(float){ (float) spots[i].expected }, 1, tolerance);
}

#define SPOTS(...)                                                                                 \
  (const Spot[]){ __VA_ARGS__ }, sizeof ((const Spot[]){ __VA_ARGS__ }) / sizeof (Spot)

static void
test_distance (void)
{
  g_autoptr (InlayDocument) document =
      test_document ("'nodes': {" NODE "}", DEJAVU "'text': 'I', 'size': 0.5");
  const double half = 0.5 * 101 * UNIT;
  const double top = 0.5 + 0.5 * (1493 * UNIT - BASELINE);

  assert_spots (document, "t", 1, 0, 2e-4,
                SPOTS ({ 0.5 + half, 0.5, 0 }, { 0.49, 0.5, 0.01 - half },
                       { 0.56, 0.5, 0.06 - half }, { 0.5, top + 0.03, 0.03 },
                       { 0.53 + half, top + 0.04, 0.05 }, { -2, 0.5, 2.5 - half }));
}

/* These are a tenth of a texel from the corner. */
static void
test_corner_is_sharp (void)
{
  g_autoptr (InlayDocument) document =
      test_document ("'nodes': {" NODE "}", DEJAVU "'text': 'I', 'size': 0.5");
  const double u = 0.5 + 0.5 * 101 * UNIT;
  const double v = 0.5 + 0.5 * (1493 * UNIT - BASELINE);
  const double step = 0.1 * 0.5 / 128;

  assert_spots (document, "t", 0, 1e-6, 1e-4,
                SPOTS ({ u - step, v - step, 1 }, { u + step, v - step, 0 },
                       { u - step, v + step, 0 }, { u + step, v + step, 0 }));
}

static void
test_far_text_is_its_mean (void)
{
  g_autoptr (InlayDocument) document =
      test_document ("'nodes': {" NODE "}", DEJAVU "'text': 'I', 'size': 0.5");
  const double area = 0.25 * 202 * 1493 * UNIT * UNIT;

  assert_spots (document, "t", 0, 2, 2e-4, SPOTS ({ 0.5, 0.5, area / 4 }, { 3, 0.5, 0 }));
}

/* Of the node “n”, over the unit square in @count × @count samples. @nodes may read the text “t”.
 */
static void
assert_mean (const char *nodes, guint count, double expected)
{
  g_autoptr (InlayDocument) document =
      test_document ("'nodes': {" NODE ", %s}", DEJAVU "'text': 'IIII', 'size': 0.25", nodes);
  g_autofree InlayProbePoint *points = g_new (InlayProbePoint, (gsize) count * count);
  const float side = 1.0f / (float) count;

  for (guint i = 0; i < count * count; i++) {
    const guint row = i / count;

    points[i] = inlay_probe_point_on_patch (((float) (i % count) + 0.5f) * side,
                                            ((float) row + 0.5f) * side);
    points[i].inputs[INLAY_POINT_FOOTPRINT] = points[i].inputs[INLAY_POINT_FOOTPRINT + 3] = side;
  }

  g_autoptr (GArray) ways = test_probe (document, "n", 0, points, count * count);

  for (guint way = 0; way < ways->len; way++) {
    double sum = 0;

    for (guint i = 0; i < count * count; i++)
      sum += g_array_index (ways, TestWay, way).results[i].emission[0];
    g_assert_cmpfloat_with_epsilon (sum / (count * count), expected, 0.1 * expected);
  }
}

/* The samples are one and a half strokes wide, and more. */
static void
test_small_text_keeps_its_ink (void)
{
  const double width = 0.25 * 202 * UNIT;
  const double height = 0.25 * 1493 * UNIT;
  const double area = 4 * width * height;
  const double perimeter = 8 * (width + height);

  assert_mean ("'c': {'type': 'circle', 'inputs': {'center': [9, 9]}},"
               "'u': {'type': 'shape_combine', 'inputs': {'a': {'from': 'c'}, 'b': {'from': 't'}}},"
               "'n': {'type': 'shape_round', 'inputs': {'shape': {'from': 'u'}, 'amount': 0.004}}",
               16, area + 0.004 * perimeter + 4 * G_PI * 0.004 * 0.004);
  assert_mean ("'r': {'type': 'rectangle', 'inputs': {'size': [1, 2], 'center': [0, 0.5]}},"
               "'n': {'type': 'shape_combine', 'inputs': {'a': {'from': 't'}, 'b': {'from': 'r'},"
               "'operation': 'intersection'}}",
               26, area / 2);
  assert_mean ("'n': {'type': 'shape_outline', 'inputs': {'shape': {'from': 't'}, 'width': 0.005}}",
               16, 0.005 * perimeter);
  assert_mean (
      "'s': {'type': 'tile', 'inputs': {'count': [20, 20]}},"
      "'n': {'type': 'place', 'inputs': {'space': {'from': 's'}, 'pattern': {'from': 't'}}}",
      3, area);
}

/* The space is 4 by 1 metres, and an em half a metre. */
static void
test_keeps_proportions (void)
{
  g_autoptr (InlayDocument) document = test_document (
      "'nodes': {" NODE ", 's': {'type': 'planar_space', 'inputs': {'size': [4, 1]}},"
      "'m': {'type': 'material', 'inputs': {'texture_space': {'from': 's'},"
      "'color': {'from': 't.distance'}}}}",
      DEJAVU "'text': 'I', 'align': 'left', 'vertical_align': 'bottom', 'margin': 0.1");

  assert_spots (document, "m", 0, 0, 2e-4,
                SPOTS ({ -1.9 + 0.5 * 201 * UNIT, -0.1, 0 },
                       { -1.9 + 0.5 * 503 * UNIT, -0.1, 50 * UNIT },
                       { -1.9 + 0.5 * 302 * UNIT, -0.4 + 0.5 * 483 * UNIT, 0 }));
}

static void
test_shrinks_to_fit (void)
{
  g_autoptr (InlayDocument) document =
      test_document ("'nodes': {" NODE "}", DEJAVU "'text': 'IIIIIIIIII', 'size': 9");

  assert_spots (document, "t", 1, 0, 3e-4,
                SPOTS ({ 201.0 / 6040, 0.5, 0 }, { 1 - 201.0 / 6040, 0.5, 0 }));
}

static InlayLettering *
set (InlayTypesetting setting)
{
  g_autoptr (GError) error = NULL;

  setting.font = setting.font != NULL ? setting.font : "DejaVu Sans";

  InlayLettering *lettering = inlay_lettering_new (&setting, &error);

  g_assert_no_error (error);
  return lettering;
}

static double
width_of (InlayTypesetting setting)
{
  g_autoptr (InlayLettering) lettering = set (setting);
  return lettering->width;
}

static gboolean
look_alike (InlayTypesetting first, InlayTypesetting second)
{
  g_autoptr (InlayLettering) a = set (first);
  g_autoptr (InlayLettering) b = set (second);
  const InlayTextureLevel *level = &a->field.edges->levels[0];

  return a->width == b->width && a->height == b->height &&
         memcmp (level->texels, b->field.edges->levels[0].texels,
                 sizeof (float[4]) * level->width * level->height) == 0;
}

#define SET(...) ((InlayTypesetting){ .align = 0.5, .text = __VA_ARGS__ })

static void
test_spacing (void)
{
  g_autoptr (InlayLettering) lines =
      set (SET ("I\r\nIII\nI", .line_spacing = 2, .letter_spacing = 0.5));

  g_assert_cmpfloat_with_epsilon (lines->width, 3 * 604 * UNIT + 1, 1e-3);
  g_assert_cmpfloat_with_epsilon (lines->height, 4 + 2384 * UNIT, 1e-3);
}

static void
test_long_text_is_whole (void)
{
  g_autofree char *letters = g_strnfill (500, 'I');
  g_autoptr (InlayLettering) line = set (SET (letters));
  const InlayTexture *edges = line->field.edges;
  const float *mean = edges->levels[edges->n_levels - 1].texels;
  const double area =
      (double) edges->levels[0].width * edges->levels[0].height / pow (line->texels_per_em, 2);

  g_assert_cmpfloat_with_epsilon (mean[3] * area / 500, 202 * 1493 * UNIT * UNIT, 5e-4);
}

static void
test_scripts (void)
{
  /* Hebrew runs from the right: the same as its letters reversed and forced to run from the left.
   */
  g_assert_true (look_alike (SET ("אבג"), SET ("\u202dגבא\u202c")));
  /* Lam and alef join, into the ligature U+FEFB. */
  g_assert_true (look_alike (SET ("لا"), SET ("\ufefb")));

  g_autoptr (InlayLettering) fallback = set (SET ("אבג", "Cantarell"));

  g_assert_cmpuint (fallback->n_missing, ==, 0);
}

static void
test_is_not_markup (void)
{
  g_assert_cmpfloat (width_of (SET ("<b>I</b> &amp;")), >, 7);
}

static void
test_font_file (void)
{
  g_assert_true (
      look_alike (SET ("Rag", "Cantarell", SERIF_FILE), SET ("Rag", "DejaVu Serif Bold 9")));
  g_assert_false (look_alike (SET ("Rag", "DejaVu Serif"), SET ("Rag", "DejaVu Serif Bold")));
}

/* Two boxes that overlap make one, 20 by 10, with no edge inside it. */
static void
test_overlaps_are_merged (void)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_A8, 1, 1);
  cairo_t *cr = cairo_create (surface);

  cairo_rectangle (cr, 5, 5, 12, 10);
  cairo_rectangle (cr, 14, 5, 11, 10);

  cairo_path_t *path = cairo_copy_path_flat (cr);
  g_autoptr (GArray) edges = inlay_outline_from_path (path, &(cairo_matrix_t){ .xx = 1, .yy = 1 });
  InlayDistanceField field = inlay_distance_field_draw (edges, 30, 20);
  const float (*texels)[4] = field.distances->levels[0].texels;

  for (guint x = 10; x < 20; x++)
    g_assert_cmpfloat_with_epsilon (texels[10 * 30 + x][0], -4.5, 1e-5);
  inlay_distance_field_clear (&field);
  cairo_path_destroy (path);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
}

static void
test_text_is_a_value (void)
{
  static const char *const others[] = { "'text': ''", "'text': 'Two\\nlines', 'line_spacing': 3",
                                        "'text': 'x', 'font': 'Serif Bold', 'size': 0.1",
                                        "'text': 'x', 'font_file': 'gone.ttf'" };
  g_autoptr (InlayProgram) first = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (others); i++) {
    g_autoptr (InlayDocument) document = test_broken_document (
        "'nodes': {" NODE ", 'm': {'type': 'material', 'inputs': {'color': {'from': 't'}}}}",
        others[i]);
    g_autoptr (InlayProgram) program = test_compile (document, INLAY_COMPILE_EDITABLE);

    if (first == NULL)
      first = inlay_program_ref (program);
    g_assert_cmpmem (program->instructions, program->n_instructions * sizeof (InlayInstruction),
                     first->instructions, first->n_instructions * sizeof (InlayInstruction));
  }
}

static void
assert_document_has (const InlayDocument *document, const char *code, const char *words)
{
  g_autoptr (InlayAssets) assets = inlay_assets_new ();
  g_autoptr (GPtrArray) findings = inlay_findings_new ();

  inlay_check_document (document, assets, findings);
  g_assert_cmpuint (findings->len, ==, code != NULL);
  if (code != NULL) {
    const InlayFinding *finding = findings->pdata[0];

    g_assert_cmpstr (finding->code, ==, code);
    g_assert_nonnull (strstr (finding->message, words));
  }
}

static void
assert_finding (const char *inputs, const char *code, const char *words)
{
  g_autoptr (InlayDocument) document = test_broken_document ("'nodes': {" NODE "}", inputs);

  assert_document_has (document, code, words);
}

static void
test_font_is_checked_through_a_group (void)
{
  g_autoptr (InlayDocument) document = test_broken_document (
      "'groups': {'g': {'inputs': [{'name': 'face', 'type': 'text'}], 'nodes': {" NODE "},"
      "'outputs': [{'name': 'mask', 'type': 'float', 'value': {'from': 't'}}]}},"
      "'nodes': {'use': {'type': 'g', 'inputs': {'face': 'Nowhere'}}}",
      "'text': 'x', 'font': {'input': 'face'}");

  assert_document_has (document, "substituted-font", "“Nowhere”");
}

static void
test_findings (void)
{
  g_autofree char *junk = test_write_file ("junk.ttf", "junk", -1);
  g_autofree char *letters = g_strnfill (2001, 'W');
  g_autofree char *too_long = g_strdup_printf ("'text': '%s'", letters);
  g_autofree char *too_wide = g_strdup_printf ("'text': '%s'", letters + 1);
  g_autoptr (GError) error = NULL;

  assert_finding ("", NULL, NULL);
  assert_finding ("'text': ' ', 'font': 'monospace bold'", NULL, NULL);
  assert_finding ("'font': 'Nowhere, dejavu serif, Italic'", NULL, NULL);
  assert_finding ("'font': 'Cantarell Extra Bold'", NULL, NULL);
  assert_finding ("'font': 'Italic'", NULL, NULL);
  assert_finding ("'font': 'Nowhere Bold'", "substituted-font", "” stands in");
  assert_finding ("'font_file': 'gone.ttf'", "missing-font", "No such file");
  assert_finding ("'font_file': 'junk.ttf'", "missing-font", "not a TrueType");
  assert_finding ("'text': '\U0010fff0'", "missing-characters", "boxes");
  assert_finding (too_long, "unusable-text", "2000");
  assert_finding (too_wide, "unusable-text", "longest line");
  g_assert_null (inlay_lettering_new (&SET ("\xff", ""), &error));
  g_assert_error (error, INLAY_LETTERING_ERROR, INLAY_LETTERING_ERROR_ENCODING);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/text/distance", test_distance);
  g_test_add_func ("/text/corner-is-sharp", test_corner_is_sharp);
  g_test_add_func ("/text/far-text-is-its-mean", test_far_text_is_its_mean);
  g_test_add_func ("/text/small-text-keeps-its-ink", test_small_text_keeps_its_ink);
  g_test_add_func ("/text/keeps-proportions", test_keeps_proportions);
  g_test_add_func ("/text/shrinks-to-fit", test_shrinks_to_fit);
  g_test_add_func ("/text/spacing", test_spacing);
  g_test_add_func ("/text/long-text-is-whole", test_long_text_is_whole);
  g_test_add_func ("/text/scripts", test_scripts);
  g_test_add_func ("/text/is-not-markup", test_is_not_markup);
  g_test_add_func ("/text/font-file", test_font_file);
  g_test_add_func ("/text/overlaps-are-merged", test_overlaps_are_merged);
  g_test_add_func ("/text/is-a-value", test_text_is_a_value);
  g_test_add_func ("/text/findings", test_findings);
  g_test_add_func ("/text/font-is-checked-through-a-group", test_font_is_checked_through_a_group);
  return test_run ();
}
