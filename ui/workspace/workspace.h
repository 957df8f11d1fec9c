/* One open document, with the panels that show it: what a tab holds.
 *
 * Its panels ask things of it through the actions in workspace-actions.c, such as "win.toast".
 *
 * Signals:
 *   changed (): the document has been edited, saved, or replaced by what is on disk.
 *   open-requested (const char *path): another document has been dropped on it.
 */
#pragma once

#include <adwaita.h>

#include "ui/session/draft.h"
#include "ui/session/selection.h"

G_BEGIN_DECLS

#define INLAY_TYPE_WORKSPACE (inlay_workspace_get_type ())
G_DECLARE_FINAL_TYPE (InlayWorkspace, inlay_workspace, INLAY, WORKSPACE, GtkWidget)

typedef void (*InlayWorkspaceFunc) (InlayWorkspace *self);

/* Takes over @file, and @draft: what it was recovered from, or NULL. */
InlayWorkspace *inlay_workspace_new (InlayDocumentFile *file, InlayDraft *draft);

/* Reloading replaces both, so follow the selection's graph and keep neither. */
const InlayDocumentFile *inlay_workspace_get_file (InlayWorkspace *self);
InlayDocument *inlay_workspace_get_document (InlayWorkspace *self);

InlaySelection *inlay_workspace_get_selection (InlayWorkspace *self);
/* Selects one of the document's own nodes. NULL or an unknown name selects nothing. */
void inlay_workspace_select_node (InlayWorkspace *self, const char *node);

/* Gives @panel a page of the sidebar. */
void inlay_workspace_add_panel (InlayWorkspace *self, GtkWidget *panel, const char *name,
                                const char *title);
/* Opens the sidebar on the page called @name, and gives it the focus. */
void inlay_workspace_show_panel (InlayWorkspace *self, const char *name);

/* Puts whatever is being typed into the document. */
void inlay_workspace_commit (InlayWorkspace *self);

void inlay_workspace_undo (InlayWorkspace *self);
void inlay_workspace_redo (InlayWorkspace *self);
void inlay_workspace_add_node (InlayWorkspace *self);
void inlay_workspace_add_artwork (InlayWorkspace *self);
void inlay_workspace_focus_preview (InlayWorkspace *self);
void inlay_workspace_focus_inspector (InlayWorkspace *self);
/* Or makes it small again. */
void inlay_workspace_enlarge_preview (InlayWorkspace *self);
void inlay_workspace_fit_graph (InlayWorkspace *self);
void inlay_workspace_render (InlayWorkspace *self);
/* Makes the preview's view the scene's camera. */
void inlay_workspace_keep_view (InlayWorkspace *self);
/* Lays the decals of the document at @path over the current material, in the middle of the view. */
void inlay_workspace_apply_decal (InlayWorkspace *self, const char *path);
/* Puts the material of the document at @path under the current material's decals. */
void inlay_workspace_apply_material (InlayWorkspace *self, const char *path);
void inlay_workspace_save (InlayWorkspace *self);
void inlay_workspace_save_as (InlayWorkspace *self);
/* Calls @then unless the user chooses to keep unsaved changes, or saving them fails. A save that is
 * under way is waited for. */
void inlay_workspace_leave (InlayWorkspace *self, InlayWorkspaceFunc then);

/* Whether the file, the findings and the preview have caught up with the document. */
gboolean inlay_workspace_is_settled (InlayWorkspace *self);

G_END_DECLS
