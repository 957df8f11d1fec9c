/* Compiles the look that a mesh file gives to a part, through the same nodes as any material. */
#pragma once

#include "core/compile/channels.h"

G_BEGIN_DECLS

/* A document whose one material is @look. */
InlayDocument *inlay_look_to_document (const InlayLook *look, const InlayRegistry *registry,
                                       InlayAssets *assets);

/* Looks that differ only in values and images get the same instructions whatever @flags say, so a
 * file of hundreds of parts needs a few shaders. @channel may be NULL. */
InlayProgram *inlay_look_compile (const InlayLook *look, const InlayChannel *channel,
                                  const InlayRegistry *registry, InlayAssets *assets,
                                  InlayCompileFlags flags, GError **error);

/* For a GHashTable of InlayLook pointers. */
guint inlay_look_hash (gconstpointer look);
gboolean inlay_look_equal (gconstpointer a, gconstpointer b);

G_END_DECLS
