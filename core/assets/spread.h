/* Points that spread evenly over a square, however many are taken. */
#pragma once

#include <glib.h>
#include <math.h>

G_BEGIN_DECLS

typedef struct {
  double x, y;
} InlaySpreadPoint;

/* The R2 sequence: steps of the plastic number's reciprocal powers, which are in step with no grid
 * or pattern. Both coordinates begin at @start, and stay from 0 up to 1. */
static inline InlaySpreadPoint
inlay_spread_point (guint index, double start)
{
  return (InlaySpreadPoint){ fmod (start + index * 0.7548776662466927, 1),
                             fmod (start + index * 0.5698402909980532, 1) };
}

G_END_DECLS
