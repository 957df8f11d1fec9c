/* The rules that evaluate a material, which run only in deep validation. To add one, write an
 * InlayDeepRule and give it a row in check-deep.c. */
#pragma once

#include "core/check/material-rules.h"
#include "core/check/places.h"
#include "core/check/surface-points.h"

G_BEGIN_DECLS

/* A material on one mesh that wears it. */
typedef struct {
  const InlayMaterialCheck *material;
  /* From inlay_material_check_list_nodes(). */
  const GPtrArray *nodes;
  const InlayPlaces *places;
  /* These are NULL on the flat patch, which stands in where no listed object wears the material. */
  const InlayScene *scene;
  const InlayObject *object;
  InlaySurfacePoints *surface;
  /* Spread evenly by area, over the parts that wear it. */
  const InlayProbePoint *points;
  guint n_points;
} InlayDeepCheck;

typedef void InlayDeepRule (const InlayDeepCheck *self);

/* An output at each point, where its node stands, as inlay_compile_output() lays it out; zero
 * beyond its decal's space. NULL if it cannot be compiled, or the check has been cancelled. */
InlayProbeOutputs *inlay_deep_check_evaluate (const InlayDeepCheck *self, const InlayNode *node,
                                              guint output);

gboolean inlay_deep_check_is_cancelled (const InlayDeepCheck *self);

/* check-decals.c */
InlayDeepRule inlay_check_decals;

/* check-values.c */
InlayDeepRule inlay_check_finite;
InlayDeepRule inlay_check_bounds;
InlayDeepRule inlay_check_energy;

G_END_DECLS
