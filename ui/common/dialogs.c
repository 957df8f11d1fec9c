#include "ui/common/dialogs.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

static const struct {
  const char *label;
  const char *open_title;
  const char *save_title;
} kinds[] = {
  [INLAY_FILE_KIND_DOCUMENT] = { N_ ("Inlay materials"), N_ ("Open Material"),
                                 N_ ("Save Material") },
  [INLAY_FILE_KIND_IMAGE] = { N_ ("Images"), N_ ("Choose Image"), NULL },
  [INLAY_FILE_KIND_MESH] = { N_ ("Meshes"), N_ ("Choose Mesh"), NULL },
  [INLAY_FILE_KIND_FONT] = { N_ ("Fonts"), N_ ("Choose Font"), NULL },
  [INLAY_FILE_KIND_PICTURE] = { N_ ("PNG and EXR pictures"), NULL, N_ ("Save Picture") },
  [INLAY_FILE_KIND_FOREIGN] = { N_ ("MaterialX, glTF, COLLADA and OBJ"), N_ ("Import"), NULL },
  [INLAY_FILE_KIND_FOLDER] = { .open_title = N_ ("Choose Folder") },
};

typedef struct {
  GtkWidget *asker;
  InlayFileKind kind;
  InlayFileChosenFunc chosen;
  /* NULL if the user cancelled. */
  char *path;
} Request;

static void
request_finish (Request *request)
{
  if (request->path != NULL && gtk_widget_get_mapped (request->asker))
    request->chosen (request->asker, request->path);
  g_object_unref (request->asker);
  g_free (request->path);
  g_free (request);
}

static void
replace_response_cb (AdwMessageDialog *dialog, const char *response, Request *request)
{
  g_signal_handlers_disconnect_by_data (dialog, request);
  if (!g_str_equal (response, "replace"))
    g_clear_pointer (&request->path, g_free);
  request_finish (request);
}

/* The chooser asked about the name as it was typed, so a longer one needs its own question. */
static void
finish_with_suffix (Request *request)
{
  g_autofree char *typed = request->path;

  request->path = g_strconcat (typed, ".", inlay_file_kind_get_suffixes (request->kind)[0], NULL);
  if (!g_file_test (request->path, G_FILE_TEST_EXISTS)) {
    request_finish (request);
    return;
  }

  g_autofree char *name = g_filename_display_basename (request->path);
  g_autofree char *body = g_strdup_printf (_ ("A file named “%s” already exists."), name);
  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG (inlay_ask (request->asker, _ ("Replace File?"), body));

  adw_message_dialog_add_response (dialog, "replace", _ ("_Replace"));
  adw_message_dialog_set_response_appearance (dialog, "replace", ADW_RESPONSE_DESTRUCTIVE);
  g_signal_connect (dialog, "response", G_CALLBACK (replace_response_cb), request);
}

static void
chooser_response_cb (GtkFileChooser *chooser, int response, Request *request)
{
  g_autoptr (GFile) file =
      response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file (chooser) : NULL;
  const gboolean saving = gtk_file_chooser_get_action (chooser) == GTK_FILE_CHOOSER_ACTION_SAVE;

  g_object_unref (chooser);
  request->path = file != NULL ? g_file_get_path (file) : NULL;
  if (file != NULL && request->path == NULL)
    inlay_alert (request->asker, _ ("Cannot Use This Location"),
                 _ ("Choose a file on this computer or on a mounted drive."));

  if (saving && request->path != NULL && !inlay_file_kind_matches (request->kind, request->path))
    finish_with_suffix (request);
  else
    request_finish (request);
}

static void
add_filters (GtkFileChooser *chooser, InlayFileKind kind)
{
  g_autoptr (GtkFileFilter) known = gtk_file_filter_new ();
  g_autoptr (GtkFileFilter) all = gtk_file_filter_new ();

  gtk_file_filter_set_name (known, _ (kinds[kind].label));
  for (const char *const *suffix = inlay_file_kind_get_suffixes (kind); *suffix != NULL; suffix++)
    gtk_file_filter_add_suffix (known, *suffix);
  gtk_file_chooser_add_filter (chooser, known);

  gtk_file_filter_set_name (all, _ ("All files"));
  gtk_file_filter_add_pattern (all, "*");
  gtk_file_chooser_add_filter (chooser, all);
}

