/* The tabs, their titles, and closing them. */
#include <glib/gi18n-lib.h>

#include "ui/common/dialogs.h"
#include "ui/library/browser.h"
#include "ui/session/settings.h"
#include "ui/window/window-private.h"

#define SCREEN_SHARE 0.9

G_DEFINE_FINAL_TYPE (InlayWindow, inlay_window, ADW_TYPE_APPLICATION_WINDOW)

static InlayWorkspace *
get_tab_workspace (AdwTabPage *tab)
{
  return tab != NULL ? INLAY_WORKSPACE (adw_tab_page_get_child (tab)) : NULL;
}

static const InlayDocumentFile *
get_tab_file (AdwTabPage *tab)
{
  return inlay_workspace_get_file (get_tab_workspace (tab));
}

/* Empty while untitled. */
static char *
describe_folder (const InlayDocumentFile *file)
{
  g_autofree char *folder = inlay_document_file_get_folder (file);

  return g_filename_display_name (folder != NULL ? folder : "");
}

static void
update_title (InlayWindow *self)
{
  AdwTabPage *tab = adw_tab_view_get_selected_page (self->tabs);
  const char *name = tab != NULL ? adw_tab_page_get_title (tab) : "Inlay";
  /* Translators: the window's title; %s is a file's name. */
  g_autofree char *title = tab != NULL ? g_strdup_printf (_ ("%s – Inlay"), name) : g_strdup (name);
  g_autofree char *folder = tab != NULL ? describe_folder (get_tab_file (tab)) : g_strdup ("");

  if (g_strcmp0 (title, gtk_window_get_title (GTK_WINDOW (self))) != 0)
    gtk_window_set_title (GTK_WINDOW (self), title);
  adw_window_title_set_title (self->title, name);
  adw_window_title_set_subtitle (self->title, folder);
}

static void
workspace_changed_cb (InlayWindow *self, InlayWorkspace *workspace)
{
  const InlayDocumentFile *file = inlay_workspace_get_file (workspace);
  AdwTabPage *tab = adw_tab_view_get_page (self->tabs, GTK_WIDGET (workspace));
  g_autofree char *name = inlay_document_file_get_display_name (file);
  g_autofree char *marked =
      g_strconcat (inlay_document_file_is_modified (file) ? "• " : "", name, NULL);
  g_autofree char *folder = describe_folder (file);
  g_autofree char *tooltip = g_markup_escape_text (folder, -1);

  adw_tab_page_set_title (tab, marked);
  adw_tab_page_set_tooltip (tab, tooltip);
  update_title (self);
  inlay_window_update_actions (self);
}

void
inlay_window_choose_page (InlayWindow *self)
{
  const gboolean is_opening = !g_queue_is_empty (&self->openings);

  gtk_stack_set_visible_child_name (
      self->pages, is_opening || inlay_window_get_workspace (self) != NULL ? "tabs" : "start");
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), is_opening ? "progress" : NULL);
}

static void
tab_selected_cb (InlayWindow *self)
{
  const gboolean has_tab = inlay_window_get_workspace (self) != NULL;

  inlay_window_choose_page (self);
  gtk_widget_set_visible (self->document_tools, has_tab);
  gtk_widget_set_visible (self->document_commands, has_tab);
  update_title (self);
  inlay_window_update_actions (self);
}

/* In GTK 4.8 a button loses sight of its action when an ancestor with actions is moved. */
static void
look_up_actions_again (GtkWidget *widget)
{
  if (GTK_IS_ACTIONABLE (widget)) {
    g_autofree char *action = g_strdup (gtk_actionable_get_action_name (GTK_ACTIONABLE (widget)));

    if (action != NULL) {
      gtk_actionable_set_action_name (GTK_ACTIONABLE (widget), NULL);
      gtk_actionable_set_action_name (GTK_ACTIONABLE (widget), action);
    }
  }
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    look_up_actions_again (child);
}

/* A new tab, or one that has been dragged here. */
static void
page_attached_cb (InlayWindow *self, AdwTabPage *tab)
{
  GtkWidget *workspace = adw_tab_page_get_child (tab);

  g_signal_connect_swapped (workspace, "changed", G_CALLBACK (workspace_changed_cb), self);
  g_signal_connect_swapped (workspace, "open-requested", G_CALLBACK (inlay_window_open), self);
  workspace_changed_cb (self, INLAY_WORKSPACE (workspace));
  look_up_actions_again (workspace);
}

