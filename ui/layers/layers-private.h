#pragma once

#include "ui/common/number-entry.h"
#include "ui/layers/layer-row.h"
#include "ui/layers/layers-panel.h"

G_BEGIN_DECLS

struct _InlayLayersPanel {
  GtkBox parent_instance;

  GtkWidget *view;
  GtkWidget *hint;
  GtkBox *fade_box;
  InlayNumberEntry *fade_entry;
  GtkStringList *names;
  GtkSingleSelection *model;

  InlayDocument *document;
  InlaySelection *selection;
  GSignalGroup *document_signals;
  /* Of InlayStackRow, one for each of @names. */
  GArray *rows;
  /* The InlayLayerRow of each GtkListItem that is bound. */
  GHashTable *bound;
  /* Interned, or NULL. */
  const char *solo;
  guint sync_source;
  gboolean is_syncing;

  /* The layer that is being dragged, and the row that it would take the place of; or NULL. */
  const char *dragged;
  GtkWidget *drop_row;
  double drag_y;
  guint scroll_tick;
};

/* layers-panel.c */
void inlay_layers_panel_queue_sync (InlayLayersPanel *self);
/* NULL if nothing in the list is selected. */
const InlayStackRow *inlay_layers_panel_get_selected (InlayLayersPanel *self);
void inlay_layers_panel_set_solo (InlayLayersPanel *self, const char *layer);

/* layers-actions.c */
void inlay_layers_panel_class_install_actions (GtkWidgetClass *widget_class);
void inlay_layers_panel_init_actions (InlayLayersPanel *self);
void inlay_layers_panel_update_actions (InlayLayersPanel *self);

/* layers-drag.c */
void inlay_layers_panel_init_drag (InlayLayersPanel *self);

G_END_DECLS
