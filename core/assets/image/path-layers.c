/* Reads the small, regular part of SVG that Cairo writes. By then librsvg has resolved styles,
 * shapes, markers and text into paths. */
#include "core/assets/image/contours.h"
#include "core/assets/image/path-tree.h"
#include "core/kernels/path-codes.h"

#include <math.h>

#define MAX_POINTS 1000000
#define MAX_DEPTH 128
#define MAX_STOPS 256

typedef struct Element Element;
struct Element {
  char *name;
  /* With the properties in `style`. */
  GHashTable *attributes;
  GPtrArray *children;
  Element *parent;
};

typedef struct {
  Element *open;
  GHashTable *by_id;
  GArray *layers;
  /* The InlayPathLayers that clip what is being drawn. */
  GArray *clips;
  gint64 budget;
  guint depth;
  guint n_groups;
} Reader;

static void
element_free (gpointer data)
{
  Element *self = data;

  g_free (self->name);
  g_hash_table_unref (self->attributes);
  g_ptr_array_unref (self->children);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Element, element_free)

static Element *
element_new (const char *name, Element *parent)
{
  Element *self = g_new (Element, 1);

  *self =
      (Element){ g_strdup (name), g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
                 g_ptr_array_new_with_free_func (element_free), parent };
  if (parent != NULL)
    g_ptr_array_add (parent->children, self);
  return self;
}

static const char *
get (const Element *element, const char *name, const char *otherwise)
{
  const char *value = g_hash_table_lookup (element->attributes, name);

  return value != NULL ? value : otherwise;
}

static gboolean
has (const Element *element, const char *name, const char *value)
{
  return g_str_equal (get (element, name, ""), value);
}

static gboolean
is (const Element *element, const char *name)
{
  return element != NULL && g_str_equal (element->name, name);
}

static double
get_number (const Element *element, const char *name, double otherwise)
{
  const char *value = get (element, name, NULL);

  return value != NULL ? g_ascii_strtod (value, NULL) : otherwise;
}

/* Of a list, or of a function such as rgb() or matrix(). */
static GArray *
get_numbers (const Element *element, const char *name)
{
  const char *text = get (element, name, "");
  const char *bracket = strchr (text, '(');
  GArray *numbers = g_array_new (FALSE, FALSE, sizeof (double));

  if (bracket != NULL)
    text = bracket + 1;
  inlay_read_numbers (&text, G_MAXUINT, numbers);
  return numbers;
}

/* Follows "#id" or "url(#id)". */
static const Element *
follow (const Reader *self, const Element *element, const char *name)
{
  const char *mark = strchr (get (element, name, ""), '#');
  g_autofree char *id = mark != NULL ? g_strndup (mark + 1, strcspn (mark + 1, ")")) : NULL;

  return id != NULL ? g_hash_table_lookup (self->by_id, id) : NULL;
}

static void
start_element (GMarkupParseContext *context, const char *name, const char **names,
               const char **values, gpointer data, GError **error)
{
  Reader *self = data;
  Element *element = self->open = element_new (name, self->open);

  for (guint i = 0; names[i] != NULL; i++) {
    g_hash_table_insert (element->attributes, g_strdup (names[i]), g_strdup (values[i]));
    if (g_str_equal (names[i], "id"))
      g_hash_table_insert (self->by_id, g_strdup (values[i]), element);
  }

  g_auto (GStrv) properties = g_strsplit (get (element, "style", ""), ";", -1);

  for (guint i = 0; properties[i] != NULL; i++) {
    g_auto (GStrv) pair = g_strsplit (properties[i], ":", 2);

    if (g_strv_length (pair) == 2)
      g_hash_table_insert (element->attributes, g_strdup (g_strstrip (pair[0])),
                           g_strdup (g_strstrip (pair[1])));
  }
}

static void
end_element (GMarkupParseContext *context, const char *name, gpointer data, GError **error)
{
  Reader *self = data;

  self->open = self->open->parent;
}

