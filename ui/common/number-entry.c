#include "ui/common/number-entry.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "ui/common/accessible.h"
#include "ui/common/dialogs.h"
#include "ui/common/quantity.h"
#include "ui/common/text-entry.h"

#define DRAG_THRESHOLD 3.0
/* The least that the pointer travels across the usual range, however narrow the widget. */
#define MIN_TRAVEL 250.0
#define FINE_FACTOR 0.1
#define KEY_STEPS_PER_RANGE 100.0
#define LENGTHS_PER_SWEEP 10
#define FINEST_SWEEP 0.002
#define THIN_BAR 4

struct _InlayNumberEntry {
  GtkWidget parent_instance;

  InlayTextEntry *entry;
  InlayRange limits;
  InlayRange usual;
  InlayUnit unit;
  gboolean whole;
  double number;

  /* While this is set, the pointer selects text and does not drag the number. */
  gboolean typing;
  gboolean dragging;
  double drag_start;
  /* Not yet rounded. */
  double drag_number;
  double drag_x;
};

static guint edited_signal;

G_DEFINE_FINAL_TYPE (InlayNumberEntry, inlay_number_entry, GTK_TYPE_WIDGET)

static gboolean
is_range (InlayRange range)
{
  return range.high > range.low;
}

static gboolean
is_usual (InlayNumberEntry *self, double number)
{
  return is_range (self->usual) && number >= self->usual.low && number <= self->usual.high;
}

/* What a sweep of the pointer covers: the usual range, or failing that the number's own size. */
static double
get_span (InlayNumberEntry *self, double number)
{
  const double span = is_usual (self, number) ? self->usual.high - self->usual.low
                      : self->whole           ? 20
                                              : 2 * MAX (fabs (number), 0.5);

  /* Or one pixel would be several times a short length. */
  if (inlay_quantity_is_in_millimetres (number, self->unit))
    return CLAMP (LENGTHS_PER_SWEEP * fabs (number), FINEST_SWEEP * span, span);
  return span;
}

static void
edit (InlayNumberEntry *self, double number, gboolean continues)
{
  if (self->whole)
    number = round (number);
  if (is_range (self->limits))
    number = CLAMP (number, self->limits.low, self->limits.high);
  g_signal_emit (self, edited_signal, 0, number, continues);
}

static void
set_typing (InlayNumberEntry *self, gboolean typing)
{
  GtkEditable *text = gtk_editable_get_delegate (GTK_EDITABLE (self->entry));

  self->typing = typing;
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), typing ? "text" : "ew-resize");
  gtk_widget_set_cursor (GTK_WIDGET (text), NULL);
}

static void
stop_typing_cb (InlayNumberEntry *self)
{
  set_typing (self, FALSE);
}

static void
committed_cb (InlayNumberEntry *self, const char *text)
{
  double number;

  /* A bare number is in the unit that was on show. */
  if (inlay_quantity_is_in_millimetres (self->number, self->unit)
          ? inlay_quantity_parse_millimetres (text, &number)
          : inlay_quantity_parse (text, self->unit, &number)) {
    edit (self, number, FALSE);
  } else {
    g_autofree char *message = g_strdup_printf (_ ("“%s” is not a number"), text);

    inlay_toast (GTK_WIDGET (self), message);
  }
}

static void
drag_begin_cb (InlayNumberEntry *self, double x, double y, GtkGesture *gesture)
{
  gtk_gesture_set_state (gesture,
                         self->typing ? GTK_EVENT_SEQUENCE_DENIED : GTK_EVENT_SEQUENCE_CLAIMED);
  self->dragging = FALSE;
  self->drag_x = 0;
}

/* Whatever was being typed becomes a step before the drag's. Any other focus stays where it is, so
 * the canvas keeps its keys. */
static void
end_all_typing (GtkRoot *root)
{
  if (GTK_IS_EDITABLE (gtk_root_get_focus (root)))
    gtk_root_set_focus (root, NULL);
}

static void
drag_update_cb (InlayNumberEntry *self, double x, double y, GtkEventController *gesture)
{
  const gboolean continues = self->dragging;

  if (!continues) {
    if (fabs (x) < DRAG_THRESHOLD)
      return;
    end_all_typing (gtk_widget_get_root (GTK_WIDGET (self)));
    self->dragging = TRUE;
    self->drag_start = self->drag_number = self->number;
  }

  const gboolean fine = gtk_event_controller_get_current_event_state (gesture) & GDK_SHIFT_MASK;
  const double travel = MAX (MIN_TRAVEL, gtk_widget_get_width (GTK_WIDGET (self)));
  const double per_pixel = get_span (self, self->drag_start) / travel * (fine ? FINE_FACTOR : 1);

  self->drag_number += (x - self->drag_x) * per_pixel;
  self->drag_x = x;
  if (is_usual (self, self->drag_start))
    self->drag_number = CLAMP (self->drag_number, self->usual.low, self->usual.high);
  edit (self, inlay_quantity_round (self->drag_number, per_pixel), continues);
}

