#include "core/assets/mesh/weld.h"

#include <math.h>

#include "core/assets/mesh/edge-map.h"

#define WELD_GRID 0x1p-20

static guint64
hash_key (const float *key, guint n_floats)
{
  guint64 hash = 0;

  for (guint i = 0; i < n_floats; i++) {
    /* The sum turns -0 into 0. */
    const union {
      float number;
      guint32 bits;
    } word = { key[i] + 0.0f };

    hash = (hash ^ word.bits) * 0x9e3779b97f4a7c15u;
    hash ^= hash >> 32;
  }
  return hash;
}

static gboolean
keys_are_equal (const float *a, const float *b, guint n_floats)
{
  for (guint i = 0; i < n_floats; i++)
    if (a[i] != b[i])
      return FALSE;
  return TRUE;
}

guint32 *
inlay_weld (const float *keys, guint n_floats, gsize count)
{
  const gsize mask = ((gsize) 2 << g_bit_storage (count)) - 1;
  /* One more than the index of a key's first appearance. */
  g_autofree guint32 *slots = g_new0 (guint32, mask + 1);
  guint32 *numbers = g_new (guint32, count);
  guint32 n_different = 0;

  for (gsize i = 0; i < count; i++) {
    const float *key = keys + i * n_floats;
    gsize slot = hash_key (key, n_floats) & mask;

    while (slots[slot] != 0 &&
           !keys_are_equal (key, keys + (gsize) (slots[slot] - 1) * n_floats, n_floats))
      slot = (slot + 1) & mask;
    if (slots[slot] == 0) {
      slots[slot] = i + 1;
      numbers[i] = n_different++;
    } else {
      numbers[i] = numbers[slots[slot] - 1];
    }
  }
  return numbers;
}

guint32 *
inlay_mesh_weld (const InlayMesh *mesh)
{
  const double density = 1 / (WELD_GRID * inlay_mesh_get_size (mesh));
  g_autofree float (*cells)[3] = g_malloc_n (mesh->n_vertices, sizeof *cells);

  for (guint i = 0; i < mesh->n_vertices; i++) {
    const InlayVertex vertex = inlay_mesh_get_rest_vertex (mesh, i);

    for (guint axis = 0; axis < 3; axis++)
      cells[i][axis] = (float) rint (((double) vertex.position[axis] - mesh->low[axis]) * density);
  }
  return inlay_weld ((const float *) cells, 3, mesh->n_vertices);
}

guint32 *
inlay_find_twins (const guint32 *numbers, gsize n_corners)
{
  g_auto (InlayEdgeMap) edges = { 0 };
  guint32 *twins = g_new (guint32, n_corners);

  for (gsize corner = 0; corner < n_corners; corner++) {
    const guint32 from = numbers[corner], to = numbers[inlay_next_corner (corner)];
    const guint32 first = from != to ? inlay_edge_map_add (&edges, from, to, corner) : corner;

    twins[corner] = INLAY_NO_SIDE;
    if (first != corner && numbers[first] == to && twins[first] == INLAY_NO_SIDE) {
      twins[first] = corner;
      twins[corner] = first;
    }
  }
  return twins;
}
