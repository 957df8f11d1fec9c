/* Connects the panels to the document and to each other. */
#include <glib/gi18n-lib.h>

#include "core/graph/commands.h"
#include "core/graph/finding.h"
#include "ui/common/dialogs.h"
#include "ui/session/edits.h"
#include "ui/window/library-menu.h"
#include "ui/window/window-private.h"

#define SCREEN_SHARE 0.9
#define SIDE_SHARE 0.36
#define VIEWPORT_SHARE 0.5

G_DEFINE_FINAL_TYPE (InlayWindow, inlay_window, ADW_TYPE_APPLICATION_WINDOW)

void
inlay_window_update_title (InlayWindow *self)
{
  g_autofree char *name = inlay_document_file_get_display_name (self->file);
  g_autofree char *marked =
      g_strconcat (inlay_document_is_modified (self->file->document) ? "• " : "", name, NULL);
  /* Translators: the window's title; %s is a file's name. */
  g_autofree char *title = g_strdup_printf (_ ("%s – Inlay"), marked);
  g_autofree char *folder = self->file->path != NULL ? g_path_get_dirname (self->file->path) : NULL;
  g_autofree char *subtitle = g_filename_display_name (folder != NULL ? folder : "");

  gtk_window_set_title (GTK_WINDOW (self), title);
  adw_window_title_set_title (self->title, marked);
  adw_window_title_set_subtitle (self->title, subtitle);
}

static void
document_changed_cb (InlayWindow *self, InlayChange changes)
{
  if (changes & INLAY_CHANGE_FILE)
    inlay_window_update_title (self);
  inlay_window_update_actions (self);
}

static void
scene_built_cb (InlayWindow *self, InlayScene *scene, const GError *error)
{
  if (scene != NULL)
    inlay_viewport_set_scene (self->viewport, scene);
  else
    inlay_viewport_show_error (self->viewport, error);
}

static void
checked_cb (InlayWindow *self, GPtrArray *findings)
{
  g_autofree char *name = inlay_document_file_get_display_name (self->file);

  inlay_document_file_complete_findings (self->file, findings);
  inlay_canvas_set_findings (self->canvas, findings);
  inlay_inspector_set_findings (self->inspector, findings);
  inlay_findings_panel_show (self->findings_panel, name, findings);
}

static void
selection_changed_cb (InlayWindow *self)
{
  inlay_inspector_set_node (self->inspector, inlay_canvas_get_active_node (self->canvas));
}

static void
surface_picked_cb (InlayWindow *self, const InlaySurfacePoint *point)
{
  InlayDocument *document = self->file->document;
  const char *node =
      inlay_find_node_to_place (document, inlay_canvas_get_active_node (self->canvas));

  if (node != NULL)
    inlay_place_node (document, node, point->position, point->normal, point->object_size);
  else
    inlay_toast (GTK_WIDGET (self),
                 _ ("Select a decal or its space, then double-click to move it"));
}

static void
file_dropped_cb (InlayWindow *self, const char *path)
{
  g_autoptr (GError) error = NULL;
  InlayValue mesh;

  if (inlay_file_kind_matches (INLAY_FILE_KIND_DOCUMENT, path))
    inlay_window_open (self, path);
  else if (!inlay_file_kind_matches (INLAY_FILE_KIND_MESH, path))
    inlay_toast (GTK_WIDGET (self), _ ("Drop a mesh here. Artwork is chosen in an image node."));
  else if (inlay_path_to_value (self->file->document, path, &mesh, &error))
    inlay_edit_scene (self->file->document, "objects/0/mesh", mesh);
  else
    inlay_toast (GTK_WIDGET (self), error->message);
}

/* The user may be back from changing the artwork in another program. */
static void
active_changed_cb (InlayWindow *self)
{
  if (gtk_window_is_active (GTK_WINDOW (self)) && self->evaluator != NULL)
    inlay_evaluator_refresh (self->evaluator);
}

static void
destroy_window (InlayWindow *self)
{
  gtk_window_destroy (GTK_WINDOW (self));
}

static gboolean
inlay_window_close_request (GtkWindow *window)
{
  inlay_window_leave_document (INLAY_WINDOW (window), destroy_window);
  return GDK_EVENT_STOP;
}

static void
inlay_window_dispose (GObject *object)
{
  InlayWindow *self = INLAY_WINDOW (object);

  if (self->evaluator != NULL) {
    /* A job in progress keeps the evaluator alive. */
    inlay_evaluator_set_document (self->evaluator, NULL);
    g_signal_handlers_disconnect_by_data (self->canvas, self);
  }
  if (self->render_window != NULL) {
    gtk_window_set_transient_for (GTK_WINDOW (self->render_window), NULL);
    gtk_window_destroy (GTK_WINDOW (g_steal_pointer (&self->render_window)));
  }
  g_clear_object (&self->evaluator);
  g_clear_object (&self->document_signals);
  g_clear_weak_pointer (&self->toast);

  G_OBJECT_CLASS (inlay_window_parent_class)->dispose (object);
}

