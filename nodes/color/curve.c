#include "nodes/node.h"

enum {
  X,
  POINTS
};

static const InlayInput inputs[] = {
  [X] = { "x", N_ ("X"), N_ ("What to shape, each component by itself."),
          .type = INLAY_DATA_NUMERIC, .initial = { 0.5 }, .usual = { 0, 1 } },
  [POINTS] = { "points", N_ ("Points"),
               N_ ("Pairs of an X and its result. The curve is level past its ends, and jumps "
                   "where two points share an X."),
               .type = INLAY_DATA_CURVE },
};

static const InlayOutput outputs[] = { { "value", N_ ("Value"), INLAY_DATA_NUMERIC } };

/* The stretch between two points. */
typedef struct {
  InlayIr width;
  InlayIr rise;
  InlayIr slope;
} Chord;

/* Past either end it has no width. */
static Chord
get_chord (InlayBuilder *b, const GArray *points, int index)
{
  const int last = (int) points->len - 1;
  const InlayIrStop *from = &g_array_index (points, InlayIrStop, CLAMP (index, 0, last));
  const InlayIrStop *to = &g_array_index (points, InlayIrStop, CLAMP (index + 1, 0, last));
  const InlayIr width = inlay_ir_subtract (b, to->position, from->position);
  const InlayIr rise = inlay_ir_subtract (b, to->numbers.at[0], from->numbers.at[0]);

  return (Chord){ width, rise, inlay_ir_divide (b, rise, width) };
}

/* The curve's slope where @own meets @other, times the width of @own. It is Fritsch and Butland's
 * weighted harmonic mean, and zero at a turn, so the curve never overshoots a point. */
static InlayIr
get_tangent (InlayBuilder *b, Chord own, Chord other)
{
  const InlayIr two = inlay_ir_constant (b, 2);
  const InlayIr own_weight = inlay_ir_mad (b, two, other.width, own.width);
  const InlayIr other_weight = inlay_ir_mad (b, two, own.width, other.width);
  const InlayIr ratio = inlay_ir_divide (b, own.slope, other.slope);
  const InlayIr mean = inlay_ir_divide (b, inlay_ir_add (b, own_weight, other_weight),
                                        inlay_ir_mad (b, other_weight, ratio, own_weight));
  const InlayIr joined =
      inlay_ir_emit (b, SELECT, inlay_ir_is_positive (b, ratio), mean, inlay_ir_constant (b, 0));

  return inlay_ir_multiply (b, own.rise,
                            inlay_ir_emit (b, SELECT, inlay_ir_is_positive (b, other.width), joined,
                                           inlay_ir_constant (b, 1)));
}

/* The Hermite cubic that starts at point @index. Its coefficients are all worked out at once, from
 * parameters, and cost nothing at a shading point. */
static InlayIr
follow_piece (InlayBuilder *b, const GArray *points, int index, InlayIr x)
{
  const InlayIrStop *start = &g_array_index (points, InlayIrStop, index);
  const Chord chord = get_chord (b, points, index);
  const InlayIr linear = get_tangent (b, chord, get_chord (b, points, index - 1));
  const InlayIr leaving = get_tangent (b, chord, get_chord (b, points, index + 1));
  const InlayIr cubic =
      inlay_ir_mad (b, chord.rise, inlay_ir_constant (b, -2), inlay_ir_add (b, linear, leaving));
  const InlayIr square = inlay_ir_subtract (b, chord.rise, inlay_ir_add (b, linear, cubic));
  const InlayIr t = inlay_ir_clamp (
      b, inlay_ir_divide (b, inlay_ir_subtract (b, x, start->position), chord.width), 0, 1);

  return inlay_ir_mad (b, inlay_ir_mad (b, inlay_ir_mad (b, cubic, t, square), t, linear), t,
                       start->numbers.at[0]);
}

static InlayIr
follow_curve (InlayBuilder *b, const GArray *points, InlayIr x)
{
  InlayIr y = g_array_index (points, InlayIrStop, 0).numbers.at[0];

  for (guint i = 0; i < points->len; i++) {
    const InlayIr start = g_array_index (points, InlayIrStop, i).position;

    y = inlay_ir_emit (b, SELECT, inlay_ir_emit (b, LESS_EQUAL, start, x),
                       follow_piece (b, points, (int) i, x), y);
  }
  return y;
}

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  g_autoptr (GArray) points = inlay_input_stops (node, POINTS);

  *result = inlay_input (node, X);
  for (guint i = 0; i < 3; i++)
    result->numbers.at[i] = follow_curve (node->builder, points, result->numbers.at[i]);
}

const InlayNodeType inlay_curve_node = {
  .name = "curve",
  .label = N_ ("Curve"),
  .help = N_ ("Reshapes a number or a colour by a smooth curve that never overshoots its points."),
  .keywords = N_ ("tone contrast profile spline remap"),
  .family = INLAY_FAMILY_COLOR,
  INLAY_INPUTS (inputs),
  INLAY_OUTPUTS (outputs),
  .lower = lower,
};
