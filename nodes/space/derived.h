/* What the nodes that make one texture space from another share. Each starts from a copy of that
 * space and at most reduces its coverage, so the bounds that the decal index uses stay true. */
#pragma once

#include "nodes/node.h"
#include "nodes/space/plane.h"

/* Their first input. */
#define INLAY_PARENT_SPACE 0
#define INLAY_PARENT_SPACE_INPUT                                                                   \
  [INLAY_PARENT_SPACE] = { "space", N_ ("Space"),                                                  \
                           N_ ("The space to start from. Empty: the inherited one."),              \
                           .type = INLAY_DATA_SPACE, .flags = INLAY_INPUT_SLOT }

/* A visit to the same node, whose other inputs see its `space`. */
InlayLowering inlay_space_enter (const InlayLowering *node);

/* A visit to the same node, from outside any space that it helped to make. A tile's random number
 * is mostly read from within that tile, and must not be that of a tile of the tile. */
InlayLowering inlay_space_step_outside (const InlayLowering *node);

InlayPlanar inlay_space_get_uv (const InlaySpace *space);
InlayTerm inlay_space_with_uv (InlaySpace space, InlayPlanar uv);
