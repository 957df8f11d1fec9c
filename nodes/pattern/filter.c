#include "nodes/pattern/filter.h"

#include <math.h>

/* A narrower sample is a point. */
#define LEAST_WIDTH 1e-9f
/* How much sooner a periodic pattern fades than a random one. */
#define PERIODIC_HASTE 1.4f

InlayIr
inlay_filter_width (InlayBuilder *b, InlayIr x)
{
  return inlay_ir_without_slope (b, inlay_ir_footprint (b, x));
}

InlayPlace
inlay_place_new (InlayBuilder *b, InlayIr3 at)
{
  InlayIr3 widths;

  for (guint i = 0; i < 3; i++)
    widths.at[i] = inlay_filter_width (b, at.at[i]);
  /* A round sample counts along both its axes, and a long one along only one. */
  return (InlayPlace){ at, inlay_ir_times (b, magnitude (b, widths), 0.75f) };
}

InlayPlace
inlay_place_new_flat (InlayBuilder *b, InlayIr x, InlayIr y)
{
  return inlay_place_new (b, (InlayIr3){ { x, y, inlay_ir_constant (b, 0) } });
}

InlayPlace
inlay_place_scale (InlayBuilder *b, InlayPlace place, InlayIr factor)
{
  return (InlayPlace){ inlay_ir3_scale (b, place.at, factor),
                       inlay_ir_multiply (b, place.width, inlay_ir_abs (b, factor)) };
}

InlayIr
inlay_filter_step (InlayBuilder *b, InlayIr x, InlayIr width)
{
  const InlayIr steepness =
      inlay_ir_emit (b, DIVIDE, inlay_ir_constant (b, 1), at_least (b, width, LEAST_WIDTH));
  const InlayIr soft = saturated (b, inlay_ir_mad (b, x, steepness, inlay_ir_constant (b, 0.5f)));
  const InlayIr past = inlay_ir_emit (b, LESS_EQUAL, inlay_ir_constant (b, 0), x);
  const InlayIr sharp = inlay_ir_emit (b, LESS, width, inlay_ir_constant (b, LEAST_WIDTH));

  return inlay_ir_emit (b, SELECT, sharp, inlay_ir_from_boolean (b, past), soft);
}

InlayIr
inlay_filter_line (InlayBuilder *b, InlayIr x, InlayIr reach, InlayIr width)
{
  const InlayIr entered = inlay_filter_step (b, inlay_ir_add (b, x, reach), width);

  return inlay_ir_subtract (b, entered,
                            inlay_filter_step (b, inlay_ir_subtract (b, x, reach), width));
}

/* How far a pattern has given way to its mean. */
static InlayIr
measure_fade (InlayBuilder *b, InlayIr width)
{
  return eased (b, inlay_ir_plus (b, width, -0.2f));
}

/* Built on the nearest jump. The difference of two integrals would lose its digits in a narrow
 * sample, and ring in a wide one. */
InlayIr
inlay_filter_saw (const InlayLowering *node, InlayIr x, InlayIr width)
{
  InlayBuilder *b = node->builder;
  const InlayIr offset = centred (b, x);
  const InlayIr jump = inlay_filter_step (b, offset, at_most (b, width, 1));
  const InlayIr saw = inlay_ir_add (b, offset, inlay_ir_complement (b, jump));
  InlayMixture mixture = inlay_mixture_new (inlay_ir_fraction (b, x), inlay_even_quantile);

  mixture.faded = measure_fade (b, inlay_ir_times (b, width, PERIODIC_HASTE));
  inlay_lowering_note_mixture (node, saw, &mixture);
  return saw;
}

InlayIr
inlay_filter_triangle (const InlayLowering *node, InlayIr x, InlayIr width)
{
  InlayBuilder *b = node->builder;
  const InlayIr triangle = inlay_ir_times (b, inlay_ir_abs (b, centred (b, x)), 2);

  return inlay_filter_fade_wave (node, triangle, inlay_even_quantile, 0.5f, width);
}

InlayIr
inlay_filter_uneven_pulses (InlayBuilder *b, InlayIr x, InlayIr duty, InlayIr rise, InlayIr fall)
{
  const InlayIr end = inlay_ir_subtract (b, x, duty);
  const InlayIr whole = inlay_ir_subtract (b, rounded (b, x), rounded (b, end));
  const InlayIr risen = inlay_filter_step (b, centred (b, x), at_most (b, rise, 1));
  const InlayIr fallen = inlay_filter_step (b, centred (b, end), at_most (b, fall, 1));

  return saturated (b, inlay_ir_add (b, whole, inlay_ir_subtract (b, risen, fallen)));
}

