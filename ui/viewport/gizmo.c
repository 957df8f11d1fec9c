#include "ui/viewport/gizmo.h"

#include "ui/session/edits.h"

/* In the widget's pixels. */
#define GRIP_RADIUS 4.0
#define GRIP_REACH 9.0
#define STALK_LENGTH 22.0
/* On a shorter edge, the middle grip would crowd the corners. */
#define SHORTEST_GRIPPED_EDGE 44.0

#define SNAP_DEGREES 15
#define SMALLEST_FACTOR 0.02

static const int grip_ways[INLAY_GRIP_TURN][2] = { { 1, 0 },  { 1, 1 },   { 0, 1 },  { -1, 1 },
                                                   { -1, 0 }, { -1, -1 }, { 0, -1 }, { 1, -1 } };

/* From -1 to 1 across the image, or up it. */
static double
measure (const InlayGizmo *self, InlayVec position, guint axis)
{
  return inlay_vec_dot (inlay_vec_sub (position, self->center), self->axes[axis]) /
         MAX (inlay_vec_dot (self->axes[axis], self->axes[axis]), 1e-30);
}

static double
rate (const InlayGizmo *self, InlayVec position, const int way[2])
{
  double rating = 0;

  for (guint axis = 0; axis < 2; axis++) {
    const double along = measure (self, position, axis);

    rating += way[axis] != 0 ? way[axis] * along : -2 * fabs (along);
  }
  return rating;
}

/* The point of a piece of the outline that is farthest in @way. */
static InlayVec
find_on_piece (const InlayGizmo *self, const InlayVec ends[2], const int way[2])
{
  if (way[0] != 0 && way[1] != 0)
    return ends[rate (self, ends[1], way) > rate (self, ends[0], way)];

  const double from = measure (self, ends[0], way[0] != 0),
               to = measure (self, ends[1], way[0] != 0);

  return inlay_vec_mad (inlay_vec_sub (ends[1], ends[0]),
                        from != to ? CLAMP (from / (from - to), 0, 1) : 0, ends[0]);
}

/* On the outline, so that it stays with the image where the surface curves away. */
static InlayVec
place_grip (const InlayGizmo *self, const int way[2])
{
  InlayVec best =
      inlay_vec_mad (self->axes[0], way[0], inlay_vec_mad (self->axes[1], way[1], self->center));
  double best_rating = 0;

  for (guint i = 0; i < self->outline->len; i += 2) {
    const InlayVec point = find_on_piece (self, &g_array_index (self->outline, InlayVec, i), way);
    const double rating = rate (self, point, way);

    if (rating > best_rating) {
      best = point;
      best_rating = rating;
    }
  }
  return best;
}

InlayGizmo *
inlay_gizmo_new (const InlayDocument *document, const InlayNode *space, const InlayScene *scene,
                 guint object)
{
  const InlayObject *placed = &scene->objects[object];
  InlayGizmo self = { .space = inlay_node_get_name (space), .object = object };

  if (!inlay_space_get_handles (document, space, placed->mesh, &self.handles))
    return NULL;

  g_autoptr (GArray) outline = inlay_space_trace_outline (document, space, placed->mesh);

  self.mesh = inlay_mesh_ref (placed->mesh);
  self.center = inlay_object_find_drawn (scene, placed, inlay_vec_load (self.handles.center));
  for (guint i = 0; i < 2; i++) {
    const InlayVec way = inlay_vec_load (i == 0 ? self.handles.right : self.handles.up);

    self.axes[i] =
        inlay_object_carry (placed->to_world, inlay_vec_scale (way, self.handles.size[i] / 2), 0);
    self.size[i] = 2 * inlay_vec_length (self.axes[i]);
  }
  self.outline = g_array_sized_new (FALSE, FALSE, sizeof (InlayVec), outline->len);
  for (guint i = 0; i < outline->len; i++) {
    const InlayVec point =
        inlay_object_find_drawn (scene, placed, inlay_vec_load (g_array_index (outline, vec3, i)));

    g_array_append_val (self.outline, point);
  }
  for (guint i = 0; i < INLAY_GRIP_TURN; i++)
    self.grips[i] = place_grip (&self, grip_ways[i]);
  return g_memdup2 (&self, sizeof self);
}

void
inlay_gizmo_free (InlayGizmo *self)
{
  inlay_mesh_unref (self->mesh);
  g_array_unref (self->outline);
  g_free (self);
}

