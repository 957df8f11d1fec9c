/* Weights scattered over a mesh, which can be summed around any point at each of a survey's
 * reaches. At each reach near neighbours are merged, so that a sum costs the same at any. */
#pragma once

#include <cglm/types.h>

#include "core/assets/mesh/mesh.h"

G_BEGIN_DECLS

typedef struct {
  vec3 position;
  vec3 normal;
  /* Above zero: a length or an area. */
  float extent;
  /* By how many radians the surface bends there, summed over that extent. Convex is positive. */
  float bend;
} InlayWeight;

typedef struct InlayWeightField InlayWeightField;

/* @weights, of InlayWeight, lie on @mesh. @reach is that of level 0, at least a 256th of its size.
 */
InlayWeightField *inlay_weight_field_new (const InlayMesh *mesh, float reach,
                                          const GArray *weights);
void inlay_weight_field_free (InlayWeightField *self);

/* Sums extents and bends, each times (1 - (distance / reach)²)². Those that face away from @normal
 * are on the far side of a wall, and left out. */
void inlay_weight_field_sum (const InlayWeightField *self, guint level, const vec3 position,
                             const vec3 normal, float *extent, float *bend);

/* Roughly how far the nearest weight is; or the reach of @last_level, if that is less. */
float inlay_weight_field_get_distance (const InlayWeightField *self, const vec3 position,
                                       guint last_level);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InlayWeightField, inlay_weight_field_free)

G_END_DECLS
