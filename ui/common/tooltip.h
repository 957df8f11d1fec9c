#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* Sets a tooltip if it differs, and says whether it did. GTK asks the display server where the
 * pointer is each time that a visible widget's is set, and waits for the answer. That is too slow
 * for a page of fields, so this asks only for a widget that is on screen. @text may be NULL or
 * empty. */
gboolean inlay_update_tooltip (GtkWidget *widget, const char *text);

G_END_DECLS
