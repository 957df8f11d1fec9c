#pragma once

#include "ui/canvas/canvas.h"
#include "ui/findings/findings-panel.h"
#include "ui/inspector/inspector.h"
#include "ui/render/render-window.h"
#include "ui/session/document-file.h"
#include "ui/session/evaluator.h"
#include "ui/viewport/viewport.h"
#include "ui/window/window.h"

G_BEGIN_DECLS

typedef void (*InlayWindowFunc) (InlayWindow *self);

struct _InlayWindow {
  AdwApplicationWindow parent_instance;

  AdwWindowTitle *title;
  AdwToastOverlay *toasts;
  GtkPaned *columns;
  GtkPaned *side;
  InlayCanvas *canvas;
  InlayFindingsPanel *findings_panel;
  InlayViewport *viewport;
  InlayInspector *inspector;
  GMenu *library_menu;
  /* NULL until first used. */
  InlayRenderWindow *render_window;
  AdwToast *toast;

  const InlayRegistry *registry;
  char *examples_folder;
  InlayDocumentFile *file;
  GSignalGroup *document_signals;
  InlayEvaluator *evaluator;

  /* Questions are modal, so one set of these is enough. */
  /* What the user asked for, which waits until the changes are saved or given up; or NULL. */
  InlayWindowFunc pending;
  char *path_to_open;
  char *path_to_save;
};

/* window.c */
/* Takes over @file. */
void inlay_window_set_file (InlayWindow *self, InlayDocumentFile *file);
void inlay_window_update_title (InlayWindow *self);

/* window-actions.c */
void inlay_window_class_install_actions (GtkWidgetClass *widget_class);
void inlay_window_update_actions (InlayWindow *self);

/* window-files.c */
void inlay_window_start_new (InlayWindow *self);
void inlay_window_choose_and_open (InlayWindow *self);
void inlay_window_save (InlayWindow *self);
void inlay_window_save_as (InlayWindow *self);
/* Calls @then unless the user chooses to keep unsaved changes, or saving them fails. */
void inlay_window_leave_document (InlayWindow *self, InlayWindowFunc then);

G_END_DECLS
