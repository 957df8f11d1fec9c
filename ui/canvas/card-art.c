#include "ui/canvas/card-art.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "ui/canvas/summary.h"

#define INSET 13.0
#define TEXT_WIDTH (CANVAS_CARD_WIDTH - 2 * INSET)
#define SWATCH_WIDTH 38.0
/* More of a user's text than this could never fit. */
#define LONGEST_TEXT 200
#define MOST_LAYOUTS 4096

typedef enum {
  FONT_NAME,
  FONT_TYPE,
  FONT_ROW,
  FONT_HEADING,
  FONT_TITLE,
  N_FONTS,
} Font;

static const struct {
  double size;
  PangoWeight weight;
} font_styles[N_FONTS] = {
  [FONT_NAME] = { 14, PANGO_WEIGHT_BOLD },    [FONT_TYPE] = { 11, PANGO_WEIGHT_NORMAL },
  [FONT_ROW] = { 12.5, PANGO_WEIGHT_NORMAL }, [FONT_HEADING] = { 11.5, PANGO_WEIGHT_BOLD },
  [FONT_TITLE] = { 30, PANGO_WEIGHT_BOLD },
};

struct CanvasArtist {
  CanvasPalette palette;
  PangoContext *context;
  PangoFontDescription *fonts[N_FONTS];
  /* Shaping is most of the cost of a card, and cards of one type share nearly all their text. */
  GHashTable *layouts;
  /* Tells its work from that of earlier artists. */
  guint serial;
};

typedef struct {
  guint artist;
  GskRenderNode *nodes[CANVAS_N_DETAILS];
} Art;

static const GdkRGBA white = { 1, 1, 1, 1 };

/* Text is laid out once and then scaled, so nothing may be fitted to the pixels of one zoom. */
static PangoContext *
create_scalable_context (GtkWidget *widget)
{
  PangoContext *context = gtk_widget_create_pango_context (widget);
  cairo_font_options_t *options = cairo_font_options_create ();

  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_NONE);
  pango_cairo_context_set_font_options (context, options);
  cairo_font_options_destroy (options);
  pango_context_set_round_glyph_positions (context, FALSE);
  return context;
}

CanvasArtist *
canvas_artist_new (GtkWidget *widget, const CanvasPalette *palette)
{
  static guint n_artists;
  CanvasArtist *self = g_new0 (CanvasArtist, 1);

  self->palette = *palette;
  self->serial = ++n_artists;
  self->context = create_scalable_context (widget);
  self->layouts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
  for (int i = 0; i < N_FONTS; i++) {
    self->fonts[i] =
        pango_font_description_copy (pango_context_get_font_description (self->context));
    pango_font_description_set_absolute_size (self->fonts[i], font_styles[i].size * PANGO_SCALE);
    pango_font_description_set_weight (self->fonts[i], font_styles[i].weight);
  }
  return self;
}

void
canvas_artist_free (CanvasArtist *self)
{
  for (int i = 0; i < N_FONTS; i++)
    pango_font_description_free (self->fonts[i]);
  g_hash_table_unref (self->layouts);
  g_object_unref (self->context);
  g_free (self);
}

GskRoundedRect
canvas_rounded_box (CanvasBox box, double radius)
{
  GskRoundedRect rounded;

  gsk_rounded_rect_init_from_rect (
      &rounded, &GRAPHENE_RECT_INIT (box.x, box.y, box.width, box.height), radius);
  return rounded;
}

void
canvas_snapshot_fill (GtkSnapshot *snapshot, CanvasBox box, GdkRGBA color)
{
  gtk_snapshot_append_color (snapshot, &color,
                             &GRAPHENE_RECT_INIT (box.x, box.y, box.width, box.height));
}

