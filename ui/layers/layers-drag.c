/* Reordering by dragging a row. Nothing leaves the list, so this is a plain gesture. */
#include <glib/gi18n-lib.h>
#include <math.h>

#include "ui/common/dialogs.h"
#include "ui/layers/layers-private.h"
#include "ui/placing/stack-edits.h"

#define DRAG_THRESHOLD 6
/* Past the list's ends, it scrolls each frame by this share of the overshoot. */
#define SCROLL_RATE 0.3

static InlayLayerRow *
find_row_at (InlayLayersPanel *self, double y)
{
  const int height = gtk_widget_get_height (self->view);
  GtkWidget *picked = gtk_widget_pick (self->view, gtk_widget_get_width (self->view) / 2.0,
                                       CLAMP (y, 1, height - 1), GTK_PICK_DEFAULT);

  while (picked != NULL && gtk_widget_get_parent (picked) != self->view)
    picked = gtk_widget_get_parent (picked);
  picked = picked != NULL ? gtk_widget_get_first_child (picked) : NULL;
  return INLAY_IS_LAYER_ROW (picked) ? INLAY_LAYER_ROW (picked) : NULL;
}

/* The layer of the dragged one's run that the pointer is on or inside, or NULL. Over the material
 * that is the first, and over the base the last. */
static const InlayStackRow *
find_target (InlayLayersPanel *self, const InlayStackRow *own)
{
  InlayLayerRow *widget = find_row_at (self, self->drag_y);
  const InlayStackRow *row =
      widget != NULL ? inlay_stack_find (self->rows, inlay_layer_row_get_node (widget)) : NULL;

  if (own == NULL || row == NULL || row->material != own->material)
    return NULL;
  if (row->kind != INLAY_STACK_LAYER)
    row += row->kind == INLAY_STACK_MATERIAL ? 1 : -1;
  while (row->depth > own->depth)
    row--;
  return row->parent == own->parent ? row : NULL;
}

static void
mark_target (InlayLayersPanel *self)
{
  const InlayStackRow *own = inlay_stack_find (self->rows, self->dragged);
  const InlayStackRow *target = find_target (self, own);
  GHashTableIter iterator;
  gpointer row;

  if (self->drop_row != NULL) {
    gtk_widget_remove_css_class (self->drop_row, "drop-above");
    gtk_widget_remove_css_class (self->drop_row, "drop-below");
  }
  g_clear_weak_pointer (&self->drop_row);
  g_hash_table_iter_init (&iterator, self->bound);
  while (target != NULL && target != own && g_hash_table_iter_next (&iterator, NULL, &row))
    if (inlay_layer_row_get_node (row) == target->node)
      g_set_weak_pointer (&self->drop_row, gtk_widget_get_parent (row));
  if (self->drop_row != NULL)
    gtk_widget_add_css_class (self->drop_row, target < own ? "drop-above" : "drop-below");
}

static gboolean
scroll_cb (GtkWidget *widget, GdkFrameClock *clock, gpointer user_data)
{
  InlayLayersPanel *self = INLAY_LAYERS_PANEL (widget);
  GtkAdjustment *adjustment = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->view));
  const double overshoot =
      self->drag_y - CLAMP (self->drag_y, 0, gtk_widget_get_height (self->view));

  if (overshoot != 0) {
    gtk_adjustment_set_value (adjustment,
                              gtk_adjustment_get_value (adjustment) + SCROLL_RATE * overshoot);
    mark_target (self);
  }
  return G_SOURCE_CONTINUE;
}

static void
drag_update_cb (InlayLayersPanel *self, double dx, double dy, GtkGestureDrag *gesture)
{
  double x, y;

  gtk_gesture_drag_get_start_point (gesture, &x, &y);
  self->drag_y = y + dy;
  if (self->dragged == NULL) {
    InlayLayerRow *widget = fabs (dy) > DRAG_THRESHOLD ? find_row_at (self, y) : NULL;
    const InlayStackRow *row =
        widget != NULL ? inlay_stack_find (self->rows, inlay_layer_row_get_node (widget)) : NULL;

    if (row == NULL || row->kind != INLAY_STACK_LAYER)
      return;
    self->dragged = row->node;
    self->scroll_tick = gtk_widget_add_tick_callback (GTK_WIDGET (self), scroll_cb, NULL, NULL);
    gtk_gesture_set_state (GTK_GESTURE (gesture), GTK_EVENT_SEQUENCE_CLAIMED);
    gtk_widget_set_cursor_from_name (self->view, "grabbing");
    gtk_widget_grab_focus (gtk_widget_get_parent (GTK_WIDGET (widget)));
    inlay_selection_set (self->selection, self->document, self->dragged);
  }
  mark_target (self);
}

static void
drag_end_cb (InlayLayersPanel *self)
{
  const char *layer = g_steal_pointer (&self->dragged);

  if (layer == NULL)
    return;

  const InlayStackRow *target = find_target (self, inlay_stack_find (self->rows, layer));

  gtk_widget_remove_tick_callback (GTK_WIDGET (self), self->scroll_tick);
  gtk_widget_set_cursor (self->view, NULL);
  mark_target (self);
  if (target != NULL)
    inlay_stack_move (self->document, layer, target->node);
  else if (find_row_at (self, self->drag_y) != NULL)
    inlay_toast (GTK_WIDGET (self), _ ("A layer stays in its own stack. Relink it in the graph."));
}

void
inlay_layers_panel_init_drag (InlayLayersPanel *self)
{
  GtkEventController *drag = GTK_EVENT_CONTROLLER (gtk_gesture_drag_new ());

  gtk_event_controller_set_propagation_phase (drag, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (drag_update_cb), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (drag_end_cb), self);
  gtk_widget_add_controller (self->view, drag);
}
