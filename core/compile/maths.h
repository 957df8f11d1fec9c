/* The vocabulary that nodes are written in. Whatever C or GLSL leaves undefined is defined here. */
#pragma once

#include "core/compile/builder.h"

G_BEGIN_DECLS

/* A vector or a colour. */
typedef struct {
  InlayIr at[3];
} InlayIr3;

InlayIr inlay_ir_add (InlayBuilder *b, InlayIr x, InlayIr y);
InlayIr inlay_ir_subtract (InlayBuilder *b, InlayIr x, InlayIr y);
InlayIr inlay_ir_multiply (InlayBuilder *b, InlayIr x, InlayIr y);
/* x · y + z */
InlayIr inlay_ir_mad (InlayBuilder *b, InlayIr x, InlayIr y, InlayIr z);
/* Dividing by zero gives zero. */
InlayIr inlay_ir_divide (InlayBuilder *b, InlayIr x, InlayIr y);
/* Likewise, but never through a reciprocal, by which 6 ÷ 3 could fall short of 2. */
InlayIr inlay_ir_exact_divide (InlayBuilder *b, InlayIr x, InlayIr y);
/* The root of a negative number is zero. */
InlayIr inlay_ir_sqrt (InlayBuilder *b, InlayIr x);
InlayIr inlay_ir_hypot (InlayBuilder *b, InlayIr x, InlayIr y);
/* x - y · floor (x / y), which has the sign of y; zero if y is. */
InlayIr inlay_ir_modulo (InlayBuilder *b, InlayIr x, InlayIr y);
/* x⁰ is 1. Zero to any other power is zero, and so is a negative x unless y is whole. */
InlayIr inlay_ir_pow (InlayBuilder *b, InlayIr x, InlayIr y);
/* Powers stay between 2⁻⁶⁰ and 2⁶⁰. The logarithm of what is not positive is zero. */
InlayIr inlay_ir_exp (InlayBuilder *b, InlayIr x);
InlayIr inlay_ir_log (InlayBuilder *b, InlayIr x);
/* In radians. atan2 (0, 0) is zero. */
InlayIr inlay_ir_atan2 (InlayBuilder *b, InlayIr y, InlayIr x);
/* From -π to π, since a GPU's sine is only good there. */
InlayIr inlay_ir_radians (InlayBuilder *b, InlayIr degrees);
InlayIr inlay_ir_min (InlayBuilder *b, InlayIr x, InlayIr y);
InlayIr inlay_ir_max (InlayBuilder *b, InlayIr x, InlayIr y);
InlayIr inlay_ir_abs (InlayBuilder *b, InlayIr x);
InlayIr inlay_ir_floor (InlayBuilder *b, InlayIr x);
InlayIr inlay_ir_fraction (InlayBuilder *b, InlayIr x);
/* With a constant. */
InlayIr inlay_ir_plus (InlayBuilder *b, InlayIr x, float constant);
InlayIr inlay_ir_times (InlayBuilder *b, InlayIr x, float constant);
InlayIr inlay_ir_negate (InlayBuilder *b, InlayIr x);
/* 1 - x */
InlayIr inlay_ir_complement (InlayBuilder *b, InlayIr x);
InlayIr inlay_ir_clamp (InlayBuilder *b, InlayIr x, float low, float high);
InlayIr inlay_ir_mix (InlayBuilder *b, InlayIr x, InlayIr y, InlayIr t);
/* A mix for values of any size: where @t is 1 it is exactly @y, however large @x is. In return,
 * equal ends do not give exactly themselves in between. */
InlayIr inlay_ir_cover (InlayBuilder *b, InlayIr x, InlayIr y, InlayIr t);
/* The boolean 0 < x. */
InlayIr inlay_ir_is_positive (InlayBuilder *b, InlayIr x);
/* The boolean that (u, v) lies in the unit square, edges included. */
InlayIr inlay_ir_in_unit_square (InlayBuilder *b, InlayIr u, InlayIr v);
/* 1 where the boolean holds, else 0. */
InlayIr inlay_ir_from_boolean (InlayBuilder *b, InlayIr condition);
InlayIr inlay_ir_input (InlayBuilder *b, guint input);
InlayIr inlay_ir_extract (InlayBuilder *b, InlayIr quad, guint part);

InlayIr3 inlay_ir3_all (InlayIr x);
InlayIr3 inlay_ir3_constant (InlayBuilder *b, float x, float y, float z);
/* Three inputs, from @first on. */
InlayIr3 inlay_ir3_input (InlayBuilder *b, guint first);
/* Applies one of the two-operand functions above to each component. */
InlayIr3 inlay_ir3_each (InlayBuilder *b, InlayIr (*function) (InlayBuilder *, InlayIr, InlayIr),
                         InlayIr3 x, InlayIr3 y);
InlayIr3 inlay_ir3_scale (InlayBuilder *b, InlayIr3 x, InlayIr k);
InlayIr3 inlay_ir3_clamp (InlayBuilder *b, InlayIr3 x, float low, float high);
InlayIr3 inlay_ir3_mix (InlayBuilder *b, InlayIr3 x, InlayIr3 y, InlayIr3 t);
InlayIr3 inlay_ir3_cover (InlayBuilder *b, InlayIr3 x, InlayIr3 y, InlayIr3 t);
InlayIr3 inlay_ir3_select (InlayBuilder *b, InlayIr condition, InlayIr3 x, InlayIr3 y);
InlayIr3 inlay_ir3_cross (InlayBuilder *b, InlayIr3 x, InlayIr3 y);
/* Zero stays zero. */
InlayIr3 inlay_ir3_normalize (InlayBuilder *b, InlayIr3 x);
InlayIr inlay_ir3_dot (InlayBuilder *b, InlayIr3 x, InlayIr3 y);
/* Exact for a grey. */
InlayIr inlay_ir3_luminance (InlayBuilder *b, InlayIr3 color);

/* The derivative of @value along the point's tangent (@axis 0) or bitangent (1), by the metre. */
InlayIr inlay_ir_derivative (InlayBuilder *b, InlayIr value, guint axis);
/* Declares that @value, a measure of slopes or of the footprint, has no slope itself. Returns it.
 */
InlayIr inlay_ir_without_slope (InlayBuilder *b, InlayIr value);
/* Likewise gives it the slopes of @model. */
InlayIr inlay_ir_with_slopes_of (InlayBuilder *b, InlayIr value, InlayIr model);

/* How far @value changes along one of the two axes of the point's footprint. */
InlayIr inlay_ir_change_across (InlayBuilder *b, InlayIr value, guint footprint_axis);
/* The most that it changes across the footprint: the width of the filter that it needs. */
InlayIr inlay_ir_footprint (InlayBuilder *b, InlayIr value);

/* The numbers of core/kernels/image.h. */
typedef enum {
  INLAY_WRAP_REPEAT,
  INLAY_WRAP_CLAMP,
  INLAY_WRAP_MIRROR,
} InlayWrap;

/* A quad: the mean of @image over the point's footprint. */
InlayIr inlay_ir_sample_image (InlayBuilder *b, InlayIr image, InlayIr u, InlayIr v,
                               InlayWrap wrap);
/* The same @lookup, or that of a drawing, over a footprint that is @factor times as wide. */
InlayIr inlay_ir_scale_footprint (InlayBuilder *b, InlayInstruction lookup, InlayIr factor);

G_END_DECLS
