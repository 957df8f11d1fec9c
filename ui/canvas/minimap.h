/* The whole graph in a corner, with the part that is in view marked. */
#pragma once

#include "ui/canvas/diagram.h"
#include "ui/canvas/palette.h"

G_BEGIN_DECLS

typedef struct {
  /* In the widget. Empty while all of the graph is in view, or the widget is small. */
  CanvasBox box;
  /* From the graph to the widget. */
  CanvasView view;

  /*< private >*/
  CanvasBox bounds;
  guint bounds_revision;
  GdkTexture *texture;
} CanvasMinimap;

/* It starts as all zeros, and is cleared for another diagram or style. */
void canvas_minimap_clear (CanvasMinimap *self);
void canvas_minimap_snapshot (CanvasMinimap *self, GtkSnapshot *snapshot,
                              const CanvasDiagram *diagram, const CanvasView *view,
                              const CanvasPalette *palette, int scale_factor);

G_END_DECLS
