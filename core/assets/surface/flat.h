/* Arithmetic in a sticker's plane. */
#pragma once

#include "core/assets/surface/vec.h"

G_BEGIN_DECLS

/* In metres across and up the sticker, from its centre. As a complex number, also a rotation. */
typedef struct {
  double at[2];
} InlayFlat;

/* a · k + b */
static inline InlayFlat
inlay_flat_mad (InlayFlat a, double k, InlayFlat b)
{
  return (InlayFlat){ { a.at[0] * k + b.at[0], a.at[1] * k + b.at[1] } };
}

static inline InlayFlat
inlay_flat_scale (InlayFlat a, double k)
{
  return (InlayFlat){ { a.at[0] * k, a.at[1] * k } };
}

static inline InlayFlat
inlay_flat_sub (InlayFlat a, InlayFlat b)
{
  return inlay_flat_mad (b, -1, a);
}

static inline double
inlay_flat_dot (InlayFlat a, InlayFlat b)
{
  return a.at[0] * b.at[0] + a.at[1] * b.at[1];
}

static inline double
inlay_flat_cross (InlayFlat a, InlayFlat b)
{
  return a.at[0] * b.at[1] - a.at[1] * b.at[0];
}

/* The complex product. */
static inline InlayFlat
inlay_flat_turn (InlayFlat a, InlayFlat b)
{
  return (InlayFlat){ { a.at[0] * b.at[0] - a.at[1] * b.at[1],
                        a.at[0] * b.at[1] + a.at[1] * b.at[0] } };
}

/* Zero becomes (1, 0). */
static inline InlayFlat
inlay_flat_unit (InlayFlat a)
{
  const double squared = inlay_flat_dot (a, a);

  return squared > 0 ? inlay_flat_scale (a, 1 / sqrt (squared)) : (InlayFlat){ { 1, 0 } };
}

/* Narrows @span, which is in lengths of the line from @from to @to, to what is within @reach of
 * the centre along both axes. Returns whether anything is left. */
static inline gboolean
inlay_flat_clip (InlayFlat from, InlayFlat to, const double reach[2], double span[2])
{
  for (guint axis = 0; axis < 2; axis++) {
    const double start = from.at[axis], step = to.at[axis] - start;

    if (fabs (start) <= reach[axis] && fabs (to.at[axis]) <= reach[axis])
      continue;
    if (step == 0)
      return FALSE;

    const double low = (-reach[axis] - start) / step, high = (reach[axis] - start) / step;

    span[0] = MAX (span[0], MIN (low, high));
    span[1] = MIN (span[1], MAX (low, high));
  }
  return span[0] <= span[1];
}

G_END_DECLS
