/* The strokes that cards are drawn with. */
#pragma once

#include "ui/canvas/card-art.h"
#include "ui/canvas/drawing.h"

G_BEGIN_DECLS

#define INSET 13.0
#define TEXT_WIDTH (CANVAS_CARD_WIDTH - 2 * INSET)

typedef enum {
  FONT_NAME,
  FONT_LONG_NAME,
  FONT_SMALL,
  FONT_ROW,
  FONT_VALUE,
  FONT_HEADING,
  FONT_FRAME,
  FONT_TITLE,
  N_FONTS,
} Font;

/* Its functions take graph units, from the card's top left. */
struct CanvasArtist {
  guint serial;
  CanvasPalette palette;
  gboolean thumbnails;
  int scale_factor;
  PangoContext *context;
  double zoom;
  /* At that zoom. Shaping is most of a card's cost, and cards of a type share most of their text.
   */
  GHashTable *layouts;
  /* Of the card in hand. */
  GtkSnapshot *snapshot;
};

CanvasBox artist_to_pixels (const CanvasArtist *self, CanvasBox box);
void artist_fill (CanvasArtist *self, CanvasBox box, GdkRGBA color);
void artist_fill_band (CanvasArtist *self, double top, double height, GdkRGBA color);
void artist_outline (CanvasArtist *self, CanvasBox box, double radius, GdkRGBA color);
void artist_push_rounded_clip (CanvasArtist *self, CanvasBox box, double radius);
PangoLayout *artist_shape_text (CanvasArtist *self, Font font, const char *text, double width);
double artist_measure_text (const CanvasArtist *self, PangoLayout *layout);
void artist_draw_text (CanvasArtist *self, PangoLayout *layout, double left, double y,
                       GdkRGBA color);
void artist_draw_line (CanvasArtist *self, Font font, const char *text, double y, GdkRGBA color);
void artist_draw_text_at_right (CanvasArtist *self, PangoLayout *layout, double y, GdkRGBA color);
GdkRGBA artist_get_ink (const CanvasArtist *self, float strength);
/* Wrapped, and cut short at the foot of @box. */
void artist_draw_paragraphs (CanvasArtist *self, const char *text, CanvasBox box, GdkRGBA color);

/* card-art.c */
void artist_draw_card (CanvasArtist *self, const CanvasCard *card);

G_END_DECLS
