#include "core/compile/maths.h"

InlayIr
inlay_ir_add (InlayBuilder *b, InlayIr x, InlayIr y)
{
  return inlay_ir_emit (b, ADD, x, y);
}

InlayIr
inlay_ir_subtract (InlayBuilder *b, InlayIr x, InlayIr y)
{
  return inlay_ir_emit (b, SUBTRACT, x, y);
}

InlayIr
inlay_ir_multiply (InlayBuilder *b, InlayIr x, InlayIr y)
{
  return inlay_ir_emit (b, MULTIPLY, x, y);
}

InlayIr
inlay_ir_mad (InlayBuilder *b, InlayIr x, InlayIr y, InlayIr z)
{
  return inlay_ir_emit (b, MAD, x, y, z);
}

InlayIr
inlay_ir_exact_divide (InlayBuilder *b, InlayIr x, InlayIr y)
{
  /* Not a test for zero: GPUs and the CPU renderer take denormal numbers as zero too. */
  const InlayIr size = inlay_ir_emit (b, ABS, y);
  const InlayIr vanishes = inlay_ir_emit (b, LESS, size, inlay_ir_constant (b, 1e-30f));
  const InlayIr quotient = inlay_ir_emit (b, DIVIDE, x, y);

  return inlay_ir_emit (b, SELECT, vanishes, inlay_ir_constant (b, 0), quotient);
}

InlayIr
inlay_ir_divide (InlayBuilder *b, InlayIr x, InlayIr y)
{
  if (inlay_builder_is_known (b, y, NULL) && !inlay_builder_is_known (b, x, NULL))
    return inlay_ir_multiply (b, x, inlay_ir_exact_divide (b, inlay_ir_constant (b, 1), y));
  return inlay_ir_exact_divide (b, x, y);
}

InlayIr
inlay_ir_sqrt (InlayBuilder *b, InlayIr x)
{
  return inlay_ir_emit (b, SQRT, inlay_ir_emit (b, MAX, x, inlay_ir_constant (b, 0)));
}

InlayIr
inlay_ir_hypot (InlayBuilder *b, InlayIr x, InlayIr y)
{
  return inlay_ir_sqrt (b, inlay_ir_mad (b, x, x, inlay_ir_multiply (b, y, y)));
}

InlayIr
inlay_ir_modulo (InlayBuilder *b, InlayIr x, InlayIr y)
{
  const InlayIr times = inlay_ir_floor (b, inlay_ir_exact_divide (b, x, y));
  const InlayIr rest = inlay_ir_subtract (b, x, inlay_ir_multiply (b, y, times));

  return inlay_ir_emit (b, SELECT, inlay_ir_is_positive (b, inlay_ir_abs (b, y)), rest,
                        inlay_ir_constant (b, 0));
}

static InlayIr
bounded_exp2 (InlayBuilder *b, InlayIr x)
{
  return inlay_ir_emit (b, EXP2, inlay_ir_clamp (b, x, -60, 60));
}

static InlayIr
bounded_log2 (InlayBuilder *b, InlayIr x)
{
  return inlay_ir_emit (b, LOG2, inlay_ir_max (b, x, inlay_ir_constant (b, 1e-30f)));
}

InlayIr
inlay_ir_pow (InlayBuilder *b, InlayIr x, InlayIr y)
{
  const InlayIr zero = inlay_ir_constant (b, 0);
  const InlayIr size =
      bounded_exp2 (b, inlay_ir_multiply (b, bounded_log2 (b, inlay_ir_abs (b, x)), y));
  /* 1 for an even y and -1 for an odd one. */
  const InlayIr parity = inlay_ir_plus (
      b, inlay_ir_times (b, inlay_ir_fraction (b, inlay_ir_times (b, y, 0.5f)), -4), 1);
  const InlayIr whole = inlay_ir_emit (b, EQUAL, inlay_ir_floor (b, y), y);
  const InlayIr if_negative = inlay_ir_emit (b, SELECT, whole, parity, zero);
  const InlayIr if_zero = inlay_ir_from_boolean (b, inlay_ir_emit (b, EQUAL, y, zero));
  const InlayIr if_not_positive =
      inlay_ir_emit (b, SELECT, inlay_ir_emit (b, LESS, x, zero), if_negative, if_zero);

  return inlay_ir_multiply (b, size,
                            inlay_ir_emit (b, SELECT, inlay_ir_is_positive (b, x),
                                           inlay_ir_constant (b, 1), if_not_positive));
}

InlayIr
inlay_ir_exp (InlayBuilder *b, InlayIr x)
{
  return bounded_exp2 (b, inlay_ir_times (b, x, (float) (1 / G_LN2)));
}

