#include <glib/gi18n-lib.h>

#include "core/graph/inside.h"
#include "ui/canvas/canvas-private.h"
#include "ui/canvas/summary.h"

G_DEFINE_FINAL_TYPE (InlayCanvas, inlay_canvas, GTK_TYPE_WIDGET)

/* The diagonal of the built-in sphere's box, in metres. */
#define DEFAULT_OBJECT_SIZE 3.46
#define PREPARED_KEY "inlay-canvas-diagram"

static guint selection_changed_signal;
static guint message_signal;

/* For a screen reader. */
static char *
describe_card (const CanvasCard *card)
{
  if (!card)
    return g_strdup ("");
  return g_strjoin ("\n", canvas_card_get_title (card), card->type ? _ (card->type->label) : "",
                    card->findings, NULL);
}

void
canvas_announce_selection (InlayCanvas *self)
{
  guint revision = canvas_get_diagram (self)->selection_revision;

  if (revision == self->announced_selection)
    return;

  g_autofree char *spoken = describe_card (canvas_get_active_card (self));

  self->announced_selection = revision;
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  spoken, -1);
  gtk_widget_queue_draw (GTK_WIDGET (self));
  g_signal_emit (self, selection_changed_signal, 0);
}

void
canvas_say (InlayCanvas *self, const char *message)
{
  g_signal_emit (self, message_signal, 0, message);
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
    .stroke = gesture->stroke,
    .stroke_cuts = kind == CANVAS_GESTURE_CUT,
    .insertion = gesture->insertion,
    .new_size = kind == CANVAS_GESTURE_RESIZE ? &gesture->band : NULL,
    .shows_minimap = !self->hides_minimap,
  };

  if (!self->document)
    return;
  if (!self->gallery && self->assets && !self->hides_thumbnails)
    self->gallery = canvas_create_gallery (self);
  if (!self->painter)
    self->painter = canvas_painter_new (widget, self->gallery);
  if (!canvas_painter_paint (self->painter, snapshot, &frame) && !self->repaint_tick)
    self->repaint_tick = gtk_widget_add_tick_callback (widget, repaint_cb, NULL, NULL);
  gtk_widget_snapshot_child (widget, self->breadcrumb, snapshot);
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
  if (gtk_widget_should_layout (self->breadcrumb)) {
    GtkRequisition least, natural;

    gtk_widget_get_preferred_size (self->breadcrumb, &least, &natural);
    gtk_widget_allocate (self->breadcrumb, MAX (MIN (natural.width, width), least.width),
                         natural.height, -1, NULL);
  }
  canvas_popovers_present (self);
}

