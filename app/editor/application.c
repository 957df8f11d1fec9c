#include "app/editor/application.h"

#include <glib/gi18n.h>

#include "nodes/nodes.h"
#include "ui/common/accessible.h"
#include "ui/common/background.h"
#include "ui/common/dialogs.h"
#include "ui/common/renderer.h"
#include "ui/session/settings.h"
#include "ui/window/window.h"

#define APPLICATION_ID "app.inlay.Inlay"

struct _InlayApplication {
  AdwApplication parent_instance;

  char *examples_folder;
  /* From --node, or NULL. */
  char *node;
};

G_DEFINE_FINAL_TYPE (InlayApplication, inlay_application, ADW_TYPE_APPLICATION)

/* GTK tries these before the focused widget sees the key, so they work in a text field too. */
static const struct {
  const char *action;
  const char *keys[3];
} shortcuts[] = {
  { "app.quit", { "<Control>q" } },
  { "win.close-tab", { "<Control>w" } },
  { "win.new", { "<Control>n" } },
  { "win.open", { "<Control>o" } },
  { "win.save", { "<Control>s" } },
  { "win.save-as", { "<Control><Shift>s" } },
  { "win.import", { "<Control><Shift>i" } },
  { "win.export", { "<Control><Shift>e" } },
  { "win.undo", { "<Control>z" } },
  { "win.redo", { "<Control><Shift>z", "<Control>y" } },
  { "win.render", { "F12" } },
  { "app.show-sidebar", { "F9" } },
  { "win.library", { "<Control>b" } },
  { "win.layers", { "<Control>l" } },
  { "win.add-artwork", { "<Control>i" } },
  { "win.enlarge-preview", { "F11" } },
  { "win.focus-preview", { "<Control>p" } },
  { "win.focus-graph", { "<Control>1" } },
  { "win.focus-inspector", { "<Control>2" } },
  { "win.outline", { "<Control>3" } },
  { "win.shortcuts", { "<Control>question" } },
};

/* Each window asks about its own changes, and the program ends with the last of them. */
static void
quit_action (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  g_autoptr (GList) windows = g_list_copy (gtk_application_get_windows (application));

  for (const GList *link = windows; link != NULL; link = link->next)
    gtk_window_close (link->data);
}

static gboolean
popover_shortcut_cb (GtkWidget *popover, GVariant *arguments, gpointer action)
{
  GtkWidget *window = GTK_WIDGET (gtk_widget_get_root (popover));

  gtk_popover_popdown (GTK_POPOVER (popover));
  gtk_widget_activate_action (window, action, NULL);
  return TRUE;
}

