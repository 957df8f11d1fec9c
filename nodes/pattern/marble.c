#include "nodes/pattern/pattern.h"

enum {
  POSITION,
  SCALE,
  DETAIL,
  GROUND_COLOR,
  VEIN_COLOR,
  VEIN_CONTRAST,
  GRAIN,
  GRAIN_SCALE,
  SEED
};
enum {
  COLOR,
  VEINS
};

static const InlayInput inputs[] = {
  [POSITION] = INLAY_POSITION_INPUT,
  [SCALE] = INLAY_LENGTH_INPUT ("scale", N_ ("Scale"),
                                N_ ("About how far apart the main veins are, in metres."), 1, 0, 2),
  [DETAIL] = INLAY_OCTAVES_INPUT ("detail", N_ ("Detail"), N_ ("How jagged the veins are."), 6),
  [GROUND_COLOR] = INLAY_COLOR_INPUT ("ground_color", N_ ("Ground colour"), N_ ("Of the stone."),
                                      0.86, 0.85, 0.82),
  [VEIN_COLOR] = INLAY_COLOR_INPUT ("vein_color", N_ ("Vein colour"),
                                    N_ ("Of the middle of a vein."), 0.07, 0.075, 0.09),
  [VEIN_CONTRAST] = INLAY_NUMBER_INPUT ("vein_contrast", N_ ("Vein contrast"),
                                        N_ ("How strongly the veins show."), 1, 0, 2),
  [GRAIN] = INLAY_SHARE_INPUT ("grain", N_ ("Grain"), N_ ("How strongly the crystals show."), 0.2),
  [GRAIN_SCALE] =
      INLAY_NUMBER_INPUT ("grain_scale", N_ ("Grain scale"),
                          N_ ("The size of the crystals, as a share of the scale."), 0.02, 0, 0.1),
  [SEED] = INLAY_SEED_INPUT (0),
};

static const InlayOutput outputs[] = {
  [COLOR] = { "color", N_ ("Colour"), INLAY_DATA_COLOR },
  [VEINS] = { "veins", N_ ("Veins"), INLAY_DATA_FLOAT },
};

/* A vein lies wherever @flow is whole: a thin core in ever wider and fainter stains. */
static InlayIr
vein (InlayBuilder *b, InlayIr flow, float thickness, guint n_stains)
{
  static const float spreads[] = { 1, 3.5f, 13 };
  static const float strengths[] = { 0.5f, 0.3f, 0.25f };
  const InlayIr width = inlay_filter_width (b, flow);
  InlayIr sum = inlay_ir_constant (b, 0);

  for (guint i = 0; i < MIN (n_stains, G_N_ELEMENTS (spreads)); i++) {
    const InlayIr size = inlay_ir_constant (b, thickness * spreads[i]);
    const InlayIr stain = inlay_filter_pulses (b, scaled_plus (b, size, 0.5f, flow), size,
                                               inlay_ir_hypot (b, size, width));

    sum = scaled_plus (b, stain, strengths[i], sum);
  }
  return sum;
}

/* The rock has flowed along its strata, which drew everything in it out that way. */
static InlayPlace
sheared (InlayBuilder *b, InlayPlace place)
{
  const InlayIr3 way = inlay_ir3_constant (b, 0.72f, -0.67f, 0.18f);
  const InlayIr back = inlay_ir_times (b, inlay_ir3_dot (b, place.at, way), -0.65f);

  place.at = inlay_ir3_each (b, inlay_ir_add, place.at, inlay_ir3_scale (b, way, back));
  return place;
}

static InlayIr
find_veins (InlayLowering *node, InlayPlace place)
{
  InlayBuilder *b = node->builder;
  const InlayIr seed = inlay_input_float (node, SEED);
  InlayFractal fractal = inlay_fractal_new (b, inlay_input_float (node, DETAIL), seed);
  const InlayPlace drawn = sheared (b, place);
  const InlayIr swirl = inlay_ir_noise (b, drawn, 1.2f, fractal.octaves, seed, 1);

  fractal.gain = inlay_ir_constant (b, 0.62f);

  const InlayIr cloud = inlay_fractal_standard (
      b, fractal, inlay_place_scale (b, drawn, inlay_ir_constant (b, 2.6f)));
  const InlayIr strata = inlay_ir3_dot (b, place.at, inlay_ir3_constant (b, 0.8f, 1.0f, 0.5f));
  const InlayIr faults = inlay_ir3_dot (b, place.at, inlay_ir3_constant (b, 3.4f, 0.9f, -1.1f));
  const InlayIr flow = scaled_plus (b, cloud, 0.05f, scaled_plus (b, swirl, 0.33f, strata));
  const InlayIr bold = vein (b, flow, 0.035f, 3);
  const InlayIr fine =
      vein (b, scaled_plus (b, cloud, 0.14f, scaled_plus (b, swirl, 0.8f, faults)), 0.05f, 2);
  /* The veins swell and die away with the noises that steer them. */
  InlayIr veins = inlay_ir_multiply (b, bold, saturated (b, linear (b, cloud, 0.3f, 0.7f)));

  veins = inlay_ir_mad (b, fine, saturated (b, linear (b, cloud, -0.22f, 0.35f)), veins);
  veins = inlay_ir_add (b, veins, at_least (b, linear (b, cloud, 0.07f, 0.07f), 0));
  return saturated (b, inlay_ir_multiply (b, veins, inlay_input_float (node, VEIN_CONTRAST)));
}

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const InlayPlace place = inlay_input_place (node, POSITION, inlay_input_reciprocal (node, SCALE));
  const InlayIr veins = find_veins (node, place);

  if (output == VEINS) {
    *result = inlay_term_float (veins);
    return;
  }

  const InlayPlace fine = inlay_place_scale (b, place, inlay_input_reciprocal (node, GRAIN_SCALE));
  const InlayIr crystals =
      inlay_ir_noise (b, fine, 1, inlay_ir_constant (b, 1), inlay_input_float (node, SEED), 2);
  const InlayIr shade =
      linear (b, inlay_ir_multiply (b, crystals, inlay_input_float (node, GRAIN)), 0.12f, 1);
  const InlayIr3 stone = inlay_inputs_blend (node, GROUND_COLOR, VEIN_COLOR, veins).numbers;

  *result = inlay_term_numbers (INLAY_DATA_COLOR, inlay_ir3_scale (b, stone, shade));
}

const InlayNodeType inlay_marble_node = {
  .name = "marble",
  .label = N_ ("Marble"),
  .help = N_ ("Stone with wandering veins, all the way through."),
  .keywords = N_ ("stone veins carrara"),
  .family = INLAY_FAMILY_PATTERN,
  INLAY_INPUTS (inputs),
  INLAY_OUTPUTS (outputs),
  .lower = lower,
};
