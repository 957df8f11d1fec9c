/* Crossed bars, as a colour and as a selector. */
#include "nodes/pattern/pattern.h"

enum {
  UV,
  SCALE,
  WIDTH,
  HEIGHT,
  GRID_SIZE,
  FUZZ,
  N_SHARED_INPUTS
};
enum {
  GRID_COLOR = N_SHARED_INPUTS,
  BACKGROUND_COLOR
};
enum {
  TRANSPARENCY = N_SHARED_INPUTS
};
enum {
  COLOR,
  MASK
};

/* clang-format off */
#define SHARED_INPUTS                                                                              \
  [UV] = INLAY_UV_INPUT,                                                                           \
  [SCALE] = INLAY_NUMBER_INPUT ("scale", N_ ("Scale"),                                             \
                                N_ ("A bigger number makes a bigger pattern."), 1, 0, 2),          \
  [WIDTH] = INLAY_NUMBER_INPUT ("width", N_ ("Width"),                                             \
                                N_ ("Of each opening between the bars."), 0.8, 0, 2),              \
  [HEIGHT] = INLAY_NUMBER_INPUT ("height", N_ ("Height"),                                          \
                                 N_ ("Of each opening between the bars."), 0.8, 0, 2),             \
  [GRID_SIZE] = INLAY_NUMBER_INPUT ("grid_size", N_ ("Grid size"),                                 \
                                    N_ ("How thick the bars are."), 0.2, 0, 1),                    \
  [FUZZ] = INLAY_SHARE_INPUT ("fuzz", N_ ("Edge fuzz"),                                                 \
                              N_ ("Blurs the edges. At 1 they spread over half a square."), 0)
/* clang-format on */

static const InlayInput inputs[] = {
  SHARED_INPUTS,
  [GRID_COLOR] = INLAY_COLOR_INPUT ("grid_color", N_ ("Grid colour"), N_ ("Of the bars."), 0, 0, 0),
  [BACKGROUND_COLOR] = INLAY_COLOR_INPUT ("background_color", N_ ("Background colour"),
                                          N_ ("Of the openings."), 1, 1, 1),
};

static const InlayOutput outputs[] = {
  [COLOR] = { "color", N_ ("Colour"), INLAY_DATA_COLOR },
  [MASK] = { "mask", N_ ("Mask"), INLAY_DATA_FLOAT },
};

static const InlayInput selector_inputs[] = {
  SHARED_INPUTS,
  [TRANSPARENCY] = INLAY_SHARE_INPUT ("transparency", N_ ("Transparency"),
                                      N_ ("Of the bars. At 0 they are solid."), 0),
};

static const InlayOutput selector_outputs[] = {
  { "coverage", N_ ("Coverage"), INLAY_DATA_FLOAT },
};

/* The share of the sample that lies on the bars, two of which run through the origin. */
static InlayIr
find_bars (InlayLowering *node)
{
  InlayBuilder *b = node->builder;
  const InlayPlace place = inlay_input_place (node, UV, inlay_input_reciprocal (node, SCALE));
  const InlayIr bar = at_least (b, inlay_input_float (node, GRID_SIZE), 0);
  const InlayIr fuzz = inlay_ir_times (b, inlay_input_float (node, FUZZ), 0.5f);
  InlayIr open = inlay_ir_constant (b, 1);

  for (guint axis = 0; axis < 2; axis++) {
    const InlayIr opening = at_least (b, inlay_input_float (node, WIDTH + axis), 0);
    const InlayIr period = inlay_ir_add (b, opening, bar);
    const InlayIr share = inlay_ir_divide (b, bar, period);
    const InlayIr x = scaled_plus (b, share, -0.5f, inlay_ir_divide (b, place.at.at[axis], period));
    const InlayIr blur = inlay_ir_hypot (b, inlay_filter_width (b, x), fuzz);
    const InlayIr between = inlay_filter_pulses (b, x, inlay_ir_complement (b, share), blur);

    open = inlay_ir_multiply (b, open, between);
  }
  return inlay_ir_complement (b, open);
}

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  const InlayIr bars = find_bars (node);

  *result = output == MASK ? inlay_term_float (bars)
                           : inlay_inputs_blend (node, BACKGROUND_COLOR, GRID_COLOR, bars);
}

const InlayNodeType inlay_grid_node = {
  .name = "grid",
  .label = N_ ("Grid"),
  .help = N_ ("Crossed bars of one colour on another. The mask is 1 on the bars."),
  .keywords = N_ ("lines graph paper tiles grout lattice"),
  .family = INLAY_FAMILY_PATTERN,
  INLAY_INPUTS (inputs),
  INLAY_OUTPUTS (outputs),
  .lower = lower,
};

static void
lower_selector (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const InlayIr bars = find_bars (node);

  *result = inlay_term_float (
      inlay_ir_multiply (b, bars, inlay_ir_complement (b, inlay_input_float (node, TRANSPARENCY))));
}

const InlayNodeType inlay_grid_selector_node = {
  .name = "grid_selector",
  .label = N_ ("Grid Selector"),
  .help = N_ ("Covers the bars of a grid, and leaves holes between them."),
  .keywords = N_ ("mesh net grille holes transparency mask"),
  .family = INLAY_FAMILY_PATTERN,
  INLAY_INPUTS (selector_inputs),
  INLAY_OUTPUTS (selector_outputs),
  .lower = lower_selector,
};
