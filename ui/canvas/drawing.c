#include "ui/canvas/drawing.h"

#include <math.h>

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

void
canvas_snapshot_push_rounded_clip (GtkSnapshot *snapshot, CanvasBox box, double radius)
{
  GskRoundedRect rounded = round_corners (box, radius);

  gtk_snapshot_push_rounded_clip (snapshot, &rounded);
}

void
canvas_snapshot_round_fill (GtkSnapshot *snapshot, CanvasBox box, double radius, GdkRGBA color)
{
  canvas_snapshot_push_rounded_clip (snapshot, box, radius);
  canvas_snapshot_fill (snapshot, box, color);
  gtk_snapshot_pop (snapshot);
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

cairo_t *
canvas_texture_begin (int size)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, size, size);
  cairo_t *cr = cairo_create (surface);

  cairo_surface_destroy (surface);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  return cr;
}

GdkTexture *
canvas_texture_finish (cairo_t *cr)
{
  cairo_surface_t *surface = cairo_surface_reference (cairo_get_target (cr));
  int size = cairo_image_surface_get_height (surface);
  gsize stride = cairo_image_surface_get_stride (surface);

  cairo_destroy (cr);
  cairo_surface_flush (surface);

  g_autoptr (GBytes) bytes =
      g_bytes_new_with_free_func (cairo_image_surface_get_data (surface), stride * size,
                                  (GDestroyNotify) cairo_surface_destroy, surface);
  return gdk_memory_texture_new (size, size, GDK_MEMORY_DEFAULT, bytes, stride);
}
