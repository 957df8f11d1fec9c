#include "nodes/shape/shape.h"

#include "nodes/pattern/filter.h"

/* A narrower sample is a point. */
#define LEAST_WIDTH 1e-9f
/* In periods. A wider sample would take in the next copy, which the distance knows nothing of. */
#define WIDEST_SAMPLE 0.35f

enum {
  MASK,
  DISTANCE
};

const InlayOutput inlay_shape_outputs[] = {
  [MASK] = { "mask", N_ ("Mask"), INLAY_DATA_SHAPE },
  [DISTANCE] = { "distance", N_ ("Distance"), INLAY_DATA_FLOAT },
};

InlayTerm
inlay_shape_get_output (InlayShape shape, guint output)
{
  return output == MASK ? (InlayTerm){ INLAY_DATA_SHAPE, .shape = shape }
                        : inlay_term_float (shape.distance);
}

InlayIr
inlay_shape_input_length (InlayLowering *node, guint input)
{
  return inlay_ir_clamp (node->builder, inlay_input_float (node, input), 0, 1000);
}

InlaySheet
inlay_sheet_new (InlayLowering *node, guint uv)
{
  InlayBuilder *b = node->builder;
  const InlayPlanar at = inlay_planar_from (inlay_input_numbers (node, uv));
  const InlayTerm term = inlay_input_is_empty (node, uv)
                             ? inlay_slot_lower (node, node->context.space, INLAY_DATA_SPACE)
                             : inlay_term_space (b, at.x, at.y);
  const InlayPlanar size = inlay_planar_from_aspect (b, term.space.aspect);

  return (InlaySheet){ size, inlay_planar_each (b, inlay_ir_multiply, at, size),
                       term.space.repeats };
}

InlayPlanar
inlay_sheet_find (InlayLowering *node, const InlaySheet *sheet, guint input)
{
  return inlay_planar_each (node->builder, inlay_ir_multiply,
                            inlay_planar_from (inlay_input_numbers (node, input)), sheet->size);
}

InlayTerm
inlay_sheet_draw (InlayBuilder *b, const InlaySheet *sheet, InlayFigure figure, guint output)
{
  InlayShape shape = { .distance = figure.distance,
                       .thickness = figure.thickness,
                       .length = figure.length,
                       .period = INLAY_IR_NONE,
                       .mean = INLAY_IR_NONE };

  shape.metre = inlay_steepness (b, figure.distance,
                                 inlay_steepness (b, sheet->at.x, inlay_ir_constant (b, 0)));
  if (sheet->repeats != INLAY_IR_NONE) {
    const InlayIr room =
        inlay_ir_divide (b, inlay_ir_multiply (b, sheet->size.x, sheet->size.y), sheet->repeats);

    shape.period = inlay_ir_sqrt (b, room);
    shape.mean = inlay_ir_clamp (b, inlay_ir_divide (b, figure.area, room), 0, 1);
    shape.perimeter = figure.perimeter;
    shape.blur =
        inlay_ir_divide (b, inlay_place_new_flat (b, sheet->at.x, sheet->at.y).width, shape.period);
  }
  inlay_shape_fill (b, &shape);
  return inlay_shape_get_output (shape, output);
}

InlayIr
inlay_distance_to_edge (InlayBuilder *b, InlayPlanar point, InlayPlanar from, InlayPlanar to)
{
  const InlayIr zero = inlay_ir_constant (b, 0);
  InlayIr length;
  const InlayPlanar p = inlay_point_along_segment (b, point, from, to, &length);
  const InlayIr beyond =
      inlay_ir_max (b, inlay_ir_negate (b, p.x), inlay_ir_subtract (b, p.x, length));
  const InlayIr to_end = inlay_ir_hypot (b, beyond, p.y);
  const InlayIr signed_to_end = inlay_ir_emit (b, SELECT, inlay_ir_emit (b, LESS, p.y, zero),
                                               inlay_ir_negate (b, to_end), to_end);

  /* Not one root for both cases: it would have no slope on the edge itself. */
  return inlay_ir_emit (b, SELECT, inlay_ir_is_positive (b, beyond), signed_to_end, p.y);
}

