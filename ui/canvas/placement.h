/* Automatic placement. The same cards and wires always give the same positions. */
#pragma once

#include "ui/canvas/topology.h"

G_BEGIN_DECLS

#define CANVAS_COLUMN_GAP 72.0

/* Positions each of @cards that is not yet placed, clear of all the others. Wires run from left to
 * right, and a card that is linked to a placed one goes beside it. */
void canvas_place_cards (const GPtrArray *cards, const CanvasTopology *topology);

/* The nearest place for @box that is clear of @cards; or where it is, if none is near. */
CanvasPoint canvas_find_room (const GPtrArray *cards, CanvasBox box);

G_END_DECLS
