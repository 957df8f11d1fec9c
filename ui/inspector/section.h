#pragma once

#include <gtk/gtk.h>

G_BEGIN_DECLS

/* A rule between groups of fields, with @title on it unless that is NULL. */
GtkWidget *inlay_section_new (const char *title);

G_END_DECLS
