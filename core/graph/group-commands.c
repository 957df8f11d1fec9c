/* A group's name and ports, and links to other files. */
#include "core/graph/group-commands.h"

#include <glib/gi18n-lib.h>

#include "core/graph/groups.h"

static const char *const lists[] = {
  [INLAY_PORT_INPUT] = "inputs", [INLAY_PORT_OUTPUT] = "outputs"
};

/* A name that nodes of an unknown type have is taken too: a group would give them a meaning. */
gboolean
inlay_document_is_type_taken (const char *name, gconstpointer document)
{
  const InlayDocument *whole = inlay_document_get_whole (document);

  for (guint i = 0; i < inlay_document_get_n_nodes (whole); i++)
    if (g_str_equal (inlay_document_get_node (whole, i)->type_name, name))
      return TRUE;
  return inlay_document_find_group (whole, name) != NULL ||
         inlay_document_find_type (whole, name) != NULL;
}

const InlayEntry *
inlay_group_entry_find_port (const InlayEntry *group, const char *list, const char *name,
                             guint *index)
{
  const InlayEntry *ports = inlay_entry_get (group, list);

  for (guint i = 0; ports != NULL && i < ports->n_children; i++) {
    if (g_strcmp0 (inlay_entry_get_value (ports->children[i], "name")->text, name) == 0) {
      if (index != NULL)
        *index = i;
      return ports->children[i];
    }
  }
  return NULL;
}

/* Replaces, appends, or with a NULL @port removes. */
static void
put_port (InlayEntry **group, const char *list, guint index, const InlayEntry *port)
{
  const InlayEntry *old = inlay_entry_get (*group, list);
  g_autofree char *key = g_strdup_printf ("%u", index);
  g_autoptr (InlayEntry) ports = old != NULL && old->kind == INLAY_ENTRY_LIST
                                     ? inlay_entry_ref (old)
                                     : inlay_entry_new_group (INLAY_ENTRY_LIST, list, NULL, 0);

  inlay_entry_replace (&ports, inlay_entry_put (ports, INLAY_KEYS (key), port));
  inlay_entry_replace (
      group, inlay_entry_put (*group, INLAY_KEYS (list), ports->n_children > 0 ? ports : NULL));
}

typedef struct {
  const InlayEntry *group;
  const char *list;
} PortList;

static gboolean
has_port (const char *name, gconstpointer data)
{
  const PortList *ports = data;

  return inlay_group_entry_find_port (ports->group, ports->list, name, NULL) != NULL;
}

const char *
inlay_group_entry_add_port (InlayEntry **group, const char *list, const char *stem,
                            const InlayEntry *port)
{
  const InlayEntry *ports = inlay_entry_get (*group, list);
  const guint n_ports = ports != NULL && ports->kind == INLAY_ENTRY_LIST ? ports->n_children : 0;
  const char *name = inlay_make_free_name (stem, has_port, &(PortList){ *group, list });
  g_autoptr (InlayEntry) named =
      inlay_entry_set (port, INLAY_KEYS ("name"), inlay_value_string (name));

  /* One too many is enough for the caller to see, and keeps refusing quick. */
  if (n_ports <= INLAY_MAX_GROUP_PORTS)
    put_port (group, list, n_ports, named);
  return name;
}

void
inlay_refuse_more_ports (GError **error)
{
  g_set_error (error, INLAY_DOCUMENT_ERROR, INLAY_DOCUMENT_ERROR_TOO_LARGE,
               _ ("A group may have up to %d inputs, and as many outputs"), INLAY_MAX_GROUP_PORTS);
}

static InlayValue
get_default_to_keep (const InlayDocument *document, const InlayNode *node, guint index)
{
  const InlayInput *input = &node->type->inputs[index];
  const InlayValue *written = inlay_node_get_input (node, input->name);
  InlaySource source;

  if (inlay_input_read_value (input, written, &source) == INLAY_FAULT_NONE)
    return *written;

  source = inlay_input_get_default (input);
  if (written->kind == INLAY_VALUE_PARAMETER)
    inlay_document_resolve_input (document, node, index, &source);
  if (source.kind == INLAY_SOURCE_EMPTY)
    return (InlayValue){ 0 };
  if (source.type <= INLAY_DATA_COLOR)
    return inlay_value_numbers (source.numbers, MIN ((guint) source.type + 1, 3));
  if (source.type == INLAY_DATA_BOOLEAN)
    return inlay_value_boolean (source.numbers[0] != 0);
  if (source.stops != NULL)
    return inlay_value_stops (source.stops);
  return source.text != NULL ? inlay_value_string (source.text) : (InlayValue){ 0 };
}

