/* Which triangles of a mesh meet, whatever their normals, uv and parts. Immutable. */
#pragma once

#include "core/assets/mesh/sets.h"
#include "core/assets/mesh/weld.h"

G_BEGIN_DECLS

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
  guint n_shells;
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

G_END_DECLS
