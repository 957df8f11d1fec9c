#include "core/assets/surface/surface.h"
#include "core/graph/commands.h"
#include "ui/viewport/navigation.h"
#include "ui/viewport/readings.h"
#include "ui/viewport/viewport-private.h"

#define ZOOM_PER_CLICK 1.12f
/* What a touchpad scrolls for one click of a wheel. */
#define PIXELS_PER_CLICK 20.0
/* A hand that double-clicks moves a little, and must not turn the view. */
#define DRAG_THRESHOLD 3.0
#define WIPE_REACH 12.0

static gboolean
is_on_selected (InlayViewport *self, const InlaySight *sight, graphene_point_t at)
{
  InlaySurfacePoint point;

  if (!inlay_sight_pick (sight, at, &point) || point.object != self->gizmo->object)
    return FALSE;

  InlayMesh *mesh = inlay_mesh_get_undivided (self->gizmo->mesh);
  const InlayProbePoint probe = inlay_probe_point_on_mesh (mesh, point.triangle, point.weights);
  InlayDocument *document;

  inlay_viewport_get_space (self, &document);
  return inlay_space_covers (document, self->gizmo->space, mesh, &probe, self->assets);
}

static InlayGrip
find_grip (InlayViewport *self, const InlaySight *sight, graphene_point_t at)
{
  if (self->is_probing || inlay_viewport_get_gizmo (self) == NULL)
    return INLAY_GRIP_NONE;

  const InlayGrip grip = inlay_gizmo_find_grip (self->gizmo, sight, at);

  return grip == INLAY_GRIP_NONE && is_on_selected (self, sight, at) ? INLAY_GRIP_MOVE : grip;
}

static gboolean
is_on_wipe (InlayViewport *self, graphene_point_t at)
{
  return self->lens.lens->kind == INLAY_LENS_WIPE &&
         fabs (at.x - self->wipe * self->width) < WIPE_REACH;
}

static const char *
choose_cursor (InlayViewport *self, const InlaySight *sight, graphene_point_t at)
{
  static const char *const arrows[] = { "ew-resize", "nwse-resize", "ns-resize", "nesw-resize" };
  graphene_point_t center;

  if (is_on_wipe (self, at))
    return "col-resize";
  if (self->lit_grip == INLAY_GRIP_NONE)
    return self->is_probing ? "crosshair" : NULL;
  if (self->lit_grip >= INLAY_GRIP_TURN)
    return self->lit_grip == INLAY_GRIP_TURN ? "grab" : "move";
  inlay_gizmo_locate (self->gizmo, sight, INLAY_GRIP_MOVE, &center);
  return arrows[(lround (atan2 (at.y - center.y, at.x - center.x) / G_PI_4) + 4) % 4];
}

static void
motion_cb (InlayViewport *self, double x, double y)
{
  const graphene_point_t at = GRAPHENE_POINT_INIT (x, y);
  InlaySight sight;

  if (self->drag != INLAY_DRAG_NONE || !inlay_viewport_get_sight (self, &sight))
    return;

  const InlayGrip grip = find_grip (self, &sight, at);

  if (grip != self->lit_grip)
    gtk_widget_queue_draw (GTK_WIDGET (self));
  self->lit_grip = grip;
  gtk_widget_set_cursor_from_name (self->surface, choose_cursor (self, &sight, at));
}

static gboolean
holds_key (gpointer controller, GdkModifierType modifier)
{
  return (gtk_event_controller_get_current_event_state (controller) & modifier) != 0;
}

static void
drag_begin_cb (InlayViewport *self, double x, double y, GtkGestureSingle *gesture)
{
  const graphene_point_t at = GRAPHENE_POINT_INIT (x, y);
  const guint button = gtk_gesture_single_get_current_button (gesture);
  InlaySight sight;

  gtk_widget_grab_focus (GTK_WIDGET (self));
  self->has_dragged = FALSE;
  self->drag_start = self->drag_last = at;
  self->drag = button == GDK_BUTTON_MIDDLE || holds_key (gesture, GDK_SHIFT_MASK)
                   ? INLAY_DRAG_PAN
                   : INLAY_DRAG_ORBIT;
  if (button != GDK_BUTTON_PRIMARY || self->drag == INLAY_DRAG_PAN ||
      !inlay_viewport_get_sight (self, &sight))
    return;

  self->lit_grip = find_grip (self, &sight, at);
  if (is_on_wipe (self, at)) {
    self->drag = INLAY_DRAG_WIPE;
  } else if (self->lit_grip != INLAY_GRIP_NONE) {
    self->drag = INLAY_DRAG_GRIP;
    self->grip_drag = inlay_gizmo_begin_drag (self->gizmo, &sight, self->lit_grip, at);
  }
}

