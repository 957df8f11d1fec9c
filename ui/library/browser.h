/* Shelves of documents with thumbnails, and a search. It activates "win.open-example" and
 * "win.open-file", and in a sidebar "win.apply-decal" and "win.apply-material". */
#pragma once

#include <gtk/gtk.h>

#include "core/graph/node-type.h"

G_BEGIN_DECLS

typedef enum {
  /* Large, with the recent files too. Every document opens. */
  INLAY_BROWSER_START_PAGE,
  /* Small, with the decals first. Decals and materials go into the document that is open. */
  INLAY_BROWSER_SIDEBAR,
} InlayBrowserKind;

/* The shelves are filled only while it is on screen. The library is beside @examples_folder. */
GtkWidget *inlay_browser_new (InlayBrowserKind kind, const InlayRegistry *registry,
                              const char *examples_folder);

G_END_DECLS
