/* What the ready-made reliefs share. Heights grow with the scale, so slopes stay the same; a flat
 * relief takes a unit of uv for a metre. */
#pragma once

#include "nodes/pattern/pattern.h"

extern const InlayOutput inlay_relief_outputs[2];

/* The @output of a relief whose @height is in units of its input @scale. */
InlayTerm inlay_relief_finish (InlayLowering *node, guint output, InlayIr height, guint scale);

/* The height, at @distance from its middle, of a ball that is sunk by @depth. Its foot is filleted,
 * over @blend times the radius. */
InlayIr inlay_relief_round (InlayBuilder *b, InlayIr distance, InlayIr radius, InlayIr depth,
                            InlayIr blend);
