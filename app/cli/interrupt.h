/* Ctrl+C, or a scheduler's SIGTERM, during work that has something to write first. */
#pragma once

#include <glib.h>

/* From now on the first such signal only sets the flag that this returns. A second one kills. */
const gint *cli_interrupt_hold (void);
/* If a signal came, the program now dies of it, so that a shell or a scheduler sees that. */
void cli_interrupt_release (void);
