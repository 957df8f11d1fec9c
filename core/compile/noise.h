/* What nodes and exporters must both know of the noise kernels. */
#pragma once

#include "core/compile/maths.h"

G_BEGIN_DECLS

/* As in core/kernels/noise.h. */
#define INLAY_MAX_OCTAVES 16

/* One of four independent numbers, @which from 0 to 3, that are at least 0 and below 1. The numbers
 * of @cell must be whole. The first is MaterialX's cell noise, and the cheapest; the rest are its
 * vector form. */
InlayIr inlay_ir_cell_random (InlayBuilder *b, InlayIr3 cell, InlayIr seed, guint which);

/* The kernel knows these by number. */
typedef enum {
  /* Plain, with each octave's lattice on the first one's, as MaterialX has it. */
  INLAY_FRACTAL_ALIGNED,
  INLAY_FRACTAL_PLAIN,
  INLAY_FRACTAL_TURBULENT,
  INLAY_FRACTAL_RIDGED,
} InlayFractalKind;

/* PERLIN has the operands of NOISE, but that its last is a channel, plus this for a flat lattice.
 */
#define INLAY_FLAT_CHANNELS 3

G_END_DECLS