void
canvas_snapshot_outline (GtkSnapshot *snapshot, CanvasBox box, double radius, double width,
                         GdkRGBA color)
{
  GskRoundedRect rounded = canvas_rounded_box (box, radius);

  gtk_snapshot_append_border (snapshot, &rounded, (float[4]){ width, width, width, width },
                              (GdkRGBA[4]){ color, color, color, color });
}

static void
push_rounded_clip (GtkSnapshot *snapshot, CanvasBox box, double radius)
{
  GskRoundedRect rounded = canvas_rounded_box (box, radius);

  gtk_snapshot_push_rounded_clip (snapshot, &rounded);
}

/* One line, shortened to @width. Valid until the next card is begun. */
static PangoLayout *
shape_text (CanvasArtist *self, Font font, const char *text, double width)
{
  g_autofree char *key = g_strdup_printf ("%d %d %s", font, (int) width, text);
  PangoLayout *layout = g_hash_table_lookup (self->layouts, key);
  if (layout)
    return layout;

  g_autofree char *valid = g_utf8_make_valid (text, MIN (strlen (text), LONGEST_TEXT));
  layout = pango_layout_new (self->context);
  pango_layout_set_font_description (layout, self->fonts[font]);
  pango_layout_set_single_paragraph_mode (layout, TRUE);
  pango_layout_set_text (layout, valid, -1);
  pango_layout_set_width (layout, (int) width * PANGO_SCALE);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  g_hash_table_insert (self->layouts, g_steal_pointer (&key), layout);
  return layout;
}

static double
measure_text (PangoLayout *layout)
{
  PangoRectangle extents;

  pango_layout_get_extents (layout, NULL, &extents);
  return pango_units_to_double (extents.width);
}

/* @y is the middle of the line. */
static void
append_text (GtkSnapshot *snapshot, PangoLayout *layout, double left, double y, GdkRGBA color)
{
  const PangoFontDescription *font = pango_layout_get_font_description (layout);
  double baseline =
      round (y + 0.35 * pango_units_to_double (pango_font_description_get_size (font)));
  PangoRectangle extents;

  pango_layout_get_extents (layout, NULL, &extents);
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (
      snapshot,
      &GRAPHENE_POINT_INIT (round (left - pango_units_to_double (extents.x)),
                            baseline - pango_units_to_double (pango_layout_get_baseline (layout))));
  gtk_snapshot_append_layout (snapshot, layout, &color);
  gtk_snapshot_restore (snapshot);
}

static void
append_text_at_right (GtkSnapshot *snapshot, PangoLayout *layout, double y, GdkRGBA color)
{
  append_text (snapshot, layout, CANVAS_CARD_WIDTH - INSET - measure_text (layout), y, color);
}

static void
append_swatch (CanvasArtist *self, GtkSnapshot *snapshot, double y, const double srgb[3])
{
  CanvasBox box = { CANVAS_CARD_WIDTH - INSET - SWATCH_WIDTH, y - 7, SWATCH_WIDTH, 14 };

  push_rounded_clip (snapshot, box, 4);
  canvas_snapshot_fill (snapshot, box, (GdkRGBA){ srgb[0], srgb[1], srgb[2], 1 });
  gtk_snapshot_pop (snapshot);
  canvas_snapshot_outline (snapshot, box, 4, 1, canvas_color_fade (self->palette.text, 0.22F));
}

static GdkRGBA
choose_value_color (const CanvasArtist *self, const CanvasRow *row)
{
  if (row->faulty)
    return self->palette.error;
  if (row->value.kind == INLAY_VALUE_PARAMETER)
    return self->palette.accent;
  return canvas_color_fade (self->palette.text, row->value.kind == INLAY_VALUE_UNSET ? 0.55F : 1);
}

