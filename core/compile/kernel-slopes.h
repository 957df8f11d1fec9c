#pragma once

#include "core/compile/maths.h"

G_BEGIN_DECLS

/* The derivative of one part of a kernel's result, by the chain rule through its coordinates. A
 * kernel's own slopes count as flat. */
InlayIr inlay_kernel_slope (InlayBuilder *b, InlayIr quad, guint part, guint axis);

G_END_DECLS
