/* Ctrl+C, or a scheduler's SIGTERM, during work that has something to write first. */
#pragma once

#include <gio/gio.h>

/* Not zero once a held signal has come. */
const gint *cli_interrupt_get_flag (void);
/* From now on the first such signal only sets the flag, and a second one kills. Wait with this
 * until there is something to write, since a driver cannot be asked to stop compiling a shader. */
void cli_interrupt_hold (void);
/* The same, and the signal cancels @cancellable. So does releasing, which it must outlast. */
void cli_interrupt_hold_and_cancel (GCancellable *cancellable);

/* If a signal came, the program now dies of it, so that a shell or a scheduler sees that. */
void cli_interrupt_release (void);
