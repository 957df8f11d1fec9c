/* From afar a pattern fades to its mean, and a threshold on that is all or nothing. So a pattern
 * notes how its true values are spread within the sample, which tells what share would have passed.
 */
#pragma once

#include "core/compile/lowering.h"

G_BEGIN_DECLS

/* The true values are normal about @value, with that @deviation. */
void inlay_lowering_note_unseen (const InlayLowering *self, InlayIr value, InlayIr deviation);

/* The value that a @share of a surface lies below. */
typedef float (*InlayQuantileFunc) (float share);

#define INLAY_MAX_MIXED 8

typedef struct {
  /* The values that the sample is seen to hold, and shares of it that sum to 1. */
  InlayIr values[INLAY_MAX_MIXED];
  InlayIr shares[INLAY_MAX_MIXED];
  guint n_values;
  /* How far those have given way to the whole pattern's. */
  InlayIr faded;
  InlayQuantileFunc quantile;
} InlayMixture;

/* For a pattern that is far from normal. */
void inlay_lowering_note_mixture (const InlayLowering *self, InlayIr value,
                                  const InlayMixture *mixture);

/* The mean over the sample of a smooth step that rises over @span, which may be negative or zero.
 * Its input is @past its middle. INLAY_IR_NONE unless that is a few steps of arithmetic from what
 * has been noted, as the result is in its turn. */
InlayIr inlay_lowering_step_unseen (const InlayLowering *self, InlayIr past, InlayIr span);

G_END_DECLS
