#pragma once

#include "core/format/interchange.h"

G_BEGIN_DECLS

/* Writes COLLADA 1.4.1: the objects, and their materials baked to PNG files beside it. */
gboolean inlay_collada_export (const InlayExportJob *job, GError **error);

G_END_DECLS
