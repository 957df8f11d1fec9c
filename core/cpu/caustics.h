/* Sends photons from the lights at the surfaces that cast caustics. */
#pragma once

#include <gio/gio.h>

#include "core/cpu/engine.h"

G_BEGIN_DECLS

/* Returns NULL if no surface casts any, or nothing shines, or once it is cancelled. The map
 * depends on the scene and the shot alone, and not on @threads; but it has fewer photons if they
 * would take over @max_seconds, unless that is 0. */
InlayPhotonMap *inlay_trace_caustics (const InlayWorld *world, const InlayEngine *engine,
                                      guint threads, double max_seconds, GCancellable *cancellable);

G_END_DECLS
