/* What each kind of card looks like. */
#include <glib/gi18n-lib.h>

#include "ui/canvas/artist-private.h"
#include "ui/canvas/summary.h"

#define SWATCH_WIDTH 38.0
#define TITLE_LINE_HEIGHT 32.0

static const GdkRGBA white = { 1, 1, 1, 1 };

static void
draw_swatch (CanvasArtist *self, double y, const double srgb[3])
{
  CanvasBox box = { CANVAS_CARD_WIDTH - INSET - SWATCH_WIDTH, y - 7, SWATCH_WIDTH, 14 };

  artist_push_rounded_clip (self, box, 4);
  artist_fill (self, box, (GdkRGBA){ srgb[0], srgb[1], srgb[2], 1 });
  gtk_snapshot_pop (self->snapshot);
  artist_outline (self, box, 4, artist_get_ink (self, 0.22F));
}

static GdkRGBA
choose_value_color (const CanvasArtist *self, const CanvasRow *row)
{
  if (row->faulty)
    return self->palette.error;
  if (row->value->kind == INLAY_VALUE_PARAMETER)
    return self->palette.accent;
  return artist_get_ink (self, row->value->kind == INLAY_VALUE_UNSET ? 0.6F : 1);
}

static GdkRGBA
choose_label_color (const CanvasArtist *self, const CanvasRow *row)
{
  if (row->faulty)
    return self->palette.error;
  if (canvas_row_is_empty (row))
    return artist_get_ink (self, 0.52F);
  return artist_get_ink (self, row->linked ? 1 : 0.85F);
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

  const double room = TEXT_WIDTH - MIN (label_width, TEXT_WIDTH * 0.3) - 8;
  PangoLayout *layout = artist_shape_text (self, FONT_VALUE, text, room);

  /* A vector with its middle cut out would read as other numbers. */
  for (int digits = 2; digits > 0 && pango_layout_is_ellipsized (layout); digits--) {
    g_autofree char *shorter = canvas_row_abbreviate (row, digits);

    layout = artist_shape_text (self, FONT_VALUE, shorter, room);
  }
  artist_draw_text_at_right (self, layout, row->y, choose_value_color (self, row));
  return artist_measure_text (self, layout);
}

static void
draw_input (CanvasArtist *self, const CanvasRow *row)
{
  const char *text = canvas_row_get_label (row);
  PangoLayout *label = artist_shape_text (self, FONT_ROW, text, TEXT_WIDTH);
  double taken = draw_value (self, row, artist_measure_text (self, label));
  double room = TEXT_WIDTH - taken - 6;

  if (taken > 0 && artist_measure_text (self, label) > room)
    label = artist_shape_text (self, FONT_ROW, text, room);
  artist_draw_text (self, label, INSET, row->y, choose_label_color (self, row));
}

static gboolean
is_decal (const CanvasCard *card)
{
  return card->type && !card->type->group && g_str_equal (card->type_name, "decal");
}

/* The branch of a decal that the heading at @index begins, or CANVAS_N_BRANCHES. */
static CanvasBranch
get_branch (const CanvasCard *card, guint index)
{
  const char *first = canvas_card_get_row (card, MIN (index + 1, card->n_rows - 1))->name;

  if (!is_decal (card) || !first || canvas_card_get_row (card, index)->kind != CANVAS_ROW_HEADING)
    return CANVAS_N_BRANCHES;
  if (g_str_equal (first, "selector"))
    return CANVAS_BRANCH_SELECTOR;
  if (g_str_has_prefix (first, "decal_"))
    return CANVAS_BRANCH_DECAL;
  return g_str_has_prefix (first, "base_") && !g_str_equal (first, "base_relief")
             ? CANVAS_BRANCH_BASE
             : CANVAS_N_BRANCHES;
}

/* Each branch is a block of its own colour, which shows from further out than any text. */
static void
draw_branches (CanvasArtist *self, const CanvasCard *card)
{
  for (guint i = 0; i < card->n_rows; i++) {
    CanvasBranch branch = get_branch (card, i);
    if (branch == CANVAS_N_BRANCHES)
      continue;

    GdkRGBA color = canvas_palette_get_branch_color (&self->palette, branch);
    double top = canvas_card_get_row (card, i)->y - 9;
    double bottom = top;

    for (guint j = i + 1;
         j < card->n_rows && canvas_card_get_row (card, j)->kind != CANVAS_ROW_HEADING; j++)
      bottom = MAX (bottom, canvas_card_get_row (card, j)->y + 9);
    artist_fill_band (self, top, bottom - top,
                      canvas_color_fade (color, self->palette.dark ? 0.2F : 0.11F));
    artist_fill_band (self, top, 18, color);
  }
}

