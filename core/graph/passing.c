#include "core/graph/passing.h"

#include <glib/gi18n-lib.h>

#include "core/graph/document-private.h"

static const InlayValue unset = { .kind = INLAY_VALUE_UNSET };

const InlayNodeType inlay_reroute_node = {
  .name = "reroute",
  .label = N_ ("Reroute"),
  .help = N_ ("Leads a wire through a point of your choice, and changes nothing."),
  .family = INLAY_FAMILY_MATHS,
  .inputs = &(const InlayInput){ "in", N_ ("In"), N_ ("Anything."), .type = INLAY_DATA_NUMERIC,
                                 .flags = INLAY_INPUT_SLOT },
  .n_inputs = 1,
  .outputs = &(const InlayOutput){ "out", N_ ("Out"), INLAY_DATA_NUMERIC },
  .n_outputs = 1,
};

gboolean
inlay_node_is_reroute (const InlayNode *node)
{
  return node->type == &inlay_reroute_node;
}

gboolean
inlay_node_can_be_bypassed (const InlayNode *node)
{
  return node->type != NULL && node->type->n_outputs > 0 && !inlay_node_is_reroute (node) &&
         !node->is_ports;
}

gboolean
inlay_node_is_bypassed (const InlayNode *node)
{
  return node->says_bypass && inlay_node_can_be_bypassed (node);
}

gboolean
inlay_node_is_bypassed_decal (const InlayNode *node)
{
  return inlay_node_is_bypassed (node) && node->type->group == NULL &&
         g_str_equal (node->type_name, "decal");
}

gboolean
inlay_node_hands_on (const InlayNode *node)
{
  return inlay_node_is_reroute (node) ||
         (inlay_node_is_bypassed (node) && !inlay_node_is_bypassed_decal (node));
}

/* 0 if @input could not stand in for @output. A height would convert to a displacement, but that
 * is no way to switch a displacement off. */
static guint
rate_input (const InlayNode *node, const InlayInput *input, InlayDataType output)
{
  if (input->type == output &&
      (g_str_equal (input->name, "base") || g_str_equal (input->name, "base_reflectance")))
    return 3;
  if (!inlay_value_is_wire (inlay_node_get_input (node, input->name)))
    return 0;
  if (input->type == output)
    return 2;
  return MAX (input->type, output) <= INLAY_DATA_NUMERIC &&
         inlay_data_type_converts (input->type, output);
}

const InlayInput *
inlay_node_get_through_input (const InlayNode *node)
{
  const InlayNodeType *type = node->type;
  const InlayInput *best = NULL;
  guint best_rating = 0;

  if (inlay_node_is_reroute (node))
    return inlay_reroute_node.inputs;
  if (!inlay_node_can_be_bypassed (node))
    return NULL;

  for (guint i = 0; i < type->n_inputs; i++) {
    const guint rating = rate_input (node, &type->inputs[i], type->outputs[0].type);

    if (rating > best_rating) {
      best = &type->inputs[i];
      best_rating = rating;
    }
  }
  return best;
}

static const InlayValue *
get_through_value (const InlayNode *node)
{
  const InlayInput *input = inlay_node_get_through_input (node);

  return input != NULL ? inlay_node_get_input (node, input->name) : &unset;
}

/* Each node on the way remembers the far end, so a chain takes linear time and a cycle ends. */
const InlayValue *
inlay_document_see_through (const InlayDocument *self, const InlayValue *value)
{
  g_autoptr (GSList) chain = NULL;
  InlayNode *node;

  while ((node = (InlayNode *) inlay_document_find_linked_node (self, value)) != NULL &&
         inlay_node_hands_on (node)) {
    if (node->far_end_revision == self->revision) {
      value = node->far_end;
      break;
    }
    node->far_end_revision = self->revision;
    node->far_end = &unset;
    chain = g_slist_prepend (chain, node);
    value = get_through_value (node);
  }
  for (const GSList *item = chain; item != NULL; item = item->next)
    ((InlayNode *) item->data)->far_end = value;
  return value;
}

void
inlay_document_set_bypassed (InlayDocument *self, const char *node, gboolean bypassed)
{
  const InlayNode *found = inlay_document_find_node (self, node);

  if (found == NULL || !inlay_node_can_be_bypassed (found))
    return;

  inlay_document_begin_edit (self);
  inlay_document_change_entry (self, found,
                               inlay_entry_set (found->state.entry, INLAY_KEYS ("bypass"),
                                                bypassed ? inlay_value_boolean (TRUE) : unset),
                               INLAY_CHANGE_STRUCTURE);
  inlay_document_end_edit (self);
}

static gboolean
takes_value (const InlayDocument *self, const InlayNode *user, const char *input,
             const InlayValue *value)
{
  const int index = user->type != NULL ? inlay_node_type_find_input (user->type, input) : -1;
  InlaySource source;

  return index < 0 || inlay_document_read_value (self, &user->type->inputs[index], value,
                                                 &source) != INLAY_FAULT_WRONG_TYPE;
}

void
inlay_document_dissolve_node (InlayDocument *self, const char *node)
{
  const InlayNode *found = inlay_document_find_node (self, node);

  if (found == NULL)
    return;

  const InlayValue through = *get_through_value (found);
  g_autoptr (GArray) uses = inlay_document_list_uses (self, inlay_node_get_name (found));

  inlay_document_begin_group (self);
  for (guint i = 0; i < uses->len; i++) {
    const InlayInputRef use = g_array_index (uses, InlayInputRef, i);

    if (takes_value (self, inlay_document_find_node (self, use.node), use.input, &through))
      inlay_document_set_input (self, use.node, use.input, through);
  }
  inlay_document_remove_node (self, node);
  inlay_document_end_group (self);
}

const char *
inlay_document_add_reroute (InlayDocument *self, const InlayInputRef *inputs, guint n_inputs)
{
  const char *name = inlay_document_make_node_name (self, inlay_reroute_node.name);
  g_autoptr (InlayEntry) bare = inlay_entry_new_node (name, inlay_reroute_node.name);
  const InlayValue *source =
      inlay_node_get_input (inlay_document_find_node (self, inputs[0].node), inputs[0].input);

  inlay_document_begin_edit (self);
  inlay_document_change_node (
      self, name,
      (InlayNodeState){ .entry = inlay_entry_set (bare, INLAY_KEYS ("inputs", "in"), *source) },
      INLAY_CHANGE_LAYOUT);
  for (guint i = 0; i < n_inputs; i++) {
    const InlayNode *user = inlay_document_find_node (self, inputs[i].node);

    inlay_document_change_entry (self, user,
                                 inlay_entry_set (user->state.entry,
                                                  INLAY_KEYS ("inputs", inputs[i].input),
                                                  inlay_value_link (name, NULL)),
                                 INLAY_CHANGE_LAYOUT);
  }
  inlay_document_end_edit (self);
  return name;
}
