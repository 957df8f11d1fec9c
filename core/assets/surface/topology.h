/* Which triangles of a mesh meet, whatever their normals, uv and parts. Immutable. */
#pragma once

#include "core/assets/mesh/mesh.h"

G_BEGIN_DECLS

/* Numbers the places where vertices stand, in the order that they first occur, and returns each
 * vertex's. Positions that agree to a millionth of the mesh's size are one place. */
guint32 *inlay_mesh_weld (const InlayMesh *mesh);

/* The side 3t + i runs from the corner i of the triangle t to its next corner. */
typedef struct {
  /* For each side, the next in the ring of all those on its edge: itself, at a border. */
  guint32 *ring;
  /* For each side, whether it runs from the higher place to the lower. */
  guint8 *descends;
  /* For each triangle, the first of all those that it is connected to. */
  guint32 *shells;
} InlayTopology;

InlayTopology *inlay_topology_new (const InlayMesh *mesh);
void inlay_topology_free (InlayTopology *self);

/* Disjoint sets, in which each element starts as its own parent. Returns the root of @element. */
static inline guint32
inlay_sets_find (guint32 *parents, guint32 element)
{
  while (parents[element] != element)
    element = parents[element] = parents[parents[element]];
  return element;
}

/* The lower root becomes that of both. */
static inline void
inlay_sets_join (guint32 *parents, guint32 a, guint32 b)
{
  a = inlay_sets_find (parents, a);
  b = inlay_sets_find (parents, b);
  parents[MAX (a, b)] = MIN (a, b);
}

G_END_DECLS
