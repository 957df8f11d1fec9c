/* Times the dragging of one sticker among many on a mesh of 500,000 triangles: from the changed
 * value to a scene that is ready to draw, as the editor makes it. It prints the median of
 * the thread's own time, and then that of the first move. */
#include <glib/gstdio.h>
#include <math.h>

#include "core/detail/detail.h"
#include "core/format/inlay-file.h"
#include "core/graph/commands.h"
#include "nodes/nodes.h"
#include "tests/bench/timing.h"

#define SIDE 500
#define N_MOVES 41

static void
append (GString *text, gconstpointer data, gsize size)
{
  g_string_append_len (text, data, (gssize) size);
}

/* A rippled torus, 0.28 m across, with an area of about 0.16 m². */
static void
write_mesh (const char *path)
{
  g_autoptr (GString) text = g_string_new (NULL);

  g_string_printf (text,
                   "ply\nformat binary_%s_endian 1.0\nelement vertex %d\nproperty float x\n"
                   "property float y\nproperty float z\nelement face %d\n"
                   "property list uchar int vertex_indices\nend_header\n",
                   G_BYTE_ORDER == G_LITTLE_ENDIAN ? "little" : "big", SIDE * SIDE, SIDE * SIDE);
  for (int i = 0; i < SIDE * SIDE; i++) {
    const int ring = i / SIDE;
    const double round = 2 * G_PI * ring / SIDE, over = 2 * G_PI * (i % SIDE) / SIDE;
    const double tube = 0.04 + 0.001 * sin (12 * round) * sin (5 * over);
    const double radius = 0.1 + tube * cos (over);

    append (text,
            (float[]){ (float) (radius * sin (round)), (float) (tube * sin (over)),
                       (float) (radius * cos (round)) },
            sizeof (float[3]));
  }
  for (int i = 0; i < SIDE * SIDE; i++) {
    const int next = i - i % SIDE + (i + 1) % SIDE;

    g_string_append_c (text, 4);
    append (text, (gint32[]){ i, (i + SIDE) % (SIDE * SIDE), (next + SIDE) % (SIDE * SIDE), next },
            sizeof (gint32[4]));
  }
  g_assert_true (g_file_set_contents (path, text->str, (gssize) text->len, NULL));
}

static InlayDocument *
make_document (const char *folder, guint n_stickers, guint millimetres)
{
  g_autoptr (GString) text = g_string_new ("{'inlay': 1, 'nodes': {'d0': {'type': 'pbr'},");
  g_autofree char *path = g_build_filename (folder, "bench.inlay", NULL);
  g_autoptr (GPtrArray) findings = inlay_findings_new ();

  for (guint i = 1; i <= n_stickers; i++)
    g_string_append_printf (
        text,
        "'s%u': {'type': 'sticker_space', 'inputs': {'origin': [%f, %f, %f], 'size': %ue-3}},"
        "'d%u': {'type': 'decal', 'inputs': {'decal_texture_space': {'from': 's%u'}, 'selector': 1,"
        "  'decal_color': 0.5, 'base_reflectance': {'from': 'd%u'}}},",
        i, 0.13 * sin (i), 0.04 * sin (7 * i), 0.13 * cos (i), millimetres, i, i, i - 1);
  g_string_append_printf (text,
                          "'m': {'type': 'material', 'inputs': {'reflectance': {'from': 'd%u'}}}},"
                          "'scene': {'objects': [{'mesh': 'torus.ply'}]}}",
                          n_stickers);

  g_autoptr (GBytes) json = g_bytes_new (g_strdelimit (text->str, "'", '"'), text->len);

  return inlay_file_parse (inlay_nodes_get_registry (), json, path, findings);
}

/* @last is replaced. */
static double
time_move (InlayDocument *document, InlayAssets *assets, InlayScene **last, double angle)
{
  const double start = timing_read (CLOCK_THREAD_CPUTIME_ID);

  inlay_document_set_input (
      document, "s1", "origin",
      inlay_value_numbers ((double[]){ 0.14 * sin (angle), 0.01, 0.14 * cos (angle) }, 3));

  g_autoptr (InlayDocument) copy = inlay_document_copy (document);
  g_autoptr (InlayScene) plain = inlay_scene_new (copy, assets, INLAY_COMPILE_EDITABLE, NULL);
  g_autoptr (InlayScene) old = *last;

  *last = inlay_detail_draft (plain, NULL);
  g_assert_cmpuint (plain->objects[0].mesh->n_triangles, ==, 2 * SIDE * SIDE);
  /* The same instructions, and so the same shader. */
  g_assert_true (old == NULL ||
                 inlay_program_compare (old->materials[0].program, (*last)->materials[0].program) ==
                     INLAY_SIMILAR);
  return timing_read (CLOCK_THREAD_CPUTIME_ID) - start;
}

static void
run (const char *folder, InlayAssets *assets, guint n_stickers, guint millimetres)
{
  g_autoptr (InlayDocument) document = make_document (folder, n_stickers, millimetres);
  g_autoptr (InlayScene) scene = NULL;
  const double first = time_move (document, assets, &scene, -1);
  double times[N_MOVES];

  for (guint i = 0; i < N_MOVES; i++)
    times[i] = time_move (document, assets, &scene, 0.03 * i + n_stickers);
  g_print ("%ux%u %g %g\n", n_stickers, millimetres, timing_median (times, N_MOVES), first);
}

int
main (void)
{
  g_autofree char *folder = g_dir_make_tmp ("inlay-bench-XXXXXX", NULL);
  g_autofree char *mesh = g_build_filename (folder, "torus.ply", NULL);
  g_autoptr (InlayAssets) assets = inlay_assets_new ();

  write_mesh (mesh);
  run (folder, assets, 1, 40);
  run (folder, assets, 1, 60);
  run (folder, assets, 1, 80);
  run (folder, assets, 1, 120);
  run (folder, assets, 1, 240);
  run (folder, assets, 1, 1000);
  run (folder, assets, 100, 40);
  g_remove (mesh);
  g_rmdir (folder);
  return 0;
}
