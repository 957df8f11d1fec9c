/* Times the canvas's frames in a 1600 × 900 view of a graph of about 2,000 nodes. "Build" is the
 * canvas's own work; "render" is what GTK's renderer then takes, which GSK_RENDERER chooses.
 *
 *   bench-canvas [NUMBER OF NODES]
 */
#include <adwaita.h>
#include <math.h>

#include "core/graph/commands.h"
#include "nodes/nodes.h"
#include "ui/canvas/painter.h"

#define N_FRAMES 48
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

static void
print_times (double times[N_FRAMES])
{
  qsort (times, N_FRAMES, sizeof *times, compare_times);
  g_print (" %7.2f %7.2f", times[N_FRAMES / 2], times[N_FRAMES - 1]);
}

static double
take_lap (GTimer *timer)
{
  double milliseconds = 1000 * g_timer_elapsed (timer, NULL);

  g_timer_start (timer);
  return milliseconds;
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

static void
measure (GtkWidget *window, InlayDocument *document, CanvasDiagram *diagram, double zoom,
         Motion motion)
{
  CanvasPainter *painter = canvas_painter_new (window);
  /* Decals come first by name, and this is the middle one. */
  CanvasCard *card = canvas_diagram_get_card (diagram, diagram->cards->len / 13);
  const char *name = card->name;
  CanvasPoint move = { 0, 0 };
  CanvasFrame frame = { diagram, aim_view (diagram, card, zoom), .move = NULL };
  double build[N_FRAMES + 1], render[N_FRAMES + 1];
  g_autoptr (GTimer) timer = g_timer_new ();

  canvas_diagram_select_only (diagram, card);
  if (motion == DRAG_ALL)
    canvas_diagram_select_all (diagram, TRUE);

  /* The first frame fills the caches, and is not counted. */
  for (int i = 0; i <= N_FRAMES; i++) {
    g_timer_start (timer);
    if (motion == PAN) {
      frame.view.offset = canvas_point_add (frame.view.offset, (CanvasPoint){ 12, 5 });
    } else if (motion == ZOOM) {
      canvas_view_zoom_about (&frame.view, (CanvasPoint){ 800, 450 },
                              frame.view.zoom * (i < N_FRAMES / 2 ? 0.98 : 1.02));
    } else if (motion == EDIT) {
      inlay_document_set_input (document, name, "base_relief", inlay_value_number (i / 100.0));
      canvas_diagram_update (diagram, document);
    } else if (i > 0) {
      move = (CanvasPoint){ round (i * 6 / frame.view.zoom), round (i * 3 / frame.view.zoom) };
      frame.move = &move;
    }

    GtkSnapshot *snapshot = gtk_snapshot_new ();
    canvas_painter_paint (painter, snapshot, &frame);
    g_autoptr (GskRenderNode) node = gtk_snapshot_free_to_node (snapshot);
    build[i] = take_lap (timer);
    g_object_unref (gsk_renderer_render_texture (gtk_native_get_renderer (GTK_NATIVE (window)),
                                                 node, &GRAPHENE_RECT_INIT (0, 0, 1600, 900)));
    render[i] = take_lap (timer);
  }

  g_print ("%5.2f %-9s", aim_view (diagram, canvas_diagram_find_card (diagram, name), zoom).zoom,
           motion_names[motion]);
  print_times (build + 1);
  print_times (render + 1);
  g_print (" %7.2f\n", build[0]);
  canvas_painter_free (painter);
}

int
main (int argc, char **argv)
{
  const double zooms[] = { 1, 0.5, 0.25, 0 };
  guint64 n_nodes = argc > 1 ? g_ascii_strtoull (argv[1], NULL, 10) : 2000;
  g_autoptr (InlayDocument) document = inlay_document_new (inlay_nodes_get_registry ());
  g_autoptr (CanvasDiagram) diagram = canvas_diagram_new ();
  g_autoptr (GTimer) timer = g_timer_new ();

  adw_init ();
  GtkWidget *window = gtk_window_new ();
  gtk_widget_realize (window);

  do
    add_material (document);
  while (inlay_document_get_n_nodes (document) < n_nodes);

  g_timer_start (timer);
  canvas_diagram_update (diagram, document);
  g_print ("%u nodes and %u wires, placed in %.1f ms; %s\n", diagram->cards->len,
           diagram->wires->len, take_lap (timer),
           G_OBJECT_TYPE_NAME (gtk_native_get_renderer (GTK_NATIVE (window))));
  g_print (" zoom motion      build   worst  render   worst   first (ms)\n");
  for (guint i = 0; i < G_N_ELEMENTS (zooms); i++)
    for (Motion motion = 0; motion < N_MOTIONS; motion++)
      measure (window, document, diagram, zooms[i], motion);

  gtk_window_destroy (GTK_WINDOW (window));
  return 0;
}
