/* First each node is copied once for each instance that it stands in, with a port for each of the
 * instance's inputs and outputs. Then links are led past the ports. Neither step recurses, since
 * groups may nest and chain without end. */
#include "core/graph/expansion.h"

#include <glib/gi18n-lib.h>

#include "core/graph/groups.h"

typedef enum {
  ROLE_NODE,
  /* Stands for the inside of an instance, and has no inputs. */
  ROLE_INSTANCE,
  ROLE_INPUT,
  ROLE_OUTPUT,
} Role;

typedef enum {
  UNSETTLED,
  SETTLING,
  SETTLED,
} Progress;

typedef struct Copy Copy;

struct Copy {
  /* First, so that the expanded document can own it as a node. */
  InlayNode node;

  /* These say which copy it is. The instance is NULL at the top. */
  const Copy *instance;
  const InlayNode *original;
  Role role;
  guint index;

  /* Of an instance: its definition, and the nodes of that. */
  const InlayGroup *group;
  const InlayDocument *inside;

  /* Of a port: */
  InlayNodeType type;
  InlayOutput output;
  Progress progress;
  /* The first port that its value passed. */
  const Copy *origin;
};

typedef struct {
  const InlayDocument *document;
  InlayDocument *expanded;
  InlayLowerFunc lower_port;
  GArray *arrivals;
  GHashTable *copies;
  /* From a definition to its nodes as a document. */
  GHashTable *insides;
  guint size;
} Expansion;

static guint
hash_copy (gconstpointer key)
{
  const Copy *self = key;

  return (g_direct_hash (self->instance) * 0x9e3779b1u + g_direct_hash (self->original)) * 31 +
         self->index * 4 + self->role;
}

static gboolean
equal_copies (gconstpointer first, gconstpointer second)
{
  const Copy *a = first;
  const Copy *b = second;

  return a->instance == b->instance && a->original == b->original && a->role == b->role &&
         a->index == b->index;
}

static const InlayDocument *
get_scope (const Expansion *self, const Copy *instance)
{
  return instance != NULL ? instance->inside : self->document;
}

static const InlayDocument *
open_group (Expansion *self, const InlayGroup *group)
{
  if (!g_hash_table_contains (self->insides, group))
    g_hash_table_insert (self->insides, (gpointer) group,
                         inlay_document_open_group (self->document, group));
  return g_hash_table_lookup (self->insides, group);
}

static void
describe_port (const Expansion *self, Copy *port)
{
  const InlayGroup *group = port->original->type->group;
  const InlayInput *input = &g_array_index (
      port->role == ROLE_INPUT ? group->inputs : group->output_ports, InlayInput, port->index);

  port->output = (InlayOutput){ input->name, input->label, input->type };
  port->type = (InlayNodeType){ .name = input->name,
                                .inputs = input,
                                .n_inputs = 1,
                                .outputs = &port->output,
                                .n_outputs = 1,
                                .lower = self->lower_port };
  port->node.type = &port->type;
  port->origin = port;
}

/* A new copy has its inputs filled in later. */
static Copy *
get_copy (Expansion *self, const Copy *instance, const InlayNode *original, Role role, guint index)
{
  const Copy key = { .instance = instance, .original = original, .role = role, .index = index };
  Copy *copy = g_hash_table_lookup (self->copies, &key);

  if (copy != NULL)
    return copy;

  copy = g_memdup2 (&key, sizeof key);
  copy->node = (InlayNode){ .state.entry = inlay_entry_ref (original->state.entry),
                            .type_name = original->type_name,
                            .type = role == ROLE_NODE ? original->type : &copy->type };
  if (role == ROLE_INSTANCE) {
    copy->group = original->type->group;
    copy->inside = open_group (self, copy->group);
  } else if (role != ROLE_NODE) {
    describe_port (self, copy);
  }
  copy->node.sources = g_new0 (InlaySource, copy->node.type->n_inputs);

  self->size += instance != NULL || role != ROLE_NODE;
  g_hash_table_add (self->copies, copy);
  g_ptr_array_add (self->expanded->listed, copy);
  return copy;
}

static InlaySource
link_to (const Copy *copy, guint output)
{
  const InlayNodeType *type = copy->node.type;

  return (InlaySource){ .kind = INLAY_SOURCE_LINK,
                        .type = type->n_outputs > 0 ? type->outputs[output].type : INLAY_DATA_FLOAT,
                        .node = &copy->node,
                        .output = output };
}

