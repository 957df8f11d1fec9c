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
  InlayDisplacement displacement = { .height = height };

  for (guint axis = 0; axis < 2; axis++)
    displacement.slope[axis] = inlay_ir_derivative (b, height, axis);
  return displacement;
}

InlayTerm
inlay_term_convert (InlayBuilder *b, InlayTerm term, InlayDataType type)
{
  if (term.type == type)
    return term;
  if (term.type == INLAY_DATA_TRANSPARENCY)
    term = inlay_term_float (inlay_ir3_luminance (b, term.transparency.opacity));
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
