/* An entry whose text is a draft until Enter is pressed or the focus leaves. Escape abandons it.
 *
 * Signals:
 *   committed (const char *text): only if the user changed the text. Unless a handler then shows
 *     another, the entry goes back to what it last showed.
 */
#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

#define INLAY_TYPE_TEXT_ENTRY (inlay_text_entry_get_type ())
G_DECLARE_FINAL_TYPE (InlayTextEntry, inlay_text_entry, INLAY, TEXT_ENTRY, GtkEntry)

InlayTextEntry *inlay_text_entry_new (void);

/* For a short value, which is replaced more often than edited: the click that brings the keyboard
 * selects it all, as Tab does. */
void inlay_text_entry_select_on_click (InlayTextEntry *self);

/* A draft in progress stays on top of @text. */
void inlay_text_entry_show (InlayTextEntry *self, const char *text);
void inlay_text_entry_commit (InlayTextEntry *self);

G_END_DECLS
