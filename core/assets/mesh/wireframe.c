#include "core/assets/mesh/wireframe.h"

#include <math.h>

#include "core/assets/mesh/edge-map.h"

/* Vertices are one if they round alike on a grid of this many steps to the mesh's radius, since the
 * two sides of a seam often differ in their last digits. */
#define STEPS_PER_RADIUS 1048576.0
/* Round numbers then lie away from where the rounding turns. */
#define GRID_SHIFT 0.37
/* Stands for a twin, once a third face has shown that there is no single one. */
#define CROWDED (INLAY_NO_CORNER - 1)

/* Returns the number of each corner's place, and lists the first corner at each. */
static guint32 *
find_places (const InlayMesh *mesh, const guint32 *indices, guint n_corners, GArray *firsts)
{
  const double density = STEPS_PER_RADIUS / MAX (mesh->radius, G_MINFLOAT);
  g_autofree float (*cells)[3] = g_malloc_n (n_corners, sizeof *cells);

  for (guint32 corner = 0; corner < n_corners; corner++) {
    const float *position = mesh->vertices[indices[corner]].position;

    for (guint i = 0; i < 3; i++)
      cells[corner][i] =
          (float) floor (((double) position[i] - mesh->low[i]) * density + GRID_SHIFT);
  }

  guint32 *places = inlay_weld ((const float *) cells, 3, n_corners);

  for (guint32 corner = 0; corner < n_corners; corner++)
    if (places[corner] == firsts->len)
      g_array_append_val (firsts, corner);
  return places;
}

static void
find_edges (const guint32 *places, guint n_corners, GArray *edges)
{
  g_auto (InlayEdgeMap) known = { 0 };

  for (guint32 corner = 0; corner < n_corners; corner++) {
    const guint32 next = inlay_next_corner (corner);
    const guint32 third = places[inlay_next_corner (next)];

    if (places[corner] == places[next] || third == places[corner] || third == places[next])
      continue;

    const guint32 index = inlay_edge_map_add (&known, places[corner], places[next], edges->len);

    if (index == edges->len) {
      g_array_append_vals (edges, &(InlayEdge){ corner, INLAY_NO_CORNER }, 1);
    } else {
      InlayEdge *edge = &g_array_index (edges, InlayEdge, index);

      edge->twin = edge->twin == INLAY_NO_CORNER ? corner : CROWDED;
    }
  }
  for (guint i = 0; i < edges->len; i++)
    if (g_array_index (edges, InlayEdge, i).twin == CROWDED)
      g_array_index (edges, InlayEdge, i).twin = INLAY_NO_CORNER;
}

static void
list_lines (const guint32 *indices, guint n_corners, GArray *edges)
{
  for (guint32 corner = 0; corner < n_corners; corner += 3)
    if (indices[corner] != indices[corner + 1])
      g_array_append_vals (edges, &(InlayEdge){ corner, INLAY_NO_CORNER }, 1);
}

InlayWireframe *
inlay_wireframe_new (const InlayMesh *mesh, guint part)
{
  const guint32 *indices = mesh->indices + (gsize) 3 * mesh->parts[part].first_triangle;
  const guint n_corners = 3 * mesh->parts[part].n_triangles;
  InlayWireframe *self = g_new (InlayWireframe, 1);

  self->edges = g_array_new (FALSE, FALSE, sizeof (InlayEdge));
  self->vertices = g_array_new (FALSE, FALSE, sizeof (guint32));

  g_autofree guint32 *places = find_places (mesh, indices, n_corners, self->vertices);

  if (inlay_mesh_has_faces (mesh))
    find_edges (places, n_corners, self->edges);
  else
    list_lines (indices, n_corners, self->edges);
  return self;
}

void
inlay_wireframe_free (InlayWireframe *self)
{
  g_array_unref (self->edges);
  g_array_unref (self->vertices);
  g_free (self);
}
