/* The editors that need only a few lines. The others have a source file each. */
#include "ui/inspector/editors.h"

#include <glib/gi18n-lib.h>

#include "ui/common/accessible.h"
#include "ui/common/number-entry.h"
#include "ui/common/tooltip.h"
#include "ui/session/edits.h"

static void
number_edited_cb (GtkWidget *entry, double number, gboolean continues, InlayField *field)
{
  InlayValue value = *inlay_field_get_value (field);
  guint index = 0;

  while ((entry = gtk_widget_get_prev_sibling (entry)) != NULL)
    index++;
  value.numbers[index] = number;
  inlay_field_edit (field, inlay_value_numbers (value.numbers, value.n_numbers), continues);
}

static GtkWidget *
numbers_create (InlayField *field)
{
  const guint n_numbers = inlay_field_get_value (field)->n_numbers;
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "homogeneous", TRUE, "spacing", 3, NULL);

  for (guint i = 0; i < n_numbers; i++) {
    const char *name = inlay_field_get_label (field);
    g_autofree char *component = g_strdup_printf ("%s %c", name, "XYZW"[i]);
    GtkWidget *entry =
        inlay_number_entry_new (inlay_field_get_input (field), n_numbers > 1 ? component : name);

    g_signal_connect (entry, "edited", G_CALLBACK (number_edited_cb), field);
    gtk_box_append (GTK_BOX (box), entry);
  }
  return box;
}

static void
numbers_show (GtkWidget *editor, InlayField *field)
{
  const double *number = inlay_field_get_value (field)->numbers;

  for (GtkWidget *entry = gtk_widget_get_first_child (editor); entry != NULL;
       entry = gtk_widget_get_next_sibling (entry))
    inlay_number_entry_show (INLAY_NUMBER_ENTRY (entry), *number++);
}

const InlayEditor inlay_numbers_editor = { numbers_create, numbers_show };

static void
boolean_toggled_cb (GtkCheckButton *button, InlayField *field)
{
  inlay_field_edit (field, inlay_value_boolean (gtk_check_button_get_active (button)), FALSE);
}

static GtkWidget *
boolean_create (InlayField *field)
{
  GtkWidget *button = g_object_new (GTK_TYPE_CHECK_BUTTON, "halign", GTK_ALIGN_START, NULL);

  inlay_set_accessible_name (button, inlay_field_get_label (field));
  g_signal_connect (button, "toggled", G_CALLBACK (boolean_toggled_cb), field);
  return button;
}

static void
boolean_show (GtkWidget *editor, InlayField *field)
{
  gtk_check_button_set_active (GTK_CHECK_BUTTON (editor), inlay_field_get_value (field)->boolean);
}

const InlayEditor inlay_boolean_editor = { boolean_create, boolean_show };

static void
choice_selected_cb (GtkDropDown *drop_down, GParamSpec *pspec, InlayField *field)
{
  const guint index = gtk_drop_down_get_selected (drop_down);

  if (index != GTK_INVALID_LIST_POSITION)
    inlay_field_edit (field, inlay_value_string (inlay_field_get_input (field)->choices[index]),
                      FALSE);
}

static GtkWidget *
choice_create (InlayField *field)
{
  GtkWidget *drop_down = gtk_drop_down_new_from_strings (inlay_field_get_input (field)->choices);

  inlay_set_accessible_name (drop_down, inlay_field_get_label (field));
  g_signal_connect (drop_down, "notify::selected", G_CALLBACK (choice_selected_cb), field);
  return drop_down;
}

static void
choice_show (GtkWidget *editor, InlayField *field)
{
  const char *const *choices = inlay_field_get_input (field)->choices;
  guint selected = 0;

  for (guint i = 0; choices[i] != NULL; i++)
    if (g_strcmp0 (choices[i], inlay_field_get_value (field)->text) == 0)
      selected = i;
  gtk_drop_down_set_selected (GTK_DROP_DOWN (editor), selected);
}

const InlayEditor inlay_choice_editor = { choice_create, choice_show };

static GtkWidget *
new_wide_button (const char *text, const char *style_class)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize",
                                   PANGO_ELLIPSIZE_END, NULL);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", label, NULL);

  gtk_widget_add_css_class (button, style_class);
  return button;
}

static void
link_clicked_cb (InlayField *field)
{
  gtk_widget_activate_action (GTK_WIDGET (field), "win.select-node", "s",
                              inlay_field_get_value (field)->text);
}

static GtkWidget *
link_create (InlayField *field)
{
  GtkWidget *button = new_wide_button ("", "source");

  inlay_update_tooltip (button, _ ("Select the Linked Node"));
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (link_clicked_cb), field);
  return button;
}

static void
link_show (GtkWidget *editor, InlayField *field)
{
  const InlayValue *link = inlay_field_get_value (field);
  g_autofree char *text = link->output != NULL
                              ? g_strdup_printf ("← %s.%s", link->text, link->output)
                              : g_strdup_printf ("← %s", link->text);

  gtk_label_set_text (GTK_LABEL (gtk_button_get_child (GTK_BUTTON (editor))), text);
}

const InlayEditor inlay_link_editor = { link_create, link_show };

static void
fill_clicked_cb (InlayField *field)
{
  const InlayInput *input = inlay_field_get_input (field);
  const guint n_numbers = inlay_count_numbers (input->type);

  /* The edit may rebuild the page. */
  g_autoptr (GtkWidget) kept = g_object_ref (GTK_WIDGET (field));

  inlay_field_edit (field, inlay_value_numbers (input->initial, n_numbers), FALSE);
  inlay_field_focus_entry (field);
}

static GtkWidget *
empty_create (InlayField *field)
{
  const InlayInput *input = inlay_field_get_input (field);
  const gboolean fillable = inlay_data_type_converts (INLAY_DATA_FLOAT, input->type);
  GtkWidget *button = new_wide_button (
      fillable ? _ ("Empty — click to set") : _ ("Empty — link a node"), "empty-slot");

  gtk_widget_set_sensitive (button, fillable);
  /* Not every empty slot inherits, and its help says what this one does. */
  if (input->help != NULL)
    inlay_update_tooltip (button, _ (input->help));
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (fill_clicked_cb), field);
  return button;
}

static void
empty_show (GtkWidget *editor, InlayField *field)
{
}

const InlayEditor inlay_empty_editor = { empty_create, empty_show };
