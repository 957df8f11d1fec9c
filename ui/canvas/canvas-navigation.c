/* Panning and zooming by wheel, touchpad and pinch. */
#include <math.h>

#include "ui/canvas/canvas-private.h"

/* A graph too large to fit at this may be zoomed out further. */
#define USUAL_MIN_ZOOM 0.1
#define WHEEL_NOTCHES_PER_DOUBLING 4.0
#define PIXELS_PER_NOTCH 40.0

void
canvas_pan (InlayCanvas *self, CanvasPoint distance)
{
  if (distance.x == 0 && distance.y == 0)
    return;
  self->view.offset = canvas_point_add (self->view.offset, distance);
  self->fitted = FALSE;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
canvas_centre_on (InlayCanvas *self, CanvasPoint point)
{
  const CanvasPoint middle = { self->view.width / 2, self->view.height / 2 };

  canvas_pan (self, canvas_point_subtract (middle, canvas_view_to_widget (&self->view, point)));
}

static void
zoom_about (InlayCanvas *self, CanvasPoint anchor, double zoom)
{
  CanvasView whole = self->view;

  canvas_view_fit (&whole, canvas_diagram_get_bounds (canvas_get_diagram (self)));

  double least = fmin (fmin (USUAL_MIN_ZOOM, whole.zoom / 2), self->view.zoom);
  canvas_view_zoom_about (&self->view, anchor, CLAMP (zoom, least, CANVAS_MAX_ZOOM));
  self->fitted = FALSE;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

/* Whole notches land on fixed zooms, 1 among them, so GTK's cache of glyphs stays of use. */
void
canvas_zoom (InlayCanvas *self, double notches)
{
  double level = log2 (self->view.zoom) * WHEEL_NOTCHES_PER_DOUBLING + notches;

  if (notches == round (notches))
    level = round (level);
  zoom_about (self, canvas_get_focus_point (self), exp2 (level / WHEEL_NOTCHES_PER_DOUBLING));
}

static gboolean
is_from_touchpad (GtkEventController *controller)
{
  GdkDevice *device = gtk_event_controller_get_current_event_device (controller);

  return device && gdk_device_get_source (device) == GDK_SOURCE_TOUCHPAD;
}

/* Two fingers pan, or zoom with Ctrl. A wheel zooms, or pans sideways with Shift. */
static gboolean
scroll_cb (InlayCanvas *self, double dx, double dy, GtkEventController *controller)
{
  GdkModifierType state = gtk_event_controller_get_current_event_state (controller);
  gboolean in_pixels = gtk_event_controller_scroll_get_unit (
                           GTK_EVENT_CONTROLLER_SCROLL (controller)) == GDK_SCROLL_UNIT_SURFACE;
  /* X11 reports a touchpad's travel in notches, as if it were a wheel. */
  gboolean fingers = in_pixels || is_from_touchpad (controller);
  double pixels = in_pixels ? 1 : PIXELS_PER_NOTCH;

  if (!gtk_widget_get_focus_child (GTK_WIDGET (self))) {
    if (fingers && !(state & GDK_CONTROL_MASK))
      canvas_pan (self, (CanvasPoint){ -dx * pixels, -dy * pixels });
    else if (state & GDK_SHIFT_MASK || dy == 0)
      canvas_pan (self, (CanvasPoint){ -(dx + dy) * pixels, 0 });
    else
      canvas_zoom (self, -dy * pixels / PIXELS_PER_NOTCH);
  }
  return GDK_EVENT_STOP;
}

static void
pinch_begin_cb (InlayCanvas *self)
{
  canvas_pointer_reset (self);
  self->pinch_start_zoom = self->view.zoom;
}

static void
pinch_cb (InlayCanvas *self, double scale, GtkGesture *gesture)
{
  CanvasPoint anchor;

  if (gtk_gesture_get_bounding_box_center (gesture, &anchor.x, &anchor.y))
    zoom_about (self, anchor, self->pinch_start_zoom * scale);
}

void
canvas_navigation_init (InlayCanvas *self)
{
  GtkEventController *scroll =
      gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
  GtkGesture *pinch = gtk_gesture_zoom_new ();

  g_signal_connect_swapped (scroll, "scroll", G_CALLBACK (scroll_cb), self);
  gtk_widget_add_controller (GTK_WIDGET (self), scroll);

  g_signal_connect_swapped (pinch, "begin", G_CALLBACK (pinch_begin_cb), self);
  g_signal_connect_swapped (pinch, "scale-changed", G_CALLBACK (pinch_cb), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (pinch));
}
