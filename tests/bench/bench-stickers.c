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
/* In squares: a tile's side, and the gap between two. */
#define TILE 5
#define GAP 0.4
#define BOX_RINGS 323
#define BOX_SPOKES 129

static void
append (GString *text, gconstpointer data, gsize size)
{
  g_string_append_len (text, data, (gssize) size);
}

/* A rippled torus, 0.28 m across, with an area of about 0.16 m². Both numbers count squares. */
static void
append_vertex (GString *text, double ring, double spoke, double depth)
{
  const double round = 2 * G_PI * ring / SIDE, over = 2 * G_PI * spoke / SIDE;
  const double tube = 0.04 - depth + 0.001 * sin (12 * round) * sin (5 * over);
  const double radius = 0.1 + tube * cos (over);

  append (text,
          (float[]){ (float) (radius * sin (round)), (float) (tube * sin (over)),
                     (float) (radius * cos (round)) },
          sizeof (float[3]));
}

/* Where the vertex @index of a row lies, among tiles of that @side. */
static double
place_vertex (int index, int side, double gap)
{
  const int tile = index / (side + 1);

  return fmod (tile * side + index % (side + 1) * (1 - gap / side), SIDE);
}

static GString *
start_mesh (int n_vertices, int n_faces)
{
  GString *text = g_string_new (NULL);

  g_string_printf (text,
                   "ply\nformat binary_%s_endian 1.0\nelement vertex %d\nproperty float x\n"
                   "property float y\nproperty float z\nelement face %d\n"
                   "property list uchar int vertex_indices\nend_header\n",
                   G_BYTE_ORDER == G_LITTLE_ENDIAN ? "little" : "big", n_vertices, n_faces);
  return text;
}

/* In tiles of @side × @side squares. */
static void
write_mesh (const char *path, int side, double gap)
{
  const int row = SIDE + SIDE / side;
  g_autoptr (GString) text = start_mesh (row * row, SIDE * SIDE);

  for (int i = 0; i < row * row; i++)
    append_vertex (text, place_vertex (i / row, side, gap), place_vertex (i % row, side, gap), 0);
  for (int i = 0; i < row * row; i++) {
    if (i / row % (side + 1) == side || i % (side + 1) == side)
      continue;
    g_string_append_c (text, 4);
    append (text, (gint32[]){ i, i + row, i + row + 1, i + 1 }, sizeof (gint32[4]));
  }
  g_assert_true (g_file_set_contents (path, text->str, (gssize) text->len, NULL));
}

/* The same shape, as a mosaic of closed boxes. */
static void
write_boxes (const char *path)
{
  static const int faces[][4] = { { 4, 5, 7, 6 }, { 0, 2, 3, 1 }, { 0, 1, 5, 4 },
                                  { 2, 6, 7, 3 }, { 0, 4, 6, 2 }, { 1, 3, 7, 5 } };
  const int count = BOX_RINGS * BOX_SPOKES;
  g_autoptr (GString) text = start_mesh (8 * count, 6 * count);

  for (int i = 0; i < 8 * count; i++) {
    const int ring = i / 8 / BOX_SPOKES, spoke = i / 8 % BOX_SPOKES;

    append_vertex (text, (ring + (i & 1 ? 0.9 : 0)) * SIDE / BOX_RINGS,
                   (spoke + (i & 2 ? 0.9 : 0)) * SIDE / BOX_SPOKES, i & 4 ? 0 : 0.001);
  }
  for (int i = 0; i < 6 * count; i++) {
    g_string_append_c (text, 4);
    for (guint j = 0; j < 4; j++)
      append (text, &(gint32){ i / 6 * 8 + faces[i % 6][j] }, sizeof (gint32));
  }
  g_assert_true (g_file_set_contents (path, text->str, (gssize) text->len, NULL));
}

typedef struct {
  /* The mesh's name. */
  const char *kind;
  guint n_stickers;
  guint millimetres;
  /* Whether the stickers move the surface. */
  gboolean is_raised;
} Case;

