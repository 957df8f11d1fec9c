/* Finding where a shift jumps, between the knots of a tessellation. */
#pragma once

#include "core/detail/shifts.h"

G_BEGIN_DECLS

/* On the edge between two knots, the shift jumps from one share of the way to another. */
typedef struct {
  guint32 triangle;
  guint32 from, to;
  float start, end;
} InlayStep;

/* Returns the InlaySteps, one at most for each pair of sites, or none if there are over @most.
 * @shifts are those of the knots; where filtering has blurred one of the steps, they are mended. */
GArray *inlay_shifter_find_steps (const InlayShifter *self, GArray *shifts, guint most);

G_END_DECLS
