/* Keeps the list in step with the document and the selection. */
#include "ui/common/priorities.h"
#include "ui/layers/layers-private.h"

G_DEFINE_FINAL_TYPE (InlayLayersPanel, inlay_layers_panel, GTK_TYPE_BOX)

static void
row_selected_cb (InlayLayersPanel *self)
{
  const InlayStackRow *row = inlay_layers_panel_get_selected (self);

  if (!self->is_syncing && row != NULL)
    inlay_selection_set (self->selection, self->document, row->node);
}

/* The list would activate the row at the second press, and then take the focus from its entry. */
static void
row_pressed_cb (GtkGesture *click, int n_presses)
{
  if (n_presses == 2)
    gtk_gesture_set_state (click, GTK_EVENT_SEQUENCE_CLAIMED);
}

static void
row_clicked_cb (GtkListItem *item, int n_presses)
{
  GtkWidget *row = gtk_list_item_get_child (item);

  if (!gtk_list_item_get_selected (item))
    return;
  /* A row that is marked for one of its nodes hears nothing from the list when it is clicked. */
  row_selected_cb (INLAY_LAYERS_PANEL (gtk_widget_get_ancestor (row, INLAY_TYPE_LAYERS_PANEL)));
  if (n_presses == 2)
    inlay_layer_row_start_renaming (INLAY_LAYER_ROW (row));
}

static void
set_up_cb (InlayLayersPanel *self, GtkListItem *item)
{
  GtkWidget *row = g_object_new (INLAY_TYPE_LAYER_ROW, NULL);
  GtkGesture *click = gtk_gesture_click_new ();

  g_signal_connect (click, "pressed", G_CALLBACK (row_pressed_cb), NULL);
  g_signal_connect_object (click, "released", G_CALLBACK (row_clicked_cb), item, G_CONNECT_SWAPPED);
  gtk_widget_add_controller (row, GTK_EVENT_CONTROLLER (click));
  gtk_list_item_set_child (item, row);
}

static void
show_item (InlayLayersPanel *self, GtkListItem *item)
{
  const guint position = gtk_list_item_get_position (item);

  if (position < self->rows->len)
    inlay_layer_row_show (INLAY_LAYER_ROW (gtk_list_item_get_child (item)), self->document,
                          inlay_stack_get_row (self->rows, position), self->solo);
}

static void
bind_cb (InlayLayersPanel *self, GtkListItem *item)
{
  g_hash_table_insert (self->bound, item, gtk_list_item_get_child (item));
  show_item (self, item);
}

static void
unbind_cb (InlayLayersPanel *self, GtkListItem *item)
{
  g_hash_table_remove (self->bound, item);
}

/* The items only count the rows, so widgets stay, and with them the focus and the scrolling. */
static void
list_rows (InlayLayersPanel *self)
{
  const guint n_old = self->rows->len;
  GHashTableIter iterator;
  gpointer item;

  g_array_unref (self->rows);
  self->rows = inlay_stack_list (self->document);

  const guint n_kept = MIN (n_old, self->rows->len);
  g_autofree const char **blanks = g_new0 (const char *, self->rows->len - n_kept + 1);

  for (guint i = 0; i < self->rows->len - n_kept; i++)
    blanks[i] = "";
  gtk_string_list_splice (self->names, n_kept, n_old - n_kept, blanks);

  g_hash_table_iter_init (&iterator, self->bound);
  while (g_hash_table_iter_next (&iterator, &item, NULL))
    show_item (self, item);
}

const InlayStackRow *
inlay_layers_panel_get_selected (InlayLayersPanel *self)
{
  const guint position = gtk_single_selection_get_selected (self->model);

  return position < self->rows->len ? inlay_stack_get_row (self->rows, position) : NULL;
}

/* The arrow keys go on from the row that has the focus. */
static void
focus_row (InlayLayersPanel *self, guint position)
{
  GHashTableIter iterator;
  gpointer item, row;

  g_hash_table_iter_init (&iterator, self->bound);
  while (g_hash_table_iter_next (&iterator, &item, &row))
    if (gtk_list_item_get_position (item) == position)
      gtk_widget_grab_focus (gtk_widget_get_parent (row));
}

static void
show_selection (InlayLayersPanel *self, gboolean takes_focus)
{
  const gboolean is_own = inlay_selection_get_graph (self->selection) == self->document;
  const char *selected = is_own ? inlay_selection_get_node (self->selection) : NULL;
  const char *node = inlay_stack_find_owner (self->document, self->rows, selected) ?: selected;
  const InlayStackRow *row = inlay_layers_panel_get_selected (self);

  /* A node may have several rows. */
  if (row != NULL && row->node == node)
    return;
  row = inlay_stack_find (self->rows, node);

  const guint position =
      row != NULL ? (guint) (row - inlay_stack_get_row (self->rows, 0)) : GTK_INVALID_LIST_POSITION;

  gtk_single_selection_set_selected (self->model, position);
  if (row != NULL)
    gtk_widget_activate_action (self->view, "list.scroll-to-item", "u", position);
  if (row != NULL && takes_focus)
    focus_row (self, position);
}

static gboolean
has_layers (const GArray *rows)
{
  for (guint i = 0; i < rows->len; i++)
    if (inlay_stack_get_row (rows, i)->kind == INLAY_STACK_LAYER)
      return TRUE;
  return FALSE;
}

