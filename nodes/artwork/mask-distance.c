/* A blurred edge is a known curve of the distance to it, so inverting that curve gives the
 * distance, and the blur's first moment gives its slope. A wide blur rounds corners and loses thin
 * strokes, so narrower ones follow, each taking over close to the edge. */
#include "nodes/artwork/mask-distance.h"

#include "core/compile/algebra.h"
#include "core/compile/nearby.h"

/* The blur weighs a disc of radius 1 by (1 - r²)², at the 37 points of a 7 × 7 grid that lie in it.
 * Each reads the mask over two steps. */
#define STEP (2.0f / 7)
#define TAP_WIDTH (2 * STEP)
#define TOTAL_WEIGHT 12.823407f
/* The share of the radius over which the inverse is true, to within 0.02. */
#define TRUE_REACH 0.6f
#define N_BLURS 3
#define NARROWING 0.5f
/* How far two blurs may differ on one edge, in radii of the wider. */
#define AGREEMENT 0.03f

/* Variables. A sum and the depth are each followed by their two slopes. */
enum {
  BLURS_LEFT,
  RADIUS,
  LEEWAY,
  TAP,
  SUM,
  DEPTH = SUM + 3
};

static InlayIr
load_with_slopes (InlayBuilder *b, guint variable)
{
  const InlayIr value = inlay_scratch_load (b, variable);

  for (guint axis = 0; axis < 2; axis++) {
    const InlayIr slope = inlay_scratch_load (b, variable + 1 + axis);

    *inlay_builder_get_slope (b, value, axis) = slope;
  }
  return value;
}

static void
store_with_slopes (InlayBuilder *b, guint variable, InlayIr value)
{
  const InlayIr parts[] = { value, inlay_ir_derivative (b, value, 0),
                            inlay_ir_derivative (b, value, 1) };

  for (guint i = 0; i < 3; i++)
    inlay_scratch_store (b, variable + i, parts[i]);
}

static void
add_tap (InlayLowering *node, guint input, InlayIr radius, const InlayIr at[2], InlayIr falloff)
{
  InlayBuilder *b = node->builder;
  const InlayIr offset[] = { inlay_ir_multiply (b, at[0], radius),
                             inlay_ir_multiply (b, at[1], radius) };
  const InlayIr mask =
      inlay_input_nearby (node, input, offset, inlay_ir_times (b, radius, TAP_WIDTH));
  const InlayIr side = inlay_ir_plus (b, inlay_ir_clamp (b, mask, 0, 1), -0.5f);
  const InlayIr share = inlay_ir_multiply (b, side, inlay_ir_times (b, falloff, 2 / TOTAL_WEIGHT));
  const InlayIr per_metre = inlay_ir_divide (b, inlay_ir_constant (b, 4), radius);
  const InlayIr factors[] = { falloff, inlay_ir_multiply (b, at[0], per_metre),
                              inlay_ir_multiply (b, at[1], per_metre) };

  for (guint i = 0; i < 3; i++)
    inlay_scratch_store (b, SUM + i,
                         inlay_ir_mad (b, share, factors[i], inlay_scratch_load (b, SUM + i)));
}

/* From -1 far outside to 1 far inside. */
static InlayIr
blur (InlayLowering *node, guint input, InlayIr radius)
{
  InlayBuilder *b = node->builder;

  inlay_scratch_store (b, TAP, inlay_ir_constant (b, -24));
  store_with_slopes (b, SUM, inlay_ir_constant (b, 0));
  inlay_ir_emit (b, LOOP, 0);

  const InlayIr tap = inlay_scratch_load (b, TAP);

  inlay_ir_emit (b, WHILE, inlay_ir_emit (b, LESS, tap, inlay_ir_constant (b, 25)));
  inlay_scratch_store (b, TAP, inlay_ir_plus (b, tap, 1));

  const InlayIr row =
      inlay_ir_floor (b, inlay_ir_plus (b, inlay_ir_times (b, tap, 1.0f / 7), 0.5f));
  const InlayIr column = inlay_ir_add (b, tap, inlay_ir_times (b, row, -7));
  const InlayIr at[] = { inlay_ir_times (b, column, STEP), inlay_ir_times (b, row, STEP) };
  const InlayIr falloff =
      inlay_ir_complement (b, inlay_ir_mad (b, at[0], at[0], inlay_ir_multiply (b, at[1], at[1])));

  inlay_ir_emit (b, IF, inlay_ir_is_positive (b, falloff));
  add_tap (node, input, radius, at, falloff);
  inlay_ir_emit (b, END_IF, 0);
  inlay_ir_emit (b, END_LOOP, 0);
  return load_with_slopes (b, SUM);
}

