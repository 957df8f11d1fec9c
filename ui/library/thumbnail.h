/* Small pictures of documents, path-traced one at a time in the background and cached on disk. */
#pragma once

#include <gtk/gtk.h>

#include "core/graph/node-type.h"

G_BEGIN_DECLS

/* Shows the document at @path. It is rendered only while the widget is on screen. */
GtkWidget *inlay_thumbnail_new (const InlayRegistry *registry, const char *path, int width,
                                int height);

G_END_DECLS
