#include "core/assets/image/svg/path-paints.h"

#include "core/kernels/path-codes.h"

#include <gio/gio.h>
#include <math.h>

#define MAX_STOPS 256
/* A picture is shrunk to this many pixels across a texel, and to this many in all. */
#define MAX_PIXELS_PER_TEXEL 2.0
#define MAX_PIXELS (PATH_ROOT_SIZE * PATH_ROOT_SIZE)

static gboolean
put_color (InlayPathLayer *layer, const InlayTraced *element, const char *name, double alpha)
{
  g_autoptr (GArray) numbers = inlay_traced_get_numbers (element, name);
  const double *percent = (gconstpointer) numbers->data;

  if (numbers->len != 3)
    return FALSE;
  inlay_path_texels_add (layer->paint, percent[0] / 100, percent[1] / 100, percent[2] / 100, alpha);
  layer->is_opaque &= alpha >= 1;
  return TRUE;
}

/* @matrix leads from the paint's own space to texels. */
static gboolean
put_space (GArray *paint, cairo_matrix_t matrix, double centre_x, double centre_y)
{
  if (cairo_matrix_invert (&matrix) != CAIRO_STATUS_SUCCESS)
    return FALSE;
  inlay_path_texels_add (paint, matrix.xx, matrix.xy, matrix.x0, centre_x);
  inlay_path_texels_add (paint, matrix.yx, matrix.yy, matrix.y0, centre_y);
  return TRUE;
}

static gboolean
put_gradient_space (GArray *paint, const InlayTraced *gradient, cairo_matrix_t matrix)
{
  cairo_matrix_t unit;
  double centre_x = 0, centre_y = 0;

  if (inlay_traced_is (gradient, "linearGradient")) {
    const double x = inlay_traced_get_number (gradient, "x1", 0),
                 y = inlay_traced_get_number (gradient, "y1", 0);
    const double dx = inlay_traced_get_number (gradient, "x2", 0) - x,
                 dy = inlay_traced_get_number (gradient, "y2", 0) - y;

    unit = (cairo_matrix_t){ dx, dy, -dy, dx, x, y };
  } else {
    const double x = inlay_traced_get_number (gradient, "fx", 0),
                 y = inlay_traced_get_number (gradient, "fy", 0);
    const double radius = inlay_traced_get_number (gradient, "r", 0);

    unit = (cairo_matrix_t){ radius, 0, 0, radius, x, y };
    centre_x = (inlay_traced_get_number (gradient, "cx", 0) - x) / radius;
    centre_y = (inlay_traced_get_number (gradient, "cy", 0) - y) / radius;
  }
  if (!(hypot (centre_x, centre_y) < 0.999) ||
      !inlay_traced_transform (gradient, "gradientTransform", &matrix))
    return FALSE;
  cairo_matrix_multiply (&matrix, &unit, &matrix);
  return put_space (paint, matrix, centre_x, centre_y);
}

static gboolean
put_gradient (InlayPathLayer *layer, const InlayTraced *gradient, const cairo_matrix_t *matrix,
              double opacity)
{
  const GPtrArray *stops = gradient->children;
  /* The numbers of the wraps in core/kernels/image.h. */
  const guint spread = inlay_traced_has (gradient, "spreadMethod", "repeat")    ? 0
                       : inlay_traced_has (gradient, "spreadMethod", "reflect") ? 2
                                                                                : 1;

  inlay_path_texels_add (layer->paint,
                         inlay_traced_is (gradient, "linearGradient") ? PAINT_LINEAR : PAINT_RADIAL,
                         spread, stops->len, 0);
  if (stops->len == 0 || stops->len > MAX_STOPS ||
      !put_gradient_space (layer->paint, gradient, *matrix))
    return FALSE;
  for (guint i = 0; i < stops->len; i++) {
    const InlayTraced *stop = stops->pdata[i];

    inlay_path_texels_add (layer->paint, inlay_traced_get_number (stop, "offset", 0), 0, 0, 0);
    if (!put_color (layer, stop, "stop-color",
                    opacity * inlay_traced_get_number (stop, "stop-opacity", 1)))
      return FALSE;
  }
  return TRUE;
}

static void
start_paint (InlayPathLayer *layer)
{
  layer->paint = g_array_new (FALSE, FALSE, sizeof (InlayPathTexel));
  layer->is_opaque = TRUE;
}

void
inlay_path_layer_paint_white (InlayPathLayer *layer, double opacity)
{
  start_paint (layer);
  inlay_path_texels_add (layer->paint, PAINT_SOLID, 0, 0, 0);
  inlay_path_texels_add (layer->paint, 1, 1, 1, opacity);
  layer->is_opaque = opacity >= 1;
}

gboolean
inlay_path_layer_paint (InlayPathLayer *layer, const InlayTraced *shape, const char *property,
                        const cairo_matrix_t *matrix, double opacity)
{
  const InlayTraced *server = inlay_traced_follow (shape, property);

  start_paint (layer);
  if (inlay_traced_is (server, "linearGradient") || inlay_traced_is (server, "radialGradient"))
    return put_gradient (layer, server, matrix, opacity);
  inlay_path_texels_add (layer->paint, PAINT_SOLID, 0, 0, 0);
  return put_color (layer, shape, property, opacity);
}

