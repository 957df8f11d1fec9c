/* One operand. */
#include "nodes/maths/numeric.h"

static const InlayInput operand[] = { INLAY_OPERAND ("x", N_ ("X"), 0) };

static const InlayInput angle[] = {
  { "x", N_ ("X"), N_ ("An angle, or three."), .type = INLAY_DATA_NUMERIC, .usual = { 0, 360 },
    .unit = INLAY_UNIT_DEGREES },
};

static InlayIr
invert_component (InlayLowering *node, const InlayIr *x)
{
  return inlay_ir_complement (node->builder, x[0]);
}

INLAY_NUMERIC_NODE (invert, invert_component, .label = N_ ("Invert"),
                    .help = N_ ("1 − X: turns a mask or a colour into its negative."),
                    .keywords = N_ ("one minus negative not complement"), INLAY_INPUTS (operand));

static InlayIr
absolute_component (InlayLowering *node, const InlayIr *x)
{
  return inlay_ir_abs (node->builder, x[0]);
}

INLAY_NUMERIC_NODE (absolute, absolute_component, .label = N_ ("Absolute"),
                    .help = N_ ("X without its sign."), .keywords = N_ ("abs magnitude"),
                    INLAY_INPUTS (operand));

static InlayIr
fraction_component (InlayLowering *node, const InlayIr *x)
{
  return inlay_ir_fraction (node->builder, x[0]);
}

INLAY_NUMERIC_NODE (
    fraction, fraction_component, .label = N_ ("Fraction"),
    .help = N_ ("How far X lies above the whole number below it: a saw-tooth from 0 to 1."),
    .keywords = N_ ("fract repeat"), INLAY_INPUTS (operand));

static InlayIr
square_root_component (InlayLowering *node, const InlayIr *x)
{
  return inlay_ir_sqrt (node->builder, x[0]);
}

INLAY_NUMERIC_NODE (square_root, square_root_component, .label = N_ ("Square Root"),
                    .help = N_ ("The square root of X, or zero if X is negative."),
                    .keywords = N_ ("sqrt"), INLAY_INPUTS (operand));

static InlayIr
exponential_component (InlayLowering *node, const InlayIr *x)
{
  return inlay_ir_exp (node->builder, x[0]);
}

INLAY_NUMERIC_NODE (exponential, exponential_component, .label = N_ ("Exponential"),
                    .help = N_ ("e to the power of X."), .keywords = N_ ("exp falloff"),
                    INLAY_INPUTS (operand));

static InlayIr
logarithm_component (InlayLowering *node, const InlayIr *x)
{
  return inlay_ir_log (node->builder, x[0]);
}

INLAY_NUMERIC_NODE (logarithm, logarithm_component, .label = N_ ("Logarithm"),
                    .help = N_ ("The natural logarithm of X, or zero if X is not positive."),
                    .keywords = N_ ("log ln"), INLAY_INPUTS (operand));

static InlayIr
sign_component (InlayLowering *node, const InlayIr *x)
{
  InlayBuilder *b = node->builder;
  const InlayIr above = inlay_ir_from_boolean (b, inlay_ir_is_positive (b, x[0]));

  return inlay_ir_emit (b, SELECT, inlay_ir_emit (b, LESS, x[0], inlay_ir_constant (b, 0)),
                        inlay_ir_constant (b, -1), above);
}

INLAY_NUMERIC_NODE (sign, sign_component, .label = N_ ("Sign"),
                    .help = N_ ("1 above zero, −1 below it, and 0 at it."),
                    .keywords = N_ ("positive negative"), INLAY_INPUTS (operand));

static InlayIr
sine_component (InlayLowering *node, const InlayIr *x)
{
  return inlay_ir_emit (node->builder, SIN, inlay_ir_radians (node->builder, x[0]));
}

INLAY_NUMERIC_NODE (sine, sine_component, .label = N_ ("Sine"),
                    .help = N_ ("The sine of an angle in degrees."), .keywords = N_ ("sin wave"),
                    INLAY_INPUTS (angle));

static InlayIr
cosine_component (InlayLowering *node, const InlayIr *x)
{
  return inlay_ir_emit (node->builder, COS, inlay_ir_radians (node->builder, x[0]));
}

INLAY_NUMERIC_NODE (cosine, cosine_component, .label = N_ ("Cosine"),
                    .help = N_ ("The cosine of an angle in degrees."), .keywords = N_ ("cos wave"),
                    INLAY_INPUTS (angle));
