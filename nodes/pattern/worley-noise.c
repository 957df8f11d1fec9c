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

/* As measured. Only the nearest distance's depends much on the jitter. */
static InlayIr
mean_of (InlayBuilder *b, guint output, InlayIr jitter, gboolean solid)
{
  switch (output) {
  case NEAREST:
    return linear (b, squared (b, saturated (b, jitter)), solid ? 0.042f : 0.049f,
                   solid ? 0.481f : 0.383f);
  case SECOND:
    return inlay_ir_constant (b, solid ? 0.713f : 0.700f);
  case EDGE:
    return inlay_ir_constant (b, solid ? 0.127f : 0.167f);
  default:
    return inlay_ir_constant (b, 0.5f);
  }
}

/* Of the two distances to sites, as measured. */
static InlayIr
deviation_of (InlayBuilder *b, guint output, InlayIr jitter, gboolean solid)
{
  if (output == SECOND)
    return inlay_ir_constant (b, solid ? 0.14f : 0.17f);
  return linear (b, squared (b, saturated (b, jitter)), 0.04f, 0.14f);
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
  const InlayIr own_share = inlay_filter_step (b, cells.edge, place.width);
  const InlayIr values[] = {
    [NEAREST] = cells.nearest,
    [SECOND] = cells.second,
    [EDGE] = cells.edge,
    [RANDOM] = inlay_ir_mix (b, cells.number_across, cells.number, own_share),
  };

  *result = inlay_term_float (
      output == CRACKS
          ? inlay_cells_cracks (b, cells,
                                inlay_ir_times (b, inlay_input_float (node, CRACK_WIDTH), 0.5f),
                                place.width, solid)
          : inlay_filter_fade (b, values[output], mean_of (b, output, jitter, solid), place.width));
  if (output == NEAREST || output == SECOND) {
    const InlayIr left = inlay_filter_fade (b, INLAY_IR_ONE, INLAY_IR_ZERO, place.width);
    const InlayIr lost = inlay_ir_sqrt (b, inlay_ir_complement (b, squared (b, left)));

    inlay_lowering_note_unseen (
        node, result->numbers.at[0],
        inlay_ir_multiply (b, lost, deviation_of (b, output, jitter, solid)));
  }
}

const InlayNodeType inlay_worley_noise_node = {
  .name = "worley_noise",
  .label = N_ ("Worley noise"),
  .help = N_ ("Irregular cells, each about a random site. Distances are in cells: the nearest "
              "averages about 0.5, the second 0.7, the edge 0.15."),
  .keywords = N_ ("voronoi cellular cracks stones scales crystals crackle"),
  .family = INLAY_FAMILY_PATTERN,
  INLAY_INPUTS (inputs),
  INLAY_OUTPUTS (outputs),
  .lower = lower,
};
