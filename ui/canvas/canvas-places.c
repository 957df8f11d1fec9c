/* Where things are in the widget. */
#include "ui/canvas/canvas-private.h"

CanvasPoint
canvas_get_focus_point (InlayCanvas *self)
{
  CanvasBox bounds = { 0, 0, self->view.width, self->view.height };

  if (self->has_pointer && canvas_box_contains (bounds, self->pointer))
    return self->pointer;
  return (CanvasPoint){ bounds.width / 2, bounds.height / 2 };
}

static gboolean
locate (InlayCanvas *self, const CanvasCard *card, CanvasPoint offset, graphene_point_t *position)
{
  CanvasPoint point =
      canvas_view_to_widget (&self->view, canvas_point_add (canvas_box_origin (card->box), offset));

  graphene_point_init (position, point.x, point.y);
  return TRUE;
}

gboolean
inlay_canvas_get_node_position (InlayCanvas *self, const char *node, graphene_point_t *position)
{
  g_return_val_if_fail (INLAY_IS_CANVAS (self), FALSE);

  const CanvasCard *card = canvas_diagram_find_card (canvas_get_diagram (self), node);

  return card && locate (self, card, canvas_card_get_grip_offset (card), position);
}

static gboolean
locate_socket (InlayCanvas *self, const char *node, CanvasRowKind kind, const char *port,
               graphene_point_t *position)
{
  g_return_val_if_fail (INLAY_IS_CANVAS (self), FALSE);

  const CanvasCard *card = canvas_diagram_find_card (canvas_get_diagram (self), node);
  const CanvasRow *row = card ? canvas_card_find_row (card, kind, port) : NULL;

  return row && locate (self, card, canvas_row_get_socket_offset (row), position);
}

gboolean
inlay_canvas_get_input_position (InlayCanvas *self, const char *node, const char *input,
                                 graphene_point_t *position)
{
  return locate_socket (self, node, CANVAS_ROW_INPUT, input, position);
}

gboolean
inlay_canvas_get_output_position (InlayCanvas *self, const char *node, const char *output,
                                  graphene_point_t *position)
{
  return locate_socket (self, node, CANVAS_ROW_OUTPUT, output, position);
}
