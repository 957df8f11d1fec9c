/* Puts each group's nodes in the place of its instances, so that the compiler never meets one. */
#pragma once

#include "core/graph/document.h"

G_BEGIN_DECLS

/* The most that groups may come to, counting each instance, its nodes, its inputs and its outputs.
 */
#define INLAY_MAX_EXPANSION 250000

typedef void (*InlayLowerFunc) (InlayLowering *node, guint output, InlayTerm *result);

/* Returns a document of @node's @output and all that feeds it, and points those two at their
 * counterparts there. It must not outlive @self, and is only for resolving inputs: its names
 * repeat. Where a group's input or output converts, a node of one input stays, and @lower_port
 * lowers it. A document without groups is its own expansion. Fails past INLAY_MAX_EXPANSION. */
InlayDocument *inlay_document_expand (const InlayDocument *self, const InlayNode **node,
                                      guint *output, InlayLowerFunc lower_port, GError **error);

/* For a @node of an expansion that came from a group: the outermost instance that it stands in. */
const InlayNode *inlay_expanded_node_get_instance (const InlayNode *node);

/* The absolute paths of the files that the document's groups read: linked files, and images. */
GStrv inlay_document_list_group_files (const InlayDocument *self);

/* Those, and every other file that it names. Some may come twice. */
GStrv inlay_document_list_files (const InlayDocument *self);

G_END_DECLS
