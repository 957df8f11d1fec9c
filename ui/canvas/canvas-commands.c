/* Every command of the canvas, once: its keys, its place in the menu, and when it applies. */
#include <glib/gi18n-lib.h>

#include "core/graph/inside.h"
#include "core/graph/passing.h"
#include "ui/canvas/canvas-private.h"

/* What is so of the canvas. A command applies if all that it needs is. */
typedef enum {
  ALWAYS = 0,
  /* Something that can be copied is selected; a node; one that can be bypassed. */
  SELECTION = 1 << 0,
  NODE = 1 << 1,
  WORKING = 1 << 2,
  /* Of the active card. */
  NAMED = 1 << 3,
  INPUTS = 1 << 4,
  INSTANCE = 1 << 5,
  SECTIONS = 1 << 6,
  INSERTABLE = 1 << 7,
  /* Of the graph, and the pointer. */
  IN_GROUP = 1 << 8,
  HAS_GROUPS = 1 << 9,
  OVER_WIRE = 1 << 10,
} Needs;

/* The menu for a card, the one for empty canvas, or neither. A command starts a new section of the
 * menu if it has BREAK. */
typedef enum {
  KEYS_ONLY = 0,
  ON_CARD = 1 << 0,
  ON_CANVAS = 1 << 1,
  BREAK = 1 << 2,
} Place;

typedef struct {
  const char *label;
  /* As gtk_shortcut_trigger_parse_string() reads it, or NULL. The menu shows the first. */
  const char *keys;
  void (*run) (InlayCanvas *self);
  Place place;
  Needs needs;
} Command;

static void
add_node (InlayCanvas *self)
{
  canvas_open_search_at (self, self->anchor, NULL);
}

static void
zoom_in (InlayCanvas *self)
{
  canvas_zoom (self, 1);
}

static void
zoom_out (InlayCanvas *self)
{
  canvas_zoom (self, -1);
}

static void
select_all (InlayCanvas *self)
{
  canvas_diagram_select_all (canvas_get_diagram (self), TRUE);
  canvas_announce_selection (self);
}

static void
select_none (InlayCanvas *self)
{
  inlay_canvas_select_node (self, NULL);
}

static void
fit_selection (InlayCanvas *self)
{
  g_autoptr (GPtrArray) selected = canvas_diagram_list_selected (canvas_get_diagram (self));

  inlay_canvas_fit (self);
  if (selected->len > 0) {
    canvas_view_fit (&self->view, canvas_cards_get_bounds (selected));
    self->fitted = FALSE;
  }
}

enum {
  PROP_HIDES_THUMBNAILS = 1,
  PROP_HIDES_MINIMAP
};

static gboolean *
find_toggle (GObject *object, guint id)
{
  InlayCanvas *self = INLAY_CANVAS (object);

  return id == PROP_HIDES_THUMBNAILS ? &self->hides_thumbnails : &self->hides_minimap;
}

static void
get_toggle (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_boolean (value, *find_toggle (object, id));
}

static void
set_toggle (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  *find_toggle (object, id) = g_value_get_boolean (value);
  canvas_forget_painter (INLAY_CANVAS (object));
}

void
canvas_class_install_toggles (GObjectClass *object_class)
{
  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;

  object_class->get_property = get_toggle;
  object_class->set_property = set_toggle;
  g_object_class_install_property (
      object_class, PROP_HIDES_THUMBNAILS,
      g_param_spec_boolean ("hides-thumbnails", NULL, NULL, FALSE, flags));
  g_object_class_install_property (
      object_class, PROP_HIDES_MINIMAP,
      g_param_spec_boolean ("hides-minimap", NULL, NULL, FALSE, flags));
}

static void
toggle_thumbnails (InlayCanvas *self)
{
  g_object_set (self, "hides-thumbnails", !self->hides_thumbnails, NULL);
}

static void
toggle_minimap (InlayCanvas *self)
{
  g_object_set (self, "hides-minimap", !self->hides_minimap, NULL);
}

static void open_menu (InlayCanvas *self);

