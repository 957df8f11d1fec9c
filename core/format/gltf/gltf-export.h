#pragma once

#include "core/format/interchange.h"

G_BEGIN_DECLS

/* Writes one GLB file: the objects, and their materials baked. */
gboolean inlay_gltf_export (const InlayExportJob *job, GError **error);

G_END_DECLS
