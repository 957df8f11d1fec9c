#include "ui/inspector/field-list.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "ui/inspector/section.h"

typedef enum {
  ROW_SECTION,
  ROW_BUTTON,
  ROW_NOTE,
  ROW_FIELD,
} RowKind;

typedef struct {
  RowKind kind;
  /* Rows other than fields use its name and label alone. The row owns its choices. */
  InlayInput input;
  InlayFieldState state;
  InlayFieldListEditFunc edited;
  const char *icon;
  InlayFieldListFunc clicked;
  GtkWidget *widget;
} Row;

struct _InlayFieldList {
  GtkBox parent_instance;

  InlayDocument *document;
  InlayFieldListFunc describe;
  gpointer page;
  GDestroyNotify free_page;

  /* Of Row: those that have widgets, and those that are being described. */
  GArray *rows;
  GArray *described;
  guint rebuild_source;
};

G_DEFINE_FINAL_TYPE (InlayFieldList, inlay_field_list, GTK_TYPE_BOX)

static void
row_clear (gpointer data)
{
  g_strfreev ((GStrv) ((Row *) data)->input.choices);
}

static GArray *
describe_rows (InlayFieldList *self)
{
  self->described = g_array_new (FALSE, FALSE, sizeof (Row));
  g_array_set_clear_func (self->described, row_clear);
  self->describe (self, self->page);
  return g_steal_pointer (&self->described);
}

static gboolean
can_share_widget (const Row *a, const Row *b)
{
  return a->kind == b->kind && a->input.name == b->input.name && a->input.label == b->input.label &&
         a->input.type == b->input.type &&
         (a->input.choices == NULL || g_strv_equal (a->input.choices, b->input.choices));
}

static gboolean
have_same_widgets (const GArray *a, const GArray *b)
{
  guint i = 0;

  while (i < MIN (a->len, b->len) &&
         can_share_widget (&g_array_index (a, Row, i), &g_array_index (b, Row, i)))
    i++;
  return i == a->len && i == b->len;
}

/* A row that waits to be replaced may be about something that is gone, so it does nothing. */
static void
field_edited_cb (InlayField *field, const InlayValue *value, const Row *row)
{
  InlayFieldList *self = INLAY_FIELD_LIST (gtk_widget_get_parent (row->widget));

  if (self == NULL || self->rebuild_source != 0)
    return;
  row->edited (self, &row->input, *value, self->page);
  inlay_field_list_refresh (self);
}

static void
button_clicked_cb (GtkWidget *button, const Row *row)
{
  InlayFieldList *self = INLAY_FIELD_LIST (gtk_widget_get_ancestor (button, INLAY_TYPE_FIELD_LIST));

  if (self->rebuild_source != 0)
    return;
  row->clicked (self, self->page);
  inlay_field_list_refresh (self);
}

static GtkWidget *
create_widget (InlayFieldList *self, Row *row)
{
  GtkWidget *widget;

  if (row->kind == ROW_SECTION)
    return inlay_section_new (row->input.label);
  if (row->kind == ROW_NOTE)
    return g_object_new (GTK_TYPE_LABEL, "label", row->input.label, "wrap", TRUE, "xalign", 0.0,
                         "css-classes", (const char *[]){ "dim-label", "caption", NULL }, NULL);
  if (row->kind == ROW_BUTTON) {
    widget = g_object_new (GTK_TYPE_BUTTON, "name", row->input.name, "has-frame", FALSE,
                           row->icon != NULL ? "icon-name" : "label",
                           row->icon != NULL ? row->icon : row->input.label, "tooltip-text",
                           row->icon != NULL ? row->input.label : NULL, NULL);
    g_signal_connect (widget, "clicked", G_CALLBACK (button_clicked_cb), row);
    return widget;
  }

  widget = GTK_WIDGET (inlay_field_new (self->document, &row->input));
  g_signal_connect (widget, "edited", G_CALLBACK (field_edited_cb), row);
  inlay_field_show (INLAY_FIELD (widget), &row->state);
  return widget;
}

