/* Presses, drags and releases. */
#include <math.h>

#include "ui/canvas/canvas-private.h"
#include "ui/canvas/edits.h"

/* All in pixels. */
#define DRAG_THRESHOLD 4.0
#define SOCKET_RADIUS 10.0
#define SNAP_RADIUS 26.0
#define INSERT_RADIUS 22.0
/* Pixels a second, for each pixel that a drag has gone beyond the widget's edge. */
#define EDGE_SCROLL_RATE 12.0
#define EDGE_SCROLL_REACH 80.0

static CanvasPoint
get_graph_point (const InlayCanvas *self)
{
  return canvas_view_to_graph (&self->view, self->pointer);
}

/* In graph units. It grows with the socket, but never so far as to cover much of a small card. */
static double
get_socket_radius (const InlayCanvas *self)
{
  return CLAMP (SOCKET_RADIUS / self->view.zoom, SOCKET_RADIUS, 1.8 * SOCKET_RADIUS);
}

CanvasSocket
canvas_pointer_find_socket (InlayCanvas *self, CanvasPoint point)
{
  if (self->view.zoom < CANVAS_FULL_DETAIL_ZOOM)
    return (CanvasSocket){ 0 };
  return canvas_diagram_get_socket_near (canvas_get_diagram (self),
                                         canvas_view_to_graph (&self->view, point),
                                         get_socket_radius (self), NULL, NULL);
}

static void
set_hovered (InlayCanvas *self, CanvasSocket socket)
{
  if (socket.row != self->hovered.row)
    gtk_widget_queue_draw (GTK_WIDGET (self));
  self->hovered = socket;
}

void
canvas_pointer_reset (InlayCanvas *self)
{
  CanvasGesture *gesture = &self->gesture;

  set_hovered (self, (CanvasSocket){ 0 });
  if (gesture->kind == CANVAS_GESTURE_NONE)
    return;

  if (gesture->scroll_tick)
    gtk_widget_remove_tick_callback (GTK_WIDGET (self), gesture->scroll_tick);
  g_clear_pointer (&gesture->link, canvas_link_drag_free);
  g_clear_pointer (&gesture->insertion, canvas_insertion_free);
  g_clear_pointer (&gesture->stroke, g_array_unref);
  *gesture = (CanvasGesture){ .kind = CANVAS_GESTURE_NONE };
  gtk_widget_set_cursor (GTK_WIDGET (self), NULL);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

/* A selected card stays so until the release, since the press may be the start of a drag. */
static CanvasGestureKind
press_primary (InlayCanvas *self)
{
  CanvasGesture *gesture = &self->gesture;
  CanvasSocket socket = canvas_pointer_find_socket (self, self->pointer);

  if (socket.card) {
    gesture->card = socket.card;
    gesture->link = canvas_link_drag_new (self->diagram, socket);
    return CANVAS_GESTURE_LINK;
  }

  gesture->was_selected = gesture->card && gesture->card->selected;
  if (!gesture->was_selected && !gesture->extending)
    canvas_diagram_select_only (self->diagram, gesture->card);
  else if (gesture->card)
    canvas_diagram_set_selected (self->diagram, gesture->card, TRUE);
  if (gesture->card && canvas_card_is_resized_at (gesture->card, gesture->start))
    return CANVAS_GESTURE_RESIZE;
  return gesture->card ? CANVAS_GESTURE_MOVE : CANVAS_GESTURE_SELECT;
}

static const CanvasMinimap *
get_minimap (const InlayCanvas *self)
{
  return self->painter && !self->hides_minimap ? canvas_painter_get_minimap (self->painter) : NULL;
}

/* Brings what is under the pointer in the minimap to the middle of the view. */
static void
follow_minimap (InlayCanvas *self)
{
  const CanvasMinimap *minimap = get_minimap (self);

  if (!minimap)
    return;

  CanvasBox box = minimap->box;
  CanvasPoint within = { CLAMP (self->pointer.x, box.x, box.x + box.width),
                         CLAMP (self->pointer.y, box.y, box.y + box.height) };

  if (box.width > 0)
    canvas_centre_on (self, canvas_view_to_graph (&minimap->view, within));
}

static CanvasGestureKind
press (InlayCanvas *self, guint button, GdkModifierType state)
{
  if (button == GDK_BUTTON_MIDDLE || (button == GDK_BUTTON_PRIMARY && state & GDK_ALT_MASK))
    return CANVAS_GESTURE_PAN;
  if (button == GDK_BUTTON_PRIMARY && get_minimap (self) &&
      canvas_box_contains (get_minimap (self)->box, self->pointer)) {
    follow_minimap (self);
    return CANVAS_GESTURE_MINIMAP;
  }
  if (button == GDK_BUTTON_PRIMARY)
    return press_primary (self);
  if (button != GDK_BUTTON_SECONDARY)
    return CANVAS_GESTURE_NONE;
  if (!self->gesture.extending)
    return CANVAS_GESTURE_MENU;

  self->gesture.stroke = g_array_new (FALSE, FALSE, sizeof (CanvasPoint));
  g_array_append_val (self->gesture.stroke, self->gesture.start);
  return state & GDK_CONTROL_MASK ? CANVAS_GESTURE_CUT : CANVAS_GESTURE_REROUTE;
}

static void
drag_begin_cb (InlayCanvas *self, double x, double y, GtkEventController *controller)
{
  GdkModifierType state = gtk_event_controller_get_current_event_state (controller);
  guint button = gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (controller));
  CanvasGesture *gesture = &self->gesture;

  if (gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT) != GTK_WIDGET (self))
    return;

  /* This comes first: a field that loses the focus may commit an edit. */
  gtk_widget_grab_focus (GTK_WIDGET (self));
  const CanvasDiagram *diagram = canvas_get_diagram (self);
  canvas_pointer_reset (self);
  if (!self->document)
    return;

  self->pointer = (CanvasPoint){ x, y };
  self->fitted = FALSE;
  gesture->start = get_graph_point (self);
  gesture->extending = (state & (GDK_SHIFT_MASK | GDK_CONTROL_MASK)) != 0;
  gesture->card = canvas_diagram_get_card_at (diagram, gesture->start);
  gesture->kind = press (self, button, state);
  canvas_announce_selection (self);
}