static void
drag_end_cb (InlayNumberEntry *self)
{
  if (self->dragging || self->typing)
    return;

  gtk_widget_grab_focus (GTK_WIDGET (self->entry));
  gtk_editable_select_region (GTK_EDITABLE (self->entry), 0, -1);
  set_typing (self, TRUE);
}

static gboolean
step_cb (GtkWidget *widget, GVariant *direction, gpointer user_data)
{
  InlayNumberEntry *self = INLAY_NUMBER_ENTRY (widget);

  inlay_text_entry_commit (self->entry);

  const double share = get_span (self, self->number) / KEY_STEPS_PER_RANGE;
  const double step = self->whole ? 1 : inlay_quantity_round (share, share);

  edit (self, inlay_quantity_round (self->number + g_variant_get_int32 (direction) * step, step),
        FALSE);
  gtk_editable_select_region (GTK_EDITABLE (self->entry), 0, -1);
  return TRUE;
}

/* The bar lies under the entry, whose background is translucent. */
static void
inlay_number_entry_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  InlayNumberEntry *self = INLAY_NUMBER_ENTRY (widget);

  if (is_range (self->usual)) {
    const double span = self->usual.high - self->usual.low;
    const double zero = CLAMP (-self->usual.low / span, 0, 1);
    const double end = CLAMP ((self->number - self->usual.low) / span, 0, 1);
    const int width = gtk_widget_get_width (widget);
    const int height = gtk_widget_get_height (widget);
    /* A bar that starts in the middle would cut through the digits. */
    const int top = zero > 0 ? height - THIN_BAR : 0;
    GdkRGBA color;

    gtk_style_context_get_color (gtk_widget_get_style_context (widget), &color);
    gtk_snapshot_append_color (snapshot, &color,
                               &GRAPHENE_RECT_INIT (MIN (zero, end) * width, top,
                                                    fabs (end - zero) * width, height - top));
  }
  gtk_widget_snapshot_child (widget, GTK_WIDGET (self->entry), snapshot);
}

static void
inlay_number_entry_dispose (GObject *object)
{
  InlayNumberEntry *self = INLAY_NUMBER_ENTRY (object);

  if (self->entry != NULL)
    gtk_widget_unparent (GTK_WIDGET (g_steal_pointer (&self->entry)));

  G_OBJECT_CLASS (inlay_number_entry_parent_class)->dispose (object);
}

static void
inlay_number_entry_class_init (InlayNumberEntryClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = inlay_number_entry_dispose;
  widget_class->snapshot = inlay_number_entry_snapshot;

  edited_signal = g_signal_new ("edited", INLAY_TYPE_NUMBER_ENTRY, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 2, G_TYPE_DOUBLE, G_TYPE_BOOLEAN);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Up, 0, step_cb, "i", 1);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Down, 0, step_cb, "i", -1);
  gtk_widget_class_set_layout_manager_type (widget_class, GTK_TYPE_BIN_LAYOUT);
  gtk_widget_class_set_css_name (widget_class, "numberentry");
}

static void
inlay_number_entry_init (InlayNumberEntry *self)
{
  GtkGesture *drag = gtk_gesture_drag_new ();
  GtkEventController *focus = gtk_event_controller_focus_new ();

  self->entry = inlay_text_entry_new ();
  gtk_editable_set_alignment (GTK_EDITABLE (self->entry), 0.5f);
  gtk_widget_set_parent (GTK_WIDGET (self->entry), GTK_WIDGET (self));
  gtk_widget_set_hexpand (GTK_WIDGET (self), TRUE);
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
  g_signal_connect_swapped (self->entry, "committed", G_CALLBACK (committed_cb), self);
  g_signal_connect_swapped (self->entry, "activate", G_CALLBACK (stop_typing_cb), self);
  set_typing (self, FALSE);

  gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (drag), GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (drag_begin_cb), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (drag_update_cb), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (drag_end_cb), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drag));
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (stop_typing_cb), self);
  gtk_widget_add_controller (GTK_WIDGET (self), focus);
}

GtkWidget *
inlay_number_entry_new (const InlayInput *input, const char *label)
{
  InlayNumberEntry *self = g_object_new (INLAY_TYPE_NUMBER_ENTRY, NULL);

  self->limits = input->limits;
  self->usual = input->usual;
  self->unit = input->unit;
  self->whole = (input->flags & INLAY_INPUT_WHOLE) != 0;
  inlay_set_accessible_name (self->entry, label);
  return GTK_WIDGET (self);
}

void
inlay_number_entry_show (InlayNumberEntry *self, double number)
{
  g_autofree char *text = inlay_quantity_format (number, self->unit);

  self->number = number;
  inlay_text_entry_show (self->entry, text);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}
