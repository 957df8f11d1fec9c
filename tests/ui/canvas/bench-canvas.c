/* Times the canvas's frames in a 1600 × 900 view of a graph of about 2,000 nodes. "Build" is the
 * canvas's own work; "render" is what GTK's renderer then takes, which GSK_RENDERER chooses.
 * Thumbnails and the minimap are on. "Ratio" is the whole frame against that of a graph with only
 * the materials that come into view. Times are the process's CPU time.
 *
 *   bench-canvas [NUMBER OF NODES]
 */
#include <adwaita.h>
#include <math.h>
#include <time.h>

#include "core/graph/commands.h"
#include "core/graph/fragment.h"
#include "nodes/nodes.h"
#include "ui/canvas/edits.h"
#include "ui/canvas/painter.h"
#include "ui/canvas/topology.h"

#define N_FRAMES 32
#define DECALS_PER_MATERIAL 4

typedef enum {
  PAN,
  ZOOM,
  DRAG_ONE,
  DRAG_ALL,
  EDIT,
  N_MOTIONS
} Motion;

static const char *const motion_names[] = { "pan", "zoom", "drag one", "drag all", "edit" };

static const char *
add (InlayDocument *document, const char *type, const char *to, const char *input)
{
  const char *name = inlay_document_add_node (
      document, inlay_registry_find (inlay_nodes_get_registry (), type), NULL);

  if (to)
    inlay_document_set_input (document, to, input, inlay_value_link (name, NULL));
  return name;
}

static void
add_material (InlayDocument *document)
{
  const char *above = add (document, "material", NULL, NULL);
  const char *input = "reflectance";

  for (int i = 0; i < DECALS_PER_MATERIAL; i++) {
    const char *decal = add (document, "decal", above, input);
    const char *mask = add (document, "multiply", decal, "selector");
    const char *image = add (document, "image", decal, "decal_color");

    inlay_document_set_input (document, mask, "a", inlay_value_link (image, "alpha"));
    add (document, "noise", mask, "b");
    add (document, "planar_space", decal, "decal_texture_space");
    add (document, "matte", decal, "decal_reflectance");
    above = decal;
    input = "base_reflectance";
  }
  add (document, "pbr", above, input);
}

