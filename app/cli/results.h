/* For commands that work for a while, and then write files. */
#pragma once

#include "app/cli/input.h"
#include "core/output/outputs.h"

/* Whether @path could be written now. Says why not. */
CliStatus cli_check_output (const InlayOutputs *outputs, const char *path);

/* An InlayProgressFunc whose data is the label. It prints only on a terminal. */
void cli_progress_show (double fraction, const InlayPicture *picture, gpointer label);
void cli_progress_erase (void);

/* Says what a render of @path has left out, as InlayRenderOptions reports it. */
void cli_warn_of_gl_limits (const char *path, guint n_downscaled, gboolean reached_layer_limit);
