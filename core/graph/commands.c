#include <glib/gi18n-lib.h>
#include <math.h>

#include "core/graph/document-private.h"

/* What becomes of the mentions of a node. Both names are interned. */
typedef struct {
  const char *old_name;
  /* NULL if the node is going. */
  const char *new_name;
} Redirection;

void
inlay_document_change_entry (InlayDocument *self, const InlayNode *node, InlayEntry *entry,
                             InlayChange changes)
{
  const InlayEntry *inputs = inlay_entry_get_map (entry, "inputs");
  InlayNodeState state = node->state;

  state.entry = entry;
  /* Setting an input and clearing it again leaves the node as it was. */
  if (inputs != NULL && inputs->n_children == 0 && entry != node->state.entry) {
    state.entry = inlay_entry_set (entry, INLAY_KEYS ("inputs"), (InlayValue){ 0 });
    inlay_entry_unref (entry);
  }
  inlay_document_change_node (self, state.entry->key, state, changes);
}

void
inlay_document_edit_root (InlayDocument *self, InlayEntry *root, InlayChange changes)
{
  inlay_document_begin_edit (self);
  inlay_document_change_root (self, root, changes);
  inlay_document_end_edit (self);
}

static gboolean
is_number_taken (const char *stem, guint number, InlayNameTest is_taken, gconstpointer data)
{
  g_autofree char *name = g_strdup_printf ("%s_%u", stem, number);

  return is_taken (name, data);
}

/* Numbers run from 2, mostly without gaps, so the end of the run is found by doubling and halving:
 * counting along it would make adding many nodes of one type quadratic. */
const char *
inlay_make_free_name (const char *stem, InlayNameTest is_taken, gconstpointer data)
{
  guint taken = 1;
  guint vacant = 2;

  if (!is_taken (stem, data))
    return g_intern_string (stem);

  while (is_number_taken (stem, vacant, is_taken, data)) {
    taken = vacant;
    vacant = vacant < G_MAXUINT / 4 ? vacant * 2 : vacant + 1;
  }
  while (vacant - taken > 1) {
    guint middle = taken + (vacant - taken) / 2;

    if (is_number_taken (stem, middle, is_taken, data))
      taken = middle;
    else
      vacant = middle;
  }

  g_autofree char *name = g_strdup_printf ("%s_%u", stem, vacant);

  return g_intern_string (name);
}

gboolean
inlay_map_has_key (const char *key, gconstpointer map)
{
  return inlay_entry_get (map, key) != NULL;
}

static gboolean
has_node (const char *name, gconstpointer document)
{
  return inlay_document_find_node (document, name) != NULL;
}

const char *
inlay_document_make_node_name (const InlayDocument *self, const char *stem)
{
  return inlay_make_free_name (stem, has_node, self);
}

InlayEntry *
inlay_entry_new_node (const char *name, const char *type)
{
  InlayEntry *type_entry = inlay_entry_new_value ("type", inlay_value_string (type));

  return inlay_entry_new_group (INLAY_ENTRY_MAP, name, &type_entry, 1);
}

const char *
inlay_document_add_node (InlayDocument *self, const InlayNodeType *type, const char *name)
{
  name = inlay_document_make_node_name (self, name != NULL && *name ? name : type->name);
  inlay_document_begin_edit (self);
  inlay_document_change_node (self, name,
                              (InlayNodeState){ .entry = inlay_entry_new_node (name, type->name) },
                              INLAY_CHANGE_STRUCTURE);
  inlay_document_end_edit (self);
  return name;
}

static InlayValue
redirect_mention (const InlayEntry *entry, InlayValueKind kind, const Redirection *redirection)
{
  InlayValue value = entry->value;

  if (value.kind != kind || value.text != redirection->old_name)
    return value;

  value.text = redirection->new_name;
  return value.text != NULL ? value : (InlayValue){ .kind = INLAY_VALUE_UNSET };
}

static InlayValue
redirect_link (const InlayEntry *parent, const InlayEntry *entry, gconstpointer data)
{
  return redirect_mention (entry, INLAY_VALUE_LINK, data);
}

static InlayValue
redirect_material (const InlayEntry *parent, const InlayEntry *entry, gconstpointer data)
{
  return redirect_mention (entry, INLAY_VALUE_STRING, data);
}