static int
compare_times (const void *a, const void *b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

typedef struct {
  double build[N_FRAMES];
  double render[N_FRAMES];
} Times;

/* Milliseconds since the last call. */
static double
take_lap (void)
{
  static clock_t last;
  clock_t before = last;

  last = clock ();
  return 1000.0 * (double) (last - before) / CLOCKS_PER_SEC;
}

/* Centres the view on @card, or fits it all if @zoom is 0. */
static CanvasView
aim_view (const CanvasDiagram *diagram, const CanvasCard *card, double zoom)
{
  CanvasView view = { .width = 1600, .height = 900 };

  canvas_view_fit (&view, zoom > 0 ? card->box : canvas_diagram_get_bounds (diagram));
  if (zoom > 0)
    canvas_view_zoom_about (&view, (CanvasPoint){ 800, 450 }, zoom);
  return view;
}

static GskRenderNode *
paint (CanvasPainter *painter, const CanvasFrame *frame)
{
  GtkSnapshot *snapshot = gtk_snapshot_new ();

  canvas_painter_paint (painter, snapshot, frame);
  return gtk_snapshot_free_to_node (snapshot);
}

static void
advance (CanvasFrame *frame, CanvasPoint *move, Motion motion, int step)
{
  if (motion == PAN) {
    frame->view.offset = canvas_point_add (frame->view.offset, (CanvasPoint){ 12, 5 });
  } else if (motion == ZOOM) {
    canvas_view_zoom_about (&frame->view, (CanvasPoint){ 800, 450 },
                            frame->view.zoom * (step < N_FRAMES / 2 ? 0.98 : 1.02));
  } else if (motion != EDIT) {
    *move =
        (CanvasPoint){ round (step * 6 / frame->view.zoom), round (step * 3 / frame->view.zoom) };
    frame->move = move;
  }
}

/* Sorted. The frames that fill the caches and make the thumbnails are not counted. */
static Times
measure (GtkWidget *window, InlayDocument *document, const char *name, CanvasView view,
         Motion motion)
{
  g_autoptr (InlayAssets) assets = inlay_assets_new ();
  g_autoptr (CanvasDiagram) diagram = canvas_diagram_new ();
  CanvasGallery *gallery = canvas_gallery_new (window, document, NULL, assets);
  CanvasPainter *painter = canvas_painter_new (window, gallery);
  CanvasFrame frame = { diagram, view, .shows_minimap = TRUE };
  CanvasPoint move;
  Times times;

  canvas_diagram_update (diagram, document);
  canvas_diagram_select_all (diagram, motion == DRAG_ALL);
  canvas_diagram_set_selected (diagram, canvas_diagram_find_card (diagram, name), TRUE);
  gsk_render_node_unref (paint (painter, &frame));
  while (!canvas_gallery_is_settled (gallery))
    g_main_context_iteration (NULL, TRUE);

  for (int i = 0; i < N_FRAMES; i++) {
    take_lap ();
    advance (&frame, &move, motion, i);
    if (motion == EDIT) {
      inlay_document_set_input (document, name, "base_relief", inlay_value_number (i / 100.0));
      canvas_diagram_update (diagram, document);
    }

    g_autoptr (GskRenderNode) node = paint (painter, &frame);
    times.build[i] = take_lap ();
    g_object_unref (gsk_renderer_render_texture (gtk_native_get_renderer (GTK_NATIVE (window)),
                                                 node, &GRAPHENE_RECT_INIT (0, 0, 1600, 900)));
    times.render[i] = take_lap ();
  }

  canvas_painter_free (painter);
  canvas_gallery_free (gallery);
  qsort (times.build, N_FRAMES, sizeof (double), compare_times);
  qsort (times.render, N_FRAMES, sizeof (double), compare_times);
  return times;
}

/* The materials that have a node in @view, or near enough for a pan to reach it. */
static InlayDocument *
keep_visible (const InlayDocument *document, const CanvasDiagram *diagram, CanvasView view)
{
  g_autoptr (CanvasTopology) topology = canvas_topology_new (diagram);
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (0, NULL, TRUE);
  g_autofree guint *kept = g_new0 (guint, diagram->cards->len);
  CanvasBox reach = canvas_box_grow (canvas_view_get_visible (&view), 300 / view.zoom);

  for (guint i = 0; i < diagram->cards->len; i++)
    if (canvas_box_overlaps (canvas_diagram_get_card (diagram, i)->box, reach))
      canvas_topology_flood (topology, i, CANVAS_BOTH_WAYS, kept, 1, NULL);
  for (guint i = 0; i < diagram->cards->len; i++)
    if (kept[i])
      g_ptr_array_add (names, (gpointer) canvas_diagram_get_card (diagram, i)->name);
  return inlay_document_extract (document, (const char *const *) names->pdata);
}

static void
compare (GtkWidget *window, InlayDocument *document, const CanvasDiagram *diagram, double zoom)
{
  /* Decals come first by name, and this is the middle one. */
  const CanvasCard *card = canvas_diagram_get_card (diagram, diagram->cards->len / 13);
  CanvasView view = aim_view (diagram, card, zoom);
  g_autoptr (InlayDocument) small = keep_visible (document, diagram, view);
  const int middle = N_FRAMES / 2;

  for (Motion motion = 0; motion < N_MOTIONS; motion++) {
    Times all = measure (window, document, card->name, view, motion);
    Times few = measure (window, small, card->name, view, motion);

    g_print ("%5.2f %-9s %7.2f %7.2f %7.2f %7.2f  against %u nodes\n", view.zoom,
             motion_names[motion], all.build[middle], all.build[N_FRAMES - 1], all.render[middle],
             (all.build[middle] + all.render[middle]) / (few.build[middle] + few.render[middle]),
             inlay_document_get_n_nodes (small));
  }
}

int
main (int argc, char **argv)
{
  const double zooms[] = { 1, 0.5, 0.25, 0 };
  guint64 n_nodes = argc > 1 ? g_ascii_strtoull (argv[1], NULL, 10) : 2000;
  g_autoptr (InlayDocument) document = inlay_document_new (inlay_nodes_get_registry ());
  g_autoptr (CanvasDiagram) diagram = canvas_diagram_new ();

  adw_init ();
  GtkWidget *window = gtk_window_new ();
  gtk_widget_realize (window);

  do
    add_material (document);
  while (inlay_document_get_n_nodes (document) < n_nodes);

  take_lap ();
  canvas_diagram_update (diagram, document);
  g_print ("%u nodes and %u wires, placed in %.1f ms; %s\n", diagram->cards->len,
           diagram->wires->len, take_lap (),
           G_OBJECT_TYPE_NAME (gtk_native_get_renderer (GTK_NATIVE (window))));
  canvas_edit_pin_positions (document, diagram);
  g_print (" zoom motion      build   worst  render   ratio (ms)\n");
  for (guint i = 0; i < G_N_ELEMENTS (zooms); i++)
    compare (window, document, diagram, zooms[i]);

  gtk_window_destroy (GTK_WINDOW (window));
  return 0;
}
