/* Surfaces that rays may meet, as Embree holds them.
 *
 * Embree takes rays that scatter one at a time, and each costs it much even if it meets nothing. So
 * a few boxes turn away those that cannot, and rays that leave the hull of the world's subject have
 * a scene without it. */
#pragma once

#include "core/assets/mesh/mesh.h"
#include "core/cpu/embree.h"

G_BEGIN_DECLS

#define INLAY_MAX_FENCES 6

typedef struct {
  RTCScene scene;
  /* One around each object, but that the last takes in all the further ones. */
  InlayBox fences[INLAY_MAX_FENCES];
  guint n_fences;
} InlayFencedScene;

/* Zeroed, it may be committed and cleared. */
typedef struct {
  InlayFencedScene whole;
  /* All but the subject. */
  InlayFencedScene surroundings;
} InlayScenery;

InlayScenery inlay_scenery_new (RTCDevice device, gboolean has_filters, gboolean has_subject);
InlayScenery inlay_scenery_ref (const InlayScenery *self);
void inlay_scenery_clear (InlayScenery *self);

/* Hits on @geometry will name @part. @box is around its whole object. */
void inlay_scenery_add (InlayScenery *self, RTCGeometry geometry, guint part, const InlayBox *box,
                        gboolean is_subject);
void inlay_scenery_commit (const InlayScenery *self);

G_END_DECLS