static void
redirect_in_scene (InlayDocument *self, const char *const *pattern, const Redirection *redirection)
{
  if (self->group == NULL)
    inlay_document_change_root (
        self, inlay_entry_rewrite (self->root, pattern, redirect_material, redirection),
        INLAY_CHANGE_SCENE);
}

static void
redirect_mentions (InlayDocument *self, const Redirection *redirection)
{
  GHashTable *users = inlay_document_get_users (self, redirection->old_name);
  g_autoptr (GList) names = users != NULL ? g_hash_table_get_keys (users) : NULL;

  for (const GList *item = names; item != NULL; item = item->next) {
    const InlayNode *user = inlay_document_find_node (self, item->data);
    InlayEntry *entry = inlay_entry_rewrite (user->state.entry, INLAY_KEYS ("inputs", "*"),
                                             redirect_link, redirection);

    inlay_document_change_entry (self, user, entry, INLAY_CHANGE_STRUCTURE);
  }

  redirect_in_scene (self, INLAY_KEYS ("scene", "objects", "*", "material"), redirection);
  redirect_in_scene (self, INLAY_KEYS ("scene", "objects", "*", "materials", "*"), redirection);
}

/* All go before any link is looked for, so that links among them cost nothing. */
void
inlay_document_remove_nodes (InlayDocument *self, const char *const *nodes)
{
  g_autoptr (GPtrArray) gone = g_ptr_array_new ();

  inlay_document_begin_edit (self);
  for (guint i = 0; nodes[i] != NULL; i++) {
    const InlayNode *node = inlay_document_find_node (self, nodes[i]);

    if (node == NULL || node->is_ports)
      continue;
    g_ptr_array_add (gone, (gpointer) inlay_node_get_name (node));
    inlay_document_change_node (self, inlay_node_get_name (node), (InlayNodeState){ 0 },
                                INLAY_CHANGE_STRUCTURE);
  }
  for (guint i = 0; i < gone->len; i++)
    redirect_mentions (self, &(Redirection){ .old_name = gone->pdata[i] });
  inlay_document_end_edit (self);
}

void
inlay_document_remove_node (InlayDocument *self, const char *node)
{
  inlay_document_remove_nodes (self, (const char *[]){ node, NULL });
}

static const InlayNode *
require_node (const InlayDocument *self, const char *name, GError **error)
{
  const InlayNode *node = inlay_document_find_node (self, name);

  if (node == NULL)
    g_set_error (error, INLAY_DOCUMENT_ERROR, INLAY_DOCUMENT_ERROR_NAME,
                 _ ("There is no node called “%s”"), name);
  return node;
}

gboolean
inlay_document_rename_node (InlayDocument *self, const char *node, const char *new_name,
                            GError **error)
{
  const InlayNode *old = require_node (self, node, error);

  if (old == NULL)
    return FALSE;
  if (g_str_equal (node, new_name))
    return TRUE;
  if (old->is_ports) {
    g_set_error_literal (error, INLAY_DOCUMENT_ERROR, INLAY_DOCUMENT_ERROR_NAME,
                         _ ("A group’s inputs and outputs are renamed one by one"));
    return FALSE;
  }
  if (*new_name == '\0') {
    g_set_error_literal (error, INLAY_DOCUMENT_ERROR, INLAY_DOCUMENT_ERROR_NAME,
                         _ ("A node needs a name"));
    return FALSE;
  }
  if (inlay_document_find_node (self, new_name) != NULL) {
    g_set_error (error, INLAY_DOCUMENT_ERROR, INLAY_DOCUMENT_ERROR_NAME,
                 _ ("There is already a node called “%s”"), new_name);
    return FALSE;
  }

  const Redirection redirection = { inlay_node_get_name (old), g_intern_string (new_name) };
  InlayNodeState state = old->state;

  state.entry = inlay_entry_renamed (state.entry, new_name);
  inlay_document_begin_edit (self);
  inlay_document_change_node (self, redirection.new_name, state,
                              INLAY_CHANGE_STRUCTURE | INLAY_CHANGE_LAYOUT);
  inlay_document_change_node (self, redirection.old_name, (InlayNodeState){ 0 },
                              INLAY_CHANGE_STRUCTURE);
  redirect_mentions (self, &redirection);
  inlay_document_end_edit (self);
  return TRUE;
}