static InlaySource
link_to_copy (Expansion *self, const Copy *instance, const InlayNode *original, guint output)
{
  if (original->type->group != NULL)
    return link_to (get_copy (self, instance, original, ROLE_OUTPUT, output), 0);
  return link_to (get_copy (self, instance, original, ROLE_NODE, 0), output);
}

/* What @source, which was read inside @instance, is in the expanded document. */
static InlaySource
lift (Expansion *self, const Copy *instance, InlaySource source)
{
  if (source.kind == INLAY_SOURCE_LINK && source.node == NULL && instance != NULL)
    return link_to (
        get_copy (self, instance->instance, instance->original, ROLE_INPUT, source.output), 0);
  if (source.kind == INLAY_SOURCE_LINK && source.node != NULL)
    return link_to_copy (self, instance, source.node, source.output);

  /* A linked file's parameters are its own, whatever their names. */
  if (instance != NULL && instance->group->file->path != NULL)
    source.parameter = NULL;
  if (source.type == INLAY_DATA_FILE && source.text != NULL) {
    g_autofree char *path = inlay_document_resolve_path (get_scope (self, instance), source.text);

    source.text = g_intern_string (path);
  }
  return source;
}

static InlaySource
read_output (Expansion *self, const Copy *port)
{
  const InlayGroup *group = port->original->type->group;
  const InlayEntry *entry = group->output_values->pdata[port->index];
  const Copy *instance = get_copy (self, port->instance, port->original, ROLE_INSTANCE, 0);
  InlaySource source;

  if (group->loops || entry == NULL ||
      inlay_document_read_value (instance->inside, port->type.inputs, &entry->value, &source) !=
          INLAY_FAULT_NONE)
    return inlay_input_get_default (port->type.inputs);
  return lift (self, instance, source);
}

/* The inside of a group that is compiled on its own has no instance to read, and takes defaults. */
static InlaySource
read_default (const Expansion *self, const InlayInput *input, guint group_input)
{
  InlaySource source = inlay_input_get_default (&self->document->group->type.inputs[group_input]);

  return source.kind == INLAY_SOURCE_VALUE && inlay_input_admit (input, &source) == INLAY_FAULT_NONE
             ? source
             : inlay_input_get_default (input);
}

static void
fill_inputs (Expansion *self, const Copy *copy)
{
  for (guint i = 0; i < copy->node.type->n_inputs; i++) {
    InlaySource *source = &copy->node.sources[i];

    if (copy->role == ROLE_OUTPUT) {
      *source = read_output (self, copy);
    } else {
      inlay_document_resolve_input (get_scope (self, copy->instance), copy->original,
                                    copy->index + i, source);
      if (source->kind == INLAY_SOURCE_LINK && source->node == NULL && copy->instance == NULL)
        *source = read_default (self, &copy->node.type->inputs[i], source->output);
      *source = lift (self, copy->instance, *source);
    }
  }
}

/* NULL unless a port feeds that input. */
static Copy *
get_feeding_port (const Copy *copy, guint input)
{
  Copy *feeder = (Copy *) copy->node.sources[input].node;

  return feeder != NULL && feeder->role != ROLE_NODE ? feeder : NULL;
}

/* Gives @source the port's @type, if that takes no instructions. */
static gboolean
passes_unchanged (InlaySource *source, InlayDataType type)
{
  if (type == INLAY_DATA_NUMERIC && source->type <= INLAY_DATA_NUMERIC)
    return TRUE;
  if (source->kind == INLAY_SOURCE_VALUE &&
      (source->stops != NULL || (source->type == INLAY_DATA_FLOAT && type <= INLAY_DATA_COLOR)))
    source->type = type;
  return source->type == type;
}

static void
note_arrival (const Expansion *self, const Copy *origin, InlayArrival arrival)
{
  const InlayNode *instance = origin->original;
  const char *name = origin->output.name;
  const InlayEntry *written =
      origin->role == ROLE_INPUT ? inlay_entry_get (instance->inputs, name) : NULL;

  arrival.group = get_scope (self, origin->instance)->group;
  arrival.site = (InlaySite){ (written != NULL ? written : instance->state.entry)->location,
                              inlay_node_get_name (instance), name };
  g_array_append_val (self->arrivals, arrival);
}

static gboolean
is_nothing (const InlaySource *source)
{
  return source->kind == INLAY_SOURCE_EMPTY ||
         (source->type == INLAY_DATA_TEXT && source->text == NULL);
}

