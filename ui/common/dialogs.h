/* The questions and messages that several panels need. All text is plain, never markup. */
#pragma once

#include <gtk/gtk.h>

#include "ui/common/file-kind.h"

G_BEGIN_DECLS

/* @path is absolute. */
typedef void (*InlayFileChosenFunc) (GtkWidget *asker, const char *path);

/* These call @chosen, unless the user cancels or @asker has left its window. They start in @folder,
 * which may be NULL. A name to save under is given its kind's ending if it has none, and the user
 * has agreed to replace whatever is there. */
void inlay_choose_file_to_open (GtkWidget *asker, InlayFileKind kind, const char *folder,
                                InlayFileChosenFunc chosen);
void inlay_choose_file_to_save (GtkWidget *asker, InlayFileKind kind, const char *folder,
                                const char *name, InlayFileChosenFunc chosen);

/* Presents a question with the response "cancel". The caller adds the others. */
GtkWidget *inlay_ask (GtkWidget *asker, const char *heading, const char *body);

/* Tells of a failure that must not be missed. */
void inlay_alert (GtkWidget *asker, const char *heading, const char *body);

/* Without this, a popover's hidden surface can still report the pointer, and GTK 4.8
 * then sends it every click until the pointer moves. */
void inlay_popover_guard_clicks (GtkWidget *popover);

/* Without this, a widget that is removed keeps the focus until the next frame, and GTK 4.8 drops
 * every key meanwhile, the window's shortcuts too. */
void inlay_window_guard_keys (GtkWindow *window);

/* Shows a passing message in the editor window that holds @widget. */
void inlay_toast (GtkWidget *widget, const char *text);

G_END_DECLS
