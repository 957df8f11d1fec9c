/* Shapes that are made from other shapes. */
#include "nodes/shape/shape.h"

/* A sample that letters cover less of than about this is beside them. */
#define FAINTEST_INK 0.02f

/* Whether there is text in it, whose distance cannot be trusted once its strokes are too thin to
 * see. It then has a mean but no period: the mean is that of the ground near the sample, the
 * perimeter is the length of edge in a unit of area there, and the blur goes by the strokes. */
static gboolean
is_lettered (const InlayShape *shape)
{
  return shape->mean != INLAY_IR_NONE && shape->period == INLAY_IR_NONE;
}

/* An edge that has moved by @amount is that much clearer of the next. */
static void
unblur_letters (InlayBuilder *b, InlayShape *shape, InlayIr amount)
{
  const InlayIr grown =
      inlay_ir_mad (b, inlay_ir_abs (b, amount), inlay_ir_constant (b, 2), shape->thickness);

  shape->blur = inlay_ir_multiply (b, shape->blur, inlay_ir_divide (b, shape->thickness, grown));
}

/* The share of the surface that a shape gains when its edge moves out by @amount (Steiner's
 * formula). */
static InlayIr
gained_share (InlayBuilder *b, const InlayShape *shape, InlayIr amount)
{
  if (is_lettered (shape))
    return inlay_ir_multiply (b, shape->perimeter, amount);

  const InlayIr midway =
      inlay_ir_mad (b, amount, inlay_ir_constant (b, (float) G_PI), shape->perimeter);
  const InlayIr area = inlay_ir_multiply (
      b, inlay_ir_max (b, midway, inlay_ir_times (b, shape->perimeter, 0.5f)), amount);

  return inlay_ir_divide (b, area, inlay_ir_multiply (b, shape->period, shape->period));
}

static InlayShape
refill (InlayBuilder *b, InlayShape shape)
{
  inlay_shape_fill (b, &shape);
  return shape;
}

enum {
  A,
  B,
  OPERATION,
  SMOOTHING
};
enum {
  UNION,
  INTERSECTION,
  DIFFERENCE
};

static const char *const operations[] = {
  [UNION] = "union", [INTERSECTION] = "intersection", [DIFFERENCE] = "difference", NULL
};

static const InlayInput combine_inputs[] = {
  [A] = INLAY_SHAPE_INPUT ("a", N_ ("A"), N_ ("The first shape.")),
  [B] = INLAY_SHAPE_INPUT ("b", N_ ("B"), N_ ("The second shape.")),
  [OPERATION] = { "operation", N_ ("Operation"),
                  N_ ("Keeps what is in either, what is in both, or A without B."),
                  .type = INLAY_DATA_CHOICE, .choices = operations },
  [SMOOTHING] = INLAY_SHAPE_LENGTH ("smoothing", N_ ("Smoothing"),
                                    N_ ("Edges that come this close flow into each other."), 0),
};

/* The lesser of two numbers, joined by a parabola where they differ by less than @smoothing. */
static InlayIr
smooth_min (InlayBuilder *b, InlayIr x, InlayIr y, InlayIr smoothing, InlayIr *share_of_y)
{
  const InlayIr gap = inlay_ir_abs (b, inlay_ir_subtract (b, y, x));
  const InlayIr overlap =
      inlay_ir_max (b, inlay_ir_constant (b, 0), inlay_ir_subtract (b, smoothing, gap));
  const InlayIr share = inlay_ir_times (b, inlay_ir_divide (b, overlap, smoothing), 0.5f);

  *share_of_y = inlay_ir_emit (b, SELECT, inlay_ir_emit (b, LESS_EQUAL, x, y), share,
                               inlay_ir_complement (b, share));
  return inlay_ir_mad (b, share, inlay_ir_times (b, overlap, -0.5f), inlay_ir_min (b, x, y));
}

/* An estimate of the result's mask that needs no distance. */
static InlayIr
combine_masks (InlayBuilder *b, guint operation, InlayIr first, InlayIr second)
{
  if (operation == UNION)
    return inlay_ir_max (b, first, second);
  if (operation == INTERSECTION)
    return inlay_ir_multiply (b, first, second);
  return inlay_ir_clamp (b, inlay_ir_subtract (b, first, second), 0, 1);
}

/* Gives @result the edges of any text in @part, as far as @shown says that they are left. Away from
 * the letters it stays sharp, since the other shape's distance is true. */
