#include "nodes/pattern/pattern.h"

enum {
  POSITION,
  SCALE,
  MINERAL_1,
  MINERAL_2,
  MINERAL_3,
  MINERAL_4,
  FRAGMENT_SIZE,
  FRAGMENT_SOFTNESS,
  FRAGMENT_DETAIL,
  COLOR_VARIATION,
  CRACKS,
  COLOR_NOISE,
  COLOR_NOISE_SCALE,
  SEED,
  STONE
};
enum {
  COLOR,
  RANDOM,
  SEAMS
};

static const char *const stones[] = { "custom", "sierra", "pink", "red", "blue", "black", NULL };
/* For each after the first. */
static const float stone_minerals[][4][3] = {
  { { 0.78f, 0.76f, 0.71f },
    { 0.38f, 0.31f, 0.29f },
    { 0.06f, 0.07f, 0.07f },
    { 0.67f, 0.62f, 0.54f } },
  { { 0.66f, 0.38f, 0.3f },
    { 0.33f, 0.3f, 0.29f },
    { 0.03f, 0.03f, 0.03f },
    { 0.74f, 0.64f, 0.57f } },
  { { 0.36f, 0.08f, 0.05f },
    { 0.13f, 0.1f, 0.1f },
    { 0.02f, 0.02f, 0.02f },
    { 0.47f, 0.17f, 0.11f } },
  { { 0.12f, 0.16f, 0.22f },
    { 0.3f, 0.38f, 0.49f },
    { 0.02f, 0.02f, 0.03f },
    { 0.07f, 0.09f, 0.12f } },
  { { 0.02f, 0.02f, 0.02f },
    { 0.06f, 0.06f, 0.07f },
    { 0.16f, 0.16f, 0.15f },
    { 0.01f, 0.01f, 0.01f } },
};

static const InlayInput inputs[] = {
  [POSITION] = INLAY_POSITION_INPUT,
  [SCALE] = INLAY_NUMBER_INPUT ("scale", N_ ("Scale"),
                                N_ ("A bigger number makes a bigger pattern."), 1, 0, 2),
  [MINERAL_1] = INLAY_COLOR_INPUT ("mineral_1", N_ ("Mineral 1"),

                                   /* xgettext:no-c-format */
                                   N_ ("The commonest: 40% of the stone."), 0.78, 0.76, 0.71),
  [MINERAL_2] = INLAY_COLOR_INPUT ("mineral_2", N_ ("Mineral 2"),
                                   /* xgettext:no-c-format */
                                   N_ ("20% of the stone."), 0.38, 0.31, 0.29),
  [MINERAL_3] = INLAY_COLOR_INPUT ("mineral_3", N_ ("Mineral 3"),
                                   /* xgettext:no-c-format */
                                   N_ ("15% of the stone."), 0.06, 0.07, 0.07),
  [MINERAL_4] = INLAY_COLOR_INPUT ("mineral_4", N_ ("Mineral 4"),
                                   /* xgettext:no-c-format */
                                   N_ ("25% of the stone."), 0.67, 0.62, 0.54),
  [FRAGMENT_SIZE] = INLAY_NUMBER_INPUT ("fragment_size", N_ ("Fragment size"),
                                        N_ ("At 1, sixteen fragments span the scale."), 0.8, 0, 3),
  [FRAGMENT_SOFTNESS] = INLAY_SHARE_INPUT ("fragment_softness", N_ ("Fragment softness"),
                                           N_ ("How much the fragments run into each other."), 0.5),
  [FRAGMENT_DETAIL] =
      INLAY_NUMBER_INPUT ("fragment_detail", N_ ("Fragment detail"),
                          N_ ("How ragged they are. At 0 their sides are flat."), 1, 0, 2),
  [COLOR_VARIATION] = INLAY_SHARE_INPUT ("color_variation", N_ ("Colour variation"),
                                         N_ ("How much fragments of one mineral differ."), 0.2),
  [CRACKS] = INLAY_SHARE_INPUT ("cracks", N_ ("Cracks"),
                                N_ ("How dark the seams between them are."), 0.08),
  [COLOR_NOISE] = INLAY_SHARE_INPUT ("color_noise", N_ ("Colour noise"),
                                     N_ ("How speckled each fragment is."), 0.15),
  [COLOR_NOISE_SCALE] = INLAY_NUMBER_INPUT ("color_noise_scale", N_ ("Colour noise scale"),
                                            N_ ("The size of the specks."), 1, 0, 4),
  [SEED] = INLAY_SEED_INPUT (29),
  [STONE] = { "stone", N_ ("Stone"), N_ ("Any but “custom” takes the place of the four minerals."),
              .type = INLAY_DATA_CHOICE, .choices = stones },
};

static const InlayOutput outputs[] = {
  [COLOR] = { "color", N_ ("Colour"), INLAY_DATA_COLOR },
  [RANDOM] = { "random", N_ ("Random per fragment"), INLAY_DATA_FLOAT },
  [SEAMS] = { "seams", N_ ("Seams"), INLAY_DATA_FLOAT },
};

/* The share of the stone that each mineral takes. */
static const float shares[] = { 0.4f, 0.2f, 0.15f, 0.25f };

