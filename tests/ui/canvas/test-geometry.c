#include <math.h>

#include "tests/ui/canvas/fixture.h"

static void
test_zoom_keeps_anchor (void)
{
  CanvasView view = { { 30, -10 }, 0.5, 800, 600 };

  assert_point (canvas_view_to_graph (&view, (CanvasPoint){ 130, 90 }), 200, 200);
  canvas_view_zoom_about (&view, (CanvasPoint){ 130, 90 }, 2);
  assert_point (view.offset, -270, -310);
  assert_point (canvas_view_to_widget (&view, (CanvasPoint){ 200, 200 }), 130, 90);
}

static void
test_fit (void)
{
  CanvasView view = { .zoom = 1, .width = 848, .height = 648 };

  /* 800 by 600 are left inside the margins. */
  canvas_view_fit (&view, (CanvasBox){ -1000, 0, 1600, 400 });
  g_assert_cmpfloat (view.zoom, ==, 0.5);
  assert_point (canvas_view_to_widget (&view, (CanvasPoint){ -1000, 200 }), 24, 324);

  canvas_view_fit (&view, (CanvasBox){ 0, 0, 10, 10 });
  g_assert_cmpfloat (view.zoom, ==, 1);

  view.width = view.height = 0;
  canvas_view_fit (&view, (CanvasBox){ 0, 0, 0, 0 });
  g_assert_cmpfloat (view.zoom, >, 0);
}

static void
test_reveal (void)
{
  CanvasView view = { .zoom = 1, .width = 400, .height = 300 };

  canvas_view_reveal (&view, (CanvasBox){ 5, 5, 100, 100 });
  assert_point (view.offset, 0, 0);

  canvas_view_reveal (&view, (CanvasBox){ 500, -50, 100, 100 });
  assert_point (view.offset, -224, 74);

  /* Too tall: its header shows. */
  view.offset = (CanvasPoint){ 0, 0 };
  canvas_view_reveal (&view, (CanvasBox){ 50, 1000, 100, 900 });
  assert_point (view.offset, 0, -976);
}

static void
test_curve_stays_in_bounds (void)
{
  for (int x = -600; x <= 600; x += 25) {
    for (int y = -600; y <= 600; y += 75) {
      CanvasCurve curve = { { 0, 0 }, { x, y } };
      CanvasBox bounds = canvas_box_grow (canvas_curve_get_bounds (curve), 1e-9);
      CanvasPoint points[CANVAS_CURVE_MAX_POINTS];
      guint count = canvas_curve_flatten (curve, 3, points);

      assert_point (points[0], 0, 0);
      assert_point (points[count - 1], x, y);
      for (guint i = 0; i < count; i++)
        g_assert_true (canvas_box_contains (bounds, points[i]));
    }
  }
}

static void
test_curve_crosses (void)
{
  CanvasCurve slope = { { 0, 0 }, { 200, 100 } };
  CanvasCurve level = { { 0, 0 }, { 200, 0 } };

  /* By symmetry it passes through (100, 50). */
  g_assert_true (canvas_curve_crosses (slope, (CanvasPoint){ 100, 48 }, (CanvasPoint){ 100, 52 }));
  g_assert_false (canvas_curve_crosses (slope, (CanvasPoint){ 100, 0 }, (CanvasPoint){ 100, 48 }));
  g_assert_false (canvas_curve_crosses (slope, (CanvasPoint){ 10, 90 }, (CanvasPoint){ 60, 60 }));
  g_assert_true (canvas_curve_crosses (level, (CanvasPoint){ 50, -5 }, (CanvasPoint){ 50, 5 }));
  g_assert_false (canvas_curve_crosses (level, (CanvasPoint){ 201, -5 }, (CanvasPoint){ 201, 5 }));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/canvas/view/zoom-keeps-anchor", test_zoom_keeps_anchor);
  g_test_add_func ("/canvas/view/fit", test_fit);
  g_test_add_func ("/canvas/view/reveal", test_reveal);
  g_test_add_func ("/canvas/curve/stays-in-bounds", test_curve_stays_in_bounds);
  g_test_add_func ("/canvas/curve/crosses", test_curve_crosses);
  return g_test_run ();
}
