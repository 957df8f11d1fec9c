/* What the window's commands, and the panels' requests, do to one document. */
#include "core/graph/commands.h"
#include "ui/common/accessible.h"
#include "ui/workspace/workspace-private.h"

void
inlay_workspace_commit (InlayWorkspace *self)
{
  inlay_inspector_commit (self->inspector);
  inlay_viewport_commit (self->viewport);
}

void
inlay_workspace_undo (InlayWorkspace *self)
{
  inlay_workspace_commit (self);
  inlay_document_undo (self->file->document);
}

void
inlay_workspace_redo (InlayWorkspace *self)
{
  inlay_workspace_commit (self);
  inlay_document_redo (self->file->document);
}

void
inlay_workspace_add_node (InlayWorkspace *self)
{
  inlay_canvas_open_search (self->canvas);
}

void
inlay_workspace_add_artwork (InlayWorkspace *self)
{
  inlay_viewport_choose_artwork (self->viewport);
}

void
inlay_workspace_focus_preview (InlayWorkspace *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->viewport));
}

void
inlay_workspace_fit_graph (InlayWorkspace *self)
{
  inlay_canvas_fit (self->canvas);
}

void
inlay_workspace_render (InlayWorkspace *self)
{
  GtkWidget *viewport = GTK_WIDGET (self->viewport);
  InlayCamera camera;
  const gboolean moved = inlay_viewport_get_moved_camera (self->viewport, &camera);

  if (self->render_window == NULL) {
    self->render_window =
        inlay_render_window_new (GTK_WINDOW (gtk_widget_get_root (viewport)),
                                 (double) MAX (1, gtk_widget_get_width (viewport)) /
                                     MAX (1, gtk_widget_get_height (viewport)));
    g_signal_connect_swapped (self->render_window, "render-requested",
                              G_CALLBACK (inlay_workspace_render), self);
  }

  inlay_workspace_commit (self);
  gtk_window_present (GTK_WINDOW (self->render_window));
  inlay_render_window_start (self->render_window, self->file->document,
                             inlay_evaluator_get_assets (self->evaluator), moved ? &camera : NULL);
}

void
inlay_workspace_select_node (InlayWorkspace *self, const char *node)
{
  inlay_canvas_jump_to (self->canvas, node);
}

static void
show_finding_action (GtkWidget *widget, const char *name, GVariant *path)
{
  inlay_workspace_select_node (INLAY_WORKSPACE (widget), g_variant_get_string (path, NULL));
  gtk_widget_grab_focus (widget);
}

/* An empty name selects nothing. */
static void
select_node_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  inlay_canvas_select_node (INLAY_WORKSPACE (widget)->canvas,
                            g_variant_get_string (parameter, NULL));
}

static void
use_mesh_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  const char *path;
  guint object;

  g_variant_get (parameter, "(u^&ay)", &object, &path);
  inlay_viewport_use_mesh (INLAY_WORKSPACE (widget)->viewport, path, object);
}

static void
use_textures_action (GtkWidget *widget, const char *name, GVariant *path)
{
  inlay_workspace_apply_textures (INLAY_WORKSPACE (widget), g_variant_get_bytestring (path));
}

/* A new message takes the last one's place, and does not queue behind it. */
static void
toast_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  InlayWorkspace *self = INLAY_WORKSPACE (widget);
  g_autofree char *markup = g_markup_escape_text (g_variant_get_string (parameter, NULL), -1);
  AdwToast *toast = adw_toast_new (markup);

  if (self->toast != NULL)
    adw_toast_dismiss (self->toast);
  g_set_weak_pointer (&self->toast, toast);
  inlay_speak (gtk_widget_get_root (widget), g_variant_get_string (parameter, NULL),
               G_OBJECT (toast));
  adw_toast_overlay_add_toast (self->toasts, toast);
}

void
inlay_workspace_class_install_actions (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "win.select-node", "s", select_node_action);
  gtk_widget_class_install_action (widget_class, "win.show-finding", "s", show_finding_action);
  gtk_widget_class_install_action (widget_class, "win.toast", "s", toast_action);
  gtk_widget_class_install_action (widget_class, "win.use-mesh", "(uay)", use_mesh_action);
  gtk_widget_class_install_action (widget_class, "win.use-textures", "ay", use_textures_action);
}
