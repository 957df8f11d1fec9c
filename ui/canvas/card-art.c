#include "ui/canvas/card-art.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "ui/canvas/summary.h"

#define INSET 13.0
#define TEXT_WIDTH (CANVAS_CARD_WIDTH - 2 * INSET)
#define SWATCH_WIDTH 38.0
/* In bytes. More of a user's text than this could never fit. */
#define LONGEST_TEXT 200
#define MOST_LAYOUTS 4096

typedef enum {
  FONT_NAME,
  FONT_SMALL,
  FONT_ROW,
  FONT_VALUE,
  FONT_HEADING,
  FONT_TITLE,
  N_FONTS,
} Font;

static const struct {
  double size;
  PangoWeight weight;
  /* Names of nodes and files often differ only at the end. */
  PangoEllipsizeMode ellipsize;
} font_styles[N_FONTS] = {
  [FONT_NAME] = { 14.5, PANGO_WEIGHT_BOLD, PANGO_ELLIPSIZE_MIDDLE },
  [FONT_SMALL] = { 11.5, PANGO_WEIGHT_NORMAL, PANGO_ELLIPSIZE_END },
  [FONT_ROW] = { 13, PANGO_WEIGHT_NORMAL, PANGO_ELLIPSIZE_END },
  [FONT_VALUE] = { 13, PANGO_WEIGHT_NORMAL, PANGO_ELLIPSIZE_MIDDLE },
  [FONT_HEADING] = { 12, PANGO_WEIGHT_BOLD, PANGO_ELLIPSIZE_END },
  [FONT_TITLE] = { 30, PANGO_WEIGHT_BOLD, PANGO_ELLIPSIZE_MIDDLE },
};

/* Its functions take graph units, from the card's top left. */
struct CanvasArtist {
  guint serial;
  CanvasPalette palette;
  int scale_factor;
  PangoContext *context;
  double zoom;
  /* At that zoom. Shaping is most of a card's cost, and cards of a type share most of their text.
   */
  GHashTable *layouts;
  /* Of the card in hand. */
  GtkSnapshot *snapshot;
};

static const GdkRGBA white = { 1, 1, 1, 1 };

static GskRoundedRect
round_corners (CanvasBox box, double radius)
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
  GskRoundedRect rounded = round_corners (box, radius);

  gtk_snapshot_append_border (snapshot, &rounded, (float[4]){ width, width, width, width },
                              (GdkRGBA[4]){ color, color, color, color });
}

CanvasBox
canvas_box_align (CanvasBox box, int scale_factor)
{
  double left = round (box.x * scale_factor);
  double top = round (box.y * scale_factor);
  double right = round ((box.x + box.width) * scale_factor);
  double bottom = round ((box.y + box.height) * scale_factor);

  return (CanvasBox){ left / scale_factor, top / scale_factor, (right - left) / scale_factor,
                      (bottom - top) / scale_factor };
}

/* Text must grow evenly with the zoom, so its widths are not fitted to pixels. */
static PangoContext *
create_context (GtkWidget *widget)
{
  PangoContext *context = gtk_widget_create_pango_context (widget);
  cairo_font_options_t *options = cairo_font_options_create ();

  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_SLIGHT);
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

  self->serial = ++n_artists;
  self->palette = *palette;
  self->scale_factor = gtk_widget_get_scale_factor (widget);
  self->context = create_context (widget);
  self->layouts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
  return self;
}

void
canvas_artist_free (CanvasArtist *self)
{
  g_hash_table_unref (self->layouts);
  g_object_unref (self->context);
  g_free (self);
}

static CanvasBox
to_pixels (const CanvasArtist *self, CanvasBox box)
{
  return canvas_box_align (canvas_view_box_to_widget (&(CanvasView){ .zoom = self->zoom }, box),
                           self->scale_factor);
}

static void
fill (CanvasArtist *self, CanvasBox box, GdkRGBA color)
{
  canvas_snapshot_fill (self->snapshot, to_pixels (self, box), color);
}

static void
fill_band (CanvasArtist *self, double top, double height, GdkRGBA color)
{
  fill (self, (CanvasBox){ 0, top, CANVAS_CARD_WIDTH, height }, color);
}

static void
outline (CanvasArtist *self, CanvasBox box, double radius, GdkRGBA color)
{
  canvas_snapshot_outline (self->snapshot, to_pixels (self, box), radius * self->zoom, 1, color);
}

static void
push_rounded_clip (CanvasArtist *self, CanvasBox box, double radius)
{
  GskRoundedRect rounded = round_corners (to_pixels (self, box), radius * self->zoom);

  gtk_snapshot_push_rounded_clip (self->snapshot, &rounded);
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
  g_autoptr (PangoFontDescription) description = pango_font_description_new ();
  /* Each new size is a font to load, so sizes go in quarters of a pixel. */
  double size = round (font_styles[font].size * self->zoom * 4) / 4;

  pango_font_description_set_absolute_size (description, size * PANGO_SCALE);
  pango_font_description_set_weight (description, font_styles[font].weight);
  layout = pango_layout_new (self->context);
  pango_layout_set_font_description (layout, description);
  pango_layout_set_single_paragraph_mode (layout, TRUE);
  pango_layout_set_text (layout, valid, -1);
  pango_layout_set_width (layout, pango_units_from_double (floor (width) * self->zoom));
  pango_layout_set_ellipsize (layout, font_styles[font].ellipsize);
  g_hash_table_insert (self->layouts, g_steal_pointer (&key), layout);
  return layout;
}

