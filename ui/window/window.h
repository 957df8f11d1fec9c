/* The editor's window: a tab for each open document. */
#pragma once

#include "ui/workspace/workspace.h"

G_BEGIN_DECLS

#define INLAY_TYPE_WINDOW (inlay_window_get_type ())
G_DECLARE_FINAL_TYPE (InlayWindow, inlay_window, INLAY, WINDOW, AdwApplicationWindow)

/* It shows the start page while it has no document. */
InlayWindow *inlay_window_new (GtkApplication *application, const InlayRegistry *registry,
                               const char *examples_folder);

/* These read it in the background, and tell the user if that fails. A file that is open already is
 * brought to the front. @path is absolute; @name is relative to the examples' folder. */
void inlay_window_open (InlayWindow *self, const char *path);
void inlay_window_open_example (InlayWindow *self, const char *name);

/* Asks whether to recover the drafts that a crash has left, if there are any. */
void inlay_window_offer_drafts (InlayWindow *self);

/* Those of the tab in front, or NULL if there is none. */
InlayWorkspace *inlay_window_get_workspace (InlayWindow *self);
InlayDocument *inlay_window_get_document (InlayWindow *self);

/* In the document that was opened last. Tells the user if it has no such node. */
void inlay_window_select_node (InlayWindow *self, const char *node);

/* Whether nothing is being opened, and the tab in front has caught up with its document. */
gboolean inlay_window_is_settled (InlayWindow *self);

G_END_DECLS
