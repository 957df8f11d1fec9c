/* What the canvas does to a document. Each is one undo step, and leaves the diagram to be updated
 * afterwards. */
#pragma once

#include "ui/canvas/diagram.h"
#include "ui/canvas/search.h"

G_BEGIN_DECLS

void canvas_edit_move_node (InlayDocument *document, const char *name, CanvasPoint position);
void canvas_edit_shift_card (InlayDocument *document, const CanvasCard *card, CanvasPoint offset);
/* A frame takes along what it holds. */
void canvas_edit_move_selection (InlayDocument *document, const CanvasDiagram *diagram,
                                 CanvasPoint offset);
/* With @reconnect, what fed a node then feeds its users. That is always so for a reroute. */
void canvas_edit_delete_selection (InlayDocument *document, const CanvasDiagram *diagram,
                                   gboolean reconnect);
/* Bypasses the selected nodes, or brings them back if all are bypassed. */
void canvas_edit_toggle_bypass (InlayDocument *document, const CanvasDiagram *diagram);
/* Returns the instance's interned name. */
const char *canvas_edit_group_selection (InlayDocument *document, const CanvasDiagram *diagram,
                                         GError **error);
/* Lays out the selected nodes afresh, or else all. Frames follow. */
void canvas_edit_arrange (InlayDocument *document, const CanvasDiagram *diagram,
                          gboolean only_selected);

/* These return the name of the note's card. The frame goes round the selection, else at @point. */
const char *canvas_edit_put_note (InlayDocument *document, InlayNote note, CanvasBox box);
const char *canvas_edit_add_frame (InlayDocument *document, const CanvasDiagram *diagram,
                                   CanvasPoint point);

/* Adds a node with its header at @point. With an @end, links it too, and puts that socket at
 * @point. It steps aside if that would cover a card. Returns its interned name. */
const char *canvas_edit_add_node (InlayDocument *document, const CanvasDiagram *diagram,
                                  const InlayNodeType *type, CanvasPoint point,
                                  const CanvasLooseEnd *end);
/* Default lengths suit an object a few metres across. On one that is much smaller, by @factor,
 * this scales those of a new node to match. */
void canvas_edit_suit_lengths (InlayDocument *document, const char *node, double factor);

/* Adds an image node for each of @paths, which are absolute, in a column from @point. Returns their
 * interned names. */
GPtrArray *canvas_edit_add_images (InlayDocument *document, const char *const *paths,
                                   CanvasPoint point);

/* Where new nodes stand between others that are too close, moves all that lies after them to the
 * right, and places them again. It is part of the last undo step. */
void canvas_edit_make_room (InlayDocument *document, const CanvasDiagram *diagram);
/* Writes the automatic positions into the layout, as part of the last undo step rather than one of
 * its own. Placement depends on the graph, so this is what keeps an edited graph as it was left. */
void canvas_edit_pin_positions (InlayDocument *document, const CanvasDiagram *diagram);

G_END_DECLS
