#include "nodes/pattern/lattice.h"

enum {
  UV,
  SCALE,
  WIDTH,
  HEIGHT,
  GRID_SIZE,
  FUZZ,
  GRID_COLOR,
  BACKGROUND_COLOR
};
enum {
  COLOR,
  MASK
};

static const InlayInput inputs[] = {
  [UV] = INLAY_UV_INPUT,
  [SCALE] = INLAY_NUMBER_INPUT ("scale", N_ ("Scale"),
                                N_ ("A bigger number makes a bigger pattern."), 1, 0, 2),
  [WIDTH] = INLAY_NUMBER_INPUT ("width", N_ ("Width"), N_ ("Of each opening between the bars."),
                                0.8, 0, 2),
  [HEIGHT] = INLAY_NUMBER_INPUT ("height", N_ ("Height"), N_ ("Of each opening between the bars."),
                                 0.8, 0, 2),
  [GRID_SIZE] =
      INLAY_NUMBER_INPUT ("grid_size", N_ ("Grid size"), N_ ("How thick the bars are."), 0.2, 0, 1),
  [FUZZ] = INLAY_SHARE_INPUT ("fuzz", N_ ("Fuzz"),
                              N_ ("Blurs the edges. At 1 they spread over half a square."), 0),
  [GRID_COLOR] = INLAY_COLOR_INPUT ("grid_color", N_ ("Grid colour"), N_ ("Of the bars."), 0, 0, 0),
  [BACKGROUND_COLOR] = INLAY_COLOR_INPUT ("background_color", N_ ("Background colour"),
                                          N_ ("Of the openings."), 1, 1, 1),
};

static const InlayOutput outputs[] = {
  [COLOR] = { "color", N_ ("Colour"), INLAY_DATA_COLOR },
  [MASK] = { "mask", N_ ("Mask"), INLAY_DATA_FLOAT },
};

static InlayIr
find_bars (InlayLowering *node)
{
  const InlayPlace place = inlay_input_place (node, UV, inlay_input_reciprocal (node, SCALE));
  const InlayIr opening[2] = { inlay_input_float (node, WIDTH), inlay_input_float (node, HEIGHT) };
  const InlayIr bar = inlay_input_float (node, GRID_SIZE);

  return inlay_lattice_bars (node->builder, place, opening, bar, inlay_input_float (node, FUZZ));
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
