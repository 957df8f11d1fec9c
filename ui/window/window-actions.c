/* The window's named actions. The application gives them their keys. */
#include <glib/gi18n-lib.h>

#include "core/graph/commands.h"
#include "ui/interchange/dialogs.h"
#include "ui/window/window-private.h"

#define SHORTCUTS_PER_COLUMN 14

/* See shortcuts.ui. */
static void
fit_shortcuts (GtkWidget *widget)
{
  if (GTK_IS_SHORTCUTS_SECTION (widget))
    g_object_set (widget, "max-height", SHORTCUTS_PER_COLUMN, NULL);
  else
    for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
         child = gtk_widget_get_next_sibling (child))
      fit_shortcuts (child);
}

/* Not GTK's help overlay, which it would build with every window. */
static void
show_shortcuts (InlayWindow *self)
{
  g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource ("/app/inlay/Inlay/window/shortcuts.ui");
  GtkWindow *shortcuts = GTK_WINDOW (gtk_builder_get_object (builder, "shortcuts"));

  fit_shortcuts (GTK_WIDGET (shortcuts));
  gtk_window_set_transient_for (shortcuts, GTK_WINDOW (self));
  gtk_window_present (shortcuts);
}

static void
show_about (InlayWindow *self)
{
  adw_show_about_window (GTK_WINDOW (self), "application-name", "Inlay", "application-icon",
                         "app.inlay.Inlay", "version", INLAY_VERSION, "comments",
                         _ ("A node-graph editor for decal materials"), "translator-credits",
                         /* Translators: who or what made this translation. */
                         _ ("translator-credits"), NULL);
}

static void
show_library (InlayWorkspace *workspace)
{
  inlay_workspace_show_panel (workspace, "library");
}

static void
show_layers (InlayWorkspace *workspace)
{
  inlay_workspace_show_panel (workspace, "layers");
}

static void
show_outline (InlayWorkspace *workspace)
{
  inlay_workspace_show_panel (workspace, "outline");
}

static void
focus_graph (InlayWorkspace *workspace)
{
  gtk_widget_grab_focus (GTK_WIDGET (workspace));
}

static const InlayDocumentFile *
get_committed_file (InlayWorkspace *workspace)
{
  inlay_workspace_commit (workspace);
  return inlay_workspace_get_file (workspace);
}

static void
show_export (InlayWorkspace *workspace)
{
  inlay_show_export_dialog (GTK_WIDGET (workspace), get_committed_file (workspace));
}

static void
show_bake (InlayWorkspace *workspace)
{
  inlay_show_bake_dialog (GTK_WIDGET (workspace), get_committed_file (workspace));
}

static void
show_pack (InlayWorkspace *workspace)
{
  inlay_show_pack_dialog (GTK_WIDGET (workspace), get_committed_file (workspace));
}

static gboolean
has_nodes (const InlayDocument *document)
{
  return inlay_document_get_n_nodes (document) > 0;
}

static const struct {
  const char *name;
  /* One of the two. A command for the tab in front is disabled while there is none. */
  void (*run) (InlayWindow *self);
  InlayWorkspaceFunc run_in_tab;
  /* NULL if any document will do. */
  gboolean (*applies) (const InlayDocument *document);
} commands[] = {
  { "win.new", .run = inlay_window_start_new },
  { "win.open", .run = inlay_window_choose_and_open },
  { "win.import", .run = inlay_window_choose_and_import },
  { "win.close-tab", .run = inlay_window_close_tab },
  { "win.shortcuts", .run = show_shortcuts },
  { "win.about", .run = show_about },
  { "win.save", .run_in_tab = inlay_workspace_save },
  { "win.save-as", .run_in_tab = inlay_workspace_save_as },
  { "win.export", .run_in_tab = show_export, .applies = has_nodes },
  { "win.bake", .run_in_tab = show_bake, .applies = has_nodes },
  { "win.pack", .run_in_tab = show_pack },
  { "win.undo", .run_in_tab = inlay_workspace_undo, .applies = inlay_document_can_undo },
  { "win.redo", .run_in_tab = inlay_workspace_redo, .applies = inlay_document_can_redo },
  { "win.add-node", .run_in_tab = inlay_workspace_add_node },
  { "win.fit-graph", .run_in_tab = inlay_workspace_fit_graph, .applies = has_nodes },
  { "win.keep-view", .run_in_tab = inlay_workspace_keep_view },
  { "win.add-artwork", .run_in_tab = inlay_workspace_add_artwork },
  { "win.focus-preview", .run_in_tab = inlay_workspace_focus_preview },
  { "win.focus-graph", .run_in_tab = focus_graph },
  { "win.focus-inspector", .run_in_tab = inlay_workspace_focus_inspector },
  { "win.outline", .run_in_tab = show_outline },
  { "win.enlarge-preview", .run_in_tab = inlay_workspace_enlarge_preview },
  { "win.layers", .run_in_tab = show_layers },
  { "win.library", .run_in_tab = show_library },
  { "win.render", .run_in_tab = inlay_workspace_render },
};

static void
command_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  InlayWindow *self = INLAY_WINDOW (widget);
  gsize i = 0;

  while (!g_str_equal (name, commands[i].name))
    i++;
  if (commands[i].run != NULL)
    commands[i].run (self);
  else
    commands[i].run_in_tab (inlay_window_get_workspace (self));
}

static void
open_example_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  inlay_window_open_example (INLAY_WINDOW (widget), g_variant_get_string (parameter, NULL));
}

static void
open_file_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  inlay_window_open (INLAY_WINDOW (widget), g_variant_get_bytestring (parameter));
}

/* Only a tab's own sidebar asks for this. */
static void
apply_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  InlayWindow *self = INLAY_WINDOW (widget);
  g_autofree char *path =
      g_canonicalize_filename (g_variant_get_string (parameter, NULL), self->examples_folder);

  if (g_str_equal (name, "win.apply-decal"))
    inlay_workspace_apply_decal (inlay_window_get_workspace (self), path);
  else
    inlay_workspace_apply_material (inlay_window_get_workspace (self), path);
}

void
inlay_window_class_install_actions (GtkWidgetClass *widget_class)
{
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    gtk_widget_class_install_action (widget_class, commands[i].name, NULL, command_action);
  gtk_widget_class_install_action (widget_class, "win.open-example", "s", open_example_action);
  gtk_widget_class_install_action (widget_class, "win.open-file", "ay", open_file_action);
  gtk_widget_class_install_action (widget_class, "win.apply-decal", "s", apply_action);
  gtk_widget_class_install_action (widget_class, "win.apply-material", "s", apply_action);
}

void
inlay_window_update_actions (InlayWindow *self)
{
  const InlayDocument *document = inlay_window_get_document (self);

  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    if (commands[i].run_in_tab != NULL)
      gtk_widget_action_set_enabled (
          GTK_WIDGET (self), commands[i].name,
          document != NULL && (commands[i].applies == NULL || commands[i].applies (document)));
}
