/* Edits change the inside's own nodes, and are written into the whole document when the outermost
 * group of edits ends. Whatever changes the whole document is read back. */
#include "core/graph/inside.h"

#include <glib/gi18n-lib.h>

#include "core/graph/groups.h"

struct InlayInside {
  InlayDocument *whole;
  gulong handler;
  /* NULL while the group does not exist. */
  const char *name;
  /* What has been done here that the whole document does not have yet. */
  InlayChange unwritten;
  /* Two InlayNodeTypes, for the ports. Earlier pairs may still be on show, and are kept too. */
  const InlayNodeType *port_types;
  /* The inputs of the first. */
  InlayInput *defaults;
  GPtrArray *allocations;
};

void
inlay_inside_free (InlayInside *self)
{
  g_signal_handler_disconnect (self->whole, self->handler);
  g_object_unref (self->whole);
  g_ptr_array_unref (self->allocations);
  g_free (self);
}

InlayDocument *
inlay_document_get_whole (const InlayDocument *self)
{
  return self->inside != NULL ? self->inside->whole : (InlayDocument *) self;
}

const char *
inlay_document_get_group_name (const InlayDocument *self)
{
  return self->inside != NULL ? self->inside->name : NULL;
}

/* Any name may hold a slash too. */
const char *
inlay_document_find_group_by_path (const InlayDocument *self, const char *path)
{
  const InlayDocument *whole = inlay_document_get_whole (self);

  if (path == NULL || inlay_document_find_node (whole, path) != NULL)
    return NULL;
  for (const char *slash = strchr (path, '/'); slash != NULL; slash = strchr (slash + 1, '/')) {
    g_autofree char *name = g_strndup (path, slash - path);
    const InlayGroup *group = inlay_document_find_group (whole, name);

    if (group != NULL)
      return group->entry->key;
  }
  return NULL;
}

const InlayNode *
inlay_document_find_node_by_path (const InlayDocument *self, const char *path)
{
  const char *group = inlay_document_find_group_by_path (self, path);

  if (group != inlay_document_get_group_name (self))
    return NULL;
  return inlay_document_find_node (self, group != NULL ? path + strlen (group) + 1 : path);
}

gboolean
inlay_node_is_ports (const InlayNode *node)
{
  return node->is_ports;
}

const InlayNodeType *
inlay_inside_find_port_type (const InlayInside *self, const char *node)
{
  if (g_str_equal (node, INLAY_GROUP_INPUTS))
    return &self->port_types[0];
  return g_str_equal (node, INLAY_GROUP_OUTPUTS) ? &self->port_types[1] : NULL;
}

static gboolean
has_ports (const InlayNodeType *type, const GArray *ports)
{
  for (guint i = 0; i < MIN (ports->len, type->n_inputs); i++) {
    const InlayInput *port = &g_array_index (ports, InlayInput, i);

    if (port->name != type->inputs[i].name || port->label != type->inputs[i].label ||
        port->type != type->inputs[i].type)
      return FALSE;
  }
  return ports->len == type->n_inputs;
}

static gpointer
keep (InlayInside *self, gpointer allocation)
{
  g_ptr_array_add (self->allocations, allocation);
  return allocation;
}

/* The types stay the same while only defaults and limits change, so that a drag on one is not cut
 * short. */
static void
describe_ports (InlayInside *self, const InlayGroup *group)
{
  const guint n_inputs = group->inputs->len;

  if (self->port_types != NULL && has_ports (&self->port_types[0], group->inputs) &&
      has_ports (&self->port_types[1], group->output_ports)) {
    for (guint i = 0; i < n_inputs; i++) {
      self->defaults[i].limits = group->type.inputs[i].limits;
      self->defaults[i].usual = group->type.inputs[i].usual;
      self->defaults[i].help = group->type.inputs[i].help;
    }
    return;
  }

  InlayNodeType *types = keep (self, g_new0 (InlayNodeType, 2));
  InlayInput *defaults = keep (self, g_new0 (InlayInput, n_inputs));
  InlayOutput *outputs = keep (self, g_new0 (InlayOutput, n_inputs));

  for (guint i = 0; i < n_inputs; i++) {
    defaults[i] = group->type.inputs[i];
    defaults[i].preset = NULL;
    if (inlay_input_takes_links (&defaults[i]))
      defaults[i].flags |= INLAY_INPUT_SLOT;
    outputs[i] = (InlayOutput){ defaults[i].name, defaults[i].label, defaults[i].type };
  }
  types[0] = (InlayNodeType){ INLAY_GROUP_INPUTS,
                              N_ ("Group Inputs"),
                              N_ ("What each instance is given. The values here are the defaults."),
                              .family = INLAY_FAMILY_GROUP,
                              .inputs = defaults,
                              .n_inputs = n_inputs,
                              .outputs = outputs,
                              .n_outputs = n_inputs };
  types[1] = (InlayNodeType){ INLAY_GROUP_OUTPUTS,
                              N_ ("Group Outputs"),
                              N_ ("What each instance gives."),
                              .family = INLAY_FAMILY_GROUP,
                              .inputs = (const InlayInput *) group->output_ports->data,
                              .n_inputs = group->output_ports->len };
  self->port_types = types;
  self->defaults = defaults;
}

