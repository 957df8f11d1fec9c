#include <math.h>

#include "ui/canvas/artist-private.h"

/* In bytes. More of a user's text than this could never fit on a line, or be read in a note. */
#define LONGEST_TEXT 200
#define LONGEST_NOTE 8000
#define MOST_LAYOUTS 4096

static const struct {
  double size;
  PangoWeight weight;
  /* Names of nodes and files often differ only at the end. */
  PangoEllipsizeMode ellipsize;
} font_styles[N_FONTS] = {
  [FONT_NAME] = { 14.5, PANGO_WEIGHT_BOLD, PANGO_ELLIPSIZE_MIDDLE },
  [FONT_LONG_NAME] = { 12, PANGO_WEIGHT_BOLD, PANGO_ELLIPSIZE_MIDDLE },
  [FONT_SMALL] = { 11.5, PANGO_WEIGHT_NORMAL, PANGO_ELLIPSIZE_END },
  [FONT_ROW] = { 13, PANGO_WEIGHT_NORMAL, PANGO_ELLIPSIZE_END },
  [FONT_VALUE] = { 13, PANGO_WEIGHT_NORMAL, PANGO_ELLIPSIZE_MIDDLE },
  [FONT_HEADING] = { 12, PANGO_WEIGHT_BOLD, PANGO_ELLIPSIZE_END },
  [FONT_FRAME] = { 18, PANGO_WEIGHT_BOLD, PANGO_ELLIPSIZE_END },
  [FONT_TITLE] = { 30, PANGO_WEIGHT_BOLD, PANGO_ELLIPSIZE_MIDDLE },
};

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
canvas_artist_new (GtkWidget *widget, const CanvasPalette *palette, gboolean thumbnails)
{
  static guint n_artists;
  CanvasArtist *self = g_new0 (CanvasArtist, 1);

  self->serial = ++n_artists;
  self->palette = *palette;
  self->thumbnails = thumbnails;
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

CanvasBox
artist_to_pixels (const CanvasArtist *self, CanvasBox box)
{
  return canvas_box_align (canvas_view_box_to_widget (&(CanvasView){ .zoom = self->zoom }, box),
                           self->scale_factor);
}

void
artist_fill (CanvasArtist *self, CanvasBox box, GdkRGBA color)
{
  canvas_snapshot_fill (self->snapshot, artist_to_pixels (self, box), color);
}

void
artist_fill_band (CanvasArtist *self, double top, double height, GdkRGBA color)
{
  artist_fill (self, (CanvasBox){ 0, top, CANVAS_CARD_WIDTH, height }, color);
}

void
artist_outline (CanvasArtist *self, CanvasBox box, double radius, GdkRGBA color)
{
  canvas_snapshot_outline (self->snapshot, artist_to_pixels (self, box), radius * self->zoom, 1,
                           color);
}

void
artist_push_rounded_clip (CanvasArtist *self, CanvasBox box, double radius)
{
  canvas_snapshot_push_rounded_clip (self->snapshot, artist_to_pixels (self, box),
                                     radius * self->zoom);
}

/* One line, shortened to @width. Valid until the next card is begun. */
PangoLayout *
artist_shape_text (CanvasArtist *self, Font font, const char *text, double width)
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

double
artist_measure_text (const CanvasArtist *self, PangoLayout *layout)
{
  PangoRectangle extents;

  pango_layout_get_extents (layout, NULL, &extents);
  return pango_units_to_double (extents.width) / self->zoom;
}

/* @y is the middle of the capitals. */
void
artist_draw_text (CanvasArtist *self, PangoLayout *layout, double left, double y, GdkRGBA color)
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

void
artist_draw_line (CanvasArtist *self, Font font, const char *text, double y, GdkRGBA color)
{
  artist_draw_text (self, artist_shape_text (self, font, text, TEXT_WIDTH), INSET, y, color);
}

void
artist_draw_text_at_right (CanvasArtist *self, PangoLayout *layout, double y, GdkRGBA color)
{
  artist_draw_text (self, layout, CANVAS_CARD_WIDTH - INSET - artist_measure_text (self, layout), y,
                    color);
}

GdkRGBA
artist_get_ink (const CanvasArtist *self, float strength)
{
  return canvas_color_fade (self->palette.text, strength);
}

void
artist_draw_paragraphs (CanvasArtist *self, const char *text, CanvasBox box, GdkRGBA color)
{
  g_autoptr (PangoLayout) layout =
      pango_layout_copy (artist_shape_text (self, FONT_ROW, "", box.width));
  g_autofree char *valid = g_utf8_make_valid (text, MIN (strlen (text), LONGEST_NOTE));

  pango_layout_set_single_paragraph_mode (layout, FALSE);
  pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_height (layout, pango_units_from_double (box.height * self->zoom));
  pango_layout_set_text (layout, valid, -1);
  gtk_snapshot_save (self->snapshot);
  box = artist_to_pixels (self, box);
  gtk_snapshot_translate (self->snapshot, &GRAPHENE_POINT_INIT (box.x, box.y));
  gtk_snapshot_append_layout (self->snapshot, layout, &color);
  gtk_snapshot_restore (self->snapshot);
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
  artist_draw_card (self, card);

  CanvasArt art = { gtk_snapshot_free_to_node (g_steal_pointer (&self->snapshot)), zoom,
                    self->serial };
  g_clear_pointer (&card->art, art_free);
  card->art = g_memdup2 (&art, sizeof art);
  card->free_art = art_free;
  return card->art;
}