static void
describe_like (InlayEntry **port, const InlayInput *input)
{
  const gboolean has_limits =
      input->type <= INLAY_DATA_COLOR && input->limits.low < input->limits.high;

  if (has_limits && input->limits.low > -G_MAXFLOAT)
    inlay_entry_assign (port, INLAY_KEYS ("min"), inlay_value_number (input->limits.low));
  if (has_limits && input->limits.high < G_MAXFLOAT)
    inlay_entry_assign (port, INLAY_KEYS ("max"), inlay_value_number (input->limits.high));
  if (input->unit != INLAY_UNIT_NONE)
    inlay_entry_assign (
        port, INLAY_KEYS ("unit"),
        inlay_value_string (input->unit == INLAY_UNIT_METRES ? "metres" : "degrees"));
  if (input->flags & INLAY_INPUT_WHOLE)
    inlay_entry_assign (port, INLAY_KEYS ("whole"), inlay_value_boolean (TRUE));
  for (guint i = 0; input->type == INLAY_DATA_CHOICE && input->choices[i] != NULL; i++) {
    g_autofree char *key = g_strdup_printf ("%u", i);

    inlay_entry_assign (port, INLAY_KEYS ("choices", INLAY_KEY_INDEX, key),
                        inlay_value_string (input->choices[i]));
  }
}

/* NULL if the node has no such port, or it could not be a group's. */
static InlayEntry *
make_port_like (const InlayDocument *document, InlayPortSide side, const InlayNode *node,
                const char *name)
{
  const int index = side == INLAY_PORT_INPUT ? inlay_node_type_find_input (node->type, name)
                                             : inlay_node_type_find_output (node->type, name);

  if (index < 0 || node->is_ports)
    return NULL;

  const InlayDataType type = side == INLAY_PORT_INPUT
                                 ? node->type->inputs[index].type
                                 : inlay_document_get_output_type (document, node, index);
  InlayEntry *port = inlay_entry_new_node (NULL, inlay_data_type_name (type));

  if (side == INLAY_PORT_INPUT) {
    describe_like (&port, &node->type->inputs[index]);
    inlay_entry_assign (&port, INLAY_KEYS ("default"), get_default_to_keep (document, node, index));
  } else {
    inlay_entry_assign (
        &port, INLAY_KEYS ("value"),
        inlay_value_link (inlay_node_get_name (node), node->type->n_outputs > 1 ? name : NULL));
  }
  return port;
}

const char *
inlay_document_expose_port (InlayDocument *inside, InlayPortSide side, const char *node,
                            const char *port, GError **error)
{
  g_return_val_if_fail (inlay_document_get_group_name (inside) != NULL, NULL);

  InlayDocument *whole = inlay_document_write_back (inside);
  const InlayNode *found = inlay_document_find_node (inside, node);
  const InlayNodeType *type = &inside->group->type;
  g_autoptr (InlayEntry) group =
      inlay_entry_ref (inlay_document_get_group_entry (inside, inside->group));
  g_autoptr (InlayEntry) entry =
      found != NULL && found->type != NULL ? make_port_like (inside, side, found, port) : NULL;

  if (entry == NULL) {
    g_set_error (error, INLAY_DOCUMENT_ERROR, INLAY_DOCUMENT_ERROR_NAME,
                 _ ("That socket of “%s” cannot become one of the group’s"), node);
    return NULL;
  }
  if ((side == INLAY_PORT_INPUT ? type->n_inputs : type->n_outputs) >= INLAY_MAX_GROUP_PORTS) {
    inlay_refuse_more_ports (error);
    return NULL;
  }

  const char *name = inlay_group_entry_add_port (&group, lists[side], port, entry);

  inlay_document_begin_group (inside);
  inlay_document_edit_root (whole,
                            inlay_entry_put (whole->root, INLAY_KEYS ("groups", group->key), group),
                            INLAY_CHANGE_STRUCTURE);
  if (side == INLAY_PORT_INPUT)
    inlay_document_set_input (inside, node, port, inlay_value_group_input (name));
  inlay_document_end_group (inside);
  return name;
}

