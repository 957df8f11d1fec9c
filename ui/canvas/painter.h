/* Draws a frame of the canvas from cached pieces, and only what is in view. */
#pragma once

#include <gtk/gtk.h>

#include "ui/canvas/card-art.h"
#include "ui/canvas/gallery.h"
#include "ui/canvas/link-drag.h"
#include "ui/canvas/minimap.h"
#include "ui/canvas/wiring.h"

G_BEGIN_DECLS

/* All that a frame shows. Geometry is the graph's. */
typedef struct {
  const CanvasDiagram *diagram;
  CanvasView view;
  CanvasSocket hovered;
  /* What a gesture has done so far, or NULL: how far the selection has been dragged, the wire in
   * hand, the box that selects, the stroke of CanvasPoint that cuts or bends, the wire that a
   * dragged node would go into, and a note's new size. */
  const CanvasPoint *move;
  const CanvasLinkDrag *link;
  const CanvasBox *band;
  const GArray *stroke;
  gboolean stroke_cuts;
  const CanvasInsertion *insertion;
  const CanvasBox *new_size;
  gboolean shows_minimap;
} CanvasFrame;

typedef struct CanvasPainter CanvasPainter;

/* For one diagram, in @widget's present style and scale. Make another when they change.
 * @gallery, which may be NULL, must outlive it. */
CanvasPainter *canvas_painter_new (GtkWidget *widget, CanvasGallery *gallery);
void canvas_painter_free (CanvasPainter *self);

gboolean canvas_painter_matches_style (const CanvasPainter *self);

/* As of the last frame. */
const CanvasMinimap *canvas_painter_get_minimap (const CanvasPainter *self);

/* Returns FALSE if it left something rough to stay within its time, and wants another frame. */
gboolean canvas_painter_paint (CanvasPainter *self, GtkSnapshot *snapshot,
                               const CanvasFrame *frame);

G_END_DECLS
