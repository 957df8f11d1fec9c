/* What is drawn besides the graph: the grid behind it, and the marks of gestures over it. */
#pragma once

#include "ui/canvas/geometry.h"
#include "ui/canvas/palette.h"

G_BEGIN_DECLS

void canvas_paint_background (const CanvasPalette *palette, GtkSnapshot *snapshot,
                              const CanvasView *view);
/* @band and @stroke, of CanvasPoint, are in the graph. */
void canvas_paint_band (const CanvasPalette *palette, GtkSnapshot *snapshot, const CanvasView *view,
                        CanvasBox band);
void canvas_paint_stroke (GtkSnapshot *snapshot, const CanvasView *view, const GArray *stroke,
                          GdkRGBA color);
/* For an empty graph. */
void canvas_paint_hint (const CanvasPalette *palette, GtkWidget *widget, GtkSnapshot *snapshot,
                        const CanvasView *view);

G_END_DECLS
