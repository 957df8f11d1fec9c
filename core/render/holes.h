/* A custom blend acts on the frame's alpha as on its colour, and so lowers it even over an opaque
 * backdrop. A window would ignore that. A picture that is to be looked at must too. */
#pragma once

#include "core/assets/image/picture.h"
#include "core/scene/scene.h"

G_BEGIN_DECLS

/* Whether a pass blends, and nothing should show through the backdrop. */
gboolean inlay_scene_may_leave_holes (const InlayScene *self);

/* Makes it opaque, and keeps its light. */
void inlay_picture_fill_holes (InlayPicture *picture);

G_END_DECLS
