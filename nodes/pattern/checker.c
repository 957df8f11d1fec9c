#include "nodes/pattern/pattern.h"

enum {
  UV,
  SIZE,
  ODD_COLOR,
  EVEN_COLOR
};
enum {
  COLOR,
  MASK
};

static const InlayInput inputs[] = {
  [UV] = INLAY_UV_INPUT,
  [SIZE] = INLAY_NUMBER_INPUT ("size", N_ ("Size"), N_ ("The side of one square, in uv."), 1, 0, 1),
  [ODD_COLOR] = INLAY_COLOR_INPUT ("odd_color", N_ ("Odd colour"),
                                   N_ ("Of the square at the origin."), 1, 1, 1),
  [EVEN_COLOR] =
      INLAY_COLOR_INPUT ("even_color", N_ ("Even colour"), N_ ("Of its neighbours."), 0, 0, 0),
};

static const InlayOutput outputs[] = {
  [COLOR] = { "color", N_ ("Colour"), INLAY_DATA_COLOR },
  [MASK] = { "mask", N_ ("Mask"), INLAY_DATA_FLOAT },
};

/* 1 in every other unit of @x, and -1 between. */
static InlayIr
alternate (InlayBuilder *b, InlayIr x)
{
  const InlayIr pairs = inlay_ir_times (b, x, 0.5f);

  return linear (
      b, inlay_filter_pulses (b, pairs, inlay_ir_constant (b, 0.5f), inlay_filter_width (b, pairs)),
      2, -1);
}

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const InlayPlace place = inlay_input_place (node, UV, inlay_input_reciprocal (node, SIZE));
  const InlayIr across = alternate (b, place.at.at[0]);
  const InlayIr odd =
      linear (b, inlay_ir_multiply (b, across, alternate (b, place.at.at[1])), 0.5f, 0.5f);

  *result = output == MASK ? inlay_term_float (odd)
                           : inlay_inputs_blend (node, EVEN_COLOR, ODD_COLOR, odd);
}

const InlayNodeType inlay_checker_node = {
  .name = "checker",
  .label = N_ ("Checker"),
  .help = N_ (
      "Squares of two colours. The one at the origin is odd, and the mask is 1 on odd squares."),
  .keywords = N_ ("chequer chessboard checkerboard squares"),
  .family = INLAY_FAMILY_PATTERN,
  INLAY_INPUTS (inputs),
  INLAY_OUTPUTS (outputs),
  .lower = lower,
};
