#include <glib/gi18n-lib.h>

#include "core/graph/commands.h"
#include "ui/canvas/canvas-private.h"
#include "ui/canvas/edits.h"
#include "ui/canvas/search-popover.h"

G_DEFINE_FINAL_TYPE (InlayCanvas, inlay_canvas, GTK_TYPE_WIDGET)

static guint selection_changed_signal;
static guint message_signal;

CanvasDiagram *
canvas_get_diagram (InlayCanvas *self)
{
  if (self->stale && !self->editing) {
    self->stale = FALSE;
    canvas_pointer_reset (self);
    canvas_diagram_update (self->diagram, self->document);
  }
  return self->diagram;
}

void
canvas_announce_selection (InlayCanvas *self)
{
  guint revision = canvas_get_diagram (self)->selection_revision;

  if (revision == self->announced_selection)
    return;
  self->announced_selection = revision;
  gtk_widget_queue_draw (GTK_WIDGET (self));
  g_signal_emit (self, selection_changed_signal, 0);
}

void
canvas_say (InlayCanvas *self, const char *message)
{
  g_signal_emit (self, message_signal, 0, message);
}

/* Catches up after an edit, whoever made it. Only a new edit is pinned: an undo, or a document
 * that has just been saved, must stay as it is. */
static void
settle (InlayCanvas *self)
{
  const CanvasDiagram *diagram = canvas_get_diagram (self);

  if (self->must_pin && inlay_document_can_undo (self->document) &&
      !inlay_document_can_redo (self->document) && inlay_document_is_modified (self->document)) {
    self->editing = TRUE;
    canvas_edit_pin_positions (self->document, diagram);
    self->editing = FALSE;
    self->stale = FALSE;
  }
  self->must_pin = FALSE;
  g_clear_handle_id (&self->settle_source, g_source_remove);
}

static gboolean
settle_cb (gpointer data)
{
  InlayCanvas *self = data;

  self->settle_source = 0;
  settle (self);
  canvas_announce_selection (self);
  return G_SOURCE_REMOVE;
}

/* One step may be announced thousands of times, so the work waits until it is over: but at a
 * priority that comes before the next key or click. */
static void
document_changed_cb (InlayCanvas *self, InlayChange changes)
{
  if (!self->editing)
    self->nudging = FALSE;
  if (!(changes & (INLAY_CHANGE_STRUCTURE | INLAY_CHANGE_VALUES | INLAY_CHANGE_LAYOUT)))
    return;

  self->stale = TRUE;
  self->fitted = FALSE;
  if (changes & (INLAY_CHANGE_STRUCTURE | INLAY_CHANGE_LAYOUT))
    self->must_pin = TRUE;
  if (!self->settle_source)
    self->settle_source = g_idle_add_full (G_PRIORITY_HIGH, settle_cb, self, NULL);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
canvas_begin_edit (InlayCanvas *self)
{
  canvas_get_diagram (self);
  self->editing = TRUE;
}

void
canvas_end_edit_selecting (InlayCanvas *self, const char *const *names, guint n_names)
{
  self->editing = FALSE;
  settle (self);

  if (n_names > 0)
    canvas_diagram_select_all (self->diagram, FALSE);
  for (guint i = 0; i < n_names; i++) {
    CanvasCard *card = canvas_diagram_find_card (self->diagram, names[i]);

    if (card)
      canvas_diagram_set_selected (self->diagram, card, TRUE);
  }
  canvas_announce_selection (self);
}

void
canvas_end_edit (InlayCanvas *self)
{
  canvas_end_edit_selecting (self, NULL, 0);
}

CanvasPoint
canvas_get_focus_point (InlayCanvas *self)
{
  CanvasBox bounds = { 0, 0, self->view.width, self->view.height };

  if (self->has_pointer && canvas_box_contains (bounds, self->pointer))
    return self->pointer;
  return (CanvasPoint){ bounds.width / 2, bounds.height / 2 };
}

static void
type_chosen_cb (InlayCanvas *self, const InlayNodeType *type)
{
  canvas_begin_edit (self);
  const char *name = canvas_edit_add_node (self->document, self->diagram, type, self->search_point,
                                           self->search_end.node ? &self->search_end : NULL);
  canvas_end_edit_selecting (self, &name, 1);
  inlay_canvas_select_node (self, name);
}

void
canvas_open_search_at (InlayCanvas *self, CanvasPoint point, const CanvasLooseEnd *end)
{
  if (!self->document || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  if (!self->search) {
    self->search = inlay_search_popover_new ();
    gtk_widget_set_parent (self->search, GTK_WIDGET (self));
    g_signal_connect_swapped (self->search, "chosen", G_CALLBACK (type_chosen_cb), self);
    g_signal_connect_swapped (self->search, "closed", G_CALLBACK (gtk_widget_grab_focus), self);
  }
  self->search_point = canvas_view_to_graph (&self->view, point);
  self->search_end = end ? *end : (CanvasLooseEnd){ 0 };
  inlay_search_popover_open (INLAY_SEARCH_POPOVER (self->search),
                             inlay_document_get_types (self->document), end, point.x, point.y);
}

static gboolean
repaint_cb (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  INLAY_CANVAS (widget)->repaint_tick = 0;
  gtk_widget_queue_draw (widget);
  return G_SOURCE_REMOVE;
}

static void
inlay_canvas_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  InlayCanvas *self = INLAY_CANVAS (widget);
  const CanvasDiagram *diagram = canvas_get_diagram (self);
  const CanvasGesture *gesture = &self->gesture;
  CanvasGestureKind kind = gesture->dragging ? gesture->kind : CANVAS_GESTURE_NONE;
  CanvasFrame frame = {
    .diagram = diagram,
    .view = self->view,
    .hovered = self->hovered,
    .move = kind == CANVAS_GESTURE_MOVE ? &gesture->move : NULL,
    .link = kind == CANVAS_GESTURE_LINK ? gesture->link : NULL,
    .band = kind == CANVAS_GESTURE_SELECT ? &gesture->band : NULL,
    .cut = gesture->cut,
  };

  if (!self->document)
    return;
  if (!self->painter)
    self->painter = canvas_painter_new (widget);
  if (!canvas_painter_paint (self->painter, snapshot, &frame) && !self->repaint_tick)
    self->repaint_tick = gtk_widget_add_tick_callback (widget, repaint_cb, NULL, NULL);
}

static void
inlay_canvas_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  InlayCanvas *self = INLAY_CANVAS (widget);

  /* A graph that was edited before it was ever shown is still fitted. */
  self->fitted |= self->view.width == 0;
  self->view.width = width;
  self->view.height = height;
  if (self->fitted)
    canvas_view_fit (&self->view, canvas_diagram_get_bounds (canvas_get_diagram (self)));
  if (self->search)
    gtk_popover_present (GTK_POPOVER (self->search));
}