/* A change that every instance of a group must follow. Its names are interned. */
typedef struct {
  const InlayDocument *whole;
  const char *group;
  /* One of these says what is renamed: the group, an input or an output. */
  gboolean renames_group;
  const char *input;
  const char *output;
  gboolean is_first_output;
  /* NULL if it is going. */
  const char *new_name;
  /* The nodes of the group in hand, or NULL at the top. */
  const InlayEntry *nodes;
  /* Links to the first output must name it from now on. */
  gboolean names_first_output;
} Renaming;

static gboolean
is_instance (const Renaming *self, const InlayEntry *node)
{
  const InlayValue *type = inlay_entry_get_value (node, "type");

  return type->kind == INLAY_VALUE_STRING && type->text == self->group;
}

static InlayValue
follow_output (const InlayEntry *parent, const InlayEntry *entry, gconstpointer data)
{
  const Renaming *self = data;
  InlayValue link = entry->value;

  if (link.kind != INLAY_VALUE_LINK || self->output == NULL)
    return link;

  const InlayNode *top = inlay_document_find_node (self->whole, link.text);
  const InlayEntry *source = self->nodes != NULL ? inlay_entry_get (self->nodes, link.text)
                             : top != NULL       ? top->state.entry
                                                 : NULL;

  if (!is_instance (self, source) ||
      (link.output != NULL ? link.output != self->output : !self->is_first_output))
    return link;
  link.output = link.output != NULL || self->names_first_output ? self->new_name : NULL;
  return self->new_name != NULL ? link : (InlayValue){ 0 };
}

static InlayEntry *
follow_in_node (const InlayEntry *node, gconstpointer data)
{
  const Renaming *self = data;
  InlayEntry *entry = inlay_entry_rewrite (node, INLAY_KEYS ("inputs", "*"), follow_output, self);
  const InlayEntry *given =
      self->input != NULL ? inlay_entry_get (inlay_entry_get_map (node, "inputs"), self->input)
                          : NULL;

  if (!is_instance (self, node))
    return entry;
  if (self->renames_group)
    inlay_entry_assign (&entry, INLAY_KEYS ("type"), inlay_value_string (self->new_name));
  if (given != NULL)
    inlay_entry_assign (&entry, INLAY_KEYS ("inputs", self->input), (InlayValue){ 0 });
  if (given != NULL && self->new_name != NULL)
    inlay_entry_replace (&entry,
                         inlay_entry_put (entry, INLAY_KEYS ("inputs", self->new_name), given));
  return entry;
}

static InlayEntry *
follow_in_group (const InlayEntry *group, gconstpointer data)
{
  Renaming renaming = *(const Renaming *) data;

  renaming.nodes = inlay_entry_get_map (group, "nodes");
  if (renaming.nodes == NULL)
    return inlay_entry_ref (group);

  g_autoptr (InlayEntry) with_nodes =
      inlay_entry_filter (group, INLAY_KEYS ("nodes", "*"), follow_in_node, &renaming);

  return inlay_entry_rewrite (with_nodes, INLAY_KEYS ("outputs", "*", "value"), follow_output,
                              &renaming);
}

/* Makes @root the document's, with every instance changed to suit. */
static void
apply_renaming (InlayDocument *whole, const InlayEntry *root, const Renaming *renaming)
{
  inlay_document_begin_edit (whole);
  for (guint i = 0; i < inlay_document_get_n_nodes (whole); i++) {
    const InlayNode *node = inlay_document_get_node (whole, i);

    inlay_document_change_entry (whole, node, follow_in_node (node->state.entry, renaming),
                                 INLAY_CHANGE_STRUCTURE);
  }
  inlay_document_change_root (
      whole, inlay_entry_filter (root, INLAY_KEYS ("groups", "*"), follow_in_group, renaming),
      INLAY_CHANGE_STRUCTURE);
  inlay_document_end_edit (whole);
}

static gboolean
check_name (const char *name, gboolean is_taken, GError **error)
{
  if (*name == '\0')
    g_set_error_literal (error, INLAY_DOCUMENT_ERROR, INLAY_DOCUMENT_ERROR_NAME,
                         _ ("A name cannot be empty"));
  else if (is_taken)
    g_set_error (error, INLAY_DOCUMENT_ERROR, INLAY_DOCUMENT_ERROR_NAME,
                 _ ("The name “%s” is taken"), name);
  return *name != '\0' && !is_taken;
}

