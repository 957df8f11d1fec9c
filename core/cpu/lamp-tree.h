/* A binary tree over lamps. A walk from its root picks one by its likely share of the light at a
 * point, in a time that grows with the logarithm of their number. */
#pragma once

#include "core/scene/light.h"

G_BEGIN_DECLS

/* Two rows of four floats. */
typedef struct {
  /* Of a ball around the lamps below. */
  vec3 centre;
  float radius;
  /* Zero where there are none. */
  float power;
  /* At a leaf, the lamp's index. */
  float lamp;
  float unused[2];
} InlayLampNode;

typedef struct {
  /* The root is node 1, and node i has the children 2i and 2i + 1. */
  InlayLampNode *nodes;
  /* All the leaves are this many steps from the root. */
  guint depth;
} InlayLampTree;

/* There must be a lamp. Free the nodes with g_free(). */
InlayLampTree inlay_lamp_tree_build (const InlayLamp *lamps, guint n_lamps);

G_END_DECLS
