#include "nodes/relief/relief.h"

enum {
  POSITION,
  SCALE,
  CELL_AMPLITUDE,
  IRREGULARITY,
  SMOOTH_MIN,
  SMOOTH_MAX,
  ROUGH_AMPLITUDE,
  ROUGH_DETAIL,
  ROUGH_FREQUENCY,
  CURVE_AMPLITUDE,
  CURVE_DETAIL,
  CURVE_FREQUENCY,
  FOLD_AMPLITUDE,
  FOLD_DETAIL,
  FOLD_FREQUENCY,
  SEED
};

static const InlayInput inputs[] = {
  [POSITION] = INLAY_POSITION_INPUT,
  [SCALE] = INLAY_NUMBER_INPUT ("scale", N_ ("Scale"),
                                N_ ("Ten cells of the grain span this many metres."), 0.5, 0, 2),
  [CELL_AMPLITUDE] = INLAY_NUMBER_INPUT (
      "cell_amplitude", N_ ("Cell amplitude"),
      N_ ("Half the height of the cells, as a share of their width."), 0.06, 0, 0.3),
  [IRREGULARITY] = INLAY_SHARE_INPUT ("irregularity", N_ ("Irregularity"),
                                      N_ ("How much the cells differ in shape."), 0.4),
  [SMOOTH_MIN] = INLAY_NUMBER_INPUT (
      "smooth_min", N_ ("Smooth minimum"),
      N_ ("Where the side of a furrow starts to rise. Below 0 its bottom is sharp."), -0.4, -1, 1),
  [SMOOTH_MAX] = INLAY_NUMBER_INPUT (
      "smooth_max", N_ ("Smooth maximum"),
      N_ ("Where it levels off. The middle of a cell is at about 0.5."), 0.3, 0, 1),
  [ROUGH_AMPLITUDE] = INLAY_NUMBER_INPUT ("rough_amplitude", N_ ("Rough amplitude"),
                                          N_ ("The height of the fine roughness."), 0.03, 0, 0.2),
  [ROUGH_DETAIL] = INLAY_OCTAVES_INPUT ("rough_detail", N_ ("Rough detail"),
                                        N_ ("How many octaves that has."), 3),
  [ROUGH_FREQUENCY] = INLAY_NUMBER_INPUT ("rough_frequency", N_ ("Rough frequency"),
                                          N_ ("How many times it varies across a cell."), 1, 0, 2),
  [CURVE_AMPLITUDE] = INLAY_NUMBER_INPUT ("curve_amplitude", N_ ("Curve amplitude"),
                                          N_ ("How much the furrows bend."), 0.4, 0, 1),
  [CURVE_DETAIL] = INLAY_OCTAVES_INPUT ("curve_detail", N_ ("Curve detail"),
                                        N_ ("How many octaves that has."), 4),
  [CURVE_FREQUENCY] = INLAY_NUMBER_INPUT ("curve_frequency", N_ ("Curve frequency"),
                                          N_ ("How many times it varies across a cell."), 1, 0, 2),
  [FOLD_AMPLITUDE] = INLAY_NUMBER_INPUT ("fold_amplitude", N_ ("Fold amplitude"),
                                         N_ ("The depth of the long creases."), 0.7, 0, 2),
  [FOLD_DETAIL] =
      INLAY_OCTAVES_INPUT ("fold_detail", N_ ("Fold detail"), N_ ("How many octaves that has."), 3),
  [FOLD_FREQUENCY] =
      INLAY_NUMBER_INPUT ("fold_frequency", N_ ("Fold frequency"),
                          N_ ("How many times it varies across a cell."), 0.07, 0, 2),
  [SEED] = INLAY_SEED_INPUT (0),
};

#define CELL_SIZE 0.1f

