#include "nodes/space/derived.h"

/* A document that is being edited may hold a cycle. */
#define LONGEST_CHAIN 256

InlayLowering
inlay_space_enter (const InlayLowering *node)
{
  InlayLowering inside = *node;

  inside.context.space =
      inlay_input_slot (node, INLAY_PARENT_SPACE, &node->context, node->context.space);
  return inside;
}

/* Whether the space in @visit's @input is @maker's, or derives from it. */
static gboolean
comes_from (InlayLowering visit, guint input, const InlayNode *maker)
{
  for (guint i = 0; i < LONGEST_CHAIN && visit.node != NULL; i++) {
    visit.node = inlay_input_get_link (&visit, input);
    if (visit.node == NULL || visit.node == maker)
      return visit.node == maker;
    if (inlay_node_type_find_input (inlay_node_get_node_type (visit.node), "space") !=
        INLAY_PARENT_SPACE)
      break;
    input = INLAY_PARENT_SPACE;
  }
  return FALSE;
}

InlayLowering
inlay_space_step_outside (const InlayLowering *node)
{
  InlayLowering outside = *node;

  for (const InlaySlot *slot = node->context.space; slot != NULL;) {
    guint input;
    const InlayLowering owner = inlay_slot_visit (node, slot, &input);

    slot = owner.context.space;
    if (comes_from (owner, input, node->node))
      outside.context.space = slot;
  }
  return outside;
}

InlayPlanar
inlay_space_get_uv (const InlaySpace *space)
{
  return (InlayPlanar){ space->u, space->v };
}

InlayTerm
inlay_space_with_uv (InlaySpace space, InlayPlanar uv)
{
  space.u = uv.x;
  space.v = uv.y;
  return (InlayTerm){ INLAY_DATA_SPACE, .space = space };
}
