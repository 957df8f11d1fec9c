/* Draws a frame of the canvas from cached pieces, and only what is in view. */
#pragma once

#include <gtk/gtk.h>

#include "ui/canvas/card-art.h"
#include "ui/canvas/link-drag.h"

G_BEGIN_DECLS

/* All that a frame shows. Geometry is the graph's. */
typedef struct {
  const CanvasDiagram *diagram;
  CanvasView view;
  CanvasSocket hovered;
  /* What a gesture has done so far, or NULL: how far the selection has been dragged, the wire in
   * hand, the box that selects, and the stroke of CanvasPoint that cuts. */
  const CanvasPoint *move;
  const CanvasLinkDrag *link;
  const CanvasBox *band;
  const GArray *cut;
} CanvasFrame;

typedef struct CanvasPainter CanvasPainter;

/* For one diagram, in @widget's present style and scale. Make another when they change. */
CanvasPainter *canvas_painter_new (GtkWidget *widget);
void canvas_painter_free (CanvasPainter *self);

gboolean canvas_painter_matches_style (const CanvasPainter *self);

/* Returns FALSE if it left something rough to stay within its time, and wants another frame. */
gboolean canvas_painter_paint (CanvasPainter *self, GtkSnapshot *snapshot,
                               const CanvasFrame *frame);

G_END_DECLS
