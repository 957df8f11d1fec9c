/* Writing one of a job's outputs as a stream, for files that are too large to make in memory. */
#pragma once

#include <gio/gio.h>

#include "core/output/outputs.h"

G_BEGIN_DECLS

/* Stages @path. The stream is seekable. */
GIOStream *inlay_staged_stream_new (InlayOutputs *outputs, const char *path, GError **error);

/* If @error is a stream's, makes it the G_FILE_ERROR that outputs give, naming @path. Returns
 * FALSE. */
gboolean inlay_staged_stream_fail (const char *path, GError **error);

G_END_DECLS
