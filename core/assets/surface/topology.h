/* Which triangles of a mesh meet, whatever their normals, uv and parts. Immutable. */
#pragma once

#include "core/assets/mesh/mesh.h"

G_BEGIN_DECLS

/* Numbers the places where vertices stand, in the order that they first occur, and returns each
 * vertex's. Positions that agree to a millionth of the mesh's size are one place. */
guint32 *inlay_mesh_weld (const InlayMesh *mesh);

#define INLAY_NO_SIDE G_MAXUINT32
/* The cosine of the gentlest bend that is a crease. */
#define INLAY_CREASE 0.64

enum {
  /* It runs from the higher place to the lower. */
  INLAY_SIDE_DESCENDS = 1 << 0,
  /* It has a neighbour, and no crease lies between them. */
  INLAY_SIDE_SMOOTH = 1 << 1,
  /* Its triangle has the corners of an earlier one, which stands for it. It has no neighbours. */
  INLAY_SIDE_COPIED = 1 << 2,
};

/* The side 3t + i runs from the corner i of the triangle t to its next corner. */
typedef struct {
  /* For each side, another on its edge, or INLAY_NO_SIDE. Of several, the flattest way on. */
  guint32 *neighbours;
  guint8 *flags;
  /* For each triangle, the first of all those that it is connected to. */
  guint32 *shells;
  /* For each triangle, the next copy of it, or 0. */
  guint32 *copies;
} InlayTopology;

InlayTopology *inlay_topology_new (const InlayMesh *mesh);
void inlay_topology_free (InlayTopology *self);

static inline gboolean
inlay_topology_is_copy (const InlayTopology *self, guint triangle)
{
  return (self->flags[(gsize) 3 * triangle] & INLAY_SIDE_COPIED) != 0;
}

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
