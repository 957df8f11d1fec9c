/* The arrow keys and Escape. The keys of commands are in canvas-commands.c. */
#include "core/graph/commands.h"
#include "ui/canvas/canvas-private.h"
#include "ui/canvas/edits.h"

/* In graph units, and in pixels. */
#define NUDGE_STEP 8.0
#define PAN_STEP 48.0

gboolean
canvas_takes_keys (InlayCanvas *self)
{
  /* Keys that a popover leaves unused pass through the canvas too. */
  return self->document && gtk_widget_is_focus (GTK_WIDGET (self)) &&
         self->gesture.kind == CANVAS_GESTURE_NONE;
}

static void
nudge (InlayCanvas *self, CanvasPoint direction, gboolean resizes)
{
  const CanvasCard *card = canvas_get_active_card (self);
  CanvasPoint step = { direction.x * NUDGE_STEP, direction.y * NUDGE_STEP };

  canvas_begin_edit (self);
  if (self->nudging)
    inlay_document_continue_step (self->document);
  if (resizes && !canvas_card_is_node (card))
    canvas_edit_put_note (self->document, card->note, canvas_card_get_resized (card, step));
  else
    canvas_edit_move_selection (self->document, self->diagram, step);
  canvas_end_edit (self);
  self->nudging = TRUE;
}

static void
select_towards (InlayCanvas *self, CanvasPoint direction, gboolean extending)
{
  const CanvasCard *active = canvas_get_active_card (self);
  CanvasBox visible = canvas_view_get_visible (&self->view);
  /* With nothing selected, it comes in from the view's far edge. */
  CanvasPoint edge = canvas_point_subtract (
      canvas_box_middle (visible),
      (CanvasPoint){ direction.x * visible.width / 2, direction.y * visible.height / 2 });
  CanvasCard *next = canvas_diagram_get_card_towards (
      self->diagram, active ? canvas_box_middle (active->box) : edge, direction);

  if (next)
    canvas_select_card (self, next, !extending);
}

static void
press_arrow (InlayCanvas *self, CanvasPoint direction, GdkModifierType state)
{
  if (state & GDK_CONTROL_MASK)
    select_towards (self, direction, state & GDK_SHIFT_MASK);
  else if (canvas_get_active_card (self))
    nudge (self, direction, state & GDK_SHIFT_MASK);
  else
    canvas_pan (self, (CanvasPoint){ -direction.x * PAN_STEP, -direction.y * PAN_STEP });
}

/* It backs out one step: of a gesture, then of the selection, then of a group. */
static void
press_escape (InlayCanvas *self)
{
  if (self->gesture.kind != CANVAS_GESTURE_NONE)
    canvas_pointer_reset (self);
  else if (canvas_get_active_card (self))
    inlay_canvas_select_node (self, NULL);
  else
    canvas_leave_group (self);
}

static gboolean
key_pressed_cb (InlayCanvas *self, guint key, guint code, GdkModifierType state)
{
  CanvasPoint direction = {
    (key == GDK_KEY_Right || key == GDK_KEY_KP_Right) -
        (key == GDK_KEY_Left || key == GDK_KEY_KP_Left),
    (key == GDK_KEY_Down || key == GDK_KEY_KP_Down) - (key == GDK_KEY_Up || key == GDK_KEY_KP_Up),
  };

  if (!self->document || !gtk_widget_is_focus (GTK_WIDGET (self)) || state & GDK_ALT_MASK)
    return GDK_EVENT_PROPAGATE;

  if (key == GDK_KEY_Escape)
    press_escape (self);
  else if (direction.x == 0 && direction.y == 0)
    return GDK_EVENT_PROPAGATE;
  else if (canvas_takes_keys (self))
    press_arrow (self, direction, state);
  return GDK_EVENT_STOP;
}

static void
end_nudge (InlayCanvas *self)
{
  self->nudging = FALSE;
}

void
canvas_keys_init (InlayCanvas *self)
{
  GtkEventController *keys = gtk_event_controller_key_new ();

  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (key_pressed_cb), self);
  g_signal_connect_swapped (keys, "key-released", G_CALLBACK (end_nudge), self);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
}
