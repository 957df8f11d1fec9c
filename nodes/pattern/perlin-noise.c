/* MaterialX's noises, with its lattices and ranges. */
#include "nodes/pattern/pattern.h"

/* The deviation of a flat noise against a solid one's, as measured. */
#define FLAT_CONTRAST 1.2f

static const char *const lattices[] = { "solid", "flat", NULL };

/* clang-format off */
#define LATTICE_INPUT                                                                              \
  { "lattice", N_ ("Lattice"), N_ ("One that fills space, or one that uses x and y only."),        \
    .type = INLAY_DATA_CHOICE, .choices = lattices }
/* clang-format on */

enum {
  POSITION,
  LATTICE,
  OCTAVES,
  LACUNARITY,
  GAIN,
  SEED
};

enum {
  VALUE,
  VECTOR
};

static const InlayInput inputs[] = {
  [POSITION] = INLAY_POSITION_INPUT,
  [LATTICE] = LATTICE_INPUT,
  [OCTAVES] = { "octaves", N_ ("Octaves"), N_ ("How many layers of finer detail are added up."),
                .type = INLAY_DATA_FLOAT, .flags = INLAY_INPUT_WHOLE | INLAY_INPUT_SETTING,
                .initial = { 1 }, .limits = { 0, 16 }, .usual = { 1, 8 } },
  [LACUNARITY] = { "lacunarity", N_ ("Lacunarity"),
                   N_ ("How many times finer each octave is than the last."),
                   .type = INLAY_DATA_FLOAT, .initial = { 2 }, .limits = { 0, 16 },
                   .usual = { 1.5, 3 } },
  [GAIN] = { "gain", N_ ("Gain"),
             N_ ("How strong each octave is beside the last. More is rougher."),
             .type = INLAY_DATA_FLOAT, .initial = { 0.5 }, .limits = { -4, 4 }, .usual = { 0, 1 } },
  [SEED] = INLAY_SEED_INPUT (0),
};

static const InlayOutput outputs[] = {
  [VALUE] = { "value", N_ ("Value"), INLAY_DATA_FLOAT },
  [VECTOR] = { "vector", N_ ("Vector"), INLAY_DATA_VECTOR },
};

static InlayPlace
read_place (InlayLowering *node)
{
  InlayIr3 at = inlay_input_numbers (node, POSITION);

  if (inlay_input_setting (node, LATTICE))
    at.at[2] = inlay_ir_constant (node->builder, 0);
  return inlay_place_new (node->builder, at);
}

static InlayIr
sum_channel (InlayLowering *node, InlayFractal fractal, InlayPlace place, guint channel)
{
  InlayBuilder *b = node->builder;
  const InlayIr *at = place.at.at;
  const InlayIr form = inlay_ir_constant (
      b, (float) (channel + INLAY_FLAT_CHANNELS * inlay_input_setting (node, LATTICE)));

  return inlay_ir_extract (b,
                           inlay_ir_emit (b, PERLIN, at[0], at[1], at[2], fractal.octaves,
                                          fractal.seed, place.width, fractal.lacunarity,
                                          fractal.gain, form),
                           0);
}

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const InlayPlace place = read_place (node);
  InlayFractal fractal = { .kind = INLAY_FRACTAL_ALIGNED };
  InlayIr3 sums;

  fractal.octaves = inlay_ir_floor (b, inlay_input_float (node, OCTAVES));
  fractal.lacunarity = inlay_ir_clamp (b, inlay_input_float (node, LACUNARITY), 0, 16);
  fractal.gain = inlay_ir_clamp (b, inlay_input_float (node, GAIN), -4, 4);
  fractal.seed = inlay_input_float (node, SEED);

  const InlayIr unseen = inlay_ir_times (b, inlay_fractal_unseen (b, fractal, place),
                                         inlay_input_setting (node, LATTICE) ? FLAT_CONTRAST : 1);

  for (guint i = 0; i < 3; i++) {
    sums.at[i] = output == VALUE && !inlay_input_setting (node, LATTICE)
                     ? inlay_fractal_sum (b, fractal, place)
                     : sum_channel (node, fractal, place, output == VALUE ? 0 : i);
    inlay_lowering_note_unseen (node, sums.at[i], unseen);
  }
  *result = inlay_term_numbers (outputs[output].type, sums);
}

