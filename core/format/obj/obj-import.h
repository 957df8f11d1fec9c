#pragma once

#include "core/format/interchange.h"

G_BEGIN_DECLS

/* Use inlay_import(). */
InlayDocument *inlay_obj_import (const InlayImportJob *job, GError **error);
InlayDocument *inlay_mtl_import (const InlayImportJob *job, GError **error);

G_END_DECLS
