/* Notices when another program changes a document's file, or a file that the document names. */
#pragma once

#include "core/graph/document.h"

G_BEGIN_DECLS

typedef struct InlayWatcher InlayWatcher;

/* Called once the files have been left alone for a moment. */
typedef void (*InlayWatcherFunc) (gpointer user_data);

InlayWatcher *inlay_watcher_new (InlayWatcherFunc changed, gpointer user_data);
void inlay_watcher_free (InlayWatcher *self);

/* Watches the files of @document as it now is, and no others. They need not exist yet. */
void inlay_watcher_follow (InlayWatcher *self, const InlayDocument *document);

G_END_DECLS
