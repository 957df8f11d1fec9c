/* Notices when another program changes a document's file, or a file that the document names. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef struct InlayWatcher InlayWatcher;

/* Called once the files have been left alone for a moment. */
typedef void (*InlayWatcherFunc) (gpointer user_data);

InlayWatcher *inlay_watcher_new (InlayWatcherFunc changed, gpointer user_data);
void inlay_watcher_free (InlayWatcher *self);

/* Watches these paths and no others. They need not exist yet. Either may be NULL. */
void inlay_watcher_follow (InlayWatcher *self, const char *document, const char *const *files);

G_END_DECLS