static gboolean
transform (const Element *element, const char *name, cairo_matrix_t *matrix)
{
  g_autoptr (GArray) numbers = get_numbers (element, name);
  const double *m = (gconstpointer) numbers->data;

  if (numbers->len == 6)
    cairo_matrix_multiply (matrix, &(cairo_matrix_t){ m[0], m[1], m[2], m[3], m[4], m[5] }, matrix);
  return numbers->len == 6 || numbers->len == 0;
}

static void
put (GArray *paint, double x, double y, double z, double w)
{
  const InlayPathTexel texel = { (float) x, (float) y, (float) z, (float) w };

  g_array_append_val (paint, texel);
}

static gboolean
put_color (InlayPathLayer *layer, const Element *element, const char *name, double alpha)
{
  g_autoptr (GArray) numbers = get_numbers (element, name);
  const double *percent = (gconstpointer) numbers->data;

  if (numbers->len != 3)
    return FALSE;
  put (layer->paint, percent[0] / 100, percent[1] / 100, percent[2] / 100, alpha);
  layer->is_opaque &= alpha >= 1;
  return TRUE;
}

static gboolean
put_gradient_space (GArray *paint, const Element *gradient, cairo_matrix_t matrix)
{
  cairo_matrix_t unit;
  double centre_x = 0, centre_y = 0;

  if (is (gradient, "linearGradient")) {
    const double x = get_number (gradient, "x1", 0), y = get_number (gradient, "y1", 0);
    const double dx = get_number (gradient, "x2", 0) - x, dy = get_number (gradient, "y2", 0) - y;

    unit = (cairo_matrix_t){ dx, dy, -dy, dx, x, y };
  } else {
    const double x = get_number (gradient, "fx", 0), y = get_number (gradient, "fy", 0);
    const double radius = get_number (gradient, "r", 0);

    unit = (cairo_matrix_t){ radius, 0, 0, radius, x, y };
    centre_x = (get_number (gradient, "cx", 0) - x) / radius;
    centre_y = (get_number (gradient, "cy", 0) - y) / radius;
  }
  if (!(hypot (centre_x, centre_y) < 0.999) || !transform (gradient, "gradientTransform", &matrix))
    return FALSE;
  cairo_matrix_multiply (&matrix, &unit, &matrix);
  if (cairo_matrix_invert (&matrix) != CAIRO_STATUS_SUCCESS)
    return FALSE;
  put (paint, matrix.xx, matrix.xy, matrix.x0, centre_x);
  put (paint, matrix.yx, matrix.yy, matrix.y0, centre_y);
  return TRUE;
}

static gboolean
put_gradient (InlayPathLayer *layer, const Element *gradient, const cairo_matrix_t *matrix,
              double opacity)
{
  const GPtrArray *stops = gradient->children;
  /* The numbers of the wraps in core/kernels/image.h. */
  const guint spread = has (gradient, "spreadMethod", "repeat")    ? 0
                       : has (gradient, "spreadMethod", "reflect") ? 2
                                                                   : 1;

  put (layer->paint, is (gradient, "linearGradient") ? PAINT_LINEAR : PAINT_RADIAL, spread,
       stops->len, 0);
  if (stops->len == 0 || stops->len > MAX_STOPS ||
      !put_gradient_space (layer->paint, gradient, *matrix))
    return FALSE;
  for (guint i = 0; i < stops->len; i++) {
    const Element *stop = stops->pdata[i];

    put (layer->paint, get_number (stop, "offset", 0), 0, 0, 0);
    if (!put_color (layer, stop, "stop-color", opacity * get_number (stop, "stop-opacity", 1)))
      return FALSE;
  }
  return TRUE;
}

static GPtrArray *
trace (Reader *self, const Element *shape, const InlayPen *pen, cairo_matrix_t matrix)
{
  if (is (shape, "path"))
    return inlay_contours_from_path (get (shape, "d", ""), pen, &matrix, &self->budget);
  if (!is (shape, "rect") || pen != NULL)
    return NULL;
  cairo_matrix_translate (&matrix, get_number (shape, "x", 0), get_number (shape, "y", 0));
  cairo_matrix_scale (&matrix, get_number (shape, "width", 0), get_number (shape, "height", 0));
  return inlay_contours_from_path ("M 0 0 L 1 0 L 1 1 L 0 1 Z", NULL, &matrix, &self->budget);
}

