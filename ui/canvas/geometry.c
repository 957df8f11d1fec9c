#include "ui/canvas/geometry.h"

#include <math.h>

/* Pixels kept clear along the widget's edges when something is brought into view. */
#define VIEW_MARGIN 24.0

gboolean
canvas_box_contains (CanvasBox box, CanvasPoint point)
{
  return point.x >= box.x && point.x <= box.x + box.width && point.y >= box.y &&
         point.y <= box.y + box.height;
}

gboolean
canvas_box_encloses (CanvasBox box, CanvasBox inner)
{
  return canvas_box_contains (box, canvas_box_origin (inner)) &&
         canvas_box_contains (box, (CanvasPoint){ inner.x + inner.width, inner.y + inner.height });
}

CanvasBox
canvas_box_union (CanvasBox a, CanvasBox b)
{
  CanvasPoint low = { MIN (a.x, b.x), MIN (a.y, b.y) };
  CanvasPoint high = { MAX (a.x + a.width, b.x + b.width), MAX (a.y + a.height, b.y + b.height) };

  return canvas_box_between (low, high);
}

double
canvas_point_distance (CanvasPoint a, CanvasPoint b)
{
  return hypot (a.x - b.x, a.y - b.y);
}

/* How far the Bézier's control points stand from its ends. A wire that runs backwards needs more
 * to clear its cards. */
static double
curve_get_reach (CanvasCurve curve)
{
  double run = curve.end.x - curve.start.x;
  double rise = fabs (curve.end.y - curve.start.y);
  double turning_room = MIN (rise / 2, 44);

  return run >= 0 ? MAX (run / 2, turning_room) : turning_room + MIN (-run * 0.6, 180);
}

/* How far the control points hang below the ends. A level wire that runs backwards would otherwise
 * fold flat on itself. */
static double
curve_get_sag (CanvasCurve curve)
{
  double backwards = CLAMP (curve.start.x - curve.end.x, 0, 200);

  return backwards * MAX (0.7 - fabs (curve.end.y - curve.start.y) / 250, 0);
}

CanvasBox
canvas_curve_get_bounds (CanvasCurve curve)
{
  CanvasBox bounds = canvas_box_between (curve.start, curve.end);
  double reach = curve_get_reach (curve);

  if (reach > curve.end.x - curve.start.x) {
    bounds.x -= reach;
    bounds.width += 2 * reach;
    bounds.height += curve_get_sag (curve);
  }
  return bounds;
}

guint
canvas_curve_flatten (CanvasCurve curve, double scale, CanvasPoint points[CANVAS_CURVE_MAX_POINTS])
{
  double reach = curve_get_reach (curve);
  double sag = curve_get_sag (curve);
  double run = curve.end.x - curve.start.x;
  double rise = curve.end.y - curve.start.y;
  /* A chord strays from a cubic by at most 3/4 of the control polygon's second difference, over
   * the square of the number of chords. This many keep that below a quarter of a pixel. */
  double bend = (fabs (run - 3 * reach) + fabs (rise) + sag) * scale;
  guint n_chords = MIN (1 + sqrt (3 * bend), CANVAS_CURVE_MAX_POINTS - 1);

  for (guint i = 0; i <= n_chords; i++) {
    double t = (double) i / n_chords;
    double ease = t * t * (3 - 2 * t);

    points[i].x = curve.start.x + run * ease + 3 * reach * t * (1 - t) * (1 - 2 * t);
    points[i].y = curve.start.y + rise * ease + 3 * sag * t * (1 - t);
  }
  return n_chords + 1;
}

static double
get_distance_to_chord (CanvasPoint a, CanvasPoint b, CanvasPoint point)
{
  CanvasPoint run = canvas_point_subtract (b, a);
  double along = ((point.x - a.x) * run.x + (point.y - a.y) * run.y) /
                 MAX (run.x * run.x + run.y * run.y, 1e-9);

  along = CLAMP (along, 0, 1);
  return canvas_point_distance (point, (CanvasPoint){ a.x + along * run.x, a.y + along * run.y });
}