/* For a tab that is dropped outside any tab bar. The newest window is the first in the list. */
static AdwTabView *
create_window_cb (InlayWindow *self)
{
  GtkApplication *application = gtk_window_get_application (GTK_WINDOW (self));

  g_application_activate (G_APPLICATION (application));
  return INLAY_WINDOW (gtk_application_get_windows (application)->data)->tabs;
}

static void
page_detached_cb (InlayWindow *self, AdwTabPage *tab)
{
  g_signal_handlers_disconnect_by_data (adw_tab_page_get_child (tab), self);
}

void
inlay_window_add_tab (InlayWindow *self, InlayDocumentFile *file, InlayDraft *draft)
{
  InlayWorkspace *workspace = inlay_workspace_new (file, draft);

  inlay_workspace_add_panel (
      workspace, inlay_browser_new (INLAY_BROWSER_SIDEBAR, self->registry, self->examples_folder),
      "library", _ ("Library"));
  adw_tab_view_set_selected_page (self->tabs,
                                  adw_tab_view_append (self->tabs, GTK_WIDGET (workspace)));
  gtk_widget_grab_focus (GTK_WIDGET (workspace));
}

AdwTabPage *
inlay_window_find_tab (InlayWindow *self, const char *path)
{
  for (int i = 0; i < adw_tab_view_get_n_pages (self->tabs); i++) {
    AdwTabPage *tab = adw_tab_view_get_nth_page (self->tabs, i);

    if (inlay_document_file_is_at (get_tab_file (tab), path))
      return tab;
  }
  return NULL;
}

static InlayWindow *
get_window (InlayWorkspace *workspace)
{
  return INLAY_WINDOW (gtk_widget_get_root (GTK_WIDGET (workspace)));
}

static void
close_without_asking (InlayWorkspace *workspace)
{
  InlayWindow *self = get_window (workspace);

  self->leaving = workspace;
  adw_tab_view_close_page (self->tabs, adw_tab_view_get_page (self->tabs, GTK_WIDGET (workspace)));
  self->leaving = NULL;
}

static gboolean
has_unsaved_work (AdwTabPage *tab)
{
  inlay_workspace_commit (get_tab_workspace (tab));
  return inlay_document_file_is_modified (get_tab_file (tab)) || get_tab_file (tab)->is_saving;
}

/* The user must see what the question is about. */
static void
ask_to_leave (InlayWindow *self, AdwTabPage *tab, InlayWorkspaceFunc then)
{
  adw_tab_view_set_selected_page (self->tabs, tab);
  inlay_workspace_leave (get_tab_workspace (tab), then);
}

static gboolean
close_page_cb (InlayWindow *self, AdwTabPage *tab)
{
  const gboolean may_close = get_tab_workspace (tab) == self->leaving || !has_unsaved_work (tab);

  adw_tab_view_close_page_finish (self->tabs, tab, may_close);
  if (!may_close)
    ask_to_leave (self, tab, close_without_asking);
  return GDK_EVENT_STOP;
}

void
inlay_window_close_tab (InlayWindow *self)
{
  AdwTabPage *tab = adw_tab_view_get_selected_page (self->tabs);

  if (tab != NULL)
    adw_tab_view_close_page (self->tabs, tab);
  else
    gtk_window_close (GTK_WINDOW (self));
}

static void
close_and_go_on (InlayWorkspace *workspace)
{
  InlayWindow *self = get_window (workspace);

  close_without_asking (workspace);
  gtk_window_close (GTK_WINDOW (self));
}

static gboolean
inlay_window_close_request (GtkWindow *window)
{
  InlayWindow *self = INLAY_WINDOW (window);
  int width, height;

  for (int i = 0; i < adw_tab_view_get_n_pages (self->tabs); i++) {
    AdwTabPage *tab = adw_tab_view_get_nth_page (self->tabs, i);

    if (has_unsaved_work (tab)) {
      ask_to_leave (self, tab, close_and_go_on);
      return GDK_EVENT_STOP;
    }
  }

  gtk_window_get_default_size (window, &width, &height);
  inlay_settings_remember ("window-size", "(ii)", width, height);
  inlay_settings_remember ("maximized", "b", gtk_window_is_maximized (window));
  return GDK_EVENT_PROPAGATE;
}

static void
inlay_window_dispose (GObject *object)
{
  InlayWindow *self = INLAY_WINDOW (object);

  inlay_window_stop_opening (self);
  if (self->tabs != NULL) {
    for (int i = 0; i < adw_tab_view_get_n_pages (self->tabs); i++)
      page_detached_cb (self, adw_tab_view_get_nth_page (self->tabs, i));
    g_signal_handlers_disconnect_by_data (self->tabs, self);
    self->tabs = NULL;
  }

  G_OBJECT_CLASS (inlay_window_parent_class)->dispose (object);
}