/* Adds the shape's fill, or its stroke if there is a @pen. */
static gboolean
add_layer (Reader *self, const Element *shape, const InlayPen *pen, const cairo_matrix_t *matrix)
{
  const char *property = pen != NULL ? "stroke" : "fill";
  const double opacity = get_number (shape, pen != NULL ? "stroke-opacity" : "fill-opacity", 1);
  const Element *server = follow (self, shape, property);

  for (guint i = 0; i < self->clips->len; i++) {
    const InlayPathLayer *clip = &g_array_index (self->clips, InlayPathLayer, i);

    g_ptr_array_ref (clip->contours);
    g_array_append_vals (self->layers, clip, 1);
    self->budget--;
  }

  InlayPathLayer layer = { .contours = trace (self, shape, pen, *matrix),
                           .is_even_odd = pen == NULL && has (shape, "fill-rule", "evenodd"),
                           .paint = g_array_new (FALSE, FALSE, sizeof (InlayPathTexel)),
                           .is_opaque = TRUE };
  gboolean painted;

  if (is (server, "linearGradient") || is (server, "radialGradient")) {
    painted = put_gradient (&layer, server, matrix, opacity);
  } else {
    put (layer.paint, PAINT_SOLID, 0, 0, 0);
    painted = put_color (&layer, shape, property, opacity);
  }
  g_array_append_val (self->layers, layer);
  return painted && layer.contours != NULL;
}

static gboolean
draw_shape (Reader *self, const Element *shape, const cairo_matrix_t *matrix)
{
  g_autoptr (GArray) dashes = get_numbers (shape, "stroke-dasharray");
  const InlayPen pen = {
    .width = get_number (shape, "stroke-width", 1),
    .cap = has (shape, "stroke-linecap", "round")    ? CAIRO_LINE_CAP_ROUND
           : has (shape, "stroke-linecap", "square") ? CAIRO_LINE_CAP_SQUARE
                                                     : CAIRO_LINE_CAP_BUTT,
    .join = has (shape, "stroke-linejoin", "round")   ? CAIRO_LINE_JOIN_ROUND
            : has (shape, "stroke-linejoin", "bevel") ? CAIRO_LINE_JOIN_BEVEL
                                                      : CAIRO_LINE_JOIN_MITER,
    .miter_limit = get_number (shape, "stroke-miterlimit", 4),
    .dashes = dashes,
    .dash_offset = get_number (shape, "stroke-dashoffset", 0),
  };

  return (has (shape, "fill", "none") || add_layer (self, shape, NULL, matrix)) &&
         (g_str_equal (get (shape, "stroke", "none"), "none") ||
          add_layer (self, shape, &pen, matrix));
}

static gboolean
push_clip (Reader *self, const Element *element, cairo_matrix_t matrix)
{
  const Element *clip = follow (self, element, "clip-path");

  if (clip == NULL)
    return TRUE;
  if (clip->children->len != 1 || !transform (clip->children->pdata[0], "transform", &matrix))
    return FALSE;

  const Element *shape = clip->children->pdata[0];
  const InlayPathLayer layer = { .contours = trace (self, shape, NULL, matrix),
                                 .is_even_odd = has (element, "clip-rule", "evenodd") ||
                                                has (shape, "clip-rule", "evenodd") };

  g_array_append_val (self->clips, layer);
  return layer.contours != NULL;
}

