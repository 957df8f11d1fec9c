/* Putting a group's nodes in the place of an instance. */
#include <glib/gi18n-lib.h>

#include "core/graph/group-commands.h"
#include "core/graph/groups.h"

void
inlay_node_state_keep_rightmost (InlayNodeState *anchor, const InlayNodeState *state)
{
  if (state->has_position && (!anchor->has_position || state->position[0] > anchor->position[0])) {
    anchor->has_position = TRUE;
    memcpy (anchor->position, state->position, sizeof anchor->position);
  }
}

typedef struct {
  const InlayEntry *group;
  /* The instance's "inputs", or NULL. */
  const InlayEntry *given;
  GHashTable *copies;
} Ungrouping;

/* What a value inside the group becomes outside it, apart from the names in links. */
static InlayValue
lead_out (const Ungrouping *self, const InlayValue *value)
{
  if (value->kind != INLAY_VALUE_GROUP_INPUT)
    return *value;
  if (inlay_entry_get (self->given, value->text) != NULL)
    return *inlay_entry_get_value (self->given, value->text);
  return *inlay_entry_get_value (
      inlay_group_entry_find_port (self->group, "inputs", value->text, NULL), "default");
}

static void
link_copy_to_outside (InlayDocument *document, const Ungrouping *self, const InlayEntry *original)
{
  const InlayEntry *inputs = inlay_entry_get_map (original, "inputs");

  for (guint i = 0; inputs != NULL && i < inputs->n_children; i++)
    if (inputs->children[i]->value.kind == INLAY_VALUE_GROUP_INPUT)
      inlay_document_set_input (document, g_hash_table_lookup (self->copies, original->key),
                                inputs->children[i]->key,
                                lead_out (self, &inputs->children[i]->value));
}

static void
link_users_to_copies (InlayDocument *document, const Ungrouping *self, const char *instance,
                      const InlayGroup *definition)
{
  g_autoptr (GArray) uses = inlay_document_list_uses (document, instance);

  for (guint i = 0; i < uses->len; i++) {
    const InlayInputRef use = g_array_index (uses, InlayInputRef, i);
    const int output = inlay_node_type_find_output (
        &definition->type,
        inlay_node_get_input (inlay_document_find_node (document, use.node), use.input)->output);
    const InlayEntry *written = output >= 0 ? definition->output_values->pdata[output] : NULL;

    if (written == NULL)
      continue;

    InlayValue value = lead_out (self, &written->value);

    if (written->value.kind == INLAY_VALUE_LINK)
      value.text = g_hash_table_lookup (self->copies, value.text) ?: value.text;
    inlay_document_set_input (document, use.node, use.input, value);
  }
}

/* Keeps their arrangement, about the instance's @place. */
static void
place_copies (InlayDocument *document, const Ungrouping *self, const double place[2])
{
  const InlayEntry *layout = inlay_entry_get_map (self->group, "layout");
  const InlayEntry *nodes = inlay_entry_get_map (self->group, "nodes");
  const guint n_nodes = nodes != NULL ? nodes->n_children : 0;
  g_autofree InlayNodeState *states = g_new (InlayNodeState, n_nodes);
  InlayNodeState anchor = { 0 };

  for (guint i = 0; i < n_nodes; i++) {
    states[i] = inlay_node_state_read (nodes->children[i], layout);
    inlay_node_state_keep_rightmost (&anchor, &states[i]);
  }
  for (guint i = 0; i < n_nodes; i++) {
    if (states[i].has_position)
      inlay_document_move_node (document, g_hash_table_lookup (self->copies, states[i].entry->key),
                                states[i].position[0] - anchor.position[0] + place[0],
                                states[i].position[1] - anchor.position[1] + place[1]);
    inlay_entry_unref (states[i].entry);
  }
}

/* Whether @input of @user gets something else from a @source that does not pass through @port. */
static gboolean
needs_conversion (const InlaySource *source, InlayDataType port, const InlayNode *user,
                  const char *input)
{
  const int index = user->type != NULL ? inlay_node_type_find_input (user->type, input) : -1;

  return index >= 0 && user->type->inputs[index].type != port && source->type != port &&
         source->kind != INLAY_SOURCE_EMPTY && source->type != INLAY_DATA_FLOAT &&
         port != INLAY_DATA_NUMERIC && inlay_input_takes_links (&user->type->inputs[index]);
}

