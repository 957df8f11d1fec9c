/* Finding which corners of triangles are the same, and which triangles are neighbours. */
#pragma once

#include "core/assets/mesh/mesh.h"

G_BEGIN_DECLS

#define INLAY_NO_SIDE G_MAXUINT32

/* Numbers @count keys of @n_floats floats each, from 0 and in order of appearance, so that equal
 * keys get equal numbers. */
guint32 *inlay_weld (const float *keys, guint n_floats, gsize count);

/* The same for the places where vertices stand at rest. Positions that agree to a millionth of the
 * mesh's size are one place. */
guint32 *inlay_mesh_weld (const InlayMesh *mesh);

/* @numbers has three to a triangle. A corner stands for the edge that leaves it. Returns, for each,
 * the corner whose edge joins the same two numbers the other way round, or INLAY_NO_SIDE. */
guint32 *inlay_find_twins (const guint32 *numbers, gsize n_corners);

static inline gsize
inlay_next_corner (gsize corner)
{
  return corner % 3 == 2 ? corner - 2 : corner + 1;
}

G_END_DECLS
