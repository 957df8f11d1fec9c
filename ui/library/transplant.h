/* Takes the decals off one document's material and lays them over another's. */
#pragma once

#include "core/graph/document.h"
#include "ui/viewport/pick.h"

G_BEGIN_DECLS

/* One undo step, which leaves the base of @source behind. Decals that are projected from a plane go
 * to @point, unless that is NULL, at a size that shows. Returns the name of the top decal. */
const char *inlay_transplant_decals (InlayDocument *document, const char *material,
                                     const InlayDocument *source, const InlaySurfacePoint *point,
                                     GError **error);

G_END_DECLS
