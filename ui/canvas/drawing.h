/* Boxes and textures, from which the rest of the canvas is drawn. Sizes are in pixels. */
#pragma once

#include <gtk/gtk.h>

#include "ui/canvas/geometry.h"

G_BEGIN_DECLS

void canvas_snapshot_push_rounded_clip (GtkSnapshot *snapshot, CanvasBox box, double radius);
void canvas_snapshot_fill (GtkSnapshot *snapshot, CanvasBox box, GdkRGBA color);
void canvas_snapshot_round_fill (GtkSnapshot *snapshot, CanvasBox box, double radius,
                                 GdkRGBA color);
/* The line is drawn inside @box. */
void canvas_snapshot_outline (GtkSnapshot *snapshot, CanvasBox box, double radius, double width,
                              GdkRGBA color);
/* Moves each edge of @box to the nearest device pixel. */
CanvasBox canvas_box_align (CanvasBox box, int scale_factor);

/* A context on a new, clear, square image; and that image as a texture, which ends the context. */
cairo_t *canvas_texture_begin (int size);
GdkTexture *canvas_texture_finish (cairo_t *cr);

G_END_DECLS