InlayIr
inlay_ir_log (InlayBuilder *b, InlayIr x)
{
  const InlayIr logarithm = inlay_ir_times (b, bounded_log2 (b, x), (float) G_LN2);

  return inlay_ir_emit (b, SELECT, inlay_ir_is_positive (b, x), logarithm,
                        inlay_ir_constant (b, 0));
}

InlayIr
inlay_ir_atan2 (InlayBuilder *b, InlayIr y, InlayIr x)
{
  const InlayIr size = inlay_ir_max (b, inlay_ir_abs (b, x), inlay_ir_abs (b, y));
  const InlayIr usable = inlay_ir_emit (b, LESS, inlay_ir_constant (b, 1e-30f), size);

  return inlay_ir_emit (b, ATAN2, y,
                        inlay_ir_emit (b, SELECT, usable, x, inlay_ir_constant (b, 1)));
}

InlayIr
inlay_ir_radians (InlayBuilder *b, InlayIr degrees)
{
  const InlayIr turns =
      inlay_ir_floor (b, inlay_ir_plus (b, inlay_ir_times (b, degrees, 1.0f / 360), 0.5f));

  return inlay_ir_times (b, inlay_ir_add (b, degrees, inlay_ir_times (b, turns, -360)),
                         (float) (G_PI / 180));
}

InlayIr
inlay_ir_min (InlayBuilder *b, InlayIr x, InlayIr y)
{
  return inlay_ir_emit (b, MIN, x, y);
}

InlayIr
inlay_ir_max (InlayBuilder *b, InlayIr x, InlayIr y)
{
  return inlay_ir_emit (b, MAX, x, y);
}

InlayIr
inlay_ir_abs (InlayBuilder *b, InlayIr x)
{
  return inlay_ir_emit (b, ABS, x);
}

InlayIr
inlay_ir_floor (InlayBuilder *b, InlayIr x)
{
  return inlay_ir_emit (b, FLOOR, x);
}

InlayIr
inlay_ir_fraction (InlayBuilder *b, InlayIr x)
{
  return inlay_ir_subtract (b, x, inlay_ir_floor (b, x));
}

InlayIr
inlay_ir_plus (InlayBuilder *b, InlayIr x, float constant)
{
  return inlay_ir_add (b, x, inlay_ir_constant (b, constant));
}

InlayIr
inlay_ir_times (InlayBuilder *b, InlayIr x, float constant)
{
  return inlay_ir_multiply (b, x, inlay_ir_constant (b, constant));
}

InlayIr
inlay_ir_negate (InlayBuilder *b, InlayIr x)
{
  return inlay_ir_subtract (b, inlay_ir_constant (b, 0), x);
}

InlayIr
inlay_ir_complement (InlayBuilder *b, InlayIr x)
{
  return inlay_ir_subtract (b, inlay_ir_constant (b, 1), x);
}

InlayIr
inlay_ir_clamp (InlayBuilder *b, InlayIr x, float low, float high)
{
  const InlayIr raised = inlay_ir_emit (b, MAX, x, inlay_ir_constant (b, low));

  return inlay_ir_emit (b, MIN, raised, inlay_ir_constant (b, high));
}

InlayIr
inlay_ir_mix (InlayBuilder *b, InlayIr x, InlayIr y, InlayIr t)
{
  return inlay_ir_mad (b, inlay_ir_subtract (b, y, x), t, x);
}

InlayIr
inlay_ir_cover (InlayBuilder *b, InlayIr x, InlayIr y, InlayIr t)
{
  if (x == y)
    return x;
  return inlay_ir_mad (b, y, t, inlay_ir_multiply (b, x, inlay_ir_complement (b, t)));
}

InlayIr
inlay_ir_is_positive (InlayBuilder *b, InlayIr x)
{
  return inlay_ir_emit (b, LESS, inlay_ir_constant (b, 0), x);
}

InlayIr
inlay_ir_in_unit_square (InlayBuilder *b, InlayIr u, InlayIr v)
{
  const InlayIr least = inlay_ir_emit (b, MIN, u, v);
  const InlayIr most = inlay_ir_emit (b, MAX, u, v);
  const InlayIr above = inlay_ir_emit (b, LESS_EQUAL, inlay_ir_constant (b, 0), least);
  const InlayIr below = inlay_ir_emit (b, LESS_EQUAL, most, inlay_ir_constant (b, 1));

  return inlay_ir_emit (b, AND, above, below);
}

InlayIr
inlay_ir_from_boolean (InlayBuilder *b, InlayIr condition)
{
  const InlayIr one = inlay_ir_constant (b, 1);

  return inlay_ir_emit (b, SELECT, condition, one, inlay_ir_constant (b, 0));
}

