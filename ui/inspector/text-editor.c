/* Text: an entry, with a button for several lines or, if the text names a font, for a chooser. */
#include <glib/gi18n-lib.h>

#include "ui/common/accessible.h"
#include "ui/common/text-entry.h"
#include "ui/inspector/editors.h"

static const char *
get_text (InlayField *field)
{
  const char *text = inlay_field_get_value (field)->text;

  return text != NULL ? text : "";
}

static void
committed_cb (InlayField *field, const char *text)
{
  inlay_field_edit (field, inlay_value_string (text), FALSE);
}

/* Each key goes to the document, and all that is typed in one visit is one undo step. */
static void
lines_changed_cb (GtkTextBuffer *buffer, InlayField *field)
{
  g_autofree char *text = NULL;

  g_object_get (buffer, "text", &text, NULL);
  inlay_field_edit (field, inlay_value_string (text),
                    g_object_get_data (G_OBJECT (buffer), "has-edited") != NULL);
  g_object_set_data (G_OBJECT (buffer), "has-edited", field);
}

static void
prepare_lines (GtkMenuButton *button, gpointer field)
{
  g_autoptr (GtkTextBuffer) buffer =
      g_object_new (GTK_TYPE_TEXT_BUFFER, "text", get_text (field), NULL);
  GtkWidget *view = g_object_new (GTK_TYPE_TEXT_VIEW, "buffer", buffer, "accepts-tab", FALSE,
                                  "left-margin", 6, "top-margin", 6, NULL);
  GtkWidget *scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", view, "min-content-width",
                                      320, "min-content-height", 130, NULL);

  inlay_set_accessible_name (view, inlay_field_get_label (field));
  g_signal_connect_object (buffer, "end-user-action", G_CALLBACK (lines_changed_cb), field, 0);
  gtk_menu_button_set_popover (
      button, g_object_new (GTK_TYPE_POPOVER, "child", scroller, "has-arrow", FALSE, NULL));
}

static void
font_chosen_cb (GtkFontChooser *chooser, int response, InlayField *field)
{
  g_autoptr (PangoFontDescription) font = gtk_font_chooser_get_font_desc (chooser);

  if (response != GTK_RESPONSE_OK || font == NULL)
    return;
  pango_font_description_unset_fields (font, PANGO_FONT_MASK_SIZE);

  g_autofree char *name = pango_font_description_to_string (font);

  committed_cb (field, name);
}

static void
choose_font_cb (InlayField *field)
{
  GtkWidget *dialog = gtk_font_chooser_dialog_new (
      _ ("Choose Font"), GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (field))));

  g_object_set (dialog, "modal", TRUE, "level", GTK_FONT_CHOOSER_LEVEL_STYLE, NULL);
  if (*get_text (field) != '\0')
    gtk_font_chooser_set_font (GTK_FONT_CHOOSER (dialog), get_text (field));
  g_signal_connect_object (dialog, "response", G_CALLBACK (font_chosen_cb), field, 0);
  g_signal_connect_after (dialog, "response", G_CALLBACK (gtk_window_destroy), NULL);
  gtk_window_present (GTK_WINDOW (dialog));
}

static GtkWidget *
create_button (InlayField *field)
{
  GtkWidget *button;

  if (g_str_equal (inlay_field_get_input (field)->name, "font")) {
    button = g_object_new (GTK_TYPE_BUTTON, "icon-name", "font-select-symbolic", "tooltip-text",
                           _ ("Choose a Font"), NULL);
    g_signal_connect_swapped (button, "clicked", G_CALLBACK (choose_font_cb), field);
  } else {
    button = g_object_new (GTK_TYPE_MENU_BUTTON, "icon-name", "document-edit-symbolic",
                           "tooltip-text", _ ("Edit as Several Lines"), NULL);
    gtk_menu_button_set_create_popup_func (GTK_MENU_BUTTON (button), prepare_lines, field, NULL);
  }
  return button;
}

static GtkWidget *
text_create (InlayField *field)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  InlayTextEntry *entry = inlay_text_entry_new ();
  GtkEventController *keys = gtk_shortcut_controller_new ();

  /* The entry shows a line break as a mark. */
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys),
      gtk_shortcut_new_with_arguments (
          gtk_shortcut_trigger_parse_string ("<Shift>Return|<Shift>KP_Enter"),
          gtk_signal_action_new ("insert-at-cursor"), "(s)", "\n"));
  gtk_widget_add_controller (GTK_WIDGET (gtk_editable_get_delegate (GTK_EDITABLE (entry))), keys);
  inlay_set_accessible_name (entry, inlay_field_get_label (field));
  g_signal_connect_swapped (entry, "committed", G_CALLBACK (committed_cb), field);
  gtk_widget_add_css_class (box, "linked");
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (entry));
  /* A name has one line. */
  if (!g_str_equal (inlay_field_get_input (field)->name, "name"))
    gtk_box_append (GTK_BOX (box), create_button (field));
  return box;
}

static void
text_show (GtkWidget *editor, InlayField *field)
{
  inlay_text_entry_show (INLAY_TEXT_ENTRY (gtk_widget_get_first_child (editor)), get_text (field));
}

const InlayEditor inlay_text_editor = { text_create, text_show };
