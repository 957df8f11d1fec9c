#include "ui/canvas/wire-layer.h"

#include <math.h>

#include "ui/canvas/drawing.h"

/* In device pixels. */
#define TILE_SIZE 256
#define WIRE_WIDTH 2.4
/* Past this many changed wires, finding their tiles costs more than it saves. */
#define MOST_CHANGES 256

G_STATIC_ASSERT (sizeof (CanvasStrand) == sizeof (CanvasCurve) + sizeof (GdkRGBA));

typedef struct {
  int x;
  int y;
  /* NULL if no wire crosses it. */
  GdkTexture *texture;
} Tile;

/* Tiles of one scale, on a grid whose corner is the graph's origin. */
typedef struct {
  GHashTable *tiles;
  /* Device pixels to the graph unit. */
  double scale;
  /* In device pixels. */
  double line_width;
} Sheet;

struct CanvasWireLayer {
  GArray *strands;
  /* Of CanvasBox, one for each strand. */
  GArray *bounds;
  Sheet current;
  /* The last that covered the view, while @current does not yet. */
  Sheet previous;
};

static guint
tile_hash (gconstpointer key)
{
  const Tile *tile = key;

  return (guint) tile->x * 65599U + (guint) tile->y;
}

static gboolean
tile_equal (gconstpointer a, gconstpointer b)
{
  const Tile *first = a;
  const Tile *second = b;

  return first->x == second->x && first->y == second->y;
}

static void
tile_free (gpointer data)
{
  g_clear_object (&((Tile *) data)->texture);
  g_free (data);
}

CanvasWireLayer *
canvas_wire_layer_new (void)
{
  CanvasWireLayer *self = g_new0 (CanvasWireLayer, 1);

  self->strands = g_array_new (FALSE, FALSE, sizeof (CanvasStrand));
  self->bounds = g_array_new (FALSE, FALSE, sizeof (CanvasBox));
  self->current.tiles = g_hash_table_new_full (tile_hash, tile_equal, tile_free, NULL);
  self->previous.tiles = g_hash_table_new_full (tile_hash, tile_equal, tile_free, NULL);
  return self;
}

void
canvas_wire_layer_free (CanvasWireLayer *self)
{
  g_array_unref (self->strands);
  g_array_unref (self->bounds);
  g_hash_table_unref (self->current.tiles);
  g_hash_table_unref (self->previous.tiles);
  g_free (self);
}

/* In the graph. */
static CanvasBox
get_tile_box (const Sheet *sheet, const Tile *tile)
{
  double size = TILE_SIZE / sheet->scale;

  return (CanvasBox){ tile->x * size, tile->y * size, size, size };
}

/* A wire whose middle line is outside this leaves no ink on the tile. */
static CanvasBox
get_tile_reach (const Sheet *sheet, const Tile *tile)
{
  return canvas_box_grow (get_tile_box (sheet, tile), (sheet->line_width + 1) / sheet->scale);
}

static void
forget_tiles (Sheet *sheet, CanvasBox box, gboolean inside)
{
  GHashTableIter iter;
  gpointer tile;

  g_hash_table_iter_init (&iter, sheet->tiles);
  while (g_hash_table_iter_next (&iter, &tile, NULL))
    if (canvas_box_overlaps (get_tile_reach (sheet, tile), box) == inside)
      g_hash_table_iter_remove (&iter);
}

static guint
strand_hash (gconstpointer key)
{
  const CanvasCurve *curve = &((const CanvasStrand *) key)->curve;

  return (gint64) (curve->end.x * 65599 + curve->end.y * 31 + curve->start.x * 7 + curve->start.y);
}

static gboolean
strand_equal (gconstpointer a, gconstpointer b)
{
  return memcmp (a, b, sizeof (CanvasStrand)) == 0;
}

static void
forget_changed_tiles (CanvasWireLayer *self, const GArray *strands)
{
  g_autoptr (GHashTable) gone = g_hash_table_new (strand_hash, strand_equal);
  g_autoptr (GPtrArray) changed = g_ptr_array_new ();
  GHashTableIter iter;
  gpointer strand;

  for (guint i = 0; i < self->strands->len; i++)
    g_hash_table_add (gone, &g_array_index (self->strands, CanvasStrand, i));
  for (guint i = 0; i < strands->len; i++)
    if (!g_hash_table_remove (gone, &g_array_index (strands, CanvasStrand, i)))
      g_ptr_array_add (changed, &g_array_index (strands, CanvasStrand, i));
  g_hash_table_iter_init (&iter, gone);
  while (g_hash_table_iter_next (&iter, &strand, NULL))
    g_ptr_array_add (changed, strand);

  if (changed->len > 0)
    g_hash_table_remove_all (self->previous.tiles);
  if (changed->len > MOST_CHANGES) {
    g_hash_table_remove_all (self->current.tiles);
    return;
  }
  for (guint i = 0; i < changed->len; i++)
    forget_tiles (&self->current,
                  canvas_curve_get_bounds (((const CanvasStrand *) changed->pdata[i])->curve),
                  TRUE);
}

void
canvas_wire_layer_set_strands (CanvasWireLayer *self, GArray *strands)
{
  forget_changed_tiles (self, strands);
  g_array_unref (self->strands);
  self->strands = strands;

  g_array_set_size (self->bounds, strands->len);
  for (guint i = 0; i < strands->len; i++)
    g_array_index (self->bounds, CanvasBox, i) =
        canvas_curve_get_bounds (g_array_index (strands, CanvasStrand, i).curve);
}

