/* What a scene's objects wear, each material compiled once. */
#pragma once

#include "core/scene/view.h"

G_BEGIN_DECLS

typedef struct InlayWardrobe InlayWardrobe;

/* The arguments must outlast it. */
InlayWardrobe *inlay_wardrobe_new (const InlayDocument *document, InlayAssets *assets,
                                   InlayCompileFlags flags, const InlayView *view);

/* Fills in the materials of an @object that has its mesh and its place. */
gboolean inlay_wardrobe_dress (const InlayWardrobe *self, InlayObject *object,
                               const InlayObjectSettings *settings, GError **error);

/* Hands @scene the materials, and frees the rest. */
void inlay_wardrobe_finish (InlayWardrobe *self, InlayScene *scene);

G_END_DECLS
