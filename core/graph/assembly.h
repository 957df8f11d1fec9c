/* Building a graph in code, from the leaves up. */
#pragma once

#include "core/graph/commands.h"

G_BEGIN_DECLS

typedef struct {
  const char *input;
  InlayValue value;
} InlayAssignment;

/* Adds a node of the built-in @type, named as by inlay_document_add_node(), and returns a link to
 * its first output. The last of @inputs has no name. */
InlayValue inlay_document_assemble (InlayDocument *self, const char *type, const char *name,
                                    const InlayAssignment *inputs);

/* INLAY_ASSEMBLE (document, "type", "name", { "input", value }, ...) */
#define INLAY_ASSEMBLE(document, type, name, ...)                                                  \
  inlay_document_assemble (document, type, name, (const InlayAssignment[]){ __VA_ARGS__, { 0 } })

G_END_DECLS
