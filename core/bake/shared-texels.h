/* Finding whether parts of a mesh that share texels, as mirrored halves do, look different. */
#pragma once

#include "core/bake/baker.h"

G_BEGIN_DECLS

typedef struct InlaySharedTexels InlaySharedTexels;

/* Samples the places where @atlas, which is usable, covers itself. NULL if there are none. */
InlaySharedTexels *inlay_shared_texels_new (const InlayAtlas *atlas);
void inlay_shared_texels_free (InlaySharedTexels *self);

/* Whether any of the layers has different values at one place. Directions do not count, and the
 * mesh's occlusion and curvature are taken to be zero. */
gboolean inlay_shared_texels_differ (const InlaySharedTexels *self, const InlayBakeLayer *layers,
                                     guint n_layers);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InlaySharedTexels, inlay_shared_texels_free)

G_END_DECLS
