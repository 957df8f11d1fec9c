/* The sidebar and the dividers, which a new workspace takes from the last one that was seen. */
#include <glib/gi18n-lib.h>
#include <math.h>

#include "ui/common/accessible.h"
#include "ui/session/settings.h"
#include "ui/workspace/workspace-private.h"

static void
restore_layout (InlayWorkspace *self, int width, int height)
{
  double graph_share, preview_share;
  int sidebar_width;

  g_settings_get (inlay_settings_get (), "dividers", "(ddi)", &graph_share, &preview_share,
                  &sidebar_width);
  gtk_paned_set_position (self->columns, lround (CLAMP (graph_share, 0, 1) * width));
  gtk_paned_set_position (self->preview_side, lround (CLAMP (preview_share, 0, 1) * height));
  gtk_paned_set_position (self->graph_side, MAX (0, sidebar_width));
  self->has_layout = TRUE;
}

static double
get_share (GtkPaned *paned)
{
  const GtkOrientation orientation = gtk_orientable_get_orientation (GTK_ORIENTABLE (paned));

  return (double) gtk_paned_get_position (paned) /
         MAX (1, gtk_widget_get_size (GTK_WIDGET (paned), orientation));
}

static void
remember_layout (InlayWorkspace *self)
{
  const char *panel = gtk_stack_get_visible_child_name (self->panels);

  if (!self->has_layout)
    return;
  inlay_settings_remember ("dividers", "(ddi)", get_share (self->columns),
                           get_share (self->preview_side),
                           gtk_paned_get_position (self->graph_side));
  if (panel != NULL && gtk_widget_get_visible (self->sidebar))
    inlay_settings_remember ("sidebar-panel", "s", panel);
}

static void
measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural,
         int *minimum_baseline, int *natural_baseline)
{
  gtk_widget_measure (INLAY_WORKSPACE (widget)->content, orientation, -1, minimum, natural, NULL,
                      NULL);
}

static void
size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  InlayWorkspace *self = INLAY_WORKSPACE (widget);

  if (!self->has_layout)
    restore_layout (self, width, height);
  gtk_widget_allocate (self->content, width, height, baseline, NULL);
}

static gboolean
grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (INLAY_WORKSPACE (widget)->canvas));
}

/* Tab would otherwise enter by grab_focus(), and so skip the sidebar. */
static gboolean
move_focus (GtkWidget *widget, GtkDirectionType direction)
{
  return gtk_widget_child_focus (INLAY_WORKSPACE (widget)->content, direction);
}

void
inlay_workspace_class_install_layout (GtkWidgetClass *widget_class)
{
  widget_class->measure = measure;
  widget_class->size_allocate = size_allocate;
  widget_class->grab_focus = grab_focus;
  widget_class->focus = move_focus;
}

/* The preview and the graph change places. */
static void
enlarged_changed_cb (InlayWorkspace *self)
{
  g_autoptr (GtkWidget) graph = g_object_ref (gtk_widget_get_parent (GTK_WIDGET (self->canvas)));
  g_autoptr (GtkWidget) preview =
      g_object_ref (gtk_widget_get_parent (GTK_WIDGET (self->viewport)));
  gboolean is_enlarged;

  g_object_get (self->viewport, "enlarged", &is_enlarged, NULL);
  gtk_root_set_focus (gtk_widget_get_root (graph), NULL);
  adw_toast_overlay_set_child (self->toasts, NULL);
  gtk_paned_set_start_child (self->preview_side, NULL);
  adw_toast_overlay_set_child (self->toasts, is_enlarged ? preview : graph);
  gtk_paned_set_start_child (self->preview_side, is_enlarged ? graph : preview);
  inlay_canvas_fit (self->canvas);
  gtk_widget_grab_focus (is_enlarged ? GTK_WIDGET (self->viewport) : GTK_WIDGET (self->canvas));
}

void
inlay_workspace_enlarge_preview (InlayWorkspace *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self->viewport), "viewport.enlarge", NULL);
}

void
inlay_workspace_init_layout (InlayWorkspace *self)
{
  inlay_set_accessible_name (self->columns, _ ("Graph and preview"));
  inlay_set_accessible_name (self->graph_side, _ ("Sidebar and graph"));
  inlay_set_accessible_name (self->preview_side, _ ("Preview and inspector"));
  g_settings_bind (inlay_settings_get (), "show-sidebar", self->sidebar, "visible",
                   G_SETTINGS_BIND_GET | G_SETTINGS_BIND_NO_SENSITIVITY);
  for (const char *const *key = (const char *[]){ "hides-thumbnails", "hides-minimap", NULL }; *key;
       key++)
    g_settings_bind (inlay_settings_get (), *key, self->canvas, *key,
                     G_SETTINGS_BIND_NO_SENSITIVITY);
  g_signal_connect_swapped (self->viewport, "artwork-added", G_CALLBACK (inlay_workspace_fit_graph),
                            self);
  /* GTK 4.8 disables a widget's own actions when its nearest ancestor with actions changes. So each
   * of the two moves in a bin, which this makes that ancestor. */
  gtk_widget_insert_action_group (gtk_widget_get_parent (GTK_WIDGET (self->canvas)), "bin", NULL);
  gtk_widget_insert_action_group (gtk_widget_get_parent (GTK_WIDGET (self->viewport)), "bin", NULL);
  g_signal_connect_swapped (self->viewport, "notify::enlarged", G_CALLBACK (enlarged_changed_cb),
                            self);
  /* The content is unmapped while it still has its size. */
  g_signal_connect_swapped (self->content, "unmap", G_CALLBACK (remember_layout), self);
}

void
inlay_workspace_add_panel (InlayWorkspace *self, GtkWidget *panel, const char *name,
                           const char *title)
{
  g_autofree char *last_shown = g_settings_get_string (inlay_settings_get (), "sidebar-panel");

  gtk_stack_add_titled (self->panels, panel, name, title);
  if (g_str_equal (name, last_shown))
    gtk_stack_set_visible_child (self->panels, panel);
}

/* In a list, that is the selected row. */
static void
focus_start_of (GtkWidget *panel)
{
  /* Or else the focus would move on from wherever it is in the panel. */
  gtk_root_set_focus (gtk_widget_get_root (panel), NULL);
  gtk_widget_child_focus (panel, GTK_DIR_TAB_FORWARD);

  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (panel));
  GtkWidget *list = focus != NULL ? gtk_widget_get_ancestor (focus, GTK_TYPE_LIST_VIEW) : NULL;

  for (GtkWidget *row = list != NULL ? gtk_widget_get_first_child (list) : NULL; row != NULL;
       row = gtk_widget_get_next_sibling (row))
    if (gtk_widget_get_state_flags (row) & GTK_STATE_FLAG_SELECTED)
      gtk_widget_grab_focus (row);
}

void
inlay_workspace_focus_inspector (InlayWorkspace *self)
{
  focus_start_of (GTK_WIDGET (self->inspector));
}

void
inlay_workspace_show_panel (InlayWorkspace *self, const char *name)
{
  inlay_settings_remember ("show-sidebar", "b", TRUE);
  gtk_widget_show (self->sidebar);
  gtk_stack_set_visible_child_name (self->panels, name);
  focus_start_of (gtk_stack_get_visible_child (self->panels));
}