void
inlay_path_layer_fade (InlayPathLayer *layer, double opacity)
{
  /* The alphas are in every other texel, from the last. */
  for (guint i = layer->paint->len > 2 ? 4 : 1; i < layer->paint->len; i += 2)
    g_array_index (layer->paint, InlayPathTexel, i).w *= (float) opacity;
  layer->is_opaque = FALSE;
}

static cairo_status_t
read_bytes (void *stream, unsigned char *data, unsigned length)
{
  return g_input_stream_read (stream, data, length, NULL, NULL) == (gssize) length
             ? CAIRO_STATUS_SUCCESS
             : CAIRO_STATUS_READ_ERROR;
}

static cairo_surface_t *
decode (const InlayTraced *image)
{
  const char *address = inlay_traced_get (image, "xlink:href", "");
  gsize size = 0;
  guchar *png = g_base64_decode (address + strcspn (address, ","), &size);
  g_autoptr (GInputStream) stream =
      g_memory_input_stream_new_from_data (png, (gssize) size, g_free);

  return cairo_image_surface_create_from_png_stream (read_bytes, stream);
}

/* Returns ARGB of at most @scale times the size. */
static cairo_surface_t *
shrink (cairo_surface_t *whole, double scale)
{
  const double width = MAX (cairo_image_surface_get_width (whole), 1);
  const double height = MAX (cairo_image_surface_get_height (whole), 1);

  scale = fmin (fmin (scale, 1), sqrt (MAX_PIXELS / (width * height)));

  const double columns = ceil (width * scale), rows = ceil (height * scale);
  cairo_surface_t *small =
      cairo_image_surface_create (CAIRO_FORMAT_ARGB32, (int) columns, (int) rows);
  cairo_t *cr = cairo_create (small);

  cairo_scale (cr, columns / width, rows / height);
  cairo_set_source_surface (cr, whole, 0, 0);
  cairo_pattern_set_extend (cairo_get_source (cr), CAIRO_EXTEND_PAD);
  cairo_paint (cr);
  cairo_destroy (cr);
  cairo_surface_flush (small);
  return small;
}

/* With a clear pixel all round, where there is room for one. */
static cairo_rectangle_int_t
find_ink (const guint32 *pixels, int width, int height)
{
  int left = width, top = height, right = 0, bottom = 0;

  for (int y = 0; y < height; y++) {
    for (int x = 0; x < width; x++) {
      if (*pixels++ == 0)
        continue;
      left = MIN (left, MAX (x - 1, 0));
      top = MIN (top, MAX (y - 1, 0));
      right = MAX (right, MIN (x + 2, width));
      bottom = MIN (y + 2, height);
    }
  }
  return right > 0 ? (cairo_rectangle_int_t){ left, top, right - left, bottom - top }
                   : (cairo_rectangle_int_t){ 0, 0, 1, 1 };
}

static InlayPathPicture *
crop (cairo_surface_t *surface, const InlayTraced *image)
{
  const guint32 *pixels = (gconstpointer) cairo_image_surface_get_data (surface);
  const int width = cairo_image_surface_get_width (surface);
  const int height = cairo_image_surface_get_height (surface);
  const cairo_rectangle_int_t ink = find_ink (pixels, width, height);
  InlayPathPicture *self =
      g_rc_box_alloc (sizeof *self + sizeof (guint32) * ink.width * ink.height);

  self->width = ink.width;
  self->height = ink.height;
  cairo_matrix_init_scale (&self->to_image, inlay_traced_get_number (image, "width", 0) / width,
                           inlay_traced_get_number (image, "height", 0) / height);
  cairo_matrix_translate (&self->to_image, ink.x, ink.y);
  for (gsize y = 0; y < self->height; y++)
    memcpy (self->pixels + y * ink.width, pixels + (ink.y + y) * width + ink.x,
            sizeof (guint32) * ink.width);
  return self;
}

InlayPathPicture *
inlay_path_picture_new (const InlayTraced *image, const cairo_matrix_t *matrix)
{
  const double texels = fmax (hypot (matrix->xx, matrix->yx), hypot (matrix->xy, matrix->yy));
  cairo_surface_t *whole = decode (image);
  cairo_surface_t *small = shrink (whole, fmax (MAX_PIXELS_PER_TEXEL * texels, 1e-6));
  InlayPathPicture *self = cairo_surface_status (whole) == CAIRO_STATUS_SUCCESS &&
                                   cairo_surface_status (small) == CAIRO_STATUS_SUCCESS
                               ? crop (small, image)
                               : NULL;

  cairo_surface_destroy (small);
  cairo_surface_destroy (whole);
  return self;
}

gboolean
inlay_path_layer_paint_picture (InlayPathLayer *layer, InlayPathPicture *picture,
                                cairo_matrix_t matrix)
{
  start_paint (layer);
  layer->picture = g_rc_box_acquire (picture);
  layer->is_opaque = FALSE;
  inlay_path_texels_add (layer->paint, PAINT_PICTURE, picture->width, picture->height, 0);
  cairo_matrix_multiply (&matrix, &picture->to_image, &matrix);
  return put_space (layer->paint, matrix, 0, 0);
}