static double
measure_text (const CanvasArtist *self, PangoLayout *layout)
{
  PangoRectangle extents;

  pango_layout_get_extents (layout, NULL, &extents);
  return pango_units_to_double (extents.width) / self->zoom;
}

/* @y is the middle of the capitals. */
static void
draw_text (CanvasArtist *self, PangoLayout *layout, double left, double y, GdkRGBA color)
{
  int size = pango_font_description_get_size (pango_layout_get_font_description (layout));
  double baseline = round (y * self->zoom + 0.35 * pango_units_to_double (size));
  PangoRectangle extents;

  pango_layout_get_extents (layout, NULL, &extents);
  gtk_snapshot_save (self->snapshot);
  gtk_snapshot_translate (
      self->snapshot,
      &GRAPHENE_POINT_INIT (round (left * self->zoom - pango_units_to_double (extents.x)),
                            baseline - pango_units_to_double (pango_layout_get_baseline (layout))));
  gtk_snapshot_append_layout (self->snapshot, layout, &color);
  gtk_snapshot_restore (self->snapshot);
}

static void
draw_line (CanvasArtist *self, Font font, const char *text, double y, GdkRGBA color)
{
  draw_text (self, shape_text (self, font, text, TEXT_WIDTH), INSET, y, color);
}

static void
draw_text_at_right (CanvasArtist *self, PangoLayout *layout, double y, GdkRGBA color)
{
  draw_text (self, layout, CANVAS_CARD_WIDTH - INSET - measure_text (self, layout), y, color);
}

static GdkRGBA
get_ink (const CanvasArtist *self, float strength)
{
  return canvas_color_fade (self->palette.text, strength);
}

static void
draw_swatch (CanvasArtist *self, double y, const double srgb[3])
{
  CanvasBox box = { CANVAS_CARD_WIDTH - INSET - SWATCH_WIDTH, y - 7, SWATCH_WIDTH, 14 };

  push_rounded_clip (self, box, 4);
  fill (self, box, (GdkRGBA){ srgb[0], srgb[1], srgb[2], 1 });
  gtk_snapshot_pop (self->snapshot);
  outline (self, box, 4, get_ink (self, 0.22F));
}

static GdkRGBA
choose_value_color (const CanvasArtist *self, const CanvasRow *row)
{
  if (row->faulty)
    return self->palette.error;
  if (row->value.kind == INLAY_VALUE_PARAMETER)
    return self->palette.accent;
  return get_ink (self, row->value.kind == INLAY_VALUE_UNSET ? 0.6F : 1);
}

static GdkRGBA
choose_label_color (const CanvasArtist *self, const CanvasRow *row)
{
  if (row->faulty)
    return self->palette.error;
  if (canvas_row_is_empty (row))
    return get_ink (self, 0.52F);
  return get_ink (self, row->linked ? 1 : 0.85F);
}

/* Returns the width that it took. A long value takes from a long label, but leaves it some. */
static double
draw_value (CanvasArtist *self, const CanvasRow *row, double label_width)
{
  double srgb[3];

  if (canvas_row_get_swatch (row, srgb)) {
    draw_swatch (self, row->y, srgb);
    return SWATCH_WIDTH;
  }

  g_autofree char *text = canvas_row_summarize (row);
  if (!text)
    return 0;

  PangoLayout *layout =
      shape_text (self, FONT_VALUE, text, TEXT_WIDTH - MIN (label_width, TEXT_WIDTH * 0.3) - 8);
  draw_text_at_right (self, layout, row->y, choose_value_color (self, row));
  return measure_text (self, layout);
}

static void
draw_input (CanvasArtist *self, const CanvasRow *row)
{
  const char *text = canvas_row_get_label (row);
  PangoLayout *label = shape_text (self, FONT_ROW, text, TEXT_WIDTH);
  double taken = draw_value (self, row, measure_text (self, label));
  double room = TEXT_WIDTH - taken - 6;

  if (taken > 0 && measure_text (self, label) > room)
    label = shape_text (self, FONT_ROW, text, room);
  draw_text (self, label, INSET, row->y, choose_label_color (self, row));
}

static void
draw_heading (CanvasArtist *self, const CanvasCard *card, const CanvasRow *row)
{
  GdkRGBA tint = canvas_palette_get_header_color (&self->palette, card->type);

  if (!row->name) {
    fill_band (self, row->y, 1 / self->zoom, get_ink (self, 0.08F));
    return;
  }
  fill_band (self, row->y - 9, 18, canvas_color_fade (tint, self->palette.dark ? 0.38F : 0.14F));
  draw_line (self, FONT_HEADING, _ (row->name), row->y,
             self->palette.dark ? get_ink (self, 0.9F) : tint);
  if (row->section)
    draw_text_at_right (
        self,
        shape_text (self, FONT_HEADING, card->unfolded & row->section ? "−" : "+", TEXT_WIDTH),
        row->y, get_ink (self, 0.7F));
}

