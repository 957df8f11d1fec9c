/* Points, boxes, the shape of a wire, and the view. Graph units are pixels at a zoom of 1, with y
 * downwards; they are what a document's layout holds. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef struct {
  double x;
  double y;
} CanvasPoint;

typedef struct {
  double x;
  double y;
  double width;
  double height;
} CanvasBox;

static inline CanvasPoint
canvas_point_add (CanvasPoint a, CanvasPoint b)
{
  return (CanvasPoint){ a.x + b.x, a.y + b.y };
}

static inline CanvasPoint
canvas_point_subtract (CanvasPoint a, CanvasPoint b)
{
  return (CanvasPoint){ a.x - b.x, a.y - b.y };
}

static inline CanvasPoint
canvas_box_origin (CanvasBox box)
{
  return (CanvasPoint){ box.x, box.y };
}

static inline CanvasBox
canvas_box_at (CanvasBox box, CanvasPoint origin)
{
  return (CanvasBox){ origin.x, origin.y, box.width, box.height };
}

static inline CanvasBox
canvas_box_grow (CanvasBox box, double margin)
{
  return (CanvasBox){ box.x - margin, box.y - margin, box.width + 2 * margin,
                      box.height + 2 * margin };
}

/* The box that has these two opposite corners. */
static inline CanvasBox
canvas_box_between (CanvasPoint a, CanvasPoint b)
{
  return (CanvasBox){ MIN (a.x, b.x), MIN (a.y, b.y), ABS (a.x - b.x), ABS (a.y - b.y) };
}

/* Boxes that only touch do not overlap. */
static inline gboolean
canvas_box_overlaps (CanvasBox a, CanvasBox b)
{
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

static inline CanvasPoint
canvas_box_middle (CanvasBox box)
{
  return (CanvasPoint){ box.x + box.width / 2, box.y + box.height / 2 };
}

gboolean canvas_box_encloses (CanvasBox box, CanvasBox inner);
gboolean canvas_box_contains (CanvasBox box, CanvasPoint point);
CanvasBox canvas_box_union (CanvasBox a, CanvasBox b);
double canvas_point_distance (CanvasPoint a, CanvasPoint b);

/* A wire's path: it leaves an output and enters an input heading right. */
typedef struct {
  CanvasPoint start;
  CanvasPoint end;
} CanvasCurve;

#define CANVAS_CURVE_MAX_POINTS 65

/* Holds the whole curve, with room to spare if it doubles back. */
CanvasBox canvas_curve_get_bounds (CanvasCurve curve);
/* Fills @points with a polyline that looks smooth at @scale pixels to the unit, and returns how
 * many points it has. */
guint canvas_curve_flatten (CanvasCurve curve, double scale,
                            CanvasPoint points[CANVAS_CURVE_MAX_POINTS]);
/* How far @point is from it; or @limit, if it is no nearer than that. */
double canvas_curve_get_distance (CanvasCurve curve, CanvasPoint point, double limit);
/* Whether the straight stroke from @a to @b crosses it. */
gboolean canvas_curve_crosses (CanvasCurve curve, CanvasPoint a, CanvasPoint b);

/* widget = graph * zoom + offset */
typedef struct {
  CanvasPoint offset;
  double zoom;
  /* Of the widget. */
  double width;
  double height;
} CanvasView;

#define CANVAS_MAX_ZOOM 3.0

CanvasPoint canvas_view_to_widget (const CanvasView *view, CanvasPoint point);
CanvasPoint canvas_view_to_graph (const CanvasView *view, CanvasPoint point);
CanvasBox canvas_view_box_to_widget (const CanvasView *view, CanvasBox box);
/* The part of the graph that is in view. */
CanvasBox canvas_view_get_visible (const CanvasView *view);
/* What is at @anchor, in the widget, stays there. */
void canvas_view_zoom_about (CanvasView *view, CanvasPoint anchor, double zoom);
/* Centres @box and shows all of it, but no larger than life. */
void canvas_view_fit (CanvasView *view, CanvasBox box);
/* Pans as little as shows @box, or its top left if it is too large. */
void canvas_view_reveal (CanvasView *view, CanvasBox box);

G_END_DECLS
