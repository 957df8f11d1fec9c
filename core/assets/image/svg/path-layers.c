/* Reads the small, regular part of SVG that Cairo writes. By then librsvg has resolved styles,
 * shapes, markers and text into paths. */
#include "core/assets/image/svg/contours.h"
#include "core/assets/image/svg/path-paints.h"
#include "core/kernels/path-codes.h"

#include <math.h>

#define MAX_POINTS 1000000
#define MAX_TILES 40000
#define UNIT_SQUARE "M 0 0 L 1 0 L 1 1 L 0 1 Z"
#define MAX_DEPTH 128
#define MAX_PIXELS (6 << 20)

/* A group that an effect acts on, while it is being drawn. */
typedef struct {
  const InlaySvgEffect *effect;
  InlayPathGroup *group;
  gboolean has_operand;
  /* How many clips were in force when it began. */
  guint n_clips;
} Step;

typedef struct {
  GArray *layers;
  /* The InlayPathLayers that clip what is being drawn. */
  GArray *clips;
  /* Those before it are left to another layer, since a second use would thin their edges. */
  guint first_clip;
  /* What is being drawn into, or NULL. */
  InlayPathGroup *group;
  /* From an <image> to its InlayPathPicture. */
  GHashTable *pictures;
  const InlaySvgUnfolded *unfolded;
  /* The innermost, or NULL. */
  Step *step;
  InlayPathBounds page;
  gint64 n_pixels;
  gint64 budget;
  guint depth;
} Reader;

static gboolean draw (Reader *self, const InlayTraced *element, cairo_matrix_t matrix);

static void
release_group (InlayPathGroup *group)
{
  while (group != NULL) {
    InlayPathGroup *parent = group->parent;

    if (!g_ref_count_dec (&group->references))
      return;
    g_free (group);
    group = parent;
  }
}

static InlayPathGroup *
acquire_group (InlayPathGroup *group)
{
  if (group != NULL)
    g_ref_count_inc (&group->references);
  return group;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InlayPathGroup, release_group)

static InlayPathGroup *
new_group (InlayPathGroup *parent, float operation)
{
  InlayPathGroup *group = g_new (InlayPathGroup, 1);

  *group =
      (InlayPathGroup){ .parent = acquire_group (parent), .opacity = 1, .operation = operation };
  g_ref_count_init (&group->references);
  return group;
}

static void
clear_layer (gpointer data)
{
  InlayPathLayer *layer = data;

  g_clear_pointer (&layer->contours, g_ptr_array_unref);
  g_clear_pointer (&layer->paint, g_array_unref);
  g_clear_pointer (&layer->picture, g_rc_box_release);
  g_clear_pointer (&layer->group, release_group);
}

static GArray *
new_layers (void)
{
  GArray *layers = g_array_new (FALSE, FALSE, sizeof (InlayPathLayer));

  g_array_set_clear_func (layers, clear_layer);
  return layers;
}

/* Takes @contours, and returns the new layer, which has yet to be painted. */
static InlayPathLayer *
add_fill (Reader *self, InlayPathGroup *group, GPtrArray *contours)
{
  const InlayPathLayer fill = { .contours = contours, .group = acquire_group (group) };

  for (guint i = self->first_clip; i < self->clips->len; i++) {
    InlayPathLayer clip = g_array_index (self->clips, InlayPathLayer, i);

    /* Cairo often clips a fill to its own bounds, which would thin the edges that they share. */
    if (contours != NULL && inlay_contours_frame (clip.contours, contours, self->page))
      continue;
    g_ptr_array_ref (clip.contours);
    clip.group = acquire_group (group);
    g_array_append_val (self->layers, clip);
    self->budget--;
  }
  g_array_append_val (self->layers, fill);
  return &g_array_index (self->layers, InlayPathLayer, self->layers->len - 1);
}

static GPtrArray *
trace_rectangle (Reader *self, cairo_matrix_t matrix, double width, double height)
{
  cairo_matrix_scale (&matrix, width, height);
  return inlay_contours_from_path (UNIT_SQUARE, NULL, &matrix, &self->budget);
}

/* Starts the group whose @operation acts on a finished @group. A clear layer over the page brings
 * it into every cell, so that a mask also hides what lies beyond its shapes. */
