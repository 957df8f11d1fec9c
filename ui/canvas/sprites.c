#include "ui/canvas/sprites.h"

#include <math.h>

#include "ui/canvas/card.h"
#include "ui/canvas/drawing.h"

/* In graph units: room for the largest halo. */
#define SPRITE_SIZE 26.0
/* However far out the view is, a badge stays large enough to notice. */
#define SMALLEST_BADGE_ZOOM 0.6

struct CanvasSprites {
  CanvasPalette palette;
  double zoom;
  int scale_factor;
  GdkTexture *sockets[INLAY_N_DATA_TYPES][CANVAS_N_SOCKET_LOOKS];
  GdkTexture *badges[INLAY_SEVERITY_ERROR + 1];
};

/* A polygon with its corners on an ellipse. */
typedef struct {
  int n_corners;
  /* Of the first corner, in degrees clockwise from the right. */
  double angle;
  double half_width;
  double half_height;
} Shape;

static const Shape circle = { 32, 0, 4.4, 4.4 };
static const Shape socket_shapes[INLAY_N_DATA_TYPES] = {
  [INLAY_DATA_VECTOR2] = { 4, 0, 4, 5.6 },        [INLAY_DATA_VECTOR] = { 4, 0, 5.4, 5.4 },
  [INLAY_DATA_COLOR] = { 4, 45, 5.6, 5.6 },       [INLAY_DATA_NUMERIC] = { 32, 0, 5.6, 3.8 },
  [INLAY_DATA_SPACE] = { 6, 30, 5.2, 5.2 },       [INLAY_DATA_TRANSPARENCY] = { 4, 45, 3.4, 7.6 },
  [INLAY_DATA_DISPLACEMENT] = { 3, -90, 5.8, 6 }, [INLAY_DATA_REFLECTANCE] = { 3, 0, 6.2, 6.2 },
  [INLAY_DATA_SHAPE] = { 5, -90, 5.4, 5.4 },      [INLAY_DATA_STATE] = { 4, 45, 7.6, 4 },
  [INLAY_DATA_PASS] = { 5, 0, 5.8, 5.4 },
};

CanvasSprites *
canvas_sprites_new (const CanvasPalette *palette, double zoom, int scale_factor)
{
  CanvasSprites *self = g_new0 (CanvasSprites, 1);

  self->palette = *palette;
  self->zoom = zoom;
  self->scale_factor = scale_factor;
  return self;
}

void
canvas_sprites_free (CanvasSprites *self)
{
  for (int type = 0; type < INLAY_N_DATA_TYPES; type++)
    for (int look = 0; look < CANVAS_N_SOCKET_LOOKS; look++)
      g_clear_object (&self->sockets[type][look]);
  for (guint i = 0; i < G_N_ELEMENTS (self->badges); i++)
    g_clear_object (&self->badges[i]);
  g_free (self);
}

/* The context's origin is the sprite's middle, and its units are the graph's. */
static cairo_t *
begin_sprite (double scale)
{
  int half = ceil (SPRITE_SIZE * scale / 2);
  cairo_t *cr = canvas_texture_begin (2 * half);

  cairo_translate (cr, half, half);
  cairo_scale (cr, scale, scale);
  return cr;
}

static void
trace (cairo_t *cr, Shape shape)
{
  cairo_new_path (cr);
  for (int i = 0; i < shape.n_corners; i++) {
    double angle = (shape.angle / 360 + (double) i / shape.n_corners) * 2 * G_PI;

    cairo_line_to (cr, shape.half_width * cos (angle), shape.half_height * sin (angle));
  }
  cairo_close_path (cr);
}

static void
outline (cairo_t *cr, GdkRGBA color, double width)
{
  gdk_cairo_set_source_rgba (cr, &color);
  cairo_set_line_width (cr, width);
  cairo_stroke_preserve (cr);
}

static void
fill (cairo_t *cr, GdkRGBA color)
{
  gdk_cairo_set_source_rgba (cr, &color);
  cairo_fill_preserve (cr);
}

