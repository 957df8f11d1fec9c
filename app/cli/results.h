/* For commands that work for a while, and then write files. */
#pragma once

#include "app/cli/input.h"
#include "core/format/interchange.h"

/* Whether @path could be written now. Says why not. */
CliStatus cli_check_output (const InlayOutputs *outputs, const char *path);

/* Says why the work failed: CLI_MISUSE for a path that cannot be written, else CLI_FAILURE. */
CliStatus cli_fail_to_write (const CliInput *input, const GError *error);

/* An InlayProgressFunc whose data is the label. It prints only on a terminal. */
void cli_progress_show (double fraction, const InlayPicture *picture, gpointer label);
void cli_progress_erase (void);

/* On standard error, a line for each InlayLoss. */
void cli_print_losses (const char *path, const GPtrArray *losses);
