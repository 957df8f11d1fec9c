#include "core/assets/surface/shells.h"

#include <stdlib.h>

#include "core/assets/mesh/box.h"
#include "core/assets/surface/tree.h"

/* The radius of a crowd, against the size of the shell in its middle. */
#define CROWD_RADIUS 2
/* Against the crowd's disc. A closed shell has at least twice the area that it covers. */
#define CROWD_AREA 0.8

GArray *
inlay_shells_new (const InlayMesh *mesh, const InlayTopology *topology)
{
  GArray *shells = g_array_sized_new (FALSE, FALSE, sizeof (InlayShell), topology->n_shells);
  g_autofree guint32 *numbers = g_new (guint32, mesh->n_triangles);

  for (guint32 i = 0; i < mesh->n_triangles; i++) {
    InlayVec corners[3];

    if (topology->shells[i] == i) {
      numbers[i] = shells->len;
      g_array_append_vals (shells, &(InlayShell){ i, .box = INLAY_EMPTY_BOX }, 1);
    }
    if (inlay_topology_is_copy (topology, i))
      continue;

    InlayShell *shell = &g_array_index (shells, InlayShell, numbers[topology->shells[i]]);

    inlay_mesh_get_corners (mesh, i, corners);

    const InlayVec area = inlay_triangle_get_area (corners);

    shell->area += (float) inlay_vec_length (area) / 2;
    shell->volume +=
        inlay_vec_dot (area, inlay_vec_sub (corners[0], inlay_vec_load (mesh->low))) / 6;
    for (guint32 side = 3 * i; side < 3 * i + 3; side++) {
      inlay_box_extend (&shell->box, mesh->vertices[mesh->indices[side]].position);
      shell->is_open |= topology->neighbours[side] == INLAY_NO_SIDE;
    }
  }
  return shells;
}

static int
compare_names (const void *name, const void *shell)
{
  const guint32 a = *(const guint32 *) name, b = ((const InlayShell *) shell)->name;

  return (a > b) - (a < b);
}

static const InlayShell *
find_shell (const GArray *shells, guint32 name)
{
  return bsearch (&name, shells->data, shells->len, sizeof (InlayShell), compare_names);
}

gboolean
inlay_shells_is_inside_out (const GArray *shells, guint32 name)
{
  const InlayShell *shell = find_shell (shells, name);

  return !shell->is_open && shell->volume < 0;
}

static double
get_size (const InlayShell *self)
{
  return inlay_vec_length (
      inlay_vec_sub (inlay_vec_load (self->box.high), inlay_vec_load (self->box.low)));
}

static int
compare_sizes (gconstpointer a, gconstpointer b)
{
  return (get_size (a) > get_size (b)) - (get_size (a) < get_size (b));
}

double
inlay_shells_get_typical_size (const GArray *shells)
{
  g_autoptr (GArray) sorted = g_array_copy ((GArray *) shells);

  g_array_sort (sorted, compare_sizes);
  return get_size (&g_array_index (sorted, InlayShell, sorted->len / 2));
}

gboolean
inlay_shells_are_crowded (const GArray *shells, guint32 name, double width)
{
  const InlayShell *all = (gconstpointer) shells->data, *own = find_shell (shells, name);
  const double radius = CROWD_RADIUS * get_size (own);
  double area = 0;

  if (own->is_open || get_size (own) > width)
    return FALSE;
  for (const InlayShell *other = all; other < all + shells->len; other++) {
    const InlayVec way =
        inlay_vec_sub (inlay_vec_load (other->box.low), inlay_vec_load (own->box.low));

    if (inlay_vec_dot (way, way) < radius * radius && !other->is_open && get_size (other) < radius)
      area += other->area;
  }
  return area > CROWD_AREA * G_PI * radius * radius;
}
