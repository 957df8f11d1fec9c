#include "core/assets/surface/topology.h"

#include <math.h>

#include "core/assets/surface/edge-map.h"

#define WELD_GRID 0x1p-20

typedef struct {
  gint32 at[3];
} GridPoint;

static guint
grid_point_hash (gconstpointer data)
{
  const gint32 *at = data;

  return ((guint) at[0] * 0x9e3779b1u + (guint) at[1]) * 0x85ebca6bu + (guint) at[2];
}

static gboolean
grid_point_equal (gconstpointer a, gconstpointer b)
{
  return memcmp (a, b, sizeof (GridPoint)) == 0;
}

guint32 *
inlay_mesh_weld (const InlayMesh *mesh)
{
  const double density = 1 / (WELD_GRID * inlay_mesh_get_size (mesh));
  g_autofree GridPoint *points = g_new (GridPoint, mesh->n_vertices);
  g_autoptr (GHashTable) known = g_hash_table_new (grid_point_hash, grid_point_equal);
  guint32 *places = g_new (guint32, mesh->n_vertices);

  for (guint i = 0; i < mesh->n_vertices; i++) {
    const float *position = mesh->vertices[i].position;

    for (guint axis = 0; axis < 3; axis++)
      points[i].at[axis] = (gint32) lrint (((double) position[axis] - mesh->low[axis]) * density);

    const GridPoint *twin = g_hash_table_lookup (known, &points[i]);

    places[i] = twin != NULL ? places[twin - points] : g_hash_table_size (known);
    if (twin == NULL)
      g_hash_table_add (known, &points[i]);
  }
  return places;
}

/* A triangle with two corners in one place has no neighbours: its two other sides are one edge. */
static void
link_triangle (InlayTopology *self, InlayEdgeMap *edges, guint32 triangle, const guint32 places[3])
{
  const gboolean collapsed =
      places[0] == places[1] || places[1] == places[2] || places[2] == places[0];

  self->shells[triangle] = triangle;
  for (guint i = 0; i < 3; i++) {
    const guint32 side = 3 * triangle + i, from = places[i], to = places[(i + 1) % 3];
    const guint32 first = collapsed ? side : inlay_edge_map_add (edges, from, to, side);

    self->descends[side] = from > to;
    self->ring[side] = first == side ? side : self->ring[first];
    self->ring[first] = side;
    inlay_sets_join (self->shells, triangle, first / 3);
  }
}

InlayTopology *
inlay_topology_new (const InlayMesh *mesh)
{
  InlayTopology *self = g_new (InlayTopology, 1);
  g_autofree guint32 *places = inlay_mesh_weld (mesh);
  g_auto (InlayEdgeMap) edges = { 0 };

  self->ring = g_new (guint32, (gsize) 3 * mesh->n_triangles);
  self->descends = g_new (guint8, (gsize) 3 * mesh->n_triangles);
  self->shells = g_new (guint32, mesh->n_triangles);
  for (guint32 i = 0; i < mesh->n_triangles; i++) {
    const guint32 *at = mesh->indices + (gsize) 3 * i;

    link_triangle (self, &edges, i, (guint32[]){ places[at[0]], places[at[1]], places[at[2]] });
  }
  for (guint32 i = 0; i < mesh->n_triangles; i++)
    self->shells[i] = inlay_sets_find (self->shells, i);
  return self;
}

void
inlay_topology_free (InlayTopology *self)
{
  g_free (self->ring);
  g_free (self->descends);
  g_free (self->shells);
  g_free (self);
}
