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

/* The next three take any @node that has inputs, whether or not it is of an expansion. */

/* The instances that it stands in, from the outermost, and then its name: "sign/label/decal". */
char *inlay_expanded_node_get_path (const InlayNode *node);
/* The interned name of the group whose node it is, or NULL. */
const char *inlay_expanded_node_get_group_name (const InlayNode *node);

/* Where a value is written. The names are interned. */
typedef struct {
  /* NULL for one of the document's own nodes. */
  const char *group;
  const char *node;
  const InlayInput *input;
} InlayValueHome;

/* Follows @input, an index, outwards through the inputs of groups. Returns FALSE if it ends at a
 * link, or in another file. */
gboolean inlay_expanded_node_trace_input (const InlayNode *node, guint input, InlayValueHome *home);

/* The absolute paths of the files that the document's groups read: linked files, and images. */
GStrv inlay_document_list_group_files (const InlayDocument *self);

/* Those, and every other file that it names. Some may come twice. */
GStrv inlay_document_list_files (const InlayDocument *self);

G_END_DECLS
