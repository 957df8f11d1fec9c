/* The few characters, or the swatch, that stand for a value on a card. All text is plain. */
#pragma once

#include "ui/canvas/card.h"

G_BEGIN_DECLS

/* What to call it in a list. It is static or interned. */
const char *canvas_card_get_title (const CanvasCard *card);

/* Whether it is a slot with nothing in it. */
gboolean canvas_row_is_empty (const CanvasRow *row);

/* The translated label, or the port's name if it has none. */
const char *canvas_row_get_label (const CanvasRow *row);

/* Returns FALSE unless the row's value or default is a colour. */
gboolean canvas_row_get_swatch (const CanvasRow *row, double srgb[3]);

/* The row's value or default. Returns NULL if it has none to show. */
char *canvas_row_summarize (const CanvasRow *row);
/* The same, with numbers rounded to @digits, but no further than to whole ones. */
char *canvas_row_abbreviate (const CanvasRow *row, int digits);

/* The booleans and choices that are set. If @terse, a choice goes without its label. */
char *canvas_card_summarize_options (const CanvasCard *card, gboolean terse);

G_END_DECLS