static InlayPathGroup *
new_operand (Reader *self, InlayPathGroup *group, float operation)
{
  static const cairo_matrix_t page = { .xx = PATH_ROOT_SIZE, .yy = PATH_ROOT_SIZE };
  InlayPathGroup *operand = new_group (group, operation);
  gint64 budget = MAX_POINTS;
  InlayPathLayer clear = { .contours = inlay_contours_from_path (UNIT_SQUARE, NULL, &page, &budget),
                           .is_placeholder = TRUE,
                           .group = acquire_group (operand) };

  inlay_path_layer_paint_white (&clear, 0);
  g_array_append_val (self->layers, clear);
  group->holds_effect = TRUE;
  return operand;
}

static GPtrArray *
trace (Reader *self, const InlayTraced *shape, const InlayPen *pen, cairo_matrix_t matrix)
{
  if (inlay_traced_is (shape, "path"))
    return inlay_contours_from_path (inlay_traced_get (shape, "d", ""), pen, &matrix,
                                     &self->budget);
  if (!inlay_traced_is (shape, "rect") || pen != NULL)
    return NULL;
  cairo_matrix_translate (&matrix, inlay_traced_get_number (shape, "x", 0),
                          inlay_traced_get_number (shape, "y", 0));
  return trace_rectangle (self, matrix, inlay_traced_get_number (shape, "width", 0),
                          inlay_traced_get_number (shape, "height", 0));
}

/* Returns NULL if it cannot be read, or is one too many. */
static InlayPathPicture *
find_picture (Reader *self, const InlayTraced *image, const cairo_matrix_t *matrix)
{
  InlayPathPicture *picture = g_hash_table_lookup (self->pictures, image);

  if (picture == NULL && (picture = inlay_path_picture_new (image, matrix)) != NULL) {
    g_hash_table_insert (self->pictures, (gpointer) image, picture);
    self->n_pixels += (gint64) picture->width * picture->height;
  }
  return self->n_pixels <= MAX_PIXELS ? picture : NULL;
}

static gboolean
draw_image (Reader *self, const InlayTraced *image, cairo_matrix_t matrix)
{
  InlayPathPicture *picture = find_picture (self, image, &matrix);
  cairo_matrix_t frame;

  if (picture == NULL)
    return FALSE;
  cairo_matrix_multiply (&frame, &picture->to_image, &matrix);

  InlayPathLayer *layer =
      add_fill (self, self->group, trace_rectangle (self, frame, picture->width, picture->height));

  return inlay_path_layer_paint_picture (layer, picture, matrix) && layer->contours != NULL;
}

/* A placed picture is written as a pattern, but does not repeat. Returns NULL for anything else. */
static const InlayTraced *
find_placed_image (const InlayTraced *server)
{
  if (!inlay_traced_is (server, "pattern") || server->children->len != 1)
    return NULL;

  const InlayTraced *used = inlay_traced_follow (server->children->pdata[0], "xlink:href");

  return inlay_traced_is (used, "image") ? used : NULL;
}

static gboolean
paint_placed_image (Reader *self, InlayPathLayer *layer, const InlayTraced *pattern,
                    cairo_matrix_t matrix)
{
  InlayPathPicture *picture = inlay_traced_transform (pattern, "patternTransform", &matrix)
                                  ? find_picture (self, find_placed_image (pattern), &matrix)
                                  : NULL;

  return picture != NULL && inlay_path_layer_paint_picture (layer, picture, matrix);
}

static gboolean
draw_children (Reader *self, const InlayTraced *element, cairo_matrix_t matrix)
{
  for (guint i = 0; i < element->children->len; i++) {
    if (!draw (self, element->children->pdata[i], matrix))
      return FALSE;
  }
  return TRUE;
}

/* The first and last column and row of the tiles under the part of @contours that is on the page.
 */
static void
find_tiles (const GPtrArray *contours, const cairo_matrix_t *to_tiles, double first[2],
            double last[2])
{
  const InlayPathBounds box = inlay_contours_find_bounds (contours);

  first[0] = first[1] = INFINITY;
  last[0] = last[1] = -INFINITY;
  for (guint corner = 0; corner < 4; corner++) {
    double at[2] = { CLAMP (corner & 1 ? box.right : box.left, 0, PATH_ROOT_SIZE),
                     CLAMP (corner & 2 ? box.bottom : box.top, 0, PATH_ROOT_SIZE) };

    cairo_matrix_transform_point (to_tiles, &at[0], &at[1]);
    for (guint axis = 0; axis < 2; axis++) {
      first[axis] = fmin (first[axis], floor (at[axis] + 1e-4));
      last[axis] = fmax (last[axis], floor (at[axis] - 1e-4));
    }
  }
}

