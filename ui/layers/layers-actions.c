/* What the list's buttons and keys do. */
#include <glib/gi18n-lib.h>

#include "core/graph/commands.h"
#include "ui/common/dialogs.h"
#include "ui/layers/layers-private.h"
#include "ui/placing/stack-edits.h"
#include "ui/placing/treatments.h"

static const InlayInput fade_input = {
  .name = "fade", .type = INLAY_DATA_FLOAT, .initial = { 1 }, .limits = { 0, 1 }, .usual = { 0, 1 }
};

static const char *
get_layer (InlayLayersPanel *self)
{
  const InlayStackRow *row = inlay_layers_panel_get_selected (self);

  return row != NULL && row->kind == INLAY_STACK_LAYER ? row->node : NULL;
}

/* The next layer of the selected one's run, up the list if @step is -1; or NULL. */
static const char *
find_neighbour (InlayLayersPanel *self, int step)
{
  const InlayStackRow *own = inlay_layers_panel_get_selected (self);

  if (get_layer (self) == NULL)
    return NULL;
  for (guint i = gtk_single_selection_get_selected (self->model) + step; i < self->rows->len;
       i += step) {
    const InlayStackRow *row = inlay_stack_get_row (self->rows, i);

    if (row->kind != INLAY_STACK_LAYER || row->depth < own->depth)
      break;
    if (row->depth == own->depth)
      return row->node;
  }
  return NULL;
}

static void
select_node (InlayLayersPanel *self, const char *node)
{
  inlay_selection_set (self->selection, self->document, node);
}

static void
add_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  g_signal_emit_by_name (widget, "add-requested");
}

static void
duplicate_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  InlayLayersPanel *self = INLAY_LAYERS_PANEL (widget);

  select_node (self, inlay_stack_duplicate (self->document, get_layer (self)));
}

static void
remove_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  InlayLayersPanel *self = INLAY_LAYERS_PANEL (widget);
  const char *below = find_neighbour (self, 1);
  const char *next = below != NULL ? below : find_neighbour (self, -1);

  inlay_stack_remove (self->document, get_layer (self));
  select_node (self, next);
}

static void
move_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  InlayLayersPanel *self = INLAY_LAYERS_PANEL (widget);

  inlay_stack_move (self->document, get_layer (self),
                    find_neighbour (self, g_str_equal (name, "layers.raise") ? -1 : 1));
}

/* A key gives an empty name, which means the selected layer. */
static const char *
read_layer (InlayLayersPanel *self, GVariant *parameter)
{
  const char *name = g_variant_get_string (parameter, NULL);

  return *name != '\0' ? g_intern_string (name) : get_layer (self);
}

static void
hide_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  InlayLayersPanel *self = INLAY_LAYERS_PANEL (widget);
  const char *layer = read_layer (self, parameter);
  const InlayNode *node = layer != NULL ? inlay_document_find_node (self->document, layer) : NULL;

  if (node != NULL)
    inlay_stack_set_hidden (self->document, layer, !inlay_node_is_bypassed (node));
}

static void
solo_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  InlayLayersPanel *self = INLAY_LAYERS_PANEL (widget);
  const char *layer = read_layer (self, parameter);

  inlay_layers_panel_set_solo (self, layer != self->solo ? layer : NULL);
}

static void
start_renaming (InlayLayersPanel *self)
{
  GHashTableIter iterator;
  gpointer item, row;

  g_hash_table_iter_init (&iterator, self->bound);
  while (g_hash_table_iter_next (&iterator, &item, &row))
    if (gtk_list_item_get_selected (item))
      inlay_layer_row_start_renaming (row);
}

static void
rename_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  start_renaming (INLAY_LAYERS_PANEL (widget));
}

