/* Where each node stands in a material: the texture space and the messages that reach it. With them
 * a node can be evaluated on its own, at the cost of what feeds it, and give what it gives there.
 */
#pragma once

#include "core/compile/channels.h"

G_BEGIN_DECLS

typedef struct InlayPlaces InlayPlaces;

/* @expanded is from inlay_expand_for_lowering(), and must outlive the result. A node that several
 * ways lead to stands on the first. One that is evaluated at other points, as under `triplanar`, or
 * only in a later pass, stands under the root context. */
InlayPlaces *inlay_places_new (const InlayDocument *expanded, const InlayNode *material);
void inlay_places_free (InlayPlaces *self);

/* As for inlay_compile_channel(). */
typedef struct {
  InlayMesh *mesh;
  InlayAssets *assets;
  InlayCompileFlags flags;
  const InlayChannel *channel;
} InlayPlaceRequest;

/* As inlay_compile_on_mesh(), but where @node stands. */
InlayProgram *inlay_places_compile (const InlayPlaces *self, const InlayNode *node, guint output,
                                    const InlayPlaceRequest *request, GError **error);

/* A program whose glow is the coverage of the decal's space that @node stands in; NULL if it stands
 * in none. */
InlayProgram *inlay_places_compile_coverage (const InlayPlaces *self, const InlayNode *node,
                                             const InlayPlaceRequest *request);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (InlayPlaces, inlay_places_free)

G_END_DECLS