static void
inlay_window_finalize (GObject *object)
{
  InlayWindow *self = INLAY_WINDOW (object);

  g_clear_pointer (&self->file, inlay_document_file_free);
  g_free (self->examples_folder);
  g_free (self->path_to_open);
  g_free (self->path_to_save);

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

  g_type_ensure (INLAY_TYPE_CANVAS);
  g_type_ensure (INLAY_TYPE_FINDINGS_PANEL);
  g_type_ensure (INLAY_TYPE_INSPECTOR);
  g_type_ensure (INLAY_TYPE_VIEWPORT);
  gtk_widget_class_set_template_from_resource (widget_class, "/app/inlay/Inlay/window/window.ui");
  gtk_widget_class_bind_template_child (widget_class, InlayWindow, title);
  gtk_widget_class_bind_template_child (widget_class, InlayWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, InlayWindow, columns);
  gtk_widget_class_bind_template_child (widget_class, InlayWindow, side);
  gtk_widget_class_bind_template_child (widget_class, InlayWindow, canvas);
  gtk_widget_class_bind_template_child (widget_class, InlayWindow, findings_panel);
  gtk_widget_class_bind_template_child (widget_class, InlayWindow, viewport);
  gtk_widget_class_bind_template_child (widget_class, InlayWindow, inspector);
  gtk_widget_class_bind_template_child (widget_class, InlayWindow, library_menu);
  gtk_widget_class_bind_template_callback (widget_class, active_changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, file_dropped_cb);
  gtk_widget_class_bind_template_callback (widget_class, inlay_toast);
  gtk_widget_class_bind_template_callback (widget_class, selection_changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, surface_picked_cb);
}

/* Takes most of a large screen, and all of a small one. */
static void
fit_to_screen (InlayWindow *self)
{
  GListModel *monitors = gdk_display_get_monitors (gtk_widget_get_display (GTK_WIDGET (self)));
  g_autoptr (GdkMonitor) monitor = g_list_model_get_item (monitors, 0);
  GdkRectangle screen = { .width = 1280, .height = 800 };

  if (monitor != NULL)
    gdk_monitor_get_geometry (monitor, &screen);

  const int width = MIN (screen.width, CLAMP (screen.width * SCREEN_SHARE, 1280, 2200));
  const int height = MIN (screen.height, CLAMP (screen.height * SCREEN_SHARE, 760, 1300));

  gtk_window_set_default_size (GTK_WINDOW (self), width, height);
  gtk_paned_set_position (self->columns, width * (1 - SIDE_SHARE));
  gtk_paned_set_position (self->side, height * VIEWPORT_SHARE);
}

static void
inlay_window_init (InlayWindow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  fit_to_screen (self);

  self->document_signals = g_signal_group_new (INLAY_TYPE_DOCUMENT);
  g_signal_group_connect_swapped (self->document_signals, "changed",
                                  G_CALLBACK (document_changed_cb), self);
  self->evaluator = inlay_evaluator_new ();
  g_signal_connect_swapped (self->evaluator, "scene-built", G_CALLBACK (scene_built_cb), self);
  g_signal_connect_swapped (self->evaluator, "checked", G_CALLBACK (checked_cb), self);
}

InlayWindow *
inlay_window_new (GtkApplication *application, const InlayRegistry *registry,
                  const char *examples_folder)
{
  InlayWindow *self = g_object_new (INLAY_TYPE_WINDOW, "application", application, NULL);

  self->registry = registry;
  self->examples_folder = g_strdup (examples_folder);
  inlay_library_menu_fill (self->library_menu, examples_folder);
  inlay_window_set_file (self, inlay_document_file_new (registry));
  return self;
}

void
inlay_window_set_file (InlayWindow *self, InlayDocumentFile *file)
{
  g_autoptr (GPtrArray) findings = inlay_findings_new ();

  gtk_widget_grab_focus (GTK_WIDGET (self->canvas));
  g_signal_group_set_target (self->document_signals, file->document);
  g_clear_pointer (&self->file, inlay_document_file_free);
  self->file = file;

  inlay_inspector_set_document (self->inspector, file->document);
  inlay_canvas_set_document (self->canvas, file->document);
  inlay_viewport_forget_scene (self->viewport);
  inlay_evaluator_set_document (self->evaluator, file->document);
  checked_cb (self, findings);
  document_changed_cb (self, INLAY_CHANGE_FILE);
}

InlayDocument *
inlay_window_get_document (InlayWindow *self)
{
  return self->file->document;
}

gboolean
inlay_window_is_settled (InlayWindow *self)
{
  return inlay_evaluator_is_settled (self->evaluator) && inlay_viewport_is_settled (self->viewport);
}
