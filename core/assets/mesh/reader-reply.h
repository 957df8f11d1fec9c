#pragma once

#include <gio/gio.h>

#include "core/assets/mesh/mesh.h"

G_BEGIN_DECLS

/* Reads what reader-protocol.h describes, trusting none of it: a damaged file may have corrupted
 * the program that wrote it. Returns an unfinished mesh. A reply that is cut short or makes no
 * sense fails with G_IO_ERROR_PARTIAL_INPUT. */
InlayMesh *inlay_mesh_read_reply (GInputStream *stream, InlayUpAxis *up_axis, GError **error);

G_END_DECLS
