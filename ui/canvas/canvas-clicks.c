/* What clicks and double clicks do. */
#include "ui/canvas/canvas-private.h"

static gboolean
completes_double_click (InlayCanvas *self, guint32 time)
{
  int interval, distance;

  g_object_get (gtk_widget_get_settings (GTK_WIDGET (self)), "gtk-double-click-time", &interval,
                "gtk-double-click-distance", &distance, NULL);

  gboolean second = time - self->click_time <= (guint) interval &&
                    canvas_point_distance (self->pointer, self->click_point) <= distance;
  self->click_time = second ? 0 : time;
  self->click_point = self->pointer;
  return second;
}

static void
click_card (InlayCanvas *self, CanvasCard *card)
{
  const CanvasSections section = canvas_card_get_section_at (card, self->gesture.start);

  canvas_diagram_select_only (self->diagram, card);
  if (section && self->gesture.kind == CANVAS_GESTURE_MOVE &&
      self->view.zoom >= CANVAS_FULL_DETAIL_ZOOM) {
    card->unfolded ^= section;
    self->stale = TRUE;
  }
}

static void
double_click (InlayCanvas *self, CanvasCard *card)
{
  CanvasRow *row = card ? canvas_card_get_row_at (card, self->gesture.start) : NULL;

  if (!card && canvas_get_anchored_wire (self))
    canvas_add_reroute (self);
  else if (!card)
    canvas_open_search_at (self, self->pointer, NULL);
  else if (card->is_ports && row && !row->spare)
    canvas_rename_port (self, (CanvasSocket){ card, row });
  else
    canvas_open_active (self);
}

void
canvas_finish_click (InlayCanvas *self, guint32 time)
{
  const CanvasGesture *gesture = &self->gesture;
  CanvasCard *card = gesture->card;

  self->anchor = self->pointer;
  switch (gesture->kind) {
  case CANVAS_GESTURE_MENU:
    if (card)
      canvas_select_card (self, card, !card->selected);
    canvas_open_menu_at (self, self->pointer);
    break;
  case CANVAS_GESTURE_MOVE:
  case CANVAS_GESTURE_SELECT:
  case CANVAS_GESTURE_LINK:
  case CANVAS_GESTURE_RESIZE:
    if (card && gesture->extending)
      canvas_diagram_set_selected (self->diagram, card, !gesture->was_selected);
    else if (completes_double_click (self, time) &&
             !(card && canvas_card_get_section_at (card, gesture->start)))
      double_click (self, card);
    else if (card)
      click_card (self, card);
    break;
  default:
    break;
  }
}
