#include "ui/outline/outline.h"

#include <glib/gi18n-lib.h>

#include "ui/common/accessible.h"
#include "ui/outline/outline-lines.h"

#define INDENT 10
/* A long chain would otherwise run out of the panel. */
#define DEEPEST_INDENT 5

struct _InlayOutline {
  GtkBox parent_instance;

  InlaySelection *selection;
  GSignalGroup *graph_signals;
  GPtrArray *findings;
  GtkWidget *view;
  GtkStringList *names;
  GtkSingleSelection *model;
  /* Of InlayOutlineLine, one for each of @names. */
  GArray *lines;
  guint sync_source;
  gboolean is_syncing;
};

G_DEFINE_FINAL_TYPE (InlayOutline, inlay_outline, GTK_TYPE_BOX)

static const InlayOutlineLine *
get_line (InlayOutline *self, guint position)
{
  return &g_array_index (self->lines, InlayOutlineLine, position);
}

/* GTK measures 200 rows at a time, and an inscription's size takes no laying out of its text. */
static GtkWidget *
append_inscription (GtkWidget *box)
{
  GtkWidget *inscription = g_object_new (GTK_TYPE_INSCRIPTION, "text-overflow",
                                         GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, NULL);

  gtk_box_append (GTK_BOX (box), inscription);
  return inscription;
}

static void
set_up_cb (InlayOutline *self, GtkListItem *item)
{
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign",
                                 GTK_ALIGN_CENTER, "margin-top", 3, "margin-bottom", 3, NULL);

  append_inscription (box);
  gtk_list_item_set_child (item, box);
}

/* Each line has an inscription, after that of the name. */
static void
show_details (GtkWidget *box, const char *details)
{
  g_auto (GStrv) lines = g_strsplit (details, "\n", -1);
  GtkWidget *last = gtk_widget_get_first_child (box);

  for (guint i = 0; lines[i] != NULL; i++) {
    last = gtk_widget_get_next_sibling (last) ?: append_inscription (box);
    gtk_widget_add_css_class (last, "dim-label");
    gtk_widget_add_css_class (last, "caption");
    gtk_inscription_set_text (GTK_INSCRIPTION (last), lines[i]);
  }
  while (gtk_widget_get_last_child (box) != last)
    gtk_box_remove (GTK_BOX (box), gtk_widget_get_last_child (box));
}

/* The row has the focus, so it is what a screen reader reads. */
static void
show_line (InlayOutline *self, GtkWidget *box)
{
  const InlayDocument *graph = inlay_selection_get_graph (self->selection);
  const InlayNode *node =
      inlay_document_find_node (graph, g_object_get_data (G_OBJECT (box), "node"));

  if (node == NULL)
    return;

  g_autofree char *name = inlay_outline_name_node (node);
  g_autofree char *details = inlay_outline_describe_node (graph, node, self->findings);

  gtk_inscription_set_text (GTK_INSCRIPTION (gtk_widget_get_first_child (box)), name);
  show_details (box, details);
  gtk_accessible_update_property (GTK_ACCESSIBLE (gtk_widget_get_parent (box)),
                                  GTK_ACCESSIBLE_PROPERTY_LABEL, name,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, details, -1);
}

static void
bind_cb (InlayOutline *self, GtkListItem *item)
{
  const InlayOutlineLine *line = get_line (self, gtk_list_item_get_position (item));
  GtkWidget *box = gtk_list_item_get_child (item);

  g_object_set_data (G_OBJECT (box), "node", (gpointer) line->node);
  gtk_widget_set_margin_start (box, INDENT * (int) MIN (line->depth, DEEPEST_INDENT));
  show_line (self, box);
}

static gboolean
has_lines (InlayOutline *self, const GArray *lines)
{
  for (guint i = 0; i < MIN (lines->len, self->lines->len); i++)
    if (get_line (self, i)->node != g_array_index (lines, InlayOutlineLine, i).node ||
        get_line (self, i)->depth != g_array_index (lines, InlayOutlineLine, i).depth)
      return FALSE;
  return lines->len == self->lines->len;
}

/* Rows stay while they can, and with them the focus and the place scrolled to. */
static void
list_nodes (InlayOutline *self, const InlayDocument *graph)
{
  g_autoptr (GArray) lines = inlay_outline_list_lines (graph);
  g_autofree const char **names = g_new0 (const char *, lines->len + 1);
  const guint n_old = self->lines->len;

  if (has_lines (self, lines)) {
    for (GtkWidget *row = gtk_widget_get_first_child (self->view); row != NULL;
         row = gtk_widget_get_next_sibling (row))
      show_line (self, gtk_widget_get_first_child (row));
    return;
  }

  g_array_unref (self->lines);
  self->lines = g_array_ref (lines);
  for (guint i = 0; i < lines->len; i++)
    names[i] = get_line (self, i)->node;
  gtk_string_list_splice (self->names, 0, n_old, names);
}