/* The noise that the amplitude input @first and the two after it describe. */
static InlayIr
layer (InlayLowering *node, InlayPlace place, guint first, InlayFractalKind kind)
{
  InlayBuilder *b = node->builder;
  const InlayIr detail = inlay_input_float (node, first + 1);
  InlayFractal fractal = inlay_fractal_new (
      b, detail, inlay_ir_plus (b, inlay_input_float (node, SEED), (float) first));

  fractal.kind = kind;
  place = inlay_place_scale (b, place, inlay_input_float (node, first + 2));

  const InlayIr noise = inlay_fractal_sum (b, fractal, place);

  return inlay_ir_multiply (b, noise, inlay_input_float (node, first));
}

/* From 0 in a furrow, at @edge 0, to 1 on top of a cell. */
static InlayIr
cell_profile (InlayLowering *node, InlayIr edge)
{
  InlayBuilder *b = node->builder;
  const InlayIr low = inlay_input_float (node, SMOOTH_MIN);
  const InlayIr span = inlay_ir_subtract (b, inlay_input_float (node, SMOOTH_MAX), low);
  const InlayIr bottom = eased (b, inlay_ir_divide (b, inlay_ir_negate (b, low), span));
  const InlayIr side = eased (b, inlay_ir_divide (b, inlay_ir_subtract (b, edge, low), span));

  return inlay_ir_divide (b, inlay_ir_subtract (b, side, bottom), inlay_ir_complement (b, bottom));
}

/* Each of these distances to an edge stands for a fifth of the surface. */
static InlayIr
mean_profile (InlayLowering *node)
{
  static const float edges[] = { 0.018f, 0.057f, 0.104f, 0.166f, 0.27f };
  InlayBuilder *b = node->builder;
  InlayIr sum = inlay_ir_constant (b, 0);

  for (guint i = 0; i < G_N_ELEMENTS (edges); i++)
    sum = scaled_plus (b, cell_profile (node, inlay_ir_constant (b, edges[i])), 0.2f, sum);
  return sum;
}

static InlayIr
find_cells (InlayLowering *node, InlayPlace place)
{
  InlayBuilder *b = node->builder;
  const InlayIr curve = layer (node, place, CURVE_AMPLITUDE, INLAY_FRACTAL_PLAIN);
  const InlayIr3 warp = inlay_ir3_scale (b, inlay_ir3_constant (b, 0.4f, -0.35f, 0.3f), curve);
  /* Little jitter would show the lattice as bands, wherever the surface cuts it at a slant. */
  const InlayIr jitter = inlay_ir_complement (
      b, squared (b, squared (b, inlay_ir_complement (b, inlay_input_float (node, IRREGULARITY)))));
  const InlayCells cells = inlay_cells_find (b, inlay_ir3_each (b, inlay_ir_add, place.at, warp),
                                             jitter, inlay_input_float (node, SEED), TRUE);
  const InlayIr profile = cell_profile (node, cells.edge);

  return inlay_filter_fade (b, profile, mean_profile (node), inlay_ir_times (b, place.width, 2));
}

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const InlayPlace place = inlay_input_place (
      node, POSITION, inlay_ir_times (b, inlay_input_reciprocal (node, SCALE), 1 / CELL_SIZE));
  InlayIr height = layer (node, place, ROUGH_AMPLITUDE, INLAY_FRACTAL_PLAIN);

  height = inlay_ir_add (b, height, layer (node, place, FOLD_AMPLITUDE, INLAY_FRACTAL_TURBULENT));

  const InlayIr cells = find_cells (node, place);

  height = inlay_ir_mad (b, inlay_ir_times (b, cells, 2), inlay_input_float (node, CELL_AMPLITUDE),
                         height);
  *result = inlay_relief_finish (node, output, inlay_ir_times (b, height, CELL_SIZE), SCALE);
}

const InlayNodeType inlay_leather_node = {
  .name = "leather",
  .label = N_ ("Leather"),
  .help = N_ ("The pebbled grain of hide, with creases running through it."),
  .keywords = N_ ("bump hide skin grain relief"),
  .family = INLAY_FAMILY_SURFACE,
  INLAY_INPUTS (inputs),
  INLAY_OUTPUTS (inlay_relief_outputs),
  .lower = lower,
};
