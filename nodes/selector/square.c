#include "nodes/pattern/pattern.h"

enum {
  UV,
  SCALE,
  S_MIN,
  S_MAX,
  T_MIN,
  T_MAX,
  S_FUZZ,
  T_FUZZ,
  INSIDE_COVERAGE,
  OUTSIDE_COVERAGE
};

static const InlayInput inputs[] = {
  [UV] = INLAY_UV_INPUT,
  [SCALE] = INLAY_NUMBER_INPUT ("scale", N_ ("Scale"),
                                N_ ("A bigger number makes a bigger pattern."), 1, 0, 2),
  [S_MIN] = INLAY_NUMBER_INPUT ("s_min", N_ ("S minimum"), N_ ("The left edge."), 0, 0, 1),
  [S_MAX] = INLAY_NUMBER_INPUT ("s_max", N_ ("S maximum"), N_ ("The right edge."), 1, 0, 1),
  [T_MIN] = INLAY_NUMBER_INPUT ("t_min", N_ ("T minimum"), N_ ("The bottom edge."), 0, 0, 1),
  [T_MAX] = INLAY_NUMBER_INPUT ("t_max", N_ ("T maximum"), N_ ("The top edge."), 1, 0, 1),
  [S_FUZZ] = INLAY_SHARE_INPUT (
      "s_fuzz", N_ ("S fuzz"),
      N_ ("Fades the left and right edges inwards. At 1 they meet in the middle."), 0.1),
  [T_FUZZ] =
      INLAY_SHARE_INPUT ("t_fuzz", N_ ("T fuzz"), N_ ("Likewise for the bottom and top."), 0.1),
  [INSIDE_COVERAGE] = INLAY_SHARE_INPUT ("inside_coverage", N_ ("Inside coverage"),
                                         N_ ("The result within the rectangle."), 1),
  [OUTSIDE_COVERAGE] = INLAY_SHARE_INPUT ("outside_coverage", N_ ("Outside coverage"),
                                          N_ ("The result elsewhere."), 0),
};

static const InlayOutput outputs[] = {
  { "coverage", N_ ("Coverage"), INLAY_DATA_FLOAT },
};

/* How much of the sample at @x lies between the input @first and the one after it. */
static InlayIr
between (InlayLowering *node, InlayIr x, guint first, guint fuzz_input)
{
  InlayBuilder *b = node->builder;
  const InlayIr low = inlay_input_float (node, first);
  const InlayIr high = inlay_input_float (node, first + 1);
  const InlayIr size = at_least (b, inlay_ir_subtract (b, high, low), 0);
  const InlayIr fuzz = inlay_ir_times (
      b, inlay_ir_multiply (b, size, saturated (b, inlay_input_float (node, fuzz_input))), 0.5f);
  const InlayIr blur = inlay_ir_hypot (b, fuzz, inlay_filter_width (b, x));
  const InlayIr risen =
      inlay_filter_step (b, scaled_plus (b, fuzz, -0.5f, inlay_ir_subtract (b, x, low)), blur);
  const InlayIr unfallen =
      inlay_filter_step (b, scaled_plus (b, fuzz, -0.5f, inlay_ir_subtract (b, high, x)), blur);

  return at_least (b, inlay_ir_plus (b, inlay_ir_add (b, risen, unfallen), -1), 0);
}

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const InlayPlace place = inlay_input_place (node, UV, inlay_input_reciprocal (node, SCALE));
  const InlayIr across = between (node, place.at.at[0], S_MIN, S_FUZZ);
  const InlayIr inside =
      inlay_ir_multiply (b, across, between (node, place.at.at[1], T_MIN, T_FUZZ));
  const InlayIr outside = inlay_input_float (node, OUTSIDE_COVERAGE);

  *result = inlay_term_float (
      inlay_ir_mix (b, outside, inlay_input_float (node, INSIDE_COVERAGE), inside));
}

const InlayNodeType inlay_square_selector_node = {
  .name = "square_selector",
  .label = N_ ("Square Selector"),
  .help = N_ ("Covers one rectangle of the texture space, edges included. s is u, and t is v."),
  .keywords = N_ ("rectangle label patch transparency mask"),
  .family = INLAY_FAMILY_PATTERN,
  INLAY_INPUTS (inputs),
  INLAY_OUTPUTS (outputs),
  .lower = lower,
};
