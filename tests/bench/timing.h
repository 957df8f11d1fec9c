/* What the benchmark's programs share. Each prints lines of a name and numbers, in seconds, which
 * timers.py reads. */
#pragma once

#include <time.h>

#include "core/graph/document.h"

G_BEGIN_DECLS

double timing_read (clockid_t clock);
/* Sorts @times. */
double timing_median (double *times, guint count);

/* Ends the program if it cannot be read. */
InlayDocument *timing_load (const char *path);

G_END_DECLS
