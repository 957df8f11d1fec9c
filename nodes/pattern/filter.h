/* What keeps patterns from shimmering. Each function gives an average over a sample of some width,
 * in the units of the coordinate that it is given; a width of 0 gives the sharp pattern. */
#pragma once

#include "core/compile/algebra.h"
#include "core/compile/unseen.h"

/* A sample, in a pattern's own coordinates. */
typedef struct {
  InlayIr3 at;
  /* Its width, for a pattern that runs in no one direction. */
  InlayIr width;
} InlayPlace;

/* The footprint of @x. It has no slope of its own, so a height that is filtered by it has the slope
 * of the filtered pattern. */
InlayIr inlay_filter_width (InlayBuilder *b, InlayIr x);

InlayPlace inlay_place_new (InlayBuilder *b, InlayIr3 at);
InlayPlace inlay_place_new_flat (InlayBuilder *b, InlayIr x, InlayIr y);
InlayPlace inlay_place_scale (InlayBuilder *b, InlayPlace place, InlayIr factor);

/* 1 from x = 0 upwards. */
InlayIr inlay_filter_step (InlayBuilder *b, InlayIr x, InlayIr width);

/* 1 within @reach of x = 0. */
InlayIr inlay_filter_line (InlayBuilder *b, InlayIr x, InlayIr reach, InlayIr width);

/* The fractional part of @x. From a width of 1 it is 0.5. */
InlayIr inlay_filter_saw (const InlayLowering *node, InlayIr x, InlayIr width);

/* 0 at whole numbers, and 1 half way between them. */
InlayIr inlay_filter_triangle (const InlayLowering *node, InlayIr x, InlayIr width);

/* 1 where the fractional part of @x is below @duty. From a width of 1 it is @duty. */
InlayIr inlay_filter_pulses (InlayBuilder *b, InlayIr x, InlayIr duty, InlayIr width);
/* The same, with a width for the rising edges and one for the falling ones. */
InlayIr inlay_filter_uneven_pulses (InlayBuilder *b, InlayIr x, InlayIr duty, InlayIr rise,
                                    InlayIr fall);

/* @value, giving way to @mean as the width grows from 0.2 to 1.2. That suits a random pattern with
 * one feature to the unit. */
InlayIr inlay_filter_fade (InlayBuilder *b, InlayIr value, InlayIr mean, InlayIr width);
/* The same for a pattern of period 1. It has to go sooner, as its aliases are moiré. */
InlayIr inlay_filter_fade_periodic (InlayBuilder *b, InlayIr value, InlayIr mean, InlayIr width);

/* These fade likewise, and let a threshold on the result keep its coverage. */

/* The mean of the values of @mixture, whose `faded` is not read. */
InlayIr inlay_filter_fade_mixture (const InlayLowering *node, InlayMixture mixture, InlayIr mean,
                                   InlayIr width);
/* A @value of period 1 that is not filtered yet. */
InlayIr inlay_filter_fade_wave (const InlayLowering *node, InlayIr value,
                                InlayQuantileFunc quantile, float mean, InlayIr width);
/* A cell's random @number, which is even from 0 to 1. */
InlayIr inlay_filter_fade_random (const InlayLowering *node, InlayIr number, InlayIr width);

/* A mixture of that one @value. */
InlayMixture inlay_mixture_new (InlayIr value, InlayQuantileFunc quantile);

/* Of a number that is even from 0 to 1. */
float inlay_even_quantile (float share);
/* Of the distance to the edge of a regular cell that is 1 across: in a plane, and in space. */
float inlay_flat_edge_quantile (float share);
float inlay_solid_edge_quantile (float share);

/* A quarter of a tile: @x and @y run from 0, its middle, to 0.5. */
typedef InlayIr (*InlayTileFunc) (InlayBuilder *b, InlayIr x, InlayIr y, gconstpointer data);

/* Mirrors that quarter into each unit square, and fades it to its mean. */
InlayIr inlay_filter_tiles (InlayBuilder *b, InlayPlace place, InlayTileFunc tile,
                            gconstpointer data);