void
canvas_forget_painter (InlayCanvas *self)
{
  g_clear_pointer (&self->painter, canvas_painter_free);
  if (self->hides_thumbnails)
    g_clear_pointer (&self->gallery, canvas_gallery_free);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
inlay_canvas_css_changed (GtkWidget *widget, GtkCssStyleChange *change)
{
  InlayCanvas *self = INLAY_CANVAS (widget);

  GTK_WIDGET_CLASS (inlay_canvas_parent_class)->css_changed (widget, change);
  if (self->painter && !canvas_painter_matches_style (self->painter))
    canvas_forget_painter (self);
}

static void
inlay_canvas_system_setting_changed (GtkWidget *widget, GtkSystemSetting setting)
{
  GTK_WIDGET_CLASS (inlay_canvas_parent_class)->system_setting_changed (widget, setting);
  canvas_forget_painter (INLAY_CANVAS (widget));
}

CanvasLevel
canvas_exchange_level (InlayCanvas *self, CanvasLevel level)
{
  CanvasLevel old = { self->document, self->diagram, self->view, .fitted = self->fitted };

  canvas_pointer_reset (self);
  g_clear_handle_id (&self->settle_source, g_source_remove);
  g_clear_handle_id (&self->catch_up_source, g_source_remove);
  if (old.document)
    g_signal_handlers_disconnect_by_data (old.document, self);
  g_clear_pointer (&self->painter, canvas_painter_free);
  g_clear_pointer (&self->gallery, canvas_gallery_free);

  self->document = level.document;
  self->diagram = level.diagram ?: canvas_diagram_new ();
  self->must_pin = self->nudging = FALSE;
  self->stale = level.document != NULL;
  self->announced_selection = self->diagram->selection_revision;
  if (level.document) {
    g_signal_connect_swapped (level.document, "changed", G_CALLBACK (canvas_note_changes), self);
    canvas_diagram_set_findings (self->diagram, level.document, self->findings);
    self->announced_selection--;
  }

  self->view.offset = level.view.offset;
  self->view.zoom = level.view.zoom > 0 ? level.view.zoom : 1;
  self->fitted = FALSE;
  if (level.fitted && level.document)
    inlay_canvas_fit (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
  return old;
}

static void
inlay_canvas_dispose (GObject *object)
{
  InlayCanvas *self = INLAY_CANVAS (object);
  CanvasLevel old = canvas_exchange_level (self, (CanvasLevel){ 0 });

  canvas_popovers_dispose (self);
  canvas_level_clear (&old);
  g_array_set_size (self->levels, 0);
  g_clear_pointer (&self->breadcrumb, gtk_widget_unparent);
  g_clear_pointer (&self->findings, g_ptr_array_unref);
  g_clear_pointer (&self->assets, inlay_assets_unref);
  G_OBJECT_CLASS (inlay_canvas_parent_class)->dispose (object);
}

static void
inlay_canvas_finalize (GObject *object)
{
  canvas_diagram_free (INLAY_CANVAS (object)->diagram);
  g_array_unref (INLAY_CANVAS (object)->levels);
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
  canvas_class_install_toggles (object_class);
  canvas_clipboard_class_init ();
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
  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (canvas_forget_painter), NULL);

  canvas_pointer_init (self);
  canvas_navigation_init (self);
  canvas_levels_init (self);
  canvas_keys_init (self);
  canvas_commands_init (self);
  canvas_drop_init (self);
  canvas_tooltip_init (self);
}

GtkWidget *
inlay_canvas_new (void)
{
  return g_object_new (INLAY_TYPE_CANVAS, NULL);
}

void
inlay_canvas_prepare (InlayDocument *document)
{
  CanvasDiagram *diagram = canvas_diagram_new ();

  canvas_diagram_update (diagram, document);
  g_object_set_data_full (G_OBJECT (document), PREPARED_KEY, diagram,
                          (GDestroyNotify) canvas_diagram_free);
}

static gboolean
has_layout (const InlayDocument *document)
{
  for (guint i = 0; i < inlay_document_get_n_nodes (document); i++)
    if (inlay_node_get_position (inlay_document_get_node (document, i), NULL, NULL))
      return TRUE;
  return FALSE;
}

void
inlay_canvas_set_document (InlayCanvas *self, InlayDocument *document)
{
  g_return_if_fail (INLAY_IS_CANVAS (self));

  if (document == (self->document ? inlay_document_get_whole (self->document) : NULL))
    return;

  canvas_popovers_close (self);
  g_clear_pointer (&self->findings, g_ptr_array_unref);
  g_array_set_size (self->levels, 0);
  gtk_widget_hide (self->breadcrumb);

  CanvasLevel level = { .fitted = TRUE };

  if (document) {
    level.document = g_object_ref (document);
    level.diagram = g_object_steal_data (G_OBJECT (document), PREPARED_KEY);
  }

  CanvasLevel old = canvas_exchange_level (self, level);

  self->stale &= !level.diagram;
  self->announced_selection = canvas_get_diagram (self)->selection_revision;
  self->arranges_itself = document && !has_layout (document);
  self->newest_version = 0;
  self->settled_arrivals = self->diagram->n_arrivals;
  if (old.diagram->active)
    g_signal_emit (self, selection_changed_signal, 0);
  canvas_level_clear (&old);
}

void
inlay_canvas_set_assets (InlayCanvas *self, InlayAssets *assets)
{
  g_return_if_fail (INLAY_IS_CANVAS (self) && !self->assets);

  self->assets = inlay_assets_ref (assets);
  canvas_forget_painter (self);
}

void
inlay_canvas_set_object_size (InlayCanvas *self, double metres)
{
  self->object_scale = metres / DEFAULT_OBJECT_SIZE;
  if (self->gallery)
    canvas_gallery_set_scale (self->gallery, self->object_scale);
}

gboolean
inlay_canvas_is_settled (InlayCanvas *self)
{
  return !self->gallery || canvas_gallery_is_settled (self->gallery);
}

InlayDocument *
inlay_canvas_get_graph (InlayCanvas *self)
{
  return self->document;
}

void
inlay_canvas_set_findings (InlayCanvas *self, GPtrArray *findings)
{
  g_return_if_fail (INLAY_IS_CANVAS (self));

  g_autoptr (GPtrArray) old = self->findings;

  self->findings = findings ? g_ptr_array_ref (findings) : NULL;
  if (self->document)
    canvas_diagram_set_findings (self->diagram, self->document, findings);
  /* A check also follows a change to artwork on disk, of which the document says nothing. */
  if (self->gallery)
    canvas_gallery_doubt (self->gallery);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

const char *
inlay_canvas_get_active_node (InlayCanvas *self)
{
  g_return_val_if_fail (INLAY_IS_CANVAS (self), NULL);

  /* Listeners ask after every change, which mostly needs no update to answer. */
  if (!self->document || !self->diagram->active)
    return NULL;
  if (!inlay_document_find_node (self->document, self->diagram->active) &&
      !canvas_diagram_awaits_selection (self->diagram))
    canvas_get_diagram (self);
  return inlay_document_find_node (self->document, self->diagram->active) ? self->diagram->active
                                                                          : NULL;
}

CanvasCard *
canvas_get_active_card (InlayCanvas *self)
{
  const CanvasDiagram *diagram = canvas_get_diagram (self);

  return canvas_diagram_find_card (diagram, diagram->active);
}

void
canvas_select_card (InlayCanvas *self, CanvasCard *card, gboolean alone)
{
  canvas_pointer_reset (self);
  if (alone)
    canvas_diagram_select_only (self->diagram, card);
  else if (card)
    canvas_diagram_set_selected (self->diagram, card, TRUE);
  if (card && self->view.width > 0) {
    CanvasView view = self->view;

    canvas_view_reveal (&view, card->box);
    canvas_pan (self, canvas_point_subtract (view.offset, self->view.offset));
  }
  canvas_announce_selection (self);
}

void
inlay_canvas_select_node (InlayCanvas *self, const char *node)
{
  g_return_if_fail (INLAY_IS_CANVAS (self));

  canvas_select_card (self, canvas_diagram_find_card (canvas_get_diagram (self), node), TRUE);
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
