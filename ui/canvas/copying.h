/* Copying what is selected: out of the document, into it, or in place. Each edit is one undo step,
 * and returns the interned names of the new cards. */
#pragma once

#include "ui/canvas/diagram.h"

G_BEGIN_DECLS

InlayDocument *canvas_extract_selection (const InlayDocument *document,
                                         const CanvasDiagram *diagram);

/* A document's text, read and laid out. Any thread may make one. */
typedef struct CanvasClipping CanvasClipping;

/* Relative paths start from the file at @path, which may be NULL. */
CanvasClipping *canvas_clipping_new (const InlayRegistry *registry, const char *text,
                                     const char *path);
void canvas_clipping_free (CanvasClipping *self);

/* Puts the middle of @clipping at @point. */
GPtrArray *canvas_edit_paste (InlayDocument *document, const CanvasClipping *clipping,
                              CanvasPoint point, GError **error);

/* Copies keep the originals' inputs, except that links among the originals become links among the
 * copies. The active card's copy comes last. */
GPtrArray *canvas_edit_duplicate_selection (InlayDocument *document, const CanvasDiagram *diagram);

G_END_DECLS
