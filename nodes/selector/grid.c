#include "nodes/pattern/lattice.h"

enum {
  UV,
  SCALE,
  WIDTH,
  HEIGHT,
  GRID_SIZE,
  FUZZ,
  TRANSPARENCY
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
  [TRANSPARENCY] = INLAY_SHARE_INPUT ("transparency", N_ ("Transparency"),
                                      N_ ("Of the bars. At 0 they are solid."), 0),
};

static const InlayOutput outputs[] = {
  { "coverage", N_ ("Coverage"), INLAY_DATA_FLOAT },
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
  InlayBuilder *b = node->builder;
  const InlayIr bars = find_bars (node);

  *result = inlay_term_float (
      inlay_ir_multiply (b, bars, inlay_ir_complement (b, inlay_input_float (node, TRANSPARENCY))));
}

const InlayNodeType inlay_grid_selector_node = {
  .name = "grid_selector",
  .label = N_ ("Grid selector"),
  .help = N_ ("Covers the bars of a grid, and leaves holes between them."),
  .keywords = N_ ("mesh net grille holes transparency mask"),
  .family = INLAY_FAMILY_PATTERN,
  INLAY_INPUTS (inputs),
  INLAY_OUTPUTS (outputs),
  .lower = lower,
};