static void
keep_letters (InlayBuilder *b, InlayShape *result, const InlayShape *part, InlayIr shown)
{
  if (!is_lettered (part))
    return;

  const InlayIr edges = inlay_ir_multiply (b, part->perimeter, shown);
  const InlayIr ink = inlay_ir_multiply (b, edges, part->thickness);
  const InlayIr nearness = inlay_ir_clamp (b, inlay_ir_times (b, ink, 1 / FAINTEST_INK), 0, 1);

  result->perimeter = inlay_ir_add (b, result->perimeter, edges);
  result->blur = inlay_ir_max (b, result->blur, inlay_ir_multiply (b, part->blur, nearness));
}

static void
lower_combine (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const InlayShape first = inlay_input (node, A).shape;
  const InlayShape second = inlay_input (node, B).shape;
  const InlayIr smoothing = inlay_shape_input_length (node, SMOOTHING);
  const guint operation = inlay_input_setting (node, OPERATION);
  /* What is outside an intersection is the union of what is outside each. */
  const float sign = operation == UNION ? 1 : -1;
  const InlayIr x = inlay_ir_times (b, first.distance, sign);
  const InlayIr y = inlay_ir_times (b, second.distance, operation == INTERSECTION ? -1 : 1);
  InlayShape shape = first;
  InlayIr share;

  shape.distance = inlay_ir_times (b, smooth_min (b, x, y, smoothing, &share), sign);
  shape.metre = inlay_ir_without_slope (b, inlay_ir_mix (b, first.metre, second.metre, share));
  if (operation == UNION) {
    shape.thickness = inlay_ir_mix (b, first.thickness, second.thickness, share);
    shape.length = inlay_ir_mix (b, first.length, second.length, share);
  } else if (operation == INTERSECTION) {
    shape.thickness = inlay_ir_min (b, first.thickness, second.thickness);
    shape.length = inlay_ir_min (b, first.length, second.length);
  }
  shape.mean = INLAY_IR_NONE;
  if (is_lettered (&first) || is_lettered (&second)) {
    shape.period = INLAY_IR_NONE;
    shape.mean = combine_masks (b, operation, first.mask, second.mask);
    shape.perimeter = shape.blur = inlay_ir_constant (b, 0);
    keep_letters (b, &shape, &first,
                  operation == INTERSECTION ? second.mask : inlay_ir_complement (b, second.mask));
    keep_letters (b, &shape, &second,
                  operation == UNION ? inlay_ir_complement (b, first.mask) : first.mask);
  }
  shape = refill (b, shape);

  /* A thin cut, or a thin remnant, has two edges in one sample. */
  if (operation == DIFFERENCE)
    shape.mask = inlay_ir_emit (b, SELECT, inlay_ir_is_positive (b, smoothing), shape.mask,
                                combine_masks (b, operation, first.mask, second.mask));
  *result = inlay_shape_get_output (shape, output);
}

const InlayNodeType inlay_shape_combine_node = {
  .name = "shape_combine",
  .label = N_ ("Combine Shapes"),
  .help = N_ ("Joins two shapes, keeps their overlap, or cuts one out of the other."),
  .keywords = N_ ("union intersection difference subtract boolean merge"),
  INLAY_SHAPE_NODE,
  INLAY_INPUTS (combine_inputs),
  .lower = lower_combine,
};

enum {
  SHAPE,
  AMOUNT,
  SIDE
};
enum {
  CENTER,
  INSIDE,
  OUTSIDE
};

static const char *const sides[] = {
  [CENTER] = "center", [INSIDE] = "inside", [OUTSIDE] = "outside", NULL
};

static const InlayInput outline_inputs[] = {
  [SHAPE] = INLAY_SHAPE_INPUT ("shape", N_ ("Shape"), N_ ("The shape to draw around.")),
  [AMOUNT] = INLAY_SHAPE_LENGTH ("width", N_ ("Width"), N_ ("How thick the stroke is."), 0.04),
  [SIDE] = { "side", N_ ("Side"),
             N_ ("Whether the stroke lies on the edge, within it or around it."),
             .type = INLAY_DATA_CHOICE, .choices = sides },
};

