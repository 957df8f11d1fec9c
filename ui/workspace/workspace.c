/* Connects the panels to the document and to each other. */
#include <glib/gi18n-lib.h>

#include "core/graph/commands.h"
#include "core/graph/finding.h"
#include "ui/common/dialogs.h"
#include "ui/workspace/workspace-private.h"

enum {
  SIGNAL_CHANGED,
  SIGNAL_OPEN_REQUESTED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (InlayWorkspace, inlay_workspace, GTK_TYPE_WIDGET)

static guint
describe_history (const InlayDocument *document)
{
  return (inlay_document_is_modified (document) ? 1 : 0) |
         (inlay_document_can_undo (document) ? 2 : 0) |
         (inlay_document_can_redo (document) ? 4 : 0);
}

void
inlay_workspace_announce (InlayWorkspace *self)
{
  self->announced_history = describe_history (self->file->document);
  inlay_autosave_update (self->autosave);
  g_signal_emit (self, signals[SIGNAL_CHANGED], 0);
}

/* One step may move many cards, and all but the first leave the window as it is. */
static void
document_changed_cb (InlayWorkspace *self, InlayChange changes)
{
  if (changes == INLAY_CHANGE_LAYOUT &&
      describe_history (self->file->document) == self->announced_history)
    inlay_autosave_update (self->autosave);
  else
    inlay_workspace_announce (self);
}

static void
scene_built_cb (InlayWorkspace *self, InlayScene *scene, const GError *error)
{
  if (scene == NULL) {
    inlay_viewport_show_error (self->viewport, error);
    return;
  }
  if (scene->n_objects > 0)
    inlay_canvas_set_object_size (self->canvas, inlay_mesh_get_size (scene->objects[0].mesh));
  inlay_inspector_set_scene (self->inspector, scene);
  inlay_shader_panel_set_scene (self->shader_panel, scene);
  inlay_viewport_set_scene (self->viewport, scene);
}

static void
checked_cb (InlayWorkspace *self, GPtrArray *findings)
{
  g_autofree char *name = inlay_document_file_get_display_name (self->file);

  inlay_document_file_complete_findings (self->file, findings);
  inlay_canvas_set_findings (self->canvas, findings);
  inlay_inspector_set_findings (self->inspector, findings);
  inlay_outline_set_findings (self->outline, findings);
  inlay_viewport_set_findings (self->viewport, findings);
  inlay_findings_panel_show (self->findings_panel, name, findings);
  inlay_workspace_watch_files (self);
}

static void
canvas_selection_changed_cb (InlayWorkspace *self)
{
  inlay_selection_set (self->selection, inlay_canvas_get_graph (self->canvas),
                       inlay_canvas_get_active_node (self->canvas));
}

static void
selection_changed_cb (InlayWorkspace *self)
{
  const char *node = inlay_selection_get_node (self->selection);

  inlay_canvas_return_to (self->canvas, inlay_selection_get_graph (self->selection));
  /* The canvas may have more selected than its active node, and keeps that. */
  if (node != inlay_canvas_get_active_node (self->canvas))
    inlay_canvas_select_node (self->canvas, node);
  inlay_inspector_set_node (self->inspector, inlay_selection_get_graph (self->selection),
                            inlay_selection_get_node (self->selection));
}

static void
open_requested_cb (InlayWorkspace *self, const char *path)
{
  g_signal_emit (self, signals[SIGNAL_OPEN_REQUESTED], 0, path);
}

/* The user may be back from another program, and not every file system reports what that wrote. */
static void
active_changed_cb (InlayWorkspace *self, GParamSpec *pspec, GtkWindow *window)
{
  if (gtk_window_is_active (window) && gtk_widget_get_mapped (GTK_WIDGET (self)))
    inlay_workspace_check_disk (self);
}

static void
inlay_workspace_root (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (inlay_workspace_parent_class)->root (widget);

  g_signal_connect_swapped (gtk_widget_get_root (widget), "notify::is-active",
                            G_CALLBACK (active_changed_cb), widget);
}

static void
inlay_workspace_unroot (GtkWidget *widget)
{
  InlayWorkspace *self = INLAY_WORKSPACE (widget);

  g_signal_handlers_disconnect_by_func (gtk_widget_get_root (widget), active_changed_cb, self);
  if (self->render_window != NULL) {
    gtk_window_set_transient_for (GTK_WINDOW (self->render_window), NULL);
    gtk_window_destroy (GTK_WINDOW (g_steal_pointer (&self->render_window)));
  }

  GTK_WIDGET_CLASS (inlay_workspace_parent_class)->unroot (widget);
}

static void
inlay_workspace_dispose (GObject *object)
{
  InlayWorkspace *self = INLAY_WORKSPACE (object);

  if (self->evaluator != NULL) {
    /* A job in progress keeps the evaluator alive. */
    inlay_evaluator_set_document (self->evaluator, NULL);
    g_signal_handlers_disconnect_by_data (self->canvas, self);
    g_signal_handlers_disconnect_by_data (self->selection, self);
  }
  g_clear_object (&self->evaluator);
  g_clear_object (&self->document_signals);
  g_clear_pointer (&self->watcher, inlay_watcher_free);
  g_clear_pointer (&self->disk_lane, inlay_lane_free);
  g_clear_pointer (&self->autosave, inlay_autosave_free);
  g_clear_weak_pointer (&self->toast);
  g_clear_pointer (&self->content, gtk_widget_unparent);

  G_OBJECT_CLASS (inlay_workspace_parent_class)->dispose (object);
}

static void
inlay_workspace_finalize (GObject *object)
{
  InlayWorkspace *self = INLAY_WORKSPACE (object);

  g_object_unref (self->selection);
  inlay_document_file_free (self->file);
  g_free (self->path_to_save);

  G_OBJECT_CLASS (inlay_workspace_parent_class)->finalize (object);
}

static void
inlay_workspace_class_init (InlayWorkspaceClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = inlay_workspace_dispose;
  G_OBJECT_CLASS (klass)->finalize = inlay_workspace_finalize;
  widget_class->root = inlay_workspace_root;
  widget_class->unroot = inlay_workspace_unroot;
  inlay_workspace_class_install_actions (widget_class);
  inlay_workspace_class_install_layout (widget_class);

  signals[SIGNAL_CHANGED] = g_signal_new ("changed", INLAY_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST, 0,
                                          NULL, NULL, NULL, G_TYPE_NONE, 0);
  signals[SIGNAL_OPEN_REQUESTED] =
      g_signal_new ("open-requested", INLAY_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                    G_TYPE_NONE, 1, G_TYPE_STRING);

  g_type_ensure (INLAY_TYPE_CANVAS);
  g_type_ensure (INLAY_TYPE_FINDINGS_PANEL);
  g_type_ensure (INLAY_TYPE_INSPECTOR);
  g_type_ensure (INLAY_TYPE_VIEWPORT);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/inlay/Inlay/workspace/workspace.ui");
  gtk_widget_class_bind_template_child (widget_class, InlayWorkspace, content);
  gtk_widget_class_bind_template_child (widget_class, InlayWorkspace, disk_bar);
  gtk_widget_class_bind_template_child (widget_class, InlayWorkspace, disk_message);
  gtk_widget_class_bind_template_child (widget_class, InlayWorkspace, columns);
  gtk_widget_class_bind_template_child (widget_class, InlayWorkspace, graph_side);
  gtk_widget_class_bind_template_child (widget_class, InlayWorkspace, preview_side);
  gtk_widget_class_bind_template_child (widget_class, InlayWorkspace, sidebar);
  gtk_widget_class_bind_template_child (widget_class, InlayWorkspace, panels);
  gtk_widget_class_bind_template_child (widget_class, InlayWorkspace, toasts);
  gtk_widget_class_bind_template_child (widget_class, InlayWorkspace, canvas);
  gtk_widget_class_bind_template_child (widget_class, InlayWorkspace, findings_panel);
  gtk_widget_class_bind_template_child (widget_class, InlayWorkspace, viewport);
  gtk_widget_class_bind_template_child (widget_class, InlayWorkspace, inspector);
  gtk_widget_class_bind_template_callback (widget_class, canvas_selection_changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, inlay_toast);
  gtk_widget_class_bind_template_callback (widget_class, inlay_workspace_disk_response_cb);
  gtk_widget_class_bind_template_callback (widget_class, open_requested_cb);
}

static void
add_panels (InlayWorkspace *self)
{
  self->layers = inlay_layers_panel_new (self->selection);
  g_signal_connect_object (self->layers, "add-requested",
                           G_CALLBACK (inlay_viewport_choose_artwork), self->viewport,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->layers, "solo-changed", G_CALLBACK (inlay_viewport_set_solo),
                           self->viewport, G_CONNECT_SWAPPED);
  inlay_workspace_add_panel (self, GTK_WIDGET (self->layers), "layers", _ ("Layers"));
  self->outline = INLAY_OUTLINE (inlay_outline_new (self->selection));
  inlay_workspace_add_panel (self, GTK_WIDGET (self->outline), "outline", _ ("Outline"));
  self->shader_panel = inlay_shader_panel_new (self->selection);
  inlay_workspace_add_panel (self, GTK_WIDGET (self->shader_panel), "shader", "GLSL");
}

static void
inlay_workspace_init (InlayWorkspace *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  inlay_workspace_init_layout (self);

  self->selection = inlay_selection_new ();
  g_signal_connect_swapped (self->selection, "changed", G_CALLBACK (selection_changed_cb), self);
  self->document_signals = g_signal_group_new (INLAY_TYPE_DOCUMENT);
  g_signal_group_connect_swapped (self->document_signals, "changed",
                                  G_CALLBACK (document_changed_cb), self);
  self->evaluator = inlay_evaluator_new ();
  g_signal_connect_swapped (self->evaluator, "scene-built", G_CALLBACK (scene_built_cb), self);
  g_signal_connect_swapped (self->evaluator, "checked", G_CALLBACK (checked_cb), self);
  inlay_canvas_set_assets (self->canvas, inlay_evaluator_get_assets (self->evaluator));
  add_panels (self);
  inlay_workspace_init_disk (self);
}

InlayWorkspace *
inlay_workspace_new (InlayDocumentFile *file, InlayDraft *draft)
{
  InlayWorkspace *self = g_object_new (INLAY_TYPE_WORKSPACE, NULL);

  inlay_viewport_forget_scene (self->viewport);
  inlay_workspace_set_file (self, file, draft);
  return self;
}

void
inlay_workspace_set_file (InlayWorkspace *self, InlayDocumentFile *file, InlayDraft *draft)
{
  g_autoptr (GPtrArray) findings = inlay_findings_new ();

  g_signal_group_set_target (self->document_signals, file->document);
  g_clear_pointer (&self->file, inlay_document_file_free);
  self->file = file;
  inlay_workspace_guard_file (self, draft);

  inlay_inspector_set_document (self->inspector, file->document);
  inlay_canvas_set_document (self->canvas, file->document);
  inlay_layers_panel_set_document (self->layers, file->document);
  inlay_viewport_set_document (self->viewport, file->document, self->selection,
                               inlay_evaluator_get_assets (self->evaluator));
  inlay_evaluator_set_document (self->evaluator, file->document);
  inlay_selection_set (self->selection, file->document, NULL);
  checked_cb (self, findings);
}

const InlayDocumentFile *
inlay_workspace_get_file (InlayWorkspace *self)
{
  return self->file;
}

InlaySelection *
inlay_workspace_get_selection (InlayWorkspace *self)
{
  return self->selection;
}

InlayDocument *
inlay_workspace_get_document (InlayWorkspace *self)
{
  return self->file->document;
}

gboolean
inlay_workspace_is_settled (InlayWorkspace *self)
{
  return !self->file->is_saving && inlay_lane_is_idle (self->disk_lane) &&
         inlay_evaluator_is_settled (self->evaluator) && inlay_viewport_is_settled (self->viewport);
}
