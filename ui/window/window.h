/* The editor's window: one document, and the panels that show it. */
#pragma once

#include <adwaita.h>

#include "core/graph/document.h"

G_BEGIN_DECLS

#define INLAY_TYPE_WINDOW (inlay_window_get_type ())
G_DECLARE_FINAL_TYPE (InlayWindow, inlay_window, INLAY, WINDOW, AdwApplicationWindow)

/* It starts on a new document. */
InlayWindow *inlay_window_new (GtkApplication *application, const InlayRegistry *registry,
                               const char *examples_folder);

/* These ask first if there are unsaved changes, and tell the user if the file cannot be read.
 * @path is absolute; @name is relative to the examples' folder. */
void inlay_window_open (InlayWindow *self, const char *path);
void inlay_window_open_example (InlayWindow *self, const char *name);

InlayDocument *inlay_window_get_document (InlayWindow *self);

/* Whether the findings and the preview have caught up with the document. */
gboolean inlay_window_is_settled (InlayWindow *self);

G_END_DECLS
