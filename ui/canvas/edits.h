/* What the canvas does to a document. Each is one undo step, and leaves the diagram to be updated
 * afterwards. */
#pragma once

#include "ui/canvas/diagram.h"
#include "ui/canvas/search.h"

G_BEGIN_DECLS

void canvas_edit_move_selection (InlayDocument *document, const CanvasDiagram *diagram,
                                 CanvasPoint offset);
void canvas_edit_delete_selection (InlayDocument *document, const CanvasDiagram *diagram);

/* Copies keep the originals' inputs, except that links among the originals become links among the
 * copies. Returns the copies' interned names, the active node's last. */
GPtrArray *canvas_edit_duplicate_selection (InlayDocument *document, const CanvasDiagram *diagram);

/* Unlinks each wire that @stroke, of CanvasPoint, crosses. */
void canvas_edit_cut_wires (InlayDocument *document, const CanvasDiagram *diagram,
                            const GArray *stroke);

/* Adds a node with its header at @point. With an @end, links it too, and puts that socket at
 * @point. It steps aside if that would cover a card. Returns its interned name. */
const char *canvas_edit_add_node (InlayDocument *document, const CanvasDiagram *diagram,
                                  const InlayNodeType *type, CanvasPoint point,
                                  const CanvasLooseEnd *end);

/* Adds an image node for each of @paths, which are absolute, in a column from @point. Returns their
 * interned names. */
GPtrArray *canvas_edit_add_images (InlayDocument *document, const char *const *paths,
                                   CanvasPoint point);

/* Writes the automatic positions into the layout, as part of the last undo step rather than one of
 * its own. Placement depends on the graph, so this is what keeps an edited graph as it was left. */
void canvas_edit_pin_positions (InlayDocument *document, const CanvasDiagram *diagram);

G_END_DECLS
