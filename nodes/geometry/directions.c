#include "nodes/geometry/tangents.h"
#include "nodes/node.h"

enum {
  TANGENT,
  BITANGENT,
  VIEW
};

static const InlayOutput outputs[] = {
  [TANGENT] = { "tangent", N_ ("Tangent"), INLAY_DATA_VECTOR },
  [BITANGENT] = { "bitangent", N_ ("Bitangent"), INLAY_DATA_VECTOR },
  [VIEW] = { "view", N_ ("View"), INLAY_DATA_VECTOR },
};

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;

  if (output == VIEW) {
    *result = inlay_term_numbers (INLAY_DATA_VECTOR, inlay_ir3_input (b, INLAY_POINT_VIEW));
    return;
  }

  const InlaySpace space = inlay_slot_lower (node, node->context.space, INLAY_DATA_SPACE).space;

  *result = inlay_term_numbers (INLAY_DATA_VECTOR, inlay_space_direction (b, &space, output));
}

const InlayNodeType inlay_directions_node = {
  .name = "directions",
  .label = N_ ("Directions"),
  .help = N_ ("Unit vectors in the object’s space: where the texture space’s u grows, where its v "
              "does, and towards the viewer."),
  .keywords = N_ ("tangent bitangent view camera eye geometry"),
  .family = INLAY_FAMILY_SPACE,
  INLAY_OUTPUTS (outputs),
  .lower = lower,
};
