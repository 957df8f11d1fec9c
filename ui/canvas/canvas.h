/* The node graph's view and editor: one widget that draws every card and wire itself.
 *
 * The canvas follows its document's "changed" signal, and edits it only through commands.
 *
 * Properties: "hides-thumbnails" and "hides-minimap".
 *
 * Signals:
 *   "selection-changed" ()            the selected nodes, the active one or the graph changed
 *   "message" (const char *text)      plain text for the user, such as why a link was refused
 */
#pragma once

#include "core/assets/assets.h"
#include "core/graph/document.h"

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define INLAY_TYPE_CANVAS (inlay_canvas_get_type ())
G_DECLARE_FINAL_TYPE (InlayCanvas, inlay_canvas, INLAY, CANVAS, GtkWidget)

GtkWidget *inlay_canvas_new (void);

/* Lays out a document that is about to be shown, which is most of the cost of showing a large one.
 * It may be called on whichever thread has @document to itself. */
void inlay_canvas_prepare (InlayDocument *document);

/* Shows @document, which may be NULL, with nothing selected and the whole graph in view.
 * The canvas keeps a reference. */
void inlay_canvas_set_document (InlayCanvas *self, InlayDocument *document);

/* Where thumbnails get their images from. Without it, the canvas shows none. */
void inlay_canvas_set_assets (InlayCanvas *self, InlayAssets *assets);
/* The diagonal of what the material is shown on, which thumbnails and new nodes' lengths follow. */
void inlay_canvas_set_object_size (InlayCanvas *self, double metres);
/* Whether the thumbnails that have been in view are up to date. */
gboolean inlay_canvas_is_settled (InlayCanvas *self);

/* What is on show: the document, or the inside of a group that has been entered. The names below
 * are those of its nodes. */
InlayDocument *inlay_canvas_get_graph (InlayCanvas *self);
/* Leaves groups until @graph is on show, or the whole document is. */
void inlay_canvas_return_to (InlayCanvas *self, InlayDocument *graph);
/* Selects the node that a finding names, entering its group if it is in one. */
void inlay_canvas_jump_to (InlayCanvas *self, const char *path);

/* Marks the nodes that @findings (of InlayFinding, or NULL for none) name. The canvas keeps
 * a reference. */
void inlay_canvas_set_findings (InlayCanvas *self, GPtrArray *findings);

/* The interned name of the node that was selected last, or NULL if nothing is selected. */
const char *inlay_canvas_get_active_node (InlayCanvas *self);

/* Selects @node alone and scrolls it into view. NULL or an unknown name selects nothing. */
void inlay_canvas_select_node (InlayCanvas *self, const char *node);

/* Brings the whole graph into view. */
void inlay_canvas_fit (InlayCanvas *self);

/* Offers the node types to add, at the pointer or else in the middle of the view. */
void inlay_canvas_open_search (InlayCanvas *self);

/* Where things are, in the widget's coordinates, which may be out of view. Each returns FALSE
 * if the canvas shows no such thing. */

/* The middle of the header, by which the node can be clicked and dragged. */
gboolean inlay_canvas_get_node_position (InlayCanvas *self, const char *node,
                                         graphene_point_t *position);
/* The middle of a socket. */
gboolean inlay_canvas_get_input_position (InlayCanvas *self, const char *node, const char *input,
                                          graphene_point_t *position);
gboolean inlay_canvas_get_output_position (InlayCanvas *self, const char *node, const char *output,
                                           graphene_point_t *position);

G_END_DECLS