static void
follow_pointer (InlayCanvas *self)
{
  CanvasGesture *gesture = &self->gesture;
  CanvasPoint point = get_graph_point (self);

  switch (gesture->kind) {
  case CANVAS_GESTURE_PAN:
    canvas_pan (self, canvas_point_subtract (self->pointer,
                                             canvas_view_to_widget (&self->view, gesture->start)));
    break;
  case CANVAS_GESTURE_MOVE:
    gesture->move =
        (CanvasPoint){ round (point.x - gesture->start.x), round (point.y - gesture->start.y) };
    if (gesture->insertion)
      canvas_insertion_aim (gesture->insertion, point, INSERT_RADIUS / self->view.zoom);
    break;
  case CANVAS_GESTURE_RESIZE:
    gesture->band =
        canvas_card_get_resized (gesture->card, canvas_point_subtract (point, gesture->start));
    break;
  case CANVAS_GESTURE_MINIMAP:
    follow_minimap (self);
    break;
  case CANVAS_GESTURE_SELECT:
    gesture->band = canvas_box_between (gesture->start, point);
    break;
  case CANVAS_GESTURE_LINK:
    canvas_link_drag_aim (gesture->link, point, SOCKET_RADIUS,
                          MAX (SNAP_RADIUS / self->view.zoom, SOCKET_RADIUS));
    break;
  case CANVAS_GESTURE_CUT:
  case CANVAS_GESTURE_REROUTE:
    g_array_append_val (gesture->stroke, point);
    break;
  case CANVAS_GESTURE_MENU:
  case CANVAS_GESTURE_NONE:
    return;
  }
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static double
get_overshoot (double position, double size)
{
  double beyond = position - CLAMP (position, 0, size);

  return CLAMP (beyond, -EDGE_SCROLL_REACH, EDGE_SCROLL_REACH);
}

/* Carrying something past the widget's edge scrolls the view after it. */
static gboolean
edge_scroll_cb (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  InlayCanvas *self = INLAY_CANVAS (widget);
  gint64 now = gdk_frame_clock_get_frame_time (clock);
  double seconds = MIN ((double) (now - self->gesture.scroll_time) / G_USEC_PER_SEC, 0.05);
  double rate = -EDGE_SCROLL_RATE * seconds;
  CanvasPoint distance = { rate * get_overshoot (self->pointer.x, self->view.width),
                           rate * get_overshoot (self->pointer.y, self->view.height) };

  self->gesture.scroll_time = now;
  if (distance.x != 0 || distance.y != 0) {
    canvas_pan (self, distance);
    follow_pointer (self);
  }
  return G_SOURCE_CONTINUE;
}

static void
start_dragging (InlayCanvas *self)
{
  CanvasGesture *gesture = &self->gesture;
  GtkWidget *widget = GTK_WIDGET (self);

  gesture->dragging = TRUE;
  if (gesture->kind == CANVAS_GESTURE_MENU)
    gesture->kind = CANVAS_GESTURE_PAN;
  if (gesture->kind == CANVAS_GESTURE_MOVE) {
    g_ptr_array_unref (canvas_diagram_list_moving (self->diagram));
    gesture->insertion = canvas_insertion_new (self->diagram);
  }

  if (gesture->kind == CANVAS_GESTURE_PAN || gesture->kind == CANVAS_GESTURE_MINIMAP)
    gtk_widget_set_cursor_from_name (widget, "grabbing");
  else if (gesture->stroke)
    gtk_widget_set_cursor_from_name (widget, "crosshair");
  else
    gesture->scroll_tick = gtk_widget_add_tick_callback (widget, edge_scroll_cb, NULL, NULL);
}

static void
drag_update_cb (InlayCanvas *self, double dx, double dy, GtkGestureDrag *drag)
{
  CanvasPoint start;

  canvas_get_diagram (self);
  if (self->gesture.kind == CANVAS_GESTURE_NONE ||
      !gtk_gesture_drag_get_start_point (drag, &start.x, &start.y))
    return;

  self->pointer = canvas_point_add (start, (CanvasPoint){ dx, dy });
  if (!self->gesture.dragging && hypot (dx, dy) >= DRAG_THRESHOLD)
    start_dragging (self);
  if (self->gesture.dragging)
    follow_pointer (self);
}

static void
drop_link (InlayCanvas *self)
{
  const CanvasLinkDrag *link = self->gesture.link;
  g_autoptr (GError) error = NULL;

  if (canvas_link_drag_is_adrift (link)) {
    const CanvasRow *row = link->anchor.row;
    CanvasLooseEnd end = { link->anchor.card->name, row->name, row->kind == CANVAS_ROW_OUTPUT,
                           row->type };

    if (row->label && !row->spare &&
        canvas_box_contains (canvas_view_get_visible (&self->view), get_graph_point (self)))
      canvas_open_search_at (self, self->pointer, &end);
    return;
  }

  canvas_begin_edit (self);
  canvas_link_drag_drop (link, self->document, &error);
  canvas_end_edit_with (self, NULL, error);
}

static void
finish_drag (InlayCanvas *self)
{
  const CanvasGesture *gesture = &self->gesture;

  switch (gesture->kind) {
  case CANVAS_GESTURE_MOVE:
    canvas_begin_edit (self);
    if (gesture->insertion && gesture->insertion->wire)
      canvas_insertion_drop (gesture->insertion, self->document, gesture->move);
    else
      canvas_edit_move_selection (self->document, self->diagram, gesture->move);
    canvas_end_edit (self);
    break;
  case CANVAS_GESTURE_RESIZE:
    canvas_begin_edit (self);
    canvas_edit_put_note (self->document, gesture->card->note, gesture->band);
    canvas_end_edit (self);
    break;
  case CANVAS_GESTURE_REROUTE:
    canvas_begin_edit (self);
    canvas_end_edit_with (
        self, canvas_edit_reroute_wires (self->document, self->diagram, gesture->stroke), NULL);
    break;
  case CANVAS_GESTURE_CUT:
    canvas_begin_edit (self);
    canvas_edit_cut_wires (self->document, self->diagram, gesture->stroke);
    canvas_end_edit (self);
    break;
  case CANVAS_GESTURE_SELECT:
    canvas_diagram_select_box (self->diagram, gesture->band);
    break;
  case CANVAS_GESTURE_LINK:
    drop_link (self);
    break;
  case CANVAS_GESTURE_PAN:
  case CANVAS_GESTURE_MINIMAP:
  case CANVAS_GESTURE_MENU:
  case CANVAS_GESTURE_NONE:
    break;
  }
}

static void
drag_end_cb (InlayCanvas *self, double dx, double dy, GtkGestureDrag *drag)
{
  drag_update_cb (self, dx, dy, drag);
  if (self->gesture.dragging)
    finish_drag (self);
  else if (self->gesture.kind != CANVAS_GESTURE_NONE)
    canvas_finish_click (self,
                         gtk_event_controller_get_current_event_time (GTK_EVENT_CONTROLLER (drag)));
  canvas_pointer_reset (self);
  canvas_announce_selection (self);
}

/* GTK 4.8 also reports the pointer over a popover, in the popover's coordinates. */
static gboolean
is_popover_open (InlayCanvas *self)
{
  for (GtkWidget *child = gtk_widget_get_first_child (GTK_WIDGET (self)); child;
       child = gtk_widget_get_next_sibling (child))
    if (GTK_IS_POPOVER (child) && gtk_widget_get_visible (child))
      return TRUE;
  return FALSE;
}

static void
motion_cb (InlayCanvas *self, double x, double y)
{
  if (is_popover_open (self))
    return;
  self->pointer = (CanvasPoint){ x, y };
  self->has_pointer = TRUE;
  if (self->gesture.kind == CANVAS_GESTURE_NONE)
    set_hovered (self, canvas_pointer_find_socket (self, self->pointer));
}

static void
leave_cb (InlayCanvas *self)
{
  self->has_pointer = FALSE;
  set_hovered (self, (CanvasSocket){ 0 });
}

void
canvas_pointer_init (InlayCanvas *self)
{
  GtkGesture *drag = gtk_gesture_drag_new ();
  GtkEventController *motion = gtk_event_controller_motion_new ();

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (drag), 0);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (drag_begin_cb), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (drag_update_cb), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (drag_end_cb), self);
  g_signal_connect_swapped (drag, "cancel", G_CALLBACK (canvas_pointer_reset), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drag));

  g_signal_connect_swapped (motion, "enter", G_CALLBACK (motion_cb), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (motion_cb), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (leave_cb), self);
  gtk_widget_add_controller (GTK_WIDGET (self), motion);
}
