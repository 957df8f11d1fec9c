/* What the names in an object's settings come to. */
#pragma once

#include "core/assets/assets.h"
#include "core/graph/document.h"

G_BEGIN_DECLS

/* A new reference to its mesh, which is built in or else a file that @document names. */
InlayMesh *inlay_object_settings_get_mesh (const InlayObjectSettings *self,
                                           const InlayDocument *document, InlayAssets *assets,
                                           GError **error);

/* The name of the material that its bindings give the mesh's @part, or NULL. A file's second
 * material called "paint" is the part "paint #2", which "paint" also names. */
const char *inlay_object_settings_find_binding (const InlayObjectSettings *self, const char *part);

G_END_DECLS
