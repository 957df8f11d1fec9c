#pragma once

#include "core/bake/atlas.h"

G_BEGIN_DECLS

/* Sets each corner's tangent and sign from its uv, by Mikkelsen's method. */
void inlay_atlas_find_tangents (InlayAtlas *self);

G_END_DECLS
