#include "ui/common/text-entry.h"

struct _InlayTextEntry {
  GtkEntry parent_instance;

  char *shown;
};

static guint committed_signal;

G_DEFINE_FINAL_TYPE (InlayTextEntry, inlay_text_entry, GTK_TYPE_ENTRY)

static gboolean
has_draft (InlayTextEntry *self)
{
  return !g_str_equal (gtk_editable_get_text (GTK_EDITABLE (self)), self->shown);
}

/* Text that does not fit is shown from where the cursor is. A path's end matters most, and the
 * start of a number, which is centred. */
static void
rest_cursor (InlayTextEntry *self)
{
  GtkEditable *editable = GTK_EDITABLE (self);

  gtk_editable_set_position (editable, gtk_editable_get_alignment (editable) == 0 ? -1 : 0);
}

/* Replacing selected text would give up the primary selection. X11 confirms that later, and GTK
 * then drops any selection made in the same millisecond, so that typing adds to a number that it
 * should replace. A selection that is handed over is never given up. */
static void
hand_over_selection (InlayTextEntry *self)
{
  if (gtk_editable_get_selection_bounds (GTK_EDITABLE (self), NULL, NULL))
    gdk_clipboard_set_text (gtk_widget_get_primary_clipboard (GTK_WIDGET (self)), self->shown);
}

static void
drop_draft (InlayTextEntry *self)
{
  if (has_draft (self)) {
    hand_over_selection (self);
    gtk_editable_set_text (GTK_EDITABLE (self), self->shown);
    rest_cursor (self);
  }
}

static gboolean
abandon_cb (GtkWidget *widget, GVariant *arguments, gpointer user_data)
{
  const gboolean had_draft = has_draft (INLAY_TEXT_ENTRY (widget));

  drop_draft (INLAY_TEXT_ENTRY (widget));
  return had_draft;
}

static void
focus_leave_cb (InlayTextEntry *self)
{
  inlay_text_entry_commit (self);
  rest_cursor (self);
}

static void
inlay_text_entry_finalize (GObject *object)
{
  g_free (INLAY_TEXT_ENTRY (object)->shown);

  G_OBJECT_CLASS (inlay_text_entry_parent_class)->finalize (object);
}

static void
inlay_text_entry_class_init (InlayTextEntryClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = inlay_text_entry_finalize;
  committed_signal = g_signal_new ("committed", INLAY_TYPE_TEXT_ENTRY, G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
inlay_text_entry_init (InlayTextEntry *self)
{
  GtkEventController *focus = gtk_event_controller_focus_new ();
  GtkEventController *keys = gtk_shortcut_controller_new ();

  self->shown = g_strdup ("");
  gtk_editable_set_enable_undo (GTK_EDITABLE (self), FALSE);
  gtk_editable_set_width_chars (GTK_EDITABLE (self), 3);
  gtk_editable_set_max_width_chars (GTK_EDITABLE (self), 3);
  gtk_widget_set_hexpand (GTK_WIDGET (self), TRUE);
  g_signal_connect (self, "activate", G_CALLBACK (inlay_text_entry_commit), NULL);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (focus_leave_cb), self);
  gtk_widget_add_controller (GTK_WIDGET (self), focus);

  /* The window takes Ctrl+Z first, unless the document has nothing to undo. */
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys),
      gtk_shortcut_new (gtk_shortcut_trigger_parse_string ("Escape|<Control>z"),
                        gtk_callback_action_new (abandon_cb, NULL, NULL)));
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
}

InlayTextEntry *
inlay_text_entry_new (void)
{
  return g_object_new (INLAY_TYPE_TEXT_ENTRY, NULL);
}

static void
pressed_cb (GtkGesture *click, int count, double x, double y, GtkWidget *self)
{
  if (gtk_widget_is_focus (GTK_WIDGET (gtk_editable_get_delegate (GTK_EDITABLE (self)))))
    return;

  gtk_gesture_set_state (click, GTK_EVENT_SEQUENCE_CLAIMED);
  gtk_widget_grab_focus (self);
  gtk_editable_select_region (GTK_EDITABLE (self), 0, -1);
}

void
inlay_text_entry_select_on_click (InlayTextEntry *self)
{
  GtkEventController *click = GTK_EVENT_CONTROLLER (gtk_gesture_click_new ());

  gtk_event_controller_set_propagation_phase (click, GTK_PHASE_CAPTURE);
  g_signal_connect (click, "pressed", G_CALLBACK (pressed_cb), self);
  gtk_widget_add_controller (GTK_WIDGET (self), click);
}

void
inlay_text_entry_show (InlayTextEntry *self, const char *text)
{
  const gboolean typing = has_draft (self);

  g_free (self->shown);
  self->shown = g_utf8_make_valid (text, -1);
  if (!typing)
    drop_draft (self);
}

void
inlay_text_entry_commit (InlayTextEntry *self)
{
  if (!has_draft (self))
    return;

  g_autofree char *draft = g_strdup (gtk_editable_get_text (GTK_EDITABLE (self)));

  drop_draft (self);
  g_signal_emit (self, committed_signal, 0, draft);
  gtk_editable_select_region (GTK_EDITABLE (self), 0, -1);
}
