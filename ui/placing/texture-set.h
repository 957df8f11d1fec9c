/* Images whose names say what they hold, such as crate_albedo.png and crate_normal.png. */
#pragma once

#include "core/graph/document.h"

G_BEGIN_DECLS

/* Whether the two are different maps of one set. */
gboolean inlay_are_of_one_texture_set (const char *path, const char *other);

/* A document with one material, of the image at the absolute @path and the rest of its set in that
 * folder. Fails if the name does not say what the image holds. */
InlayDocument *inlay_texture_set_to_document (const InlayRegistry *registry, const char *path,
                                              GError **error);

G_END_DECLS