static const Case cases[] = {
  { "whole", 1, 40, FALSE },   { "whole", 1, 60, FALSE },   { "whole", 1, 80, FALSE },
  { "whole", 1, 120, FALSE },  { "whole", 1, 240, FALSE },  { "whole", 1, 1000, FALSE },
  { "whole", 100, 40, FALSE }, { "tiled", 1, 40, FALSE },   { "tiled", 1, 120, FALSE },
  { "tiled", 1, 240, FALSE },  { "tiled", 1, 1000, FALSE }, { "boxes", 1, 40, FALSE },
  { "boxes", 1, 240, FALSE },  { "boxes", 1, 1000, FALSE }, { "whole", 1, 50, TRUE },
};

static InlayDocument *
make_document (const char *folder, const Case *self)
{
  g_autoptr (GString) text = g_string_new (
      "{'inlay': 1, 'nodes': {'d0': {'type': 'pbr'},"
      "'lift': {'type': 'displace', 'inputs': {'height': 2e-4, 'moves_surface': true}},");
  g_autofree char *path = g_build_filename (folder, "bench.inlay", NULL);
  g_autoptr (GPtrArray) findings = inlay_findings_new ();

  for (guint i = 1; i <= self->n_stickers; i++)
    g_string_append_printf (
        text,
        "'s%u': {'type': 'sticker_space', 'inputs': {'origin': [%f, %f, %f], 'size': %ue-3}},"
        "'d%u': {'type': 'decal', 'inputs': {'decal_texture_space': {'from': 's%u'}, 'selector': 1,"
        "  'decal_color': 0.5, %s 'base_reflectance': {'from': 'd%u'}}},",
        i, 0.13 * sin (i), 0.04 * sin (7 * i), 0.13 * cos (i), self->millimetres, i, i,
        self->is_raised ? "'decal_displacement': {'from': 'lift'}," : "", i - 1);
  g_string_append_printf (text,
                          "'m': {'type': 'material', 'inputs': {'reflectance': {'from': 'd%u'}}}},"
                          "'scene': {'objects': [{'mesh': '%s.ply'}]}}",
                          self->n_stickers, self->kind);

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

  *last =
      (old != NULL ? inlay_detail_borrow (plain, old) : NULL) ?: inlay_detail_draft (plain, NULL);
  g_assert_cmpuint (plain->objects[0].mesh->n_triangles, >=, 2 * SIDE * SIDE);
  /* The same instructions, and so the same shader. */
  g_assert_true (old == NULL ||
                 inlay_program_compare (old->materials[0].program, (*last)->materials[0].program) ==
                     INLAY_SIMILAR);
  return timing_read (CLOCK_THREAD_CPUTIME_ID) - start;
}

static void
run (const char *folder, InlayAssets *assets, const Case *self)
{
  g_autoptr (InlayDocument) document = make_document (folder, self);
  g_autoptr (InlayScene) scene = NULL;
  const double first = time_move (document, assets, &scene, -1);
  double times[N_MOVES];

  for (guint i = 0; i < N_MOVES; i++)
    times[i] = time_move (document, assets, &scene, 0.03 * i + self->n_stickers);
  g_print ("%s/%u/%u %g %g\n", self->is_raised ? "raised" : self->kind, self->n_stickers,
           self->millimetres, timing_median (times, N_MOVES), first);
}

int
main (void)
{
  g_autofree char *folder = g_dir_make_tmp ("inlay-bench-XXXXXX", NULL);
  g_autofree char *whole = g_build_filename (folder, "whole.ply", NULL);
  g_autofree char *tiled = g_build_filename (folder, "tiled.ply", NULL);
  g_autofree char *boxes = g_build_filename (folder, "boxes.ply", NULL);
  g_autoptr (InlayAssets) assets = inlay_assets_new ();

  write_mesh (whole, SIDE, 0);
  write_mesh (tiled, TILE, GAP);
  write_boxes (boxes);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    run (folder, assets, &cases[i]);
  g_remove (whole);
  g_remove (tiled);
  g_remove (boxes);
  g_rmdir (folder);
  return 0;
}
