#include "ui/common/accessible.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

#define SUBJECT_KEY "inlay-subject"
#define SPEECH_KEY "inlay-speech"

void
inlay_set_accessible_name (gpointer widget, const char *name)
{
  gtk_accessible_reset_relation (widget, GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  gtk_accessible_update_property (widget, GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

void
inlay_set_accessible_description (gpointer widget, const char *description)
{
  gtk_accessible_update_property (widget, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, description, -1);
}

static const char *
find_shown_text (GtkWidget *widget)
{
  const char *text = GTK_IS_LABEL (widget) ? gtk_label_get_text (GTK_LABEL (widget)) : NULL;

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL && text == NULL;
       child = gtk_widget_get_next_sibling (child))
    if (gtk_widget_get_visible (child) && gtk_widget_get_child_visible (child))
      text = find_shown_text (child);
  return text != NULL && *text != '\0' ? text : NULL;
}

/* A popover's buttons are about whatever they say. */
static const char *
find_subject (GtkWidget *widget)
{
  const char *subject = NULL;

  for (; subject == NULL && !GTK_IS_NATIVE (widget); widget = gtk_widget_get_parent (widget))
    subject = g_object_get_data (G_OBJECT (widget), SUBJECT_KEY);
  return subject;
}

/* The focus of a menu button or a drop-down goes to the toggle inside it. */
static void
name_button (GtkWidget *button)
{
  GtkWidget *parent = gtk_widget_get_parent (button);
  const gboolean opens_menu = GTK_IS_MENU_BUTTON (parent);
  const char *tooltip = gtk_widget_get_tooltip_text (opens_menu ? parent : button);
  const char *text = find_shown_text (button) ?: tooltip;
  const char *subject = find_subject (button) ?: opens_menu ? tooltip : NULL;

  if (text == NULL)
    return;

  g_autofree char *name = subject != NULL && !g_str_equal (subject, text)
                              /* Translators: what a button acts on, and what it does or shows. */
                              ? g_strdup_printf (C_ ("button", "%s: %s"), subject, text)
                              : g_strdup (text);

  inlay_set_accessible_name (button, name);
  if (opens_menu)
    inlay_set_accessible_name (parent, name);
  /* Or it would be read twice. */
  gtk_accessible_reset_relation (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_RELATION_DESCRIBED_BY);
  if (text == tooltip)
    gtk_accessible_reset_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION);
}

/* Nothing else can reach the rows of a drop-down's list. */
static gboolean
is_choice (GtkWidget *widget)
{
  return GTK_IS_LIST_VIEW (gtk_widget_get_parent (widget)) &&
         (gtk_widget_get_ancestor (widget, GTK_TYPE_DROP_DOWN) != NULL ||
          gtk_widget_get_ancestor (widget, ADW_TYPE_COMBO_ROW) != NULL);
}

static gboolean
mapped_cb (GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer user_data)
{
  GtkWidget *widget = g_value_get_object (values);

  if (GTK_IS_BUTTON (widget))
    name_button (widget);
  else if (is_choice (widget))
    inlay_set_accessible_name (widget, find_shown_text (widget) ?: "");
  return TRUE;
}

void
inlay_name_buttons_when_shown (void)
{
  g_autoptr (GTypeClass) widget_class = g_type_class_ref (GTK_TYPE_WIDGET);

  g_signal_add_emission_hook (g_signal_lookup ("map", G_TYPE_FROM_CLASS (widget_class)), 0,
                              mapped_cb, NULL, NULL);
}

void
inlay_rename_buttons (gpointer widget)
{
  if (!gtk_widget_get_mapped (widget))
    return;
  if (GTK_IS_BUTTON (widget))
    name_button (widget);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    inlay_rename_buttons (child);
}

void
inlay_set_button_subject (gpointer container, const char *subject)
{
  g_object_set_data_full (container, SUBJECT_KEY, g_strdup (subject), g_free);
}

static void
speech_ended_cb (gpointer widget, GObject *lifetime)
{
  if (g_object_replace_data (widget, SPEECH_KEY, lifetime, NULL, NULL, NULL))
    gtk_accessible_reset_property (widget, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION);
  g_object_unref (widget);
}

void
inlay_speak (GtkRoot *root, const char *text, GObject *lifetime)
{
  GtkWidget *focus = gtk_root_get_focus (root);

  if (focus == NULL)
    return;
  /* An entry speaks for its text. */
  if (GTK_IS_TEXT (focus))
    focus = gtk_widget_get_parent (focus);
  inlay_set_accessible_description (focus, text);
  g_object_set_data (G_OBJECT (focus), SPEECH_KEY, lifetime);
  g_object_weak_ref (lifetime, speech_ended_cb, g_object_ref (focus));
}