InlayIr
inlay_filter_pulses (InlayBuilder *b, InlayIr x, InlayIr duty, InlayIr width)
{
  return inlay_filter_uneven_pulses (b, x, duty, width, width);
}

InlayIr
inlay_filter_fade (InlayBuilder *b, InlayIr value, InlayIr mean, InlayIr width)
{
  return inlay_ir_mix (b, value, mean, measure_fade (b, width));
}

InlayIr
inlay_filter_fade_periodic (InlayBuilder *b, InlayIr value, InlayIr mean, InlayIr width)
{
  return inlay_filter_fade (b, value, mean, inlay_ir_times (b, width, PERIODIC_HASTE));
}

InlayIr
inlay_filter_fade_mixture (const InlayLowering *node, InlayMixture mixture, InlayIr mean,
                           InlayIr width)
{
  InlayBuilder *b = node->builder;
  InlayIr value = INLAY_IR_ZERO;

  for (guint i = 0; i < mixture.n_values; i++)
    value = inlay_ir_mad (b, mixture.values[i], mixture.shares[i], value);
  mixture.faded = measure_fade (b, width);
  value = inlay_ir_mix (b, value, mean, mixture.faded);
  inlay_lowering_note_mixture (node, value, &mixture);
  return value;
}

InlayIr
inlay_filter_fade_wave (const InlayLowering *node, InlayIr value, InlayQuantileFunc quantile,
                        float mean, InlayIr width)
{
  InlayBuilder *b = node->builder;
  const InlayIr hastened = inlay_ir_times (b, width, PERIODIC_HASTE);

  return inlay_filter_fade_mixture (node, inlay_mixture_new (value, quantile),
                                    inlay_ir_constant (b, mean), hastened);
}

InlayIr
inlay_filter_fade_random (const InlayLowering *node, InlayIr number, InlayIr width)
{
  return inlay_filter_fade_mixture (node, inlay_mixture_new (number, inlay_even_quantile),
                                    inlay_ir_constant (node->builder, 0.5f), width);
}

InlayMixture
inlay_mixture_new (InlayIr value, InlayQuantileFunc quantile)
{
  return (InlayMixture){ { value }, { INLAY_IR_ONE }, 1, .quantile = quantile };
}

float
inlay_even_quantile (float share)
{
  return share;
}

float
inlay_flat_edge_quantile (float share)
{
  return (1 - sqrtf (1 - share)) / 2;
}

float
inlay_solid_edge_quantile (float share)
{
  return (1 - cbrtf (1 - share)) / 2;
}

static InlayIr
tile_mean (InlayBuilder *b, InlayTileFunc tile, gconstpointer data)
{
  const InlayIr quarter = inlay_ir_constant (b, 0.25f);
  /* The sum costs nothing at a shading point, unless the tile's shape varies. */
  const guint count = inlay_builder_is_known (b, tile (b, quarter, quarter, data), NULL) ? 55 : 5;
  const guint stride = count == 55 ? 34 : 3;
  InlayIr sum = inlay_ir_constant (b, 0);

  /* A Fibonacci lattice. */
  for (guint i = 0; i < count; i++) {
    const InlayIr x = inlay_ir_constant (b, 0.5f * ((float) i + 0.5f) / (float) count);
    const InlayIr y =
        inlay_ir_constant (b, 0.5f * ((float) (i * stride % count) + 0.5f) / (float) count);

    sum = inlay_ir_add (b, sum, tile (b, x, y, data));
  }
  return inlay_ir_times (b, sum, 1.0f / (float) count);
}

InlayIr
inlay_filter_tiles (InlayBuilder *b, InlayPlace place, InlayTileFunc tile, gconstpointer data)
{
  const InlayIr x = inlay_ir_abs (b, centred (b, inlay_ir_plus (b, place.at.at[0], -0.5f)));
  const InlayIr y = inlay_ir_abs (b, centred (b, inlay_ir_plus (b, place.at.at[1], -0.5f)));
  const InlayIr value = tile (b, x, y, data);

  return inlay_filter_fade_periodic (b, value, tile_mean (b, tile, data), place.width);
}
