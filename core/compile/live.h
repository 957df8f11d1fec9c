/* For an exporter whose shaders keep the document's parameters as variables. */
#pragma once

#include "core/compile/observer.h"
#include "core/compile/state.h"

G_BEGIN_DECLS

/* A final inlay_compile_passes_on_mesh(), but for the parameters in @live. That maps an interned
 * name to the first of three program inputs, from INLAY_N_POINT_INPUTS on, which hold its numbers.
 * No back end can run such a program. Fails with INLAY_COMPILE_ERROR_VARIES if one of them is
 * needed before any point is shaded. @observer sees each layer in a builder of its own. */
GArray *inlay_compile_live_passes (const InlayDocument *document, const InlayNode *material,
                                   InlayMesh *mesh, GHashTable *live, InlayObserver *observer,
                                   InlayAssets *assets, GError **error);

G_END_DECLS
