#include "core/compile/algebra.h"
#include "core/compile/sharp.h"
#include "nodes/node.h"

/* How fast the blur of an edge goes, as a point's value leaves the sample's mean. */
#define SHARPENING 8

enum {
  X,
  STOPS,
  INTERPOLATION
};

enum {
  LINEAR,
  SMOOTH,
  CONSTANT
};

static const InlayInput inputs[] = {
  [X] = { "x", N_ ("X"), N_ ("Where to read the ramp. Past its ends, their colours go on."),
          .type = INLAY_DATA_FLOAT, .initial = { 0.5 }, .usual = { 0, 1 } },
  [STOPS] = { "stops", N_ ("Stops"),
              N_ ("Positions and their colours. Two at one position make a hard edge."),
              .type = INLAY_DATA_RAMP },
  [INTERPOLATION] = { "interpolation", N_ ("Interpolation"),
                      N_ ("How one stop gives way to the next: evenly, easing in and out, or all "
                          "at once where the next stands."),
                      .type = INLAY_DATA_CHOICE,
                      .choices = (const char *const[]){ "linear", "smooth", "constant", NULL } },
};

static const InlayOutput outputs[] = { { "color", N_ ("Colour"), INLAY_DATA_COLOR } };

/* Rises from 0 at @start to 1 at @end, but over no less than @blur, so that edges are filtered. */
static InlayIr
rise (InlayBuilder *b, InlayIr x, InlayIr start, InlayIr end, InlayIr blur)
{
  const InlayIr span = inlay_ir_subtract (b, end, start);
  const InlayIr width = inlay_ir_emit (b, MAX, span, blur);
  const InlayIr from_start =
      inlay_ir_mad (b, inlay_ir_subtract (b, width, span), inlay_ir_constant (b, 0.5f),
                    inlay_ir_subtract (b, x, start));

  return inlay_ir_emit (b, SELECT, inlay_ir_is_positive (b, width),
                        inlay_ir_clamp (b, inlay_ir_divide (b, from_start, width), 0, 1),
                        inlay_ir_from_boolean (b, inlay_ir_emit (b, LESS_EQUAL, end, x)));
}

/* What a threshold is given: two stops' positions, the node's own X, and how far that changes over
 * the sample. */
enum {
  START,
  END,
  AVERAGED,
  BLUR
};

/* An @x far from the averaged one is a mask's value at one point, which needs no blur. */
static InlayIr
pass_stop (const InlayLowering *node, InlayIr x, const InlayIr *limits)
{
  InlayBuilder *b = node->builder;
  InlayIr blur = limits[BLUR];

  if (x != limits[AVERAGED])
    blur = at_least (b,
                     scaled_plus (b, inlay_ir_abs (b, inlay_ir_subtract (b, x, limits[AVERAGED])),
                                  -SHARPENING, blur),
                     0);

  const InlayIr passed = rise (b, x, limits[START], limits[END], blur);

  return inlay_input_setting (node, INTERPOLATION) == SMOOTH ? eased (b, passed) : passed;
}

/* A stop weighs as much as X has reached it and not yet the next. That is exact at every stop, and
 * averages those that share a sample. */
static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  g_autoptr (GArray) stops = inlay_input_stops (node, STOPS);
  const guint interpolation = inlay_input_setting (node, INTERPOLATION);
  const InlayIr x = inlay_input_float (node, X);
  const InlayIr blur = inlay_ir_footprint (b, x);
  InlayIr3 color = inlay_ir3_constant (b, 0, 0, 0);
  InlayIr reached = inlay_ir_constant (b, 1);

  for (guint i = 0; i < stops->len; i++) {
    const InlayIrStop *stop = &g_array_index (stops, InlayIrStop, i);
    InlayIr passed = inlay_ir_constant (b, 0);

    if (i + 1 < stops->len)
      passed = inlay_lowering_threshold (
          node, pass_stop, x,
          (InlayIr[]){ stop[interpolation == CONSTANT].position, stop[1].position, x, blur });
    for (guint j = 0; j < 3; j++)
      color.at[j] = inlay_ir_mad (b, stop->numbers.at[j], inlay_ir_subtract (b, reached, passed),
                                  color.at[j]);
    reached = passed;
  }
  *result = inlay_term_numbers (INLAY_DATA_COLOR, color);
}

const InlayNodeType inlay_ramp_node = {
  .name = "ramp",
  .label = N_ ("Colour Ramp"),
  .help = N_ ("Turns a number into a colour, by a row of stops."),
  .keywords = N_ ("gradient map palette colorize bands"),
  .family = INLAY_FAMILY_COLOR,
  INLAY_INPUTS (inputs),
  INLAY_OUTPUTS (outputs),
  .lower = lower,
};
