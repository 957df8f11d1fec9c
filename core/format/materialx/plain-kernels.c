/* What core/kernels/noise.h and cells.h work out, from the noises that MaterialX has. */
#include <math.h>

#include "core/compile/algebra.h"
#include "core/compile/noise.h"
#include "core/format/materialx/plain-code.h"
#include "core/format/materialx/seeds.h"

/* Half the step of a difference, in cells: no finer than a float is at MX_MAX_SEED. */
#define HALF_STEP (1.0f / 32)

enum {
  NOISE_OCTAVES = 3,
  NOISE_SEED,
  NOISE_WIDTH,
  NOISE_LACUNARITY,
  NOISE_GAIN,
  NOISE_KIND,
};

enum {
  WORLEY_SEED = 3,
  WORLEY_JITTER,
  WORLEY_SOLID,
  WORLEY_NEAREST,
};

static InlayIr3
three (const InlayIr *first)
{
  return (InlayIr3){ { first[0], first[1], first[2] } };
}

static float
number_or (InlayBuilder *b, InlayIr value, float otherwise)
{
  float number;

  return inlay_builder_is_known (b, value, &number) ? number : otherwise;
}

/* As parameters, so that adding 0 to one coordinate keeps it in step with the others. */
static InlayIr3
move (InlayBuilder *b, InlayIr3 at, float x, float y, float z)
{
  static const char owner = 0;
  const float steps[] = { x, y, z };

  for (guint i = 0; i < 3; i++) {
    guint32 bits;

    memcpy (&bits, &steps[i], sizeof bits);
    at.at[i] = inlay_ir_add (b, at.at[i], inlay_ir_parameter (b, &owner, bits, steps[i]));
  }
  return at;
}

static InlayIr
sample_noise (InlayBuilder *b, InlayInstruction call, InlayIr3 at, InlayFractalKind kind)
{
  memcpy (call.operands, at.at, sizeof at.at);

  const InlayIr noise = inlay_ir_extract (b, inlay_builder_emit (b, call), 0);
  const InlayIr size = inlay_ir_abs (b, noise);

  if (kind == INLAY_FRACTAL_TURBULENT)
    return inlay_ir_plus (b, size, -0.2161f);
  if (kind == INLAY_FRACTAL_RIDGED)
    return inlay_ir_plus (b, squared (b, squared (b, inlay_ir_complement (b, size))), -0.4580f);
  return noise;
}

/* The noise, or for a @part above 0 its slope along an axis. */
static InlayIr
noise_part (InlayBuilder *b, const InlayInstruction *call, InlayIr3 at, InlayFractalKind kind,
            guint part, float step)
{
  InlayIr sides[2];

  if (part == 0)
    return sample_noise (b, *call, at, kind);
  for (guint i = 0; i < 2; i++) {
    float offset[3] = { 0 };

    offset[part - 1] = i == 0 ? -step : step;
    sides[i] = sample_noise (b, *call, move (b, at, offset[0], offset[1], offset[2]), kind);
  }
  return inlay_ir_times (b, inlay_ir_subtract (b, sides[1], sides[0]), 0.5f / step);
}

static InlayIr
sum_octaves (InlayBuilder *b, const InlayInstruction *call, guint count, guint part)
{
  const InlayIr *x = call->operands;
  const gboolean is_channel = call->op == INLAY_OP_PERLIN;
  const InlayFractalKind kind =
      is_channel ? INLAY_FRACTAL_ALIGNED : (InlayFractalKind) number_or (b, x[NOISE_KIND], 0);
  const InlayIr zero = inlay_ir_constant (b, 0);
  const InlayIr one = inlay_ir_constant (b, 1);
  const InlayInstruction octave = { .op = call->op,
                                    .operands = { [NOISE_OCTAVES] = one,
                                                  x[NOISE_SEED],
                                                  zero,
                                                  one,
                                                  one,
                                                  is_channel ? x[NOISE_KIND] : zero } };
  InlayIr3 at = three (x);
  InlayIr weight = one;
  InlayIr sum = zero;

  for (guint i = 0; i < count; i++) {
    const InlayIr counts = inlay_ir_from_boolean (
        b, inlay_ir_emit (b, LESS, inlay_ir_constant (b, (float) i), x[NOISE_OCTAVES]));

    if (kind != INLAY_FRACTAL_ALIGNED)
      at = move (b, at, 0.371f, 0.613f, 0.287f);

    const InlayIr noise = noise_part (b, &octave, at, kind, part, HALF_STEP);

    sum = inlay_ir_mad (b, noise, inlay_ir_multiply (b, weight, counts), sum);
    at = inlay_ir3_scale (b, at, x[NOISE_LACUNARITY]);
    weight = inlay_ir_multiply (b, weight, x[NOISE_GAIN]);
    if (part > 0)
      weight = inlay_ir_multiply (b, weight, x[NOISE_LACUNARITY]);
  }
  return sum;
}

static InlayIr
expand_noise (InlayBuilder *b, InlayInstruction call, guint part)
{
  InlayIr *x = call.operands;
  const float octaves = number_or (b, x[NOISE_OCTAVES], INLAY_MAX_OCTAVES);
  const guint count = (guint) ceilf (CLAMP (octaves, 0, INLAY_MAX_OCTAVES));

  if (count <= 1 || call.op == INLAY_OP_PERLIN ||
      !inlay_builder_is_known (b, x[NOISE_OCTAVES], NULL) || number_or (b, x[NOISE_KIND], 0) != 0 ||
      floorf (number_or (b, x[NOISE_SEED], 1)) != 0)
    return sum_octaves (b, &call, count, part);

  const float lacunarity = number_or (b, x[NOISE_LACUNARITY], 2);
  const float finest = powf (MAX (lacunarity, 1), (float) count - 1);

  x[NOISE_OCTAVES] = inlay_ir_constant (b, (float) count);
  return noise_part (b, &call, three (x), INLAY_FRACTAL_ALIGNED, part,
                     HALF_STEP / MIN (finest, 256));
}

