/* Ramps and curves: their values, and how they are written. */
#include "core/check/check.h"
#include "core/format/inlay-file.h"
#include "core/graph/commands.h"
#include "tests/support/shading.h"

#define NODE(type, inputs)                                                                         \
  "'nodes': {'at': {'type': 'coordinates'},"                                                       \
  "'n': {'type': '" type "', 'inputs': {'x': {'from': 'at.u'}, " inputs "}},"                      \
  "'m': {'type': 'material', 'inputs': {'color': {'from': 'n'}}}}"

typedef struct {
  float x;
  float expected[3];
  /* Of the sample, along u. */
  float width;
} Sample;

static void
check_samples (const char *text, const Sample *samples, guint n_samples)
{
  g_autoptr (InlayDocument) document = test_document ("%s", text);
  g_autofree InlayProbePoint *points = g_new (InlayProbePoint, n_samples);
  g_autoptr (GArray) ways = NULL;

  for (guint i = 0; i < n_samples; i++) {
    points[i] = inlay_probe_point_on_patch (samples[i].x, 0);
    points[i].inputs[INLAY_POINT_FOOTPRINT] = samples[i].width;
  }
  ways = test_probe (document, "n", 0, points, n_samples);
  for (guint i = 0; i < n_samples; i++)
    test_assert_floats (ways, i, "value", G_STRUCT_OFFSET (InlayProbeResult, emission),
                        samples[i].expected, 3, TEST_TOLERANCE);
}

#define CHECK(text, ...)                                                                           \
  check_samples (text, (const Sample[]){ __VA_ARGS__ },                                            \
                 sizeof ((const Sample[]){ __VA_ARGS__ }) / sizeof (Sample))
#define AT(x, r, g, b)                                                                             \
  {                                                                                                \
    x, { r, g, b }, 0                                                                              \
  }
#define GREY(x, y) AT (x, y, y, y)

/* Out of order, with a hard edge at 0.5. #808080 is 0.21586 in linear light. */
#define STOPS "'stops': [[1, [1, 0.5, 0]], [0.5, 1], [0, '#808080'], [0.5, [0, 0, 1]]]"

static void
test_ramp (void)
{
  CHECK (NODE ("ramp", STOPS), GREY (-3, 0.21586f), GREY (0.25f, 0.60793f), AT (0.5f, 0, 0, 1),
         AT (0.625f, 0.25f, 0.125f, 0.75f), AT (7, 1, 0.5f, 0));
  /* 3t² - 2t³ is 5/32 at a quarter. */
  CHECK (NODE ("ramp", STOPS ", 'interpolation': 'smooth'"),
         AT (0.625f, 0.15625f, 0.078125f, 0.84375f));
  CHECK (NODE ("ramp", STOPS ", 'interpolation': 'constant'"), GREY (0.49f, 0.21586f),
         AT (0.99f, 0, 0, 1), AT (1, 1, 0.5f, 0));
  CHECK (NODE ("ramp", "'stops': [[0.3, [1, 2, 3]]]"), AT (0, 1, 2, 3), AT (1, 1, 2, 3));
}

/* A sample from 0.3 to 0.7 is a quarter red, a half green and a quarter blue. */
static void
test_steps_are_filtered (void)
{
  CHECK (NODE ("ramp", "'stops': [[0, [1, 0, 0]], [0.4, [0, 1, 0]], [0.6, [0, 0, 1]]],"
                       "'interpolation': 'constant'"),
         { 0.5f, { 0.25f, 0.5f, 0.25f }, 0.4f }, { 0.5f, { 0, 1, 0 }, 0.1f });
  CHECK (NODE ("ramp", "'stops': [[0.5, 0], [0.5, 1]]"), { 0.55f, { 0.75f, 0.75f, 0.75f }, 0.2f });
}

static void
test_curve (void)
{
  /* The chords' slopes are 1.6 and 0.4, and their harmonic mean is 0.64. Half way along a Hermite
   * cubic lies the mean of its ends, plus an eighth of its width times their slopes' difference. */
  CHECK (NODE ("curve", "'points': [[1, 1], [0, 0], [0.5, 0.8]]"), GREY (-1, 0),
         GREY (0.25f, 0.46f), GREY (0.5f, 0.8f), GREY (0.75f, 0.915f), GREY (2, 1));
  /* Widths 1 and 2, slopes 2 and 0.5: the mean is 9 / (5/2 + 4/0.5) = 6/7. */
  CHECK (NODE ("curve", "'points': [[0, 0], [1, 2], [3, 3]]"), GREY (0.5f, 1 + (2 - 6 / 7.f) / 8));
  /* Level at a turn and along a plateau, and a jump where two points share an X. */
  CHECK (NODE ("curve", "'points': [[0, 0], [1, 1], [2, 0], [3, 0], [3, 5], [4, 6]]"),
         GREY (0.5f, 0.625f), GREY (2.5f, 0), GREY (3, 5), GREY (3.25f, 5.25f));
  CHECK ("'nodes': {'n': {'type': 'curve', 'inputs': {'x': [0.1, 0.5, 2], "
         "'points': [[0, 1], [1, 0]]}}}",
         AT (0, 0.9f, 0.5f, 0));
}

