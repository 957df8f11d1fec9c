/* Handles for a texture space inside a group. Its inputs come from several places, and differ from
 * one instance to the next, so the handles work on a stand-in: a plain space with the same values,
 * in a document of its own. What they change there is then written back. */
#pragma once

#include "core/graph/document.h"

G_BEGIN_DECLS

/* Paths are those of inlay_expanded_node_get_path(). All these names are interned. */
typedef struct {
  /* One of the document's own nodes, which the space feeds or stands in. */
  const char *root;
  /* The path of the decal to prefer, or NULL. */
  const char *clicked;
  /* The group that has been entered, and the node that is selected there; or both NULL. */
  const char *group;
  const char *node;
} InlaySpaceQuery;

/* The path of the space that places what @query describes, or NULL. It may be outside any group. */
const char *inlay_find_space_path (const InlayDocument *document, const InlaySpaceQuery *query);

/* A document that holds only a plain space like @space, which is a node of @expanded, and of the
 * same name. Linked inputs have their defaults. */
InlayDocument *inlay_copy_space (const InlayDocument *expanded, const InlayNode *space);

typedef struct {
  InlayDocument *document;
  /* Its one node. */
  const char *name;

  /* Private. */
  InlaySpaceQuery query;
  const char *path;
  InlayDocument *unedited;
} InlayStandIn;

/* NULL if the space at @path is placed by a link. */
InlayStandIn *inlay_stand_in_new (const InlayDocument *document, const InlaySpaceQuery *query,
                                  const char *path);
void inlay_stand_in_free (InlayStandIn *self);

/* Makes the stand-in's edits in @document, as one undo step. From outside a group they change that
 * instance alone, and the group gains the inputs that this takes. Inside, they change its nodes.
 * Returns FALSE if none could be made, as in a linked group that lacks those inputs. */
gboolean inlay_stand_in_write_back (const InlayStandIn *self, InlayDocument *document);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InlayStandIn, inlay_stand_in_free)

G_END_DECLS