static const Command commands[] = {
  { N_ ("Add Node…"), "space|<Shift>a", add_node, ON_CANVAS, ALWAYS },
  { N_ ("Add Reroute"), "r", canvas_add_reroute, ON_CANVAS, OVER_WIRE },
  { N_ ("Add Frame"), NULL, canvas_add_frame, ON_CANVAS, ALWAYS },
  { N_ ("Add Note"), "n", canvas_add_note, ON_CANVAS, ALWAYS },
  { N_ ("Paste"), "<Control>v", canvas_paste, ON_CANVAS, ALWAYS },

  { N_ ("Link an Input…"), "l", canvas_choose_link, ON_CARD, INPUTS },
  { N_ ("Insert Into a Wire…"), "i", canvas_choose_wire, ON_CARD, INSERTABLE },
  { N_ ("Bypass or Restore"), "m", canvas_toggle_bypass, ON_CARD, WORKING },
  { N_ ("Show or Hide Unused Inputs"), "h", canvas_toggle_sections, ON_CARD, SECTIONS },
  { N_ ("Rename…"), "F2", canvas_rename, ON_CARD, NAMED },

  { N_ ("Enter Group"), "Return", canvas_open_active, ON_CARD | BREAK, INSTANCE },
  { NULL, "Return|KP_Enter", canvas_open_active, KEYS_ONLY, ALWAYS },
  { N_ ("Leave Group"), "<Alt>Up", canvas_leave_group, ON_CANVAS, IN_GROUP },
  { N_ ("Group’s Inputs and Outputs…"), "p", canvas_edit_ports, ON_CARD | ON_CANVAS, IN_GROUP },
  { N_ ("Rename Group…"), "<Shift>F2", canvas_rename_instanced_group, ON_CARD, INSTANCE },
  { N_ ("Rename Group…"), "<Shift>F2", canvas_rename_group, ON_CANVAS, IN_GROUP },
  { N_ ("Ungroup"), "<Control><Shift>g", canvas_ungroup, ON_CARD, INSTANCE },
  { N_ ("Make Group"), "<Control>g", canvas_make_group, ON_CARD, NODE },
  { N_ ("Put in a Frame"), "<Control>j", canvas_add_frame, ON_CARD, ALWAYS },
  { N_ ("Link a Group From a File…"), "<Control><Shift>l", canvas_link_group, ON_CANVAS, ALWAYS },
  { N_ ("Remove Unused Groups"), NULL, canvas_remove_unused_groups, ON_CANVAS, HAS_GROUPS },

  { N_ ("Cut"), "<Control>x", canvas_cut, ON_CARD | BREAK, SELECTION },
  { N_ ("Copy"), "<Control>c", canvas_copy, ON_CARD, SELECTION },
  { N_ ("Duplicate"), "<Control>d|<Shift>d", canvas_duplicate, ON_CARD, SELECTION },
  { N_ ("Delete"), "Delete|KP_Delete|BackSpace|x", canvas_delete, ON_CARD, SELECTION },
  { N_ ("Delete and Reconnect"), "<Control>Delete|<Shift>x", canvas_dissolve, ON_CARD, NODE },

  { N_ ("Find…"), "<Control>f", canvas_find, ON_CANVAS | BREAK, ALWAYS },
  { N_ ("Select All"), "<Control>a", select_all, ON_CANVAS, ALWAYS },
  { N_ ("Arrange"), "<Shift>l", canvas_arrange, ON_CANVAS, ALWAYS },
  { N_ ("Zoom to Selection"), "f", fit_selection, ON_CARD, ALWAYS },
  { N_ ("Show Everything"), "Home|KP_Home", inlay_canvas_fit, ON_CANVAS, ALWAYS },
  { N_ ("Show or Hide Thumbnails"), "<Shift>t", toggle_thumbnails, ON_CANVAS, ALWAYS },
  { N_ ("Show or Hide Minimap"), "<Shift>m", toggle_minimap, ON_CANVAS, ALWAYS },

  { NULL, "<Control><Shift>a", select_none, KEYS_ONLY, ALWAYS },
  { NULL, "plus|equal|KP_Add|<Control>plus|<Control>equal", zoom_in, KEYS_ONLY, ALWAYS },
  { NULL, "minus|KP_Subtract|<Control>minus", zoom_out, KEYS_ONLY, ALWAYS },
  { NULL, "Menu|<Shift>F10", open_menu, KEYS_ONLY, ALWAYS },
};

static Needs
describe_card (InlayCanvas *self, const CanvasCard *card)
{
  g_autoptr (CanvasInsertion) insertion = canvas_insertion_new (self->diagram);
  Needs facts = (card->is_ports ? 0 : NAMED) | (insertion ? INSERTABLE : 0);

  facts |= card->type && card->type->group ? INSTANCE : 0;
  for (guint i = 0; i < card->n_rows; i++) {
    const CanvasRow *row = canvas_card_get_row (card, i);

    facts |= (row->kind == CANVAS_ROW_INPUT ? INPUTS : 0) | (row->section ? SECTIONS | INPUTS : 0);
  }
  return facts;
}