/* Strokes the chords that come near the tile. Begins *@cr when there first is one. */
static void
stroke_strand (const Sheet *sheet, const Tile *tile, const CanvasStrand *strand, cairo_t **cr)
{
  CanvasPoint points[CANVAS_CURVE_MAX_POINTS];
  guint n_points = canvas_curve_flatten (strand->curve, sheet->scale, points);
  CanvasBox reach = get_tile_reach (sheet, tile);
  CanvasView pixels = { { -(double) tile->x * TILE_SIZE, -(double) tile->y * TILE_SIZE },
                        .zoom = sheet->scale };
  guint pen = G_MAXUINT;

  for (guint i = 1; i < n_points; i++) {
    if (!canvas_box_overlaps (canvas_box_between (points[i - 1], points[i]), reach))
      continue;

    CanvasPoint from = canvas_view_to_widget (&pixels, points[i - 1]);
    CanvasPoint to = canvas_view_to_widget (&pixels, points[i]);
    if (!*cr)
      *cr = canvas_texture_begin (TILE_SIZE);
    if (pen != i - 1)
      cairo_move_to (*cr, from.x, from.y);
    cairo_line_to (*cr, to.x, to.y);
    pen = i;
  }

  if (pen != G_MAXUINT) {
    gdk_cairo_set_source_rgba (*cr, &strand->color);
    cairo_set_line_width (*cr, sheet->line_width);
    cairo_stroke (*cr);
  }
}

/* A wire within one pixel is hidden by its cards, which are never drawn smaller. */
static gboolean
is_visible (const Sheet *sheet, CanvasBox bounds)
{
  return MAX (bounds.width, bounds.height) * sheet->scale >= 1;
}

static void
draw_tile (CanvasWireLayer *self, Tile tile)
{
  CanvasBox reach = get_tile_reach (&self->current, &tile);
  cairo_t *cr = NULL;

  for (guint i = 0; i < self->strands->len; i++)
    if (canvas_box_overlaps (g_array_index (self->bounds, CanvasBox, i), reach) &&
        is_visible (&self->current, g_array_index (self->bounds, CanvasBox, i)))
      stroke_strand (&self->current, &tile, &g_array_index (self->strands, CanvasStrand, i), &cr);

  tile.texture = cr ? canvas_texture_finish (cr) : NULL;
  g_hash_table_add (self->current.tiles, g_memdup2 (&tile, sizeof tile));
}

static gboolean
draw_missing_tiles (CanvasWireLayer *self, CanvasBox visible, gint64 deadline)
{
  double size = TILE_SIZE / self->current.scale;
  int last_x = floor ((visible.x + visible.width) / size);
  int last_y = floor ((visible.y + visible.height) / size);
  gboolean can_wait = FALSE;

  for (Tile tile = { .y = floor (visible.y / size) }; tile.y <= last_y; tile.y++) {
    for (tile.x = floor (visible.x / size); tile.x <= last_x; tile.x++) {
      if (g_hash_table_contains (self->current.tiles, &tile))
        continue;
      if (can_wait && g_get_monotonic_time () > deadline)
        return FALSE;
      draw_tile (self, tile);
      can_wait = g_hash_table_size (self->previous.tiles) > 0;
    }
  }
  return TRUE;
}

static void
set_scale (CanvasWireLayer *self, double zoom, int scale_factor)
{
  if (self->current.scale == zoom * scale_factor)
    return;

  if (g_hash_table_size (self->previous.tiles) == 0) {
    Sheet empty = self->previous;

    self->previous = self->current;
    self->current = empty;
  }
  g_hash_table_remove_all (self->current.tiles);
  self->current.scale = zoom * scale_factor;
  self->current.line_width = MAX (WIRE_WIDTH * zoom, 0.9) * scale_factor;
}

static void
append_sheet (const Sheet *sheet, GtkSnapshot *snapshot, const CanvasView *view)
{
  GHashTableIter iter;
  gpointer key;

  g_hash_table_iter_init (&iter, sheet->tiles);
  while (g_hash_table_iter_next (&iter, &key, NULL)) {
    const Tile *tile = key;
    CanvasBox box = canvas_view_box_to_widget (view, get_tile_box (sheet, tile));

    if (tile->texture && canvas_box_overlaps (box, (CanvasBox){ 0, 0, view->width, view->height }))
      gtk_snapshot_append_texture (snapshot, tile->texture,
                                   &GRAPHENE_RECT_INIT (box.x, box.y, box.width, box.height));
  }
}

gboolean
canvas_wire_layer_snapshot (CanvasWireLayer *self, GtkSnapshot *snapshot, const CanvasView *view,
                            int scale_factor, gint64 deadline)
{
  CanvasView aligned = *view;

  if (self->strands->len == 0)
    return TRUE;

  /* A tile is sharp only on whole device pixels. */
  aligned.offset.x = round (view->offset.x * scale_factor) / scale_factor;
  aligned.offset.y = round (view->offset.y * scale_factor) / scale_factor;
  set_scale (self, view->zoom, scale_factor);

  CanvasBox visible = canvas_view_get_visible (&aligned);
  gboolean complete = draw_missing_tiles (self, visible, deadline);
  if (complete)
    g_hash_table_remove_all (self->previous.tiles);
  append_sheet (complete ? &self->current : &self->previous, snapshot, &aligned);
  forget_tiles (&self->current, canvas_box_grow (visible, 2 * TILE_SIZE / self->current.scale),
                FALSE);
  return complete;
}
