/* Writes the textures of one skin. */
#pragma once

#include <json.h>

#include "core/bake/bake.h"

G_BEGIN_DECLS

/* Their names start with @stem. Adds an entry to the JSON array @listing for each. */
gboolean inlay_bake_textures (const InlayBakeJob *job, const InlaySkin *skin, const char *stem,
                              const InlayBakeTexture *textures, guint n_textures,
                              const InlayRenderOptions *options, json_object *listing,
                              GError **error);

G_END_DECLS
