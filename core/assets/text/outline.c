#include "core/assets/text/outline.h"

#include <math.h>

/* In texels: points are rounded to steps of this, so that edges meet exactly. */
#define GRAIN (1.0 / 1024)
/* The cosine of the least turn that is a corner, 20°. */
#define CORNER_COSINE 0.94
#define MAX_EDGE_PAIRS 2e8

enum {
  RED_GREEN = 3,
  RED_BLUE = 5,
  GREEN_BLUE = 6,
  ALL_CHANNELS = 7
};

/* A closed run of edges, and its bounds. */
typedef struct {
  guint first;
  guint count;
  InlayOutlinePoint low;
  InlayOutlinePoint high;
} Contour;

static InlayOutlineEdge *
edge_at (const GArray *edges, guint index)
{
  return &g_array_index (edges, InlayOutlineEdge, index);
}

static InlayOutlinePoint
snap (double x, double y)
{
  return (InlayOutlinePoint){ rint (x / GRAIN) * GRAIN, rint (y / GRAIN) * GRAIN };
}

static gboolean
same_point (InlayOutlinePoint a, InlayOutlinePoint b)
{
  return a.x == b.x && a.y == b.y;
}

static InlayOutlinePoint
direction (const InlayOutlineEdge *edge)
{
  return (InlayOutlinePoint){ edge->to.x - edge->from.x, edge->to.y - edge->from.y };
}

/* Positive if @point is to the left of @edge. */
static double
side_of (const InlayOutlineEdge *edge, InlayOutlinePoint point)
{
  InlayOutlinePoint way = direction (edge);
  return way.x * (point.y - edge->from.y) - way.y * (point.x - edge->from.x);
}

static void
extend_contour (Contour *contour, GArray *edges, InlayOutlineEdge edge)
{
  if (same_point (edge.from, edge.to))
    return;
  g_array_append_val (edges, edge);
  contour->count++;
  contour->low.x = MIN (contour->low.x, edge.to.x);
  contour->low.y = MIN (contour->low.y, edge.to.y);
  contour->high.x = MAX (contour->high.x, edge.to.x);
  contour->high.y = MAX (contour->high.y, edge.to.y);
}

/* Glyphs close all their contours. */
static void
read_path (const cairo_path_t *path, const cairo_matrix_t *matrix, GArray *edges, GArray *contours)
{
  Contour contour = { 0 };
  InlayOutlinePoint start = { 0 }, pen = { 0 };

  for (int i = 0; i < path->num_data; i += path->data[i].header.length) {
    cairo_path_data_type_t type = path->data[i].header.type;
    InlayOutlinePoint point = start;
    if (type != CAIRO_PATH_CLOSE_PATH) {
      point = (InlayOutlinePoint){ path->data[i + 1].point.x, path->data[i + 1].point.y };
      cairo_matrix_transform_point (matrix, &point.x, &point.y);
      point = snap (point.x, point.y);
    }

    if (type == CAIRO_PATH_MOVE_TO) {
      start = point;
      contour = (Contour){ edges->len, 0, point, point };
    } else {
      extend_contour (&contour, edges, (InlayOutlineEdge){ pen, point, 0 });
    }
    if (type == CAIRO_PATH_CLOSE_PATH && contour.count > 0)
      g_array_append_val (contours, contour);
    pen = point;
  }
}

/* Fills @nearby with the edges of every contour whose bounds meet those of @contour. */
static void
gather_nearby (const GArray *edges, const GArray *contours, const Contour *contour, GArray *nearby)
{
  g_array_set_size (nearby, 0);
  for (guint i = 0; i < contours->len; i++) {
    const Contour *other = &g_array_index (contours, Contour, i);
    if (other->low.x <= contour->high.x && contour->low.x <= other->high.x &&
        other->low.y <= contour->high.y && contour->low.y <= other->high.y)
      g_array_append_vals (nearby, edge_at (edges, other->first), other->count);
  }
}

static gboolean
is_filled (const GArray *edges, InlayOutlinePoint point)
{
  int winding = 0;
  for (guint i = 0; i < edges->len; i++) {
    const InlayOutlineEdge *edge = edge_at (edges, i);
    gboolean rises = edge->to.y > point.y;
    if ((edge->from.y > point.y) != rises && (side_of (edge, point) > 0) == rises)
      winding += rises ? 1 : -1;
  }
  return winding != 0;
}

