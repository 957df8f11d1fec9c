#include "nodes/geometry/tangents.h"

InlayIr3
inlay_tangent_vector (InlayBuilder *b, const InlayIr parts[2])
{
  const InlayIr3 along = inlay_ir3_scale (b, inlay_ir3_input (b, INLAY_POINT_TANGENT), parts[0]);

  return inlay_ir3_each (b, inlay_ir_add, along,
                         inlay_ir3_scale (b, inlay_ir3_input (b, INLAY_POINT_BITANGENT), parts[1]));
}

InlayIr3
inlay_space_direction (InlayBuilder *b, const InlaySpace *space, guint axis)
{
  InlayIr slope[2];

  /* A normal that leans back by 45° has that direction for its slope. */
  inlay_slope_from_normal_map (b, space, inlay_ir3_constant (b, axis ? 0 : -1, axis ? -1 : 0, 1),
                               slope);
  return inlay_tangent_vector (b, slope);
}