static void
place_node (InlayDocument *self, InlayNodePlace place)
{
  const InlayNode *found = inlay_document_find_node (self, place.node);

  g_return_if_fail (found != NULL);
  g_return_if_fail (isfinite (place.x) && isfinite (place.y));

  inlay_document_change_node (
      self, inlay_node_get_name (found),
      (InlayNodeState){ inlay_entry_ref (found->state.entry), TRUE, { place.x, place.y } },
      INLAY_CHANGE_LAYOUT);
}

void
inlay_document_move_nodes (InlayDocument *self, const InlayNodePlace *places, guint n_places)
{
  inlay_document_begin_edit (self);
  for (guint i = 0; i < n_places; i++)
    place_node (self, places[i]);
  inlay_document_end_edit (self);
}

void
inlay_document_move_node (InlayDocument *self, const char *node, double x, double y)
{
  inlay_document_move_nodes (self, &(InlayNodePlace){ node, x, y }, 1);
}

void
inlay_document_set_input (InlayDocument *self, const char *node, const char *input,
                          InlayValue value)
{
  const InlayNode *found = inlay_document_find_node (self, node);
  InlayChange changes = INLAY_CHANGE_VALUES;

  g_return_if_fail (found != NULL);

  if (inlay_value_is_wire (&value) || inlay_value_is_wire (inlay_node_get_input (found, input)))
    changes |= INLAY_CHANGE_STRUCTURE;

  inlay_document_begin_edit (self);
  inlay_document_change_entry (
      self, found, inlay_entry_set (found->state.entry, INLAY_KEYS ("inputs", input), value),
      changes);
  inlay_document_end_edit (self);
}

/* Whether @node is @upstream, or is fed by it at any remove. */
static gboolean
depends_on (const InlayDocument *self, const InlayNode *node, const InlayNode *upstream)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) pending = g_ptr_array_new ();

  if (inlay_document_get_users (self, inlay_node_get_name (upstream)) == NULL)
    return node == upstream;

  g_ptr_array_add (pending, (gpointer) node);
  while (pending->len > 0) {
    node = g_ptr_array_steal_index_fast (pending, pending->len - 1);
    if (node == upstream)
      return TRUE;

    for (guint i = 0; i < inlay_node_get_n_set_inputs (node); i++) {
      const InlayNode *feeder =
          inlay_document_find_linked_node (self, inlay_node_get_set_input (node, i, NULL));

      if (feeder != NULL && g_hash_table_add (seen, (gpointer) feeder))
        g_ptr_array_add (pending, (gpointer) feeder);
    }
  }
  return FALSE;
}

static gboolean
check_link_types (const InlayDocument *self, const InlayNode *from, guint output,
                  const InlayInput *input, GError **error)
{
  InlayDataType type = from->type->outputs[output].type;
  InlaySource source;

  if (input == inlay_reroute_node.inputs &&
      (!from->is_ports || inlay_input_takes_links (&from->type->inputs[output])))
    return TRUE;
  if (from->is_ports) {
    const InlayValue value = inlay_value_group_input (from->type->outputs[output].name);

    if (inlay_document_read_value (self, input, &value, &source) == INLAY_FAULT_NONE)
      return TRUE;
  } else if (!inlay_input_takes_links (input)) {
    g_set_error (error, INLAY_DOCUMENT_ERROR, INLAY_DOCUMENT_ERROR_TYPE,
                 _ ("“%s” is a setting, which cannot be linked"), input->name);
    return FALSE;
  }
  /* Any number feeds a numeric input, so there is no need to work out which kind this is. */
  if (input->type != INLAY_DATA_NUMERIC || inlay_node_is_reroute (from))
    type = inlay_document_get_output_type (self, from, output);
  if (!inlay_data_type_converts (type, input->type)) {
    g_set_error (error, INLAY_DOCUMENT_ERROR, INLAY_DOCUMENT_ERROR_TYPE,
                 _ ("“%s” takes a %s, not a %s"), input->name, inlay_data_type_label (input->type),
                 inlay_data_type_label (type));
    return FALSE;
  }
  return TRUE;
}

