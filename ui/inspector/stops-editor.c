/* A ramp or a curve, as a row for each stop. The rows keep the order that the stops are written in,
 * so that none moves away under a drag. */
#include <glib/gi18n-lib.h>

#include "ui/inspector/editors.h"

static const InlayInput position_input = { "position", N_ ("Position"), .type = INLAY_DATA_FLOAT,
                                           .usual = { 0, 1 } };
static const InlayInput number_input = { "value", N_ ("Value"), .type = INLAY_DATA_FLOAT,
                                         .usual = { 0, 1 } };
static const InlayInput color_input = { "value", N_ ("Colour"), .type = INLAY_DATA_COLOR };

typedef struct {
  InlayField *field;
  guint index;
  GtkWidget *box;
  InlayField *position;
  InlayField *value;
  GtkWidget *remove_button;
} Row;

typedef struct {
  GPtrArray *rows;
  GtkWidget *add_button;
} StopsEditor;

static GArray *
copy_stops (InlayField *field)
{
  const InlayStops *stops = inlay_field_get_value (field)->stops;

  return g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (InlayStop)), stops->at,
                              stops->n_stops);
}

static void
commit (InlayField *field, const GArray *stops)
{
  inlay_field_edit (
      field, inlay_value_stops (inlay_stops_intern ((const InlayStop *) stops->data, stops->len)),
      FALSE);
}

/* The part has seen to it that a drag is one undo step. */
static void
part_edited_cb (InlayField *part, const InlayValue *value, Row *row)
{
  g_autoptr (GArray) stops = copy_stops (row->field);

  if (row->index >= stops->len)
    return;
  if (part == row->position)
    g_array_index (stops, InlayStop, row->index).position = value->numbers[0];
  else
    inlay_stop_set_value (&g_array_index (stops, InlayStop, row->index), value);
  commit (row->field, stops);
}

static void
remove_clicked_cb (Row *row)
{
  g_autoptr (GArray) stops = copy_stops (row->field);

  commit (row->field, g_array_remove_index (stops, row->index));
}

static double
get_gap (const GArray *sorted, guint index)
{
  const InlayStop *stop = &g_array_index (sorted, InlayStop, index);

  return index + 1 < sorted->len ? stop[1].position - stop[0].position : 0;
}

/* The new stop halves the widest gap, so little changes until it is moved. */
static void
add_clicked_cb (InlayField *field)
{
  g_autoptr (GArray) stops = inlay_stops_sort (inlay_field_get_value (field)->stops);
  guint widest = 0;

  for (guint i = 1; i < stops->len; i++)
    if (get_gap (stops, i) > get_gap (stops, widest))
      widest = i;

  const InlayStop *low = &g_array_index (stops, InlayStop, widest);
  const InlayStop *high = &g_array_index (stops, InlayStop, MIN (widest + 1, stops->len - 1));
  InlayStop middle = { .position = (low->position + high->position) / 2,
                       .is_color = low->is_color || high->is_color };

  for (guint i = 0; i < 3; i++)
    middle.numbers[i] = (low->numbers[i] + high->numbers[i]) / 2;
  commit (field, g_array_insert_val (stops, widest + 1, middle));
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
add_part (Row *row, const InlayInput *input)
{
  InlayField *part = inlay_field_new_bare (inlay_field_get_document (row->field), input);

  g_signal_connect (part, "edited", G_CALLBACK (part_edited_cb), row);
  gtk_box_append (GTK_BOX (row->box), GTK_WIDGET (part));
  return part;
}

static Row *
create_row (InlayField *field, guint index)
{
  const gboolean is_ramp = inlay_field_get_input (field)->type == INLAY_DATA_RAMP;
  Row *row = g_new (Row, 1);

  *row = (Row){ field, index, .box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 3) };
  g_object_set_data_full (G_OBJECT (row->box), "row", row, g_free);
  row->position = add_part (row, &position_input);
  row->value = add_part (row, is_ramp ? &color_input : &number_input);
  row->remove_button = add_button (row->box, "remove", "list-remove-symbolic", _ ("Remove"));
  g_signal_connect_swapped (row->remove_button, "clicked", G_CALLBACK (remove_clicked_cb), row);
  return row;
}

static void
show_part (InlayField *part, InlayValue value)
{
  inlay_field_show (part, &(InlayFieldState){ INLAY_SOURCE_VALUE,
                                              inlay_field_get_input (part)->type, .value = value });
}

static void
show_row (const Row *row, const InlayStops *stops)
{
  InlayStop stop = stops->at[row->index];

  stop.is_color = inlay_field_get_input (row->value)->type == INLAY_DATA_COLOR;
  show_part (row->position, inlay_value_number (stop.position));
  show_part (row->value, inlay_stop_get_value (&stop));
  gtk_widget_set_sensitive (row->remove_button, stops->n_stops > 1);
}

static void
stops_editor_free (gpointer data)
{
  StopsEditor *self = data;

  g_ptr_array_unref (self->rows);
  g_free (self);
}

static GtkWidget *
stops_create (InlayField *field)
{
  StopsEditor *self = g_new (StopsEditor, 1);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *heading = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 3);
  const char *help = inlay_field_get_input (field)->help;

  gtk_box_append (GTK_BOX (heading),
                  g_object_new (GTK_TYPE_LABEL, "label", inlay_field_get_label (field), "xalign",
                                0.0, "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_END,
                                "tooltip-text", help != NULL ? _ (help) : NULL, NULL));
  gtk_box_append (GTK_BOX (box), heading);
  self->rows = g_ptr_array_new ();
  self->add_button = add_button (heading, "add", "list-add-symbolic", _ ("Add"));
  g_signal_connect_swapped (self->add_button, "clicked", G_CALLBACK (add_clicked_cb), field);
  g_object_set_data_full (G_OBJECT (box), "stops-editor", self, stops_editor_free);
  return box;
}

static void
stops_show (GtkWidget *editor, InlayField *field)
{
  StopsEditor *self = g_object_get_data (G_OBJECT (editor), "stops-editor");
  const InlayStops *stops = inlay_field_get_value (field)->stops;

  while (self->rows->len > stops->n_stops) {
    const Row *row = g_ptr_array_steal_index (self->rows, self->rows->len - 1);

    gtk_box_remove (GTK_BOX (editor), row->box);
  }
  while (self->rows->len < stops->n_stops) {
    Row *row = create_row (field, self->rows->len);

    g_ptr_array_add (self->rows, row);
    gtk_box_append (GTK_BOX (editor), row->box);
  }
  for (guint i = 0; i < self->rows->len; i++)
    show_row (self->rows->pdata[i], stops);
  gtk_widget_set_sensitive (self->add_button, stops->n_stops < INLAY_MAX_STOPS);
}

const InlayEditor inlay_stops_editor = { stops_create, stops_show };
