/* The window's named actions. The application gives them their keys. */
#include <glib/gi18n-lib.h>

#include "core/graph/commands.h"
#include "ui/window/window-private.h"

static void
undo (InlayWindow *self)
{
  inlay_inspector_commit (self->inspector);
  inlay_document_undo (self->file->document);
}

static void
redo (InlayWindow *self)
{
  inlay_inspector_commit (self->inspector);
  inlay_document_redo (self->file->document);
}

static void
add_node (InlayWindow *self)
{
  inlay_canvas_open_search (self->canvas);
}

static void
fit_graph (InlayWindow *self)
{
  inlay_canvas_fit (self->canvas);
}

static void
render (InlayWindow *self)
{
  GtkWidget *viewport = GTK_WIDGET (self->viewport);
  InlayCamera camera;
  const gboolean moved = inlay_viewport_get_moved_camera (self->viewport, &camera);

  if (self->render_window == NULL) {
    self->render_window = inlay_render_window_new (
        GTK_WINDOW (self), (double) MAX (1, gtk_widget_get_width (viewport)) /
                               MAX (1, gtk_widget_get_height (viewport)));
    g_signal_connect_swapped (self->render_window, "render-requested", G_CALLBACK (render), self);
  }

  inlay_inspector_commit (self->inspector);
  gtk_window_present (GTK_WINDOW (self->render_window));
  inlay_render_window_start (self->render_window, self->file->document,
                             inlay_evaluator_get_assets (self->evaluator), moved ? &camera : NULL);
}

static void
show_about (InlayWindow *self)
{
  adw_show_about_window (GTK_WINDOW (self), "application-name", "Inlay", "application-icon",
                         "app.inlay.Inlay", "version", INLAY_VERSION, "comments",
                         _ ("A node-graph editor for decal materials"), NULL);
}

static const struct {
  const char *name;
  InlayWindowFunc run;
} commands[] = {
  { "win.new", inlay_window_start_new },
  { "win.open", inlay_window_choose_and_open },
  { "win.save", inlay_window_save },
  { "win.save-as", inlay_window_save_as },
  { "win.undo", undo },
  { "win.redo", redo },
  { "win.add-node", add_node },
  { "win.fit-graph", fit_graph },
  { "win.render", render },
  { "win.about", show_about },
};

static void
command_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    if (g_str_equal (name, commands[i].name))
      commands[i].run (INLAY_WINDOW (widget));
}

static void
open_example_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  inlay_window_open_example (INLAY_WINDOW (widget), g_variant_get_string (parameter, NULL));
}

/* An empty name selects nothing, which shows the scene. */
static void
select_node_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  inlay_canvas_select_node (INLAY_WINDOW (widget)->canvas, g_variant_get_string (parameter, NULL));
}

/* A new message takes the last one's place, and does not queue behind it. */
static void
toast_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  InlayWindow *self = INLAY_WINDOW (widget);
  g_autofree char *markup = g_markup_escape_text (g_variant_get_string (parameter, NULL), -1);
  AdwToast *toast = adw_toast_new (markup);

  if (self->toast != NULL)
    adw_toast_dismiss (self->toast);
  g_set_weak_pointer (&self->toast, toast);
  adw_toast_overlay_add_toast (self->toasts, toast);
}

void
inlay_window_class_install_actions (GtkWidgetClass *widget_class)
{
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    gtk_widget_class_install_action (widget_class, commands[i].name, NULL, command_action);
  gtk_widget_class_install_action (widget_class, "win.open-example", "s", open_example_action);
  gtk_widget_class_install_action (widget_class, "win.select-node", "s", select_node_action);
  gtk_widget_class_install_action (widget_class, "win.toast", "s", toast_action);
}

void
inlay_window_update_actions (InlayWindow *self)
{
  const InlayDocument *document = self->file->document;

  gtk_widget_action_set_enabled (GTK_WIDGET (self), "win.undo", inlay_document_can_undo (document));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "win.redo", inlay_document_can_redo (document));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "win.fit-graph",
                                 inlay_document_get_n_nodes (document) > 0);
}
