#include "ui/canvas/minimap.h"

#include <math.h>

#include "ui/canvas/drawing.h"

/* In pixels: the longer side of the graph, and the room round it and round the map. */
#define SIDE 150
#define PADDING 8.0
#define MARGIN 12.0
/* It would hide too much of a smaller one. */
#define SMALLEST_VIEW 400

void
canvas_minimap_clear (CanvasMinimap *self)
{
  g_clear_object (&self->texture);
  *self = (CanvasMinimap){ 0 };
}

static GdkTexture *
draw_cards (const CanvasMinimap *self, const CanvasDiagram *diagram, const CanvasPalette *palette,
            int scale_factor)
{
  cairo_t *cr = canvas_texture_begin (SIDE * scale_factor);
  double zoom = self->view.zoom * scale_factor;

  for (guint i = 0; i < diagram->cards->len; i++) {
    const CanvasCard *card = canvas_diagram_get_card (diagram, i);
    GdkRGBA color = card->kind == CANVAS_CARD_NODE
                        ? canvas_palette_get_header_color (palette, card->type)
                        : canvas_color_fade (palette->text, 0.12F);

    gdk_cairo_set_source_rgba (cr, &color);
    cairo_rectangle (cr, floor ((card->box.x - self->bounds.x) * zoom),
                     floor ((card->box.y - self->bounds.y) * zoom), ceil (card->box.width * zoom),
                     ceil (card->box.height * zoom));
    cairo_fill (cr);
  }
  return canvas_texture_finish (cr);
}

static void
place (CanvasMinimap *self, const CanvasView *view)
{
  double zoom = SIDE / MAX (MAX (self->bounds.width, self->bounds.height), 1);
  double width = ceil (self->bounds.width * zoom);
  double height = ceil (self->bounds.height * zoom);
  CanvasBox inner = { view->width - MARGIN - PADDING - width,
                      view->height - MARGIN - PADDING - height, width, height };

  self->box = canvas_box_grow (inner, PADDING);
  self->view = (CanvasView){ { inner.x - self->bounds.x * zoom, inner.y - self->bounds.y * zoom },
                             .zoom = zoom };
}

static void
mark_view (const CanvasMinimap *self, GtkSnapshot *snapshot, const CanvasView *view, GdkRGBA color)
{
  CanvasBox seen = canvas_view_box_to_widget (&self->view, canvas_view_get_visible (view));
  CanvasBox room = canvas_box_grow (self->box, -3);
  double right = room.x + room.width;
  double bottom = room.y + room.height;
  /* A view that has strayed leaves a mark at the edge that it lies beyond. */
  CanvasPoint low = { CLAMP (seen.x, room.x, right - 3), CLAMP (seen.y, room.y, bottom - 3) };
  CanvasPoint high = { CLAMP (seen.x + seen.width, low.x + 3, right),
                       CLAMP (seen.y + seen.height, low.y + 3, bottom) };

  seen = canvas_box_align (canvas_box_between (low, high), 1);
  canvas_snapshot_fill (snapshot, seen, canvas_color_fade (color, 0.12F));
  canvas_snapshot_outline (snapshot, seen, 0, 1, color);
}

void
canvas_minimap_snapshot (CanvasMinimap *self, GtkSnapshot *snapshot, const CanvasDiagram *diagram,
                         const CanvasView *view, const CanvasPalette *palette, int scale_factor)
{
  if (self->bounds_revision != diagram->revision) {
    canvas_minimap_clear (self);
    self->bounds_revision = diagram->revision;
    self->bounds = canvas_diagram_get_bounds (diagram);
  }
  self->box = (CanvasBox){ 0 };
  if (diagram->cards->len == 0 || MIN (view->width, view->height) < SMALLEST_VIEW ||
      canvas_box_encloses (canvas_view_get_visible (view), self->bounds))
    return;

  place (self, view);
  if (!self->texture)
    self->texture = draw_cards (self, diagram, palette, scale_factor);

  canvas_snapshot_round_fill (snapshot, self->box, 8, canvas_color_fade (palette->card, 0.94F));
  canvas_snapshot_outline (snapshot, self->box, 8, 1, palette->outline);
  gtk_snapshot_append_texture (
      snapshot, self->texture,
      &GRAPHENE_RECT_INIT (self->box.x + PADDING, self->box.y + PADDING, SIDE, SIDE));
  mark_view (self, snapshot, view, palette->accent);
}
