#include "nodes/pattern/pattern.h"

enum {
  POSITION,
  FREQUENCY,
  SEED
};
enum {
  VALUE,
  COLOR
};

static const InlayInput inputs[] = {
  [POSITION] = INLAY_POSITION_INPUT,
  [FREQUENCY] = INLAY_NUMBER_INPUT ("frequency", N_ ("Frequency"),
                                    N_ ("How many cubes there are to a metre."), 4, 0, 50),
  [SEED] = INLAY_SEED_INPUT (0),
};

static const InlayOutput outputs[] = {
  [VALUE] = { "value", N_ ("Value"), INLAY_DATA_FLOAT },
  [COLOR] = { "color", N_ ("Colour"), INLAY_DATA_COLOR },
};

/* Flat faces often lie just on the lattice, where rounding would choose between two cubes. */
#define NUDGE (1.0f / 4096)

/* The cubes that a sample overlaps, about the nearest corner of the lattice. */
typedef struct {
  InlayIr3 corner;
  /* The share of the sample that is past the corner, along each axis. */
  InlayIr3 shares;
  InlayIr seed;
} Overlap;

static InlayMixture
list_cubes (InlayBuilder *b, const Overlap *overlap, guint which)
{
  InlayMixture cubes = { .n_values = 8, .quantile = inlay_even_quantile };

  for (guint i = 0; i < cubes.n_values; i++) {
    InlayIr3 cell = overlap->corner;

    cubes.shares[i] = INLAY_IR_ONE;
    for (guint axis = 0; axis < 3; axis++) {
      const gboolean is_past = i >> axis & 1;
      const InlayIr past = overlap->shares.at[axis];

      cell.at[axis] = inlay_ir_plus (b, cell.at[axis], is_past ? 0 : -1);
      cubes.shares[i] =
          inlay_ir_multiply (b, cubes.shares[i], is_past ? past : inlay_ir_complement (b, past));
    }
    cubes.values[i] = inlay_ir_cell_random (b, cell, overlap->seed, which);
  }
  return cubes;
}

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const InlayPlace place = inlay_input_place (node, POSITION, inlay_input_float (node, FREQUENCY));
  /* The average is exact up to a width of one cube. */
  const InlayIr excess = inlay_ir_plus (b, place.width, -0.7f);
  Overlap overlap = { .seed = inlay_input_float (node, SEED) };
  InlayIr3 numbers;

  for (guint axis = 0; axis < 3; axis++) {
    const InlayIr x = inlay_ir_plus (b, place.at.at[axis], NUDGE);
    const InlayIr width = at_most (b, inlay_filter_width (b, x), 1);

    overlap.corner.at[axis] = rounded (b, x);
    overlap.shares.at[axis] = inlay_filter_step (b, centred (b, x), width);
  }
  for (guint i = 0; i < 3; i++)
    numbers.at[i] =
        inlay_filter_fade_mixture (node, list_cubes (b, &overlap, output == COLOR ? i + 1 : 0),
                                   inlay_ir_constant (b, 0.5f), excess);
  *result = inlay_term_numbers (outputs[output].type, numbers);
}

const InlayNodeType inlay_cell_noise_node = {
  .name = "cell_noise",
  .label = N_ ("Cell Noise"),
  .help = N_ ("A random value and colour for each cube of a lattice through space."),
  .keywords = N_ ("random blocks pixels mosaic squares white"),
  .family = INLAY_FAMILY_PATTERN,
  INLAY_INPUTS (inputs),
  INLAY_OUTPUTS (outputs),
  .lower = lower,
};
