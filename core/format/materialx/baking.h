/* Puts a texture in the place of values that MaterialX cannot work out. */
#pragma once

#include "core/format/materialx/pictures.h"
#include "core/format/materialx/wearer.h"

G_BEGIN_DECLS

typedef struct {
  const InlayExportJob *job;
  MxPictures *pictures;
  MxWearer *wearer;
  /* From each value that is read from a texture on the mesh, to the one that it replaced. Later
   * baking goes by those, since it cannot see a new layout. */
  GHashTable *originals;
} MxOven;

/* Replaces @count values, at most three, that @node has just lowered. If they depend only on its
 * texture space, the texture lies in that space and suits any mesh; else it lies on the mesh's uv.
 */
gboolean mx_oven_bake (const MxOven *self, const InlayLowering *node, InlayIr *values, guint count,
                       GError **error);

/* How many metres a unit of the mesh's u, and of its v, spans on average. */
gboolean mx_oven_measure_uv (const MxOven *self, float size[2], GError **error);

G_END_DECLS