static gboolean
sync_cb (gpointer data)
{
  InlayLayersPanel *self = data;
  const gboolean has_focus = gtk_widget_get_focus_child (self->view) != NULL;

  self->sync_source = 0;
  if (self->solo != NULL && inlay_document_find_node (self->document, self->solo) == NULL)
    inlay_layers_panel_set_solo (self, NULL);
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return G_SOURCE_REMOVE;

  self->is_syncing = TRUE;
  list_rows (self);
  show_selection (self, has_focus);
  self->is_syncing = FALSE;
  gtk_widget_set_visible (self->hint, !has_layers (self->rows));
  inlay_layers_panel_update_actions (self);
  return G_SOURCE_REMOVE;
}

void
inlay_layers_panel_queue_sync (InlayLayersPanel *self)
{
  if (self->sync_source == 0 && self->document != NULL)
    self->sync_source = g_idle_add_full (INLAY_PRIORITY_LAYERS, sync_cb, self, NULL);
}

static void
sync_now (InlayLayersPanel *self)
{
  if (self->sync_source != 0) {
    g_source_remove (self->sync_source);
    sync_cb (self);
  }
}

/* A key or a click that comes straight after an edit must find the rows as that left them. */
static gboolean
event_cb (InlayLayersPanel *self)
{
  sync_now (self);
  return GDK_EVENT_PROPAGATE;
}

/* A panel that has just been shown has no row yet to take the focus. */
static gboolean
inlay_layers_panel_focus (GtkWidget *widget, GtkDirectionType direction)
{
  sync_now (INLAY_LAYERS_PANEL (widget));
  return GTK_WIDGET_CLASS (inlay_layers_panel_parent_class)->focus (widget, direction);
}

void
inlay_layers_panel_set_solo (InlayLayersPanel *self, const char *layer)
{
  self->solo = layer;
  inlay_layers_panel_queue_sync (self);
  g_signal_emit_by_name (self, "solo-changed", layer);
}

static void
inlay_layers_panel_dispose (GObject *object)
{
  InlayLayersPanel *self = INLAY_LAYERS_PANEL (object);

  self->is_syncing = TRUE;
  g_clear_handle_id (&self->sync_source, g_source_remove);
  g_clear_object (&self->document_signals);
  g_clear_object (&self->document);
  g_clear_object (&self->selection);
  g_clear_weak_pointer (&self->drop_row);

  G_OBJECT_CLASS (inlay_layers_panel_parent_class)->dispose (object);
}

static void
inlay_layers_panel_finalize (GObject *object)
{
  InlayLayersPanel *self = INLAY_LAYERS_PANEL (object);

  g_array_unref (self->rows);
  g_hash_table_unref (self->bound);

  G_OBJECT_CLASS (inlay_layers_panel_parent_class)->finalize (object);
}

static void
inlay_layers_panel_class_init (InlayLayersPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = inlay_layers_panel_dispose;
  G_OBJECT_CLASS (klass)->finalize = inlay_layers_panel_finalize;
  GTK_WIDGET_CLASS (klass)->focus = inlay_layers_panel_focus;

  g_signal_new ("add-requested", INLAY_TYPE_LAYERS_PANEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
  g_signal_new ("solo-changed", INLAY_TYPE_LAYERS_PANEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_STRING);
  inlay_layers_panel_class_install_actions (widget_class);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/app/inlay/Inlay/layers/layers-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, InlayLayersPanel, view);
  gtk_widget_class_bind_template_child (widget_class, InlayLayersPanel, hint);
  gtk_widget_class_bind_template_child (widget_class, InlayLayersPanel, fade_box);
}

static void
inlay_layers_panel_init (InlayLayersPanel *self)
{
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();
  GtkEventController *events = gtk_event_controller_legacy_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  self->rows = g_array_new (FALSE, FALSE, sizeof (InlayStackRow));
  self->bound = g_hash_table_new (NULL, NULL);
  self->names = gtk_string_list_new (NULL);
  self->model = gtk_single_selection_new (G_LIST_MODEL (self->names));
  g_object_set (self->model, "autoselect", FALSE, "can-unselect", TRUE, NULL);
  g_signal_connect_swapped (self->model, "notify::selected", G_CALLBACK (row_selected_cb), self);
  g_signal_connect_swapped (factory, "setup", G_CALLBACK (set_up_cb), self);
  g_signal_connect_swapped (factory, "bind", G_CALLBACK (bind_cb), self);
  g_signal_connect_swapped (factory, "unbind", G_CALLBACK (unbind_cb), self);
  g_object_set (self->view, "model", self->model, "factory", factory, NULL);
  g_object_unref (self->model);

  self->document_signals = g_signal_group_new (INLAY_TYPE_DOCUMENT);
  g_signal_group_connect_swapped (self->document_signals, "changed",
                                  G_CALLBACK (inlay_layers_panel_queue_sync), self);
  g_signal_connect_after (self, "map", G_CALLBACK (inlay_layers_panel_queue_sync), NULL);
  gtk_event_controller_set_propagation_phase (events, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (events, "event", G_CALLBACK (event_cb), self);
  gtk_widget_add_controller (GTK_WIDGET (self), events);
  inlay_layers_panel_init_actions (self);
  inlay_layers_panel_init_drag (self);
}

InlayLayersPanel *
inlay_layers_panel_new (InlaySelection *selection)
{
  InlayLayersPanel *self = g_object_new (INLAY_TYPE_LAYERS_PANEL, NULL);

  self->selection = g_object_ref (selection);
  g_signal_connect_object (selection, "changed", G_CALLBACK (inlay_layers_panel_queue_sync), self,
                           G_CONNECT_SWAPPED);
  return self;
}

void
inlay_layers_panel_set_document (InlayLayersPanel *self, InlayDocument *document)
{
  g_signal_group_set_target (self->document_signals, document);
  g_set_object (&self->document, document);
  inlay_layers_panel_queue_sync (self);
}