static void
remove_widgets (InlayFieldList *self)
{
  GtkWidget *child;

  for (guint i = 0; self->rows != NULL && i < self->rows->len; i++) {
    Row *row = &g_array_index (self->rows, Row, i);

    g_signal_handlers_disconnect_by_data (row->widget, row);
  }
  while ((child = gtk_widget_get_first_child (GTK_WIDGET (self))) != NULL)
    gtk_box_remove (GTK_BOX (self), child);
  g_clear_pointer (&self->rows, g_array_unref);
}

/* The index in @fresh of the row that has the focus; if that is gone, its old index; or -1. */
static int
find_focus (const InlayFieldList *self, const GArray *fresh)
{
  for (guint i = 0; self->rows != NULL && i < self->rows->len; i++) {
    const Row *row = &g_array_index (self->rows, Row, i);

    if (row->kind == ROW_SECTION ||
        !(gtk_widget_get_state_flags (row->widget) & GTK_STATE_FLAG_FOCUS_WITHIN))
      continue;
    for (guint j = 0; j < fresh->len; j++)
      if (g_array_index (fresh, Row, j).input.name == row->input.name)
        return (int) j;
    return MIN ((int) i, (int) fresh->len - 1);
  }
  return -1;
}

/* Or the nearest row before it that takes the focus. New widgets have no place yet, so scrolling to
 * one would go to the top. */
static void
focus_row (InlayFieldList *self, int index)
{
  GtkViewport *viewport =
      GTK_VIEWPORT (gtk_widget_get_ancestor (GTK_WIDGET (self), GTK_TYPE_VIEWPORT));

  gtk_viewport_set_scroll_to_focus (viewport, FALSE);
  while (index >= 0 && !gtk_widget_child_focus (g_array_index (self->rows, Row, index).widget,
                                                GTK_DIR_TAB_FORWARD))
    index--;
  gtk_viewport_set_scroll_to_focus (viewport, TRUE);
}

static gboolean
rebuild_cb (gpointer user_data)
{
  InlayFieldList *self = user_data;
  GArray *rows = describe_rows (self);
  const int focused = find_focus (self, rows);
  GtkWidget *section = NULL, *rule = NULL;

  remove_widgets (self);
  self->rebuild_source = 0;
  self->rows = rows;
  for (guint i = 0; i < rows->len; i++) {
    Row *row = &g_array_index (rows, Row, i);

    row->widget = create_widget (self, row);
    /* From the right, so that the first stays under the pointer when another appears. */
    if (row->kind == ROW_BUTTON)
      gtk_box_insert_child_after (GTK_BOX (section), row->widget, rule);
    else
      gtk_box_append (GTK_BOX (self), row->widget);
    if (row->kind == ROW_SECTION) {
      section = row->widget;
      rule = gtk_widget_get_last_child (section);
    }
  }
  if (focused >= 0)
    focus_row (self, focused);
  return G_SOURCE_REMOVE;
}

void
inlay_field_list_refresh (InlayFieldList *self)
{
  if (self->rebuild_source != 0 || self->rows == NULL)
    return;

  g_autoptr (GArray) rows = describe_rows (self);

  /* Not at once, since one of the widgets may be the caller. */
  if (!have_same_widgets (rows, self->rows)) {
    self->rebuild_source = g_idle_add_full (G_PRIORITY_HIGH_IDLE, rebuild_cb, self, NULL);
    return;
  }
  for (guint i = 0; i < rows->len; i++) {
    const Row *fresh = &g_array_index (rows, Row, i);
    Row *row = &g_array_index (self->rows, Row, i);

    row->input.help = fresh->input.help;
    row->input.limits = fresh->input.limits;
    row->input.usual = fresh->input.usual;
    if (row->kind == ROW_FIELD)
      inlay_field_show (INLAY_FIELD (row->widget), &fresh->state);
  }
}

static void
document_changed_cb (InlayFieldList *self, InlayChange changes)
{
  if (changes & (INLAY_CHANGE_STRUCTURE | INLAY_CHANGE_VALUES | INLAY_CHANGE_SCENE))
    inlay_field_list_refresh (self);
}

