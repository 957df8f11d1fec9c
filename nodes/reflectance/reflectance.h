/* What the reflectances have in common. */
#pragma once

#include "nodes/node.h"

#define INLAY_REFLECTANCE_COLOR_INPUT                                                              \
  {                                                                                                \
    "color", N_ ("Colour"), N_ ("Empty: the colour of the decal branch or material above."),       \
        .type = INLAY_DATA_COLOR, .flags = INLAY_INPUT_SLOT, .initial = { 0.8, 0.8, 0.8 },         \
  }

/* The rest of a descriptor, for a number from 0 to 1 and for an index of refraction. */
#define INLAY_FRACTION(value)                                                                      \
  .type = INLAY_DATA_FLOAT, .initial = { value }, .limits = { 0, 1 }, .usual = { 0, 1 }
#define INLAY_INDEX(value)                                                                         \
  .type = INLAY_DATA_FLOAT, .initial = { value }, .limits = { 1, 100 }, .usual = { 1, 3 }
#define INLAY_GREY(value) .type = INLAY_DATA_COLOR, .initial = { value, value, value }

/* A colour as three operands. */
#define INLAY_RGB(color) (color).at[0], (color).at[1], (color).at[2]

static const InlayOutput inlay_reflectance_outputs[] = {
  { "reflectance", N_ ("Reflectance"), INLAY_DATA_REFLECTANCE },
};

/* A number that is kept within the input's limits even if it is linked. */
static inline InlayIr
inlay_input_limited (InlayLowering *node, guint input)
{
  const InlayRange limits = inlay_node_get_node_type (node->node)->inputs[input].limits;

  return inlay_ir_clamp (node->builder, inlay_input_float (node, input), (float) limits.low,
                         (float) limits.high);
}

/* A colour from black to white. */
static inline InlayIr3
inlay_input_albedo (InlayLowering *node, guint input)
{
  return inlay_ir3_clamp (node->builder, inlay_input_numbers (node, input), 0, 1);
}

/* Schlick's two ends for a non-metal, as dielectric_reflectance() in core/kernels/leaf.h has them.
 */
static inline InlayIr
inlay_reflectance_head_on (InlayBuilder *b, InlayIr ior)
{
  const InlayIr contrast =
      inlay_ir_divide (b, inlay_ir_plus (b, ior, -1), inlay_ir_plus (b, ior, 1));

  return inlay_ir_multiply (b, contrast, contrast);
}

static inline InlayIr
inlay_reflectance_grazing (InlayBuilder *b, InlayIr head_on)
{
  return inlay_ir_clamp (b, inlay_ir_times (b, head_on, 50), 0, 1);
}
