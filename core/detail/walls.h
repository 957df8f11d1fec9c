/* Cutting a tessellation along the steps in its shifts, so that each becomes one smooth wall. */
#pragma once

#include "core/detail/steps.h"

G_BEGIN_DECLS

/* Each step adds this many, where two triangles share its edge. */
#define INLAY_TRIANGLES_PER_STEP 4

/* Adds a knot on either side of each InlayStep of @steps, and its shift to @shifts. Returns the
 * triangles that lie between such knots, as guint32. */
GArray *inlay_shifter_cut_walls (const InlayShifter *self, const GArray *steps, GArray *shifts);

/* Gives those @walls, once they have moved, the material of the ground above them. On the step
 * itself, rounding would choose between that and the ground below. */
void inlay_tessellation_face_walls (InlayTessellation *self, const GArray *walls);

G_END_DECLS