/* Gives an input of @copy what @port holds. If that is nothing, or closes a cycle, it is not set.
 */
static void
lead_past (const Expansion *self, Copy *copy, guint index, const Copy *port)
{
  const InlayInput *input = &copy->node.type->inputs[index];
  InlayArrival arrival = { &copy->node, index, .source = port->node.sources[0] };
  gboolean is_set = port->progress == SETTLED && !is_nothing (&arrival.source);

  if (is_set && !passes_unchanged (&arrival.source, port->output.type))
    return;
  if (is_set && arrival.source.kind == INLAY_SOURCE_VALUE)
    arrival.fault = inlay_input_admit (input, &arrival.source);
  if (self->arrivals != NULL && (arrival.fault != INLAY_FAULT_NONE ||
                                 (inlay_input_names_asset (input) && copy->role == ROLE_NODE)))
    note_arrival (self, port->origin, arrival);

  /* An empty path still has an origin, for the finding that the image is missing. */
  is_set &= arrival.fault == INLAY_FAULT_NONE &&
            (input->type != INLAY_DATA_FILE || arrival.source.text != NULL);
  copy->node.sources[index] = is_set ? arrival.source : inlay_input_get_default (input);
  if (is_set || (input->type == INLAY_DATA_FILE && input->preset == NULL))
    copy->origin = port->origin;
}

/* Leads @port's own input past the ports before it. @chain is scratch space. */
static void
settle (const Expansion *self, Copy *port, GPtrArray *chain)
{
  for (; port != NULL && port->progress == UNSETTLED; port = get_feeding_port (port, 0)) {
    port->progress = SETTLING;
    g_ptr_array_add (chain, port);
  }
  while (chain->len > 0) {
    Copy *next = g_ptr_array_steal_index (chain, chain->len - 1);

    if (port != NULL)
      lead_past (self, next, 0, port);
    next->progress = SETTLED;
    port = next;
  }
}

static void
skip_ports (const Expansion *self)
{
  const GPtrArray *copies = self->expanded->listed;
  g_autoptr (GPtrArray) chain = g_ptr_array_new ();

  for (guint i = 0; i < copies->len; i++) {
    Copy *copy = copies->pdata[i];

    if (copy->role == ROLE_OUTPUT)
      settle (self, copy, chain);
    for (guint j = 0; copy->role == ROLE_NODE && j < copy->node.type->n_inputs; j++) {
      Copy *port = get_feeding_port (copy, j);

      settle (self, port, chain);
      if (port != NULL)
        lead_past (self, copy, j, port);
    }
  }
}

static Expansion
begin (const InlayDocument *document)
{
  return (Expansion){ .document = document,
                      .expanded = inlay_document_new (document->registry),
                      .copies = g_hash_table_new (hash_copy, equal_copies),
                      .insides = g_hash_table_new_full (NULL, NULL, NULL, g_object_unref) };
}

/* Expands whatever feeds the copies made so far. */
static InlayDocument *
finish (Expansion *self, GError **error)
{
  const GPtrArray *copies = self->expanded->listed;

  self->expanded->folder = g_strdup (self->document->folder);
  for (guint i = 0; i < copies->len && self->size <= INLAY_MAX_EXPANSION; i++)
    fill_inputs (self, copies->pdata[i]);

  if (self->size <= INLAY_MAX_EXPANSION) {
    skip_ports (self);
  } else {
    g_set_error (
        error, INLAY_DOCUMENT_ERROR, INLAY_DOCUMENT_ERROR_TOO_LARGE,
        _ ("The groups come to more than %d nodes, inputs and outputs. A group counts once "
           "for each use, so uses inside groups multiply"),
        INLAY_MAX_EXPANSION);
    g_clear_object (&self->expanded);
  }
  g_hash_table_unref (self->copies);
  g_hash_table_unref (self->insides);
  return self->expanded;
}

/* Moves on from a node that hands on to the output that it stands for. */
static gboolean
find_far_end (const InlayDocument *self, const InlayNode **node, guint *output, GError **error)
{
  const InlayValue link = inlay_value_link (inlay_node_get_name (*node), NULL);
  InlaySource source;

  if (inlay_document_read_value (self, inlay_reroute_node.inputs, &link, &source) !=
          INLAY_FAULT_NONE ||
      source.node == NULL) {
    g_set_error (error, INLAY_DOCUMENT_ERROR, INLAY_DOCUMENT_ERROR_NAME,
                 _ ("“%s” only hands on what is linked to it, and nothing is"), link.text);
    return FALSE;
  }
  *node = source.node;
  *output = source.output;
  return TRUE;
}

