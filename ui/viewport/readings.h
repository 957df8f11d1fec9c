/* What each decal does at one point of a surface. These compile and run the material on the CPU, so
 * the last two belong in the background. */
#pragma once

#include "core/scene/probe-point.h"

G_BEGIN_DECLS

/* The topmost decals that are read at a point. */
#define INLAY_MAX_READINGS 12

typedef struct {
  /* Its albedo and its emission together. */
  float color[3];
  float roughness;
  float metalness;
  float opacity;
  float height;
} InlayBranchReading;

typedef struct {
  /* Interned. */
  const char *decal;
  guint depth;
  float selector;
  float weight;
  /* What is left of the weight under the decals above. */
  float mask;
  /* Zeros where the selector is. */
  InlayBranchReading base;
  InlayBranchReading top;
} InlayReading;

/* Whether @space, which has a form, lets a decal reach @point of @mesh. */
gboolean inlay_space_covers (const InlayDocument *document, const char *space, InlayMesh *mesh,
                             const InlayProbePoint *point, InlayAssets *assets);

/* Of InlayReading, from the top: the decals whose spaces reach the surface nearest to @position. */
GArray *inlay_read_decals (const InlayDocument *document, const InlayScene *scene,
                           InlayAssets *assets, const float position[3]);

/* The one of those, or the group, that shows there, or else the topmost with a space of its own; or
 * NULL. */
const char *inlay_find_decal_at (const InlayDocument *document, const InlayScene *scene,
                                 InlayAssets *assets, const float position[3]);

G_END_DECLS