static void
inlay_window_finalize (GObject *object)
{
  g_free (INLAY_WINDOW (object)->examples_folder);

  G_OBJECT_CLASS (inlay_window_parent_class)->finalize (object);
}

static void
inlay_window_class_init (InlayWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = inlay_window_dispose;
  G_OBJECT_CLASS (klass)->finalize = inlay_window_finalize;
  GTK_WINDOW_CLASS (klass)->close_request = inlay_window_close_request;
  inlay_window_class_install_actions (widget_class);

  gtk_widget_class_set_template_from_resource (widget_class, "/app/inlay/Inlay/window/window.ui");
  gtk_widget_class_bind_template_child (widget_class, InlayWindow, title);
  gtk_widget_class_bind_template_child (widget_class, InlayWindow, tabs);
  gtk_widget_class_bind_template_child (widget_class, InlayWindow, pages);
  gtk_widget_class_bind_template_child (widget_class, InlayWindow, start_shelves);
  gtk_widget_class_bind_template_child (widget_class, InlayWindow, document_tools);
  gtk_widget_class_bind_template_child (widget_class, InlayWindow, document_commands);
  gtk_widget_class_bind_template_child (widget_class, InlayWindow, recent_menu);
  gtk_widget_class_bind_template_callback (widget_class, close_page_cb);
  gtk_widget_class_bind_template_callback (widget_class, create_window_cb);
  gtk_widget_class_bind_template_callback (widget_class, page_attached_cb);
  gtk_widget_class_bind_template_callback (widget_class, page_detached_cb);
  gtk_widget_class_bind_template_callback (widget_class, tab_selected_cb);
}

/* The size that it last had; at first most of a large screen, and all of a small one. */
static void
restore_size (InlayWindow *self)
{
  GListModel *monitors = gdk_display_get_monitors (gtk_widget_get_display (GTK_WIDGET (self)));
  g_autoptr (GdkMonitor) monitor = g_list_model_get_item (monitors, 0);
  GdkRectangle screen = { .width = 1280, .height = 800 };
  int width, height;

  if (monitor != NULL)
    gdk_monitor_get_geometry (monitor, &screen);
  g_settings_get (inlay_settings_get (), "window-size", "(ii)", &width, &height);
  if (width <= 0 || height <= 0) {
    width = CLAMP (screen.width * SCREEN_SHARE, 1366, 2200);
    height = CLAMP (screen.height * SCREEN_SHARE, 768, 1300);
  }
  gtk_window_set_default_size (GTK_WINDOW (self), MIN (width, screen.width),
                               MIN (height, screen.height));
  if (g_settings_get_boolean (inlay_settings_get (), "maximized"))
    gtk_window_maximize (GTK_WINDOW (self));
}

static void
inlay_window_init (InlayWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  restore_size (self);
  inlay_window_accept_drops (self);
  inlay_window_guard_keys (GTK_WINDOW (self));
}

InlayWindow *
inlay_window_new (GtkApplication *application, const InlayRegistry *registry,
                  const char *examples_folder)
{
  InlayWindow *self = g_object_new (INLAY_TYPE_WINDOW, "application", application, NULL);

  self->registry = registry;
  self->examples_folder = g_strdup (examples_folder);
  adw_bin_set_child (self->start_shelves,
                     inlay_browser_new (INLAY_BROWSER_START_PAGE, registry, examples_folder));
  inlay_window_list_recent_files (self);
  g_signal_connect_object (inlay_settings_get (), "changed::recent-files",
                           G_CALLBACK (inlay_window_list_recent_files), self, G_CONNECT_SWAPPED);
  tab_selected_cb (self);
  return self;
}

InlayWorkspace *
inlay_window_get_workspace (InlayWindow *self)
{
  return get_tab_workspace (adw_tab_view_get_selected_page (self->tabs));
}

InlayDocument *
inlay_window_get_document (InlayWindow *self)
{
  InlayWorkspace *workspace = inlay_window_get_workspace (self);

  return workspace != NULL ? inlay_workspace_get_document (workspace) : NULL;
}

gboolean
inlay_window_is_settled (InlayWindow *self)
{
  InlayWorkspace *workspace = inlay_window_get_workspace (self);

  return g_queue_is_empty (&self->openings) &&
         (workspace == NULL || inlay_workspace_is_settled (workspace));
}
