/* Nodes that nothing needs. A link counts even if it is wrong, since that has its own finding. */
#include <glib/gi18n-lib.h>

#include "core/check/rules.h"
#include "core/graph/groups.h"

/* Every node that is used, in the order of finding them. Each is marked. */
typedef struct {
  const InlayDocument *document;
  GPtrArray *queue;
} Used;

static void
use (const Used *used, const InlayNode *node)
{
  if (node == NULL || node->mark != 0)
    return;
  ((InlayNode *) node)->mark = 1;
  g_ptr_array_add (used->queue, (gpointer) node);
}

static void
use_roots (const Used *used)
{
  const InlayGroup *group = used->document->group;

  for (guint i = 0; group != NULL && i < group->output_values->len; i++) {
    const InlayEntry *value = group->output_values->pdata[i];

    if (value != NULL)
      use (used, inlay_document_find_linked_node (used->document, &value->value));
  }
  for (guint i = 0; i < inlay_document_get_n_nodes (used->document); i++) {
    const InlayNode *node = inlay_document_get_node (used->document, i);

    /* A node of an unknown type may be meant for a material. */
    if (node->type == NULL || inlay_node_is_material (node))
      use (used, node);
  }
}

static void
use_feeders (const Used *used)
{
  for (guint next = 0; next < used->queue->len; next++) {
    const InlayNode *node = used->queue->pdata[next];

    for (guint i = 0; i < inlay_node_get_n_set_inputs (node); i++)
      use (used, inlay_document_find_linked_node (used->document,
                                                  inlay_node_get_set_input (node, i, NULL)));
  }
}

void
inlay_check_unused (const InlayCheck *check, guint first)
{
  const InlayDocument *document = check->document;
  g_autoptr (GPtrArray) queue = g_ptr_array_new ();
  const Used used = { document, queue };

  if (document->group == NULL && inlay_document_get_first_material (document) == NULL)
    return;

  inlay_document_clear_marks (document);
  use_roots (&used);
  use_feeders (&used);
  for (guint i = first; i < check->findings->len; i++)
    use (&used, inlay_document_find_node (
                    document, ((const InlayFinding *) check->findings->pdata[i])->node));

  for (guint i = 0; i < inlay_document_get_n_nodes (document); i++) {
    const InlayNode *node = inlay_document_get_node (document, i);
    const InlayReporter reporter = { check->findings, inlay_node_get_name (node), NULL };

    if (node->mark == 0)
      inlay_report (&reporter, INLAY_FINDING_UNUSED_NODE, node->state.entry, "%s",
                    document->group != NULL
                        ? _ ("It feeds none of the group’s outputs. Link it, or delete it.")
                        : _ ("It feeds no material, so it has no effect. Link it, or delete it."));
  }
}
