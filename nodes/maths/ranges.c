/* Blending between, limiting and choosing among numbers. */
#include "core/compile/nearby.h"
#include "core/compile/sharp.h"
#include "core/compile/unseen.h"
#include "nodes/maths/numeric.h"
#include "nodes/pattern/filter.h"

static const InlayInput mix_inputs[] = {
  INLAY_OPERAND ("a", N_ ("A"), 0),
  INLAY_OPERAND ("b", N_ ("B"), 1),
  { "t", N_ ("Amount"),
    N_ ("0 gives A and 1 gives B. It is not clamped, and a colour counts as its luminance."),
    .type = INLAY_DATA_FLOAT, .initial = { 0.5 }, .usual = { 0, 1 } },
};

static InlayIr
mix_component (InlayLowering *node, const InlayIr *x)
{
  return inlay_ir_cover (node->builder, x[0], x[1], x[2]);
}

INLAY_NUMERIC_NODE (mix, mix_component, .label = N_ ("Mix"), .help = N_ ("Blends from A to B."),
                    .keywords = N_ ("lerp blend interpolate switch select"),
                    INLAY_INPUTS (mix_inputs));

static const InlayInput clamp_inputs[] = {
  INLAY_OPERAND ("x", N_ ("X"), 0),
  INLAY_NUMERIC_INPUT ("low", N_ ("Low"), N_ ("The least that comes out."), 0),
  INLAY_NUMERIC_INPUT ("high", N_ ("High"), N_ ("The most that comes out. It wins over Low."), 1),
};

static InlayIr
clamp_component (InlayLowering *node, const InlayIr *x)
{
  return inlay_ir_min (node->builder, inlay_ir_max (node->builder, x[0], x[1]), x[2]);
}

INLAY_NUMERIC_NODE (clamp, clamp_component, .label = N_ ("Clamp"),
                    .help = N_ ("Keeps X between two limits."), .keywords = N_ ("limit saturate"),
                    INLAY_INPUTS (clamp_inputs));

enum {
  REMAP_CLAMP = 5
};

static const InlayInput remap_inputs[] = {
  INLAY_OPERAND ("x", N_ ("X"), 0),
  INLAY_NUMERIC_INPUT ("from_low", N_ ("From low"), N_ ("The X that gives To low."), 0),
  INLAY_NUMERIC_INPUT ("from_high", N_ ("From high"), N_ ("The X that gives To high."), 1),
  INLAY_NUMERIC_INPUT ("to_low", N_ ("To low"), N_ ("One end of the new range."), 0),
  INLAY_NUMERIC_INPUT ("to_high", N_ ("To high"), N_ ("Its other end, which may be the lower."), 1),
  [REMAP_CLAMP] = { "clamp", N_ ("Clamp"), N_ ("Keeps the result within the new range."),
                    .type = INLAY_DATA_BOOLEAN, .initial = { 1 } },
};

/* @limits are the low one and the high one. */
static InlayIr
find_share (const InlayLowering *node, InlayIr x, const InlayIr *limits)
{
  InlayBuilder *b = node->builder;
  const InlayIr past = inlay_ir_subtract (b, x, limits[0]);
  const InlayIr t = inlay_ir_divide (b, past, inlay_ir_subtract (b, limits[1], limits[0]));

  return inlay_input_setting (node, REMAP_CLAMP) ? inlay_ir_clamp (b, t, 0, 1) : t;
}

static InlayIr
remap_component (InlayLowering *node, const InlayIr *x)
{
  InlayBuilder *b = node->builder;
  const InlayIr t = inlay_input_setting (node, REMAP_CLAMP)
                        ? inlay_lowering_threshold (node, find_share, x[0], &x[1])
                        : find_share (node, x[0], &x[1]);

  return inlay_ir_mix (b, x[3], x[4], t);
}

INLAY_NUMERIC_NODE (remap, remap_component, .label = N_ ("Remap"),
                    .help = N_ ("Takes X from one range to another, in a straight line."),
                    .keywords = N_ ("map range fit scale"), INLAY_INPUTS (remap_inputs));

enum {
  ROUND_MODE = 2
};
enum {
  NEAREST,
  DOWN,
  UP
};

static const char *const round_modes[] = {
  [NEAREST] = "nearest", [DOWN] = "down", [UP] = "up", NULL
};

static const InlayInput round_inputs[] = {
  INLAY_OPERAND ("x", N_ ("X"), 0),
  INLAY_NUMERIC_INPUT ("step", N_ ("Step"), N_ ("The distance between results."), 1),
  [ROUND_MODE] = { "mode", N_ ("Mode"), N_ ("Which neighbouring step to take."),
                   .type = INLAY_DATA_CHOICE, .choices = round_modes },
};