static void
drag_grip (InlayViewport *self, const InlaySight *sight, graphene_point_t at, gboolean snaps)
{
  InlayDocument *document;

  if (inlay_viewport_get_space (self, &document) == NULL)
    return;
  if (self->has_dragged)
    inlay_document_continue_step (self->document);
  inlay_document_begin_group (self->document);
  inlay_gizmo_drag (self->gizmo, &self->grip_drag, document, sight, at, snaps);
  inlay_viewport_finish_placing (self);
  inlay_document_end_group (self->document);
}

static void
drag_update_cb (InlayViewport *self, double x, double y, GtkGesture *gesture)
{
  const graphene_point_t at = GRAPHENE_POINT_INIT (self->drag_start.x + x, self->drag_start.y + y);
  InlaySight sight;

  if (self->drag == INLAY_DRAG_NONE || !inlay_viewport_get_sight (self, &sight) ||
      (!self->has_dragged && hypot (x, y) < DRAG_THRESHOLD))
    return;

  if (self->drag == INLAY_DRAG_GRIP) {
    drag_grip (self, &sight, at, holds_key (gesture, GDK_CONTROL_MASK));
  } else if (self->drag == INLAY_DRAG_WIPE) {
    self->wipe = CLAMP (at.x / sight.width, 0, 1);
    gtk_widget_queue_draw (GTK_WIDGET (self));
  } else {
    (self->drag == INLAY_DRAG_PAN ? inlay_navigation_pan : inlay_navigation_orbit) (
        &sight.camera, (at.x - self->drag_last.x) / sight.height,
        (at.y - self->drag_last.y) / sight.height);
    inlay_viewport_move_camera (self, sight.camera);
  }
  self->has_dragged = TRUE;
  self->drag_last = at;
}

static void
drag_end_cb (InlayViewport *self)
{
  self->drag = INLAY_DRAG_NONE;
}

static gboolean
scroll_cb (InlayViewport *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  InlaySight sight;

  if (self->drag == INLAY_DRAG_GRIP || !inlay_viewport_get_sight (self, &sight))
    return GDK_EVENT_PROPAGATE;

  if (gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_SURFACE)
    dy /= PIXELS_PER_CLICK;
  inlay_navigation_zoom (&sight.camera, powf (ZOOM_PER_CLICK, dy));
  inlay_viewport_move_camera (self, sight.camera);
  return GDK_EVENT_STOP;
}

static void
released_cb (InlayViewport *self, int n_press, double x, double y)
{
  const graphene_point_t at = GRAPHENE_POINT_INIT (x, y);
  InlaySurfacePoint point;
  InlaySight sight;

  if (self->has_dragged || self->lit_grip <= INLAY_GRIP_TURN ||
      !inlay_viewport_get_sight (self, &sight))
    return;

  inlay_lane_discard (self->pick_lane);
  if (!inlay_sight_pick (&sight, at, &point)) {
    if (inlay_selection_get_graph (self->selection) == self->document)
      inlay_viewport_select (self, NULL);
  } else if (n_press == 2 && !self->is_probing) {
    inlay_viewport_place_at (self, &point);
  } else {
    inlay_viewport_click (self, &point);
  }
}

void
inlay_viewport_init_pointer (InlayViewport *self)
{
  GtkEventController *drag = g_object_new (GTK_TYPE_GESTURE_DRAG, "button", 0, NULL);
  GtkEventController *click = GTK_EVENT_CONTROLLER (gtk_gesture_click_new ());
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkEventController *scroll =
      gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_VERTICAL);

  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (drag_begin_cb), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (drag_update_cb), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (drag_end_cb), self);
  g_signal_connect_swapped (click, "released", G_CALLBACK (released_cb), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (motion_cb), self);
  g_signal_connect_swapped (scroll, "scroll", G_CALLBACK (scroll_cb), self);
  gtk_widget_add_controller (self->surface, drag);
  gtk_widget_add_controller (self->surface, click);
  gtk_widget_add_controller (self->surface, motion);
  gtk_widget_add_controller (self->surface, scroll);
}
