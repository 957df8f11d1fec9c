#include "nodes/relief/relief.h"

enum {
  UV,
  SCALE,
  RADIUS,
  AMPLITUDE,
  BLEND
};

static const InlayInput inputs[] = {
  [UV] = INLAY_UV_INPUT,
  [SCALE] = INLAY_NUMBER_INPUT ("scale", N_ ("Scale"),
                                N_ ("The size of one repeat of the pattern, in uv."), 1, 0, 2),
  [RADIUS] = INLAY_SHARE_INPUT ("radius", N_ ("Radius"),
                                N_ ("How thick the bars are. At 1 they touch."), 0.4),
  [AMPLITUDE] = INLAY_NUMBER_INPUT ("amplitude", N_ ("Amplitude"),
                                    N_ ("Multiplies their height. At 1 they are round."), 1, -1, 1),
  [BLEND] = INLAY_SHARE_INPUT ("blend", N_ ("Blend"),
                               N_ ("How smoothly each one meets the flat around it."), 0.2),
};

/* In steps from a bar to the next, which lies across its end. */
#define HALF_LENGTH 0.68f
#define MAX_RADIUS 0.48f
/* The bars run along the tile's diagonals, four steps to each. */
#define STEP ((float) G_SQRT2 / 4)

typedef struct {
  InlayIr radius;
  InlayIr blend;
} Bar;

/* To the middle line of a bar at the origin. It is pinched towards its ends. */
static InlayIr
bar_distance (InlayBuilder *b, InlayIr along, InlayIr across, InlayIr radius)
{
  const InlayIr pinch =
      inlay_ir_multiply (b, squared (b, inlay_ir_times (b, along, 1 / HALF_LENGTH)),
                         inlay_ir_times (b, radius, 0.45f));
  const InlayIr past_end = at_least (
      b, inlay_ir_add (b, inlay_ir_plus (b, along, -HALF_LENGTH), inlay_ir_times (b, radius, 0.5f)),
      0);

  return inlay_ir_add (b, inlay_ir_hypot (b, past_end, across), pinch);
}

/* Bars stand at the corners of the unit square: along x at two opposite ones, along y at the rest.
 */
static InlayIr
bars (InlayBuilder *b, InlayIr x, InlayIr y, gconstpointer data)
{
  const Bar *bar = data;
  const InlayIr xs[2] = { inlay_ir_times (b, x, 2), linear (b, x, -2, 1) };
  const InlayIr ys[2] = { inlay_ir_times (b, y, 2), linear (b, y, -2, 1) };
  InlayIr distance = inlay_ir_constant (b, 1);

  for (guint i = 0; i < 2; i++) {
    distance = inlay_ir_min (b, distance, bar_distance (b, xs[i], ys[i], bar->radius));
    distance = inlay_ir_min (b, distance, bar_distance (b, ys[i], xs[1 - i], bar->radius));
  }
  return inlay_relief_round (b, distance, bar->radius, inlay_ir_times (b, bar->radius, 0.3f),
                             bar->blend);
}

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const InlayPlace tile = inlay_input_place (
      node, UV, inlay_ir_times (b, inlay_input_reciprocal (node, SCALE), 0.5f / STEP));
  const Bar bar = { inlay_ir_times (b, inlay_input_float (node, RADIUS), MAX_RADIUS),
                    inlay_input_float (node, BLEND) };
  InlayPlace place = inlay_place_turn (b, tile, inlay_ir_constant (b, 45));

  /* A tile holds four thin bars, which are lost long before it is. */
  place.width = inlay_ir_times (b, place.width, 2.5f);

  const InlayIr height = inlay_filter_tiles (b, place, bars, &bar);

  *result = inlay_relief_finish (
      node, output,
      inlay_ir_multiply (b, inlay_ir_times (b, height, STEP), inlay_input_float (node, AMPLITUDE)),
      SCALE);
}

const InlayNodeType inlay_tread_plate_node = {
  .name = "tread_plate",
  .label = N_ ("Tread Plate"),
  .help = N_ ("The raised, crossed bars of a non-slip metal floor."),
  .keywords = N_ ("bump checker diamond plate floor relief"),
  .family = INLAY_FAMILY_SURFACE,
  INLAY_INPUTS (inputs),
  INLAY_OUTPUTS (inlay_relief_outputs),
  .lower = lower,
};
