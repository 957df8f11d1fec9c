#include "core/assets/image/svg/contours.h"

#include <math.h>

/* How far a polygon may stray from its curve, in texels. */
#define TOLERANCE 0.004
#define MAX_STEPS 4096

typedef InlayPathPoint Point;

typedef struct {
  const InlayPen *pen;
  /* In the path's units. */
  double tolerance;
  GPtrArray *contours;
  gint64 budget;
} Tracer;

static GArray *
new_line (void)
{
  return g_array_new (FALSE, FALSE, sizeof (Point));
}

static Point
point_at (const GArray *line, guint index)
{
  return g_array_index (line, Point, index % line->len);
}

static double
distance (Point a, Point b)
{
  return hypot (b.x - a.x, b.y - a.y);
}

static Point
direction (Point from, Point to)
{
  const double length = distance (from, to);

  return (Point){ (to.x - from.x) / length, (to.y - from.y) / length, FALSE };
}

/* Goes @ahead along the unit vector @way, and @aside across it. */
static Point
move (Point from, Point way, double ahead, double aside)
{
  return (Point){ from.x + way.x * ahead + way.y * aside, from.y + way.y * ahead - way.x * aside,
                  FALSE };
}

/* Leaves out a repeated point, so that every segment has a direction. */
static void
add (Tracer *self, GArray *line, Point point)
{
  if (line->len > 0 && distance (point_at (line, line->len - 1), point) < 1e-6 * self->tolerance)
    g_array_index (line, Point, line->len - 1).is_smooth &= point.is_smooth;
  else if (--self->budget > 0)
    g_array_append_val (line, point);
}

static guint
count_steps (double steps)
{
  return (guint) fmin (fmax (ceil (steps), 1), MAX_STEPS);
}

static void
add_curve_point (Tracer *self, GArray *line, const Point p[4], double t)
{
  const double s = 1 - t;
  const double weights[] = { s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t };
  Point sum = { 0, 0, t < 1 };

  for (guint i = 0; i < 4; i++) {
    sum.x += weights[i] * p[i].x;
    sum.y += weights[i] * p[i].y;
  }
  add (self, line, sum);
}

static void
add_curve (Tracer *self, GArray *line, const Point p[4])
{
  const double bend = fmax (hypot (p[0].x - 2 * p[1].x + p[2].x, p[0].y - 2 * p[1].y + p[2].y),
                            hypot (p[1].x - 2 * p[2].x + p[3].x, p[1].y - 2 * p[2].y + p[3].y));
  const guint steps = count_steps (sqrt (0.75 * bend / self->tolerance));
  /* Caps and joins follow the tangent, which a very short chord at each end gives them. */
  const double nudge = 0.01 / steps;

  if (self->pen != NULL)
    add_curve_point (self, line, p, nudge);
  for (guint i = 1; i < steps; i++)
    add_curve_point (self, line, p, (double) i / steps);
  if (self->pen != NULL)
    add_curve_point (self, line, p, 1 - nudge);
  add_curve_point (self, line, p, 1);
}

/* Starts beside @centre, where the pen's edge is when it heads @way. */
static void
add_arc (Tracer *self, GArray *contour, Point centre, Point way, double angle)
{
  const double radius = self->pen->width / 2;
  const guint steps = count_steps (angle * sqrt (radius / (8 * self->tolerance)));

  for (guint i = 0; i <= steps; i++) {
    const double turned = angle * i / steps;

    add (self, contour, move (centre, way, radius * sin (turned), radius * cos (turned)));
  }
}

static void
add_join (Tracer *self, GArray *contour, Point before, Point corner, Point after)
{
  const InlayPen *pen = self->pen;
  const double radius = pen->width / 2;
  const Point in = direction (before, corner);
  const Point out = direction (corner, after);
  const double angle = atan2 (in.x * out.y - in.y * out.x, in.x * out.x + in.y * out.y);
  const double reach = radius * tan (angle / 2);
  const double miter = 1 / cos (angle / 2);
  const cairo_line_join_t join = corner.is_smooth ? CAIRO_LINE_JOIN_ROUND : pen->join;
  const gboolean is_inner = angle < 0;
  const gboolean edges_meet =
      is_inner ? -2 * reach < fmin (distance (before, corner), distance (corner, after))
               : radius * (miter - 1) < self->tolerance ||
                     (join == CAIRO_LINE_JOIN_MITER && miter <= pen->miter_limit);

  if (edges_meet) {
    add (self, contour, move (corner, in, reach, radius));
  } else if (!is_inner && join == CAIRO_LINE_JOIN_ROUND) {
    add_arc (self, contour, corner, in, angle);
  } else {
    add (self, contour, move (corner, in, 0, radius));
    /* By way of the corner, short segments overlap without leaving a hole. */
    if (is_inner)
      add (self, contour, corner);
    add (self, contour, move (corner, out, 0, radius));
  }
}

