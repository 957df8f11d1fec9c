/* Between the scene and the widget's coordinates. */
#pragma once

#include <graphene.h>

#include "ui/session/pick.h"

G_BEGIN_DECLS

typedef struct {
  const InlayScene *scene;
  InlayCamera camera;
  /* Of the widget, not in device pixels. */
  int width;
  int height;
} InlaySight;

gboolean inlay_sight_pick (const InlaySight *self, graphene_point_t at, InlaySurfacePoint *point);
/* A point of an object, as near the middle of the view as can be found. */
gboolean inlay_sight_pick_middle (const InlaySight *self, InlaySurfacePoint *point);
/* Where @point is on a rivet or a groove, and not on the surface as it lies under an image @size
 * metres wide, gives it that surface's normal. Returns whether it did. */
gboolean inlay_sight_overlook_detail (const InlaySight *self, InlaySurfacePoint *point,
                                      double size);

/* These take a position in the world. */

/* Returns FALSE if it is behind the camera. */
gboolean inlay_sight_project (const InlaySight *self, InlayVec position, graphene_point_t *at);
/* How many metres the view spans from top to bottom there. */
double inlay_sight_get_extent (const InlaySight *self, InlayVec position);
gboolean inlay_sight_is_hidden (const InlaySight *self, InlayVec position);

G_END_DECLS