/* The name of a port that narrows what passes it, as from a colour to a number; or NULL. */
static const char *
find_converting_port (const InlayDocument *self, const InlayNode *instance)
{
  const InlayGroup *group = instance->type->group;
  g_autoptr (InlayDocument) inside = inlay_document_open_group (self, group);
  g_autoptr (GArray) uses = inlay_document_list_uses (self, inlay_node_get_name (instance));
  InlaySource source;

  for (guint i = 0; i < inlay_document_get_n_nodes (inside); i++) {
    const InlayNode *user = inlay_document_get_node (inside, i);

    for (guint j = 0; j < inlay_node_get_n_set_inputs (user); j++) {
      const char *input;
      const InlayValue *value = inlay_node_get_set_input (user, j, &input);
      const int port = value->kind == INLAY_VALUE_GROUP_INPUT
                           ? inlay_node_type_find_input (instance->type, value->text)
                           : -1;

      if (port >= 0)
        inlay_document_resolve_input (self, instance, port, &source);
      if (port >= 0 && needs_conversion (&source, instance->type->inputs[port].type, user, input))
        return value->text;
    }
  }
  for (guint i = 0; i < uses->len; i++) {
    const InlayInputRef use = g_array_index (uses, InlayInputRef, i);
    const InlayNode *user = inlay_document_find_node (self, use.node);
    const int port = inlay_node_type_find_output (instance->type,
                                                  inlay_node_get_input (user, use.input)->output);
    const InlayEntry *value = port >= 0 ? group->output_values->pdata[port] : NULL;

    if (value != NULL &&
        inlay_document_read_value (inside, &g_array_index (group->output_ports, InlayInput, port),
                                   &value->value, &source) == INLAY_FAULT_NONE &&
        needs_conversion (&source, instance->type->outputs[port].type, user, use.input))
      return instance->type->outputs[port].name;
  }
  return NULL;
}

/* Refuses whatever would change the picture. */
static gboolean
check_instance (const InlayDocument *self, const InlayNode *instance, GError **error)
{
  const char *port = find_converting_port (self, instance);

  if (inlay_node_is_bypassed (instance))
    g_set_error (error, INLAY_DOCUMENT_ERROR, INLAY_DOCUMENT_ERROR_TYPE,
                 _ ("“%s” is bypassed, and its nodes would not be. Restore it first"),
                 inlay_node_get_name (instance));
  else if (port != NULL)
    g_set_error (error, INLAY_DOCUMENT_ERROR, INLAY_DOCUMENT_ERROR_TYPE,
                 _ ("The group’s “%s” converts what is linked to it, and ungrouping would lose "
                    "that. Link something of its own type first"),
                 port);
  return !inlay_node_is_bypassed (instance) && port == NULL;
}

GHashTable *
inlay_document_ungroup (InlayDocument *self, const char *instance, GError **error)
{
  const InlayNode *node = inlay_document_find_node (self, instance);

  g_return_val_if_fail (node != NULL, NULL);

  const InlayGroup *definition = inlay_document_require_definition (self, node->type_name, error);

  if (definition == NULL || !check_instance (self, node, error))
    return NULL;

  const InlayNodeState state = node->state;
  g_autoptr (InlayEntry) old = inlay_entry_ref (state.entry);
  g_autoptr (InlayEntry) group =
      inlay_entry_ref (inlay_document_get_group_entry (self, definition));
  const InlayEntry *nodes = inlay_entry_get_map (group, "nodes");
  const guint n_nodes = nodes != NULL ? nodes->n_children : 0;
  Ungrouping ungrouping = { group, .given = node->inputs };

  inlay_document_begin_group (self);
  ungrouping.copies = inlay_document_insert_nodes (
      self, n_nodes > 0 ? (const InlayEntry *const *) nodes->children : NULL, n_nodes);
  for (guint i = 0; i < n_nodes; i++)
    link_copy_to_outside (self, &ungrouping, nodes->children[i]);
  link_users_to_copies (self, &ungrouping, old->key, definition);
  if (state.has_position)
    place_copies (self, &ungrouping, state.position);
  inlay_document_remove_node (self, old->key);
  inlay_document_end_group (self);
  return ungrouping.copies;
}
