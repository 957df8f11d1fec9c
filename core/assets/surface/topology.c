#include "core/assets/surface/topology.h"

#include <math.h>

#include "core/assets/mesh/edge-map.h"
#include "core/assets/surface/tree.h"

/* Of the triangles that share an edge, this many are looked at. */
#define LONGEST_RING 16

typedef struct {
  InlayTopology *topology;
  const InlayMesh *mesh;
  /* For each vertex. */
  const guint32 *places;
  /* From two places to the first side between them; and for each side, the next on its edge. */
  InlayEdgeMap edges;
  guint32 *ring;
} Linker;

/* Of the corner that is @steps on from the start of @side. */
static guint32
get_place (const Linker *self, guint32 side, guint steps)
{
  return self->places[self->mesh->indices[side - side % 3 + (side + steps) % 3]];
}

/* The first side on the edge of @side, which may be itself. */
static guint32
find_first (Linker *self, guint32 side)
{
  return inlay_edge_map_add (&self->edges, get_place (self, side, 0), get_place (self, side, 1),
                             side);
}

/* Returns an earlier triangle with the same corners, or else @triangle. */
static guint32
find_original (Linker *self, guint32 triangle)
{
  guint32 other = find_first (self, 3 * triangle);

  for (guint i = 0; other != 3 * triangle && i < LONGEST_RING; i++, other = self->ring[other])
    if (get_place (self, other, 2) == get_place (self, 3 * triangle, 2))
      return other / 3;
  return triangle;
}

/* A triangle with two corners in one place has no neighbours: its two other sides are one edge. */
static void
link_triangle (Linker *self, guint32 triangle)
{
  InlayTopology *topology = self->topology;
  gboolean collapsed = FALSE;

  for (guint32 side = 3 * triangle; side < 3 * triangle + 3; side++)
    collapsed |= get_place (self, side, 0) == get_place (self, side, 1);

  const guint32 original = collapsed ? triangle : find_original (self, triangle);

  topology->shells[triangle] = original;
  if (original != triangle) {
    topology->copies[triangle] = topology->copies[original];
    topology->copies[original] = triangle;
  }
  for (guint32 side = 3 * triangle; side < 3 * triangle + 3; side++) {
    const guint32 first = collapsed || original != triangle ? side : find_first (self, side);

    topology->flags[side] =
        (get_place (self, side, 0) > get_place (self, side, 1) ? INLAY_SIDE_DESCENDS : 0) |
        (original != triangle ? INLAY_SIDE_COPIED : 0);
    self->ring[side] = first == side ? side : self->ring[first];
    self->ring[first] = side;
    inlay_sets_join (topology->shells, triangle, first / 3);
  }
}

/* The cosine by which the surface bends from one side of an edge to another. A triangle with no
 * area, such as closes a T-junction, bends nothing. Past a crease, a face that is wound the other
 * way is the last choice: it is likely to be the inside of another part. */
static double
measure_flatness (const InlayTopology *self, const InlayMesh *mesh, guint32 side, InlayVec normal,
                  guint32 other)
{
  const InlayVec beyond = inlay_mesh_get_flat_normal (mesh, other / 3);
  const gboolean wound_alike = (self->flags[side] ^ self->flags[other]) & INLAY_SIDE_DESCENDS;

  if (inlay_vec_dot (normal, normal) * inlay_vec_dot (beyond, beyond) == 0)
    return 1;

  const double cosine = inlay_vec_dot (normal, beyond) * (wound_alike ? 1 : -1);

  return wound_alike || cosine > INLAY_CREASE ? cosine : cosine - 2;
}

static void
choose_neighbour (InlayTopology *self, const InlayMesh *mesh, const guint32 *ring, guint32 side,
                  InlayVec normal)
{
  double flattest = -INFINITY;

  self->neighbours[side] = INLAY_NO_SIDE;
  for (guint32 i = 0, other = ring[side]; other != side && i < LONGEST_RING;
       i++, other = ring[other]) {
    const double flatness = measure_flatness (self, mesh, side, normal, other);

    if (flatness > flattest) {
      flattest = flatness;
      self->neighbours[side] = other;
    }
  }
  if (flattest > INLAY_CREASE)
    self->flags[side] |= INLAY_SIDE_SMOOTH;
}

InlayTopology *
inlay_topology_new (const InlayMesh *mesh)
{
  InlayTopology *self = g_new0 (InlayTopology, 1);
  g_autofree guint32 *places = inlay_mesh_weld (mesh);
  g_autofree guint32 *ring = g_new (guint32, (gsize) 3 * mesh->n_triangles);
  Linker linker = { self, mesh, places, .ring = ring };

  self->neighbours = g_new (guint32, (gsize) 3 * mesh->n_triangles);
  self->flags = g_new (guint8, (gsize) 3 * mesh->n_triangles);
  self->shells = g_new (guint32, mesh->n_triangles);
  self->copies = g_new0 (guint32, mesh->n_triangles);
  for (guint32 i = 0; i < mesh->n_triangles; i++)
    link_triangle (&linker, i);
  inlay_edge_map_clear (&linker.edges);
  for (guint32 i = 0; i < mesh->n_triangles; i++) {
    const InlayVec normal = inlay_mesh_get_flat_normal (mesh, i);

    self->shells[i] = inlay_sets_find (self->shells, i);
    self->n_shells += self->shells[i] == i;
    for (guint32 side = 3 * i; side < 3 * i + 3; side++)
      choose_neighbour (self, mesh, ring, side, normal);
  }
  return self;
}

void
inlay_topology_free (InlayTopology *self)
{
  g_free (self->neighbours);
  g_free (self->flags);
  g_free (self->shells);
  g_free (self->copies);
  g_free (self);
}