static InlayIr3
get_mineral (InlayLowering *node, guint index)
{
  const guint chosen = inlay_input_setting (node, STONE);

  if (chosen == 0)
    return inlay_input_numbers (node, MINERAL_1 + index);

  const float *color = stone_minerals[chosen - 1][index];

  return inlay_ir3_constant (node->builder, color[0], color[1], color[2]);
}

/* The colour of the fragment that drew @number. */
static InlayIr3
fragment_color (InlayLowering *node, InlayIr number)
{
  InlayBuilder *b = node->builder;
  /* Its lower digits are a second random number. */
  const InlayIr variation = inlay_ir_multiply (b, centred (b, inlay_ir_times (b, number, 256)),
                                               inlay_input_float (node, COLOR_VARIATION));
  InlayIr3 color = get_mineral (node, 0);
  float start = 0;

  for (guint i = 1; i < G_N_ELEMENTS (shares); i++) {
    start += shares[i - 1];

    const InlayIr reached = inlay_ir_emit (b, LESS, inlay_ir_constant (b, start), number);

    color = inlay_ir3_select (b, reached, get_mineral (node, i), color);
  }
  return inlay_ir3_scale (b, color, linear (b, variation, 2, 1));
}

static InlayIr3
mean_color (InlayLowering *node)
{
  InlayBuilder *b = node->builder;
  InlayIr3 sum = inlay_ir3_constant (b, 0, 0, 0);

  for (guint i = 0; i < G_N_ELEMENTS (shares); i++) {
    const InlayIr3 mineral = get_mineral (node, i);

    for (guint j = 0; j < 3; j++)
      sum.at[j] = scaled_plus (b, mineral.at[j], shares[i], sum.at[j]);
  }
  return sum;
}

static InlayCells
find_fragments (InlayLowering *node, InlayPlace place)
{
  InlayBuilder *b = node->builder;
  const InlayIr seed = inlay_input_float (node, SEED);
  const InlayIr reach = inlay_ir_times (b, inlay_input_float (node, FRAGMENT_DETAIL), 0.16f);
  const InlayIr first = inlay_ir_noise (b, place, 1, inlay_ir_constant (b, 2), seed, 1);
  const InlayIr second = inlay_ir_noise (b, place, 1, inlay_ir_constant (b, 2), seed, 2);
  const InlayIr3 warp = { { first, second,
                            inlay_ir_times (b, inlay_ir_add (b, first, second), -0.7f) } };
  const InlayIr3 at = inlay_ir3_each (b, inlay_ir_add, place.at, inlay_ir3_scale (b, warp, reach));

  return inlay_cells_find (b, at, inlay_ir_constant (b, 1), seed, TRUE);
}

static InlayIr
find_speckle (InlayLowering *node, InlayPlace place)
{
  InlayBuilder *b = node->builder;
  const InlayPlace fine =
      inlay_place_scale (b, place, inlay_input_reciprocal (node, COLOR_NOISE_SCALE));
  const InlayIr noise =
      inlay_ir_noise (b, fine, 2, inlay_ir_constant (b, 1), inlay_input_float (node, SEED), 3);

  return at_least (
      b, inlay_ir_plus (b, inlay_ir_multiply (b, noise, inlay_input_float (node, COLOR_NOISE)), 1),
      0);
}

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const InlayIr per_scale = inlay_ir_times (b, inlay_input_reciprocal (node, FRAGMENT_SIZE), 16);
  const InlayPlace place = inlay_input_place (
      node, POSITION, inlay_ir_divide (b, per_scale, inlay_input_float (node, SCALE)));
  const InlayCells cells = find_fragments (node, place);
  const InlayIr blur = inlay_ir_hypot (
      b, place.width, inlay_ir_times (b, inlay_input_float (node, FRAGMENT_SOFTNESS), 0.25f));
  const InlayIr own_share = inlay_filter_step (b, cells.edge, blur);
  const InlayIr seams =
      inlay_cells_cracks (b, cells, inlay_ir_constant (b, 0.04f), place.width, TRUE);

  if (output != COLOR) {
    *result = inlay_term_float (
        output == SEAMS ? seams : inlay_cells_random (node, cells, blur, place.width));
    return;
  }

  const InlayIr3 across = fragment_color (node, cells.number_across);
  const InlayIr3 mean = mean_color (node);
  const InlayIr uncracked =
      inlay_ir_complement (b, inlay_ir_multiply (b, seams, inlay_input_float (node, CRACKS)));
  InlayIr3 color = blended (b, across, fragment_color (node, cells.number), own_share);

  for (guint i = 0; i < 3; i++)
    color.at[i] =
        inlay_filter_fade (b, color.at[i], mean.at[i], inlay_ir_times (b, place.width, 0.7f));
  color = inlay_ir3_scale (b, color, inlay_ir_multiply (b, uncracked, find_speckle (node, place)));
  *result = inlay_term_numbers (INLAY_DATA_COLOR, color);
}

const InlayNodeType inlay_granite_node = {
  .name = "granite",
  .label = N_ ("Granite"),
  .help = N_ ("Stone made of interlocking fragments of four minerals, all the way through."),
  .keywords = N_ ("stone speckled terrazzo rock crystals"),
  .family = INLAY_FAMILY_PATTERN,
  INLAY_INPUTS (inputs),
  INLAY_OUTPUTS (outputs),
  .lower = lower,
};
