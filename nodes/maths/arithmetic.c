/* Two operands. */
#include "nodes/maths/numeric.h"

static const InlayInput zeros[] = { INLAY_OPERAND ("a", N_ ("A"), 0),
                                    INLAY_OPERAND ("b", N_ ("B"), 0) };
static const InlayInput ones[] = { INLAY_OPERAND ("a", N_ ("A"), 1),
                                   INLAY_OPERAND ("b", N_ ("B"), 1) };

static InlayIr
add_component (InlayLowering *node, const InlayIr *x)
{
  return inlay_ir_add (node->builder, x[0], x[1]);
}

INLAY_NUMERIC_NODE (add, add_component, .label = N_ ("Add"),
                    .help = N_ ("A + B, for each component."), .keywords = N_ ("plus sum offset"),
                    INLAY_INPUTS (zeros));

static InlayIr
subtract_component (InlayLowering *node, const InlayIr *x)
{
  return inlay_ir_subtract (node->builder, x[0], x[1]);
}

INLAY_NUMERIC_NODE (subtract, subtract_component, .label = N_ ("Subtract"),
                    .help = N_ ("A − B, for each component."), .keywords = N_ ("minus difference"),
                    INLAY_INPUTS (zeros));

static InlayIr
multiply_component (InlayLowering *node, const InlayIr *x)
{
  return inlay_ir_multiply (node->builder, x[0], x[1]);
}

INLAY_NUMERIC_NODE (
    multiply, multiply_component, .label = N_ ("Multiply"),
    .help = N_ ("A × B, for each component: tints a colour, or combines two masks."),
    .keywords = N_ ("times product scale tint"), INLAY_INPUTS (ones));

static InlayIr
divide_component (InlayLowering *node, const InlayIr *x)
{
  return inlay_ir_divide (node->builder, x[0], x[1]);
}

INLAY_NUMERIC_NODE (divide, divide_component, .label = N_ ("Divide"),
                    .help = N_ ("A ÷ B, for each component. Dividing by zero gives zero."),
                    .keywords = N_ ("quotient ratio"), INLAY_INPUTS (ones));

static InlayIr
modulo_component (InlayLowering *node, const InlayIr *x)
{
  return inlay_ir_modulo (node->builder, x[0], x[1]);
}

INLAY_NUMERIC_NODE (modulo, modulo_component, .label = N_ ("Modulo"),
                    .help = N_ ("What is left of A after whole steps of B. It has the sign of B, "
                                "so it repeats evenly through zero."),
                    .keywords = N_ ("remainder wrap repeat"), INLAY_INPUTS (ones));

static InlayIr
power_component (InlayLowering *node, const InlayIr *x)
{
  return inlay_ir_pow (node->builder, x[0], x[1]);
}

INLAY_NUMERIC_NODE (power, power_component, .label = N_ ("Power"),
                    .help = N_ ("A to the power of B. A negative A gives zero, unless B is whole."),
                    .keywords = N_ ("exponent pow gamma square"), INLAY_INPUTS (ones));

static InlayIr
minimum_component (InlayLowering *node, const InlayIr *x)
{
  return inlay_ir_min (node->builder, x[0], x[1]);
}

INLAY_NUMERIC_NODE (minimum, minimum_component, .label = N_ ("Minimum"),
                    .help = N_ ("The smaller of A and B: where two masks both hold."),
                    .keywords = N_ ("min least and darken"), INLAY_INPUTS (ones));

static InlayIr
maximum_component (InlayLowering *node, const InlayIr *x)
{
  return inlay_ir_max (node->builder, x[0], x[1]);
}

INLAY_NUMERIC_NODE (maximum, maximum_component, .label = N_ ("Maximum"),
                    .help = N_ ("The larger of A and B: where either of two masks holds."),
                    .keywords = N_ ("max greatest or lighten"), INLAY_INPUTS (zeros));

static InlayIr
arc_tangent_component (InlayLowering *node, const InlayIr *x)
{
  return inlay_ir_times (node->builder, inlay_ir_atan2 (node->builder, x[0], x[1]),
                         (float) (180 / G_PI));
}

INLAY_NUMERIC_NODE (arc_tangent, arc_tangent_component, .label = N_ ("Arc Tangent"),
                    .help = N_ ("The angle of the point (B, A), in degrees from −180 to 180."),
                    .keywords = N_ ("atan2 angle polar"), INLAY_INPUTS (zeros));
