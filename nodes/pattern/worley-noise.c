#include "nodes/pattern/pattern.h"

enum {
  POSITION,
  CELLS,
  FREQUENCY,
  JITTER,
  CRACK_WIDTH,
  SEED
};
enum {
  NEAREST,
  SECOND,
  EDGE,
  RANDOM,
  CRACKS
};

enum {
  SOLID,
  FLAT
};

static const char *const layouts[] = { [SOLID] = "solid", [FLAT] = "flat", NULL };

static const InlayInput inputs[] = {
  [POSITION] = INLAY_POSITION_INPUT,
  [CELLS] = { "cells", N_ ("Cells"),
              N_ ("Cells that fill space, or ones that tile x and y only. Link a uv to the "
                  "position of flat ones."),
              .type = INLAY_DATA_CHOICE, .choices = layouts },
  [FREQUENCY] = INLAY_NUMBER_INPUT ("frequency", N_ ("Frequency"),
                                    N_ ("How many cells there are to a metre."), 4, 0, 50),
  [JITTER] = INLAY_SHARE_INPUT ("jitter", N_ ("Jitter"),
                                N_ ("How far the sites stray from a regular lattice."), 1),
  [CRACK_WIDTH] =
      INLAY_SHARE_INPUT ("crack_width", N_ ("Crack width"),
                         N_ ("The width of the lines in the cracks output, in cells."), 0.06),
  [SEED] = INLAY_SEED_INPUT (0),
};

static const InlayOutput outputs[] = {
  [NEAREST] = { "nearest", N_ ("Nearest"), INLAY_DATA_FLOAT },
  [SECOND] = { "second", N_ ("Second nearest"), INLAY_DATA_FLOAT },
  [EDGE] = { "edge", N_ ("Edge distance"), INLAY_DATA_FLOAT },
  [RANDOM] = { "random", N_ ("Random per cell"), INLAY_DATA_FLOAT },
  [CRACKS] = { "cracks", N_ ("Cracks"), INLAY_DATA_FLOAT },
};

/* The distance to the nearest site or the second. Their means and deviations are as measured; only
 * the nearest's depend much on the jitter. */
static InlayIr
fade_distance (InlayLowering *node, InlayCells cells, guint output, InlayIr width, gboolean solid)
{
  InlayBuilder *b = node->builder;
  const InlayIr disorder = squared (b, saturated (b, inlay_input_float (node, JITTER)));
  const InlayIr mean = output == SECOND
                           ? inlay_ir_constant (b, solid ? 0.713f : 0.700f)
                           : linear (b, disorder, solid ? 0.042f : 0.049f, solid ? 0.481f : 0.383f);
  const InlayIr deviation = output == SECOND ? inlay_ir_constant (b, solid ? 0.14f : 0.17f)
                                             : linear (b, disorder, 0.04f, 0.14f);
  const InlayIr distance =
      inlay_filter_fade (b, output == SECOND ? cells.second : cells.nearest, mean, width);
  const InlayIr left = inlay_filter_fade (b, INLAY_IR_ONE, INLAY_IR_ZERO, width);
  const InlayIr lost = inlay_ir_sqrt (b, inlay_ir_complement (b, squared (b, left)));

  inlay_lowering_note_unseen (node, distance, inlay_ir_multiply (b, lost, deviation));
  return distance;
}

static InlayIr
read_cells (InlayLowering *node, InlayCells cells, guint output, InlayIr width, gboolean solid)
{
  InlayBuilder *b = node->builder;

  switch (output) {
  case EDGE:
    return inlay_filter_fade_mixture (
        node,
        inlay_mixture_new (cells.edge,
                           solid ? inlay_solid_edge_quantile : inlay_flat_edge_quantile),
        inlay_ir_constant (b, solid ? 0.127f : 0.167f), width);
  case RANDOM:
    return inlay_cells_random (node, cells, width, width);
  case CRACKS:
    return inlay_cells_cracks (
        b, cells, inlay_ir_times (b, inlay_input_float (node, CRACK_WIDTH), 0.5f), width, solid);
  default:
    return fade_distance (node, cells, output, width, solid);
  }
}

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const gboolean solid = inlay_input_setting (node, CELLS) == SOLID;
  const InlayIr jitter = inlay_input_float (node, JITTER);
  InlayPlace place = inlay_input_place (node, POSITION, inlay_input_float (node, FREQUENCY));

  if (!solid)
    place = inlay_place_new_flat (b, place.at.at[0], place.at.at[1]);

  const InlayCells cells =
      inlay_cells_find (b, place.at, jitter, inlay_input_float (node, SEED), solid);

  *result = inlay_term_float (read_cells (node, cells, output, place.width, solid));
}

const InlayNodeType inlay_worley_noise_node = {
  .name = "worley_noise",
  .label = N_ ("Worley Noise"),
  .help = N_ ("Irregular cells, each about a random site. Distances are in cells: the nearest "
              "averages about 0.5, the second 0.7, the edge 0.15."),
  .keywords = N_ ("voronoi cellular cracks stones scales crystals crackle"),
  .family = INLAY_FAMILY_PATTERN,
  INLAY_INPUTS (inputs),
  INLAY_OUTPUTS (outputs),
  .lower = lower,
};
