/* Finding the surface under the pointer. */
#pragma once

#include "core/scene/scene.h"

G_BEGIN_DECLS

/* In object space, which is what nodes see. */
typedef struct {
  vec3 position;
  vec3 normal;
  /* The diagonal of the object's box. */
  float object_size;
} InlaySurfacePoint;

/* Finds the first surface along a world-space ray. It tries every triangle, so it suits a click and
 * not a drag. */
gboolean inlay_pick_surface (const InlayScene *scene, vec3 origin, vec3 direction,
                             InlaySurfacePoint *point);

G_END_DECLS
