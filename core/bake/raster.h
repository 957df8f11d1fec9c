/* Finds where the samples of a tile lie on the mesh. A sample that is just outside an island takes
 * the nearest point of its edge, so padding needs nothing of the tiles around. */
#pragma once

#include "core/bake/pieces.h"

G_BEGIN_DECLS

/* One thread's state. */
typedef struct InlayRaster InlayRaster;

/* It borrows both. */
InlayRaster *inlay_raster_new (const InlayPieces *pieces, const InlayBakeGrid *grid,
                               gboolean with_extras);
void inlay_raster_free (InlayRaster *self);

/* How many samples a texel gets along each side. */
guint inlay_raster_get_side (const InlayRaster *self);

void inlay_raster_start_strip (InlayRaster *self, guint strip);
/* Of the tile that starts at column @x of the strip. The spots last until the next call. NULL if
 * there is none. */
const InlaySpots *inlay_raster_find_spots (InlayRaster *self, guint x, guint sample);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InlayRaster, inlay_raster_free)

G_END_DECLS