InlayIr
inlay_ir_input (InlayBuilder *b, guint input)
{
  return inlay_ir_emit_at (b, INPUT, input, 0);
}

InlayIr
inlay_ir_extract (InlayBuilder *b, InlayIr quad, guint part)
{
  return inlay_ir_emit_at (b, EXTRACT, part, quad);
}

InlayIr3
inlay_ir3_all (InlayIr x)
{
  return (InlayIr3){ { x, x, x } };
}

InlayIr3
inlay_ir3_constant (InlayBuilder *b, float x, float y, float z)
{
  return (
      InlayIr3){ { inlay_ir_constant (b, x), inlay_ir_constant (b, y), inlay_ir_constant (b, z) } };
}

InlayIr3
inlay_ir3_input (InlayBuilder *b, guint first)
{
  return (InlayIr3){ { inlay_ir_input (b, first), inlay_ir_input (b, first + 1),
                       inlay_ir_input (b, first + 2) } };
}

InlayIr3
inlay_ir3_each (InlayBuilder *b, InlayIr (*function) (InlayBuilder *, InlayIr, InlayIr), InlayIr3 x,
                InlayIr3 y)
{
  for (guint i = 0; i < 3; i++)
    x.at[i] = function (b, x.at[i], y.at[i]);
  return x;
}

InlayIr3
inlay_ir3_scale (InlayBuilder *b, InlayIr3 x, InlayIr k)
{
  return inlay_ir3_each (b, inlay_ir_multiply, x, inlay_ir3_all (k));
}

InlayIr3
inlay_ir3_clamp (InlayBuilder *b, InlayIr3 x, float low, float high)
{
  for (guint i = 0; i < 3; i++)
    x.at[i] = inlay_ir_clamp (b, x.at[i], low, high);
  return x;
}

InlayIr3
inlay_ir3_mix (InlayBuilder *b, InlayIr3 x, InlayIr3 y, InlayIr3 t)
{
  for (guint i = 0; i < 3; i++)
    x.at[i] = inlay_ir_mix (b, x.at[i], y.at[i], t.at[i]);
  return x;
}

InlayIr3
inlay_ir3_cover (InlayBuilder *b, InlayIr3 x, InlayIr3 y, InlayIr3 t)
{
  for (guint i = 0; i < 3; i++)
    x.at[i] = inlay_ir_cover (b, x.at[i], y.at[i], t.at[i]);
  return x;
}

InlayIr3
inlay_ir3_select (InlayBuilder *b, InlayIr condition, InlayIr3 x, InlayIr3 y)
{
  for (guint i = 0; i < 3; i++)
    x.at[i] = inlay_ir_emit (b, SELECT, condition, x.at[i], y.at[i]);
  return x;
}

InlayIr3
inlay_ir3_cross (InlayBuilder *b, InlayIr3 x, InlayIr3 y)
{
  InlayIr3 cross;

  for (guint i = 0; i < 3; i++) {
    const InlayIr forwards = inlay_ir_multiply (b, x.at[(i + 1) % 3], y.at[(i + 2) % 3]);
    const InlayIr backwards = inlay_ir_multiply (b, x.at[(i + 2) % 3], y.at[(i + 1) % 3]);

    cross.at[i] = inlay_ir_subtract (b, forwards, backwards);
  }
  return cross;
}

InlayIr3
inlay_ir3_normalize (InlayBuilder *b, InlayIr3 x)
{
  const InlayIr length = inlay_ir_sqrt (b, inlay_ir3_dot (b, x, x));

  return inlay_ir3_each (b, inlay_ir_divide, x, inlay_ir3_all (length));
}

InlayIr
inlay_ir3_dot (InlayBuilder *b, InlayIr3 x, InlayIr3 y)
{
  InlayIr sum = inlay_ir_constant (b, 0);

  for (guint i = 0; i < 3; i++)
    sum = inlay_ir_mad (b, x.at[i], y.at[i], sum);
  return sum;
}

InlayIr
inlay_ir3_luminance (InlayBuilder *b, InlayIr3 color)
{
  /* The weights sum to 1, so green's follows from the other two. */
  const InlayIr green = color.at[1];
  const InlayIr redder = inlay_ir_subtract (b, color.at[0], green);
  const InlayIr bluer = inlay_ir_subtract (b, color.at[2], green);
  const InlayIr with_red = inlay_ir_mad (b, redder, inlay_ir_constant (b, 0.212671f), green);

  return inlay_ir_mad (b, bluer, inlay_ir_constant (b, 0.072169f), with_red);
}
