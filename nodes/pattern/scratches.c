#include "nodes/pattern/pattern.h"

enum {
  UV,
  LENGTH,
  WIDTH,
  DENSITY,
  ANGLE,
  SPREAD,
  BEND,
  SEED
};

static const InlayInput inputs[] = {
  [UV] = INLAY_UV_INPUT,
  [LENGTH] = INLAY_NUMBER_INPUT ("length", N_ ("Length"), N_ ("Of the longest scratches, in uv."),
                                 0.3, 0, 1),
  [WIDTH] = INLAY_NUMBER_INPUT (
      "width", N_ ("Width"), N_ ("In uv. At most a quarter of the length counts."), 0.003, 0, 0.02),
  [DENSITY] = { "density", N_ ("Density"),
                N_ ("About how many there are in a square as wide as the longest is long."),
                .type = INLAY_DATA_FLOAT, .initial = { 4 }, .limits = { 0, 32 },
                .usual = { 0, 16 } },
  [ANGLE] = INLAY_ANGLE_INPUT ("angle", N_ ("Angle"),
                               N_ ("Which way they run, anticlockwise from u."), 0),
  [SPREAD] =
      INLAY_SHARE_INPUT ("spread", N_ ("Spread"),
                         N_ ("How far they stray from that angle. At 1 they run every way."), 1),
  [BEND] = INLAY_SHARE_INPUT ("bend", N_ ("Bend"), N_ ("How much they curve."), 0.3),
  [SEED] = INLAY_SEED_INPUT (0),
};

static const InlayOutput outputs[] = {
  { "value", N_ ("Value"), INLAY_DATA_FLOAT },
};

/* Half the longest scratch, in cells. With its width and bend, it must stay within half a cell. */
#define REACH 0.45f
#define MAX_HALF_WIDTH 0.25f

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const InlayIr factor = inlay_ir_times (b, inlay_input_reciprocal (node, LENGTH), 2 * REACH);
  const InlayPlace place =
      inlay_place_turn (b, inlay_input_place (node, UV, factor), inlay_input_float (node, ANGLE));
  const InlayIr density = inlay_ir_clamp (b, inlay_input_float (node, DENSITY), 0, 32);
  const InlayIr half_width = inlay_ir_clamp (
      b, inlay_ir_times (b, inlay_ir_multiply (b, inlay_input_float (node, WIDTH), factor), 0.5f),
      0, MAX_HALF_WIDTH / 2);
  /* A wide sample makes each groove wider and shallower. Its volume stays the same. */
  const InlayIr blurred =
      inlay_ir_clamp (b, inlay_ir_hypot (b, half_width, inlay_ir_times (b, place.width, 0.8f)),
                      1e-6f, MAX_HALF_WIDTH);
  const InlayIr grooves = inlay_ir_emit (
      b, SCRATCHES, place.at.at[0], place.at.at[1], inlay_input_float (node, SEED), density,
      blurred, inlay_ir_constant (b, REACH), saturated (b, inlay_input_float (node, SPREAD)),
      inlay_ir_times (b, saturated (b, inlay_input_float (node, BEND)), 0.6f));
  const InlayIr depth = inlay_ir_multiply (b, inlay_ir_extract (b, grooves, 0),
                                           inlay_ir_divide (b, half_width, blurred));
  /* Depths and lengths average 0.6 of the most, and a parabola fills 4/3 of its half-length. */
  const InlayIr mean =
      inlay_ir_times (b, inlay_ir_multiply (b, density, half_width), 0.6f * 0.6f * REACH * 4 / 3);

  *result = inlay_term_float (
      at_most (b, inlay_filter_fade (b, depth, mean, inlay_ir_times (b, place.width, 2)), 1));
}

const InlayNodeType inlay_scratches_node = {
  .name = "scratches",
  .label = N_ ("Scratches"),
  .help = N_ ("Fine random strokes that taper at both ends: 0 between them, and up to 1 in the "
              "deepest. Long ones that all run one way make brushed metal."),
  .keywords = N_ ("scuffs wear brushed hairs fibres lines"),
  .family = INLAY_FAMILY_PATTERN,
  INLAY_INPUTS (inputs),
  INLAY_OUTPUTS (outputs),
  .lower = lower,
};