/* Saves if @name is given. */
static void
choose_file (GtkWidget *asker, InlayFileKind kind, const char *folder, const char *name,
             InlayFileChosenFunc chosen)
{
  GtkFileChooserNative *dialog = gtk_file_chooser_native_new (
      _ (name != NULL ? kinds[kind].save_title : kinds[kind].open_title),
      GTK_WINDOW (gtk_widget_get_root (asker)),
      name != NULL ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_OPEN, NULL, NULL);
  Request *request = g_new (Request, 1);

  if (kind == INLAY_FILE_KIND_FOLDER)
    gtk_file_chooser_set_action (GTK_FILE_CHOOSER (dialog), GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER);
  else
    add_filters (GTK_FILE_CHOOSER (dialog), kind);
  if (folder != NULL) {
    g_autoptr (GFile) file = g_file_new_for_path (folder);

    gtk_file_chooser_set_current_folder (GTK_FILE_CHOOSER (dialog), file, NULL);
  }
  if (name != NULL)
    gtk_file_chooser_set_current_name (GTK_FILE_CHOOSER (dialog), name);

  *request = (Request){ g_object_ref (asker), kind, chosen, NULL };
  g_signal_connect (dialog, "response", G_CALLBACK (chooser_response_cb), request);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (dialog), TRUE);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (dialog));
}

void
inlay_choose_file_to_open (GtkWidget *asker, InlayFileKind kind, const char *folder,
                           InlayFileChosenFunc chosen)
{
  choose_file (asker, kind, folder, NULL, chosen);
}

void
inlay_choose_file_to_save (GtkWidget *asker, InlayFileKind kind, const char *folder,
                           const char *name, InlayFileChosenFunc chosen)
{
  choose_file (asker, kind, folder, name, chosen);
}

/* An answer may destroy the parent, and GTK 4.8 would leave the dialog pointing at it. */
static void
leave_parent_cb (GtkWindow *dialog)
{
  gtk_window_set_transient_for (dialog, NULL);
}

static GtkWidget *
present_message (GtkWidget *asker, const char *heading, const char *body, const char *way_out)
{
  GtkWidget *dialog =
      adw_message_dialog_new (GTK_WINDOW (gtk_widget_get_root (asker)), heading, body);

  adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (dialog), "cancel", way_out);
  adw_message_dialog_set_close_response (ADW_MESSAGE_DIALOG (dialog), "cancel");
  g_signal_connect (dialog, "response", G_CALLBACK (leave_parent_cb), NULL);
  gtk_window_present (GTK_WINDOW (dialog));
  return dialog;
}

/* Cancel was the only button when the dialog appeared, and so has the focus and would take Enter.
 */
static void
focus_default_cb (GtkWindow *dialog)
{
  gtk_window_set_focus (dialog, gtk_window_get_default_widget (dialog));
}

GtkWidget *
inlay_ask (GtkWidget *asker, const char *heading, const char *body)
{
  GtkWidget *dialog = present_message (asker, heading, body, _ ("_Cancel"));

  g_signal_connect (dialog, "notify::default-response", G_CALLBACK (focus_default_cb), NULL);
  return dialog;
}

void
inlay_alert (GtkWidget *asker, const char *heading, const char *body)
{
  present_message (asker, heading, body, _ ("_Close"));
}

void
inlay_toast (GtkWidget *widget, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);

  gtk_widget_activate_action (widget, "win.toast", "s", valid);
}

static void
popover_closed_cb (GtkWidget *popover)
{
  if (!gtk_widget_get_visible (popover))
    gtk_widget_unrealize (popover);
}

void
inlay_popover_guard_clicks (GtkWidget *popover)
{
  g_signal_connect (popover, "closed", G_CALLBACK (popover_closed_cb), NULL);
}

static gboolean
drop_removed_focus_cb (gpointer window)
{
  GtkWidget *focus = gtk_root_get_focus (window);

  if (focus != NULL && gtk_widget_get_root (focus) == NULL)
    gtk_root_set_focus (window, NULL);
  return G_SOURCE_REMOVE;
}

/* After the removal, which the focus's handlers must not interrupt, but before the next key. */
static void
focus_unrealized_cb (GtkWindow *window)
{
  g_idle_add_full (G_PRIORITY_HIGH, drop_removed_focus_cb, g_object_ref (window), g_object_unref);
}

void
inlay_window_guard_keys (GtkWindow *window)
{
  GSignalGroup *focus = g_signal_group_new (GTK_TYPE_WIDGET);

  g_signal_group_connect_swapped (focus, "unrealize", G_CALLBACK (focus_unrealized_cb), window);
  g_object_bind_property (window, "focus-widget", focus, "target", G_BINDING_DEFAULT);
  g_object_set_data_full (G_OBJECT (window), "inlay-focus-signals", focus, g_object_unref);
}