static gboolean
draw_tiles (Reader *self, const InlayTraced *pattern, const GPtrArray *contours,
            cairo_matrix_t matrix)
{
  const double width = inlay_traced_get_number (pattern, "width", 0),
               height = inlay_traced_get_number (pattern, "height", 0);
  double first[2], last[2];

  if (!inlay_traced_transform (pattern, "patternTransform", &matrix))
    return FALSE;

  cairo_matrix_t to_tiles = matrix;

  cairo_matrix_scale (&to_tiles, width, height);
  if (cairo_matrix_invert (&to_tiles) != CAIRO_STATUS_SUCCESS)
    return FALSE;
  find_tiles (contours, &to_tiles, first, last);

  const double columns = fmax (last[0] - first[0] + 1, 0), rows = fmax (last[1] - first[1] + 1, 0);

  if (!(columns * rows < MAX_TILES))
    return FALSE;
  for (int i = 0; i < (int) (columns * rows); i++) {
    const div_t place = div (i, (int) columns);
    cairo_matrix_t tile = matrix;

    cairo_matrix_translate (&tile, (first[0] + place.rem) * width,
                            (first[1] + place.quot) * height);
    if (!draw_children (self, pattern, tile))
      return FALSE;
  }
  return TRUE;
}

/* Draws a pattern in a group of its own. Returns the group's mask, or NULL on failure. */
static InlayPathGroup *
draw_pattern (Reader *self, const InlayTraced *pattern, const GPtrArray *contours,
              const cairo_matrix_t *matrix)
{
  g_autoptr (InlayPathGroup) group = new_group (self->group, PATH_BLEND_NORMAL);
  const guint first_clip = self->first_clip;

  /* It is enough that the mask is clipped. */
  self->first_clip = self->clips->len;
  self->group = group;

  const gboolean drawn = draw_tiles (self, pattern, contours, *matrix);

  self->first_clip = first_clip;
  self->group = group->parent;
  return drawn ? new_operand (self, group, PATH_MASK_BY_ALPHA) : NULL;
}

/* Adds the shape's fill, or its stroke if there is a @pen. */
static gboolean
add_layer (Reader *self, const InlayTraced *shape, const InlayPen *pen,
           const cairo_matrix_t *matrix)
{
  const char *property = pen != NULL ? "stroke" : "fill";
  const double opacity =
      inlay_traced_get_number (shape, pen != NULL ? "stroke-opacity" : "fill-opacity", 1);
  const InlayTraced *server = inlay_traced_follow (shape, property);
  g_autoptr (GPtrArray) contours = trace (self, shape, pen, *matrix);
  g_autoptr (InlayPathGroup) mask = NULL;

  if (contours == NULL)
    return FALSE;
  if (inlay_traced_is (server, "pattern") && find_placed_image (server) == NULL &&
      (mask = draw_pattern (self, server, contours, matrix)) == NULL)
    return FALSE;

  InlayPathLayer *layer =
      add_fill (self, mask != NULL ? mask : self->group, g_steal_pointer (&contours));

  layer->is_even_odd = pen == NULL && inlay_traced_has (shape, "fill-rule", "evenodd");
  if (find_placed_image (server) != NULL)
    return paint_placed_image (self, layer, server, *matrix);
  if (mask == NULL)
    return inlay_path_layer_paint (layer, shape, property, matrix, opacity);
  inlay_path_layer_paint_white (layer, opacity);
  return TRUE;
}

static gboolean
draw_shape (Reader *self, const InlayTraced *shape, const cairo_matrix_t *matrix)
{
  g_autoptr (GArray) dashes = inlay_traced_get_numbers (shape, "stroke-dasharray");
  const InlayPen pen = {
    .width = inlay_traced_get_number (shape, "stroke-width", 1),
    .cap = inlay_traced_has (shape, "stroke-linecap", "round")    ? CAIRO_LINE_CAP_ROUND
           : inlay_traced_has (shape, "stroke-linecap", "square") ? CAIRO_LINE_CAP_SQUARE
                                                                  : CAIRO_LINE_CAP_BUTT,
    .join = inlay_traced_has (shape, "stroke-linejoin", "round")   ? CAIRO_LINE_JOIN_ROUND
            : inlay_traced_has (shape, "stroke-linejoin", "bevel") ? CAIRO_LINE_JOIN_BEVEL
                                                                   : CAIRO_LINE_JOIN_MITER,
    .miter_limit = inlay_traced_get_number (shape, "stroke-miterlimit", 4),
    .dashes = dashes,
    .dash_offset = inlay_traced_get_number (shape, "stroke-dashoffset", 0),
  };

  return (inlay_traced_has (shape, "fill", "none") || add_layer (self, shape, NULL, matrix)) &&
         (g_str_equal (inlay_traced_get (shape, "stroke", "none"), "none") ||
          add_layer (self, shape, &pen, matrix));
}

