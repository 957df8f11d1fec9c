#include "nodes/nodes.h"

#include "nodes/node.h"

#define ADDRESS(name) &inlay_##name##_node,

const InlayRegistry *
inlay_nodes_get_registry (void)
{
  static const InlayNodeType *const types[] = { INLAY_NODES (ADDRESS) };
  static const InlayRegistry registry = { types, G_N_ELEMENTS (types) };

  return &registry;
}
