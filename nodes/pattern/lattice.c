#include "nodes/pattern/lattice.h"

InlayLatticeCell
inlay_lattice_square (InlayBuilder *b, InlayPlace place)
{
  const InlayIr x = inlay_ir_plus (b, place.at.at[0], -0.5f);
  const InlayIr y = inlay_ir_plus (b, place.at.at[1], -0.5f);

  return (InlayLatticeCell){ centred (b, x),
                             centred (b, y),
                             { { rounded (b, x), rounded (b, y), inlay_ir_constant (b, 0) } } };
}

/* The nearest centre in the even rows, or in the @odd ones. Either set is a rectangular lattice. */
static InlayLatticeCell
nearest_in_rows (InlayBuilder *b, InlayPlace place, guint odd)
{
  const float shift = odd ? -0.5f : 0;
  const InlayIr x = inlay_ir_plus (b, place.at.at[0], shift);
  const InlayIr y = linear (b, place.at.at[1], 0.5f / INLAY_HEXAGON_ROW, shift);

  return (InlayLatticeCell){
    centred (b, x),
    inlay_ir_times (b, centred (b, y), 2 * INLAY_HEXAGON_ROW),
    { { rounded (b, x), rounded (b, y), inlay_ir_constant (b, (float) odd) } },
  };
}

static InlayIr
square_distance (InlayBuilder *b, InlayLatticeCell cell)
{
  return inlay_ir_mad (b, cell.x, cell.x, squared (b, cell.y));
}

InlayLatticeCell
inlay_lattice_hexagon (InlayBuilder *b, InlayPlace place)
{
  const InlayLatticeCell even = nearest_in_rows (b, place, 0);
  const InlayLatticeCell odd = nearest_in_rows (b, place, 1);
  const InlayIr in_even =
      inlay_ir_emit (b, LESS, square_distance (b, even), square_distance (b, odd));

  return (InlayLatticeCell){ inlay_ir_emit (b, SELECT, in_even, even.x, odd.x),
                             inlay_ir_emit (b, SELECT, in_even, even.y, odd.y),
                             inlay_ir3_select (b, in_even, even.name, odd.name) };
}

InlayIr
inlay_lattice_random (const InlayLowering *node, InlayLatticeCell cell, InlayIr seed, InlayIr width)
{
  return inlay_filter_fade_random (node, inlay_ir_cell_random (node->builder, cell.name, seed, 0),
                                   width);
}