/* How each list of ports is a node. */
static const struct {
  const char *node;
  const char *list;
  const char *key;
} sides[] = { { INLAY_GROUP_INPUTS, "inputs", "default" },
              { INLAY_GROUP_OUTPUTS, "outputs", "value" } };

static InlayEntry *
read_ports (const InlayEntry *group, guint side)
{
  const InlayEntry *list = inlay_entry_get (group, sides[side].list);
  InlayEntry *node = inlay_entry_new_node (sides[side].node, sides[side].node);

  for (guint i = 0; list != NULL && i < list->n_children; i++) {
    const InlayValue *name = inlay_entry_get_value (list->children[i], "name");

    if (name->kind == INLAY_VALUE_STRING)
      inlay_entry_assign (&node, INLAY_KEYS ("inputs", name->text),
                          *inlay_entry_get_value (list->children[i], sides[side].key));
  }
  return node;
}

/* Takes over @entry. */
static void
read_node (InlayDocument *self, const InlayEntry *group, InlayEntry *entry)
{
  InlayNodeState state = inlay_node_state_read (entry, inlay_entry_get_map (group, "layout"));

  inlay_document_swap_node (self, entry->key, &state);
  inlay_entry_unref (state.entry);
  inlay_entry_unref (entry);
}

/* @group may be NULL. */
static void
read_nodes (InlayDocument *self, const InlayEntry *group)
{
  const InlayEntry *nodes = inlay_entry_get_map (group, "nodes");
  g_autoptr (GPtrArray) gone = g_ptr_array_new ();

  for (guint i = 0; i < inlay_document_get_n_nodes (self); i++) {
    const char *name = inlay_node_get_name (inlay_document_get_node (self, i));

    if (inlay_entry_get (nodes, name) == NULL)
      g_ptr_array_add (gone, (gpointer) name);
  }
  for (guint i = 0; i < gone->len; i++) {
    InlayNodeState state = { 0 };

    inlay_document_swap_node (self, gone->pdata[i], &state);
    inlay_entry_unref (state.entry);
  }
  for (guint i = 0; nodes != NULL && i < nodes->n_children; i++)
    read_node (self, group, inlay_entry_ref (nodes->children[i]));
  for (guint i = 0; group != NULL && i < G_N_ELEMENTS (sides); i++)
    read_node (self, group, read_ports (group, i));
}

static const InlayGroup *
find_definition (const InlayDocument *whole, const char *name)
{
  const InlayGroup *group = inlay_document_find_group (whole, name);

  return group != NULL && group->type.group == group ? group : NULL;
}

static void
follow_whole (InlayDocument *self, InlayChange changes)
{
  InlayInside *inside = self->inside;
  const InlayDocument *whole = inside->whole;
  const InlayGroup *group = find_definition (whole, self->group->entry->key);
  g_autoptr (InlayEntry) root = inlay_entry_ref (whole->root);

  g_free (self->path);
  g_free (self->folder);
  self->path = g_strdup (whole->path);
  self->folder = g_strdup (whole->folder);
  inlay_document_swap_root (self, &root);

  inside->name = group != NULL ? group->entry->key : NULL;
  if (group != NULL && self->groups != whole->groups) {
    self->group = group;
    describe_ports (inside, group);
    inlay_document_set_groups (self, inlay_groups_ref (whole->groups));
  }
  if (inside->unwritten == 0)
    read_nodes (self, group != NULL ? inlay_document_get_group_entry (self, group) : NULL);
  inlay_document_announce (self, changes);
}

