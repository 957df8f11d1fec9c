/* The filter primitives that work on each point by itself, as the operations and numbers of
 * core/kernels/path-codes.h. */
#pragma once

#include "core/assets/image/svg/editor.h"

G_BEGIN_DECLS

/* Sets the operation of @effect, and gives it new numbers. Returns FALSE for a primitive that looks
 * at other points, or that paints where its inputs are clear. An feMerge counts as laying one input
 * over another. */
gboolean inlay_svg_primitive_read (xmlNode *primitive, gboolean is_linear, InlaySvgEffect *effect);

G_END_DECLS
