/* Puts a texture in the place of values that MaterialX cannot work out. */
#pragma once

#include "core/bake/atlas.h"
#include "core/format/materialx/pictures.h"

G_BEGIN_DECLS

typedef struct {
  const InlayExportJob *job;
  MxPictures *pictures;
  /* Of the mesh that wears the material, with its own uv; or NULL for the flat patch. */
  const InlayAtlas *atlas;
} MxOven;

/* Replaces @count values, at most three, that @node has just lowered. If they depend only on its
 * texture space, the texture lies in that space and suits any mesh; else it lies on the mesh's uv.
 */
gboolean mx_oven_bake (const MxOven *self, const InlayLowering *node, InlayIr *values, guint count,
                       GError **error);

/* How many metres a unit of the mesh's u, and of its v, spans on average. */
gboolean mx_oven_measure_uv (const MxOven *self, float size[2], GError **error);

G_END_DECLS
