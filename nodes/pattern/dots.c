#include <math.h>

#include "nodes/pattern/lattice.h"

enum {
  UV,
  STAGGERED,
  FREQUENCY,
  SIZE,
  SOFTNESS,
  SEED
};
enum {
  MASK,
  DISTANCE,
  RANDOM
};

static const InlayInput inputs[] = {
  [UV] = INLAY_UV_INPUT,
  [STAGGERED] = { "staggered", N_ ("Staggered"),
                  N_ ("Sets each dot between two of the row below, as in a honeycomb."),
                  .type = INLAY_DATA_BOOLEAN },
  [FREQUENCY] = INLAY_NUMBER_INPUT ("frequency", N_ ("Frequency"),
                                    N_ ("How many dots there are to a unit of u."), 8, 0, 50),
  [SIZE] = INLAY_SHARE_INPUT ("size", N_ ("Size"), N_ ("Their diameter. At 1 they touch."), 0.6),
  [SOFTNESS] = INLAY_SHARE_INPUT ("softness", N_ ("Softness"),
                                  N_ ("Blurs their edges, by this share of their radius."), 0),
  [SEED] = INLAY_SEED_INPUT (0),
};

static const InlayOutput outputs[] = {
  [MASK] = { "mask", N_ ("Mask"), INLAY_DATA_FLOAT },
  [DISTANCE] = { "distance", N_ ("Distance to centre"), INLAY_DATA_FLOAT },
  [RANDOM] = { "random", N_ ("Random per dot"), INLAY_DATA_FLOAT },
};

static InlayIr
cover (InlayLowering *node, InlayIr distance, InlayIr width, float cell_area)
{
  InlayBuilder *b = node->builder;
  const InlayIr radius = inlay_ir_times (b, saturated (b, inlay_input_float (node, SIZE)), 0.5f);
  const InlayIr blur =
      inlay_ir_hypot (b, width, inlay_ir_multiply (b, radius, inlay_input_float (node, SOFTNESS)));
  /* A dot smaller than the sample is drawn larger and fainter, with the same amount of ink. */
  const InlayIr drawn = inlay_ir_max (b, radius, inlay_ir_times (b, width, 0.5f));
  const InlayIr ink = inlay_ir_divide (
      b, squared (b, radius), scaled_plus (b, squared (b, width), 1.0f / 12, squared (b, drawn)));
  const InlayIr dot = inlay_ir_multiply (
      b, inlay_filter_step (b, inlay_ir_subtract (b, drawn, distance), blur), ink);

  return inlay_filter_fade_periodic (
      b, dot, inlay_ir_times (b, squared (b, radius), (float) G_PI / cell_area), width);
}

/* Of the distance from the middle of a cell of that @area. It is a disc's, but near the corners,
 * which are @farthest away. */
static float
distance_quantile (float share, float area, float farthest)
{
  const float radius = sqrtf (area / (float) G_PI);

  return radius * sqrtf (share) + (farthest - radius) * powf (share, 20);
}

static float
square_quantile (float share)
{
  return distance_quantile (share, 1, (float) G_SQRT2 / 2);
}

static float
hexagon_quantile (float share)
{
  return distance_quantile (share, INLAY_HEXAGON_ROW, 0.5f / INLAY_HEXAGON_ROW);
}

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const gboolean staggered = inlay_input_setting (node, STAGGERED);
  const InlayPlace place = inlay_input_place (node, UV, inlay_input_float (node, FREQUENCY));
  const InlayLatticeCell cell =
      staggered ? inlay_lattice_hexagon (b, place) : inlay_lattice_square (b, place);
  const InlayIr distance = inlay_ir_hypot (b, cell.x, cell.y);
  InlayIr value;

  if (output == MASK)
    value = cover (node, distance, place.width, staggered ? INLAY_HEXAGON_ROW : 1);
  else if (output == DISTANCE)
    value = inlay_filter_fade_wave (node, distance, staggered ? hexagon_quantile : square_quantile,
                                    staggered ? 0.351f : 0.383f, place.width);
  else
    value = inlay_lattice_random (node, cell, inlay_input_float (node, SEED), place.width);
  *result = inlay_term_float (value);
}

const InlayNodeType inlay_dots_node = {
  .name = "dots",
  .label = N_ ("Dots"),
  .help = N_ ("Round dots in rows. With a picture linked to their size, they make a halftone."),
  .keywords = N_ ("polka spots perforated holes halftone circles"),
  .family = INLAY_FAMILY_PATTERN,
  INLAY_INPUTS (inputs),
  INLAY_OUTPUTS (outputs),
  .lower = lower,
};
