/* The keys that work while the canvas has the focus. */
#include <glib/gi18n-lib.h>

#include "core/graph/commands.h"
#include "ui/canvas/canvas-private.h"
#include "ui/canvas/edits.h"

/* In graph units, and in pixels. */
#define NUDGE_STEP 8.0
#define PAN_STEP 48.0

typedef struct {
  /* As gtk_shortcut_trigger_parse_string() reads it. */
  const char *keys;
  void (*run) (InlayCanvas *self);
} Binding;

static void
zoom_in (InlayCanvas *self)
{
  canvas_zoom (self, 1);
}

static void
zoom_out (InlayCanvas *self)
{
  canvas_zoom (self, -1);
}

static void
select_all (InlayCanvas *self)
{
  canvas_diagram_select_all (canvas_get_diagram (self), TRUE);
  canvas_announce_selection (self);
}

static void
select_none (InlayCanvas *self)
{
  inlay_canvas_select_node (self, NULL);
}

static void
duplicate (InlayCanvas *self)
{
  canvas_begin_edit (self);

  g_autoptr (GPtrArray) originals = canvas_diagram_list_selected (self->diagram);
  g_autoptr (GPtrArray) copies = canvas_edit_duplicate_selection (self->document, self->diagram);
  canvas_end_edit_selecting (self, (const char *const *) copies->pdata, copies->len);
  if (copies->len < originals->len)
    canvas_say (self, _ ("Nodes of an unknown type cannot be duplicated"));
}

/* With nothing selected, the arrows look around instead. */
static void
nudge (InlayCanvas *self, int x, int y)
{
  if (!canvas_get_diagram (self)->active) {
    canvas_pan (self, (CanvasPoint){ -x * PAN_STEP, -y * PAN_STEP });
    return;
  }

  canvas_begin_edit (self);
  if (self->nudging)
    inlay_document_continue_step (self->document);
  canvas_edit_move_selection (self->document, self->diagram,
                              (CanvasPoint){ x * NUDGE_STEP, y * NUDGE_STEP });
  canvas_end_edit (self);
  self->nudging = TRUE;
}

static void
nudge_left (InlayCanvas *self)
{
  nudge (self, -1, 0);
}

static void
nudge_right (InlayCanvas *self)
{
  nudge (self, 1, 0);
}

static void
nudge_up (InlayCanvas *self)
{
  nudge (self, 0, -1);
}

static void
nudge_down (InlayCanvas *self)
{
  nudge (self, 0, 1);
}

static const Binding bindings[] = {
  { "space|<Shift>a", inlay_canvas_open_search },
  { "Delete|KP_Delete|BackSpace|x", inlay_canvas_delete_selection },
  { "<Control>d", duplicate },
  { "<Control>a", select_all },
  { "Escape|<Control><Shift>a", select_none },
  { "f|Home|KP_Home", inlay_canvas_fit },
  { "plus|equal|KP_Add|<Control>plus|<Control>equal", zoom_in },
  { "minus|KP_Subtract|<Control>minus", zoom_out },
  { "Left|KP_Left", nudge_left },
  { "Right|KP_Right", nudge_right },
  { "Up|KP_Up", nudge_up },
  { "Down|KP_Down", nudge_down },
};

static gboolean
shortcut_cb (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  InlayCanvas *self = INLAY_CANVAS (widget);
  const Binding *binding = data;

  /* Keys that the search leaves unused pass through here too. */
  if (!self->document || !gtk_widget_is_focus (widget))
    return FALSE;

  /* In the middle of a gesture, Escape cancels it and the rest wait. */
  if (self->gesture.kind == CANVAS_GESTURE_NONE)
    binding->run (self);
  else if (binding->run == select_none)
    canvas_pointer_reset (self);
  return TRUE;
}

static void
end_nudge (InlayCanvas *self)
{
  self->nudging = FALSE;
}

void
canvas_keys_init (InlayCanvas *self)
{
  GtkEventController *shortcuts = gtk_shortcut_controller_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();

  for (guint i = 0; i < G_N_ELEMENTS (bindings); i++)
    gtk_shortcut_controller_add_shortcut (
        GTK_SHORTCUT_CONTROLLER (shortcuts),
        gtk_shortcut_new (gtk_shortcut_trigger_parse_string (bindings[i].keys),
                          gtk_callback_action_new (shortcut_cb, (gpointer) &bindings[i], NULL)));
  gtk_widget_add_controller (GTK_WIDGET (self), shortcuts);

  g_signal_connect_swapped (keys, "key-released", G_CALLBACK (end_nudge), self);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
}