/* Returns the width that it took. A long value takes from a long label, but leaves it some. */
static double
append_value (CanvasArtist *self, GtkSnapshot *snapshot, const CanvasRow *row, double label_width)
{
  double srgb[3];

  if (canvas_row_get_swatch (row, srgb)) {
    append_swatch (self, snapshot, row->y, srgb);
    return SWATCH_WIDTH;
  }

  g_autofree char *text = canvas_row_summarize (row);
  if (!text)
    return 0;

  PangoLayout *layout =
      shape_text (self, FONT_ROW, text, TEXT_WIDTH - MIN (label_width, TEXT_WIDTH * 0.4) - 8);
  append_text_at_right (snapshot, layout, row->y, choose_value_color (self, row));
  return measure_text (layout);
}

static void
append_input (CanvasArtist *self, GtkSnapshot *snapshot, const CanvasRow *row)
{
  const char *text = canvas_row_get_label (row);
  PangoLayout *label = shape_text (self, FONT_ROW, text, TEXT_WIDTH);
  double room = TEXT_WIDTH - append_value (self, snapshot, row, measure_text (label)) - 6;
  float strength = canvas_row_is_empty (row) ? 0.48F : row->linked ? 1 : 0.82F;

  if (measure_text (label) > room)
    label = shape_text (self, FONT_ROW, text, room);
  append_text (snapshot, label, INSET, row->y,
               row->faulty ? self->palette.error
                           : canvas_color_fade (self->palette.text, strength));
}

static void
append_heading (CanvasArtist *self, GtkSnapshot *snapshot, const CanvasCard *card,
                const CanvasRow *row)
{
  if (!row->name) {
    canvas_snapshot_fill (snapshot, (CanvasBox){ 0, floor (row->y), CANVAS_CARD_WIDTH, 1 },
                          canvas_color_fade (self->palette.text, 0.08F));
    return;
  }

  GdkRGBA tint = canvas_palette_get_header_color (&self->palette, card->type);
  canvas_snapshot_fill (snapshot, (CanvasBox){ 0, row->y - 9, CANVAS_CARD_WIDTH, 18 },
                        canvas_color_fade (tint, self->palette.dark ? 0.34F : 0.13F));
  append_text (snapshot, shape_text (self, FONT_HEADING, _ (row->name), TEXT_WIDTH), INSET, row->y,
               self->palette.dark ? canvas_color_fade (white, 0.88F) : tint);
}

static void
append_row (CanvasArtist *self, GtkSnapshot *snapshot, const CanvasCard *card, const CanvasRow *row)
{
  switch (row->kind) {
  case CANVAS_ROW_OUTPUT:
    if (row->y > CANVAS_HEADER_HEIGHT)
      append_text_at_right (
          snapshot, shape_text (self, FONT_ROW, canvas_row_get_label (row), TEXT_WIDTH), row->y,
          canvas_color_fade (self->palette.text, row->linked ? 1 : 0.82F));
    break;
  case CANVAS_ROW_INPUT:
  case CANVAS_ROW_SETTING:
    append_input (self, snapshot, row);
    break;
  case CANVAS_ROW_HEADING:
    append_heading (self, snapshot, card, row);
    break;
  case CANVAS_ROW_OPTION:
    break;
  }
}

/* The card's plain shape, with a shadow and a header. Returns its box. */
static CanvasBox
append_blank (CanvasArtist *self, GtkSnapshot *snapshot, const CanvasCard *card,
              double header_height, double footer_height)
{
  CanvasBox box = canvas_box_at (card->box, (CanvasPoint){ 0, 0 });

  push_rounded_clip (snapshot, box, CANVAS_CORNER_RADIUS);
  canvas_snapshot_fill (snapshot,
                        (CanvasBox){ 0, header_height, box.width, box.height - header_height },
                        self->palette.card);
  canvas_snapshot_fill (snapshot, (CanvasBox){ 0, 0, box.width, header_height },
                        canvas_palette_get_header_color (&self->palette, card->type));
  if (footer_height > 0)
    canvas_snapshot_fill (snapshot,
                          (CanvasBox){ 0, box.height - footer_height, box.width, footer_height },
                          canvas_color_fade (self->palette.text, 0.055F));
  gtk_snapshot_pop (snapshot);
  return box;
}