static gboolean
push_clip (Reader *self, const InlayTraced *element, cairo_matrix_t matrix)
{
  const InlayTraced *clip = inlay_traced_follow (element, "clip-path");

  if (clip == NULL)
    return TRUE;
  if (clip->children->len != 1 ||
      !inlay_traced_transform (clip->children->pdata[0], "transform", &matrix))
    return FALSE;

  const InlayTraced *shape = clip->children->pdata[0];
  const InlayPathLayer layer = { .contours = trace (self, shape, NULL, matrix),
                                 .is_even_odd =
                                     inlay_traced_has (element, "clip-rule", "evenodd") ||
                                     inlay_traced_has (shape, "clip-rule", "evenodd") };

  g_array_append_val (self->clips, layer);
  return layer.contours != NULL;
}

static gboolean
draw_contents (Reader *self, const InlayTraced *element, cairo_matrix_t matrix)
{
  if (inlay_traced_is (element, "path") || inlay_traced_is (element, "rect"))
    return draw_shape (self, element, &matrix);
  if (inlay_traced_is (element, "image"))
    return draw_image (self, element, matrix);
  if (inlay_traced_is (element, "use")) {
    cairo_matrix_translate (&matrix, inlay_traced_get_number (element, "x", 0),
                            inlay_traced_get_number (element, "y", 0));
    return draw (self, inlay_traced_follow (element, "xlink:href"), matrix);
  }
  if (inlay_traced_is (element, "g") || inlay_traced_is (element, "svg") ||
      inlay_traced_is (element, "mask"))
    return draw_children (self, element, matrix);
  return inlay_traced_is (element, "defs");
}

static gboolean
draw_into (Reader *self, InlayPathGroup *group, const InlayTraced *element, cairo_matrix_t matrix)
{
  InlayPathGroup *outer = self->group;

  self->group = group;

  const gboolean drawn = draw_contents (self, element, matrix);

  self->group = outer;
  return drawn;
}

/* Cairo writes a group's opacity as a mask of one plain rectangle. Returns -1 for another mask. */
static double
find_opacity (const InlayTraced *mask)
{
  if (mask == NULL)
    return 1;
  while (mask->children->len == 1)
    mask = mask->children->pdata[0];
  return inlay_traced_is (mask, "rect") &&
                 g_str_has_prefix (inlay_traced_get (mask, "fill", ""), "rgb(")
             ? inlay_traced_get_number (mask, "fill-opacity", 1)
             : -1;
}

/* Only a few groups can be open at once, so those that change nothing are dropped. The layers of
 * @group begin at @start. */
static void
simplify (Reader *self, InlayPathGroup *group, guint start)
{
  if (group->holds_effect || group->operation != PATH_BLEND_NORMAL)
    return;
  if (group->opacity < 1 && self->layers->len > start) {
    InlayPathLayer *last = &g_array_index (self->layers, InlayPathLayer, self->layers->len - 1);

    /* A lone fill is faded by itself. */
    for (guint i = start; i < self->layers->len - 1; i++) {
      if (g_array_index (self->layers, InlayPathLayer, i).paint != NULL)
        return;
    }
    if (last->picture != NULL)
      return;
    inlay_path_layer_fade (last, group->opacity);
  }
  group->is_idle = TRUE;
}

static InlayPathGroup *
start_operand (Reader *self, Step *step)
{
  InlayPathGroup *operand = new_operand (self, step->group, step->effect->operation);

  operand->numbers = step->effect->numbers;
  step->has_operand = TRUE;
  return operand;
}

static gboolean
draw_operand (Reader *self, const InlayTraced *element, cairo_matrix_t matrix)
{
  if (self->step == NULL)
    return FALSE;

  g_autoptr (InlayPathGroup) operand = start_operand (self, self->step);
  const guint first_clip = self->first_clip;

  /* It is enough that what it masks is clipped. */
  if (self->step->effect->role == INLAY_SVG_ROLE_MASK)
    self->first_clip = MAX (first_clip, self->step->n_clips);

  const gboolean drawn = draw_into (self, operand, element, matrix);

  self->first_clip = first_clip;
  return drawn;
}

