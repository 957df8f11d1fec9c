/* What building a scene needs of its view. */
#pragma once

#include "core/scene/view.h"

G_BEGIN_DECLS

/* The channel that @object's materials are compiled for. Its transform, if it has one, is @rows and
 * suits that object alone. */
InlayChannel inlay_view_get_channel (const InlayView *self, const InlayObject *object,
                                     float rows[3][4]);

/* Takes out of a new @scene whatever would disturb the view. */
void inlay_view_prepare_scene (const InlayView *self, InlayScene *scene);

G_END_DECLS
