/* The regular lattices of flat patterns. Their cells are 1 apart. */
#pragma once

#include "nodes/pattern/pattern.h"

/* From one row of hexagons to the next, and so the area of one: √3 / 2. */
#define INLAY_HEXAGON_ROW 0.8660254f

typedef struct {
  /* From the middle of the cell. */
  InlayIr x;
  InlayIr y;
  /* Whole numbers that name it. */
  InlayIr3 name;
} InlayLatticeCell;

InlayLatticeCell inlay_lattice_square (InlayBuilder *b, InlayPlace place);
/* They stand on their points, and one is centred on the origin. */
InlayLatticeCell inlay_lattice_hexagon (InlayBuilder *b, InlayPlace place);

/* A random number for the cell, which fades to 0.5 in a sample of @width. */
InlayIr inlay_lattice_random (const InlayLowering *node, InlayLatticeCell cell, InlayIr seed,
                              InlayIr width);
