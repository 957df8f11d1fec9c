#include "ui/canvas/text-popover.h"

struct _InlayTextPopover {
  GtkPopover parent_instance;

  GtkWidget *prompt;
  GtkWidget *view;
  GtkTextBuffer *buffer;
  gboolean abandoned;
};

G_DEFINE_FINAL_TYPE (InlayTextPopover, inlay_text_popover, GTK_TYPE_POPOVER)

static guint entered_signal;

static gboolean
key_pressed_cb (InlayTextPopover *self, guint key, guint code, GdkModifierType state)
{
  /* Shift+Enter starts a new line. */
  gboolean confirms =
      (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter) && !(state & GDK_SHIFT_MASK);

  if (!confirms && key != GDK_KEY_Escape)
    return GDK_EVENT_PROPAGATE;

  self->abandoned = !confirms;
  gtk_popover_popdown (GTK_POPOVER (self));
  return GDK_EVENT_STOP;
}

static void
inlay_text_popover_closed (GtkPopover *popover)
{
  InlayTextPopover *self = INLAY_TEXT_POPOVER (popover);
  g_autofree char *text = NULL;

  if (self->abandoned)
    return;

  self->abandoned = TRUE;
  g_object_get (self->buffer, "text", &text, NULL);
  g_signal_emit (self, entered_signal, 0, g_strstrip (text));
}

static void
inlay_text_popover_class_init (InlayTextPopoverClass *klass)
{
  GTK_POPOVER_CLASS (klass)->closed = inlay_text_popover_closed;
  entered_signal = g_signal_new ("entered", INLAY_TYPE_TEXT_POPOVER, G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
inlay_text_popover_init (InlayTextPopover *self)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);
  GtkEventController *keys = gtk_event_controller_key_new ();

  self->abandoned = TRUE;
  self->prompt = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, NULL);
  self->view =
      g_object_new (GTK_TYPE_TEXT_VIEW, "wrap-mode", GTK_WRAP_WORD_CHAR, "accepts-tab", FALSE,
                    "left-margin", 8, "right-margin", 8, "top-margin", 6, "bottom-margin", 6, NULL);
  self->buffer = gtk_text_view_get_buffer (GTK_TEXT_VIEW (self->view));
  gtk_widget_add_css_class (self->prompt, "heading");
  gtk_box_append (GTK_BOX (box), self->prompt);
  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->view, "has-frame", TRUE,
                                "width-request", 300, "height-request", 72, NULL));
  gtk_popover_set_child (GTK_POPOVER (self), box);

  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (key_pressed_cb), self);
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (box, keys);
}

GtkWidget *
inlay_text_popover_new (void)
{
  return g_object_new (INLAY_TYPE_TEXT_POPOVER, NULL);
}

void
inlay_text_popover_open (InlayTextPopover *self, const char *prompt, const char *text, int x, int y)
{
  self->abandoned = FALSE;
  gtk_label_set_text (GTK_LABEL (self->prompt), prompt);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->view), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  prompt, -1);
  gtk_text_buffer_set_text (self->buffer, text, -1);
  gtk_popover_set_pointing_to (GTK_POPOVER (self), &(GdkRectangle){ x, y, 1, 1 });
  gtk_popover_popup (GTK_POPOVER (self));
  gtk_widget_grab_focus (self->view);
  g_signal_emit_by_name (self->view, "select-all", TRUE);
}