/* Cairo writes a group's opacity as a mask of one plain rectangle. The group starts at @start. */
static gboolean
fade (Reader *self, const Element *mask, guint start)
{
  guint n_fills = 0;
  gboolean has_group = FALSE;

  while (mask->children->len == 1)
    mask = mask->children->pdata[0];
  if (!is (mask, "rect") || !g_str_has_prefix (get (mask, "fill", ""), "rgb("))
    return FALSE;

  const double opacity = get_number (mask, "fill-opacity", 1);

  self->n_groups++;
  for (guint i = start; i < self->layers->len; i++) {
    n_fills += g_array_index (self->layers, InlayPathLayer, i).paint != NULL;
    has_group |= g_array_index (self->layers, InlayPathLayer, i).group != 0;
  }
  for (guint i = start; i < self->layers->len; i++) {
    InlayPathLayer *layer = &g_array_index (self->layers, InlayPathLayer, i);

    if (n_fills > 1) {
      layer->group = self->n_groups;
      layer->group_opacity = opacity;
    } else if (layer->paint != NULL) {
      /* A lone fill needs no group. Its colours are every other texel, from the last. */
      for (guint j = layer->paint->len > 2 ? 4 : 1; j < layer->paint->len; j += 2)
        g_array_index (layer->paint, InlayPathTexel, j).w *= (float) opacity;
      layer->is_opaque = FALSE;
    }
  }
  return !has_group;
}

static gboolean draw (Reader *self, const Element *element, cairo_matrix_t matrix);

static gboolean
draw_contents (Reader *self, const Element *element, cairo_matrix_t matrix)
{
  if (is (element, "path") || is (element, "rect"))
    return draw_shape (self, element, &matrix);
  if (is (element, "use")) {
    cairo_matrix_translate (&matrix, get_number (element, "x", 0), get_number (element, "y", 0));
    return draw (self, follow (self, element, "xlink:href"), matrix);
  }
  if (!is (element, "g") && !is (element, "svg"))
    return is (element, "defs");
  for (guint i = 0; i < element->children->len; i++) {
    if (!draw (self, element->children->pdata[i], matrix))
      return FALSE;
  }
  return TRUE;
}

static gboolean
draw (Reader *self, const Element *element, cairo_matrix_t matrix)
{
  if (element == NULL || self->depth >= MAX_DEPTH || --self->budget <= 0 ||
      get (element, "filter", NULL) != NULL || get (element, "comp-op", NULL) != NULL)
    return FALSE;

  const Element *mask = follow (self, element, "mask");
  const guint n_clips = self->clips->len;
  const guint start = self->layers->len;

  self->depth++;

  const gboolean drawn =
      transform (element, "transform", &matrix) && push_clip (self, element, matrix) &&
      draw_contents (self, element, matrix) && (mask == NULL || fade (self, mask, start));

  self->depth--;
  g_array_set_size (self->clips, n_clips);
  return drawn;
}

static void
clear_layer (gpointer data)
{
  InlayPathLayer *layer = data;

  g_clear_pointer (&layer->contours, g_ptr_array_unref);
  g_clear_pointer (&layer->paint, g_array_unref);
}

GArray *
inlay_path_layers_read (const GString *document, double scale)
{
  static const GMarkupParser parser = { .start_element = start_element,
                                        .end_element = end_element };
  g_autoptr (Element) root = element_new ("g", NULL);
  g_autoptr (GHashTable) by_id = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GArray) layers = g_array_new (FALSE, FALSE, sizeof (InlayPathLayer));
  g_autoptr (GArray) clips = g_array_new (FALSE, FALSE, sizeof (InlayPathLayer));
  Reader reader = { root, by_id, layers, clips, MAX_POINTS, 0, 0 };
  g_autoptr (GMarkupParseContext) context = g_markup_parse_context_new (&parser, 0, &reader, NULL);

  g_array_set_clear_func (layers, clear_layer);
  g_array_set_clear_func (clips, clear_layer);
  if (!g_markup_parse_context_parse (context, document->str, (gssize) document->len, NULL) ||
      !g_markup_parse_context_end_parse (context, NULL) ||
      !draw (&reader, root, (cairo_matrix_t){ .xx = 1 / scale, .yy = 1 / scale }))
    return NULL;
  return g_steal_pointer (&layers);
}
