#include "core/assets/image/svg/path-tree.h"

#include "core/assets/image/svg/contours.h"
#include "core/assets/image/texture-private.h"
#include "core/kernels/path-codes.h"

#include <math.h>

/* A cell with more corners and layers than this is split, down to one texel. */
#define CROWDED 24
/* Keeps a sample far from llvmpipe's limit on the turns of a shader's loops. */
#define MAX_LEAF_TEXELS 1024
#define MAX_TEXELS (1 << 21)
/* In points clipped: about a second. */
#define MAX_WORK 40000000
#define MARGIN (0.51 * PATH_WIDEST_SAMPLE)

typedef InlayPathPoint Point;

typedef InlayPathBounds Bounds;

/* What lies of a layer in one cell. A cell lists them from the top down. */
typedef struct {
  const InlayPathLayer *layer;
  GPtrArray *contours;
  /* Of the contours that enclose the whole cell, which are not kept. */
  int winding;
} Piece;

typedef struct {
  guint width, height;
  GArray *texels;
  /* From a paint, a picture or the numbers of an operation to its address. */
  GHashTable *paints;
  GArray *scratch[2];
  /* The address at which the paints end. */
  guint start;
  gint64 work;
  gboolean failed;
} Tree;

static void
clear_piece (gpointer data)
{
  g_ptr_array_unref (((Piece *) data)->contours);
}

static GArray *
new_pieces (void)
{
  GArray *pieces = g_array_new (FALSE, FALSE, sizeof (Piece));

  g_array_set_clear_func (pieces, clear_piece);
  return pieces;
}

/* Keeps the part of a polygon on the side of x or y = @limit that @sign points to. */
static void
cut (const GArray *from, GArray *to, gboolean by_y, double sign, double limit)
{
  const Point *points = (gconstpointer) from->data;
  guint count = 0;

  g_array_set_size (to, 2 * from->len);
  for (guint i = 0, last = from->len - 1; i < from->len; last = i++) {
    const Point a = points[last], b = points[i];
    const double depth_a = sign * ((by_y ? a.y : a.x) - limit);
    const double depth_b = sign * ((by_y ? b.y : b.x) - limit);

    if ((depth_a < 0) != (depth_b < 0)) {
      const double t = depth_a / (depth_a - depth_b);

      g_array_index (to, Point, count++) = (Point){ by_y ? a.x + t * (b.x - a.x) : limit,
                                                    by_y ? limit : a.y + t * (b.y - a.y), FALSE };
    }
    if (depth_b >= 0)
      g_array_index (to, Point, count++) = b;
  }
  g_array_set_size (to, count);
}

static gboolean
both_at (double a, double b, double limit)
{
  return a == limit && b == limit;
}

/* If @contour keeps to the border, adds the times that it goes round to @winding. */
static gboolean
absorb (const GArray *contour, const Bounds *bounds, int *winding)
{
  double drop = 0;

  for (guint i = 0, last = contour->len - 1; i < contour->len; last = i++) {
    const Point a = g_array_index (contour, Point, last), b = g_array_index (contour, Point, i);

    if (both_at (a.x, b.x, bounds->left))
      drop += b.y - a.y;
    else if (!both_at (a.x, b.x, bounds->right) && !both_at (a.y, b.y, bounds->top) &&
             !both_at (a.y, b.y, bounds->bottom))
      return FALSE;
  }
  *winding += (int) lround (drop / (bounds->bottom - bounds->top));
  return TRUE;
}

static Piece
clip_piece (Tree *self, const Piece *whole, const Bounds *bounds)
{
  Piece piece = { whole->layer, g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref),
                  whole->winding };

  self->work += 4;
  for (guint i = 0; i < whole->contours->len && self->work < MAX_WORK; i++) {
    const GArray *contour = whole->contours->pdata[i];

    self->work += contour->len;
    cut (contour, self->scratch[0], FALSE, 1, bounds->left);
    cut (self->scratch[0], self->scratch[1], FALSE, -1, bounds->right);
    cut (self->scratch[1], self->scratch[0], TRUE, 1, bounds->top);
    cut (self->scratch[0], self->scratch[1], TRUE, -1, bounds->bottom);
    if (!absorb (self->scratch[1], bounds, &piece.winding))
      g_ptr_array_add (piece.contours, g_array_copy (self->scratch[1]));
  }
  return piece;
}

static gboolean
is_inside (const Piece *piece)
{
  return piece->layer->is_even_odd ? piece->winding % 2 != 0 : piece->winding != 0;
}

static const InlayPathGroup *
skip_idle (const InlayPathGroup *group)
{
  while (group != NULL && group->is_idle)
    group = group->parent;
  return group;
}

/* Appends what is in @bounds of a fill and of the clips that follow it. Returns whether that hides
 * everything below. */