/* An open popover keeps all keys from its window, so each is given the shortcuts too. */
static void
focus_moved_cb (GtkWindow *window)
{
  GtkWidget *focus = gtk_window_get_focus (window);
  GtkWidget *popover = focus != NULL ? gtk_widget_get_ancestor (focus, GTK_TYPE_POPOVER) : NULL;

  if (popover == NULL || g_object_get_data (G_OBJECT (popover), "inlay-shortcuts") != NULL)
    return;

  GtkEventController *controller = gtk_shortcut_controller_new ();

  inlay_popover_guard_clicks (popover);
  for (gsize i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    for (const char *const *key = shortcuts[i].keys; *key != NULL; key++)
      gtk_shortcut_controller_add_shortcut (
          GTK_SHORTCUT_CONTROLLER (controller),
          gtk_shortcut_new (
              gtk_shortcut_trigger_parse_string (*key),
              gtk_callback_action_new (popover_shortcut_cb, (gpointer) shortcuts[i].action, NULL)));
  gtk_event_controller_set_propagation_phase (controller, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (popover, controller);
  g_object_set_data (G_OBJECT (popover), "inlay-shortcuts", controller);
}

static InlayWindow *
present_window (GApplication *application)
{
  InlayWindow *window =
      inlay_window_new (GTK_APPLICATION (application), inlay_nodes_get_registry (),
                        INLAY_APPLICATION (application)->examples_folder);

  /* Each window's questions are modal for that window alone. */
  g_autoptr (GtkWindowGroup) group = gtk_window_group_new ();

  gtk_window_group_add_window (group, GTK_WINDOW (window));
  g_signal_connect (window, "notify::focus-widget", G_CALLBACK (focus_moved_cb), NULL);
  gtk_window_present (GTK_WINDOW (window));
  inlay_window_offer_drafts (window);
  return window;
}

static void
inlay_application_activate (GApplication *application)
{
  present_window (application);
}

static void
inlay_application_open (GApplication *application, GFile **files, int n_files, const char *hint)
{
  InlayWindow *window = present_window (application);

  for (int i = 0; i < n_files; i++) {
    g_autofree char *path =
        g_file_is_native (files[i]) ? g_file_get_path (files[i]) : g_file_get_parse_name (files[i]);

    inlay_window_open (window, path);
  }
  if (INLAY_APPLICATION (application)->node != NULL)
    inlay_window_select_node (window, INLAY_APPLICATION (application)->node);
}

static void
style_changed_cb (GSettings *settings)
{
  g_autofree char *style = g_settings_get_string (settings, "style");

  adw_style_manager_set_color_scheme (adw_style_manager_get_default (),
                                      g_str_equal (style, "dark")    ? ADW_COLOR_SCHEME_FORCE_DARK
                                      : g_str_equal (style, "light") ? ADW_COLOR_SCHEME_FORCE_LIGHT
                                                                     : ADW_COLOR_SCHEME_DEFAULT);
}

static void
inlay_application_startup (GApplication *application)
{
  static const GActionEntry quit = { .name = "quit", .activate = quit_action };

  G_APPLICATION_CLASS (inlay_application_parent_class)->startup (application);

  inlay_choose_renderer (gdk_display_get_default ());
  g_signal_connect (inlay_settings_get (), "changed::style", G_CALLBACK (style_changed_cb), NULL);
  style_changed_cb (inlay_settings_get ());
  for (const char *const *key = (const char *[]){ "style", "show-sidebar", NULL }; *key; key++) {
    g_autoptr (GAction) action = g_settings_create_action (inlay_settings_get (), *key);

    g_action_map_add_action (G_ACTION_MAP (application), action);
  }
  inlay_name_buttons_when_shown ();
  gtk_window_set_default_icon_name (APPLICATION_ID);
  g_action_map_add_action_entries (G_ACTION_MAP (application), &quit, 1, application);
  for (gsize i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    gtk_application_set_accels_for_action (GTK_APPLICATION (application), shortcuts[i].action,
                                           shortcuts[i].keys);
}

static void
inlay_application_shutdown (GApplication *application)
{
  inlay_background_wait ();

  G_APPLICATION_CLASS (inlay_application_parent_class)->shutdown (application);
}

static void
inlay_application_finalize (GObject *object)
{
  g_free (INLAY_APPLICATION (object)->examples_folder);
  g_free (INLAY_APPLICATION (object)->node);

  G_OBJECT_CLASS (inlay_application_parent_class)->finalize (object);
}

static void
inlay_application_class_init (InlayApplicationClass *klass)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = inlay_application_finalize;
  application_class->startup = inlay_application_startup;
  application_class->shutdown = inlay_application_shutdown;
  application_class->activate = inlay_application_activate;
  application_class->open = inlay_application_open;
}

static void
inlay_application_init (InlayApplication *self)
{
  const GOptionEntry options[] = {
    { "node", 0, 0, G_OPTION_ARG_STRING, &self->node, _ ("Select this node of the last file"),
      _ ("NAME") },
    G_OPTION_ENTRY_NULL,
  };

  g_application_add_main_option_entries (G_APPLICATION (self), options);
}

InlayApplication *
inlay_application_new (const char *examples_folder)
{
  InlayApplication *self =
      g_object_new (INLAY_TYPE_APPLICATION, "application-id", APPLICATION_ID, "flags",
                    G_APPLICATION_NON_UNIQUE | G_APPLICATION_HANDLES_OPEN, NULL);

  self->examples_folder = g_strdup (examples_folder);
  return self;
}