const InlayNodeType inlay_perlin_noise_node = {
  .name = "perlin_noise",
  .label = N_ ("Perlin Noise"),
  .help = N_ ("Noise as MaterialX has it: a number or a vector, which averages 0. One octave runs "
              "from about −1 to 1."),
  .keywords = N_ ("signed vector fractal fbm distort materialx"),
  .family = INLAY_FAMILY_PATTERN,
  INLAY_INPUTS (inputs),
  INLAY_OUTPUTS (outputs),
  .lower = lower,
};

enum {
  JITTER = LATTICE + 1
};

enum {
  DISTANCES,
  CELL
};

static const InlayInput site_inputs[] = {
  [POSITION] = INLAY_POSITION_INPUT,
  [LATTICE] = LATTICE_INPUT,
  [JITTER] = INLAY_NUMBER_INPUT ("jitter", N_ ("Jitter"),
                                 N_ ("How far the sites stray from a regular lattice."), 1, 0, 1),
};

static const InlayOutput site_outputs[] = {
  [DISTANCES] = { "distances", N_ ("Distances"), INLAY_DATA_VECTOR },
  [CELL] = { "cell", N_ ("Cell"), INLAY_DATA_VECTOR },
};

static InlayIr3
find_site (InlayBuilder *b, InlayIr3 cell, InlayIr jitter, gboolean flat)
{
  const InlayIr zero = inlay_ir_constant (b, 0);
  InlayIr3 site = cell;

  for (guint i = 0; i < (flat ? 2 : 3); i++) {
    /* A flat lattice draws its two numbers from two layers of a solid one. */
    const InlayIr3 layer = { { cell.at[0], cell.at[1], inlay_ir_constant (b, (float) i) } };
    const InlayIr random = flat ? inlay_ir_cell_random (b, layer, zero, 0)
                                : inlay_ir_cell_random (b, cell, zero, i + 1);

    site.at[i] = inlay_ir_mad (b, inlay_ir_plus (b, random, -0.5f), jitter,
                               inlay_ir_plus (b, cell.at[i], 0.5f));
  }
  return site;
}

static void
lower_sites (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const gboolean flat = inlay_input_setting (node, LATTICE) != 0;
  const InlayIr3 at = read_place (node).at;
  const InlayIr jitter = inlay_input_float (node, JITTER);
  InlayIr3 squares = inlay_ir3_constant (b, 1e6f, 1e6f, 1e6f);
  InlayIr3 home = at;

  for (guint i = 0; i < (flat ? 9 : 27); i++) {
    const int stride[] = { (int) i % 3 - 1, (int) i / 3 % 3 - 1, flat ? 0 : (int) i / 9 - 1 };
    InlayIr3 cell;

    for (guint j = 0; j < 3; j++)
      cell.at[j] = inlay_ir_plus (b, inlay_ir_floor (b, at.at[j]), (float) stride[j]);

    const InlayIr3 offset =
        inlay_ir3_each (b, inlay_ir_subtract, find_site (b, cell, jitter, flat), at);
    InlayIr square = inlay_ir3_dot (b, offset, offset);

    home = inlay_ir3_select (b, inlay_ir_emit (b, LESS, square, squares.at[0]), cell, home);
    for (guint j = 0; j < 3; j++) {
      const InlayIr nearer = inlay_ir_min (b, square, squares.at[j]);

      square = inlay_ir_max (b, square, squares.at[j]);
      squares.at[j] = nearer;
    }
  }
  for (guint j = 0; j < 3; j++)
    squares.at[j] = inlay_ir_sqrt (b, squares.at[j]);
  *result = inlay_term_numbers (INLAY_DATA_VECTOR, output == CELL ? home : squares);
}

const InlayNodeType inlay_nearest_sites_node = {
  .name = "nearest_sites",
  .label = N_ ("Nearest Sites"),
  .help = N_ ("The distances to the three nearest of MaterialX’s Worley sites, and the nearest "
              "one’s cell. Unlike Worley noise, it is not filtered."),
  .keywords = N_ ("worley voronoi cellular materialx"),
  .family = INLAY_FAMILY_PATTERN,
  INLAY_INPUTS (site_inputs),
  INLAY_OUTPUTS (site_outputs),
  .lower = lower_sites,
};
