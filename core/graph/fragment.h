/* Nodes that travel: copied within a document, or out of one and into another. */
#pragma once

#include "core/graph/document.h"

G_BEGIN_DECLS

/* The interned names of @top and then of all that feeds it, NULL-terminated. It stops at the base
 * reflectance of the decal @bottom, which may be NULL. */
GPtrArray *inlay_document_list_upstream (const InlayDocument *self, const InlayNode *top,
                                         const InlayNode *bottom);

/* Returns a document of @nodes, which is NULL-terminated, with the groups and parameters that they
 * use. Links to other nodes are left out, and every path is absolute, so that its text works
 * anywhere. */
InlayDocument *inlay_document_extract (const InlayDocument *self, const char *const *nodes);
/* Likewise for @material, whose nodes become one group. The result has an instance with the
 * material's name, and a material that this feeds. Parameters become the group's inputs. */
InlayDocument *inlay_document_extract_material (const InlayDocument *self,
                                                const InlayNode *material, GError **error);

/* Commands, as in commands.h. Each returns a table from each node's interned name to its copy's.
 * Links among the nodes become links among the copies, which have no positions yet. */

/* Adds the nodes of @fragment, and the groups and parameters that they use. One that the document
 * has already is shared if it is the same, and else renamed. Fails if a node would change its
 * meaning here, or put a group inside itself. */
GHashTable *inlay_document_merge (InlayDocument *self, const InlayDocument *fragment,
                                  GError **error);
/* The copies keep their links from other nodes. */
GHashTable *inlay_document_duplicate (InlayDocument *self, const char *const *nodes);

/* FALSE if a node of this type would put a group inside itself. */
gboolean inlay_document_can_hold (const InlayDocument *self, const char *type);

/* Removes the groups that no node leads to, and returns how many there were. */
guint inlay_document_remove_unused_groups (InlayDocument *self);

G_END_DECLS
