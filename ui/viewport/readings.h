/* What each decal does at one point of a surface. These compile and run the material on the CPU, so
 * the last two belong in the background. */
#pragma once

#include <gio/gio.h>

#include "core/scene/probe-point.h"

G_BEGIN_DECLS

typedef struct {
  /* Its albedo and its emission together. */
  float color[3];
  float roughness;
  float metalness;
  float opacity;
  float height;
} InlayBranchReading;

typedef struct {
  /* Interned. Its name, after those of the instances that it stands in: "sign/label/decal". */
  const char *path;
  /* Interned: itself, or the outermost of those. */
  const char *node;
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

typedef struct {
  const InlayDocument *document;
  const InlayScene *scene;
  InlayAssets *assets;
  /* In the world. The surface nearest to it is read. */
  float position[3];
  /* May be NULL. Once it is cancelled, what is returned means nothing. */
  GCancellable *cancellable;
} InlayReadingPlace;

/* Of InlayReading, from the top: the first @limit decals whose spaces reach the place. */
GArray *inlay_read_decals (const InlayReadingPlace *place, guint limit);

/* The one that shows there, or else the topmost with a space of its own. It has only its names,
 * which are NULL if there is none. */
InlayReading inlay_find_decal_at (const InlayReadingPlace *place);

G_END_DECLS
