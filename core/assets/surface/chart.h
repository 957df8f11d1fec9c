#pragma once

#include "core/assets/surface/surface.h"

G_BEGIN_DECLS

/* What inlay_mesh_get_chart() remembers. @mesh is undivided. */
InlayChart inlay_chart_make (InlayMesh *mesh, const InlaySticker *sticker);

G_END_DECLS