static void
forget_painter (InlayCanvas *self)
{
  g_clear_pointer (&self->painter, canvas_painter_free);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
inlay_canvas_css_changed (GtkWidget *widget, GtkCssStyleChange *change)
{
  InlayCanvas *self = INLAY_CANVAS (widget);

  GTK_WIDGET_CLASS (inlay_canvas_parent_class)->css_changed (widget, change);
  if (self->painter && !canvas_painter_matches_style (self->painter))
    forget_painter (self);
}

static void
inlay_canvas_system_setting_changed (GtkWidget *widget, GtkSystemSetting setting)
{
  GTK_WIDGET_CLASS (inlay_canvas_parent_class)->system_setting_changed (widget, setting);
  forget_painter (INLAY_CANVAS (widget));
}

static void
release_document (InlayCanvas *self)
{
  canvas_pointer_reset (self);
  g_clear_handle_id (&self->settle_source, g_source_remove);
  if (self->document)
    g_signal_handlers_disconnect_by_data (self->document, self);
  g_clear_object (&self->document);
  g_clear_pointer (&self->painter, canvas_painter_free);
  self->stale = self->must_pin = self->nudging = FALSE;
}

static void
inlay_canvas_dispose (GObject *object)
{
  InlayCanvas *self = INLAY_CANVAS (object);

  release_document (self);
  if (self->search)
    g_signal_handlers_disconnect_by_data (self->search, self);
  g_clear_pointer (&self->search, gtk_widget_unparent);
  G_OBJECT_CLASS (inlay_canvas_parent_class)->dispose (object);
}

static void
inlay_canvas_finalize (GObject *object)
{
  canvas_diagram_free (INLAY_CANVAS (object)->diagram);
  G_OBJECT_CLASS (inlay_canvas_parent_class)->finalize (object);
}

static void
inlay_canvas_class_init (InlayCanvasClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->dispose = inlay_canvas_dispose;
  object_class->finalize = inlay_canvas_finalize;
  widget_class->snapshot = inlay_canvas_snapshot;
  widget_class->size_allocate = inlay_canvas_size_allocate;
  widget_class->css_changed = inlay_canvas_css_changed;
  widget_class->system_setting_changed = inlay_canvas_system_setting_changed;
  gtk_widget_class_set_css_name (widget_class, "canvas");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);

  selection_changed_signal = g_signal_new ("selection-changed", INLAY_TYPE_CANVAS,
                                           G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  message_signal = g_signal_new ("message", INLAY_TYPE_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
inlay_canvas_init (InlayCanvas *self)
{
  self->diagram = canvas_diagram_new ();
  self->view.zoom = 1;
  g_object_set (self, "focusable", TRUE, "overflow", GTK_OVERFLOW_HIDDEN, "hexpand", TRUE,
                "vexpand", TRUE, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Node graph"), -1);
  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (forget_painter), NULL);

  canvas_pointer_init (self);
  canvas_navigation_init (self);
  canvas_keys_init (self);
  canvas_drop_init (self);
  canvas_tooltip_init (self);
}

GtkWidget *
inlay_canvas_new (void)
{
  return g_object_new (INLAY_TYPE_CANVAS, NULL);
}

void
inlay_canvas_set_document (InlayCanvas *self, InlayDocument *document)
{
  g_return_if_fail (INLAY_IS_CANVAS (self));

  if (document == self->document)
    return;

  gboolean had_selection = self->diagram->active != NULL;
  if (self->search)
    gtk_popover_popdown (GTK_POPOVER (self->search));
  release_document (self);
  canvas_diagram_free (self->diagram);
  self->diagram = canvas_diagram_new ();
  self->announced_selection = self->diagram->selection_revision;

  if (document) {
    self->document = g_object_ref (document);
    g_signal_connect_swapped (document, "changed", G_CALLBACK (document_changed_cb), self);
    canvas_diagram_update (self->diagram, document);
  }
  inlay_canvas_fit (self);
  if (had_selection)
    g_signal_emit (self, selection_changed_signal, 0);
}

void
inlay_canvas_set_findings (InlayCanvas *self, GPtrArray *findings)
{
  g_return_if_fail (INLAY_IS_CANVAS (self));

  canvas_diagram_set_findings (self->diagram, findings);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

const char *
inlay_canvas_get_active_node (InlayCanvas *self)
{
  g_return_val_if_fail (INLAY_IS_CANVAS (self), NULL);

  const char *active = self->diagram->active;

  /* Listeners ask after every change, which mostly needs no update to answer. */
  if (!self->document || !active)
    return NULL;
  if (!inlay_document_find_node (self->document, active))
    active = self->editing ? NULL : canvas_get_diagram (self)->active;
  return active;
}

void
inlay_canvas_select_node (InlayCanvas *self, const char *node)
{
  g_return_if_fail (INLAY_IS_CANVAS (self));

  CanvasDiagram *diagram = canvas_get_diagram (self);
  CanvasCard *card = canvas_diagram_find_card (diagram, node);

  canvas_pointer_reset (self);
  canvas_diagram_select_only (diagram, card);
  if (card && self->view.width > 0) {
    CanvasView view = self->view;

    canvas_view_reveal (&view, card->box);
    canvas_pan (self, canvas_point_subtract (view.offset, self->view.offset));
  }
  canvas_announce_selection (self);
}

void
inlay_canvas_fit (InlayCanvas *self)
{
  g_return_if_fail (INLAY_IS_CANVAS (self));

  self->fitted = TRUE;
  if (self->view.width > 0)
    canvas_view_fit (&self->view, canvas_diagram_get_bounds (canvas_get_diagram (self)));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
inlay_canvas_open_search (InlayCanvas *self)
{
  g_return_if_fail (INLAY_IS_CANVAS (self));

  canvas_open_search_at (self, canvas_get_focus_point (self), NULL);
}

void
inlay_canvas_delete_selection (InlayCanvas *self)
{
  g_return_if_fail (INLAY_IS_CANVAS (self));

  if (!self->document)
    return;
  canvas_begin_edit (self);
  canvas_edit_delete_selection (self->document, self->diagram);
  canvas_end_edit (self);
}

static gboolean
locate (InlayCanvas *self, const CanvasCard *card, CanvasPoint offset, graphene_point_t *position)
{
  CanvasPoint point =
      canvas_view_to_widget (&self->view, canvas_point_add (canvas_box_origin (card->box), offset));

  graphene_point_init (position, point.x, point.y);
  return TRUE;
}

gboolean
inlay_canvas_get_node_position (InlayCanvas *self, const char *node, graphene_point_t *position)
{
  g_return_val_if_fail (INLAY_IS_CANVAS (self), FALSE);

  const CanvasCard *card = canvas_diagram_find_card (canvas_get_diagram (self), node);

  return card && locate (self, card, canvas_card_get_grip_offset (), position);
}

static gboolean
locate_socket (InlayCanvas *self, const char *node, CanvasRowKind kind, const char *port,
               graphene_point_t *position)
{
  g_return_val_if_fail (INLAY_IS_CANVAS (self), FALSE);

  const CanvasCard *card = canvas_diagram_find_card (canvas_get_diagram (self), node);
  const CanvasRow *row = card ? canvas_card_find_row (card, kind, port) : NULL;

  return row && locate (self, card, canvas_row_get_socket_offset (row), position);
}

gboolean
inlay_canvas_get_input_position (InlayCanvas *self, const char *node, const char *input,
                                 graphene_point_t *position)
{
  return locate_socket (self, node, CANVAS_ROW_INPUT, input, position);
}

gboolean
inlay_canvas_get_output_position (InlayCanvas *self, const char *node, const char *output,
                                  graphene_point_t *position)
{
  return locate_socket (self, node, CANVAS_ROW_OUTPUT, output, position);
}
