/* Asks for a name, or for the text of a note. Enter or a click elsewhere confirms it, and Escape
 * abandons it.
 *
 * Signals:
 *   entered (const char *text)
 */
#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define INLAY_TYPE_TEXT_POPOVER (inlay_text_popover_get_type ())
G_DECLARE_FINAL_TYPE (InlayTextPopover, inlay_text_popover, INLAY, TEXT_POPOVER, GtkPopover)

GtkWidget *inlay_text_popover_new (void);

/* Opens at @x, @y in its parent, with @text selected. */
void inlay_text_popover_open (InlayTextPopover *self, const char *prompt, const char *text, int x,
                              int y);

G_END_DECLS
