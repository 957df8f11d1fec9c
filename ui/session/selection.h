/* The node that a document's panels agree is selected. Any of them may read it, set it and follow
 * it; none needs to know another.
 *
 * Signals:
 *   changed (): the node or its graph is another.
 */
#pragma once

#include "core/graph/document.h"

G_BEGIN_DECLS

#define INLAY_TYPE_SELECTION (inlay_selection_get_type ())
G_DECLARE_FINAL_TYPE (InlaySelection, inlay_selection, INLAY, SELECTION, GObject)

InlaySelection *inlay_selection_new (void);

/* The document that holds the node: the open one, or that of a group which has been entered. */
InlayDocument *inlay_selection_get_graph (InlaySelection *self);
/* An interned name, or NULL if nothing is selected. */
const char *inlay_selection_get_node (InlaySelection *self);

/* Keeps a reference to @graph. @node may be NULL. */
void inlay_selection_set (InlaySelection *self, InlayDocument *graph, const char *node);

G_END_DECLS