double
canvas_curve_get_distance (CanvasCurve curve, CanvasPoint point, double limit)
{
  CanvasPoint points[CANVAS_CURVE_MAX_POINTS];

  if (!canvas_box_contains (canvas_box_grow (canvas_curve_get_bounds (curve), limit), point))
    return limit;

  guint n_points = canvas_curve_flatten (curve, 1, points);
  for (guint i = 1; i < n_points; i++)
    limit = fmin (limit, get_distance_to_chord (points[i - 1], points[i], point));
  return limit;
}

static gboolean
line_parts (CanvasPoint a, CanvasPoint b, CanvasPoint p, CanvasPoint q)
{
  double side_p = (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);
  double side_q = (b.x - a.x) * (q.y - a.y) - (b.y - a.y) * (q.x - a.x);

  return (side_p > 0) != (side_q > 0);
}

gboolean
canvas_curve_crosses (CanvasCurve curve, CanvasPoint a, CanvasPoint b)
{
  CanvasPoint points[CANVAS_CURVE_MAX_POINTS];

  if (!canvas_box_overlaps (canvas_box_grow (canvas_curve_get_bounds (curve), 1),
                            canvas_box_between (a, b)))
    return FALSE;

  guint n_points = canvas_curve_flatten (curve, 1, points);
  for (guint i = 1; i < n_points; i++)
    if (line_parts (a, b, points[i - 1], points[i]) && line_parts (points[i - 1], points[i], a, b))
      return TRUE;
  return FALSE;
}

CanvasPoint
canvas_view_to_widget (const CanvasView *view, CanvasPoint point)
{
  return (CanvasPoint){ point.x * view->zoom + view->offset.x,
                        point.y * view->zoom + view->offset.y };
}

CanvasPoint
canvas_view_to_graph (const CanvasView *view, CanvasPoint point)
{
  return (CanvasPoint){ (point.x - view->offset.x) / view->zoom,
                        (point.y - view->offset.y) / view->zoom };
}

CanvasBox
canvas_view_box_to_widget (const CanvasView *view, CanvasBox box)
{
  CanvasPoint origin = canvas_view_to_widget (view, canvas_box_origin (box));

  return (CanvasBox){ origin.x, origin.y, box.width * view->zoom, box.height * view->zoom };
}

CanvasBox
canvas_view_get_visible (const CanvasView *view)
{
  CanvasPoint origin = canvas_view_to_graph (view, (CanvasPoint){ 0, 0 });

  return (CanvasBox){ origin.x, origin.y, view->width / view->zoom, view->height / view->zoom };
}

/* Pans so that @point, of the graph, is at @place in the widget. */
static void
view_pin (CanvasView *view, CanvasPoint point, CanvasPoint place)
{
  view->offset = (CanvasPoint){ place.x - point.x * view->zoom, place.y - point.y * view->zoom };
}

void
canvas_view_zoom_about (CanvasView *view, CanvasPoint anchor, double zoom)
{
  CanvasPoint point = canvas_view_to_graph (view, anchor);

  view->zoom = zoom;
  view_pin (view, point, anchor);
}

void
canvas_view_fit (CanvasView *view, CanvasBox box)
{
  double across = MAX (view->width - 2 * VIEW_MARGIN, 1) / MAX (box.width, 1);
  double down = MAX (view->height - 2 * VIEW_MARGIN, 1) / MAX (box.height, 1);

  view->zoom = fmin (fmin (across, down), 1);
  view_pin (view, canvas_box_middle (box), (CanvasPoint){ view->width / 2, view->height / 2 });
}

static double
shift_into (double start, double length, double room)
{
  if (start >= 0 && start + length <= room)
    return 0;
  return MAX (MIN (room - VIEW_MARGIN - (start + length), 0), VIEW_MARGIN - start);
}

void
canvas_view_reveal (CanvasView *view, CanvasBox box)
{
  CanvasBox shown = canvas_view_box_to_widget (view, box);

  view->offset.x += shift_into (shown.x, shown.width, view->width);
  view->offset.y += shift_into (shown.y, shown.height, view->height);
}