static gboolean
clip_fill (Tree *self, const Piece *fill, guint count, const Bounds *bounds, GArray *pieces)
{
  const guint start = pieces->len;
  gboolean hides = fill->layer->is_opaque && skip_idle (fill->layer->group) == NULL;

  for (guint i = 0; i < count; i++) {
    const Piece piece = clip_piece (self, &fill[i], bounds);

    g_array_append_val (pieces, piece);
    if (piece.contours->len > 0) {
      hides = FALSE;
    } else if (!is_inside (&piece)) {
      g_array_set_size (pieces, start);
      return FALSE;
    } else if (i > 0) {
      g_array_set_size (pieces, pieces->len - 1);
    }
  }
  return hides;
}

static gboolean
is_within (const InlayPathGroup *inner, const InlayPathGroup *outer)
{
  while (inner != NULL && inner != outer)
    inner = inner->parent;
  return inner != NULL;
}

/* An operation with nothing under it would crowd the cell to no end. Its lowest layer is its own,
 * and clear; those of a mask go too. */
static void
drop_idle_operations (GArray *pieces)
{
  const InlayPathGroup *below = NULL, *idle = NULL;
  guint kept = pieces->len;

  for (guint i = pieces->len; i-- > 0;) {
    Piece *piece = &g_array_index (pieces, Piece, i);
    const InlayPathGroup *group = piece->layer->group;

    if (piece->layer->is_placeholder && !is_within (group, idle) &&
        !is_within (below, group->parent)) {
      idle = group->operation >= PATH_MASK_BY_LUMINANCE && group->operation < 0 ? group : NULL;
      continue;
    }
    if (is_within (group, idle))
      continue;
    below = group;

    const Piece moved = *piece;

    *piece = g_array_index (pieces, Piece, --kept);
    g_array_index (pieces, Piece, kept) = moved;
  }
  g_array_remove_range (pieces, 0, kept);
}

static GArray *
clip_pieces (Tree *self, const GArray *whole, const Bounds *bounds)
{
  GArray *pieces = new_pieces ();

  if (bounds->left >= bounds->right || bounds->top >= bounds->bottom)
    return pieces;
  for (guint i = 0, end = 0; i < whole->len; i = end) {
    end = i + 1;
    while (end < whole->len && g_array_index (whole, Piece, end).layer->paint == NULL)
      end++;
    if (clip_fill (self, &g_array_index (whole, Piece, i), end - i, bounds, pieces))
      break;
  }
  drop_idle_operations (pieces);
  return pieces;
}

static gboolean
is_crowded (const GArray *pieces)
{
  guint count = 0;

  for (guint i = 0; i < pieces->len; i++) {
    const GPtrArray *contours = g_array_index (pieces, Piece, i).contours;

    for (guint j = 0; j < contours->len; j++)
      count += ((const GArray *) contours->pdata[j])->len;
  }
  /* No split parts layers that have no edges. */
  return count > 0 && count + MIN (pieces->len, CROWDED / 2) > CROWDED;
}

/* Level edges, and those on the right border, have none of the cell to their right. */
static void
put_edges (Tree *self, const GArray *contour, const Bounds *bounds)
{
  for (guint i = 0, last = contour->len - 1; i < contour->len; last = i++) {
    const Point a = g_array_index (contour, Point, last), b = g_array_index (contour, Point, i);

    if (a.y != b.y && !both_at (a.x, b.x, bounds->right))
      inlay_path_texels_add (self->texels, fmax (a.x, 0), a.y, fmax (b.x, 0), b.y);
  }
}

static const InlayPathGroup *
end_group (Tree *self, const InlayPathGroup *group)
{
  inlay_path_texels_add (self->texels, PATH_END_GROUP, group->opacity, group->operation,
                         GPOINTER_TO_UINT (g_hash_table_lookup (self->paints, group->numbers)));
  return skip_idle (group->parent);
}

/* Begins the groups between @open and @group. */
static void
begin_groups (Tree *self, const InlayPathGroup *open, const InlayPathGroup *group)
{
  gboolean is_new = TRUE;

  for (guint depth = 1; group != NULL; group = skip_idle (group->parent), depth++) {
    is_new &= group != open;
    if (is_new)
      inlay_path_texels_add (self->texels, PATH_BEGIN_GROUP, 0, 0, 0);
    self->failed |= depth > PATH_MAX_GROUPS;
  }
}

static void
put_leaf (Tree *self, const GArray *pieces, const Bounds *bounds)
{
  const InlayPathGroup *open = NULL;

  for (guint i = pieces->len; i-- > 0;) {
    const Piece *piece = &g_array_index (pieces, Piece, i);
    const InlayPathLayer *layer = piece->layer;

    while (open != NULL && !is_within (layer->group, open))
      open = end_group (self, open);
    begin_groups (self, open, skip_idle (layer->group));
    open = skip_idle (layer->group);
    for (guint j = 0; j < piece->contours->len; j++)
      put_edges (self, piece->contours->pdata[j], bounds);
    inlay_path_texels_add (self->texels, layer->paint != NULL ? PATH_FILL : PATH_CLIP,
                           piece->winding, layer->is_even_odd,
                           GPOINTER_TO_UINT (g_hash_table_lookup (self->paints, layer->paint)));
  }
  while (open != NULL)
    open = end_group (self, open);
  inlay_path_texels_add (self->texels, PATH_END, 0, 0, 0);
}

