#pragma once

#include <gio/gio.h>

#include "core/bake/cast.h"

G_BEGIN_DECLS

/* Writes a model as Wavefront OBJ, in object space, with its atlases' uv. */
gboolean inlay_model_write_obj (const InlayModel *model, GOutputStream *stream, GError **error);

G_END_DECLS