/* A decal on its base, seen from the side, with the part that @branch gives picked out. */
static void
draw_branch_sign (CanvasArtist *self, CanvasBranch branch, double y)
{
  double left = CANVAS_CARD_WIDTH - INSET - 26;
  GdkRGBA faint = canvas_color_fade (white, 0.35F);

  artist_fill (self, (CanvasBox){ left, y + 1, 26, 4 },
               branch == CANVAS_BRANCH_BASE ? white : faint);
  artist_fill (self, (CanvasBox){ left + 7, y - 4, 12, 4 },
               branch == CANVAS_BRANCH_DECAL ? white : faint);
  for (int side = 0; side < 2 && branch == CANVAS_BRANCH_SELECTOR; side++)
    artist_fill (self, (CanvasBox){ left + 5 + 14 * side, y - 7, 2, 14 }, white);
}

static void
draw_heading (CanvasArtist *self, const CanvasCard *card, const CanvasRow *row)
{
  GdkRGBA tint = canvas_palette_get_header_color (&self->palette, card->type);
  CanvasBranch branch = get_branch (card, row - canvas_card_get_row (card, 0));

  if (branch != CANVAS_N_BRANCHES) {
    artist_draw_line (self, FONT_HEADING, _ (row->name), row->y, white);
    draw_branch_sign (self, branch, row->y);
    return;
  }
  if (!row->name) {
    artist_fill_band (self, row->y, 1 / self->zoom, artist_get_ink (self, 0.08F));
    return;
  }
  artist_fill_band (self, row->y - 9, 18,
                    canvas_color_fade (tint, self->palette.dark ? 0.38F : 0.14F));
  artist_draw_line (self, FONT_HEADING, _ (row->name), row->y,
                    self->palette.dark ? artist_get_ink (self, 0.9F) : tint);
  if (row->section)
    artist_draw_text_at_right (self,
                               artist_shape_text (self, FONT_HEADING,
                                                  card->unfolded & row->section ? "−" : "+",
                                                  TEXT_WIDTH),
                               row->y, artist_get_ink (self, 0.7F));
}

