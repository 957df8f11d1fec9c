#include "ui/canvas/backdrop.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "ui/canvas/drawing.h"

#define GRID_PITCH 32.0

static void
paint_grid_lines (const CanvasPalette *palette, GtkSnapshot *snapshot, const CanvasView *view,
                  double pitch, float alpha)
{
  GdkRGBA color = canvas_color_fade (palette->text, alpha);
  CanvasPoint first = { fmod (view->offset.x, pitch), fmod (view->offset.y, pitch) };

  for (int i = 0; first.x + i * pitch < view->width; i++)
    canvas_snapshot_fill (snapshot, (CanvasBox){ round (first.x + i * pitch), 0, 1, view->height },
                          color);
  for (int i = 0; first.y + i * pitch < view->height; i++)
    canvas_snapshot_fill (snapshot, (CanvasBox){ 0, round (first.y + i * pitch), view->width, 1 },
                          color);
}

/* The finer lines fade as they crowd together, until the coarser ones take their place. */
void
canvas_paint_background (const CanvasPalette *palette, GtkSnapshot *snapshot,
                         const CanvasView *view)
{
  double level = log (view->zoom * 2) / log (4);
  double growth = level - floor (level);
  double pitch = GRID_PITCH / 2 * pow (4, growth);

  canvas_snapshot_fill (snapshot, (CanvasBox){ 0, 0, view->width, view->height },
                        palette->background);
  paint_grid_lines (palette, snapshot, view, pitch, 0.04 * growth);
  paint_grid_lines (palette, snapshot, view, 4 * pitch, 0.04 * (1 - growth));
}

void
canvas_paint_band (const CanvasPalette *palette, GtkSnapshot *snapshot, const CanvasView *view,
                   CanvasBox band)
{
  CanvasBox box = canvas_view_box_to_widget (view, band);

  box = canvas_box_align (box, 1);
  canvas_snapshot_fill (snapshot, box, canvas_color_fade (palette->accent, 0.14F));
  canvas_snapshot_outline (snapshot, box, 0, 1, palette->accent);
}

/* A line of dots, which needs no Cairo. */
void
canvas_paint_stroke (GtkSnapshot *snapshot, const CanvasView *view, const GArray *stroke,
                     GdkRGBA color)
{
  const double spacing = 5;
  double next = 0;

  for (guint i = 1; i < stroke->len; i++) {
    CanvasPoint a = canvas_view_to_widget (view, g_array_index (stroke, CanvasPoint, i - 1));
    CanvasPoint b = canvas_view_to_widget (view, g_array_index (stroke, CanvasPoint, i));
    double length = canvas_point_distance (a, b);

    while (next < length) {
      CanvasBox dot = { a.x + (b.x - a.x) * next / length, a.y + (b.y - a.y) * next / length, 0,
                        0 };

      canvas_snapshot_fill (snapshot, canvas_box_grow (dot, 1), color);
      next += spacing;
    }
    next -= length;
  }
}

void
canvas_paint_hint (const CanvasPalette *palette, GtkWidget *widget, GtkSnapshot *snapshot,
                   const CanvasView *view)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (
      widget, _ ("Press Space to add a node, or right-click for more"));
  GdkRGBA color = canvas_color_fade (palette->text, 0.55F);
  int width, height;

  pango_layout_get_pixel_size (layout, &width, &height);
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (round ((view->width - width) / 2),
                                                          round ((view->height - height) / 2)));
  gtk_snapshot_append_layout (snapshot, layout, &color);
  gtk_snapshot_restore (snapshot);
}
