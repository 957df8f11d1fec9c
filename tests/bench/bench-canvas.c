/* bench-canvas NODES: builds the canvas's frames for a 1600 × 900 view of a graph of about so many
 * nodes, with thumbnails and the minimap. For each motion it prints the thread's own time for the
 * median frame at the worst zoom, and for the slowest frame; then the process's time for a whole
 * frame at life size, GTK's drawing included. It needs a display. */
#include <adwaita.h>
#include <math.h>

#include "core/graph/commands.h"
#include "nodes/nodes.h"
#include "tests/bench/timing.h"
#include "ui/canvas/edits.h"
#include "ui/canvas/painter.h"
#include "ui/common/renderer.h"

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

static const char *const motion_names[] = { "pan", "zoom", "drag-one", "drag-all", "edit" };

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

typedef struct {
  double median;
  double slowest;
} Times;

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

typedef struct {
  GtkWidget *window;
  InlayDocument *document;
  CanvasDiagram *diagram;
  CanvasGallery *gallery;
} Stage;

/* Raises @worst. The frames that fill the caches and make the thumbnails are not counted. */
static void
measure (const Stage *stage, double zoom, Motion motion, Times *worst)
{
  CanvasDiagram *diagram = stage->diagram;
  /* Decals come first by name, and this is the middle one. */
  CanvasCard *card = canvas_diagram_get_card (diagram, diagram->cards->len / 13);
  const char *name = card->name;
  CanvasPainter *painter = canvas_painter_new (stage->window, stage->gallery);
  CanvasFrame frame = { diagram, aim_view (diagram, card, zoom), .shows_minimap = TRUE };
  CanvasPoint move;
  double times[N_FRAMES];

  canvas_diagram_select_all (diagram, motion == DRAG_ALL);
  canvas_diagram_set_selected (diagram, card, TRUE);
  gsk_render_node_unref (paint (painter, &frame));
  while (!canvas_gallery_is_settled (stage->gallery))
    g_main_context_iteration (NULL, TRUE);

  for (int i = 0; i < N_FRAMES; i++) {
    const double start = timing_read (CLOCK_THREAD_CPUTIME_ID);

    advance (&frame, &move, motion, i);
    if (motion == EDIT) {
      inlay_document_set_input (stage->document, name, "base_relief",
                                inlay_value_number (i / 100.0));
      canvas_diagram_update (diagram, stage->document);
    }
    gsk_render_node_unref (paint (painter, &frame));
    times[i] = timing_read (CLOCK_THREAD_CPUTIME_ID) - start;
  }
  canvas_painter_free (painter);

  const double median = timing_median (times, N_FRAMES);

  *worst = (Times){ MAX (worst->median, median), MAX (worst->slowest, times[N_FRAMES - 1]) };
}

static double
time_whole_frame (const Stage *stage)
{
  const CanvasCard *card =
      canvas_diagram_get_card (stage->diagram, stage->diagram->cards->len / 13);
  GskRenderer *renderer = gtk_native_get_renderer (GTK_NATIVE (stage->window));
  CanvasPainter *painter = canvas_painter_new (stage->window, stage->gallery);
  CanvasFrame frame = { stage->diagram, aim_view (stage->diagram, card, 1), .shows_minimap = TRUE };
  double times[N_FRAMES];

  for (int i = 0; i < N_FRAMES; i++) {
    const double start = timing_read (CLOCK_PROCESS_CPUTIME_ID);

    advance (&frame, NULL, PAN, i);

    g_autoptr (GskRenderNode) node = paint (painter, &frame);

    g_object_unref (
        gsk_renderer_render_texture (renderer, node, &GRAPHENE_RECT_INIT (0, 0, 1600, 900)));
    times[i] = timing_read (CLOCK_PROCESS_CPUTIME_ID) - start;
  }
  canvas_painter_free (painter);
  return timing_median (times, N_FRAMES);
}

/* One for every fifth node, as if those were in view. */
static double
time_thumbnails (const Stage *stage)
{
  g_autoptr (InlayAssets) assets = inlay_assets_new ();
  CanvasGallery *gallery = canvas_gallery_new (stage->window, stage->document, NULL, assets);
  const double start = timing_read (CLOCK_MONOTONIC);

  canvas_gallery_begin_frame (gallery);
  for (guint i = 0; i < stage->diagram->cards->len; i += 5)
    canvas_gallery_ask (gallery, canvas_diagram_get_card (stage->diagram, i)->name);
  while (!canvas_gallery_is_settled (gallery))
    g_main_context_iteration (NULL, TRUE);
  canvas_gallery_free (gallery);
  return timing_read (CLOCK_MONOTONIC) - start;
}

int
main (int argc, char **argv)
{
  g_assert_cmpint (argc, ==, 2);
  adw_init ();
  inlay_choose_renderer (gdk_display_get_default ());

  const double zooms[] = { 1, 0.5, 0.25, 0 };
  g_autoptr (InlayAssets) assets = inlay_assets_new ();
  g_autoptr (InlayDocument) document = inlay_document_new (inlay_nodes_get_registry ());
  g_autoptr (CanvasDiagram) diagram = canvas_diagram_new ();
  Stage stage = { gtk_window_new (), document, diagram, NULL };

  gtk_widget_realize (stage.window);
  do
    add_material (document);
  while (inlay_document_get_n_nodes (document) < g_ascii_strtoull (argv[1], NULL, 10));
  canvas_diagram_update (diagram, document);
  canvas_edit_pin_positions (document, diagram);
  canvas_diagram_update (diagram, document);

  g_print ("thumbnails %g\n", time_thumbnails (&stage));
  stage.gallery = canvas_gallery_new (stage.window, document, NULL, assets);
  for (Motion motion = 0; motion < N_MOTIONS; motion++) {
    Times worst = { 0 };

    for (guint i = 0; i < G_N_ELEMENTS (zooms); i++)
      measure (&stage, zooms[i], motion, &worst);
    g_print ("%s %g %g\n", motion_names[motion], worst.median, worst.slowest);
  }
  g_print ("whole %g\n", time_whole_frame (&stage));
  canvas_gallery_free (stage.gallery);
  gtk_window_destroy (GTK_WINDOW (stage.window));
  return 0;
}
