/* Wires, stroked with Cairo into texture tiles. Panning reuses the tiles, and a change redraws only
 * those that it touches. */
#pragma once

#include "ui/canvas/geometry.h"
#include "ui/canvas/palette.h"

G_BEGIN_DECLS

/* Compared as bytes, so it has no padding. */
typedef struct {
  CanvasCurve curve;
  GdkRGBA color;
} CanvasStrand;

typedef struct CanvasWireLayer CanvasWireLayer;

CanvasWireLayer *canvas_wire_layer_new (void);
void canvas_wire_layer_free (CanvasWireLayer *self);

/* Takes @strands, an array of CanvasStrand. */
void canvas_wire_layer_set_strands (CanvasWireLayer *self, GArray *strands);

/* After a zoom, work stops at the monotonic time @deadline, and the old tiles stand in, stretched.
 * It then returns FALSE, and wants another frame. */
gboolean canvas_wire_layer_snapshot (CanvasWireLayer *self, GtkSnapshot *snapshot,
                                     const CanvasView *view, int scale_factor, gint64 deadline);

G_END_DECLS
