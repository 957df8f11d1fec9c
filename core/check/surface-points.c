#include "core/check/surface-points.h"

#include <float.h>

#include "core/assets/spread.h"
#include "core/assets/surface/surface.h"

/* A triangle cut by the six faces of a box. */
#define MAX_CORNERS 9
/* Stands for an endless reach, and can be multiplied by zero. */
#define FAR 1e18

/* A part of a triangle, with its corners as weights of that one's. */
typedef struct {
  InlayVec corners[3];
  guint triangle;
  /* Of this and all the pieces before it. */
  double area;
} Piece;

struct InlaySurfacePoints {
  InlayMesh *mesh;
  /* For each triangle. */
  guint8 *wears;
  /* The rest are made when they are first needed. The mesh with its uv for positions: */
  InlayMesh *layout;
  InlayMeshTree *layout_tree;
  /* All of it, as Pieces. */
  GArray *whole;
};

InlaySurfacePoints *
inlay_surface_points_new (const InlayScene *scene, const InlayObject *object, const char *material)
{
  InlayMesh *mesh = object->mesh;
  guint8 *wears = NULL;

  for (guint i = 0; i < mesh->n_parts; i++) {
    if (scene->materials[object->materials[i]].name != material)
      continue;
    wears = wears ?: g_new0 (guint8, mesh->n_triangles);
    memset (wears + mesh->parts[i].first_triangle, TRUE, mesh->parts[i].n_triangles);
  }
  return wears != NULL ? g_memdup2 (&(InlaySurfacePoints){ mesh, .wears = wears },
                                    sizeof (InlaySurfacePoints))
                       : NULL;
}

void
inlay_surface_points_free (InlaySurfacePoints *self)
{
  if (self->layout != NULL) {
    inlay_mesh_tree_free (self->layout_tree);
    g_free (self->layout->vertices);
    g_free (self->layout);
  }
  g_clear_pointer (&self->whole, g_array_unref);
  g_free (self->wears);
  g_free (self);
}

static void
lay_out (InlaySurfacePoints *self)
{
  self->layout = g_new0 (InlayMesh, 1);
  self->layout->indices = self->mesh->indices;
  self->layout->n_triangles = self->mesh->n_triangles;
  self->layout->vertices = g_new0 (InlayVertex, self->mesh->n_vertices);
  for (guint i = 0; i < self->mesh->n_vertices; i++) {
    self->layout->vertices[i].position[0] = self->mesh->vertices[i].u;
    self->layout->vertices[i].position[1] = self->mesh->vertices[i].v;
  }
  self->layout_tree = inlay_mesh_tree_new (self->layout);
}

typedef struct {
  InlayVec corners[MAX_CORNERS + 1];
  guint count;
} Polygon;

static const Polygon whole_triangle = { { { { 1, 0, 0 } }, { { 0, 1, 0 } }, { { 0, 0, 1 } } }, 3 };

/* Keeps the part where @room, which is given at the triangle's corners, is not negative. */
static Polygon
cut (const Polygon *polygon, InlayVec room)
{
  Polygon kept = { .count = 0 };

  for (guint i = 0; i < polygon->count && kept.count < MAX_CORNERS; i++) {
    const InlayVec from = polygon->corners[i], to = polygon->corners[(i + 1) % polygon->count];
    const double here = inlay_vec_dot (from, room), there = inlay_vec_dot (to, room);

    if (here >= 0)
      kept.corners[kept.count++] = from;
    if ((here >= 0) != (there >= 0))
      kept.corners[kept.count++] =
          inlay_vec_mad (inlay_vec_sub (to, from), here / (here - there), from);
  }
  return kept;
}

/* Bounds may lie right on a face, which their rounding must not cut off. */
static double
get_reach (const InlayBounds *bounds, guint axis)
{
  const double reach = MIN (fabs (bounds->reach[axis]), FAR);

  return reach + 4 * FLT_EPSILON * (reach + inlay_vec_length (inlay_vec_load (bounds->center)));
}

static Polygon
cut_to_bounds (const InlayMesh *mesh, guint triangle, const InlayBounds *bounds)
{
  Polygon polygon = whole_triangle;
  InlayVec corners[3];

  inlay_mesh_get_corners (mesh, triangle, corners);
  for (guint face = 0; face < 6; face++) {
    const InlayVec inwards =
        inlay_vec_scale (inlay_vec_load (bounds->axes[face / 2]), face % 2 ? 1 : -1);
    InlayVec room;

    for (guint i = 0; i < 3; i++)
      room.at[i] =
          get_reach (bounds, face / 2) +
          inlay_vec_dot (inwards, inlay_vec_sub (corners[i], inlay_vec_load (bounds->center)));
    if (MIN (room.at[0], MIN (room.at[1], room.at[2])) < 0)
      polygon = cut (&polygon, room);
  }
  return polygon;
}

