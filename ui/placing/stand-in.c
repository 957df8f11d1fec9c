#include "ui/placing/stand-in.h"

#include "core/graph/commands.h"
#include "core/graph/expansion.h"
#include "core/graph/group-commands.h"
#include "core/graph/inside.h"
#include "core/placing/placing.h"
#include "ui/placing/stack.h"
#include "ui/session/edits.h"

/* Tiles and turns, between a decal and its projection. */
#define MAX_DERIVATIONS 16

/* NULL unless the document has groups and @root is a node that means something. */
static InlayDocument *
expand (const InlayDocument *document, const char *root)
{
  const InlayNode *node = inlay_document_find_node (document, root);
  guint output = 0;

  if (node == NULL || inlay_node_get_node_type (node) == NULL || inlay_node_is_material (node))
    return NULL;

  g_autoptr (InlayDocument) expanded = inlay_document_expand (document, &node, &output, NULL, NULL);

  return expanded != document ? g_steal_pointer (&expanded) : NULL;
}

static const char *
get_path (const InlayNode *node)
{
  g_autofree char *path = inlay_expanded_node_get_path (node);

  return g_intern_string (path);
}

static gboolean
has_form (const InlayNode *node)
{
  return inlay_node_get_node_type (node)->form != INLAY_FORM_NONE;
}

/* @node itself, or the space with a form that its own comes from; or NULL. */
static const InlayNode *
follow_spaces (const InlayDocument *expanded, const InlayNode *node)
{
  for (guint i = 0; node != NULL && !has_form (node) && i < MAX_DERIVATIONS; i++) {
    const InlayNodeType *type = inlay_node_get_node_type (node);
    InlaySource source = { 0 };

    for (guint j = 0; j < type->n_inputs && source.node == NULL; j++)
      if (type->inputs[j].type == INLAY_DATA_SPACE)
        inlay_document_resolve_input (expanded, node, j, &source);
    node = source.node;
  }
  return node != NULL && has_form (node) ? node : NULL;
}

static gboolean
is_asked_about (const InlaySpaceQuery *query, const InlayNode *node)
{
  if (inlay_node_get_name (inlay_expanded_node_get_instance (node)) != query->root)
    return FALSE;
  if (query->group != NULL)
    return inlay_expanded_node_get_group_name (node) == query->group &&
           inlay_node_get_name (node) == query->node;
  return inlay_node_is_decal (node) || has_form (node);
}

/* An expansion lists the nodes nearest to its root first, so the topmost decal wins. */
const char *
inlay_find_space_path (const InlayDocument *document, const InlaySpaceQuery *query)
{
  g_autoptr (InlayDocument) expanded = expand (document, query->root);
  const InlayNode *found = NULL;

  for (guint i = 0; expanded != NULL && i < inlay_document_get_n_nodes (expanded); i++) {
    const InlayNode *node = inlay_document_get_node (expanded, i);
    const InlayNode *space = is_asked_about (query, node) ? follow_spaces (expanded, node) : NULL;

    if (space != NULL && (found == NULL || get_path (node) == query->clicked))
      found = space;
  }
  return found != NULL ? get_path (found) : NULL;
}

static const InlayNode *
find_space (const InlayDocument *expanded, const char *path)
{
  for (guint i = 0; expanded != NULL && i < inlay_document_get_n_nodes (expanded); i++) {
    const InlayNode *node = inlay_document_get_node (expanded, i);

    if (has_form (node) && get_path (node) == path)
      return node;
  }
  return NULL;
}

/* INLAY_VALUE_UNSET if it is empty or linked. */
static InlayValue
read_input (const InlayDocument *document, const InlayNode *node, guint index)
{
  const InlayInput *input = &inlay_node_get_node_type (node)->inputs[index];
  InlaySource source;

  inlay_document_resolve_input (document, node, index, &source);
  return source.kind == INLAY_SOURCE_VALUE ? inlay_source_to_value (&source, input, input->type)
                                           : (InlayValue){ .kind = INLAY_VALUE_UNSET };
}