static void
assert_same_code (const char *first, const char *second)
{
  g_autoptr (InlayDocument) before = test_document ("%s", first);
  g_autoptr (InlayDocument) after = test_document ("%s", second);
  g_autoptr (InlayProgram) a = test_compile (before, INLAY_COMPILE_EDITABLE);
  g_autoptr (InlayProgram) b = test_compile (after, INLAY_COMPILE_EDITABLE);

  g_assert_cmpmem (a->instructions, a->n_instructions * sizeof *a->instructions, b->instructions,
                   b->n_instructions * sizeof *b->instructions);
}

static void
test_moving_recompiles_nothing (void)
{
  assert_same_code (NODE ("ramp", STOPS),
                    NODE ("ramp", "'stops': [[0, 0], [0.1, 0], [0.7, '#ff0000'], [1, 1]]"));
  assert_same_code (NODE ("curve", "'points': [[0, 0], [0.5, 0.8], [1, 1]]"),
                    NODE ("curve", "'points': [[1, 0], [1, 3], [-2, 0]]"));
}

static void
test_saving (void)
{
  g_autoptr (InlayDocument) document = test_document (NODE ("ramp", STOPS));
  g_autofree char *text = inlay_file_serialize (document);

  g_assert_nonnull (strstr (text, "\"stops\": [\n"
                                  "          [1, [1, 0.5, 0]],\n"
                                  "          [0.5, 1],\n"
                                  "          [0, \"#808080\"],\n"
                                  "          [0.5, [0, 0, 1]]\n"
                                  "        ],\n"));
}

static void
assert_finding (const char *text, const char *code, const char *words)
{
  g_autoptr (InlayDocument) document = test_broken_document ("%s", text);
  g_autoptr (InlayAssets) assets = inlay_assets_new ();
  g_autoptr (GPtrArray) findings = inlay_findings_new ();

  inlay_check_document (document, assets, findings);
  g_assert_cmpuint (findings->len, ==, 1);

  const InlayFinding *finding = findings->pdata[0];

  g_test_message ("%s", finding->message);
  g_assert_cmpstr (finding->code, ==, code);
  g_assert_nonnull (strstr (finding->message, words));
}

static void
test_findings (void)
{
  g_autoptr (GString) many = g_string_new ("[0, 0]");
  g_autofree char *too_many = NULL;

  assert_finding (NODE ("ramp", "'stops': []"), "wrong-type", "a list of stops");
  assert_finding (NODE ("ramp", "'stops': [0, 1]"), "wrong-type", "a list of stops");
  assert_finding (NODE ("ramp", "'stops': [[0, 0], [1, 'red']]"), "wrong-type", "Stop 2 ");
  assert_finding (NODE ("ramp", "'stops': [[0, 1, 1, 1]]"), "wrong-type", "Stop 1 ");
  assert_finding (NODE ("ramp", "'stops': [[1e99, 1]]"), "not-finite", "stops");
  assert_finding (NODE ("ramp", "'stops': {'from': 'at'}"), "wrong-type", "cannot be linked");
  assert_finding (NODE ("curve", "'points': [[0, 0], [1, '#ffffff']]"), "wrong-type", "Point 2 ");
  assert_finding ("'nodes': {'n': {'type': 'add', 'inputs': {'a': [[0, 0]]}}}", "wrong-type",
                  "1 pair");

  for (guint i = 0; i < INLAY_MAX_STOPS; i++)
    g_string_append (many, ", [1, 1]");
  too_many = g_strdup_printf (NODE ("curve", "'points': [%s]"), many->str);
  assert_finding (too_many, "out-of-range", "256");
}

#define PARAMETER(keys) "'nodes': {}, 'parameters': {'p': {" keys "}}"

static void
test_parameter_ranges (void)
{
  g_autoptr (InlayDocument) document =
      test_document (PARAMETER ("'type': 'float', 'value': 1, 'min': 0, 'max': 1, 'help': 'Age.'"));
  g_autoptr (GError) error = NULL;

  g_assert_true (inlay_document_assign_parameter (document, "p=0", NULL));
  g_assert_false (inlay_document_assign_parameter (document, "p=1.5", &error));
  g_assert_cmpstr (error->message, ==, "The parameter “p” must be from 0 to 1, not 1.5");
  g_assert_cmpfloat (inlay_document_get_parameter (document, 0).value.numbers[0], ==, 0);
  g_assert_cmpstr (inlay_document_get_parameter (document, 0).help, ==, "Age.");

  assert_finding (PARAMETER ("'type': 'vector', 'value': [0, 3, 0], 'max': 2"), "out-of-range",
                  "“p” must be at most 2, not 3");
  assert_finding (PARAMETER ("'type': 'float', 'value': -1, 'min': 0"), "out-of-range",
                  "at least 0");
  assert_finding (PARAMETER ("'type': 'float', 'value': 1, 'min': 2, 'max': 0"), "out-of-range",
                  "greater than");
  assert_finding (PARAMETER ("'type': 'float', 'value': 1, 'min': '0'"), "wrong-type", "“min”");
  assert_finding (PARAMETER ("'type': 'text', 'value': 'a', 'max': 3"), "unknown-key", "no range");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/ramps/ramp", test_ramp);
  g_test_add_func ("/ramps/steps-are-filtered", test_steps_are_filtered);
  g_test_add_func ("/ramps/curve", test_curve);
  g_test_add_func ("/ramps/moving-recompiles-nothing", test_moving_recompiles_nothing);
  g_test_add_func ("/ramps/saving", test_saving);
  g_test_add_func ("/ramps/findings", test_findings);
  g_test_add_func ("/ramps/parameter-ranges", test_parameter_ranges);
  return test_run ();
}
