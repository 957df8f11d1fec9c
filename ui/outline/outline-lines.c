#include "ui/outline/outline-lines.h"

#include <glib/gi18n-lib.h>

#include "core/graph/finding.h"
#include "core/graph/inside.h"
#include "core/graph/passing.h"
#include "ui/common/label.h"

/* NULL unless that input of those set is linked to a node. */
static const InlayNode *
get_feeder (const InlayDocument *graph, const InlayNode *node, guint index)
{
  const InlayValue *value = inlay_node_get_set_input (node, index, NULL);

  return value->kind == INLAY_VALUE_LINK ? inlay_document_find_node (graph, value->text) : NULL;
}

/* It has its own stack, since a chain may be of any length. */
static void
list_tree (const InlayDocument *graph, const InlayNode *head, GHashTable *listed, GArray *lines)
{
  g_autoptr (GArray) stack = g_array_new (FALSE, FALSE, sizeof (InlayOutlineLine));

  g_array_append_vals (stack, (&(InlayOutlineLine){ inlay_node_get_name (head), 0 }), 1);
  while (stack->len > 0) {
    const InlayOutlineLine line = g_array_index (stack, InlayOutlineLine, stack->len - 1);
    const InlayNode *node = inlay_document_find_node (graph, line.node);

    g_array_set_size (stack, stack->len - 1);
    if (!g_hash_table_add (listed, (gpointer) node))
      continue;

    g_array_append_val (lines, line);
    for (guint i = inlay_node_get_n_set_inputs (node); i-- > 0;) {
      const InlayNode *feeder = get_feeder (graph, node, i);

      if (feeder != NULL)
        g_array_append_vals (
            stack, (&(InlayOutlineLine){ inlay_node_get_name (feeder), line.depth + 1 }), 1);
    }
  }
}

GArray *
inlay_outline_list_lines (const InlayDocument *graph)
{
  const guint n_nodes = inlay_document_get_n_nodes (graph);
  g_autoptr (GHashTable) used = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) listed = g_hash_table_new (NULL, NULL);
  GArray *lines = g_array_new (FALSE, FALSE, sizeof (InlayOutlineLine));

  for (guint i = 0; i < n_nodes; i++)
    for (guint j = 0; j < inlay_node_get_n_set_inputs (inlay_document_get_node (graph, i)); j++)
      g_hash_table_add (used, (gpointer) get_feeder (graph, inlay_document_get_node (graph, i), j));

  /* Materials, then whatever else feeds nothing, then what is left, which is on cycles. */
  for (guint round = 0; round < 3; round++) {
    for (guint i = 0; i < n_nodes; i++) {
      const InlayNode *node = inlay_document_get_node (graph, i);
      const gboolean heads = round == 0
                                 ? inlay_node_is_material (node) || inlay_node_is_ports (node)
                                 : round == 2 || !g_hash_table_contains (used, node);

      if (heads && !g_hash_table_contains (listed, node))
        list_tree (graph, node, listed, lines);
    }
  }
  return lines;
}

char *
inlay_outline_name_node (const InlayNode *node)
{
  const InlayNodeType *type = inlay_node_get_node_type (node);

  if (inlay_node_is_ports (node))
    return g_strdup (_ (type->label));
  /* Translators: a node's name, and its type. */
  return g_strdup_printf (inlay_node_is_bypassed (node) ? _ ("%s (%s, bypassed)") : _ ("%s (%s)"),
                          inlay_node_get_name (node),
                          type != NULL ? _ (type->label) : inlay_node_get_type_name (node));
}

static void
describe_input (GString *text, const InlayNode *node, guint index)
{
  const InlayNodeType *type = inlay_node_get_node_type (node);
  const char *name;
  const InlayValue *value = inlay_node_get_set_input (node, index, &name);
  const int input = type != NULL ? inlay_node_type_find_input (type, name) : -1;

  if (!inlay_value_is_wire (value))
    return;

  g_autofree char *source = g_strjoin (".", value->text, value->output, NULL);

  g_string_append (text, text->len > 0 ? "\n" : "");
  g_string_append_printf (
      text,
      /* Translators: an input, and what is linked to it. */
      value->kind == INLAY_VALUE_LINK ? _ ("%s from %s") : _ ("%s from the group’s input %s"),
      input >= 0 ? inlay_get_label (type->inputs[input].label, name) : name, source);
}

char *
inlay_outline_describe_node (const InlayDocument *graph, const InlayNode *node,
                             const GPtrArray *findings)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < inlay_node_get_n_set_inputs (node); i++)
    describe_input (text, node, i);
  for (guint i = 0; findings != NULL && i < findings->len; i++) {
    const InlayFinding *finding = findings->pdata[i];

    if (inlay_document_find_node_by_path (graph, finding->node) == node)
      g_string_append_printf (text, "%s⚠ %s", text->len > 0 ? "\n" : "", finding->message);
  }
  return g_string_free (text, FALSE);
}
