#include "nodes/pattern/random.h"

/* Of one octave, as measured. */
static const float deviations[] = {
  [INLAY_FRACTAL_ALIGNED] = 0.2651f,
  [INLAY_FRACTAL_PLAIN] = 0.2651f,
  [INLAY_FRACTAL_TURBULENT] = 0.1534f,
  [INLAY_FRACTAL_RIDGED] = 0.2782f,
};

InlayFractal
inlay_fractal_new (InlayBuilder *b, InlayIr octaves, InlayIr seed)
{
  return (InlayFractal){ INLAY_FRACTAL_PLAIN, octaves, inlay_ir_constant (b, 2),
                         inlay_ir_constant (b, 0.5f), seed };
}

InlayIr
inlay_fractal_count (InlayBuilder *b, InlayFractal fractal)
{
  const InlayIr octaves = inlay_ir_clamp (b, fractal.octaves, 0, INLAY_MAX_OCTAVES);

  return inlay_ir_negate (b, inlay_ir_floor (b, inlay_ir_negate (b, octaves)));
}

InlayIr
inlay_fractal_sum (InlayBuilder *b, InlayFractal fractal, InlayPlace place)
{
  const InlayIr *at = place.at.at;
  const InlayIr kind = inlay_ir_constant (b, (float) fractal.kind);

  return inlay_ir_extract (b,
                           inlay_ir_emit (b, NOISE, at[0], at[1], at[2], fractal.octaves,
                                          fractal.seed, place.width, fractal.lacunarity,
                                          fractal.gain, kind),
                           0);
}

static InlayIr
emit_unseen (InlayBuilder *b, InlayFractal fractal, InlayPlace place)
{
  return inlay_ir_emit (b, NOISE_UNSEEN, fractal.octaves, place.width, fractal.lacunarity,
                        fractal.gain);
}

InlayIr
inlay_fractal_unseen (InlayBuilder *b, InlayFractal fractal, InlayPlace place)
{
  return inlay_ir_times (b, inlay_ir_extract (b, emit_unseen (b, fractal, place), 0),
                         deviations[fractal.kind]);
}

InlayIr
inlay_fractal_unseen_share (InlayBuilder *b, InlayFractal fractal, InlayPlace place)
{
  return inlay_ir_extract (b, emit_unseen (b, fractal, place), 1);
}

InlayIr
inlay_fractal_standard (InlayBuilder *b, InlayFractal fractal, InlayPlace place)
{
  fractal.lacunarity = inlay_ir_clamp (b, fractal.lacunarity, 1, 4);
  fractal.gain = inlay_ir_clamp (b, fractal.gain, 0, 0.99f);

  /* The octaves' variances are a geometric series. */
  const InlayIr ratio = squared (b, fractal.gain);
  const InlayIr tail = inlay_ir_pow (b, ratio, inlay_fractal_count (b, fractal));
  const InlayIr variance =
      inlay_ir_divide (b, inlay_ir_complement (b, tail), inlay_ir_complement (b, ratio));
  const InlayIr deviation =
      inlay_ir_times (b, inlay_ir_sqrt (b, variance), deviations[fractal.kind]);

  return inlay_ir_divide (b, inlay_fractal_sum (b, fractal, place), deviation);
}

InlayIr
inlay_ir_noise (InlayBuilder *b, InlayPlace place, float frequency, InlayIr octaves, InlayIr seed,
                guint salt)
{
  const InlayFractal fractal =
      inlay_fractal_new (b, octaves, inlay_ir_plus (b, seed, 97 * (float) salt));

  return inlay_fractal_standard (b, fractal,
                                 inlay_place_scale (b, place, inlay_ir_constant (b, frequency)));
}

static InlayIr3
first_three (InlayBuilder *b, InlayIr quad)
{
  return (InlayIr3){ { inlay_ir_extract (b, quad, 0), inlay_ir_extract (b, quad, 1),
                       inlay_ir_extract (b, quad, 2) } };
}

/* The other search that InlayCells needs, about the same place as @site. */
static InlayIr3
find_rival (InlayBuilder *b, InlayIr site, InlayOp op)
{
  const InlayIr3 nearest = first_three (b, site);
  InlayInstruction search = *inlay_builder_get (b, site);

  search.op = op;
  for (guint i = 0; i < 3; i++)
    search.operands[6 + i] = nearest.at[i];
  return first_three (b, inlay_builder_emit (b, search));
}

InlayCells
inlay_cells_find (InlayBuilder *b, InlayIr3 at, InlayIr jitter, InlayIr seed, gboolean solid)
{
  if (!solid)
    at.at[2] = inlay_ir_constant (b, 0.5f);

  const InlayIr site = inlay_ir_emit (b, WORLEY, at.at[0], at.at[1], at.at[2], seed,
                                      saturated (b, jitter), inlay_ir_constant (b, solid ? 1 : 0));
  const InlayIr3 nearest = first_three (b, site);
  const InlayIr3 across = find_rival (b, site, INLAY_OP_WORLEY_ACROSS);
  const InlayIr3 outwards =
      inlay_ir3_normalize (b, inlay_ir3_each (b, inlay_ir_subtract, across, nearest));
  const InlayIr3 both = inlay_ir3_each (b, inlay_ir_add, across, nearest);
  InlayIr3 cell = inlay_ir3_each (b, inlay_ir_add, at, across);

  for (guint i = 0; i < 3; i++)
    cell.at[i] = inlay_ir_floor (b, cell.at[i]);
  return (InlayCells){
    .nearest = magnitude (b, nearest),
    .second = magnitude (b, find_rival (b, site, INLAY_OP_WORLEY_SECOND)),
    .edge = at_least (b, inlay_ir_times (b, inlay_ir3_dot (b, both, outwards), 0.5f), 0),
    .number = inlay_ir_extract (b, site, 3),
    .number_across = inlay_ir_cell_random (b, cell, seed, 0),
  };
}

InlayIr
inlay_cells_random (const InlayLowering *node, InlayCells cells, InlayIr blur, InlayIr width)
{
  InlayBuilder *b = node->builder;
  const InlayIr own = inlay_filter_step (b, cells.edge, blur);
  const InlayMixture mixture = { { cells.number, cells.number_across },
                                 { own, inlay_ir_complement (b, own) },
                                 2,
                                 .quantile = inlay_even_quantile };

  return inlay_filter_fade_mixture (node, mixture, inlay_ir_constant (b, 0.5f), width);
}

InlayIr
inlay_cells_cracks (InlayBuilder *b, InlayCells cells, InlayIr reach, InlayIr width, gboolean solid)
{
  /* What they leave of a square or a cube is close to what they leave of any cell. */
  const InlayIr side = saturated (b, linear (b, reach, -2, 1));
  const InlayIr face = squared (b, side);
  const InlayIr mean = inlay_ir_complement (b, solid ? inlay_ir_multiply (b, face, side) : face);

  return inlay_filter_fade (b, inlay_filter_line (b, cells.edge, reach, width), mean,
                            inlay_ir_times (b, width, 2));
}
