/* The inside of a group, as a document that can be edited. */
#pragma once

#include "core/graph/document.h"

G_BEGIN_DECLS

/* Two nodes that stand for the group's own ports. The first has an output for each of the group's
 * inputs, and its inputs are their defaults. A link from it is an INLAY_VALUE_GROUP_INPUT. The
 * second's inputs are the group's outputs. They can be moved, but not renamed or removed. */
#define INLAY_GROUP_INPUTS "<inputs>"
#define INLAY_GROUP_OUTPUTS "<outputs>"

/* Returns a document whose nodes are those of the group called @name. It follows @self, takes every
 * command, and makes each an edit of @self, whose undo history and parameters it shares. It is
 * never saved or checked. Fails for a group that is linked from another file. */
InlayDocument *inlay_document_enter_group (InlayDocument *self, const char *name, GError **error);

/* The document that @self is inside of, or @self. */
InlayDocument *inlay_document_get_whole (const InlayDocument *self);
/* Interned. NULL unless @self is the inside of a group that still exists. */
const char *inlay_document_get_group_name (const InlayDocument *self);

/* Findings name a node in a group as "GROUP/NODE". Returns the node of @self that @path means, or
 * NULL. @path may be NULL. */
const InlayNode *inlay_document_find_node_by_path (const InlayDocument *self, const char *path);
/* The interned name of the group that @path leads into, or NULL. */
const char *inlay_document_find_group_by_path (const InlayDocument *self, const char *path);

/* Whether it is one of the two above. */
gboolean inlay_node_is_ports (const InlayNode *node);

/* Whether @value is drawn as a wire. */
static inline gboolean
inlay_value_is_wire (const InlayValue *value)
{
  return value->kind == INLAY_VALUE_LINK || value->kind == INLAY_VALUE_GROUP_INPUT;
}

G_END_DECLS