gboolean
inlay_document_rename_group (InlayDocument *self, const char *group, const char *new_name,
                             GError **error)
{
  InlayDocument *whole = inlay_document_write_back (self);
  const InlayGroup *definition = inlay_document_require_definition (whole, group, error);

  if (definition == NULL || g_str_equal (group, new_name))
    return definition != NULL;
  if (!check_name (new_name, inlay_document_is_type_taken (new_name, whole), error))
    return FALSE;

  g_autoptr (InlayEntry) root =
      inlay_entry_put (whole->root, INLAY_KEYS ("groups", new_name),
                       inlay_document_get_group_entry (whole, definition));

  inlay_entry_assign (&root, INLAY_KEYS ("groups", group), (InlayValue){ 0 });
  /* It would go on showing in the name's place. */
  inlay_entry_assign (&root, INLAY_KEYS ("groups", new_name, "label"), (InlayValue){ 0 });
  apply_renaming (whole, root,
                  &(Renaming){ whole, g_intern_string (group), .renames_group = TRUE,
                               .new_name = g_intern_string (new_name) });
  return TRUE;
}

static InlayValue
follow_input (const InlayEntry *parent, const InlayEntry *entry, gconstpointer data)
{
  const Renaming *self = data;

  if (entry->value.kind != INLAY_VALUE_GROUP_INPUT || entry->value.text != self->input)
    return entry->value;
  return self->new_name != NULL ? inlay_value_group_input (self->new_name) : (InlayValue){ 0 };
}

static void
rename_in_definition (InlayEntry **group, InlayPortSide side, guint index, const Renaming *renaming)
{
  g_autoptr (InlayEntry) port = NULL;

  if (renaming->new_name != NULL) {
    port = inlay_entry_set (inlay_entry_get (*group, lists[side])->children[index],
                            INLAY_KEYS ("name"), inlay_value_string (renaming->new_name));
    inlay_entry_assign (&port, INLAY_KEYS ("label"), (InlayValue){ 0 });
  }
  put_port (group, lists[side], index, port);
  inlay_entry_replace (group, inlay_entry_rewrite (*group, INLAY_KEYS ("nodes", "*", "inputs", "*"),
                                                   follow_input, renaming));
  inlay_entry_replace (group, inlay_entry_rewrite (*group, INLAY_KEYS ("outputs", "*", "value"),
                                                   follow_input, renaming));
}

gboolean
inlay_document_rename_port (InlayDocument *inside, InlayPortSide side, const char *port,
                            const char *new_name, GError **error)
{
  g_return_val_if_fail (inlay_document_get_group_name (inside) != NULL, FALSE);

  InlayDocument *whole = inlay_document_write_back (inside);
  g_autoptr (InlayEntry) group =
      inlay_entry_ref (inlay_document_get_group_entry (inside, inside->group));
  Renaming renaming = { whole, group->key, .new_name = g_intern_string (new_name) };
  guint index;

  if (g_strcmp0 (port, new_name) == 0 ||
      inlay_group_entry_find_port (group, lists[side], port, &index) == NULL)
    return TRUE;
  if (new_name != NULL &&
      !check_name (new_name, has_port (new_name, &(PortList){ group, lists[side] }), error))
    return FALSE;
  if (new_name == NULL && side == INLAY_PORT_OUTPUT && inside->group->type.n_outputs == 1) {
    g_set_error_literal (error, INLAY_DOCUMENT_ERROR, INLAY_DOCUMENT_ERROR_TYPE,
                         _ ("A group needs an output. Add another before removing this one"));
    return FALSE;
  }

  *(side == INLAY_PORT_INPUT ? &renaming.input : &renaming.output) = g_intern_string (port);
  renaming.is_first_output = index == 0;
  rename_in_definition (&group, side, index, &renaming);

  g_autoptr (InlayEntry) root =
      inlay_entry_put (whole->root, INLAY_KEYS ("groups", group->key), group);

  apply_renaming (whole, root, &renaming);
  return TRUE;
}

static void
keep_default_within (InlayEntry **port, const char *key, double limit)
{
  InlayValue value = *inlay_entry_get_value (*port, "default");

  for (guint i = 0; value.kind == INLAY_VALUE_NUMBERS && i < value.n_numbers; i++)
    value.numbers[i] =
        g_str_equal (key, "min") ? MAX (value.numbers[i], limit) : MIN (value.numbers[i], limit);
  inlay_entry_assign (port, INLAY_KEYS ("default"), value);
}