/* 0.2 y + 0.34 atanh (0.97 y), a fit to the inverse of a blurred straight edge. It ends at 0.91. */
static InlayIr
unblur (InlayBuilder *b, InlayIr blurred)
{
  const InlayIr y = inlay_ir_times (b, blurred, 0.97f);
  const InlayIr odds = inlay_ir_divide (b, inlay_ir_plus (b, y, 1), inlay_ir_complement (b, y));

  return inlay_ir_add (b, inlay_ir_times (b, blurred, 0.2f),
                       inlay_ir_times (b, inlay_ir_log (b, odds), 0.17f));
}

/* @fine, in radii, decides near the edge. As it runs out, @coarse may add to it, or take up to
 * @leeway from it: where the two nearly agree they see the same edge, and @coarse has the truer
 * slope. */
static InlayIr
combine (InlayBuilder *b, InlayIr fine, InlayIr coarse, InlayIr radius, InlayIr leeway)
{
  const InlayIr handover = eased (b, linear (b, inlay_ir_abs (b, fine), 2, -0.5f));
  const InlayIr depth = inlay_ir_multiply (b, fine, radius);
  const InlayIr more = inlay_ir_subtract (b, coarse, depth);
  const InlayIr onwards = inlay_ir_emit (b, SELECT, inlay_ir_is_positive (b, fine),
                                         inlay_ir_max (b, more, inlay_ir_negate (b, leeway)),
                                         inlay_ir_min (b, more, leeway));

  return inlay_ir_mad (b, onwards, handover, depth);
}

InlayIr
inlay_input_depth_in_mask (InlayLowering *node, guint input, InlayIr reach)
{
  InlayBuilder *b = node->builder;
  const InlayIr zero = inlay_ir_constant (b, 0);

  /* The space is lowered once, and what is first lowered in the loop would be lost at its end. */
  inlay_slot_lower (node, node->context.space, INLAY_DATA_SPACE);
  inlay_scratch_store (b, BLURS_LEFT, inlay_ir_constant (b, N_BLURS));
  inlay_scratch_store (b, RADIUS, inlay_ir_times (b, reach, 1 / TRUE_REACH));
  inlay_scratch_store (b, LEEWAY, zero);
  store_with_slopes (b, DEPTH, zero);
  inlay_ir_emit (b, LOOP, 0);
  inlay_ir_emit (b, WHILE, inlay_ir_is_positive (b, inlay_scratch_load (b, BLURS_LEFT)));

  const InlayIr radius = inlay_scratch_load (b, RADIUS);
  const InlayIr blurred = blur (node, input, radius);
  const InlayIr sees_edge =
      inlay_ir_emit (b, LESS, inlay_ir_abs (b, blurred), inlay_ir_constant (b, 0.9999f));
  const InlayIr left = inlay_ir_plus (b, inlay_scratch_load (b, BLURS_LEFT), -1);

  store_with_slopes (b, DEPTH,
                     combine (b, unblur (b, blurred), load_with_slopes (b, DEPTH), radius,
                              inlay_scratch_load (b, LEEWAY)));
  inlay_scratch_store (b, BLURS_LEFT, inlay_ir_emit (b, SELECT, sees_edge, left, zero));
  inlay_scratch_store (b, RADIUS, inlay_ir_times (b, radius, NARROWING));
  inlay_scratch_store (b, LEEWAY, inlay_ir_times (b, radius, AGREEMENT));
  inlay_ir_emit (b, END_LOOP, 0);
  return load_with_slopes (b, DEPTH);
}
