/* MaterialX 1.39, in and out. docs/materialx.md says what becomes of what. */
#pragma once

#include "core/format/interchange.h"

G_BEGIN_DECLS

/* As InlayFormat describes. */
InlayDocument *inlay_materialx_import (const InlayImportJob *job, GError **error);
gboolean inlay_materialx_export (const InlayExportJob *job, GError **error);

G_END_DECLS