InlayDocument *
inlay_document_expand (const InlayDocument *self, const InlayNode **node, guint *output,
                       InlayLowerFunc lower_port, GError **error)
{
  if (inlay_node_hands_on (*node) && !find_far_end (self, node, output, error))
    return NULL;
  if (self->groups == NULL)
    return g_object_ref ((InlayDocument *) self);

  Expansion expansion = begin (self);

  expansion.lower_port = lower_port;

  const InlaySource link = link_to_copy (&expansion, NULL, *node, *output);

  *node = link.node;
  *output = link.output;
  return finish (&expansion, error);
}

InlayDocument *
inlay_document_expand_all (const InlayDocument *self, GArray *arrivals, GError **error)
{
  Expansion expansion = begin (self);

  expansion.arrivals = arrivals;
  for (guint i = 0; i < inlay_document_get_n_nodes (self) && expansion.size <= INLAY_MAX_EXPANSION;
       i++) {
    const InlayNode *node = inlay_document_get_node (self, i);

    for (guint j = 0;
         node->type != NULL && !inlay_node_hands_on (node) && j < MAX (node->type->n_outputs, 1);
         j++)
      link_to_copy (&expansion, NULL, node, j);
  }
  return finish (&expansion, error);
}

const InlayNode *
inlay_expanded_node_get_instance (const InlayNode *node)
{
  const Copy *copy = (const Copy *) node;

  while (copy->instance != NULL)
    copy = copy->instance;
  return copy->original;
}

/* The instance that @node stands in, or NULL. Only the nodes of an expansion have sources. */
static const Copy *
get_instance (const InlayNode *node)
{
  return node->sources != NULL ? ((const Copy *) node)->instance : NULL;
}

char *
inlay_expanded_node_get_path (const InlayNode *node)
{
  GString *path = g_string_new (inlay_node_get_name (node));

  for (const Copy *outer = get_instance (node); outer != NULL; outer = outer->instance)
    g_string_prepend (g_string_prepend_c (path, '/'), inlay_node_get_name (&outer->node));
  return g_string_free (path, FALSE);
}

const char *
inlay_expanded_node_get_group_name (const InlayNode *node)
{
  const Copy *instance = get_instance (node);

  return instance != NULL ? instance->node.type_name : NULL;
}

gboolean
inlay_expanded_node_trace_input (const InlayNode *node, guint input, InlayValueHome *home)
{
  const InlayInput *descriptor = &node->type->inputs[input];

  for (const Copy *instance = get_instance (node);; instance = instance->instance) {
    const InlayValue *value =
        inlay_entry_get_value (inlay_entry_get_map (node->state.entry, "inputs"), descriptor->name);
    const int port = instance != NULL && value->kind == INLAY_VALUE_GROUP_INPUT
                         ? inlay_node_type_find_input (&instance->group->type, value->text)
                         : -1;

    if (port < 0) {
      *home = (InlayValueHome){ instance != NULL ? instance->node.type_name : NULL,
                                inlay_node_get_name (node), descriptor };
      return value->kind != INLAY_VALUE_LINK &&
             (instance == NULL || instance->group->file->path == NULL);
    }
    descriptor = &instance->group->type.inputs[port];
    node = &instance->node;
  }
}

GStrv
inlay_document_list_group_files (const InlayDocument *self)
{
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();
  g_autoptr (InlayDocument) expanded =
      self->groups != NULL ? inlay_document_expand_all (self, NULL, NULL) : NULL;

  for (guint i = 1; self->groups != NULL && i < self->groups->files->len; i++)
    g_strv_builder_add (paths, ((const InlayGroupFile *) self->groups->files->pdata[i])->path);
  for (guint i = 0; expanded != NULL && i < inlay_document_get_n_nodes (expanded); i++) {
    const InlayNode *node = inlay_document_get_node (expanded, i);

    for (guint j = 0; j < node->type->n_inputs; j++)
      if (node->sources[j].type == INLAY_DATA_FILE && node->sources[j].text != NULL)
        g_strv_builder_add (paths, node->sources[j].text);
  }
  return g_strv_builder_end (paths);
}
