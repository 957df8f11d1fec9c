#include "nodes/pattern/lattice.h"

enum {
  UV,
  FREQUENCY,
  GAP,
  SEED
};
enum {
  MASK,
  EDGE,
  RANDOM
};

static const InlayInput inputs[] = {
  [UV] = INLAY_UV_INPUT,
  [FREQUENCY] = INLAY_NUMBER_INPUT ("frequency", N_ ("Frequency"),
                                    N_ ("How many hexagons there are to a unit of u."), 8, 0, 50),
  [GAP] = INLAY_SHARE_INPUT ("gap", N_ ("Gap"),
                             N_ ("The width of the lines between them, as a share of one."), 0.1),
  [SEED] = INLAY_SEED_INPUT (0),
};

static const InlayOutput outputs[] = {
  [MASK] = { "mask", N_ ("Mask"), INLAY_DATA_FLOAT },
  [EDGE] = { "edge", N_ ("Edge distance"), INLAY_DATA_FLOAT },
  [RANDOM] = { "random", N_ ("Random per tile"), INLAY_DATA_FLOAT },
};

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const InlayPlace place = inlay_input_place (node, UV, inlay_input_float (node, FREQUENCY));
  const InlayLatticeCell cell = inlay_lattice_hexagon (b, place);
  const InlayIr x = inlay_ir_abs (b, cell.x);
  const InlayIr slanted =
      scaled_plus (b, inlay_ir_abs (b, cell.y), INLAY_HEXAGON_ROW, inlay_ir_times (b, x, 0.5f));
  const InlayIr edge = linear (b, inlay_ir_max (b, x, slanted), -1, 0.5f);
  const InlayIr gap = saturated (b, inlay_input_float (node, GAP));
  const InlayIr mask = inlay_ir_complement (
      b, inlay_filter_line (b, edge, inlay_ir_times (b, gap, 0.5f), place.width));
  const InlayIr values[] = {
    [MASK] = inlay_filter_fade_periodic (b, mask, squared (b, inlay_ir_complement (b, gap)),
                                         place.width),
    [EDGE] = inlay_filter_fade_wave (node, edge, inlay_flat_edge_quantile, 1.0f / 6, place.width),
    [RANDOM] = inlay_lattice_random (node, cell, inlay_input_float (node, SEED), place.width),
  };

  *result = inlay_term_float (values[output]);
}

const InlayNodeType inlay_hexagons_node = {
  .name = "hexagons",
  .label = N_ ("Hexagons"),
  .help = N_ ("A honeycomb. The mask is 1 on the tiles and 0 between them; the edge distance rises "
              "to 0.5 in the middle of each."),
  .keywords = N_ ("honeycomb hex tiles mesh"),
  .family = INLAY_FAMILY_PATTERN,
  INLAY_INPUTS (inputs),
  INLAY_OUTPUTS (outputs),
  .lower = lower,
};
