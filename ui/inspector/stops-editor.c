/* A ramp or a curve: its graph, and fields for the stop that is chosen there. */
#include <glib/gi18n-lib.h>

#include "ui/inspector/editors.h"
#include "ui/inspector/stops-graph.h"

static const InlayInput position_input = { "position", N_ ("Position"), .type = INLAY_DATA_FLOAT,
                                           .usual = { 0, 1 } };
static const InlayInput number_input = { "value", N_ ("Value"), .type = INLAY_DATA_FLOAT,
                                         .usual = { 0, 1 } };
static const InlayInput color_input = { "value", N_ ("Colour"), .type = INLAY_DATA_COLOR };

typedef struct {
  InlayField *field;
  guint selected;
  GtkWidget *graph;
  InlayField *position;
  InlayField *value;
  GtkWidget *add_button;
  GtkWidget *remove_button;
} StopsEditor;

/* The part has seen to it that a drag is one undo step. */
static void
part_edited_cb (InlayField *part, const InlayValue *value, StopsEditor *self)
{
  g_autoptr (GArray) stops = inlay_stops_copy_from_field (self->field);
  InlayStop *stop = &g_array_index (stops, InlayStop, self->selected);

  if (part == self->position)
    stop->position = value->numbers[0];
  else
    inlay_stop_set_value (stop, value);
  inlay_stops_commit (self->field, stops, FALSE);
}

static void
remove_clicked_cb (StopsEditor *self)
{
  g_autoptr (GArray) stops = inlay_stops_copy_from_field (self->field);

  inlay_stops_commit (self->field, g_array_remove_index (stops, self->selected), FALSE);
}

static double
get_gap (const GArray *sorted, guint index)
{
  const InlayStop *stop = &g_array_index (sorted, InlayStop, index);

  return index + 1 < sorted->len ? stop[1].position - stop[0].position : 0;
}

/* The new stop halves the widest gap, so little changes until it is moved. */
static void
add_clicked_cb (StopsEditor *self)
{
  const InlayStops *old = inlay_field_get_value (self->field)->stops;
  g_autoptr (GArray) stops = inlay_stops_sort (old);
  guint widest = 0;

  for (guint i = 1; i < stops->len; i++)
    if (get_gap (stops, i) > get_gap (stops, widest))
      widest = i;

  const InlayStop middle = inlay_stops_make_between (
      old, g_array_index (stops, InlayStop, widest).position + get_gap (stops, widest) / 2);

  self->selected = widest + 1;
  inlay_stops_commit (self->field, g_array_insert_val (stops, self->selected, middle), FALSE);
}

static GtkWidget *
add_button (GtkWidget *box, const char *name, const char *icon, const char *tooltip)
{
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "name", name, "icon-name", icon, "has-frame", FALSE, "valign",
                    GTK_ALIGN_CENTER, "tooltip-text", tooltip, NULL);

  gtk_widget_add_css_class (button, "quiet");
  gtk_box_append (GTK_BOX (box), button);
  return button;
}

static InlayField *
add_part (StopsEditor *self, GtkWidget *row, const InlayInput *input)
{
  InlayField *part = inlay_field_new_bare (inlay_field_get_document (self->field), input);

  g_signal_connect (part, "edited", G_CALLBACK (part_edited_cb), self);
  gtk_box_append (GTK_BOX (row), GTK_WIDGET (part));
  return part;
}

static GtkWidget *
stops_create (InlayField *field)
{
  const InlayInput *input = inlay_field_get_input (field);
  StopsEditor *self = g_new0 (StopsEditor, 1);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 3);

  self->field = field;
  self->graph = inlay_stops_graph_new (field, &self->selected);
  self->position = add_part (self, row, &position_input);
  self->value = add_part (self, row, input->type == INLAY_DATA_RAMP ? &color_input : &number_input);
  self->add_button = add_button (row, "add", "list-add-symbolic", _ ("Add a Stop"));
  self->remove_button = add_button (row, "remove", "list-remove-symbolic", _ ("Remove This Stop"));
  g_signal_connect_swapped (self->add_button, "clicked", G_CALLBACK (add_clicked_cb), self);
  g_signal_connect_swapped (self->remove_button, "clicked", G_CALLBACK (remove_clicked_cb), self);

  gtk_box_append (GTK_BOX (box),
                  g_object_new (GTK_TYPE_LABEL, "label", inlay_field_get_label (field), "xalign",
                                0.0, "ellipsize", PANGO_ELLIPSIZE_END, "tooltip-text",
                                input->help != NULL ? _ (input->help) : NULL, NULL));
  gtk_box_append (GTK_BOX (box), self->graph);
  gtk_box_append (GTK_BOX (box), row);
  g_object_set_data_full (G_OBJECT (box), "stops-editor", self, g_free);
  return box;
}

static void
show_part (InlayField *part, InlayValue value)
{
  inlay_field_show (part, &(InlayFieldState){ INLAY_SOURCE_VALUE,
                                              inlay_field_get_input (part)->type, .value = value });
}

static void
stops_show (GtkWidget *editor, InlayField *field)
{
  StopsEditor *self = g_object_get_data (G_OBJECT (editor), "stops-editor");
  const InlayStops *stops = inlay_field_get_value (field)->stops;

  self->selected = MIN (self->selected, stops->n_stops - 1);

  InlayStop stop = stops->at[self->selected];

  stop.is_color = inlay_field_get_input (self->value)->type == INLAY_DATA_COLOR;
  show_part (self->position, inlay_value_number (stop.position));
  show_part (self->value, inlay_stop_get_value (&stop));
  gtk_widget_set_sensitive (self->add_button, stops->n_stops < INLAY_MAX_STOPS);
  gtk_widget_set_sensitive (self->remove_button, stops->n_stops > 1);
  gtk_widget_queue_draw (self->graph);
}

const InlayEditor inlay_stops_editor = { stops_create, stops_show };