gboolean
inlay_document_can_link (const InlayDocument *self, const char *from, const char *output,
                         const char *to, const char *input, GError **error)
{
  const InlayNode *source = require_node (self, from, error);
  const InlayNode *target = source != NULL ? require_node (self, to, error) : NULL;
  int output_index;
  int input_index;

  if (target == NULL)
    return FALSE;

  output_index = source->type != NULL ? inlay_node_type_find_output (source->type, output) : -1;
  input_index = target->type != NULL ? inlay_node_type_find_input (target->type, input) : -1;
  if (output_index < 0) {
    g_set_error (error, INLAY_DOCUMENT_ERROR, INLAY_DOCUMENT_ERROR_NAME,
                 _ ("“%s” has no such output"), from);
    return FALSE;
  }
  if (input_index < 0 || (target->is_ports && g_str_equal (to, INLAY_GROUP_INPUTS))) {
    g_set_error (error, INLAY_DOCUMENT_ERROR, INLAY_DOCUMENT_ERROR_NAME,
                 _ ("“%s” has no input called “%s”"), to, input);
    return FALSE;
  }
  if (!check_link_types (self, source, output_index, &target->type->inputs[input_index], error))
    return FALSE;
  if (depends_on (self, source, target)) {
    g_set_error (error, INLAY_DOCUMENT_ERROR, INLAY_DOCUMENT_ERROR_CYCLE,
                 _ ("That link would make a cycle: “%s” would feed itself"), to);
    return FALSE;
  }
  return TRUE;
}

gboolean
inlay_document_link (InlayDocument *self, const char *from, const char *output, const char *to,
                     const char *input, GError **error)
{
  const InlayNodeType *type;
  const InlayValue *old;

  if (!inlay_document_can_link (self, from, output, to, input, error))
    return FALSE;

  type = inlay_document_find_node (self, from)->type;
  if (inlay_document_find_node (self, from)->is_ports) {
    inlay_document_set_input (self, to, input,
                              inlay_value_group_input (output ?: type->outputs[0].name));
    return TRUE;
  }

  /* The same link, spelled with or without its output's name, is no change. */
  old = inlay_node_get_input (inlay_document_find_node (self, to), input);
  if (old->kind == INLAY_VALUE_LINK && g_str_equal (old->text, from) &&
      inlay_node_type_find_output (type, old->output) == inlay_node_type_find_output (type, output))
    output = old->output;
  else if (type->n_outputs == 1)
    output = NULL;

  inlay_document_set_input (self, to, input, inlay_value_link (from, output));
  return TRUE;
}

void
inlay_document_declare_parameter (InlayDocument *self, const char *name, InlayDataType type,
                                  InlayValue value)
{
  g_autoptr (InlayEntry) typed =
      inlay_entry_set (self->root, INLAY_KEYS ("parameters", name, "type"),
                       inlay_value_string (inlay_data_type_name (type)));

  inlay_document_edit_root (
      self, inlay_entry_set (typed, INLAY_KEYS ("parameters", name, "value"), value),
      INLAY_CHANGE_VALUES);
}

void
inlay_document_set_parameter (InlayDocument *self, const char *name, InlayValue value)
{
  g_return_if_fail (inlay_document_find_parameter (self, name, NULL));

  inlay_document_edit_root (
      self, inlay_entry_set (self->root, INLAY_KEYS ("parameters", name, "value"), value),
      INLAY_CHANGE_VALUES);
}

void
inlay_document_set_scene_value (InlayDocument *self, const char *place, InlayValue value)
{
  g_auto (GStrv) parts = inlay_split_scene_place (place);
  g_autoptr (GPtrArray) keys = g_ptr_array_new_null_terminated (8, NULL, TRUE);

  g_ptr_array_add (keys, (gpointer) "scene");
  for (guint i = 0; parts[i] != NULL; i++) {
    if (i == 1 && g_ascii_isdigit (parts[i][0]))
      g_ptr_array_add (keys, (gpointer) INLAY_KEY_INDEX);
    g_ptr_array_add (keys, parts[i]);
  }
  inlay_document_edit_root (self,
                            inlay_entry_set (self->root, (const char *const *) keys->pdata, value),
                            INLAY_CHANGE_SCENE);
}
