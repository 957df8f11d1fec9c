#include "core/compile/term.h"

#include <math.h>

InlayTerm
inlay_term_float (InlayIr number)
{
  return inlay_term_numbers (INLAY_DATA_FLOAT, inlay_ir3_all (number));
}

InlayTerm
inlay_term_numbers (InlayDataType type, InlayIr3 numbers)
{
  return (InlayTerm){ .type = type, .numbers = numbers };
}

InlayTerm
inlay_term_space (InlayBuilder *b, InlayIr u, InlayIr v)
{
  const InlayIr one = inlay_ir_constant (b, 1);

  return (InlayTerm){ INLAY_DATA_SPACE,
                      .space = { u, v, one, .aspect = one, .repeats = INLAY_IR_NONE, .share = one,
                                 .reversed = inlay_ir_constant (b, 0) } };
}

InlayTerm
inlay_term_empty_shape (InlayBuilder *b)
{
  const InlayIr zero = inlay_ir_constant (b, 0);

  return (InlayTerm){ INLAY_DATA_SHAPE, .shape = { .distance = inlay_ir_constant (b, 1000),
                                                   .mask = zero,
                                                   .metre = inlay_ir_constant (b, 1),
                                                   .thickness = zero,
                                                   .length = zero,
                                                   .period = INLAY_IR_NONE,
                                                   .mean = INLAY_IR_NONE } };
}

InlayTransparency
inlay_transparency_from_alpha (InlayBuilder *b, InlayIr3 alpha, InlayIr3 filter)
{
  InlayTransparency transparency = { .opacity = inlay_ir3_clamp (b, alpha, 0, 1) };

  transparency.through = inlay_ir3_mix (b, inlay_ir3_constant (b, 1, 1, 1),
                                        inlay_ir3_clamp (b, filter, 0, 1), transparency.opacity);
  return transparency;
}

InlayDisplacement
inlay_displacement_from_height (InlayBuilder *b, InlayIr height)
{
  InlayDisplacement displacement = { .height = height, .shift = inlay_ir3_constant (b, 0, 0, 0) };

  for (guint axis = 0; axis < 2; axis++)
    displacement.slope[axis] = inlay_ir_derivative (b, height, axis);
  return displacement;
}

InlayDisplacement
inlay_displacement_sum (InlayBuilder *b, const InlayDisplacement *first, InlayIr first_weight,
                        const InlayDisplacement *second, InlayIr second_weight)
{
  InlayDisplacement sum;

  sum.height = inlay_ir_mad (b, second_weight, second->height,
                             inlay_ir_multiply (b, first_weight, first->height));
  for (guint i = 0; i < 2; i++)
    sum.slope[i] = inlay_ir_mad (b, second_weight, second->slope[i],
                                 inlay_ir_multiply (b, first_weight, first->slope[i]));
  for (guint i = 0; i < 3; i++)
    sum.shift.at[i] = inlay_ir_mad (b, second_weight, second->shift.at[i],
                                    inlay_ir_multiply (b, first_weight, first->shift.at[i]));
  return sum;
}

InlayIr3
inlay_displacement_get_normal (InlayBuilder *b, const InlayDisplacement *displacement)
{
  InlayIr3 normal = inlay_ir3_input (b, INLAY_POINT_NORMAL);

  for (guint axis = 0; axis < 2; axis++) {
    const InlayIr3 direction = inlay_ir3_input (b, INLAY_POINT_TANGENT + 3 * axis);
    const InlayIr fall = inlay_ir_negate (b, displacement->slope[axis]);

    for (guint i = 0; i < 3; i++)
      normal.at[i] = inlay_ir_mad (b, direction.at[i], fall, normal.at[i]);
  }
  return normal;
}

