/* Whatever validates must compile, and come out the same in every way of running it.
 *
 * Some graphs are chaotic: a hash of a sine, or a step whose edge is hit exactly. No two correct
 * back ends agree on those. So a point is judged only if the CPU agrees with itself there when the
 * point and all the graph's numbers are nudged as rounding might; and then no leeway is added.
 *
 * `-m thorough` takes many seeds. INLAY_KEEP_GRAPHS names a folder to save the documents in. */
#include <math.h>

#include "core/check/check.h"
#include "core/cpu/cpu-renderer.h"
#include "core/format/inlay-file.h"
#include "core/review/parity.h"
#include "nodes/nodes.h"
#include "tests/fuzz/random-graph.h"
#include "tests/support/shading.h"

#define SIDE 16
#define N_POINTS 256
#define N_NUMBERS (sizeof (InlayProbeResult) / sizeof (float))
#define N_TWINS 6
/* Relative above 1. */
#define TOLERANCE (2.0f / 255)

G_STATIC_ASSERT (N_POINTS == SIDE * SIDE);

typedef struct {
  float at[N_POINTS][N_NUMBERS];
} Results;

typedef struct {
  const InlayDocument *document;
  InlayAssets *assets;
  /* What random_graph_new() made it from. */
  const char *image;
  guint32 seed;
  guint32 twin;
} Graph;

typedef struct Way Way;

struct Way {
  const char *name;
  void (*run) (const Graph *graph, const Way *way, Results *results);
  InlayCompileFlags flags;
  InlayBackend backend;
};

static char *
get_path (const char *name)
{
  const char *kept = g_getenv ("INLAY_KEEP_GRAPHS");

  return kept != NULL ? g_build_filename (kept, name, NULL) : test_scratch_path (name);
}

static char *
write_image (void)
{
  static const float rgba[] = { 1, 0, 0, 1, 0, 0.5f, 0, 0.5f, 0.1f, 0.2f, 0.9f, 1, 0, 0, 0, 0 };
  g_autoptr (InlayPicture) picture = inlay_picture_new (2, 2);
  char *path = get_path ("pattern.png");

  memcpy (picture->pixels, rgba, sizeof rgba);
  g_assert_true (inlay_picture_save (picture, path, NULL));
  return path;
}

/* Every other one has a footprint, so that filtering is compared too. */
static void
scatter_points (InlayProbePoint points[N_POINTS], guint32 twin)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (GRand) nudges = g_rand_new_with_seed (twin);

  for (guint i = 0; i < N_POINTS; i++) {
    const float u = (float) g_rand_double_range (random, -0.5, 1);
    float *inputs = points[i].inputs;

    points[i] = inlay_probe_point_on_patch (u, (float) g_rand_double_range (random, -0.5, 1));
    inputs[INLAY_POINT_POSITION + 2] = (float) g_rand_double_range (random, -0.2, 0.2);
    inputs[INLAY_POINT_FOOTPRINT] = inputs[INLAY_POINT_FOOTPRINT + 3] = (float) (i % 2) / 200;
    for (guint j = 0; twin != 0 && j < INLAY_POINT_VIEW; j++)
      inputs[j] = (float) random_graph_nudge (inputs[j], nudges);
  }
}

static void
probe (const Graph *graph, const Way *way, Results *results)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (InlayProgram) program =
      inlay_compile_material (graph->document, inlay_document_get_first_material (graph->document),
                              graph->assets, way->flags, &error);
  InlayProbePoint points[N_POINTS];
  InlayProbeOutputs outputs[N_POINTS];

  g_assert_no_error (error);
  scatter_points (points, graph->twin);
  if (way->backend == INLAY_BACKEND_GL)
    inlay_gl_renderer_probe (test_gl_renderer (), program, points, N_POINTS, outputs, &error);
  else
    inlay_cpu_probe (program, inlay_cpu_get_isa (), points, N_POINTS, outputs);
  g_assert_no_error (error);
  for (guint i = 0; i < N_POINTS; i++) {
    const InlayProbeResult result = inlay_probe_result_from_outputs (&outputs[i]);

    memcpy (results->at[i], &result, sizeof result);
  }
}

/* Only a picture shows gloss, passes and state. Its pixels are the points. */
static void
draw (const Graph *graph, const Way *way, Results *results)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (InlayScene) scene =
      inlay_scene_new (graph->document, graph->assets, way->flags, &error);

  g_assert_no_error (error);

  InlayShot shot = inlay_render_default_shot (scene, INLAY_BACKEND_GL, SIDE, SIDE);

  shot.samples = 1;

  g_autoptr (InlayPicture) picture = inlay_render (
      scene, &shot, &(InlayRenderOptions){ .backend = way->backend, .threads = 1 }, &error);

  g_assert_no_error (error);
  for (gsize i = 0; i < N_POINTS; i++)
    for (gsize j = 0; j < 4; j++)
      results->at[i][j] = fminf (picture->pixels[4 * i + j], 1);
}

/* The first number that differs, or -1. What is not finite agrees with nothing. */
static int
find_difference (const float expected[N_NUMBERS], const float found[N_NUMBERS])
{
  for (guint i = 0; i < N_NUMBERS; i++)
    if (!isfinite (expected[i]) ||
        !(fabsf (expected[i] - found[i]) <= TOLERANCE * fmaxf (fabsf (expected[i]), 1)))
      return (int) i;
  return -1;
}

