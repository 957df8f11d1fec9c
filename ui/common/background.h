/* Work that must not hold up the UI thread. */
#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

typedef void (*InlayJobFunc) (gpointer job);

/* Calls @work on another thread, then @finish on this one, which frees @job. */
void inlay_run_in_background (InlayJobFunc work, InlayJobFunc finish, gpointer job);

/* Runs the main loop until every job has finished. Exiting sooner would tear libraries down under
 * them. */
void inlay_background_wait (void);

G_END_DECLS
