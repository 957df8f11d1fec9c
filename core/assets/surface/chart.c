/* From an unfolding to its table. */
#include "core/assets/surface/chart.h"

#include <cglm/vec3.h>

#include "core/assets/image/texture-private.h"
#include "core/assets/mesh/box.h"
#include "core/assets/surface/unfolding.h"
#include "core/kernels/mesh-codes.h"

/* No point is farther from the centre in space than along the surface, but for what joining the
 * triangles has stretched, and a step from one part to the next. */
#define STRETCH_ALLOWANCE 1.5

static void
write_map (float (*rows)[4], const InlayVec corners[3], const InlayPatch *patch, InlayVec center)
{
  InlayVec gradients[2];

  inlay_triangle_get_gradients (corners, gradients);
  for (guint axis = 0; axis < 2; axis++) {
    const double first = patch->corners[0].at[axis];

    inlay_vec_store (
        inlay_vec_mad (gradients[0], patch->corners[1].at[axis] - first,
                       inlay_vec_scale (gradients[1], patch->corners[2].at[axis] - first)),
        rows[axis]);
    rows[axis][3] = (float) (first - inlay_vec_dot (inlay_vec_load (rows[axis]),
                                                    inlay_vec_sub (corners[0], center)));
  }
}

static void
insert (float (*buckets)[4], guint bits, guint32 triangle, guint address)
{
  float *pair = buckets[CHART_HASH (triangle) >> (32 - bits)];

  while (pair[1] > 0)
    pair = pair + 2 < buckets[1u << bits] ? pair + 2 : buckets[0];
  pair[0] = (float) triangle;
  pair[1] = (float) address;
}

/* The box around the patches' corners, cut down to @reach about @center. */
static InlayBox
find_box (const InlayUnfolding *unfolding, InlayVec center, double reach)
{
  const InlayMesh *mesh = unfolding->mesh;
  const float slack = unfolding->proxy != NULL ? unfolding->proxy->slack : 0;
  InlayBox box;

  inlay_vec_store (center, box.low);
  inlay_vec_store (center, box.high);
  for (guint i = 0; i < unfolding->n_patches; i++) {
    const guint32 *indices = mesh->indices + (gsize) 3 * unfolding->patches[i].triangle;

    for (guint j = 0; j < 3; j++)
      inlay_box_extend (&box, mesh->vertices[indices[j]].position);
  }
  for (guint axis = 0; axis < 3; axis++) {
    box.low[axis] = (float) MAX (box.low[axis] - slack, center.at[axis] - reach);
    box.high[axis] = (float) MIN (box.high[axis] + slack, center.at[axis] + reach);
  }
  return box;
}

static guint
count_with_copies (const InlayUnfolding *unfolding, const guint32 *copies)
{
  guint count = unfolding->n_patches;

  for (guint i = 0; i < unfolding->n_patches; i++)
    for (guint32 copy = copies[unfolding->patches[i].triangle]; copy != 0; copy = copies[copy])
      count++;
  return count;
}

InlayChart
inlay_chart_make (InlayMesh *mesh, const InlaySticker *sticker)
{
  g_autoptr (InlayUnfolding) unfolding = inlay_mesh_get_unfolding (mesh, sticker);
  const InlayProxy *proxy = unfolding->proxy;
  const guint count = unfolding->n_patches;
  const guint32 *copies = inlay_mesh_get_topology (proxy != NULL ? proxy->mesh : mesh)->copies;
  const guint n_keys = count_with_copies (unfolding, copies);
  /* Each bucket holds two, so at least a third of the room stays free. */
  const guint bits = g_bit_storage (n_keys - n_keys / 4);
  const guint first_map = 1 + (1u << bits);
  const double reach = STRETCH_ALLOWANCE * hypotf (sticker->reach[0], sticker->reach[1]);
  InlayChart chart = { inlay_texture_new_table (first_map + 2 * count),
                       .facets = proxy != NULL ? proxy->facets : NULL,
                       .reversed = unfolding->reversed };
  float (*rows)[4] = chart.table->levels[0].texels;
  vec3 center;

  /* Rounded as the program will have it. */
  inlay_vec_store (unfolding->center, center);
  chart.center = inlay_vec_load (center);
  chart.box = find_box (unfolding, chart.center, reach);
  rows[0][0] = (float) (32 - bits);
  rows[0][1] = (float) (1u << bits);
  for (guint i = 0; i < count; i++) {
    const InlayPatch *patch = &unfolding->patches[i];
    InlayVec corners[3];

    inlay_mesh_get_corners (unfolding->mesh, patch->triangle, corners);
    write_map (rows + first_map + (gsize) 2 * i, corners, patch, chart.center);
    insert (rows + 1, bits, patch->triangle, first_map + 2 * i);
    for (guint32 copy = copies[patch->triangle]; copy != 0; copy = copies[copy])
      insert (rows + 1, bits, copy, first_map + 2 * i);
  }
  return chart;
}
