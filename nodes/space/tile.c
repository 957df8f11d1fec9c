#include "nodes/pattern/pattern.h"
#include "nodes/space/derived.h"

enum {
  COUNT = INLAY_PARENT_SPACE + 1,
  ROW_OFFSET,
  GAP,
  SEED
};
enum {
  SPACE,
  MASK,
  CELL,
  RANDOM
};

static const InlayInput inputs[] = {
  INLAY_PARENT_SPACE_INPUT,
  [COUNT] = { "count", N_ ("Count"), N_ ("How many columns and rows there are."),
              .type = INLAY_DATA_VECTOR2, .initial = { 4, 4 }, .limits = { 0, 100000 },
              .usual = { 1, 32 } },
  [ROW_OFFSET] = { "row_offset", N_ ("Row offset"),
                   N_ ("How far each row lies to the right of the one below, in tiles. 0.5 lays "
                       "bricks."),
                   .type = INLAY_DATA_FLOAT, .usual = { 0, 1 } },
  [GAP] = { "gap", N_ ("Gap"), N_ ("The share of each column and row that is left uncovered."),
            .type = INLAY_DATA_VECTOR2, .limits = { 0, 0.99 }, .usual = { 0, 0.5 } },
  [SEED] = INLAY_SEED_INPUT (0),
};

static const InlayOutput outputs[] = {
  [SPACE] = { "space", N_ ("Space"), INLAY_DATA_SPACE },
  [MASK] = { "mask", N_ ("Mask"), INLAY_DATA_FLOAT },
  [CELL] = { "cell", N_ ("Cell"), INLAY_DATA_VECTOR2 },
  [RANDOM] = { "random", N_ ("Random"), INLAY_DATA_FLOAT },
};

/* Returns the coordinate within a tile, and takes the gaps out of @coverage. */
static InlayIr
divide_axis (InlayBuilder *b, InlayIr x, InlayIr filled, InlayIr *coverage)
{
  const InlayIr margin = inlay_ir_times (b, inlay_ir_complement (b, filled), 0.5f);
  const InlayIr covered =
      inlay_filter_pulses (b, inlay_ir_subtract (b, x, margin), filled, inlay_filter_width (b, x));
  const InlayIr has_gaps = inlay_ir_is_positive (b, margin);

  *coverage = inlay_ir_multiply (
      b, *coverage, inlay_ir_emit (b, SELECT, has_gaps, covered, inlay_ir_constant (b, 1)));
  return inlay_ir_divide (b, inlay_ir_subtract (b, inlay_ir_fraction (b, x), margin), filled);
}

static void
lower (InlayLowering *visit, guint output, InlayTerm *result)
{
  InlayBuilder *b = visit->builder;
  InlayLowering node = inlay_space_step_outside (visit);
  InlaySpace space = inlay_input (&node, INLAY_PARENT_SPACE).space;
  const InlayPlanar count = inlay_planar_from (inlay_input_numbers (&node, COUNT));
  const InlayIr3 gap = inlay_ir3_clamp (b, inlay_input_numbers (&node, GAP), 0, 0.99f);
  const InlayPlanar filled = { inlay_ir_complement (b, gap.at[0]),
                               inlay_ir_complement (b, gap.at[1]) };
  InlayPlanar at = inlay_planar_each (b, inlay_ir_multiply, inlay_space_get_uv (&space), count);
  const InlayIr row = inlay_ir_floor (b, at.y);

  at.x = inlay_ir_mad (b, row, inlay_ir_negate (b, inlay_input_float (&node, ROW_OFFSET)), at.x);

  const InlayIr3 cell = { { inlay_ir_floor (b, at.x), row, inlay_ir_constant (b, 0) } };
  const InlayPlanar size = inlay_planar_each (b, inlay_ir_divide, filled, count);

  space.u = divide_axis (b, at.x, filled.x, &space.coverage);
  space.v = divide_axis (b, at.y, filled.y, &space.coverage);
  space.aspect = inlay_ir_multiply (b, space.aspect, inlay_ir_divide (b, size.x, size.y));
  space.share = inlay_ir_multiply (b, space.share, inlay_ir_multiply (b, filled.x, filled.y));
  space.repeats = inlay_ir_constant (b, 1);

  if (output == SPACE)
    *result = (InlayTerm){ INLAY_DATA_SPACE, .space = space };
  else if (output == MASK)
    *result = inlay_term_float (space.coverage);
  else if (output == CELL)
    *result = inlay_term_numbers (INLAY_DATA_VECTOR2, cell);
  else
    *result = inlay_term_float (inlay_filter_fade_random (
        &node, inlay_ir_cell_random (b, cell, inlay_input_float (&node, SEED), 0),
        inlay_place_new_flat (b, at.x, at.y).width));
}

const InlayNodeType inlay_tile_node = {
  .name = "tile",
  .label = N_ ("Tile"),
  .help = N_ ("Repeats whatever is drawn in a space, in rows and columns. Each tile has its cell’s "
              "numbers and a random one from 0 to 1."),
  .keywords = N_ ("repeat array grid rows"),
  .family = INLAY_FAMILY_SPACE,
  INLAY_INPUTS (inputs),
  INLAY_OUTPUTS (outputs),
  .lower = lower,
};
