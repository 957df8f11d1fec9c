/* Each square cell holds at most one copy, and a sample looks at the nine cells around it. */
#include "nodes/pattern/pattern.h"
#include "nodes/space/derived.h"

/* From a cell's corner, the corner of a turned copy of this size stops short of the next but one.
 */
#define LARGEST 1.4
/* In copies: how far off a missing one is taken to be. */
#define FAR_AWAY 16

enum {
  COUNT = INLAY_PARENT_SPACE + 1,
  DENSITY,
  SIZE,
  STAMP,
  JITTER,
  SIZE_VARIATION,
  ROTATION_VARIATION,
  SEED
};
enum {
  SPACE,
  MASK,
  RANDOM
};

#define SHARE(name, label, help, section, number)                                                  \
  {                                                                                                \
    name, label, help, section, INLAY_DATA_FLOAT, .initial = { number }, .limits = { 0, 1 },       \
                                                  .usual = {                                       \
                                                    0,                                             \
                                                    1                                              \
                                                  }                                                \
  }
#define CHANCE N_ ("Chance")

static const InlayInput inputs[] = {
  INLAY_PARENT_SPACE_INPUT,
  [COUNT] = { "count", N_ ("Count"),
              N_ ("How many cells there are along the space’s shorter side."),
              .type = INLAY_DATA_FLOAT, .initial = { 6 }, .limits = { 0, 100000 },
              .usual = { 1, 32 } },
  [DENSITY] =
      SHARE ("density", N_ ("Density"), N_ ("The share of the cells that hold a copy."), NULL, 1),
  [SIZE] = { "size", N_ ("Size"), N_ ("The side of the largest copy, in cells."),
             .type = INLAY_DATA_FLOAT, .initial = { 0.7 }, .limits = { 0.001, LARGEST },
             .usual = { 0.05, LARGEST } },
  [STAMP] = { "stamp", N_ ("Stamp"),
              N_ ("The mask of what is drawn, so that copies can overlap. Empty: each is a square, "
                  "and where they meet, the nearer shows."),
              .type = INLAY_DATA_FLOAT, .flags = INLAY_INPUT_SLOT, .initial = { 1 },
              .usual = { 0, 1 } },
  [JITTER] = SHARE ("jitter", N_ ("Jitter"),
                    N_ ("0 keeps each copy in the middle of its cell; 1 puts it anywhere there."),
                    CHANCE, 1),
  [SIZE_VARIATION] = SHARE ("size_variation", N_ ("Size variation"),
                            N_ ("How much smaller a copy may be."), CHANCE, 0.4),
  [ROTATION_VARIATION] = { "rotation_variation", N_ ("Rotation variation"),
                           N_ ("How far a copy may turn, either way."), CHANCE, INLAY_DATA_FLOAT,
                           .initial = { 180 }, .limits = { 0, 180 }, .usual = { 0, 180 },
                           .unit = INLAY_UNIT_DEGREES },
  [SEED] = INLAY_SEED_INPUT (0),
};

static const InlayOutput outputs[] = {
  [SPACE] = { "space", N_ ("Space"), INLAY_DATA_SPACE },
  [MASK] = { "mask", N_ ("Mask"), INLAY_DATA_FLOAT },
  [RANDOM] = { "random", N_ ("Random"), INLAY_DATA_FLOAT },
};

typedef struct {
  InlayLowering node;
  /* The sample, in cells. */
  InlayPlanar at;
  InlayIr density;
  InlayIr size;
  InlayIr jitter;
  InlayIr size_variation;
  InlayIr rotation_variation;
  InlayIr seed;
} Scatter;

typedef struct {
  /* From its middle to the sample, in its own uv. */
  InlayPlanar away;
  InlayIr random;
  InlayIr stamp;
  /* The copy with the highest shows. */
  InlayIr rank;
} Copy;