static void
rename_to_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  InlayLayersPanel *self = INLAY_LAYERS_PANEL (widget);
  g_autoptr (GError) error = NULL;
  const char *old_name, *new_name;

  g_variant_get (parameter, "(&s&s)", &old_name, &new_name);

  const gboolean is_selected =
      g_strcmp0 (inlay_selection_get_node (self->selection), old_name) == 0;

  if (!inlay_document_rename_node (self->document, old_name, new_name, &error)) {
    inlay_toast (widget, error->message);
    return;
  }
  if (g_strcmp0 (self->solo, old_name) == 0)
    inlay_layers_panel_set_solo (self, g_intern_string (new_name));
  if (is_selected)
    select_node (self, g_intern_string (new_name));
}

static void
faded_cb (InlayLayersPanel *self, double fade, gboolean continues)
{
  if (continues)
    inlay_document_continue_step (self->document);
  inlay_document_begin_group (self->document);
  inlay_stack_set_fade (self->document, get_layer (self), fade);
  inlay_document_end_group (self->document);
  inlay_number_entry_show (self->fade_entry, fade);
}

void
inlay_layers_panel_update_actions (InlayLayersPanel *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  double fade;

  gtk_widget_action_set_enabled (widget, "layers.duplicate", get_layer (self) != NULL);
  gtk_widget_action_set_enabled (widget, "layers.remove", get_layer (self) != NULL);
  gtk_widget_action_set_enabled (widget, "layers.raise", find_neighbour (self, -1) != NULL);
  gtk_widget_action_set_enabled (widget, "layers.lower", find_neighbour (self, 1) != NULL);
  gtk_widget_set_sensitive (GTK_WIDGET (self->fade_box),
                            inlay_stack_get_fade (self->document, get_layer (self), &fade));
  inlay_number_entry_show (self->fade_entry, fade);
}

static const struct {
  const char *name;
  const char *parameter;
  GtkWidgetActionActivateFunc run;
  /* While the list has the focus; or NULL. */
  const char *keys;
} actions[] = {
  { "layers.add", NULL, add_action, "Insert" },
  { "layers.duplicate", NULL, duplicate_action, "<Control>d" },
  { "layers.remove", NULL, remove_action, "Delete" },
  { "layers.raise", NULL, move_action, "<Alt>Up" },
  { "layers.lower", NULL, move_action, "<Alt>Down" },
  { "layers.hide", "s", hide_action, "h" },
  { "layers.solo", "s", solo_action, "s" },
  { "layers.rename", NULL, rename_action, "F2" },
  { "layers.rename-to", "(ss)", rename_to_action, NULL },
};

void
inlay_layers_panel_class_install_actions (GtkWidgetClass *widget_class)
{
  for (guint i = 0; i < G_N_ELEMENTS (actions); i++)
    gtk_widget_class_install_action (widget_class, actions[i].name, actions[i].parameter,
                                     actions[i].run);
}

void
inlay_layers_panel_init_actions (InlayLayersPanel *self)
{
  GtkEventController *shortcuts = gtk_shortcut_controller_new ();

  for (guint i = 0; i < G_N_ELEMENTS (actions); i++) {
    if (actions[i].keys == NULL)
      continue;

    GtkShortcut *shortcut = gtk_shortcut_new (gtk_shortcut_trigger_parse_string (actions[i].keys),
                                              gtk_named_action_new (actions[i].name));

    if (actions[i].parameter != NULL)
      gtk_shortcut_set_arguments (shortcut, g_variant_new_string (""));
    gtk_shortcut_controller_add_shortcut (GTK_SHORTCUT_CONTROLLER (shortcuts), shortcut);
  }
  gtk_widget_add_controller (self->view, shortcuts);
  g_signal_connect_swapped (self->view, "activate", G_CALLBACK (start_renaming), self);

  self->fade_entry = INLAY_NUMBER_ENTRY (inlay_number_entry_new (&fade_input, _ ("Strength")));
  gtk_widget_set_hexpand (GTK_WIDGET (self->fade_entry), TRUE);
  gtk_box_append (self->fade_box, GTK_WIDGET (self->fade_entry));
  g_signal_connect_swapped (self->fade_entry, "edited", G_CALLBACK (faded_cb), self);
}
