/* Takes the decals off one document's material and lays them over another's. */
#pragma once

#include "core/graph/document.h"
#include "ui/viewport/pick.h"

G_BEGIN_DECLS

/* Whether @source has decals to take, as the next function requires. */
gboolean inlay_can_transplant (const InlayDocument *source, GError **error);

/* One undo step, which leaves the base of @source behind. The decals go
 * to @point of @mesh, unless that is NULL, at a size that shows. Returns the name of the top decal.
 */
const char *inlay_transplant_decals (InlayDocument *document, const char *material,
                                     const InlayDocument *source, InlayMesh *mesh,
                                     const InlaySurfacePoint *point, GError **error);

G_END_DECLS