static int
compare_doubles (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

/* Fills @cuts with the fractions of @edge at which others cross or touch it, and then 1. */
static void
find_cuts (const InlayOutlineEdge *edge, const GArray *nearby, GArray *cuts)
{
  const double end = 1;

  g_array_set_size (cuts, 0);
  for (guint i = 0; i < nearby->len; i++) {
    const InlayOutlineEdge *other = edge_at (nearby, i);
    double before = side_of (other, edge->from), after = side_of (other, edge->to);
    if (before * after < 0 && side_of (edge, other->from) * side_of (edge, other->to) <= 0) {
      double cut = before / (before - after);
      g_array_append_val (cuts, cut);
    }
  }
  g_array_sort (cuts, compare_doubles);
  g_array_append_val (cuts, end);
}

static void
keep_if_border (InlayOutlineEdge piece, const GArray *nearby, GArray *border)
{
  InlayOutlinePoint way = direction (&piece);
  double x = piece.from.x + way.x / 2, y = piece.from.y + way.y / 2;
  double step = GRAIN / hypot (way.x, way.y);
  gboolean left = is_filled (nearby, (InlayOutlinePoint){ x - way.y * step, y + way.x * step });
  gboolean right = is_filled (nearby, (InlayOutlinePoint){ x + way.y * step, y - way.x * step });

  if (right)
    piece = (InlayOutlineEdge){ piece.to, piece.from, 0 };
  if (left != right)
    g_array_append_val (border, piece);
}

static void
add_border_pieces (const InlayOutlineEdge *edge, const GArray *nearby, GArray *cuts, GArray *border)
{
  InlayOutlinePoint way = direction (edge);
  InlayOutlineEdge piece = { .from = edge->from };

  find_cuts (edge, nearby, cuts);
  for (guint i = 0; i < cuts->len; i++) {
    double cut = g_array_index (cuts, double, i);
    piece.to = snap (edge->from.x + way.x * cut, edge->from.y + way.y * cut);
    if (!same_point (piece.from, piece.to))
      keep_if_border (piece, nearby, border);
    piece.from = piece.to;
  }
}

static guint
hash_point (gconstpointer key)
{
  const InlayOutlinePoint *point = key;
  return (guint) lrint (point->x / GRAIN) * 0x9e3779b1u + (guint) lrint (point->y / GRAIN);
}

static gboolean
equal_points (gconstpointer a, gconstpointer b)
{
  return same_point (*(const InlayOutlinePoint *) a, *(const InlayOutlinePoint *) b);
}

/* Whether a corner comes before edge @index of a loop. */
static gboolean
starts_at_corner (const GPtrArray *loop, guint index)
{
  InlayOutlinePoint a = direction (loop->pdata[(index + loop->len - 1) % loop->len]);
  InlayOutlinePoint b = direction (loop->pdata[index % loop->len]);
  return a.x * b.x + a.y * b.y < CORNER_COSINE * hypot (a.x, a.y) * hypot (b.x, b.y);
}

/* The first stretch between corners has a pair of channels to itself, and the rest alternate. */
static void
assign_channels (const GPtrArray *loop)
{
  guint n_corners = 0, first = 0;
  for (guint i = 0; i < loop->len; i++)
    if (starts_at_corner (loop, i) && n_corners++ == 0)
      first = i;

  guint stretch = 0;
  for (guint i = 0; i < loop->len; i++) {
    InlayOutlineEdge *edge = loop->pdata[(first + i) % loop->len];
    /* A teardrop must change channels somewhere along its smooth side. */
    if (i > 0 && (n_corners == 1 ? i == loop->len / 2 : starts_at_corner (loop, first + i)))
      stretch++;
    edge->channels = n_corners == 0     ? ALL_CHANNELS
                     : stretch == 0     ? RED_BLUE
                     : stretch % 2 == 0 ? RED_GREEN
                                        : GREEN_BLUE;
  }
}

/* Returns @border's edges, less those that stand twice, with their channels. */
static GArray *
trace_loops (const GArray *border)
{
  g_autoptr (GHashTable) starting_at = g_hash_table_new (hash_point, equal_points);
  g_autoptr (GPtrArray) loop = g_ptr_array_new ();
  GArray *traced = g_array_sized_new (FALSE, FALSE, sizeof (InlayOutlineEdge), border->len);

  for (guint i = border->len; i-- > 0;)
    g_hash_table_insert (starting_at, &edge_at (border, i)->from, edge_at (border, i));
  for (guint i = 0; i < border->len; i++) {
    InlayOutlineEdge *edge = edge_at (border, i);
    const InlayOutlineEdge *twin = g_hash_table_lookup (starting_at, &edge->from);
    if (edge->channels != 0 || (twin != edge && same_point (twin->to, edge->to)))
      continue;

    g_ptr_array_set_size (loop, 0);
    for (; edge && edge->channels == 0; edge = g_hash_table_lookup (starting_at, &edge->to)) {
      edge->channels = ALL_CHANNELS;
      g_ptr_array_add (loop, edge);
    }
    assign_channels (loop);
    for (guint j = 0; j < loop->len; j++)
      g_array_append_vals (traced, loop->pdata[j], 1);
  }
  return traced;
}

GArray *
inlay_outline_from_path (const cairo_path_t *path, const cairo_matrix_t *to_texels)
{
  g_autoptr (GArray) edges = g_array_new (FALSE, FALSE, sizeof (InlayOutlineEdge));
  g_autoptr (GArray) contours = g_array_new (FALSE, FALSE, sizeof (Contour));
  g_autoptr (GArray) nearby = g_array_new (FALSE, FALSE, sizeof (InlayOutlineEdge));
  g_autoptr (GArray) border = g_array_new (FALSE, FALSE, sizeof (InlayOutlineEdge));
  g_autoptr (GArray) cuts = g_array_new (FALSE, FALSE, sizeof (double));
  double n_pairs = 0;

  read_path (path, to_texels, edges, contours);
  for (guint i = 0; i < contours->len; i++) {
    const Contour *contour = &g_array_index (contours, Contour, i);
    gather_nearby (edges, contours, contour, nearby);
    n_pairs += (double) contour->count * nearby->len;
    if (n_pairs > MAX_EDGE_PAIRS)
      return NULL;
    for (guint j = 0; j < contour->count; j++)
      add_border_pieces (edge_at (edges, contour->first + j), nearby, cuts, border);
  }
  return trace_loops (border);
}
