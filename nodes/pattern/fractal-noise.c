#include "nodes/pattern/pattern.h"

enum {
  POSITION,
  KIND,
  FREQUENCY,
  OCTAVES,
  LACUNARITY,
  GAIN,
  SEED
};

/* In the order of InlayFractalKind. */
static const char *const kinds[] = { "plain", "turbulent", "ridged", NULL };

static const InlayInput inputs[] = {
  [POSITION] = INLAY_POSITION_INPUT,
  [KIND] = { "kind", N_ ("Kind"),
             N_ ("Soft clouds, billows with creases between them, or a web of sharp crests."),
             .type = INLAY_DATA_CHOICE, .choices = kinds },
  [FREQUENCY] = INLAY_NUMBER_INPUT ("frequency", N_ ("Frequency"),
                                    N_ ("How many blotches there are to a metre."), 4, 0, 50),
  [OCTAVES] = INLAY_OCTAVES_INPUT ("octaves", N_ ("Octaves"),
                                   N_ ("How many layers of finer detail are added up."), 5),
  [LACUNARITY] = { "lacunarity", N_ ("Lacunarity"),
                   N_ ("How many times finer each octave is than the last."),
                   .type = INLAY_DATA_FLOAT, .initial = { 2 }, .limits = { 1, 4 },
                   .usual = { 1.5, 3 } },
  [GAIN] = INLAY_SHARE_INPUT (
      "gain", N_ ("Gain"), N_ ("How strong each octave is beside the last. More is rougher."), 0.5),
  [SEED] = INLAY_SEED_INPUT (0),
};

static const InlayOutput outputs[] = {
  { "value", N_ ("Value"), INLAY_DATA_FLOAT },
};

/* Three deviations reach each end of the range, so about one value in 400 is clamped. */
#define DEVIATION (1.0f / 6)

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const InlayPlace place = inlay_input_place (node, POSITION, inlay_input_float (node, FREQUENCY));
  const InlayFractal fractal = {
    .kind = INLAY_FRACTAL_PLAIN + inlay_input_setting (node, KIND),
    .octaves = inlay_input_float (node, OCTAVES),
    .lacunarity = inlay_input_float (node, LACUNARITY),
    .gain = inlay_input_float (node, GAIN),
    .seed = inlay_input_float (node, SEED),
  };
  const InlayIr noise = inlay_fractal_standard (b, fractal, place);

  inlay_lowering_note_unseen (node, noise, inlay_fractal_unseen_share (b, fractal, place));
  *result = inlay_term_float (saturated (b, linear (b, noise, DEVIATION, 0.5f)));
}

const InlayNodeType inlay_fractal_noise_node = {
  .name = "fractal_noise",
  .label = N_ ("Fractal Noise"),
  .help = N_ ("Clouds, smoke or ridges through space. It runs from 0 to 1 and averages 0.5, with "
              "the same contrast whatever its octaves, so a threshold keeps its meaning."),
  .keywords = N_ ("fbm perlin clouds turbulence ridged musgrave grunge dirt"),
  .family = INLAY_FAMILY_PATTERN,
  INLAY_INPUTS (inputs),
  INLAY_OUTPUTS (outputs),
  .lower = lower,
};