static void
add_cap (Tracer *self, GArray *contour, Point end, Point way)
{
  const double radius = self->pen->width / 2;
  const double ahead = self->pen->cap == CAIRO_LINE_CAP_SQUARE ? radius : 0;

  if (self->pen->cap == CAIRO_LINE_CAP_ROUND) {
    add_arc (self, contour, end, way, G_PI);
  } else {
    add (self, contour, move (end, way, ahead, radius));
    add (self, contour, move (end, way, ahead, -radius));
  }
}

static GArray *
start_contour (Tracer *self)
{
  GArray *contour = new_line ();

  g_ptr_array_add (self->contours, contour);
  return contour;
}

/* Goes out along one side of @line, and back along the other. */
static void
stroke (Tracer *self, const GArray *line, gboolean is_closed)
{
  const guint n = line->len;
  GArray *contour = NULL;

  for (guint side = 0; side < 2 && n > 1; side++) {
    const guint stride = side == 0 ? 1 : n - 1;
    guint at = side == 0 ? 0 : n - 1;

    if (side == 0 || is_closed)
      contour = start_contour (self);
    for (guint i = 0; i < (is_closed ? n : n - 2); i++, at = (at + stride) % n)
      add_join (self, contour, point_at (line, at), point_at (line, at + stride),
                point_at (line, at + 2 * stride));
    if (!is_closed)
      add_cap (self, contour, point_at (line, at + stride),
               direction (point_at (line, at), point_at (line, at + stride)));
  }
}

/* A line of no length still has caps, which face @way. */
static void
stroke_open (Tracer *self, GArray *line, Point way)
{
  if (line->len == 1 && self->pen->cap != CAIRO_LINE_CAP_BUTT)
    add (self, line, move (point_at (line, 0), way, 0.01 * self->tolerance, 0));
  stroke (self, line, FALSE);
}

static double
dash_length (const InlayPen *pen, guint index)
{
  return g_array_index (pen->dashes, double, index % pen->dashes->len);
}

/* Returns which dash or gap a line starts in, and how much of it is @left. */
static guint
find_first_dash (const InlayPen *pen, double *left)
{
  double period = 0;
  guint index = 0;

  for (guint i = 0; i < 2 * pen->dashes->len; i++)
    period += dash_length (pen, i);

  double offset = pen->dash_offset - period * floor (pen->dash_offset / period);

  while (offset > 0 && offset >= dash_length (pen, index) && index < 2 * pen->dashes->len)
    offset -= dash_length (pen, index++);
  *left = dash_length (pen, index) - offset;
  return index;
}

static void
stroke_dashes (Tracer *self, const GArray *line, gboolean is_closed)
{
  double left;
  guint index = find_first_dash (self->pen, &left);
  /* Round a closed line, the last dash runs on into the first. */
  gboolean keeps_first = is_closed && index % 2 == 0;
  g_autoptr (GArray) first = new_line ();
  g_autoptr (GArray) dash = new_line ();
  Point way = { 1, 0, FALSE };

  add (self, dash, point_at (line, 0));
  for (guint i = 0; i < line->len - !is_closed; i++) {
    const Point from = point_at (line, i);
    const Point to = point_at (line, i + 1);
    const double length = distance (from, to);

    way = direction (from, to);
    while (left < length && --self->budget > 0) {
      add (self, dash, move (from, way, left, 0));
      if (keeps_first)
        g_array_append_vals (first, dash->data, dash->len);
      else if (index % 2 == 0)
        stroke_open (self, dash, way);
      keeps_first = FALSE;
      g_array_set_size (dash, 0);
      add (self, dash, move (from, way, left, 0));
      left += dash_length (self->pen, ++index);
    }
    left -= length;
    add (self, dash, to);
  }

  if (index % 2 != 0)
    g_array_set_size (dash, 0);
  for (guint i = 0; i < first->len; i++)
    add (self, dash, point_at (first, i));
  if (keeps_first)
    stroke (self, line, TRUE);
  else
    stroke_open (self, dash, way);
}

/* Empties @line. */
static void
finish_line (Tracer *self, GArray *line, gboolean is_closed)
{
  if (is_closed && line->len > 1 &&
      distance (point_at (line, 0), point_at (line, line->len - 1)) < 1e-6 * self->tolerance)
    g_array_set_size (line, line->len - 1);

  if (self->pen == NULL)
    g_array_append_vals (start_contour (self), line->data, line->len);
  else if (line->len > 1 && self->pen->dashes->len > 0)
    stroke_dashes (self, line, is_closed);
  else if (line->len > 1)
    stroke (self, line, is_closed);
  else if (self->pen->cap == CAIRO_LINE_CAP_ROUND)
    stroke_open (self, line, (Point){ 1, 0, FALSE });
  g_array_set_size (line, 0);
}

