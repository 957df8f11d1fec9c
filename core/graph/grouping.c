/* Making a group of nodes. */
#include <glib/gi18n-lib.h>

#include "core/graph/group-commands.h"
#include "core/graph/groups.h"

/* An input of a node outside, which is to read one of the instance's outputs. */
typedef struct {
  InlayInputRef input;
  const char *output;
} Outlet;

typedef struct {
  InlayDocument *document;
  /* The InlayNodes that go in, in order of name; and the set of their names. */
  GPtrArray *members;
  GHashTable *names;
  InlayEntry *group;
  InlayEntry *instance;
  /* From what crosses the border, as text, to its port's name. */
  GHashTable *ports;
  GArray *outlets;
} Grouping;

static void
grouping_clear (Grouping *self)
{
  g_ptr_array_unref (self->members);
  g_hash_table_unref (self->names);
  inlay_entry_unref (self->group);
  inlay_entry_unref (self->instance);
  g_hash_table_unref (self->ports);
  g_array_unref (self->outlets);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Grouping, grouping_clear)

static void
choose_members (Grouping *self, const char *const *nodes)
{
  for (guint i = 0; nodes[i] != NULL; i++) {
    const InlayNode *node = inlay_document_find_node (self->document, nodes[i]);

    if (node != NULL && !node->is_ports && !inlay_node_is_material (node))
      g_hash_table_add (self->names, (gpointer) inlay_node_get_name (node));
  }
  for (guint i = 0; i < inlay_document_get_n_nodes (self->document); i++)
    if (g_hash_table_contains (self->names,
                               inlay_node_get_name (inlay_document_get_node (self->document, i))))
      g_ptr_array_add (self->members, (gpointer) inlay_document_get_node (self->document, i));
}

/* A node outside that lies on a way from one member to another, or NULL. */
static const char *
find_go_between (const Grouping *self)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) queue = g_ptr_array_new ();

  for (guint i = 0; i < self->members->len; i++)
    g_ptr_array_add (queue, (gpointer) inlay_node_get_name (self->members->pdata[i]));
  for (guint i = 0; i < queue->len; i++) {
    g_autoptr (GArray) uses = inlay_document_list_uses (self->document, queue->pdata[i]);

    for (guint j = 0; j < uses->len; j++) {
      gpointer user = (gpointer) g_array_index (uses, InlayInputRef, j).node;

      if (g_hash_table_contains (self->names, user) && i >= self->members->len)
        return queue->pdata[i];
      if (!g_hash_table_contains (self->names, user) && g_hash_table_add (seen, user))
        g_ptr_array_add (queue, user);
    }
  }
  return NULL;
}

/* An input of the group that this one is being made in, so that a choice keeps its names. */
static InlayEntry *
copy_outer_port (const InlayDocument *document, const char *name)
{
  const InlayEntry *outer =
      document->group != NULL ? inlay_document_get_group_entry (document, document->group) : NULL;
  const InlayEntry *port = inlay_group_entry_find_port (outer, "inputs", name, NULL);

  return port != NULL ? inlay_entry_set (port, INLAY_KEYS ("default"), (InlayValue){ 0 }) : NULL;
}

/* The port by which @wire crosses the border. It is made if it is new. */
static const char *
get_port (Grouping *self, const char *list, const InlayValue *wire, const char *stem)
{
  InlaySource source;
  const InlayNode *node = inlay_document_find_linked_node (self->document, wire);
  const int output = node != NULL && node->type != NULL
                         ? inlay_node_type_find_output (node->type, wire->output)
                         : -1;
  g_autofree char *key =
      g_strdup_printf ("%d %d %p %p", wire->kind, output, (gconstpointer) wire->text,
                       output < 0 ? (gconstpointer) wire->output : NULL);
  const char *name = g_hash_table_lookup (self->ports, key);

  if (name != NULL)
    return name;

  InlayDataType type = INLAY_DATA_NUMERIC;

  /* A node that is bypassed may hand on another type than its own. */
  if (inlay_document_read_value (self->document, inlay_reroute_node.inputs, wire, &source) ==
      INLAY_FAULT_NONE)
    type = source.type;
  else if (output >= 0)
    type = node->type->outputs[output].type;

  g_autoptr (InlayEntry) port =
      wire->kind == INLAY_VALUE_GROUP_INPUT ? copy_outer_port (self->document, wire->text) : NULL;

  port = port ?: inlay_entry_new_node (NULL, inlay_data_type_name (type));
  if (g_str_equal (list, "outputs"))
    inlay_entry_assign (&port, INLAY_KEYS ("value"), *wire);
  name = inlay_group_entry_add_port (&self->group, list, stem ?: inlay_data_type_name (type), port);
  g_hash_table_insert (self->ports, g_steal_pointer (&key), (gpointer) name);
  return name;
}

static InlayEntry *
lead_inputs_in (Grouping *self, const InlayNode *node)
{
  InlayEntry *entry = inlay_entry_ref (node->state.entry);

  for (guint i = 0; i < inlay_node_get_n_set_inputs (node); i++) {
    const char *input;
    const InlayValue *value = inlay_node_get_set_input (node, i, &input);

    if (!inlay_value_is_wire (value) ||
        (value->kind == INLAY_VALUE_LINK && g_hash_table_contains (self->names, value->text)))
      continue;

    /* As "base", it is what the instance hands on when bypassed. */
    const char *port =
        get_port (self, "inputs", value, g_str_equal (input, "base_reflectance") ? "base" : input);

    inlay_entry_assign (&entry, INLAY_KEYS ("inputs", input), inlay_value_group_input (port));
    inlay_entry_assign (&self->instance, INLAY_KEYS ("inputs", port), *value);
  }
  return entry;
}