static gboolean
sync_cb (gpointer data)
{
  InlayOutline *self = data;
  const char *node = inlay_selection_get_node (self->selection);
  guint position = GTK_INVALID_LIST_POSITION;

  self->sync_source = 0;
  self->is_syncing = TRUE;
  list_nodes (self, inlay_selection_get_graph (self->selection));
  for (guint i = 0; i < self->lines->len; i++)
    if (get_line (self, i)->node == node)
      position = i;
  if (position != gtk_single_selection_get_selected (self->model) && position < self->lines->len)
    gtk_widget_activate_action (self->view, "list.scroll-to-item", "u", position);
  gtk_single_selection_set_selected (self->model, position);
  self->is_syncing = FALSE;
  return G_SOURCE_REMOVE;
}

/* It costs nothing while it is hidden. */
static void
queue_sync (InlayOutline *self)
{
  if (self->selection == NULL)
    return;

  InlayDocument *graph = inlay_selection_get_graph (self->selection);

  g_signal_group_set_target (self->graph_signals, graph);
  if (self->sync_source == 0 && graph != NULL && gtk_widget_get_mapped (GTK_WIDGET (self)))
    self->sync_source = g_idle_add_full (G_PRIORITY_HIGH_IDLE, sync_cb, self, NULL);
}

/* A panel that has just been shown has no row yet to take the focus. */
static gboolean
inlay_outline_focus (GtkWidget *widget, GtkDirectionType direction)
{
  InlayOutline *self = INLAY_OUTLINE (widget);

  if (self->sync_source != 0) {
    g_source_remove (self->sync_source);
    sync_cb (self);
  }
  return GTK_WIDGET_CLASS (inlay_outline_parent_class)->focus (widget, direction);
}

static void
row_activated_cb (InlayOutline *self, guint position)
{
  gtk_single_selection_set_selected (self->model, position);
  gtk_widget_activate_action (self->view, "win.focus-inspector", NULL);
}

static void
graph_changed_cb (InlayOutline *self, InlayChange changes)
{
  /* A new reroute is only a change of layout. */
  if (changes & (INLAY_CHANGE_STRUCTURE | INLAY_CHANGE_LAYOUT))
    queue_sync (self);
}

static void
row_selected_cb (InlayOutline *self)
{
  const guint position = gtk_single_selection_get_selected (self->model);

  if (!self->is_syncing && position < self->lines->len)
    inlay_selection_set (self->selection, inlay_selection_get_graph (self->selection),
                         get_line (self, position)->node);
}

static void
inlay_outline_dispose (GObject *object)
{
  InlayOutline *self = INLAY_OUTLINE (object);

  self->is_syncing = TRUE;
  g_clear_handle_id (&self->sync_source, g_source_remove);
  g_clear_object (&self->graph_signals);
  g_clear_object (&self->selection);
  g_clear_pointer (&self->findings, g_ptr_array_unref);

  G_OBJECT_CLASS (inlay_outline_parent_class)->dispose (object);
}

static void
inlay_outline_finalize (GObject *object)
{
  g_array_unref (INLAY_OUTLINE (object)->lines);

  G_OBJECT_CLASS (inlay_outline_parent_class)->finalize (object);
}

static void
inlay_outline_class_init (InlayOutlineClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = inlay_outline_dispose;
  G_OBJECT_CLASS (klass)->finalize = inlay_outline_finalize;
  GTK_WIDGET_CLASS (klass)->focus = inlay_outline_focus;
}

static void
inlay_outline_init (InlayOutline *self)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();

  self->lines = g_array_new (FALSE, FALSE, sizeof (InlayOutlineLine));
  self->names = gtk_string_list_new (NULL);
  self->model = gtk_single_selection_new (G_LIST_MODEL (self->names));
  g_object_set (self->model, "autoselect", FALSE, "can-unselect", TRUE, NULL);
  g_signal_connect_swapped (self->model, "notify::selected", G_CALLBACK (row_selected_cb), self);
  g_signal_connect_swapped (factory, "setup", G_CALLBACK (set_up_cb), self);
  g_signal_connect_swapped (factory, "bind", G_CALLBACK (bind_cb), self);

  self->view = gtk_list_view_new (GTK_SELECTION_MODEL (self->model), factory);
  g_signal_connect_swapped (self->view, "activate", G_CALLBACK (row_activated_cb), self);
  gtk_widget_add_css_class (self->view, "navigation-sidebar");
  inlay_set_accessible_name (self->view, _ ("Outline of the graph"));
  gtk_box_append (GTK_BOX (self),
                  g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->view, "hexpand", TRUE,
                                "hscrollbar-policy", GTK_POLICY_NEVER, NULL));
  gtk_widget_set_hexpand (GTK_WIDGET (self), FALSE);

  self->graph_signals = g_signal_group_new (INLAY_TYPE_DOCUMENT);
  g_signal_group_connect_swapped (self->graph_signals, "changed", G_CALLBACK (graph_changed_cb),
                                  self);
  g_signal_connect_after (self, "map", G_CALLBACK (queue_sync), NULL);
}

GtkWidget *
inlay_outline_new (InlaySelection *selection)
{
  InlayOutline *self = g_object_new (INLAY_TYPE_OUTLINE, NULL);

  self->selection = g_object_ref (selection);
  g_signal_connect_object (selection, "changed", G_CALLBACK (queue_sync), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}

void
inlay_outline_set_findings (InlayOutline *self, GPtrArray *findings)
{
  g_clear_pointer (&self->findings, g_ptr_array_unref);
  self->findings = g_ptr_array_ref (findings);
  queue_sync (self);
}
