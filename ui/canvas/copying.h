/* Copying what is selected: as text, which is an .inlay document, or in place. Each edit is one
 * undo step, and returns the interned names of the new cards. */
#pragma once

#include "ui/canvas/diagram.h"

G_BEGIN_DECLS

char *canvas_copy_selection (const InlayDocument *document, const CanvasDiagram *diagram);

/* Puts the middle of what @text holds at @point. */
GPtrArray *canvas_edit_paste (InlayDocument *document, const char *text, CanvasPoint point,
                              GError **error);

/* Copies keep the originals' inputs, except that links among the originals become links among the
 * copies. The active card's copy comes last. */
GPtrArray *canvas_edit_duplicate_selection (InlayDocument *document, const CanvasDiagram *diagram);

G_END_DECLS
