#pragma once

#include "ui/canvas/canvas.h"
#include "ui/common/lane.h"
#include "ui/findings/findings-panel.h"
#include "ui/inspector/inspector.h"
#include "ui/layers/layers-panel.h"
#include "ui/outline/outline.h"
#include "ui/render/render-window.h"
#include "ui/session/autosave.h"
#include "ui/session/evaluator.h"
#include "ui/session/watcher.h"
#include "ui/shader/shader-panel.h"
#include "ui/viewport/viewport.h"
#include "ui/workspace/workspace.h"

G_BEGIN_DECLS

struct _InlayWorkspace {
  GtkWidget parent_instance;

  GtkWidget *content;
  GtkInfoBar *disk_bar;
  GtkLabel *disk_message;
  GtkPaned *columns;
  GtkPaned *graph_side;
  GtkPaned *preview_side;
  GtkWidget *sidebar;
  GtkStack *panels;
  AdwToastOverlay *toasts;
  InlayCanvas *canvas;
  InlayFindingsPanel *findings_panel;
  InlayLayersPanel *layers;
  InlayOutline *outline;
  InlayShaderPanel *shader_panel;
  InlayViewport *viewport;
  InlayInspector *inspector;
  /* NULL until first used. */
  InlayRenderWindow *render_window;
  AdwToast *toast;
  gboolean has_layout;

  InlayDocumentFile *file;
  GSignalGroup *document_signals;
  /* As the window was last told. */
  guint announced_history;
  InlaySelection *selection;
  InlayEvaluator *evaluator;
  InlayAutosave *autosave;
  InlayWatcher *watcher;
  InlayLane *disk_lane;

  /* Questions are modal, so one set of these is enough. */
  /* What the user asked for, which waits until the changes are saved or given up; or NULL. */
  InlayWorkspaceFunc pending;
  /* A save that was asked for during another, or NULL. */
  InlayWorkspaceFunc after_saving;
  char *path_to_save;
};

/* workspace.c */
/* Takes over both, as inlay_workspace_new() does. */
void inlay_workspace_set_file (InlayWorkspace *self, InlayDocumentFile *file, InlayDraft *draft);
/* Tells the autosave and the window that the document, or the need to save it, has changed. */
void inlay_workspace_announce (InlayWorkspace *self);

/* workspace-actions.c */
void inlay_workspace_class_install_actions (GtkWidgetClass *widget_class);

/* workspace-disk.c */
void inlay_workspace_init_disk (InlayWorkspace *self);
/* Starts the autosave on a new file. Takes over @draft, or NULL. */
void inlay_workspace_guard_file (InlayWorkspace *self, InlayDraft *draft);
void inlay_workspace_watch_files (InlayWorkspace *self);
/* After the file has been read or saved. */
void inlay_workspace_follow_file (InlayWorkspace *self);
/* Catches up with whatever other programs have written. */
void inlay_workspace_check_disk (InlayWorkspace *self);
void inlay_workspace_disk_response_cb (InlayWorkspace *self, int response);

/* workspace-layout.c */
void inlay_workspace_class_install_layout (GtkWidgetClass *widget_class);
void inlay_workspace_init_layout (InlayWorkspace *self);

/* workspace-scene.c */
/* Puts the set of textures that the image at @path is one of under the current material's decals.
 */
void inlay_workspace_apply_textures (InlayWorkspace *self, const char *path);

G_END_DECLS