void
inlay_document_annotate_port (InlayDocument *inside, InlayPortSide side, const char *port,
                              const char *key, InlayValue value)
{
  static const char *const typed[] = { "default", "min", "max", "choices", "unit", "whole" };
  InlayDocument *whole = inlay_document_write_back (inside);
  g_autoptr (InlayEntry) group =
      inlay_entry_ref (inlay_document_get_group_entry (inside, inside->group));
  guint index;
  const InlayEntry *old = inlay_group_entry_find_port (group, lists[side], port, &index);
  g_autoptr (InlayEntry) entry =
      old != NULL ? inlay_entry_set (old, INLAY_KEYS (key), value) : NULL;

  if (inlay_entry_equal (old, entry))
    return;
  for (guint i = 0; g_str_equal (key, "type") && i < G_N_ELEMENTS (typed); i++)
    inlay_entry_assign (&entry, INLAY_KEYS (typed[i]), (InlayValue){ 0 });
  if (value.kind == INLAY_VALUE_NUMBERS && g_strv_contains (INLAY_KEYS ("min", "max"), key))
    keep_default_within (&entry, key, value.numbers[0]);
  put_port (&group, lists[side], index, entry);
  inlay_document_edit_root (whole,
                            inlay_entry_put (whole->root, INLAY_KEYS ("groups", group->key), group),
                            INLAY_CHANGE_STRUCTURE);
}

void
inlay_document_move_port (InlayDocument *inside, InlayPortSide side, const char *port, int step)
{
  InlayDocument *whole = inlay_document_write_back (inside);
  g_autoptr (InlayEntry) group =
      inlay_entry_ref (inlay_document_get_group_entry (inside, inside->group));
  g_autoptr (InlayEntry) ports = inlay_entry_ref (inlay_entry_get (group, lists[side]));
  Renaming renaming = { whole, group->key, .is_first_output = TRUE, .names_first_output = TRUE };
  guint from;

  if (inlay_group_entry_find_port (group, lists[side], port, &from) == NULL ||
      from + step >= ports->n_children)
    return;
  if (side == INLAY_PORT_OUTPUT && MIN (from, from + step) == 0)
    renaming.output = renaming.new_name = inlay_entry_get_value (ports->children[0], "name")->text;
  put_port (&group, lists[side], from, ports->children[from + step]);
  put_port (&group, lists[side], from + step, ports->children[from]);

  g_autoptr (InlayEntry) root =
      inlay_entry_put (whole->root, INLAY_KEYS ("groups", group->key), group);

  apply_renaming (whole, root, &renaming);
}

static const InlayNodeType *
find_link (const InlayDocument *self, const char *file, const char *group)
{
  const InlayEntry *groups = inlay_entry_get_map (self->root, "groups");

  for (guint i = 0; groups != NULL && i < groups->n_children; i++) {
    const InlayEntry *link = groups->children[i];

    if (g_strcmp0 (inlay_entry_get_value (link, "file")->text, file) == 0 &&
        g_str_equal (inlay_entry_get_value (link, "group")->text ?: link->key, group))
      return inlay_document_find_type (self, link->key);
  }
  return NULL;
}

const InlayNodeType *
inlay_document_link_group (InlayDocument *self, const InlayDocument *library, const char *group,
                           GError **error)
{
  g_return_val_if_fail (library->path != NULL, NULL);

  InlayDocument *whole = inlay_document_write_back (self);
  g_autofree char *file = inlay_document_relative_path (whole, library->path);
  g_autofree char *theirs = inlay_follow_links (library->path);
  g_autofree char *ours = whole->path != NULL ? inlay_follow_links (whole->path) : NULL;
  const InlayNodeType *type = find_link (whole, file, group);

  if (type != NULL)
    return type;
  if (g_strcmp0 (ours, theirs) == 0) {
    g_set_error_literal (error, INLAY_DOCUMENT_ERROR, INLAY_DOCUMENT_ERROR_CYCLE,
                         _ ("That is this document. Its own groups are among the nodes to add"));
    return NULL;
  }

  const char *name = inlay_make_free_name (group, inlay_document_is_type_taken, whole);
  InlayEntry *root =
      inlay_entry_set (whole->root, INLAY_KEYS ("groups", name, "file"), inlay_value_string (file));

  if (!g_str_equal (name, group))
    inlay_entry_assign (&root, INLAY_KEYS ("groups", name, "group"), inlay_value_string (group));
  whole->read_file = library->read_file;
  inlay_document_edit_root (whole, root, INLAY_CHANGE_STRUCTURE);

  type = inlay_document_find_type (whole, name);
  if (type == NULL)
    g_set_error (error, INLAY_DOCUMENT_ERROR, INLAY_DOCUMENT_ERROR_NAME,
                 _ ("“%s” has no usable group called “%s”"), file, group);
  return type;
}