InlayPlanar
inlay_point_along_segment (InlayBuilder *b, InlayPlanar point, InlayPlanar from, InlayPlanar to,
                           InlayIr *length)
{
  const InlayPlanar span = inlay_planar_each (b, inlay_ir_subtract, to, from);
  const InlayPlanar right = { inlay_ir_constant (b, 1), inlay_ir_constant (b, 0) };

  *length = inlay_planar_length (b, span);

  const InlayPlanar axis = inlay_planar_select (
      b, inlay_ir_is_positive (b, *length),
      inlay_planar_each (b, inlay_ir_divide, span, inlay_planar_all (*length)), right);

  return inlay_planar_along (b, inlay_planar_each (b, inlay_ir_subtract, point, from), axis);
}

InlayIr
inlay_steepness (InlayBuilder *b, InlayIr value, InlayIr otherwise)
{
  const InlayIr first = inlay_ir_derivative (b, value, 0);
  const InlayIr steepness = inlay_ir_hypot (b, first, inlay_ir_derivative (b, value, 1));

  return inlay_ir_without_slope (
      b, inlay_ir_emit (b, SELECT, inlay_ir_is_positive (b, steepness), steepness, otherwise));
}

/* A sample is a parallelogram. These are the lengths of its two sides, across an edge. */
typedef struct {
  InlayIr longer;
  InlayIr shorter;
} Sample;

static Sample
measure_sample (InlayBuilder *b, InlayIr distance)
{
  const InlayIr first =
      inlay_ir_without_slope (b, inlay_ir_abs (b, inlay_ir_change_across (b, distance, 0)));
  const InlayIr second =
      inlay_ir_without_slope (b, inlay_ir_abs (b, inlay_ir_change_across (b, distance, 1)));

  return (Sample){ inlay_ir_max (b, first, second), inlay_ir_min (b, first, second) };
}

/* The share of the sample that lies between its middle and an edge @reach away. It grows evenly
 * until the edge meets a corner, and as a parabola from there to the last corner. */
static InlayIr
share_within (InlayBuilder *b, Sample sample, InlayIr reach)
{
  const InlayIr last = inlay_ir_times (b, inlay_ir_add (b, sample.longer, sample.shorter), 0.5f);
  const InlayIr gone = inlay_ir_min (b, reach, last);
  const InlayIr past_corner =
      inlay_ir_max (b, inlay_ir_constant (b, 0),
                    inlay_ir_add (b, inlay_ir_subtract (b, gone, last), sample.shorter));
  const InlayIr lost = inlay_ir_multiply (b, inlay_ir_times (b, past_corner, 0.5f),
                                          inlay_ir_divide (b, past_corner, sample.shorter));
  const InlayIr share = inlay_ir_divide (b, inlay_ir_subtract (b, gone, lost), sample.longer);
  const InlayIr crosses = inlay_ir_emit (b, LESS, inlay_ir_plus (b, reach, LEAST_WIDTH), last);

  return inlay_ir_emit (b, SELECT, crosses, share, inlay_ir_constant (b, 0.5f));
}

/* The shape is taken for a strip, so that a thin one has its far edge counted too. */
static InlayIr
cover (InlayBuilder *b, const InlayShape *shape, Sample sample)
{
  const InlayIr d = shape->distance;
  const InlayIr near = share_within (b, sample, inlay_ir_abs (b, d));
  const InlayIr far = share_within (
      b, sample, inlay_ir_max (b, inlay_ir_add (b, d, shape->thickness), inlay_ir_abs (b, d)));
  const InlayIr inside = inlay_ir_emit (b, LESS, d, inlay_ir_constant (b, 0));
  const InlayIr strip =
      inlay_ir_add (b, far, inlay_ir_emit (b, SELECT, inside, near, inlay_ir_negate (b, near)));
  const InlayIr too_short = inlay_ir_emit (b, LESS, shape->length, sample.longer);

  return inlay_ir_emit (
      b, SELECT, too_short,
      inlay_ir_multiply (b, strip, inlay_ir_divide (b, shape->length, sample.longer)), strip);
}

void
inlay_shape_fill (InlayBuilder *b, InlayShape *shape)
{
  Sample sample = measure_sample (b, shape->distance);

  if (shape->period != INLAY_IR_NONE) {
    const InlayIr widest = inlay_ir_times (b, shape->period, WIDEST_SAMPLE);

    sample.longer = inlay_ir_min (b, sample.longer, widest);
    sample.shorter = inlay_ir_min (b, sample.shorter, widest);
  }
  shape->mask = cover (b, shape, sample);

  if (shape->mean != INLAY_IR_NONE)
    shape->mask = inlay_filter_fade_periodic (b, shape->mask, shape->mean, shape->blur);
}
