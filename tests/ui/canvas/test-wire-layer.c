#include "ui/canvas/wire-layer.h"

#define WIDTH 600
#define HEIGHT 400

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CanvasWireLayer, canvas_wire_layer_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (cairo_surface_t, cairo_surface_destroy)

static const CanvasView life_size = { { 300, 200 }, 1, WIDTH, HEIGHT };
static const CanvasStrand level = { { { -280, 0 }, { 280, 0 } }, { 1, 0, 0, 1 } };
static const CanvasStrand rising = { { { -270, 150 }, { -20, -150 } }, { 0, 1, 0, 1 } };
static const CanvasStrand looping = { { { 200, -100 }, { 50, -90 } }, { 0, 0, 1, 1 } };

static void
set_strands (CanvasWireLayer *layer, CanvasStrand first, CanvasStrand second)
{
  GArray *strands = g_array_new (FALSE, FALSE, sizeof (CanvasStrand));

  g_array_append_val (strands, first);
  g_array_append_val (strands, second);
  canvas_wire_layer_set_strands (layer, strands);
}

/* With no time to spare. */
static cairo_surface_t *
draw (CanvasWireLayer *layer, const CanvasView *view, gboolean *complete)
{
  GtkSnapshot *snapshot = gtk_snapshot_new ();
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, WIDTH, HEIGHT);
  cairo_t *cr = cairo_create (surface);

  *complete = canvas_wire_layer_snapshot (layer, snapshot, view, 1, 0);

  g_autoptr (GskRenderNode) node = gtk_snapshot_free_to_node (snapshot);
  gsk_render_node_draw (node, cr);
  cairo_destroy (cr);
  cairo_surface_flush (surface);
  return surface;
}

static guint32
get_pixel (cairo_surface_t *surface, int x, int y)
{
  return ((const guint32 *) cairo_image_surface_get_data (surface))[y * WIDTH + x];
}

static void
assert_as_if_new (cairo_surface_t *picture, const CanvasView *view, CanvasStrand first,
                  CanvasStrand second)
{
  g_autoptr (CanvasWireLayer) layer = canvas_wire_layer_new ();
  gboolean complete;

  set_strands (layer, first, second);

  g_autoptr (cairo_surface_t) expected = draw (layer, view, &complete);
  g_assert_true (complete);
  g_assert_cmpmem (cairo_image_surface_get_data (picture), WIDTH * HEIGHT * 4,
                   cairo_image_surface_get_data (expected), WIDTH * HEIGHT * 4);
}

/* The level wire runs along the border between two rows of tiles, and through four columns. */
static void
test_no_seams (void)
{
  g_autoptr (CanvasWireLayer) layer = canvas_wire_layer_new ();
  gboolean complete;

  set_strands (layer, looping, level);

  g_autoptr (cairo_surface_t) picture = draw (layer, &life_size, &complete);
  for (int x = 22; x < 578; x++) {
    g_assert_cmphex (get_pixel (picture, x, 199), ==, 0xffff0000);
    g_assert_cmphex (get_pixel (picture, x, 200), ==, 0xffff0000);
    g_assert_cmphex (get_pixel (picture, x, 203), ==, 0);
  }
}

static void
test_change_leaves_no_trace (void)
{
  g_autoptr (CanvasWireLayer) layer = canvas_wire_layer_new ();
  gboolean complete;

  set_strands (layer, level, looping);
  cairo_surface_destroy (draw (layer, &life_size, &complete));
  set_strands (layer, level, rising);

  g_autoptr (cairo_surface_t) picture = draw (layer, &life_size, &complete);
  assert_as_if_new (picture, &life_size, level, rising);
}

static void
test_zoom_catches_up (void)
{
  g_autoptr (CanvasWireLayer) layer = canvas_wire_layer_new ();
  CanvasView closer = { { 300, 200 }, 2, WIDTH, HEIGHT };
  g_autoptr (cairo_surface_t) picture = NULL;
  gboolean complete;

  set_strands (layer, rising, level);
  cairo_surface_destroy (draw (layer, &life_size, &complete));

  /* A tile a frame, of eight. The wire is there all the while. */
  for (int frame = 1; frame <= 8; frame++) {
    g_clear_pointer (&picture, cairo_surface_destroy);
    picture = draw (layer, &closer, &complete);
    g_assert_cmpint (complete, ==, frame == 8);
    g_assert_cmphex (get_pixel (picture, 500, 200), ==, 0xffff0000);
  }
  assert_as_if_new (picture, &closer, rising, level);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  /* Without a display there is no gtk_init() to register these. */
  g_type_ensure (GSK_TYPE_CONTAINER_NODE);
  g_test_add_func ("/canvas/wires/no-seams", test_no_seams);
  g_test_add_func ("/canvas/wires/change-leaves-no-trace", test_change_leaves_no_trace);
  g_test_add_func ("/canvas/wires/zoom-catches-up", test_zoom_catches_up);
  return g_test_run ();
}
