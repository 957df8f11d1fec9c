/* How gestures move a camera. Distances are in heights of the picture, x to the right and y down.
 */
#pragma once

#include "core/scene/camera.h"

G_BEGIN_DECLS

/* Turns about the target like a turntable, stopping short of the poles. */
void inlay_navigation_orbit (InlayCamera *camera, float dx, float dy);
/* What is at the target's depth follows the pointer. */
void inlay_navigation_pan (InlayCamera *camera, float dx, float dy);
/* A @factor below 1 moves closer. */
void inlay_navigation_zoom (InlayCamera *camera, float factor);

/* The ray through a point, measured from the middle of the picture. */
void inlay_navigation_get_ray (const InlayCamera *camera, float x, float y, vec3 origin,
                               vec3 direction);

G_END_DECLS