static void
draw_row (CanvasArtist *self, const CanvasCard *card, const CanvasRow *row)
{
  switch (row->kind) {
  case CANVAS_ROW_OUTPUT:
    if (row->y > CANVAS_HEADER_HEIGHT)
      draw_text_at_right (self, shape_text (self, FONT_ROW, canvas_row_get_label (row), TEXT_WIDTH),
                          row->y, choose_label_color (self, row));
    break;
  case CANVAS_ROW_INPUT:
  case CANVAS_ROW_SETTING:
    draw_input (self, row);
    break;
  case CANVAS_ROW_HEADING:
    draw_heading (self, card, row);
    break;
  case CANVAS_ROW_OPTION:
    break;
  }
}

static void
draw_blank (CanvasArtist *self, const CanvasCard *card, double header_height, double footer_height)
{
  double height = card->box.height;

  push_rounded_clip (self, (CanvasBox){ 0, 0, CANVAS_CARD_WIDTH, height }, CANVAS_CORNER_RADIUS);
  fill_band (self, 0, header_height, canvas_palette_get_header_color (&self->palette, card->type));
  /* A wire that passes behind shows faintly, so that it does not seem to end here. */
  fill_band (self, header_height, height - header_height,
             canvas_color_fade (self->palette.card, 0.88F));
  if (footer_height > 0)
    fill_band (self, height - footer_height, footer_height, get_ink (self, 0.055F));
  gtk_snapshot_pop (self->snapshot);
}

/* Sharp rings that add up to a soft edge: a true blur costs far more in every renderer. */
static void
draw_shadow (CanvasArtist *self, CanvasBox card_box)
{
  for (int ring = 1; ring <= 2; ring++) {
    CanvasBox box = canvas_box_grow (to_pixels (self, card_box), ring);

    box.y += 1;
    canvas_snapshot_outline (self->snapshot, box, CANVAS_CORNER_RADIUS * self->zoom + ring,
                             ring + 2, canvas_color_fade (self->palette.shadow, 1.0F / ring));
  }
}

static void
draw_footer (CanvasArtist *self, const CanvasCard *card)
{
  g_autofree char *full = canvas_card_summarize_options (card, FALSE);
  g_autofree char *terse = canvas_card_summarize_options (card, TRUE);
  gboolean fits = !pango_layout_is_ellipsized (shape_text (self, FONT_SMALL, full, TEXT_WIDTH));

  draw_line (self, FONT_SMALL, fits ? full : terse, card->box.height - card->footer_height / 2,
             get_ink (self, 0.75F));
}

static void
draw_in_full (CanvasArtist *self, const CanvasCard *card)
{
  CanvasBox box = canvas_box_at (card->box, (CanvasPoint){ 0, 0 });
  g_autofree char *kind = card->type ? g_strdup (_ (card->type->label))
                                     : g_strdup_printf (_ ("Unknown: %s"), card->type_name);

  draw_shadow (self, box);
  draw_blank (self, card, CANVAS_HEADER_HEIGHT, card->footer_height);
  draw_line (self, FONT_NAME, card->name, 14, white);
  draw_line (self, FONT_SMALL, kind, 30.5, canvas_color_fade (white, 0.88F));

  for (guint i = 0; i < card->rows->len; i++)
    draw_row (self, card, canvas_card_get_row (card, i));
  if (card->footer_height > 0)
    draw_footer (self, card);
  outline (self, box, CANVAS_CORNER_RADIUS, self->palette.outline);
}

static void
draw_title (CanvasArtist *self, const CanvasCard *card)
{
  double height = CANVAS_HEADER_HEIGHT + 10;

  draw_blank (self, card, height, 0);
  draw_line (self, FONT_TITLE, card->name, height / 2, white);
}

static void
art_free (gpointer data)
{
  CanvasArt *art = data;

  gsk_render_node_unref (art->node);
  g_free (art);
}

const CanvasArt *
canvas_artist_peek (const CanvasArtist *self, const CanvasCard *card)
{
  const CanvasArt *art = card->art;

  return art && art->artist == self->serial ? art : NULL;
}

const CanvasArt *
canvas_artist_draw (CanvasArtist *self, CanvasCard *card, double zoom)
{
  if (zoom != self->zoom || g_hash_table_size (self->layouts) > MOST_LAYOUTS)
    g_hash_table_remove_all (self->layouts);
  self->zoom = zoom;
  self->snapshot = gtk_snapshot_new ();
  if (zoom >= CANVAS_FULL_DETAIL_ZOOM)
    draw_in_full (self, card);
  else
    draw_title (self, card);

  CanvasArt art = { gtk_snapshot_free_to_node (g_steal_pointer (&self->snapshot)), zoom,
                    self->serial };
  g_clear_pointer (&card->art, art_free);
  card->art = g_memdup2 (&art, sizeof art);
  card->free_art = art_free;
  return card->art;
}