static Needs
describe (InlayCanvas *self)
{
  const CanvasCard *card = canvas_get_active_card (self);
  g_autoptr (GPtrArray) selected = canvas_diagram_list_selected (self->diagram);
  Needs facts = card ? describe_card (self, card) : 0;

  for (guint i = 0; i < selected->len; i++) {
    const CanvasCard *each = selected->pdata[i];
    const InlayNode *node = inlay_document_find_node (self->document, each->name);

    if (!each->is_ports)
      facts |=
          SELECTION | (node ? NODE : 0) | (node && inlay_node_can_be_bypassed (node) ? WORKING : 0);
  }
  facts |= inlay_document_get_group_name (self->document) ? IN_GROUP : 0;
  facts |= inlay_document_get_types (self->document) != inlay_document_get_registry (self->document)
               ? HAS_GROUPS
               : 0;
  return facts | (canvas_get_anchored_wire (self) ? OVER_WIRE : 0);
}

static gboolean
run (InlayCanvas *self, const Command *command)
{
  if (!self->document || command->needs & ~describe (self))
    return FALSE;
  command->run (self);
  return TRUE;
}

static GMenuItem *
create_item (guint index)
{
  GMenuItem *item = g_menu_item_new (_ (commands[index].label), NULL);
  const char *keys = commands[index].keys;
  g_autofree char *first = keys ? g_strndup (keys, strcspn (keys, "|")) : NULL;

  g_menu_item_set_action_and_target (item, "canvas.run", "u", index);
  if (first)
    g_menu_item_set_attribute (item, "accel", "s", first);
  return item;
}

static void
show_menu (InlayCanvas *self, Place place)
{
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (GMenu) section = NULL;
  Needs facts = describe (self);

  for (guint i = 0; i < G_N_ELEMENTS (commands); i++) {
    if (commands[i].place & BREAK)
      g_clear_object (&section);
    if (!(commands[i].place & place) || commands[i].needs & ~facts)
      continue;

    g_autoptr (GMenuItem) item = create_item (i);

    if (!section) {
      section = g_menu_new ();
      g_menu_append_section (menu, NULL, G_MENU_MODEL (section));
    }
    g_menu_append_item (section, item);
  }
  canvas_show_menu (self, G_MENU_MODEL (menu));
}

void
canvas_open_menu_at (InlayCanvas *self, CanvasPoint point)
{
  const CanvasCard *card = canvas_diagram_get_card_at (canvas_get_diagram (self),
                                                       canvas_view_to_graph (&self->view, point));

  self->anchor = point;
  show_menu (self, card ? ON_CARD : ON_CANVAS);
}

static void
open_menu (InlayCanvas *self)
{
  show_menu (self, canvas_get_active_card (self) ? ON_CARD : ON_CANVAS);
}

static gboolean
shortcut_cb (GtkWidget *widget, GVariant *arguments, gpointer command)
{
  InlayCanvas *self = INLAY_CANVAS (widget);

  if (!canvas_takes_keys (self))
    return gtk_widget_is_focus (widget);

  self->anchor = canvas_get_focus_point (self);
  return run (self, command);
}

static void
run_cb (GSimpleAction *action, GVariant *index, gpointer self)
{
  if (g_variant_get_uint32 (index) < G_N_ELEMENTS (commands))
    run (self, &commands[g_variant_get_uint32 (index)]);
}

void
canvas_commands_init (InlayCanvas *self)
{
  static const GActionEntry entry = { .name = "run", run_cb, "u" };
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();
  GtkEventController *shortcuts = gtk_shortcut_controller_new ();

  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    if (commands[i].keys)
      gtk_shortcut_controller_add_shortcut (
          GTK_SHORTCUT_CONTROLLER (shortcuts),
          gtk_shortcut_new (gtk_shortcut_trigger_parse_string (commands[i].keys),
                            gtk_callback_action_new (shortcut_cb, (gpointer) &commands[i], NULL)));
  gtk_widget_add_controller (GTK_WIDGET (self), shortcuts);

  g_action_map_add_action_entries (G_ACTION_MAP (actions), &entry, 1, self);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "canvas", G_ACTION_GROUP (actions));
}
