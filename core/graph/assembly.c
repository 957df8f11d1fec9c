#include "core/graph/assembly.h"

InlayValue
inlay_document_assemble (InlayDocument *self, const char *type, const char *name,
                         const InlayAssignment *inputs)
{
  const InlayRegistry *registry = inlay_document_get_registry (self);
  const char *node = inlay_document_add_node (self, inlay_registry_find (registry, type), name);

  for (const InlayAssignment *at = inputs; at->input != NULL; at++)
    inlay_document_set_input (self, node, at->input, at->value);
  return inlay_value_link (node, NULL);
}