InlayDocument *
inlay_copy_space (const InlayDocument *expanded, const InlayNode *space)
{
  const InlayNodeType *type = inlay_node_get_node_type (space);
  InlayDocument *document = inlay_document_new (inlay_document_get_registry (expanded));
  const char *name = inlay_document_add_node (document, type, inlay_node_get_name (space));

  for (guint i = 0; i < type->n_inputs; i++)
    inlay_document_set_input (document, name, type->inputs[i].name,
                              read_input (expanded, space, i));
  return document;
}

InlayStandIn *
inlay_stand_in_new (const InlayDocument *document, const InlaySpaceQuery *query, const char *path)
{
  g_autoptr (InlayDocument) expanded = expand (document, query->root);
  const InlayNode *space = find_space (expanded, path);

  if (space == NULL || !inlay_placing_read (&(InlayPlacing){ 0 }, expanded, space))
    return NULL;

  InlayStandIn *self = g_new (InlayStandIn, 1);
  InlayDocument *copy = inlay_copy_space (expanded, space);

  *self = (InlayStandIn){ copy, inlay_node_get_name (inlay_document_get_node (copy, 0)), *query,
                          path, inlay_document_copy (copy) };
  return self;
}

void
inlay_stand_in_free (InlayStandIn *self)
{
  g_object_unref (self->document);
  g_object_unref (self->unedited);
  g_free (self);
}

/* One number may serve for both sides of a size, and then follows the side that has changed. */
static InlayValue
suit_value (InlayValue value, InlayValue old, InlayDataType type)
{
  if (type != INLAY_DATA_FLOAT || value.n_numbers != 2)
    return value;
  return inlay_value_number (value.numbers[value.numbers[0] == old.numbers[0]]);
}

static gboolean
find_home (const InlayStandIn *self, const InlayDocument *document, guint input,
           InlayValueHome *home)
{
  g_autoptr (InlayDocument) expanded = expand (document, self->query.root);
  const InlayNode *space = find_space (expanded, self->path);

  return space != NULL && inlay_expanded_node_trace_input (space, input, home);
}

/* Each turn makes it an input of one more of the groups around it. */
static gboolean
write_input (const InlayStandIn *self, InlayDocument *document, guint input, InlayValue value,
             InlayValue old)
{
  InlayValueHome home;

  while (find_home (self, document, input, &home)) {
    g_autoptr (InlayDocument) graph = home.group != NULL
                                          ? inlay_document_enter_group (document, home.group, NULL)
                                          : g_object_ref (document);
    InlayParameter parameter;

    if (graph == NULL)
      return FALSE;

    const gboolean is_bound = inlay_find_bound_parameter (
        graph, inlay_node_get_input (inlay_document_find_node (graph, home.node), home.input->name),
        &parameter);

    if (is_bound || home.group == NULL || home.group == self->query.group) {
      inlay_edit_input (graph, home.node, home.input->name,
                        suit_value (value, old, is_bound ? parameter.type : home.input->type));
      return TRUE;
    }
    if (!inlay_document_expose_port (graph, INLAY_PORT_INPUT, home.node, home.input->name, NULL))
      return FALSE;
  }
  return FALSE;
}

gboolean
inlay_stand_in_write_back (const InlayStandIn *self, InlayDocument *document)
{
  const InlayNode *edited = inlay_document_get_node (self->document, 0);
  guint n_changed = 0, n_written = 0;

  inlay_document_begin_group (document);
  for (guint i = 0; i < inlay_node_get_node_type (edited)->n_inputs; i++) {
    const InlayValue value = read_input (self->document, edited, i);
    const InlayValue old =
        read_input (self->unedited, inlay_document_get_node (self->unedited, 0), i);

    if (inlay_value_equal (&value, &old))
      continue;
    n_changed++;
    n_written += write_input (self, document, i, value, old);
  }
  inlay_document_end_group (document);
  return n_changed == 0 || n_written > 0;
}
