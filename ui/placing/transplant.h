/* Takes one document's decals, or its whole material, to another's. */
#pragma once

#include "core/graph/document.h"
#include "ui/session/pick.h"

G_BEGIN_DECLS

/* Whether @source has decals to take, as the next function requires. */
gboolean inlay_can_transplant (const InlayDocument *source, GError **error);

/* One undo step, which leaves the base of @source behind. The decals go
 * to @point of @mesh, unless that is NULL, at a size that shows. Returns the name of the top decal.
 */
const char *inlay_transplant_decals (InlayDocument *document, const char *material,
                                     const InlayDocument *source, InlayMesh *mesh,
                                     const InlaySurfacePoint *point, GError **error);

/* One undo step, which puts the one material of @source under the decals of @material. Returns the
 * name of its reflectance. */
const char *inlay_transplant_base (InlayDocument *document, const char *material,
                                   const InlayDocument *source, GError **error);

G_END_DECLS
