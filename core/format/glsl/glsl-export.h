/* A material as shaders for a forward renderer; docs/export.md describes the files. */
#pragma once

#include "core/format/interchange.h"

G_BEGIN_DECLS

gboolean inlay_glsl_export (const InlayExportJob *job, GError **error);

G_END_DECLS
