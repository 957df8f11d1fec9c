/* The dialogs that take materials in and out. Each is modal over @asker's window. */
#pragma once

#include <gtk/gtk.h>

#include "ui/session/document-file.h"

G_BEGIN_DECLS

gboolean inlay_can_import (const char *path);
/* Saves what it makes of @path as a document, and activates "win.open-file" with that. */
void inlay_show_import_dialog (GtkWidget *asker, const InlayRegistry *registry, const char *path);

void inlay_show_export_dialog (GtkWidget *asker, const InlayDocumentFile *file);
void inlay_show_bake_dialog (GtkWidget *asker, const InlayDocumentFile *file);
void inlay_show_pack_dialog (GtkWidget *asker, const InlayDocumentFile *file);

G_END_DECLS