/* From the position to the site of one of the cells about it. */
static InlayIr3
find_site (InlayBuilder *b, const InlayIr *x, guint index, gboolean solid)
{
  const int stride[] = { (int) index % 3 - 1, (int) index / 3 % 3 - 1,
                         solid ? (int) index / 9 - 1 : 0 };
  InlayIr3 cell;
  InlayIr3 jitter = inlay_ir3_all (x[WORLEY_JITTER]);
  InlayIr3 random;

  for (guint i = 0; i < 3; i++)
    cell.at[i] = inlay_ir_floor (b, x[i]);

  const InlayIr3 corner = inlay_ir3_each (b, inlay_ir_subtract, cell, three (x));

  cell = move (b, cell, (float) stride[0], (float) stride[1], (float) stride[2]);
  for (guint i = 0; i < 3; i++)
    random.at[i] = inlay_ir_plus (b, inlay_ir_cell_random (b, cell, x[WORLEY_SEED], i + 1), -0.5f);
  if (!solid)
    jitter.at[2] = move (b, inlay_ir3_constant (b, 0, 0, 0), 0, 0, 0).at[2];
  return inlay_ir3_each (b, inlay_ir_add, inlay_ir3_each (b, inlay_ir_multiply, random, jitter),
                         move (b, corner, (float) stride[0] + 0.5f, (float) stride[1] + 0.5f,
                               (float) stride[2] + 0.5f));
}

/* How far away @offset is, by the measure that the search @call ranks sites with. */
static InlayIr
rank_site (InlayBuilder *b, const InlayInstruction *call, InlayIr3 offset)
{
  InlayIr away = inlay_ir3_dot (b, offset, offset);

  if (call->op == INLAY_OP_WORLEY)
    return away;

  const InlayIr3 nearest = three (call->operands + WORLEY_NEAREST);
  const InlayIr3 between = inlay_ir3_each (b, inlay_ir_subtract, offset, nearest);
  const InlayIr apart = inlay_ir3_dot (b, between, between);

  if (call->op == INLAY_OP_WORLEY_ACROSS) {
    away = inlay_ir_subtract (b, away, inlay_ir3_dot (b, nearest, nearest));
    away = inlay_ir_emit (b, DIVIDE, away, inlay_ir_emit (b, SQRT, at_least (b, apart, 1e-10f)));
  }
  return inlay_ir_emit (b, SELECT, inlay_ir_emit (b, LESS, inlay_ir_constant (b, 1e-10f), apart),
                        away, inlay_ir_constant (b, 100));
}

static InlayIr
expand_worley (InlayBuilder *b, const InlayInstruction *call, guint part)
{
  const InlayIr *x = call->operands;
  const gboolean solid = number_or (b, x[WORLEY_SOLID], 1) != 0;
  InlayIr3 best = find_site (b, x, 0, solid);
  InlayIr least = rank_site (b, call, best);

  if (part == 3 && solid && call->op == INLAY_OP_WORLEY)
    return inlay_ir_extract (b, inlay_builder_emit (b, *call), 3);
  for (guint i = 1; i < (solid ? 27 : 9); i++) {
    const InlayIr3 offset = find_site (b, x, i, solid);
    const InlayIr away = rank_site (b, call, offset);

    best = inlay_ir3_select (b, inlay_ir_emit (b, LESS, away, least), offset, best);
    least = inlay_ir_min (b, away, least);
  }
  if (part < 3)
    return best.at[part];
  for (guint i = 0; i < 3; i++)
    best.at[i] = inlay_ir_floor (b, inlay_ir_add (b, best.at[i], x[i]));
  return inlay_ir_cell_random (b, best, x[WORLEY_SEED], 0);
}

/* Whether an offset can stand for the seed of @call, if that is a noise. */
static gboolean
has_usable_seed (InlayBuilder *b, const InlayInstruction *call)
{
  const gboolean has_octaves = call->op == INLAY_OP_NOISE || call->op == INLAY_OP_PERLIN;
  const InlayIr seed = call->operands[has_octaves ? NOISE_SEED : WORLEY_SEED];

  /* A flat lattice has no third axis to move along. */
  if (call->op == INLAY_OP_PERLIN &&
      number_or (b, call->operands[NOISE_KIND], 0) >= INLAY_FLAT_CHANNELS)
    return floorf (number_or (b, seed, 1)) == 0;
  return fabsf (number_or (b, seed, 0)) <= MX_MAX_SEED;
}

InlayIr
mx_expand_kernel (InlayBuilder *b, const InlayInstruction *call, guint part)
{
  if (!has_usable_seed (b, call))
    return INLAY_IR_NONE;
  switch (call->op) {
  case INLAY_OP_NOISE:
  case INLAY_OP_PERLIN:
    return expand_noise (b, *call, part);
  case INLAY_OP_CELL_RANDOM:
    return inlay_ir_extract (b, inlay_builder_emit (b, *call), part);
  case INLAY_OP_WORLEY:
  case INLAY_OP_WORLEY_SECOND:
  case INLAY_OP_WORLEY_ACROSS:
    return expand_worley (b, call, part);
  default:
    return INLAY_IR_NONE;
  }
}
