/* One row of the layer list. Its buttons work the list's actions "layers.hide" and "layers.solo",
 * and a name that is typed into it "layers.rename-to". */
#pragma once

#include <gtk/gtk.h>

#include "ui/placing/stack.h"

G_BEGIN_DECLS

#define INLAY_TYPE_LAYER_ROW (inlay_layer_row_get_type ())
G_DECLARE_FINAL_TYPE (InlayLayerRow, inlay_layer_row, INLAY, LAYER_ROW, GtkWidget)

/* @solo is the interned name of the layer that is shown alone, or NULL. */
void inlay_layer_row_show (InlayLayerRow *self, const InlayDocument *document,
                           const InlayStackRow *row, const char *solo);
/* Interned; NULL until it has shown one. */
const char *inlay_layer_row_get_node (InlayLayerRow *self);

void inlay_layer_row_start_renaming (InlayLayerRow *self);

G_END_DECLS