static InlayIr
round_component (InlayLowering *node, const InlayIr *x)
{
  InlayBuilder *b = node->builder;
  const guint mode = inlay_input_setting (node, ROUND_MODE);
  const InlayIr steps = inlay_ir_exact_divide (b, x[0], x[1]);

  if (mode == UP)
    return inlay_ir_multiply (b, inlay_ir_floor (b, inlay_ir_negate (b, steps)),
                              inlay_ir_negate (b, x[1]));
  return inlay_ir_multiply (
      b, inlay_ir_floor (b, inlay_ir_plus (b, steps, mode == NEAREST ? 0.5f : 0)), x[1]);
}

INLAY_NUMERIC_NODE (round, round_component, .label = N_ ("Round"),
                    .help = N_ ("Rounds X to a whole number of steps."),
                    .keywords = N_ ("floor ceiling quantise posterise snap"),
                    INLAY_INPUTS (round_inputs));

enum {
  COMPARE_OPERATION = 3
};

enum {
  GREATER,
  LESS,
  NOT_EQUAL,
  N_TESTS
};

/* Those tests, and then their opposites. */
static const char *const comparisons[] = {
  "greater", "less", "not_equal", "less_or_equal", "greater_or_equal", "equal", NULL
};

static const InlayInput compare_inputs[] = {
  INLAY_OPERAND ("a", N_ ("A"), 0),
  INLAY_OPERAND ("b", N_ ("B"), 0.5),
  { "tolerance", N_ ("Tolerance"), N_ ("Numbers this near count as equal."),
    .type = INLAY_DATA_FLOAT, .limits = { 0, G_MAXFLOAT }, .usual = { 0, 0.1 } },
  [COMPARE_OPERATION] = { "operation", N_ ("Operation"), N_ ("What A must be, beside B."),
                          .type = INLAY_DATA_CHOICE, .choices = comparisons },
};

static InlayIr
exceeds (const InlayLowering *node, InlayIr x, InlayIr limit)
{
  InlayBuilder *b = node->builder;
  const InlayIr within =
      inlay_lowering_step_unseen (node, inlay_ir_subtract (b, limit, x), INLAY_IR_ZERO);

  if (within != INLAY_IR_NONE)
    return inlay_ir_complement (b, within);

  const InlayIr excess = inlay_ir_subtract (b, x, limit);
  const InlayIr blur = inlay_threshold_get_blur (node, excess);
  const InlayIr hard = inlay_ir_from_boolean (b, inlay_ir_emit (b, LESS, limit, x));

  if (blur == INLAY_IR_NONE)
    return hard;
  return inlay_ir_emit (b, SELECT, inlay_ir_is_positive (b, blur),
                        inlay_filter_step (b, excess, blur), hard);
}

static InlayIr
judge (const InlayLowering *node, InlayIr excess, const InlayIr *tolerance)
{
  InlayBuilder *b = node->builder;
  const guint operation = inlay_input_setting (node, COMPARE_OPERATION);
  const guint test = operation % N_TESTS;
  InlayIr truth = exceeds (node, test == LESS ? inlay_ir_negate (b, excess) : excess, *tolerance);

  if (test == NOT_EQUAL)
    truth = at_most (
        b, inlay_ir_add (b, truth, exceeds (node, inlay_ir_negate (b, excess), *tolerance)), 1);
  return operation < N_TESTS ? truth : inlay_ir_complement (b, truth);
}

static InlayIr
compare_component (InlayLowering *node, const InlayIr *x)
{
  return inlay_lowering_threshold (node, judge, inlay_ir_subtract (node->builder, x[0], x[1]),
                                   &x[2]);
}

INLAY_NUMERIC_NODE (
    compare, compare_component, .label = N_ ("Compare"),
    .help =
        N_ ("1 where the comparison of A with B holds, else 0. For a soft edge, use Smooth Step."),
    .keywords = N_ ("less greater equal threshold step if"), INLAY_INPUTS (compare_inputs));

static const InlayInput value_inputs[] = { INLAY_OPERAND ("value", N_ ("Value"), 0) };

static InlayIr
value_component (InlayLowering *node, const InlayIr *x)
{
  return x[0];
}

INLAY_NUMERIC_NODE (value, value_component, .label = N_ ("Value"),
                    .help = N_ ("One number, vector or colour, for several inputs to share."),
                    .keywords = N_ ("constant number colour vector rgb reroute"),
                    INLAY_INPUTS (value_inputs));