static void
lower_outline (InlayLowering *node, guint output, InlayTerm *result)
{
  static const float shifts[] = { [CENTER] = 0, [INSIDE] = 0.5f, [OUTSIDE] = -0.5f };
  InlayBuilder *b = node->builder;
  InlayShape shape = inlay_input (node, SHAPE).shape;
  const InlayIr width = inlay_shape_input_length (node, AMOUNT);
  const float shift = shifts[inlay_input_setting (node, SIDE)];
  const InlayIr off_middle = inlay_ir_mad (b, width, inlay_ir_constant (b, shift), shape.distance);

  shape.distance =
      inlay_ir_mad (b, width, inlay_ir_constant (b, -0.5f), inlay_ir_abs (b, off_middle));
  if (shape.mean != INLAY_IR_NONE) {
    const InlayIr outer = gained_share (b, &shape, inlay_ir_times (b, width, 0.5f - shift));
    const InlayIr inner = gained_share (b, &shape, inlay_ir_times (b, width, -0.5f - shift));

    shape.mean = inlay_ir_clamp (
        b, inlay_ir_add (b, outer, inlay_ir_min (b, inlay_ir_negate (b, inner), shape.mean)), 0, 1);
    shape.perimeter = inlay_ir_times (b, shape.perimeter, 2);
  }
  if (is_lettered (&shape))
    unblur_letters (b, &shape, inlay_ir_times (b, width, 0.5f + ABS (shift)));
  shape.thickness = width;
  /* It runs about three times as far as the shape is long. */
  shape.length = inlay_ir_mad (b, shape.length, inlay_ir_constant (b, 3), width);
  *result = inlay_shape_get_output (refill (b, shape), output);
}

const InlayNodeType inlay_shape_outline_node = {
  .name = "shape_outline",
  .label = N_ ("Outline Shape"),
  .help = N_ ("A stroke along the edge of a shape."),
  .keywords = N_ ("border stroke frame contour"),
  INLAY_SHAPE_NODE,
  INLAY_INPUTS (outline_inputs),
  .lower = lower_outline,
};

static const InlayInput round_inputs[] = {
  [SHAPE] = INLAY_SHAPE_INPUT ("shape", N_ ("Shape"), N_ ("The shape to grow.")),
  [AMOUNT] = { "amount", N_ ("Amount"),
               N_ ("How far the edge moves out. Negative shrinks it, and a noise makes it ragged."),
               .type = INLAY_DATA_FLOAT, .initial = { 0.04 }, .limits = { -100, 100 },
               .usual = { -0.2, 0.2 } },
};

static void
lower_round (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  InlayShape shape = inlay_input (node, SHAPE).shape;
  const InlayIr zero = inlay_ir_constant (b, 0);
  const InlayIr amount = inlay_input_float (node, AMOUNT);
  const InlayIr both_sides = inlay_ir_times (b, amount, 2);

  shape.distance = inlay_ir_subtract (b, shape.distance, amount);
  if (shape.mean != INLAY_IR_NONE)
    shape.mean =
        inlay_ir_clamp (b, inlay_ir_add (b, shape.mean, gained_share (b, &shape, amount)), 0, 1);
  if (is_lettered (&shape))
    unblur_letters (b, &shape, amount);
  else if (shape.mean != INLAY_IR_NONE)
    shape.perimeter = inlay_ir_max (
        b, inlay_ir_mad (b, both_sides, inlay_ir_constant (b, (float) G_PI), shape.perimeter),
        zero);
  shape.thickness = inlay_ir_max (b, inlay_ir_add (b, shape.thickness, both_sides), zero);
  shape.length = inlay_ir_max (b, inlay_ir_add (b, shape.length, both_sides), zero);
  *result = inlay_shape_get_output (refill (b, shape), output);
}

const InlayNodeType inlay_shape_round_node = {
  .name = "shape_round",
  .label = N_ ("Round Shape"),
  .help = N_ ("Grows a shape, which rounds its outer corners, or shrinks it."),
  .keywords = N_ ("grow shrink offset inset dilate erode"),
  INLAY_SHAPE_NODE,
  INLAY_INPUTS (round_inputs),
  .lower = lower_round,
};

static const InlayInput from_distance_inputs[] = {
  { "distance", N_ ("Distance"), N_ ("Negative inside the shape, and 0 on its edge."),
    .type = INLAY_DATA_FLOAT, .initial = { 1 }, .usual = { -1, 1 } },
};

static void
lower_from_distance (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  InlayShape shape = inlay_term_empty_shape (b).shape;

  shape.distance = inlay_input_float (node, 0);
  shape.metre = inlay_steepness (b, shape.distance, inlay_ir_constant (b, 0));
  shape.thickness = shape.length = inlay_ir_constant (b, 1000);
  *result = inlay_shape_get_output (refill (b, shape), output);
}

const InlayNodeType inlay_shape_from_distance_node = {
  .name = "shape_from_distance",
  .label = N_ ("Shape from Distance"),
  .help =
      N_ ("Makes a shape of wherever a number is negative: a text’s distance, say, or a formula."),
  .keywords = N_ ("sdf field fill threshold"),
  INLAY_SHAPE_NODE,
  INLAY_INPUTS (from_distance_inputs),
  .lower = lower_from_distance,
};
