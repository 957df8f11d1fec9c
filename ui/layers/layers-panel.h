/* The decals of each material as a list, the topmost first.
 *
 * Signals:
 *   add-requested (): the user wants to choose artwork.
 *   solo-changed (const char *layer): the one to show alone, or NULL for all.
 */
#pragma once

#include <gtk/gtk.h>

#include "ui/session/selection.h"

G_BEGIN_DECLS

#define INLAY_TYPE_LAYERS_PANEL (inlay_layers_panel_get_type ())
G_DECLARE_FINAL_TYPE (InlayLayersPanel, inlay_layers_panel, INLAY, LAYERS_PANEL, GtkBox)

InlayLayersPanel *inlay_layers_panel_new (InlaySelection *selection);
void inlay_layers_panel_set_document (InlayLayersPanel *self, InlayDocument *document);

G_END_DECLS
