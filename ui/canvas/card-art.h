/* The picture of a card, without its sockets, selection or badge. It is built once, in the card's
 * own coordinates, and kept until the card's content or the style changes. */
#pragma once

#include "ui/canvas/card.h"
#include "ui/canvas/palette.h"

G_BEGIN_DECLS

#define CANVAS_CORNER_RADIUS 9.0

typedef enum {
  CANVAS_DETAIL_FULL,
  /* The name alone, large enough to read from afar. */
  CANVAS_DETAIL_TITLE,
  CANVAS_N_DETAILS,
} CanvasDetail;

typedef struct CanvasArtist CanvasArtist;

/* Draws in @widget's font. A change of style needs a new artist. */
CanvasArtist *canvas_artist_new (GtkWidget *widget, const CanvasPalette *palette);
void canvas_artist_free (CanvasArtist *self);

/* The card owns the result. Peeking builds nothing, and may return NULL. */
GskRenderNode *canvas_artist_draw (CanvasArtist *self, CanvasCard *card, CanvasDetail detail);
GskRenderNode *canvas_artist_peek (const CanvasArtist *self, const CanvasCard *card,
                                   CanvasDetail detail);

GskRoundedRect canvas_rounded_box (CanvasBox box, double radius);
void canvas_snapshot_fill (GtkSnapshot *snapshot, CanvasBox box, GdkRGBA color);
/* The line is drawn inside @box. */
void canvas_snapshot_outline (GtkSnapshot *snapshot, CanvasBox box, double radius, double width,
                              GdkRGBA color);

G_END_DECLS
