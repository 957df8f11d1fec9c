/* Short names for the arithmetic that patterns are full of. */
#pragma once

#include "core/compile/maths.h"

/* x · k + y */
static inline InlayIr
scaled_plus (InlayBuilder *b, InlayIr x, float k, InlayIr y)
{
  return inlay_ir_mad (b, x, inlay_ir_constant (b, k), y);
}

/* x · k + c */
static inline InlayIr
linear (InlayBuilder *b, InlayIr x, float k, float c)
{
  return scaled_plus (b, x, k, inlay_ir_constant (b, c));
}

static inline InlayIr
squared (InlayBuilder *b, InlayIr x)
{
  return inlay_ir_multiply (b, x, x);
}

static inline InlayIr
at_least (InlayBuilder *b, InlayIr x, float low)
{
  return inlay_ir_max (b, x, inlay_ir_constant (b, low));
}

static inline InlayIr
at_most (InlayBuilder *b, InlayIr x, float high)
{
  return inlay_ir_min (b, x, inlay_ir_constant (b, high));
}

static inline InlayIr
saturated (InlayBuilder *b, InlayIr x)
{
  return inlay_ir_clamp (b, x, 0, 1);
}

static inline InlayIr
rounded (InlayBuilder *b, InlayIr x)
{
  return inlay_ir_floor (b, inlay_ir_plus (b, x, 0.5f));
}

/* From the nearest whole number to @x. */
static inline InlayIr
centred (InlayBuilder *b, InlayIr x)
{
  return inlay_ir_subtract (b, x, rounded (b, x));
}

static inline InlayIr
magnitude (InlayBuilder *b, InlayIr3 x)
{
  return inlay_ir_emit (b, SQRT, inlay_ir3_dot (b, x, x));
}

/* A smooth step from 0 to 1. */
static inline InlayIr
eased (InlayBuilder *b, InlayIr x)
{
  const InlayIr t = saturated (b, x);

  return inlay_ir_multiply (b, squared (b, t), linear (b, t, -2, 3));
}

static inline InlayIr3
blended (InlayBuilder *b, InlayIr3 x, InlayIr3 y, InlayIr t)
{
  return inlay_ir3_mix (b, x, y, inlay_ir3_all (t));
}