/* Half of the image's width or height, as it is seen at the centre. */
static graphene_vec2_t
project_axis (const InlayGizmo *self, const InlaySight *sight, guint axis)
{
  graphene_point_t from, to;
  graphene_vec2_t result;

  inlay_sight_project (sight, self->center, &from);
  inlay_sight_project (sight, inlay_vec_mad (self->axes[axis], 0.1, self->center), &to);
  graphene_vec2_init (&result, 10 * (to.x - from.x), 10 * (to.y - from.y));
  return result;
}

gboolean
inlay_gizmo_locate (const InlayGizmo *self, const InlaySight *sight, InlayGrip grip,
                    graphene_point_t *at)
{
  if (grip == INLAY_GRIP_MOVE)
    return inlay_sight_project (sight, self->center, at);

  const InlayVec position = self->grips[grip == INLAY_GRIP_TURN ? INLAY_GRIP_TOP : grip];

  if (!inlay_sight_project (sight, position, at) || inlay_sight_is_hidden (sight, self->center))
    return FALSE;
  if (grip != INLAY_GRIP_TURN) {
    const graphene_vec2_t edge = project_axis (self, sight, grip_ways[grip][0] != 0);

    return grip % 2 == 1 || 2 * graphene_vec2_length (&edge) > SHORTEST_GRIPPED_EDGE;
  }

  graphene_vec2_t up = project_axis (self, sight, 1);

  graphene_vec2_normalize (&up, &up);
  at->x += STALK_LENGTH * graphene_vec2_get_x (&up);
  at->y += STALK_LENGTH * graphene_vec2_get_y (&up);
  return self->handles.turns;
}

InlayGrip
inlay_gizmo_find_grip (const InlayGizmo *self, const InlaySight *sight, graphene_point_t at)
{
  InlayGrip found = INLAY_GRIP_NONE;
  float nearest = GRIP_REACH;
  graphene_point_t place;

  for (InlayGrip grip = 0; grip < INLAY_GRIP_NONE; grip++) {
    if (inlay_gizmo_locate (self, sight, grip, &place) &&
        graphene_point_distance (&at, &place, NULL, NULL) < nearest) {
      nearest = graphene_point_distance (&at, &place, NULL, NULL);
      found = grip;
    }
  }
  return found;
}

void
inlay_stroke_with_halo (cairo_t *cr, double alpha)
{
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_source_rgba (cr, 0, 0, 0, 0.5 * alpha);
  cairo_set_line_width (cr, 3);
  cairo_stroke_preserve (cr);
  cairo_set_source_rgba (cr, 1, 1, 1, alpha);
  cairo_set_line_width (cr, 1.25);
  cairo_stroke (cr);
}

static void
paint_outline (const InlayGizmo *self, const InlaySight *sight, gboolean hidden, cairo_t *cr)
{
  for (guint i = 0; i < self->outline->len; i += 2) {
    const InlayVec *ends = &g_array_index (self->outline, InlayVec, i);
    graphene_point_t from, to;

    if (inlay_sight_project (sight, ends[0], &from) && inlay_sight_project (sight, ends[1], &to) &&
        inlay_sight_is_hidden (sight, ends[0]) == hidden) {
      cairo_move_to (cr, from.x, from.y);
      cairo_line_to (cr, to.x, to.y);
    }
  }
  inlay_stroke_with_halo (cr, hidden ? 0.2 : 0.95);
}

static void
paint_grip (InlayGrip grip, graphene_point_t at, gboolean is_lit, cairo_t *cr)
{
  const double radius = GRIP_RADIUS + is_lit - (grip < INLAY_GRIP_TURN && grip % 2 == 0);

  if (grip == INLAY_GRIP_MOVE) {
    cairo_move_to (cr, at.x - radius, at.y);
    cairo_rel_line_to (cr, 2 * radius, 0);
    cairo_move_to (cr, at.x, at.y - radius);
    cairo_rel_line_to (cr, 0, 2 * radius);
    inlay_stroke_with_halo (cr, 0.95);
    return;
  }
  if (grip == INLAY_GRIP_TURN)
    cairo_arc (cr, at.x, at.y, radius + 1, 0, 2 * G_PI);
  else
    cairo_rectangle (cr, at.x - radius, at.y - radius, 2 * radius, 2 * radius);
  if (is_lit)
    cairo_set_source_rgb (cr, 1, 0.64, 0.28);
  else
    cairo_set_source_rgb (cr, 0.21, 0.52, 0.89);
  cairo_fill_preserve (cr);
  inlay_stroke_with_halo (cr, 1);
}