void
inlay_slope_from_normal_map (InlayBuilder *b, const InlaySpace *space, InlayIr3 normal,
                             InlayIr slope[2])
{
  const InlayIr zero = inlay_ir_constant (b, 0);
  const InlayIr du[] = { inlay_ir_derivative (b, space->u, 0),
                         inlay_ir_derivative (b, space->u, 1) };
  const InlayIr dv[] = { inlay_ir_derivative (b, space->v, 0),
                         inlay_ir_derivative (b, space->v, 1) };
  const InlayIr area = inlay_ir_subtract (b, inlay_ir_multiply (b, du[0], dv[1]),
                                          inlay_ir_multiply (b, du[1], dv[0]));
  /* Where u grows and v does not, and the reverse; a mirrored space has a negative area. */
  const InlayIr3 ways[] = { { { dv[1], inlay_ir_negate (b, dv[0]), zero } },
                            { { inlay_ir_negate (b, du[1]), du[0], zero } } };
  const InlayIr usable =
      inlay_ir_emit (b, LESS, inlay_ir_constant (b, 1e-20f), inlay_ir_abs (b, area));
  const InlayIr side = inlay_ir_divide (b, area, inlay_ir_abs (b, area));
  const InlayIr steepness = inlay_ir_divide (
      b, inlay_ir_constant (b, -1), inlay_ir_max (b, normal.at[2], inlay_ir_constant (b, 0.01f)));

  slope[0] = slope[1] = zero;
  for (guint i = 0; i < 2; i++) {
    const InlayIr3 way =
        inlay_ir3_select (b, usable, inlay_ir3_scale (b, inlay_ir3_normalize (b, ways[i]), side),
                          inlay_ir3_constant (b, (float) (1 - i), (float) i, 0));

    for (guint axis = 0; axis < 2; axis++)
      slope[axis] = inlay_ir_mad (b, way.at[axis], inlay_ir_multiply (b, normal.at[i], steepness),
                                  slope[axis]);
  }
}

InlayTerm
inlay_term_convert (InlayBuilder *b, InlayTerm term, InlayDataType type)
{
  /* A state is lowered as zero, and a pass as its reflectance. */
  if (term.type == type || type == INLAY_DATA_STATE || type == INLAY_DATA_PASS)
    return term;
  if (term.type == INLAY_DATA_TRANSPARENCY)
    term = inlay_term_float (inlay_ir3_luminance (b, term.transparency.opacity));
  else if (term.type == INLAY_DATA_SHAPE)
    term = inlay_term_float (term.shape.mask);
  else if (term.type == INLAY_DATA_VECTOR2)
    term.numbers.at[2] = inlay_ir_constant (b, 0);

  switch (type) {
  case INLAY_DATA_NUMERIC:
    return term;
  case INLAY_DATA_FLOAT:
    return inlay_term_float (inlay_ir3_luminance (b, term.numbers));
  case INLAY_DATA_TRANSPARENCY:
    return (InlayTerm){ type, .transparency = inlay_transparency_from_alpha (
                                  b, term.numbers, inlay_ir3_constant (b, 0, 0, 0)) };
  case INLAY_DATA_DISPLACEMENT:
    return (InlayTerm){ type, .displacement = inlay_displacement_from_height (
                                  b, inlay_ir3_luminance (b, term.numbers)) };
  default:
    return inlay_term_numbers (type, term.numbers);
  }
}

static gboolean
get_numbers (InlayBuilder *b, InlayIr3 values, float numbers[3])
{
  gboolean usable = TRUE;

  /* The index squares and multiplies these. */
  for (guint i = 0; i < 3; i++)
    usable &= inlay_builder_is_known (b, values.at[i], &numbers[i]) && fabsf (numbers[i]) < 1e9f;
  return usable;
}

InlayBounds
inlay_bounds_from_values (InlayBuilder *b, InlayBoundsDomain domain, InlayIr3 center,
                          const InlayIr3 axes[3], InlayIr3 reach)
{
  InlayBounds bounds = { .domain = domain };
  gboolean known = get_numbers (b, center, bounds.center) && get_numbers (b, reach, bounds.reach);

  for (guint i = 0; i < 3; i++) {
    known &= get_numbers (b, axes[i], bounds.axes[i]);
    bounds.reach[i] = fabsf (bounds.reach[i]);
  }
  return known ? bounds : (InlayBounds){ .domain = INLAY_BOUNDS_NONE };
}
