/* Where objects stand and how far they reach. Nothing here visits a vertex. */
#pragma once

#include "core/scene/scene.h"

G_BEGIN_DECLS

/* Sets the matrices of @object, which has its mesh. Returns FALSE if it is scaled to nothing, or
 * lies beyond what floats can hold. */
gboolean inlay_object_place (InlayObject *object, const InlayObjectSettings *settings);

/* Whether it turns anticlockwise triangles clockwise. */
gboolean inlay_object_is_mirrored (const InlayObject *self);

/* No point p of the objects has a greater (p - @origin) · @direction. -∞ if there are none. */
double inlay_scene_get_reach (const InlayScene *self, const float origin[3],
                              const double direction[3]);

G_END_DECLS