void
inlay_read_numbers (const char **text, guint limit, GArray *numbers)
{
  for (guint i = 0; i < limit; i++) {
    char *end;

    *text += strspn (*text, " ,%\t\r\n");

    const double number = g_ascii_strtod (*text, &end);

    if (end == *text || !isfinite (number))
      return;
    g_array_append_val (numbers, number);
    *text = end;
  }
}

static gboolean
trace (Tracer *self, const char *data)
{
  g_autoptr (GArray) line = new_line ();
  g_autoptr (GArray) numbers = g_array_new (FALSE, FALSE, sizeof (double));
  Point p[4] = { 0 };

  for (data += strspn (data, " "); *data != '\0' && self->budget > 0; data += strspn (data, " ")) {
    const char command = *data++;
    const guint n_points = command == 'C' ? 3 : command != 'Z';

    g_array_set_size (numbers, 0);
    inlay_read_numbers (&data, 2 * n_points, numbers);
    if (strchr ("MLCZ", command) == NULL || numbers->len != 2 * n_points)
      return FALSE;
    for (gsize i = 0; i < n_points; i++)
      p[i + 1] = (Point){ g_array_index (numbers, double, 2 * i),
                          g_array_index (numbers, double, 2 * i + 1), FALSE };

    if (command != 'M' && line->len == 0)
      add (self, line, p[0]);
    if (command == 'C')
      add_curve (self, line, p);
    else if (command == 'L')
      add (self, line, p[1]);
    else if (line->len > 0)
      finish_line (self, line, command == 'Z');
    p[0] = p[n_points];
  }
  if (line->len > 0)
    finish_line (self, line, FALSE);
  return self->budget > 0;
}

GPtrArray *
inlay_contours_from_path (const char *data, const InlayPen *pen, const cairo_matrix_t *to_texels,
                          gint64 *budget)
{
  const cairo_matrix_t *m = to_texels;
  const double stretch =
      (hypot (m->xx + m->yy, m->yx - m->xy) + hypot (m->xx - m->yy, m->yx + m->xy)) / 2;
  g_autoptr (GPtrArray) contours = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  Tracer tracer = { pen, TOLERANCE / stretch, contours, *budget };

  if (!isnormal (stretch) || !trace (&tracer, data))
    return NULL;
  *budget = tracer.budget;
  for (guint i = 0; i < contours->len; i++) {
    GArray *contour = contours->pdata[i];

    for (guint j = 0; j < contour->len; j++) {
      Point *point = &g_array_index (contour, Point, j);

      cairo_matrix_transform_point (m, &point->x, &point->y);
      if (!isfinite (point->x + point->y))
        return NULL;
    }
  }
  return g_steal_pointer (&contours);
}

InlayPathBounds
inlay_contours_find_bounds (const GPtrArray *contours)
{
  InlayPathBounds box = { INFINITY, INFINITY, -INFINITY, -INFINITY };

  for (guint i = 0; i < contours->len; i++) {
    const GArray *contour = contours->pdata[i];

    for (guint j = 0; j < contour->len; j++) {
      const InlayPathPoint at = g_array_index (contour, InlayPathPoint, j);

      box = (InlayPathBounds){ fmin (box.left, at.x), fmin (box.top, at.y), fmax (box.right, at.x),
                               fmax (box.bottom, at.y) };
    }
  }
  return box;
}

gboolean
inlay_contours_frame (const GPtrArray *frame, const GPtrArray *contours, InlayPathBounds page)
{
  const GArray *corners = frame->len > 0 ? frame->pdata[0] : NULL;

  if (corners == NULL || corners->len > 5)
    return FALSE;
  for (guint i = 1; i < frame->len; i++) {
    if (((const GArray *) frame->pdata[i])->len > 1)
      return FALSE;
  }
  for (guint i = 0, last = corners->len - 1; i < corners->len; last = i++) {
    const InlayPathPoint *points = (gconstpointer) corners->data;

    if (points[i].x != points[last].x && points[i].y != points[last].y)
      return FALSE;
  }

  const InlayPathBounds outer = inlay_contours_find_bounds (frame);
  const InlayPathBounds inner = inlay_contours_find_bounds (contours);

  return outer.left <= fmax (inner.left, page.left) && outer.top <= fmax (inner.top, page.top) &&
         outer.right >= fmin (inner.right, page.right) &&
         outer.bottom >= fmin (inner.bottom, page.bottom);
}
