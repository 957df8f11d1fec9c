/* A depth-first search along the links, with its own stack because a chain may be any length. */
#include <glib/gi18n-lib.h>

#include "core/check/rules.h"
#include "core/graph/suggestion.h"

#define FINISHED G_MAXUINT

typedef struct {
  const InlayNode *node;
  guint next_input;
} Visit;

/* A stretch of the stack. It leads upstream, and its top is fed by its bottom. */
typedef struct {
  const Visit *bottom;
  const Visit *top;
} Loop;

static char *
name_member (guint index, gconstpointer data)
{
  const Loop *loop = data;

  return g_strdup (inlay_node_get_name ((index == 0 ? loop->bottom : loop->top + 1 - index)->node));
}

static void
report_cycle (const InlayCheck *check, const GArray *stack, guint start)
{
  const Visit *top = &g_array_index (stack, Visit, stack->len - 1);
  const InlayEntry *link = top->node->inputs->children[top->next_input - 1];
  const InlayReporter reporter = { check->findings, inlay_node_get_name (top->node), link->key };
  g_autofree char *loop = inlay_name_loop (stack->len - start, name_member,
                                           &(Loop){ &g_array_index (stack, Visit, start), top });

  inlay_report (&reporter, INLAY_FINDING_CYCLE, link,
                _ ("These nodes feed each other in a cycle: %s. Remove one of its links."), loop);
}

/* Moves @visit on to the next node that feeds it. Returns NULL when there are no more. */
static const InlayNode *
next_feeder (const InlayDocument *document, Visit *visit)
{
  while (visit->next_input < inlay_node_get_n_set_inputs (visit->node)) {
    const InlayNode *feeder = inlay_document_find_linked_node (
        document, inlay_node_get_set_input (visit->node, visit->next_input++, NULL));

    if (feeder != NULL)
      return feeder;
  }
  return NULL;
}

/* A node's mark is its height on the stack, from 1, or FINISHED once it has left it. */
static void
search_from (const InlayCheck *check, const InlayNode *node, GArray *stack)
{
  do {
    if (node == NULL) {
      ((InlayNode *) g_array_index (stack, Visit, stack->len - 1).node)->mark = FINISHED;
      g_array_set_size (stack, stack->len - 1);
    } else if (node->mark == 0) {
      g_array_append_vals (stack, &(Visit){ .node = node }, 1);
      ((InlayNode *) node)->mark = stack->len;
    } else if (node->mark != FINISHED) {
      report_cycle (check, stack, node->mark - 1);
    }

    if (stack->len > 0)
      node = next_feeder (check->document, &g_array_index (stack, Visit, stack->len - 1));
  } while (stack->len > 0);
}

gboolean
inlay_check_cycles (const InlayCheck *check)
{
  g_autoptr (GArray) stack = g_array_new (FALSE, FALSE, sizeof (Visit));
  guint n_findings = check->findings->len;

  inlay_document_clear_marks (check->document);
  for (guint i = 0; i < inlay_document_get_n_nodes (check->document); i++)
    search_from (check, inlay_document_get_node (check->document, i), stack);
  return check->findings->len == n_findings;
}
