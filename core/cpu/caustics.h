/* Sends photons from the lights at the surfaces that cast caustics. */
#pragma once

#include "core/cpu/engine.h"

G_BEGIN_DECLS

/* Returns NULL if no surface casts any, or nothing shines. The map depends on the scene and the
 * shot alone, and not on @threads. */
InlayPhotonMap *inlay_trace_caustics (const InlayWorld *world, const InlayEngine *engine,
                                      guint threads);

G_END_DECLS