/* Sharp rings that add up to a soft edge: a true blur costs far more in every renderer. */
static void
append_shadow (CanvasArtist *self, GtkSnapshot *snapshot, const CanvasCard *card)
{
  for (int ring = 1; ring <= 2; ring++) {
    CanvasBox box = canvas_box_at (card->box, (CanvasPoint){ 0, ring });

    canvas_snapshot_outline (snapshot, canvas_box_grow (box, ring), CANVAS_CORNER_RADIUS + ring,
                             2 * ring + 1, canvas_color_fade (self->palette.shadow, 1.0F / ring));
  }
}

static void
append_full (CanvasArtist *self, GtkSnapshot *snapshot, const CanvasCard *card)
{
  g_autofree char *kind = card->type ? g_strdup (_ (card->type->label))
                                     : g_strdup_printf (_ ("Unknown type “%s”"), card->type_name);

  append_shadow (self, snapshot, card);
  CanvasBox box = append_blank (self, snapshot, card, CANVAS_HEADER_HEIGHT, card->footer_height);
  append_text (snapshot, shape_text (self, FONT_NAME, card->name, TEXT_WIDTH), INSET, 14, white);
  append_text (snapshot, shape_text (self, FONT_TYPE, kind, TEXT_WIDTH), INSET, 30,
               canvas_color_fade (white, 0.85F));

  for (guint i = 0; i < card->rows->len; i++)
    append_row (self, snapshot, card, canvas_card_get_row (card, i));
  if (card->footer_height > 0) {
    g_autofree char *options = canvas_card_summarize_options (card);

    append_text (snapshot, shape_text (self, FONT_TYPE, options, TEXT_WIDTH), INSET,
                 box.height - card->footer_height / 2,
                 canvas_color_fade (self->palette.text, 0.7F));
  }
  canvas_snapshot_outline (snapshot, box, CANVAS_CORNER_RADIUS, 1, self->palette.outline);
}

static void
append_title (CanvasArtist *self, GtkSnapshot *snapshot, const CanvasCard *card)
{
  double height = CANVAS_HEADER_HEIGHT + 10;

  append_blank (self, snapshot, card, height, 0);
  append_text (snapshot, shape_text (self, FONT_TITLE, card->name, TEXT_WIDTH), INSET, height / 2,
               white);
}

static void
art_free (gpointer data)
{
  Art *art = data;

  for (int i = 0; i < CANVAS_N_DETAILS; i++)
    g_clear_pointer (&art->nodes[i], gsk_render_node_unref);
  g_free (art);
}

GskRenderNode *
canvas_artist_peek (const CanvasArtist *self, const CanvasCard *card, CanvasDetail detail)
{
  const Art *art = card->art;

  return art && art->artist == self->serial ? art->nodes[detail] : NULL;
}

static Art *
claim_art (const CanvasArtist *self, CanvasCard *card)
{
  Art *art = card->art;

  if (art && art->artist == self->serial)
    return art;
  g_clear_pointer (&card->art, art_free);
  art = g_new0 (Art, 1);
  art->artist = self->serial;
  card->art = art;
  card->free_art = art_free;
  return art;
}

GskRenderNode *
canvas_artist_draw (CanvasArtist *self, CanvasCard *card, CanvasDetail detail)
{
  Art *art = claim_art (self, card);
  if (art->nodes[detail])
    return art->nodes[detail];

  if (g_hash_table_size (self->layouts) > MOST_LAYOUTS)
    g_hash_table_remove_all (self->layouts);

  GtkSnapshot *snapshot = gtk_snapshot_new ();
  if (detail == CANVAS_DETAIL_FULL)
    append_full (self, snapshot, card);
  else
    append_title (self, snapshot, card);
  art->nodes[detail] = gtk_snapshot_free_to_node (snapshot);
  return art->nodes[detail];
}