static void
inlay_field_list_dispose (GObject *object)
{
  InlayFieldList *self = INLAY_FIELD_LIST (object);

  g_clear_handle_id (&self->rebuild_source, g_source_remove);
  remove_widgets (self);
  g_clear_pointer (&self->page, self->free_page);
  g_clear_object (&self->document);

  G_OBJECT_CLASS (inlay_field_list_parent_class)->dispose (object);
}

static void
inlay_field_list_class_init (InlayFieldListClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = inlay_field_list_dispose;
}

static void
inlay_field_list_init (InlayFieldList *self)
{
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
}

InlayFieldList *
inlay_field_list_new (InlayDocument *document, InlayFieldListFunc describe, gpointer page,
                      GDestroyNotify free_page)
{
  InlayFieldList *self = g_object_new (INLAY_TYPE_FIELD_LIST, NULL);

  self->document = g_object_ref (document);
  self->describe = describe;
  self->page = page;
  self->free_page = free_page;
  rebuild_cb (self);
  g_signal_connect_object (document, "changed", G_CALLBACK (document_changed_cb), self,
                           G_CONNECT_SWAPPED);
  return self;
}

gpointer
inlay_field_list_get_page (InlayFieldList *self)
{
  return self->page;
}

static void
add_row (InlayFieldList *self, Row row)
{
  row.input.choices = (const char *const *) g_strdupv ((GStrv) row.input.choices);
  g_array_append_val (self->described, row);
}

void
inlay_field_list_add_section (InlayFieldList *self, const char *title)
{
  add_row (self, (Row){ ROW_SECTION, .input.label = title });
}

void
inlay_field_list_add_button (InlayFieldList *self, const char *name, const char *icon,
                             const char *label, InlayFieldListFunc clicked)
{
  add_row (self,
           (Row){ ROW_BUTTON, { .name = name, .label = label }, .icon = icon, .clicked = clicked });
}

void
inlay_field_list_add_note (InlayFieldList *self, const char *text)
{
  add_row (self, (Row){ ROW_NOTE, .input.label = text });
}

void
inlay_field_list_add_field (InlayFieldList *self, const InlayInput *input, InlayFieldState state,
                            InlayFieldListEditFunc edited)
{
  add_row (self, (Row){ ROW_FIELD, *input, state, .edited = edited });
}

void
inlay_field_list_add_text (InlayFieldList *self, InlayInput input, const char *text,
                           InlayFieldListEditFunc edited)
{
  input.type = input.choices != NULL ? INLAY_DATA_CHOICE : INLAY_DATA_TEXT;
  inlay_field_list_add_field (
      self, &input,
      (InlayFieldState){ INLAY_SOURCE_VALUE, input.type,
                         .value = inlay_value_string (text != NULL ? text : "") },
      edited);
}

/* @room keeps the two ends from crossing. */
static void
add_limit (InlayFieldList *self, InlayInput input, double limit, InlayRange room,
           InlayFieldListEditFunc edited)
{
  const gboolean is_set = fabs (limit) < G_MAXFLOAT;

  input.flags = INLAY_INPUT_SLOT;
  input.limits = room;
  input.initial[0] = CLAMP (input.initial[0], room.low, room.high);
  inlay_field_list_add_field (self, &input,
                              (InlayFieldState){ is_set ? INLAY_SOURCE_VALUE : INLAY_SOURCE_EMPTY,
                                                 INLAY_DATA_FLOAT, inlay_value_number (limit),
                                                 .is_set = is_set },
                              edited);
}

void
inlay_field_list_add_limits (InlayFieldList *self, InlayRange limits, InlayFieldListEditFunc edited)
{
  /* What declares no range has an empty one. */
  if (limits.low >= limits.high)
    limits = (InlayRange){ -G_MAXFLOAT, G_MAXFLOAT };
  add_limit (self, (InlayInput){ "min", N_ ("Minimum"), .initial = { 0 } }, limits.low,
             (InlayRange){ -G_MAXFLOAT, limits.high }, edited);
  add_limit (self, (InlayInput){ "max", N_ ("Maximum"), .initial = { 1 } }, limits.high,
             (InlayRange){ limits.low, G_MAXFLOAT }, edited);
}