InlayDocument *
inlay_document_enter_group (InlayDocument *self, const char *name, GError **error)
{
  InlayDocument *whole = inlay_document_get_whole (self);
  const InlayGroup *group = inlay_document_require_definition (whole, name, error);

  if (group == NULL)
    return NULL;

  for (guint i = 0; i < G_N_ELEMENTS (sides); i++) {
    if (inlay_entry_get (inlay_entry_get (inlay_document_get_group_entry (whole, group), "nodes"),
                         sides[i].node) != NULL) {
      g_set_error (error, INLAY_DOCUMENT_ERROR, INLAY_DOCUMENT_ERROR_NAME,
                   _ ("The group has a node called “%s”. Rename that in the file first"),
                   sides[i].node);
      return NULL;
    }
  }

  InlayDocument *document = inlay_document_new (whole->registry);

  document->group = group;
  document->inside = g_new0 (InlayInside, 1);
  document->inside->whole = g_object_ref (whole);
  document->inside->allocations = g_ptr_array_new_with_free_func (g_free);
  document->inside->handler =
      g_signal_connect_swapped (whole, "changed", G_CALLBACK (follow_whole), document);
  follow_whole (document, 0);
  return document;
}

void
inlay_inside_note_change (InlayInside *self, InlayChange changes)
{
  self->unwritten |= changes;
}

typedef struct {
  const InlayNode *node;
  const char *key;
} PortValues;

static InlayEntry *
write_port (const InlayEntry *port, gconstpointer data)
{
  const PortValues *values = data;
  const InlayValue *name = inlay_entry_get_value (port, "name");
  const InlayValue *value =
      name->kind == INLAY_VALUE_STRING ? inlay_node_get_input (values->node, name->text) : NULL;

  /* A default is a plain value. */
  if (value == NULL || (g_str_equal (values->key, "default") && value->kind >= INLAY_VALUE_LINK))
    return inlay_entry_ref (port);
  return inlay_entry_set (port, INLAY_KEYS (values->key), *value);
}

InlayDocument *
inlay_document_write_back (InlayDocument *self)
{
  InlayInside *inside = self->inside;

  if (inside == NULL || inside->unwritten == 0 || inside->name == NULL)
    return inlay_document_get_whole (self);

  const InlayChange changes = inside->unwritten;
  g_autoptr (InlayEntry) group =
      inlay_entry_ref (inlay_document_get_group_entry (inside->whole, self->group));

  inlay_document_store_nodes (self, &group);
  for (guint i = 0; i < G_N_ELEMENTS (sides); i++)
    inlay_entry_replace (
        &group, inlay_entry_filter (
                    group, INLAY_KEYS (sides[i].list, "*"), write_port,
                    &(PortValues){ inlay_document_find_node (self, sides[i].node), sides[i].key }));

  inside->unwritten = 0;
  inlay_document_edit_root (
      inside->whole,
      inlay_entry_put (inside->whole->root, INLAY_KEYS ("groups", inside->name), group), changes);
  return inside->whole;
}

void
inlay_document_store_nodes (const InlayDocument *self, InlayEntry **group)
{
  g_autoptr (GPtrArray) entries = g_ptr_array_new ();
  g_autoptr (GPtrArray) places = g_ptr_array_new ();

  for (guint i = 0; i < inlay_document_get_n_nodes (self); i++) {
    const InlayNode *node = inlay_document_get_node (self, i);

    if (!node->is_ports)
      g_ptr_array_add (entries, inlay_entry_ref (node->state.entry));
    if (node->state.has_position)
      g_ptr_array_add (places,
                       inlay_entry_new_value (inlay_node_get_name (node),
                                              inlay_value_numbers (node->state.position, 2)));
  }

  g_autoptr (InlayEntry) nodes = inlay_entry_new_group (
      INLAY_ENTRY_MAP, "nodes", (InlayEntry *const *) entries->pdata, entries->len);
  g_autoptr (InlayEntry) layout = inlay_entry_new_group (
      INLAY_ENTRY_MAP, "layout", (InlayEntry *const *) places->pdata, places->len);

  inlay_entry_replace (group, inlay_entry_put (*group, INLAY_KEYS ("nodes"), nodes));
  inlay_entry_replace (
      group, inlay_entry_put (*group, INLAY_KEYS ("layout"), places->len > 0 ? layout : NULL));
}