static GdkTexture *
draw_socket (const CanvasSprites *self, InlayDataType type, CanvasSocketLook look)
{
  GdkRGBA color = canvas_palette_get_type_color (&self->palette, type);
  cairo_t *cr = begin_sprite (self->zoom * self->scale_factor);

  if (look == CANVAS_SOCKET_INVITING || look == CANVAS_SOCKET_TOUCHED) {
    cairo_arc (cr, 0, 0, look == CANVAS_SOCKET_TOUCHED ? 12 : 9.5, 0, 2 * G_PI);
    fill (cr, canvas_color_fade (color, look == CANVAS_SOCKET_TOUCHED ? 0.5F : 0.3F));
  }
  if (look == CANVAS_SOCKET_TOUCHED)
    cairo_scale (cr, 1.2, 1.2);
  if (look == CANVAS_SOCKET_FADED) {
    cairo_scale (cr, 0.7, 0.7);
    color = canvas_color_fade (self->palette.text, 0.2F);
  }

  trace (cr, socket_shapes[type].n_corners > 0 ? socket_shapes[type] : circle);
  outline (cr, self->palette.card, 4);
  fill (cr, self->palette.card);
  outline (cr, color, 1.5);
  if (look != CANVAS_SOCKET_HOLLOW && look != CANVAS_SOCKET_FADED)
    fill (cr, color);
  return canvas_texture_finish (cr);
}

static GdkTexture *
draw_badge (const CanvasSprites *self, InlaySeverity severity)
{
  GdkRGBA color = canvas_palette_get_severity_color (severity);
  gboolean warning = severity == INLAY_SEVERITY_WARNING;
  GdkRGBA ink = warning ? (GdkRGBA){ 0.15F, 0.12F, 0, 1 } : (GdkRGBA){ 1, 1, 1, 1 };
  cairo_t *cr = begin_sprite (MAX (self->zoom, SMALLEST_BADGE_ZOOM) * self->scale_factor);
  double radius = CANVAS_BADGE_RADIUS - 2.5;

  if (warning)
    cairo_translate (cr, 0, 2);
  trace (cr, warning ? (Shape){ 3, -90, 9.5, 10.5 } : (Shape){ 32, 0, radius, radius });
  outline (cr, self->palette.background, 6);
  outline (cr, color, 3);
  fill (cr, color);

  /* An exclamation mark, which upside down is an "i". */
  if (severity == INLAY_SEVERITY_INFO)
    cairo_scale (cr, 1, -1);
  if (warning)
    cairo_translate (cr, 0, -1);
  cairo_new_path (cr);
  cairo_move_to (cr, 0, -4);
  cairo_line_to (cr, 0, 0.6);
  cairo_move_to (cr, 0, 4);
  cairo_line_to (cr, 0, 4.1);
  outline (cr, ink, 2.2);
  return canvas_texture_finish (cr);
}

static void
append_sprite (const CanvasSprites *self, GtkSnapshot *snapshot, GdkTexture *texture,
               CanvasPoint middle)
{
  double factor = self->scale_factor;
  double size = gdk_texture_get_width (texture) / factor;

  gtk_snapshot_append_texture (
      snapshot, texture,
      &(graphene_rect_t){ { round (middle.x * factor) / factor - size / 2,
                            round (middle.y * factor) / factor - size / 2 },
                          { size, size } });
}

void
canvas_sprites_append_socket (CanvasSprites *self, GtkSnapshot *snapshot, CanvasPoint middle,
                              InlayDataType type, CanvasSocketLook look)
{
  if (!self->sockets[type][look])
    self->sockets[type][look] = draw_socket (self, type, look);
  append_sprite (self, snapshot, self->sockets[type][look], middle);
}

void
canvas_sprites_append_badge (CanvasSprites *self, GtkSnapshot *snapshot, CanvasPoint middle,
                             InlaySeverity severity)
{
  if (!self->badges[severity])
    self->badges[severity] = draw_badge (self, severity);
  append_sprite (self, snapshot, self->badges[severity], middle);
}
