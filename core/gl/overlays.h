/* The rasteriser's depth cannot tell that two tilted faces lie in one plane. The painter's can, but
 * costs more, so a plain scene goes to it only if it needs to. */
#pragma once

#include "core/scene/scene.h"

G_BEGIN_DECLS

/* Whether a flat object lies on another, or on a side of its box: a poster on a wall, but not the
 * floor that the wall stands on. */
gboolean inlay_gl_scene_has_overlay (const InlayScene *scene);

G_END_DECLS