static void
draw_row (CanvasArtist *self, const CanvasCard *card, const CanvasRow *row)
{
  switch (row->kind) {
  case CANVAS_ROW_OUTPUT:
    if (row->y > CANVAS_HEADER_HEIGHT)
      artist_draw_text_at_right (
          self, artist_shape_text (self, FONT_ROW, canvas_row_get_label (row), TEXT_WIDTH), row->y,
          choose_label_color (self, row));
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

  artist_push_rounded_clip (self, (CanvasBox){ 0, 0, CANVAS_CARD_WIDTH, height },
                            CANVAS_CORNER_RADIUS);
  artist_fill_band (self, 0, header_height,
                    canvas_palette_get_header_color (&self->palette, card->type));
  /* A wire that passes behind shows faintly, so that it does not seem to end here. */
  artist_fill_band (self, header_height, height - header_height,
                    canvas_color_fade (self->palette.card, 0.88F));
  draw_branches (self, card);
  if (footer_height > 0)
    artist_fill_band (self, height - footer_height, footer_height, artist_get_ink (self, 0.055F));
  gtk_snapshot_pop (self->snapshot);
}

/* Sharp rings that add up to a soft edge: a true blur costs far more in every renderer. */
static void
draw_shadow (CanvasArtist *self, CanvasBox card_box)
{
  for (int ring = 1; ring <= 2; ring++) {
    CanvasBox box = canvas_box_grow (artist_to_pixels (self, card_box), ring);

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
  gboolean fits =
      !pango_layout_is_ellipsized (artist_shape_text (self, FONT_SMALL, full, TEXT_WIDTH));

  artist_draw_line (self, FONT_SMALL, fits ? full : terse,
                    card->box.height - card->footer_height / 2, artist_get_ink (self, 0.75F));
}

static char *
describe_kind (const CanvasCard *card)
{
  if (!card->type)
    return g_strdup_printf (_ ("Unknown: %s"), card->type_name);
  if (card->bypassed)
    return g_strdup_printf (_ ("Bypassed: %s"), _ (card->type->label));
  return card->type->group ? g_strdup_printf (_ ("Group: %s"), card->type->label)
                           : g_strdup (_ (card->type->label));
}

static void
draw_header (CanvasArtist *self, const CanvasCard *card)
{
  CanvasBox thumbnail = canvas_card_get_thumbnail_box (card);
  double width =
      self->thumbnails && thumbnail.y < 0 && !card->bypassed ? thumbnail.x - INSET - 4 : TEXT_WIDTH;
  g_autofree char *kind = describe_kind (card);

  if (card->is_ports) {
    artist_draw_line (self, FONT_NAME, kind, CANVAS_HEADER_HEIGHT / 2, white);
    return;
  }

  PangoLayout *name = artist_shape_text (self, FONT_NAME, card->name, width);

  if (pango_layout_is_ellipsized (name))
    name = artist_shape_text (self, FONT_LONG_NAME, card->name, width);
  artist_draw_text (self, name, INSET, 14, white);
  artist_draw_text (self, artist_shape_text (self, FONT_SMALL, kind, width), INSET, 30.5,
                    canvas_color_fade (white, 0.88F));
}

static void
draw_in_full (CanvasArtist *self, const CanvasCard *card)
{
  CanvasBox box = canvas_box_at (card->box, (CanvasPoint){ 0, 0 });

  draw_shadow (self, box);
  draw_blank (self, card, CANVAS_HEADER_HEIGHT, card->footer_height);
  draw_header (self, card);

  for (guint i = 0; i < card->n_rows; i++)
    draw_row (self, card, canvas_card_get_row (card, i));
  if (card->footer_height > 0)
    draw_footer (self, card);
  artist_outline (self, box, CANVAS_CORNER_RADIUS, self->palette.outline);
}

/* A name that is too long has its last word on a second line, since a layer's nodes differ there.
 */
static void
draw_title (CanvasArtist *self, const CanvasCard *card)
{
  const char *title = canvas_card_get_title (card);
  const char *last_word = strrchr (title, '_');
  const double height = CANVAS_HEADER_HEIGHT + 10;
  const gboolean wraps =
      last_word != NULL && !is_decal (card) && card->box.height >= height + TITLE_LINE_HEIGHT &&
      pango_layout_is_ellipsized (artist_shape_text (self, FONT_TITLE, title, TEXT_WIDTH));
  g_autofree char *first_line = wraps ? g_strndup (title, last_word - title) : NULL;

  draw_blank (self, card, wraps ? height + TITLE_LINE_HEIGHT : height, 0);
  artist_draw_line (self, FONT_TITLE, first_line ?: title, height / 2, white);
  if (wraps)
    artist_draw_line (self, FONT_TITLE, last_word + 1, height / 2 + TITLE_LINE_HEIGHT, white);
}

static void
draw_reroute (CanvasArtist *self, const CanvasCard *card)
{
  CanvasBox box = artist_to_pixels (self, canvas_box_at (card->box, (CanvasPoint){ 0, 0 }));
  GdkRGBA color =
      canvas_palette_get_type_color (&self->palette, canvas_card_get_row (card, 0)->type);

  canvas_snapshot_round_fill (self->snapshot, box, box.height / 2, self->palette.card);
  canvas_snapshot_round_fill (self->snapshot, box, box.height / 2,
                              canvas_color_fade (color, 0.45F));
}

static void
draw_note (CanvasArtist *self, const CanvasCard *card)
{
  CanvasBox box = canvas_box_at (card->box, (CanvasPoint){ 0, 0 });
  gboolean is_frame = card->kind == CANVAS_CARD_FRAME;
  GdkRGBA ink = artist_get_ink (self, 0.85F);

  canvas_snapshot_round_fill (self->snapshot, artist_to_pixels (self, box),
                              CANVAS_CORNER_RADIUS * self->zoom,
                              canvas_palette_get_paper_color (&self->palette, is_frame));
  artist_outline (self, box, CANVAS_CORNER_RADIUS, artist_get_ink (self, 0.16F));
  if (is_frame)
    artist_draw_text (
        self,
        artist_shape_text (self, self->zoom < CANVAS_FULL_DETAIL_ZOOM ? FONT_TITLE : FONT_FRAME,
                           card->note.text, box.width - 2 * INSET),
        INSET, CANVAS_FRAME_TITLE_HEIGHT / 2 + 2, ink);
  else if (self->zoom >= CANVAS_FULL_DETAIL_ZOOM)
    artist_draw_paragraphs (self, card->note.text, canvas_box_grow (box, -INSET), ink);

  /* Dots in the corner that resizes it. */
  for (int x = 0; x < 3; x++)
    for (int y = 0; x + y < 3; y++)
      artist_fill (self, (CanvasBox){ box.width - 8 - 4 * x, box.height - 8 - 4 * y, 2, 2 },
                   artist_get_ink (self, 0.4F));
}

void
artist_draw_card (CanvasArtist *self, const CanvasCard *card)
{
  if (card->bypassed)
    gtk_snapshot_push_opacity (self->snapshot, 0.42);

  if (!canvas_card_is_node (card))
    draw_note (self, card);
  else if (card->kind == CANVAS_CARD_REROUTE)
    draw_reroute (self, card);
  else if (self->zoom >= CANVAS_FULL_DETAIL_ZOOM)
    draw_in_full (self, card);
  else
    draw_title (self, card);

  if (card->bypassed)
    gtk_snapshot_pop (self->snapshot);
}
