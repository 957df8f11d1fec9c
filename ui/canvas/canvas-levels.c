/* Entering and leaving groups, and the breadcrumb that shows the way back. */
#include <glib/gi18n-lib.h>

#include "core/graph/inside.h"
#include "ui/canvas/canvas-private.h"

void
canvas_level_clear (gpointer data)
{
  CanvasLevel *level = data;

  g_clear_pointer (&level->diagram, canvas_diagram_free);
  g_clear_object (&level->document);
}

static InlayDocument *
get_graph (InlayCanvas *self, guint depth)
{
  return depth < self->levels->len ? g_array_index (self->levels, CanvasLevel, depth).document
                                   : self->document;
}

static void
crumb_clicked_cb (GtkWidget *button, InlayCanvas *self)
{
  guint depth = GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (button), "depth"));

  gtk_widget_grab_focus (GTK_WIDGET (self));
  self->anchor = (CanvasPoint){ 120, gtk_widget_get_height (self->breadcrumb) + 12 };
  if (depth < self->levels->len)
    inlay_canvas_return_to (self, get_graph (self, depth));
  else
    canvas_rename_group (self);
}

static GtkWidget *
create_crumb (InlayCanvas *self, guint depth)
{
  gboolean is_last = depth == self->levels->len;
  const char *name =
      depth > 0 ? inlay_document_get_group_name (get_graph (self, depth)) : _ ("Document");
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", name ?: "", "tooltip-text",
                                    is_last ? _ ("Rename the Group") : _ ("Go Back Here"),
                                    "focus-on-click", FALSE, NULL);

  gtk_label_set_ellipsize (GTK_LABEL (gtk_button_get_child (GTK_BUTTON (button))),
                           PANGO_ELLIPSIZE_MIDDLE);
  gtk_widget_add_css_class (button, "flat");
  if (!is_last)
    gtk_widget_add_css_class (button, "dim-label");
  g_object_set_data (G_OBJECT (button), "depth", GUINT_TO_POINTER (depth));
  g_signal_connect (button, "clicked", G_CALLBACK (crumb_clicked_cb), self);
  return button;
}

static void
show_level (InlayCanvas *self)
{
  GtkWidget *child;

  while ((child = gtk_widget_get_first_child (self->breadcrumb)))
    gtk_box_remove (GTK_BOX (self->breadcrumb), child);
  for (guint depth = 0; depth <= self->levels->len; depth++) {
    if (depth > 0)
      gtk_box_append (GTK_BOX (self->breadcrumb), gtk_label_new ("›"));
    gtk_box_append (GTK_BOX (self->breadcrumb), create_crumb (self, depth));
  }
  gtk_widget_set_visible (self->breadcrumb, self->levels->len > 0);
  gtk_widget_queue_allocate (GTK_WIDGET (self));
  canvas_announce_selection (self);
}

static const char *
find_instance (const InlayDocument *document, const char *group)
{
  for (guint i = 0; group && i < inlay_document_get_n_nodes (document); i++)
    if (inlay_node_get_type_name (inlay_document_get_node (document, i)) == group)
      return inlay_node_get_name (inlay_document_get_node (document, i));
  return NULL;
}

CanvasGallery *
canvas_create_gallery (InlayCanvas *self)
{
  g_autofree const char **instances = g_new0 (const char *, self->levels->len + 1);
  gboolean is_reached = self->levels->len > 0;

  for (guint i = 0; i < self->levels->len; i++) {
    instances[i] = g_array_index (self->levels, CanvasLevel, i).instance;
    is_reached &= instances[i] != NULL;
  }

  CanvasGallery *gallery = canvas_gallery_new (GTK_WIDGET (self), self->document,
                                               is_reached ? instances : NULL, self->assets);

  canvas_gallery_set_scale (gallery, self->object_scale);
  return gallery;
}

gboolean
canvas_enter_group (InlayCanvas *self, const char *group)
{
  g_autoptr (GError) error = NULL;
  InlayDocument *inside = inlay_document_enter_group (self->document, group, &error);

  if (!inside) {
    canvas_say (self, error->message);
    return FALSE;
  }

  const CanvasCard *active = canvas_get_active_card (self);
  CanvasLevel outer = canvas_exchange_level (self, (CanvasLevel){ inside, .fitted = TRUE });

  group = inlay_document_get_group_name (inside);
  outer.instance =
      active && active->type_name == group ? active->name : find_instance (outer.document, group);
  g_array_append_val (self->levels, outer);
  show_level (self);
  return TRUE;
}

static void
pop_level (InlayCanvas *self)
{
  CanvasLevel *outer = &g_array_index (self->levels, CanvasLevel, self->levels->len - 1);

  *outer = canvas_exchange_level (self, *outer);
  g_array_set_size (self->levels, self->levels->len - 1);
}

void
inlay_canvas_return_to (InlayCanvas *self, InlayDocument *graph)
{
  g_return_if_fail (INLAY_IS_CANVAS (self));

  if (self->levels->len == 0 || self->document == graph)
    return;

  canvas_popovers_close (self);
  while (self->levels->len > 0 && self->document != graph)
    pop_level (self);
  show_level (self);
}

void
canvas_leave_group (InlayCanvas *self)
{
  if (self->levels->len > 0)
    inlay_canvas_return_to (self, get_graph (self, self->levels->len - 1));
}

void
canvas_leave_vanished_groups (InlayCanvas *self)
{
  for (guint depth = 1; depth <= self->levels->len; depth++)
    if (!inlay_document_get_group_name (get_graph (self, depth)))
      inlay_canvas_return_to (self, get_graph (self, depth - 1));
}

void
inlay_canvas_jump_to (InlayCanvas *self, const char *path)
{
  g_return_if_fail (INLAY_IS_CANVAS (self) && self->document);

  const char *group = inlay_document_find_group_by_path (self->document, path);

  if (group != inlay_document_get_group_name (self->document)) {
    inlay_canvas_return_to (self, NULL);
    if (group)
      canvas_enter_group (self, group);
  }

  const InlayNode *node = inlay_document_find_node_by_path (self->document, path);

  /* From far out, a selected card would be a speck among others. */
  if (self->view.zoom < CANVAS_FULL_DETAIL_ZOOM && (node || group)) {
    self->view.zoom = 1;
    self->fitted = FALSE;
  }
  /* A group that cannot be entered is shown by an instance. */
  inlay_canvas_select_node (self, node ? inlay_node_get_name (node)
                                       : find_instance (self->document, group));
}

void
canvas_levels_init (InlayCanvas *self)
{
  self->levels = g_array_new (FALSE, FALSE, sizeof (CanvasLevel));
  g_array_set_clear_func (self->levels, canvas_level_clear);
  self->breadcrumb = g_object_new (GTK_TYPE_BOX, "visible", FALSE, "margin-start", 8, "margin-top",
                                   8, "margin-end", 8, NULL);
  gtk_widget_set_css_classes (self->breadcrumb, (const char *[]){ "card", "background", NULL });
  gtk_widget_set_parent (self->breadcrumb, GTK_WIDGET (self));
}
