#include "core/cpu/quads.h"

#include "core/assets/mesh/mesh.h"

G_STATIC_ASSERT (INLAY_MESH_MAX_TRIANGLES < 1 << 27);

/* Finds the corner of each triangle that is opposite an edge which they share. */
static gboolean
find_diagonal (const guint32 first[3], const guint32 second[3], guint apexes[2])
{
  for (guint i = 0; i < 3; i++) {
    for (guint j = 0; j < 3; j++) {
      if (first[(i + 1) % 3] == second[(j + 2) % 3] && first[(i + 2) % 3] == second[(j + 1) % 3]) {
        apexes[0] = i;
        apexes[1] = j;
        return TRUE;
      }
    }
  }
  return FALSE;
}

InlayQuads
inlay_quads_pair (const guint32 *indices, guint n_triangles)
{
  InlayQuads self = { .corners = g_malloc_n (n_triangles, sizeof *self.corners),
                      .sources = g_new (InlayQuadSource, n_triangles) };

  for (guint triangle = 0; triangle < n_triangles; self.count++) {
    const guint32 *first = indices + (gsize) 3 * triangle;
    guint32 *corners = self.corners[self.count];
    guint apexes[2] = { 0 };
    const gboolean is_pair = triangle + 1 < n_triangles && find_diagonal (first, first + 3, apexes);

    corners[0] = first[apexes[0]];
    corners[1] = first[(apexes[0] + 1) % 3];
    corners[3] = first[(apexes[0] + 2) % 3];
    corners[2] = is_pair ? first[3 + apexes[1]] : corners[3];
    self.sources[self.count] = (InlayQuadSource){ triangle, is_pair, apexes[0], apexes[1] };
    triangle += is_pair ? 2 : 1;
  }
  return self;
}

void
inlay_quads_clear (InlayQuads *self)
{
  g_free (self->corners);
  g_free (self->sources);
}
