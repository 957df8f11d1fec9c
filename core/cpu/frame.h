/* The colour, depth and stencil of each of a wave's samples. It applies the rules of
 * docs/render-state.md to a sample's fragments, and asks for one to be shaded whenever it cannot go
 * on without. */
#pragma once

#include "core/cpu/plan.h"

G_BEGIN_DECLS

typedef struct InlayFrame InlayFrame;

InlayFrame *inlay_frame_new (const InlayWorld *world, guint n_slots);
void inlay_frame_free (InlayFrame *self);

/* Forgets all samples. */
void inlay_frame_clear (InlayFrame *self);

/* Here, a light is a colour and then how much of the sample it leaves uncovered. */
void inlay_frame_start (InlayFrame *self, guint slot, const float origin[3],
                        const float direction[3], const float background[4]);

/* Returns the fragment to shade next, or NULL once the sample is done. */
const InlayFragment *inlay_frame_advance (InlayFrame *self, guint slot);
/* Draws that fragment. Both arguments come from its pass's `source` program. */
void inlay_frame_draw (InlayFrame *self, guint slot, const float light[4], const float through[3]);

void inlay_frame_read (const InlayFrame *self, guint slot, float light[4]);

G_END_DECLS
