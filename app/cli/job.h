/* Work that writes several files, all or none. They may be large, so Ctrl+C cancels the work, and
 * ends the program only once the unfinished ones have been removed. */
#pragma once

#include "app/cli/input.h"
#include "core/output/outputs.h"

/* What the library's jobs ask for. */
typedef struct {
  InlayOutputs *outputs;
  GPtrArray *losses;
  GCancellable *cancellable;
  GError *error;
} CliJob;

CliJob cli_job_start (void);

/* Commits the outputs, unless the work has set the error. Says why it failed: CLI_MISUSE for a path
 * that cannot be written, else CLI_FAILURE. */
CliStatus cli_job_finish (CliJob *self, const CliInput *input);

/* On standard error, a line for each loss. */
void cli_job_print_losses (const CliJob *self, const char *path);

/* Does not return if a signal came. */
void cli_job_clear (CliJob *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CliJob, cli_job_clear)