/* Returns the link to the cell. */
static float
put_cell (Tree *self, const GArray *around, double x, double y, double size)
{
  const Bounds bounds = { fmax (x - MARGIN, 0), fmax (y - MARGIN, 0),
                          fmin (x + size + MARGIN, self->width),
                          fmin (y + size + MARGIN, self->height) };
  const guint address = self->texels->len;
  g_autoptr (GArray) pieces = clip_pieces (self, around, &bounds);

  if (size <= 1 || !is_crowded (pieces)) {
    put_leaf (self, pieces, &bounds);
    self->failed |= self->texels->len - address > MAX_LEAF_TEXELS ||
                    self->texels->len - self->start > MAX_TEXELS || self->work >= MAX_WORK;
    return -(float) address;
  }

  const double half = size / 2;
  float links[4] = { 0 };

  inlay_path_texels_add (self->texels, 0, 0, 0, 0);
  for (guint i = 0; i < 4 && !self->failed; i++)
    links[i] = put_cell (self, pieces, i & 1 ? x + half : x, i & 2 ? y + half : y, half);
  g_array_index (self->texels, InlayPathTexel, address) =
      (InlayPathTexel){ links[0], links[1], links[2], links[3] };
  return (float) address;
}

/* Returns its address. */
static guint
put_picture (Tree *self, const InlayPathPicture *picture)
{
  const gsize count = (gsize) picture->width * picture->height;

  if (!g_hash_table_contains (self->paints, picture)) {
    g_hash_table_insert (self->paints, (gpointer) picture, GUINT_TO_POINTER (self->texels->len));
    for (gsize i = 0; i < count; i += 2) {
      const guint32 first = picture->pixels[i], second = picture->pixels[MIN (i + 1, count - 1)];

      inlay_path_texels_add (self->texels, first >> 16, first & 0xffff, second >> 16,
                             second & 0xffff);
    }
  }
  return GPOINTER_TO_UINT (g_hash_table_lookup (self->paints, picture));
}

static void
put_paint (Tree *self, const InlayPathLayer *layer)
{
  const guint pixels = layer->picture != NULL ? put_picture (self, layer->picture) : 0;
  const guint address = self->texels->len;

  g_hash_table_insert (self->paints, layer->paint, GUINT_TO_POINTER (address));
  g_array_append_vals (self->texels, layer->paint->data, layer->paint->len);
  g_array_index (self->texels, InlayPathTexel, address).w = (float) pixels;
}

static void
put_numbers (Tree *self, const GArray *numbers)
{
  if (numbers == NULL || g_hash_table_contains (self->paints, numbers))
    return;
  g_hash_table_insert (self->paints, (gpointer) numbers, GUINT_TO_POINTER (self->texels->len));
  g_array_append_vals (self->texels, numbers->data, numbers->len);
}

InlayTexture *
inlay_path_tree_new (const GArray *layers, guint width, guint height)
{
  g_autoptr (GArray) texels = g_array_new (FALSE, TRUE, sizeof (InlayPathTexel));
  g_autoptr (GHashTable) paints = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) front = g_array_new (FALSE, FALSE, sizeof (Point));
  g_autoptr (GArray) back = g_array_new (FALSE, FALSE, sizeof (Point));
  g_autoptr (GArray) pieces = new_pieces ();
  Tree tree = { width, height, texels, paints, { front, back }, 0, 0, FALSE };

  inlay_path_texels_add (texels, width, height, 0, PATH_MARK);
  for (guint i = layers->len; i-- > 0;) {
    const InlayPathLayer *layer = &g_array_index (layers, InlayPathLayer, i);
    const Piece piece = { layer, g_ptr_array_ref (layer->contours), 0 };

    g_array_append_val (pieces, piece);
    if (layer->paint != NULL)
      put_paint (&tree, layer);
    if (layer->is_placeholder)
      put_numbers (&tree, layer->group->numbers);
  }
  tree.start = texels->len;

  const float root = put_cell (&tree, pieces, 0, 0, PATH_ROOT_SIZE);

  if (tree.failed)
    return NULL;
  g_array_index (texels, InlayPathTexel, 0).z = root;

  InlayTexture *table = inlay_texture_new_table (texels->len);

  memcpy (table->levels[0].texels, texels->data, texels->len * sizeof (InlayPathTexel));
  inlay_texture_make_finite (table);
  return table;
}