static const char *
name_output (const InlayNode *node, const InlayValue *link)
{
  if (node->type == NULL || node->type->n_outputs == 0 || inlay_node_is_reroute (node))
    return NULL;
  return link->output ?: node->type->outputs[0].name;
}

/* A node that feeds nothing gives the group an output too, since that is what it was made for. */
static void
lead_outputs_out (Grouping *self, const InlayNode *node)
{
  const InlayValue first = inlay_value_link (inlay_node_get_name (node), NULL);
  g_autoptr (GArray) uses = inlay_document_list_uses (self->document, first.text);

  if (uses->len == 0 && node->type != NULL)
    get_port (self, "outputs", &first, name_output (node, &first));
  for (guint i = 0; i < uses->len; i++) {
    Outlet outlet = { .input = g_array_index (uses, InlayInputRef, i) };
    const InlayValue *link = inlay_node_get_input (
        inlay_document_find_node (self->document, outlet.input.node), outlet.input.input);

    if (g_hash_table_contains (self->names, outlet.input.node))
      continue;
    outlet.output = get_port (self, "outputs", link, name_output (node, link));
    g_array_append_val (self->outlets, outlet);
  }
}

static void
define_group (Grouping *self)
{
  g_autoptr (InlayDocument) inside = inlay_document_new (self->document->registry);

  for (guint i = 0; i < self->members->len; i++) {
    const InlayNode *node = self->members->pdata[i];
    InlayNodeState state = node->state;

    state.entry = lead_inputs_in (self, node);
    inlay_document_swap_node (inside, state.entry->key, &state);
    lead_outputs_out (self, node);
  }
  inlay_document_store_nodes (inside, &self->group);
}

static gboolean
check_group (const Grouping *self, GError **error)
{
  const char *go_between = find_go_between (self);
  const InlayEntry *inputs = inlay_entry_get (self->group, "inputs");
  const InlayEntry *outputs = inlay_entry_get (self->group, "outputs");

  if (go_between != NULL)
    g_set_error (error, INLAY_DOCUMENT_ERROR, INLAY_DOCUMENT_ERROR_CYCLE,
                 _ ("“%s” lies between the selected nodes, so it must be in the group too"),
                 go_between);
  else if (outputs == NULL)
    g_set_error_literal (error, INLAY_DOCUMENT_ERROR, INLAY_DOCUMENT_ERROR_TYPE,
                         _ ("A group needs a node with an output. Materials stay outside"));
  else if (MAX (outputs->n_children, inputs != NULL ? inputs->n_children : 0) >
           INLAY_MAX_GROUP_PORTS)
    inlay_refuse_more_ports (error);
  else
    return TRUE;
  return FALSE;
}

static void
replace_members (const Grouping *self, const char *type)
{
  InlayDocument *document = self->document;
  const char *instance = self->instance->key;
  const gboolean has_one_output = inlay_entry_get (self->group, "outputs")->n_children == 1;
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  InlayNodeState state = { .entry = inlay_entry_ref (self->instance) };

  for (guint i = 0; i < self->members->len; i++) {
    const InlayNode *member = self->members->pdata[i];

    inlay_node_state_keep_rightmost (&state, &member->state);
    g_ptr_array_add (names, (gpointer) inlay_node_get_name (member));
  }

  inlay_document_begin_group (document);
  inlay_document_begin_edit (document);
  inlay_document_change_root (
      document, inlay_entry_put (document->root, INLAY_KEYS ("groups", type), self->group),
      INLAY_CHANGE_STRUCTURE);
  inlay_document_change_node (document, instance, state, INLAY_CHANGE_STRUCTURE);
  for (guint i = 0; i < names->len; i++)
    inlay_document_change_node (document, names->pdata[i], (InlayNodeState){ 0 },
                                INLAY_CHANGE_STRUCTURE);
  inlay_document_end_edit (document);
  for (guint i = 0; i < self->outlets->len; i++) {
    const Outlet *outlet = &g_array_index (self->outlets, Outlet, i);

    inlay_document_set_input (document, outlet->input.node, outlet->input.input,
                              inlay_value_link (instance, has_one_output ? NULL : outlet->output));
  }
  inlay_document_end_group (document);
}

const char *
inlay_document_make_group (InlayDocument *self, const char *const *nodes, GError **error)
{
  const char *type = inlay_make_free_name ("group", inlay_document_is_type_taken, self);
  const char *instance = inlay_document_make_node_name (self, type);
  g_auto (Grouping) grouping = {
    .document = self,
    .members = g_ptr_array_new (),
    .names = g_hash_table_new (NULL, NULL),
    .group = inlay_entry_new_group (INLAY_ENTRY_MAP, type, NULL, 0),
    .instance = inlay_entry_new_node (instance, type),
    .ports = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .outlets = g_array_new (FALSE, FALSE, sizeof (Outlet)),
  };

  choose_members (&grouping, nodes);
  define_group (&grouping);
  if (!check_group (&grouping, error))
    return NULL;

  replace_members (&grouping, type);
  return instance;
}
