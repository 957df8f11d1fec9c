/* A path, to type or to choose; for a mesh, also a menu of the built-in ones. */
#include <glib/gi18n-lib.h>

#include "ui/common/accessible.h"
#include "ui/common/dialogs.h"
#include "ui/common/text-entry.h"
#include "ui/common/tooltip.h"
#include "ui/inspector/editors.h"
#include "ui/session/borrowing.h"
#include "ui/session/edits.h"

static void
file_chosen_cb (GtkWidget *widget, const char *path)
{
  InlayField *field = INLAY_FIELD (widget);
  g_autoptr (GError) error = NULL;
  InlayValue value;

  if (inlay_path_to_value (inlay_field_get_document (field), path, &value, &error))
    inlay_field_edit (field, value, FALSE);
  else
    inlay_toast (widget, error->message);
}

static void
committed_cb (InlayField *field, const char *text)
{
  g_autofree char *typed = g_strstrip (g_strdup (text));
  /* File managers copy a file as its URI. */
  const gboolean is_absolute = g_path_is_absolute (typed) || g_str_has_prefix (typed, "~/") ||
                               g_str_has_prefix (typed, "file:");
  g_autoptr (GFile) file = is_absolute ? g_file_parse_name (typed) : NULL;

  if (file != NULL && g_file_peek_path (file) != NULL)
    file_chosen_cb (GTK_WIDGET (field), g_file_peek_path (file));
  else if (*typed != '\0')
    inlay_field_edit (field, inlay_value_string (typed), FALSE);
  else
    gtk_widget_activate_action (GTK_WIDGET (field), "field.reset", NULL);
}

/* The folder of the present file, else the document's; but the user's files are not among the
 * examples. */
static char *
find_starting_folder (InlayField *field)
{
  InlayDocument *document = inlay_field_get_document (field);
  const char *current = inlay_field_get_value (field)->text;
  g_autofree char *relative = g_path_get_dirname (current != NULL ? current : ".");
  g_autofree char *folder = inlay_document_resolve_path (document, relative);

  if (!g_file_test (folder, G_FILE_TEST_IS_DIR) || inlay_is_example_folder (document, folder))
    return g_get_current_dir ();
  return g_steal_pointer (&folder);
}

static void
choose_clicked_cb (InlayField *field)
{
  const InlayInput *input = inlay_field_get_input (field);
  const InlayFileKind kind = input->choices != NULL            ? INLAY_FILE_KIND_MESH
                             : input->flags & INLAY_INPUT_FONT ? INLAY_FILE_KIND_FONT
                                                               : INLAY_FILE_KIND_IMAGE;
  g_autofree char *folder = find_starting_folder (field);

  inlay_choose_file_to_open (GTK_WIDGET (field), kind, folder, file_chosen_cb);
}

static void
use_built_in_cb (GSimpleAction *action, GVariant *name, gpointer field)
{
  inlay_field_edit (field, inlay_value_string (g_variant_get_string (name, NULL)), FALSE);
}

static GtkWidget *
create_built_in_menu (InlayField *field)
{
  static const GActionEntry use = { .name = "use",
                                    .activate = use_built_in_cb,
                                    .parameter_type = "s" };
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();
  g_autoptr (GMenu) menu = g_menu_new ();

  for (const char *const *name = inlay_field_get_input (field)->choices; *name != NULL; name++) {
    g_autofree char *action = g_strconcat ("built-in.use::", *name, NULL);
    g_autofree char *label = g_strdelimit (g_strdup (*name), "_", ' ');

    g_menu_append (menu, label, action);
  }

  GtkWidget *button = g_object_new (GTK_TYPE_MENU_BUTTON, "menu-model", menu, "tooltip-text",
                                    _ ("Built-in Meshes"), NULL);

  g_action_map_add_action_entries (G_ACTION_MAP (actions), &use, 1, field);
  gtk_widget_insert_action_group (button, "built-in", G_ACTION_GROUP (actions));
  return button;
}

static GtkWidget *
file_create (InlayField *field)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  InlayTextEntry *entry = inlay_text_entry_new ();
  GtkWidget *choose = gtk_button_new_from_icon_name ("document-open-symbolic");

  gtk_widget_add_css_class (box, "linked");
  gtk_entry_set_placeholder_text (GTK_ENTRY (entry), _ ("No file"));
  inlay_set_accessible_name (entry, inlay_field_get_label (field));
  g_signal_connect_swapped (entry, "committed", G_CALLBACK (committed_cb), field);
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (entry));

  if (inlay_field_get_input (field)->choices != NULL)
    gtk_box_append (GTK_BOX (box), create_built_in_menu (field));

  gtk_widget_set_name (choose, "choose");
  inlay_update_tooltip (choose, _ ("Choose a File"));
  g_signal_connect_swapped (choose, "clicked", G_CALLBACK (choose_clicked_cb), field);
  gtk_box_append (GTK_BOX (box), choose);
  return box;
}

static void
file_show (GtkWidget *editor, InlayField *field)
{
  GtkWidget *entry = gtk_widget_get_first_child (editor);
  const char *path = inlay_field_get_value (field)->text;

  inlay_text_entry_show (INLAY_TEXT_ENTRY (entry), path != NULL ? path : "");
  inlay_update_tooltip (entry, path);
}

const InlayEditor inlay_file_editor = { file_create, file_show };
