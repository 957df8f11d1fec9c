/* Putting artwork on an object in one step. */
#pragma once

#include "core/assets/assets.h"
#include "core/graph/document.h"
#include "ui/session/pick.h"

G_BEGIN_DECLS

typedef struct {
  /* Absolute; or NULL, to set @text instead. */
  const char *path;
  const char *text;
  /* Its width over its height. */
  double aspect;
  /* Its longer side, in metres as seen in the scene. */
  double size;
  InlaySurfacePoint point;
  /* In the world: the way that its top should point. */
  vec3 up;
} InlayArtwork;

/* Lays @artwork over every material of the object under its point, in one shared space, and returns
 * the decal at that point. @scene is the one made of @document. Looks that the mesh file brought
 * become materials first. One undo step; after a failure, none. */
const char *inlay_add_artwork (InlayDocument *document, const InlayScene *scene,
                               InlayAssets *assets, const InlayArtwork *artwork, GError **error);

/* Prints the image at @path on the decal called @outer, and on its twins: it fills that one's
 * space, moves with it and ends where it does. Returns the new decal. One undo step. */
const char *inlay_add_artwork_inside (InlayDocument *document, const char *outer, const char *path,
                                      GError **error);

G_END_DECLS