void
inlay_gizmo_paint (const InlayGizmo *self, const InlaySight *sight, InlayGrip lit, cairo_t *cr)
{
  graphene_point_t at, top;

  paint_outline (self, sight, TRUE, cr);
  paint_outline (self, sight, FALSE, cr);
  if (inlay_gizmo_locate (self, sight, INLAY_GRIP_TURN, &at)) {
    inlay_sight_project (sight, self->grips[INLAY_GRIP_TOP], &top);
    cairo_move_to (cr, top.x, top.y);
    cairo_line_to (cr, at.x, at.y);
    inlay_stroke_with_halo (cr, 0.95);
  }
  for (InlayGrip grip = 0; grip < INLAY_GRIP_NONE; grip++)
    if (inlay_gizmo_locate (self, sight, grip, &at))
      paint_grip (grip, at, grip == lit, cr);
}

InlayGizmoDrag
inlay_gizmo_begin_drag (const InlayGizmo *self, const InlaySight *sight, InlayGrip grip,
                        graphene_point_t at)
{
  InlayGizmoDrag drag = { grip, at, .applied = grip < INLAY_GRIP_TURN };

  inlay_sight_project (sight, self->center, &drag.center);
  for (guint i = 0; i < 2; i++) {
    drag.axes[i] = project_axis (self, sight, i);
    graphene_vec2_scale (&drag.axes[i], (float) (1 / MAX (self->size[i], 1e-20)), &drag.axes[i]);
  }
  return drag;
}

/* In degrees in the image's own plane, which may be seen at a slant or from behind. */
static double
get_bearing (const InlayGizmoDrag *drag, graphene_point_t at)
{
  const double x = at.x - drag->center.x, y = at.y - drag->center.y;
  float right[2], up[2];

  graphene_vec2_to_float (&drag->axes[0], right);
  graphene_vec2_to_float (&drag->axes[1], up);

  const double sign = right[0] * up[1] > right[1] * up[0] ? 1 : -1;

  return atan2 (sign * (right[0] * y - right[1] * x), sign * (x * up[1] - y * up[0])) * 180 / G_PI;
}

static double
get_factor (const InlayGizmoDrag *drag, graphene_point_t at)
{
  const double x = drag->start.x - drag->center.x, y = drag->start.y - drag->center.y;
  const double along = (at.x - drag->center.x) * x + (at.y - drag->center.y) * y;

  return MAX (along / MAX (x * x + y * y, 1), SMALLEST_FACTOR);
}

static void
move (const InlayGizmo *self, InlayDocument *document, const InlaySight *sight, graphene_point_t at)
{
  const InlayNode *space = inlay_document_find_node (document, self->space);
  InlaySurfacePoint point;

  if (!inlay_sight_pick (sight, at, &point) || point.object != self->object)
    return;
  if (inlay_node_get_node_type (space)->form == INLAY_FORM_PLANE &&
      inlay_sight_overlook_detail (sight, &point, MAX (self->size[0], self->size[1])))
    inlay_put_on_surface (document, self->space, point.position, point.normal, point.object_size);
  else
    inlay_space_move (document, space, self->mesh, point.position);
}

void
inlay_gizmo_drag (const InlayGizmo *self, InlayGizmoDrag *drag, InlayDocument *document,
                  const InlaySight *sight, graphene_point_t at, gboolean snaps)
{
  const InlayNode *space = inlay_document_find_node (document, self->space);
  const double applied = drag->applied;

  if (drag->grip == INLAY_GRIP_MOVE) {
    at.x += drag->center.x - drag->start.x;
    at.y += drag->center.y - drag->start.y;
    move (self, document, sight, at);
  } else if (drag->grip == INLAY_GRIP_TURN) {
    const double step = snaps ? SNAP_DEGREES : 0.1;

    drag->applied =
        step * round ((get_bearing (drag, at) - get_bearing (drag, drag->start)) / step);
    inlay_space_turn (document, space, drag->applied - applied);
  } else {
    const int *way = grip_ways[drag->grip];

    drag->applied = get_factor (drag, at);
    inlay_space_scale (document, space, way[0] != 0 ? drag->applied / applied : 1,
                       way[1] != 0 ? drag->applied / applied : 1);
  }
}
