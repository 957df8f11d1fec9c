/* The editor's window: a tab for each open document. */
#pragma once

#include "ui/workspace/workspace.h"

G_BEGIN_DECLS

#define INLAY_TYPE_WINDOW (inlay_window_get_type ())
G_DECLARE_FINAL_TYPE (InlayWindow, inlay_window, INLAY, WINDOW, AdwApplicationWindow)

/* It shows the start page while it has no document. */
InlayWindow *inlay_window_new (GtkApplication *application, const InlayRegistry *registry,
                               const char *examples_folder);

/* Shows @file, which it takes over, in a new tab. */
void inlay_window_add_file (InlayWindow *self, InlayDocumentFile *file);
/* These tell the user if the file cannot be read. A file that is open already is brought to the
 * front. @path is absolute; @name is relative to the examples' folder. */
void inlay_window_open (InlayWindow *self, const char *path);
void inlay_window_open_example (InlayWindow *self, const char *name);

/* Asks whether to recover the drafts that a crash has left, if there are any. */
void inlay_window_offer_drafts (InlayWindow *self);

/* Those of the tab in front, or NULL if there is none. */
InlayWorkspace *inlay_window_get_workspace (InlayWindow *self);
InlayDocument *inlay_window_get_document (InlayWindow *self);

/* Tells the user if the document in front has no such node. */
void inlay_window_select_node (InlayWindow *self, const char *node);

/* Whether the findings and the preview have caught up with the document in front. */
gboolean inlay_window_is_settled (InlayWindow *self);

G_END_DECLS
