/* What screen readers are told. */
#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

void inlay_set_accessible_name (gpointer widget, const char *name);
void inlay_set_accessible_description (gpointer widget, const char *description);

/* GTK 4.8 calls a button after its children's types, as in "GtkImage". After this, each is named
 * when it appears, by the text that it shows or else by its tooltip; so is each choice of a
 * drop-down. Call it once. */
void inlay_name_buttons_when_shown (void);
/* Names the buttons in @widget again, after their text, icon or tooltip has changed. */
void inlay_rename_buttons (gpointer widget);
/* The names of the buttons in @container then start with @subject, as in "Roughness: Unlink". */
void inlay_set_button_subject (gpointer container, const char *subject);

/* Has @text read out. GTK 4.8 has no call for that, but a screen reader speaks a new description of
 * what has the focus. It stays until @lifetime is finalized. */
void inlay_speak (GtkRoot *root, const char *text, GObject *lifetime);

G_END_DECLS
