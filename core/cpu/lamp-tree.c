#include "core/cpu/lamp-tree.h"

#include <cglm/box.h>

typedef struct {
  const InlayLamp *lamps;
  InlayLampNode *nodes;
  /* That lamps are being sorted along. */
  guint axis;
} Builder;

static gint
compare_along_axis (gconstpointer a, gconstpointer b, gpointer user_data)
{
  const Builder *self = user_data;
  const float first = self->lamps[*(const guint *) a].position[self->axis];
  const float second = self->lamps[*(const guint *) b].position[self->axis];

  return (first > second) - (first < second);
}

static void
build (Builder *self, guint index, guint depth, guint *members, guint count)
{
  InlayLampNode *node = &self->nodes[index];
  vec3 box[2], size;

  if (count == 0)
    return;
  glm_aabb_invalidate (box);
  for (guint i = 0; i < count; i++) {
    InlayLamp lamp = self->lamps[members[i]];

    glm_vec3_minv (box[0], lamp.position, box[0]);
    glm_vec3_maxv (box[1], lamp.position, box[1]);
    node->radius = MAX (node->radius, inlay_lamp_get_reach (&lamp));
    node->power += inlay_lamp_get_power (&lamp);
  }
  glm_aabb_center (box, node->centre);
  node->radius += glm_aabb_radius (box);
  node->lamp = (float) members[0];
  if (depth == 0)
    return;

  glm_vec3_sub (box[1], box[0], size);
  self->axis = size[0] >= MAX (size[1], size[2]) ? 0 : 1 + (size[2] > size[1]);
  g_qsort_with_data (members, (gint) count, sizeof *members, compare_along_axis, self);
  build (self, 2 * index, depth - 1, members, count / 2);
  build (self, 2 * index + 1, depth - 1, members + count / 2, count - count / 2);
}

InlayLampTree
inlay_lamp_tree_build (const InlayLamp *lamps, guint n_lamps)
{
  const guint depth = g_bit_storage (n_lamps - 1);
  g_autofree guint *members = g_new (guint, n_lamps);
  Builder builder = { .lamps = lamps, .nodes = g_new0 (InlayLampNode, (gsize) 2 << depth) };

  for (guint i = 0; i < n_lamps; i++)
    members[i] = i;
  build (&builder, 1, depth, members, n_lamps);
  return (InlayLampTree){ builder.nodes, depth };
}