static double
get_area (const GArray *pieces)
{
  return pieces->len > 0 ? g_array_index (pieces, Piece, pieces->len - 1).area : 0;
}

static void
add_pieces (const InlaySurfacePoints *self, guint triangle, const Polygon *polygon, GArray *pieces)
{
  InlayVec corners[3];

  inlay_mesh_get_corners (self->mesh, triangle, corners);
  for (guint i = 2; i < polygon->count && self->wears[triangle]; i++) {
    Piece piece = { { polygon->corners[0], polygon->corners[i - 1], polygon->corners[i] },
                    .triangle = triangle };
    InlayVec places[3];

    for (guint j = 0; j < 3; j++)
      places[j] = inlay_triangle_blend (corners, piece.corners[j].at);
    piece.area = get_area (pieces) + inlay_vec_length (inlay_triangle_get_area (places)) / 2;
    g_array_append_val (pieces, piece);
  }
}

static InlayBox
enclose_bounds (const InlayBounds *bounds)
{
  InlayBox box;

  for (guint i = 0; i < 3; i++) {
    double reach = 0;

    for (guint axis = 0; axis < 3; axis++)
      reach += fabs (bounds->axes[axis][i]) * get_reach (bounds, axis);
    box.low[i] = (float) (bounds->center[i] - reach);
    box.high[i] = (float) (bounds->center[i] + reach);
  }
  return box;
}

static GArray *
find_bounded_pieces (InlaySurfacePoints *self, const InlayBounds *bounds)
{
  const gboolean is_uv = bounds->domain == INLAY_BOUNDS_UV;
  const InlayBox box = enclose_bounds (bounds);
  GArray *pieces = g_array_new (FALSE, FALSE, sizeof (Piece));

  if (is_uv && self->layout == NULL)
    lay_out (self);

  g_autoptr (GArray) triangles = inlay_mesh_tree_list_near (
      is_uv ? self->layout_tree : inlay_mesh_get_tree (self->mesh), &box);

  for (guint i = 0; i < triangles->len; i++) {
    const guint triangle = g_array_index (triangles, guint32, i);
    const Polygon polygon = cut_to_bounds (is_uv ? self->layout : self->mesh, triangle, bounds);

    add_pieces (self, triangle, &polygon, pieces);
  }
  return pieces;
}

static GArray *
find_pieces (InlaySurfacePoints *self, const InlayBounds *bounds)
{
  if (bounds->domain != INLAY_BOUNDS_NONE)
    return find_bounded_pieces (self, bounds);
  if (self->whole == NULL) {
    self->whole = g_array_new (FALSE, FALSE, sizeof (Piece));
    for (guint i = 0; i < self->mesh->n_triangles; i++)
      add_pieces (self, i, &whole_triangle, self->whole);
  }
  return g_array_ref (self->whole);
}

static const Piece *
find_piece (const GArray *pieces, double area)
{
  guint low = 0, high = pieces->len - 1;

  while (low < high) {
    const guint middle = (low + high) / 2;

    if (g_array_index (pieces, Piece, middle).area > area)
      high = middle;
    else
      low = middle + 1;
  }
  return &g_array_index (pieces, Piece, low);
}

/* The square is folded into the piece. */
static InlayProbePoint
pick_point (const InlayMesh *mesh, const Piece *piece, guint index)
{
  const InlaySpreadPoint spot = inlay_spread_point (index, 0.5);
  const double a = spot.x;
  const double b = spot.y;
  const InlayVec weights =
      inlay_triangle_blend (piece->corners, a + b <= 1 ? (double[]){ a, b, 1 - a - b }
                                                       : (double[]){ 1 - a, 1 - b, a + b - 1 });

  return inlay_probe_point_on_mesh (mesh, piece->triangle, weights.at);
}

double
inlay_surface_points_spread (InlaySurfacePoints *self, const InlayBounds *bounds, guint count,
                             GArray *points)
{
  g_autoptr (GArray) pieces = find_pieces (self, bounds);
  const double spacing = get_area (pieces) / count;

  g_array_set_size (points, spacing > 0 ? count : 0);
  for (guint i = 0; i < points->len; i++)
    g_array_index (points, InlayProbePoint, i) =
        pick_point (self->mesh, find_piece (pieces, spacing * (i + 0.5)), i);
  return spacing;
}

void
inlay_surface_points_spread_on_patch (guint count, GArray *points)
{
  g_array_set_size (points, count);
  for (guint i = 0; i < count; i++) {
    const InlaySpreadPoint spot = inlay_spread_point (i, 0.5);

    g_array_index (points, InlayProbePoint, i) =
        inlay_probe_point_on_patch ((float) spot.x, (float) spot.y);
  }
}
