/* The picture of a card, without its sockets, selection or badge. It is kept until the card's
 * content, the zoom or the style changes.
 *
 * It is drawn at the size that it is shown: GTK 4.8 places scaled glyphs so roughly that letters
 * wobble. While the zoom is changing, the last picture can stand in, stretched.
 */
#pragma once

#include "ui/canvas/card.h"
#include "ui/canvas/palette.h"

G_BEGIN_DECLS

#define CANVAS_CORNER_RADIUS 9.0
/* Further out than this, a card shows its name alone, and no rows or sockets. */
#define CANVAS_FULL_DETAIL_ZOOM 0.36

typedef struct {
  /* In pixels from the card's top left. */
  GskRenderNode *node;
  double zoom;
  /* Tells one artist's work from another's. */
  guint artist;
} CanvasArt;

typedef struct CanvasArtist CanvasArtist;

/* Draws in @widget's font, at its scale. A change of either, or of style, needs a new artist.
 * With @thumbnails, it leaves room for them. */
CanvasArtist *canvas_artist_new (GtkWidget *widget, const CanvasPalette *palette,
                                 gboolean thumbnails);
void canvas_artist_free (CanvasArtist *self);

/* The card owns the result. */
const CanvasArt *canvas_artist_draw (CanvasArtist *self, CanvasCard *card, double zoom);
/* The card's picture at whatever zoom it was last drawn, or NULL. */
const CanvasArt *canvas_artist_peek (const CanvasArtist *self, const CanvasCard *card);

G_END_DECLS
