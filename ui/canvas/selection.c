/* What is selected in a diagram. */
#include "ui/canvas/diagram.h"

void
canvas_diagram_keep_active_selected (CanvasDiagram *self)
{
  const CanvasCard *active = canvas_diagram_find_card (self, self->active);

  if (active && active->selected)
    return;
  self->active = NULL;
  for (guint i = 0; i < self->cards->len && !self->active; i++)
    if (canvas_diagram_get_card (self, i)->selected)
      self->active = canvas_diagram_get_card (self, i)->name;
}

static void
mark_selected (CanvasDiagram *self, CanvasCard *card, gboolean selected)
{
  self->selection_revision += card->selected != selected;
  card->selected = selected;
}

void
canvas_diagram_set_selected (CanvasDiagram *self, CanvasCard *card, gboolean selected)
{
  mark_selected (self, card, selected);
  if (selected && self->active != card->name) {
    self->active = card->name;
    self->selection_revision++;
  }
  canvas_diagram_keep_active_selected (self);
}

void
canvas_diagram_select_only (CanvasDiagram *self, CanvasCard *card)
{
  for (guint i = 0; i < self->cards->len; i++)
    mark_selected (self, canvas_diagram_get_card (self, i),
                   canvas_diagram_get_card (self, i) == card);
  canvas_diagram_keep_active_selected (self);
}

void
canvas_diagram_select_all (CanvasDiagram *self, gboolean selected)
{
  for (guint i = 0; i < self->cards->len; i++)
    mark_selected (self, canvas_diagram_get_card (self, i), selected);
  canvas_diagram_keep_active_selected (self);
}

void
canvas_diagram_select_box (CanvasDiagram *self, CanvasBox box)
{
  for (guint i = 0; i < self->cards->len; i++)
    if (canvas_card_is_caught (canvas_diagram_get_card (self, i), box))
      mark_selected (self, canvas_diagram_get_card (self, i), TRUE);
  canvas_diagram_keep_active_selected (self);
}

void
canvas_diagram_await_selection (CanvasDiagram *self, const char *const *names, guint n_names)
{
  g_ptr_array_set_size (self->awaited, 0);
  for (guint i = 0; i < n_names; i++)
    g_ptr_array_add (self->awaited, (gpointer) names[i]);
  self->active = names[n_names - 1];
  self->selection_revision++;
}

void
canvas_diagram_select_awaited (CanvasDiagram *self)
{
  if (!canvas_diagram_awaits_selection (self))
    return;

  canvas_diagram_select_all (self, FALSE);
  for (guint i = 0; i < self->awaited->len; i++) {
    CanvasCard *card = canvas_diagram_find_card (self, self->awaited->pdata[i]);

    if (card)
      canvas_diagram_set_selected (self, card, TRUE);
  }
  g_ptr_array_set_size (self->awaited, 0);
}

GPtrArray *
canvas_diagram_list_selected (const CanvasDiagram *self)
{
  GPtrArray *selected = g_ptr_array_new ();

  for (guint i = 0; i < self->cards->len; i++)
    if (canvas_diagram_get_card (self, i)->selected)
      g_ptr_array_add (selected, canvas_diagram_get_card (self, i));
  return selected;
}

GPtrArray *
canvas_diagram_list_moving (const CanvasDiagram *self)
{
  g_autoptr (GPtrArray) frames = canvas_diagram_list_selected (self);
  GPtrArray *moving = g_ptr_array_new ();

  for (guint i = frames->len; i-- > 0;)
    if (((const CanvasCard *) frames->pdata[i])->kind != CANVAS_CARD_FRAME)
      g_ptr_array_remove_index_fast (frames, i);
  for (guint i = 0; i < self->cards->len; i++) {
    CanvasCard *card = canvas_diagram_get_card (self, i);

    card->carried = FALSE;
    for (guint j = 0; j < frames->len && !card->selected; j++)
      card->carried |= canvas_frame_holds (frames->pdata[j], card);
    if (card->selected || card->carried)
      g_ptr_array_add (moving, card);
  }
  return moving;
}

const char **
canvas_diagram_name_selected_nodes (const CanvasDiagram *self)
{
  const char **names = g_new0 (const char *, self->cards->len + 1);
  guint n_names = 0;

  for (guint i = 0; i < self->cards->len; i++) {
    const CanvasCard *card = canvas_diagram_get_card (self, i);

    if (card->selected && canvas_card_is_node (card))
      names[n_names++] = card->name;
  }
  return names;
}

/* A step to the side counts twice, so that one straight ahead wins over a nearer one askew. */
CanvasCard *
canvas_diagram_get_card_towards (const CanvasDiagram *self, CanvasPoint from, CanvasPoint direction)
{
  CanvasCard *nearest = NULL;
  double least = G_MAXDOUBLE;

  for (guint i = 0; i < self->cards->len; i++) {
    CanvasCard *card = canvas_diagram_get_card (self, i);
    CanvasPoint way = canvas_point_subtract (canvas_box_middle (card->box), from);
    double ahead = way.x * direction.x + way.y * direction.y;
    double cost = ahead + 2 * ABS (way.x * direction.y - way.y * direction.x);

    if (ahead > 1 && cost < least && card->name != self->active) {
      nearest = card;
      least = cost;
    }
  }
  return nearest;
}