static Scatter
lower_settings (InlayLowering node, const InlaySpace *space)
{
  InlayBuilder *b = node.builder;
  const InlayPlanar count = inlay_planar_scale (b, inlay_planar_from_aspect (b, space->aspect),
                                                inlay_input_float (&node, COUNT));
  Scatter self = { node, .at = inlay_planar_each (b, inlay_ir_multiply, inlay_space_get_uv (space),
                                                  count) };

  self.density = saturated (b, inlay_input_float (&node, DENSITY));
  self.size = inlay_ir_clamp (b, inlay_input_float (&node, SIZE), 0.001f, (float) LARGEST);
  self.jitter = saturated (b, inlay_input_float (&node, JITTER));
  self.size_variation = inlay_ir_clamp (b, inlay_input_float (&node, SIZE_VARIATION), 0, 0.99f);
  self.rotation_variation = inlay_input_float (&node, ROTATION_VARIATION);
  self.seed = inlay_input_float (&node, SEED);
  return self;
}

static InlayPlanar
get_uv (InlayBuilder *b, const Copy *copy)
{
  return (InlayPlanar){ inlay_ir_plus (b, copy->away.x, 0.5f),
                        inlay_ir_plus (b, copy->away.y, 0.5f) };
}

/* Without a stamp, the nearest copy wins. With one, the most solid does, and then the luckiest. */
static void
rank_copy (const Scatter *self, Copy *copy)
{
  InlayBuilder *b = self->node.builder;
  const InlayIr distance =
      inlay_ir_max (b, inlay_ir_abs (b, copy->away.x), inlay_ir_abs (b, copy->away.y));

  copy->stamp = inlay_ir_constant (b, 1);
  copy->rank = inlay_ir_negate (b, distance);
  if (inlay_input_is_empty (&self->node, STAMP))
    return;

  const InlayPlanar uv = get_uv (b, copy);
  InlaySpace space = inlay_term_space (b, uv.x, uv.y).space;

  space.repeats = inlay_ir_constant (b, 1);

  InlayLowering inside = inlay_context_in_space (&self->node, space);
  const InlayIr within = inlay_ir_emit (b, LESS_EQUAL, distance, inlay_ir_constant (b, 0.5f));

  copy->stamp = saturated (b, inlay_input_float (&inside, STAMP));
  copy->rank = inlay_ir_emit (
      b, SELECT, within, inlay_ir_multiply (b, copy->stamp, linear (b, copy->random, 0.01f, 1)),
      copy->rank);
}

static Copy
lower_copy (const Scatter *self, InlayPlanar cell)
{
  InlayBuilder *b = self->node.builder;
  InlayIr chance[6];

  for (guint i = 0; i < G_N_ELEMENTS (chance); i++) {
    const InlayIr3 key = { { cell.x, cell.y, inlay_ir_constant (b, i < 3 ? 0 : 1) } };

    chance[i] = inlay_ir_cell_random (b, key, self->seed, 1 + i % 3);
  }

  const InlayPlanar stray = { inlay_ir_plus (b, chance[0], -0.5f),
                              inlay_ir_plus (b, chance[1], -0.5f) };
  const InlayPlanar from_middle = {
    inlay_ir_plus (b, inlay_ir_subtract (b, self->at.x, cell.x), -0.5f),
    inlay_ir_plus (b, inlay_ir_subtract (b, self->at.y, cell.y), -0.5f)
  };
  const InlayPlanar away = inlay_planar_each (b, inlay_ir_subtract, from_middle,
                                              inlay_planar_scale (b, stray, self->jitter));
  const InlayIr degrees =
      inlay_ir_multiply (b, linear (b, chance[2], 2, -1), self->rotation_variation);
  const InlayIr size = inlay_ir_multiply (
      b, self->size,
      inlay_ir_complement (b, inlay_ir_multiply (b, chance[3], self->size_variation)));
  const InlayPlanar axis =
      inlay_planar_scale (b, inlay_planar_direction (b, degrees),
                          inlay_ir_emit (b, DIVIDE, inlay_ir_constant (b, 1), size));
  Copy copy = { inlay_planar_along (b, away, axis), .random = chance[4] };

  /* A missing copy keeps its slopes, so that what is drawn in it is still filtered. */
  copy.away.x =
      inlay_ir_emit (b, SELECT, inlay_ir_emit (b, LESS, chance[5], self->density), copy.away.x,
                     inlay_ir_plus (b, inlay_ir_abs (b, copy.away.x), FAR_AWAY));
  rank_copy (self, &copy);
  return copy;
}