static void
find_chaos (const Graph *graph, const Way *way, const Results *expected,
            gboolean is_chaotic[N_POINTS])
{
  for (guint32 twin = 1; twin <= N_TWINS; twin++) {
    g_autoptr (InlayDocument) document = random_graph_new (graph->seed, twin, graph->image);
    Results found = { 0 };

    way->run (&(Graph){ .document = document, .assets = graph->assets, .twin = twin }, way, &found);
    for (guint i = 0; i < N_POINTS; i++)
      is_chaotic[i] |= find_difference (expected->at[i], found.at[i]) >= 0;
  }
}

static gboolean
agree_everywhere (const Results *expected, const Results *found)
{
  for (guint i = 0; i < N_POINTS; i++)
    if (find_difference (expected->at[i], found->at[i]) >= 0)
      return FALSE;
  return TRUE;
}

static void
compare (const char *way, const Results *expected, const Results *found,
         const gboolean is_chaotic[N_POINTS])
{
  g_autofree char *first = NULL;
  guint n_judged = 0, n_different = 0;

  for (guint i = 0; i < N_POINTS; i++) {
    const int j = find_difference (expected->at[i], found->at[i]);

    n_judged += !is_chaotic[i];
    if (!is_chaotic[i] && j >= 0 && n_different++ == 0)
      first = g_strdup_printf ("number %d of point %u is %g, not %g", j, i, found->at[i][j],
                               expected->at[i][j]);
  }
  g_test_message ("%s: %u of %u points are judged", way, n_judged, N_POINTS);
  if (n_different > (1 - INLAY_PARITY_SHARE) * N_POINTS)
    g_test_fail_printf ("%s: %u of %u points differ; %s", way, n_different, n_judged, first);
}

/* With the first of @ways, which end at one with no name. */
static void
compare_ways (const Graph *graph, const Way *ways)
{
  gboolean is_chaotic[N_POINTS] = { FALSE };
  gboolean knows_chaos = FALSE;
  Results expected = { 0 }, found = { 0 };

  ways->run (graph, ways, &expected);
  for (const Way *way = ways + 1; way->name != NULL; way++) {
    way->run (graph, way, &found);
    /* Chaos only excuses differences, and takes more runs to find than all the ways do. */
    if (!knows_chaos && !agree_everywhere (&expected, &found)) {
      find_chaos (graph, ways, &expected, is_chaotic);
      knows_chaos = TRUE;
    }
    compare (way->name, &expected, &found, is_chaotic);
  }
}

static gboolean
validates (const InlayDocument *document, InlayAssets *assets)
{
  g_autoptr (GPtrArray) findings = inlay_findings_new ();

  inlay_check_document (document, assets, findings);
  for (guint i = 0; i < findings->len; i++) {
    const InlayFinding *finding = findings->pdata[i];

    if (finding->severity == INLAY_SEVERITY_ERROR) {
      g_test_skip_printf ("%s: %s", finding->code, finding->message);
      return FALSE;
    }
  }
  return TRUE;
}

/* As it comes back from its file. */
static InlayDocument *
make_document (guint32 seed, const char *image)
{
  g_autoptr (InlayDocument) document = random_graph_new (seed, 0, image);
  g_autoptr (GPtrArray) findings = inlay_findings_new ();
  g_autofree char *name = g_strdup_printf ("%u.inlay", seed);
  g_autofree char *path = get_path (name);

  g_assert_true (inlay_file_save (document, path, NULL));

  InlayDocument *reopened = inlay_file_load (inlay_nodes_get_registry (), path, findings, NULL);

  g_assert_cmpuint (findings->len, ==, 0);
  return reopened;
}

static void
check_graph (guint32 seed, const Way *ways)
{
  g_autofree char *image = write_image ();
  g_autoptr (InlayDocument) document = make_document (seed, image);
  g_autoptr (InlayAssets) assets = inlay_assets_new ();

  if (validates (document, assets))
    compare_ways (&(Graph){ document, assets, image, seed, .twin = 0 }, ways);
}

static void
test_probes (gconstpointer seed)
{
  static const Way ways[] = { { "editable", probe, INLAY_COMPILE_EDITABLE, INLAY_BACKEND_CPU },
                              { "final", probe, INLAY_COMPILE_FINAL, INLAY_BACKEND_CPU },
                              { "unrolled", probe, INLAY_COMPILE_UNROLLED, INLAY_BACKEND_CPU },
                              { "shared", probe, INLAY_COMPILE_SHARED, INLAY_BACKEND_CPU },
                              { "GL", probe, INLAY_COMPILE_EDITABLE, INLAY_BACKEND_GL },
                              { 0 } };

  check_graph (GPOINTER_TO_UINT (seed), ways);
}

static void
test_pictures (gconstpointer seed)
{
  static const Way ways[] = { { "editable", draw, INLAY_COMPILE_EDITABLE, INLAY_BACKEND_CPU },
                              { "final", draw, INLAY_COMPILE_FINAL, INLAY_BACKEND_CPU },
                              { "GL", draw, INLAY_COMPILE_EDITABLE, INLAY_BACKEND_GL },
                              { 0 } };

  check_graph (GPOINTER_TO_UINT (seed), ways);
}

static void
add_seeds (const char *kind, GTestDataFunc test, guint count)
{
  for (guint seed = 1; seed <= count; seed++) {
    g_autofree char *path = g_strdup_printf ("/random-graphs/%s/%u", kind, seed);

    g_test_add_data_func (path, GUINT_TO_POINTER (seed), test);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  add_seeds ("probes", test_probes, g_test_thorough () ? 600 : 12);
  add_seeds ("pictures", test_pictures, g_test_thorough () ? 200 : 3);
  return test_run ();
}