static gboolean
draw_step (Reader *self, const InlaySvgEffect *effect, const InlayTraced *element,
           cairo_matrix_t matrix)
{
  g_autoptr (InlayPathGroup) group = new_group (self->group, PATH_BLEND_NORMAL);
  Step step = { effect, group, FALSE, self->clips->len };
  Step *outer = self->step;

  group->is_idle = effect->role == INLAY_SVG_ROLE_INNER_STEP;
  self->step = &step;

  const gboolean drawn = draw_into (self, group, element, matrix);

  self->step = outer;
  /* Some operations have none, and Cairo leaves out one that draws nothing. */
  if (!step.has_operand)
    release_group (start_operand (self, &step));
  return drawn;
}

static gboolean
draw_group (Reader *self, const InlayTraced *element, cairo_matrix_t matrix)
{
  const InlayTraced *mask = inlay_traced_follow (element, "mask");
  const double opacity = find_opacity (mask);
  const InlaySvgEffect *effect = inlay_svg_unfolded_find (self->unfolded, opacity);
  const char *mode = inlay_traced_get (element, "comp-op", "src-over");
  const guint start = self->layers->len;

  if (effect != NULL && effect->role == INLAY_SVG_ROLE_OPERAND)
    return draw_operand (self, element, matrix);
  if (effect != NULL && effect->role != INLAY_SVG_ROLE_BLEND)
    return draw_step (self, effect, element, matrix);

  g_autoptr (InlayPathGroup) group =
      new_group (self->group, effect != NULL                   ? effect->operation
                              : g_str_equal (mode, "src-over") ? PATH_BLEND_NORMAL
                                                               : inlay_svg_find_blend (mode));

  if (group->operation < 0 || !draw_into (self, group, element, matrix))
    return FALSE;
  if (group->operation != PATH_BLEND_NORMAL && self->group != NULL)
    self->group->holds_effect = TRUE;
  if (opacity < 0) {
    g_autoptr (InlayPathGroup) own = new_operand (self, group, PATH_MASK_BY_ALPHA);

    return draw_into (self, own, mask, matrix);
  }
  group->opacity = effect != NULL ? 1 : opacity;
  simplify (self, group, start);
  return TRUE;
}

static gboolean
draw (Reader *self, const InlayTraced *element, cairo_matrix_t matrix)
{
  /* The filter "alpha" is how Cairo says that a mask has no colour. */
  if (element == NULL || self->depth >= MAX_DEPTH || --self->budget <= 0 ||
      !g_str_equal (inlay_traced_get (element, "filter", "url(#alpha)"), "url(#alpha)"))
    return FALSE;

  const gboolean is_group = inlay_traced_is (element, "use") ||
                            inlay_traced_get (element, "mask", NULL) != NULL ||
                            inlay_traced_get (element, "comp-op", NULL) != NULL;
  const guint n_clips = self->clips->len;

  self->depth++;

  const gboolean drawn = inlay_traced_transform (element, "transform", &matrix) &&
                         push_clip (self, element, matrix) &&
                         (is_group ? draw_group : draw_contents) (self, element, matrix);

  self->depth--;
  g_array_set_size (self->clips, n_clips);
  return drawn;
}

/* Paths gain nothing for a drawing that is all pixels, whose edges a raster can find again. */
static gboolean
is_all_pictures (const GArray *layers)
{
  for (guint i = 0; i < layers->len; i++) {
    const InlayPathLayer *layer = &g_array_index (layers, InlayPathLayer, i);

    if (layer->paint != NULL && layer->picture == NULL && !layer->is_placeholder)
      return FALSE;
  }
  return layers->len > 0;
}

GArray *
inlay_path_layers_read (const GString *document, double scale, InlayPathBounds page,
                        const InlaySvgUnfolded *unfolded)
{
  g_autoptr (InlayTraced) root = inlay_traced_parse (document);
  g_autoptr (GArray) layers = new_layers ();
  g_autoptr (GArray) clips = new_layers ();
  g_autoptr (GHashTable) pictures = g_hash_table_new_full (NULL, NULL, NULL, g_rc_box_release);
  Reader reader = {
    layers, clips, .pictures = pictures, .unfolded = unfolded, .page = page, .budget = MAX_POINTS
  };

  if (!draw (&reader, root, (cairo_matrix_t){ .xx = 1 / scale, .yy = 1 / scale }) ||
      is_all_pictures (layers))
    return NULL;
  return g_steal_pointer (&layers);
}