static Copy
find_top_copy (const Scatter *self)
{
  InlayBuilder *b = self->node.builder;
  const InlayPlanar home = { inlay_ir_floor (b, self->at.x), inlay_ir_floor (b, self->at.y) };
  Copy top = lower_copy (self, home);

  for (int row = -1; row <= 1; row++) {
    for (int column = -1; column <= 1; column++) {
      if (row == 0 && column == 0)
        continue;

      const Copy copy = lower_copy (self, (InlayPlanar){ inlay_ir_plus (b, home.x, (float) column),
                                                         inlay_ir_plus (b, home.y, (float) row) });
      const InlayIr wins = inlay_ir_emit (b, LESS, top.rank, copy.rank);

      top.away = inlay_planar_select (b, wins, copy.away, top.away);
      top.random = inlay_ir_emit (b, SELECT, wins, copy.random, top.random);
      top.stamp = inlay_ir_emit (b, SELECT, wins, copy.stamp, top.stamp);
      top.rank = inlay_ir_max (b, top.rank, copy.rank);
    }
  }
  return top;
}

/* The share of the surface that the copies cover, if they do not overlap. */
static InlayIr
mean_coverage (const Scatter *self)
{
  InlayBuilder *b = self->node.builder;
  /* The mean square of 1 - v · x, for x from 0 to 1, is 1 - v + v² / 3. */
  const InlayIr v = self->size_variation;
  const InlayIr area =
      inlay_ir_multiply (b, squared (b, self->size),
                         scaled_plus (b, squared (b, v), 1.0f / 3, inlay_ir_complement (b, v)));

  return at_most (b, inlay_ir_multiply (b, area, self->density), 1);
}

/* @width is the sample's, in cells. */
static InlayIr
lower_coverage (const Scatter *self, const Copy *copy, InlayIr width)
{
  InlayBuilder *b = self->node.builder;
  const InlayIr half = inlay_ir_constant (b, 0.5f);
  const InlayIr across =
      inlay_filter_line (b, copy->away.x, half, inlay_filter_width (b, copy->away.x));
  const InlayIr up =
      inlay_filter_line (b, copy->away.y, half, inlay_filter_width (b, copy->away.y));

  return inlay_filter_fade (b, inlay_ir_multiply (b, across, up), mean_coverage (self),
                            inlay_ir_divide (b, width, self->size));
}

static void
lower (InlayLowering *visit, guint output, InlayTerm *result)
{
  InlayBuilder *b = visit->builder;
  InlayLowering node = inlay_space_step_outside (visit);
  InlaySpace space = inlay_input (&node, INLAY_PARENT_SPACE).space;
  const Scatter self = lower_settings (node, &space);
  const Copy top = find_top_copy (&self);
  const InlayIr width = inlay_place_new_flat (b, self.at.x, self.at.y).width;

  space.coverage = inlay_ir_multiply (b, space.coverage, lower_coverage (&self, &top, width));
  space.share = inlay_ir_multiply (b, space.share, mean_coverage (&self));
  space.aspect = space.repeats = inlay_ir_constant (b, 1);

  if (output == SPACE)
    *result = inlay_space_with_uv (space, get_uv (b, &top));
  else if (output == MASK)
    *result = inlay_term_float (inlay_ir_multiply (b, space.coverage, top.stamp));
  else
    *result = inlay_term_float (inlay_filter_fade_random (&node, top.random, width));
}

const InlayNodeType inlay_scatter_node = {
  .name = "scatter",
  .label = N_ ("Scatter"),
  .help = N_ ("Strews copies of whatever is drawn in a space, each with a random number from 0 to "
              "1. Give it to a decal or to Place, which leave the ground between them bare."),
  .keywords = N_ ("random spray splatter confetti bombing"),
  .family = INLAY_FAMILY_SPACE,
  INLAY_INPUTS (inputs),
  INLAY_OUTPUTS (outputs),
  .lower = lower,
};
