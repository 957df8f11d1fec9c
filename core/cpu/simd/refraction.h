/* How a path gets through glass. */
#pragma once

#include "core/cpu/simd/directions.h"

#include "core/kernels/lobes.h"

#define glass_scatter ISA_NAME (glass_scatter)
#define glass_evaluate ISA_NAME (glass_evaluate)

/* Where a path that meets a visible @facet goes, in the frame of the surface. @chance is a random
 * number. */
V3 glass_scatter (const Glass *glass, const V3 *view, const V3 *facet, const F *chance);
/* As glossy_reflection(), for @light on either side. */
Quad glass_evaluate (const Glass *glass, const Sight *sight, const V3 *light);
