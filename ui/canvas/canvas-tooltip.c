/* Tooltips: a badge's findings, a socket's type and help, a card's full name. All are plain text.
 */
#include <glib/gi18n-lib.h>

#include "ui/canvas/canvas-private.h"
#include "ui/canvas/summary.h"

#define TOOLTIP_CHARS 48

static const CanvasCard *
find_badge (InlayCanvas *self, CanvasPoint point)
{
  const CanvasDiagram *diagram = canvas_get_diagram (self);
  double radius = CANVAS_BADGE_RADIUS * MAX (self->view.zoom, 1);

  for (guint i = 0; i < diagram->cards->len; i++) {
    const CanvasCard *card = canvas_diagram_get_card (diagram, i);
    CanvasPoint badge =
        canvas_point_add (canvas_box_origin (card->box), canvas_card_get_badge_offset ());

    if (card->findings &&
        canvas_point_distance (canvas_view_to_widget (&self->view, badge), point) <= radius)
      return card;
  }
  return NULL;
}

static char *
describe_row (const CanvasRow *row)
{
  if (row->spare)
    return g_strdup (_ ("Link a socket here to give the group another input or output."));
  if (!row->label)
    return row->name[0] ? g_strdup (row->name) : NULL;

  GString *text = g_string_new (NULL);
  g_string_printf (text, "%s (%s)", canvas_row_get_label (row), inlay_data_type_label (row->type));
  if (row->kind == CANVAS_ROW_SETTING && row->value->kind == INLAY_VALUE_STRING)
    g_string_append_printf (text, "\n%s", row->value->text);
  else if (row->input && row->input->help)
    g_string_append_printf (text, "\n%s", _ (row->input->help));
  return g_string_free (text, FALSE);
}

static char *
describe_card (const CanvasCard *card)
{
  const char *help = card->type && card->type->help ? _ (card->type->help) : NULL;

  return g_strjoin ("\n", canvas_card_get_title (card), card->findings ? card->findings : help,
                    NULL);
}

static char *
describe (InlayCanvas *self, CanvasPoint point)
{
  const CanvasCard *card = find_badge (self, point);
  if (card)
    return g_strdup (card->findings);

  CanvasSocket socket = canvas_pointer_find_socket (self, point);
  if (socket.card)
    return describe_row (socket.row);

  CanvasPoint place = canvas_view_to_graph (&self->view, point);
  card = canvas_diagram_get_card_at (self->diagram, place);
  if (!card || !canvas_card_is_node (card))
    return NULL;
  if (place.y < card->box.y + CANVAS_HEADER_HEIGHT || self->view.zoom < CANVAS_FULL_DETAIL_ZOOM)
    return describe_card (card);
  if (place.y > card->box.y + card->box.height - card->footer_height)
    return canvas_card_summarize_options (card, FALSE);

  const CanvasRow *row = canvas_card_get_row_at (card, place);
  return row ? describe_row (row) : NULL;
}

static gboolean
query_tooltip_cb (InlayCanvas *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  if (by_keyboard || self->gesture.kind != CANVAS_GESTURE_NONE)
    return FALSE;

  g_autofree char *text = describe (self, (CanvasPoint){ x, y });
  if (!text)
    return FALSE;

  /* Without an area, GTK would put the tooltip under the whole canvas, and keep it up. */
  gtk_tooltip_set_tip_area (tooltip, &(GdkRectangle){ x - 8, y - 8, 16, 16 });
  gtk_tooltip_set_custom (tooltip, g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0,
                                                 "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                                                 "max-width-chars", TOOLTIP_CHARS, NULL));
  return TRUE;
}

void
canvas_tooltip_init (InlayCanvas *self)
{
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
  g_signal_connect (self, "query-tooltip", G_CALLBACK (query_tooltip_cb), NULL);
}
