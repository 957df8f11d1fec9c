/* Directions along the undisplaced surface, in object space. */
#pragma once

#include "core/compile/lowering.h"

/* The sum of the point's tangent and bitangent, times these two @parts. */
InlayIr3 inlay_tangent_vector (InlayBuilder *b, const InlayIr parts[2]);

/* The unit vector along which only @space's u (@axis 0) or only its v grows. */
InlayIr3 inlay_space_direction (InlayBuilder *b, const InlaySpace *space, guint axis);
