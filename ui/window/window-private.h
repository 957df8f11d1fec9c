#pragma once

#include "ui/window/window.h"

G_BEGIN_DECLS

struct _InlayWindow {
  AdwApplicationWindow parent_instance;

  AdwWindowTitle *title;
  AdwTabView *tabs;
  GtkStack *pages;
  AdwBin *start_shelves;
  GtkWidget *document_tools;
  GtkWidget *document_commands;
  GMenu *recent_menu;

  const InlayRegistry *registry;
  char *examples_folder;
  /* The workspace whose changes have just been saved or given up, or NULL. */
  InlayWorkspace *leaving;
  /* The documents on their way to a tab. The first is being read. */
  GQueue openings;
};

/* window.c */
/* The start page shows while there is no document, and none is on its way. */
void inlay_window_choose_page (InlayWindow *self);
/* Takes over both, as inlay_workspace_new() does. */
void inlay_window_add_tab (InlayWindow *self, InlayDocumentFile *file, InlayDraft *draft);
/* The tab that has @path open, or NULL. */
AdwTabPage *inlay_window_find_tab (InlayWindow *self, const char *path);
/* Asks first if it has unsaved changes. With no tab, it closes the window. */
void inlay_window_close_tab (InlayWindow *self);

/* window-actions.c */
void inlay_window_class_install_actions (GtkWidgetClass *widget_class);
void inlay_window_update_actions (InlayWindow *self);

/* window-files.c */
void inlay_window_start_new (InlayWindow *self);
/* Takes over @draft. */
void inlay_window_recover (InlayWindow *self, InlayDraft *draft);
void inlay_window_stop_opening (InlayWindow *self);
void inlay_window_list_recent_files (InlayWindow *self);
void inlay_window_choose_and_open (InlayWindow *self);
void inlay_window_choose_and_import (InlayWindow *self);
/* Opens or imports the files that are dropped where no panel takes them. */
void inlay_window_accept_drops (InlayWindow *self);

G_END_DECLS
