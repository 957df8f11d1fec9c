/* Shows one node's name, help, findings and inputs; or, with no node, the scene or the parameters.
 *
 * It asks the window for things through the actions "win.select-node", "win.keep-view" and
 * "win.toast". */
#pragma once

#include <gtk/gtk.h>

#include "core/graph/document.h"
#include "core/scene/scene.h"

G_BEGIN_DECLS

#define INLAY_TYPE_INSPECTOR (inlay_inspector_get_type ())
G_DECLARE_FINAL_TYPE (InlayInspector, inlay_inspector, INLAY, INSPECTOR, GtkBox)

/* Shows the scene of @document. */
void inlay_inspector_set_document (InlayInspector *self, InlayDocument *document);

/* @node is a name in @graph, which is the document or one of its groups; or NULL for the scene. The
 * widgets are replaced before the next frame and not at once, since one of them may be the caller.
 */
void inlay_inspector_set_node (InlayInspector *self, InlayDocument *graph, const char *node);

/* Keeps a reference to what the document last came to. */
void inlay_inspector_set_scene (InlayInspector *self, InlayScene *scene);

/* Keeps a reference to @findings, an array of InlayFinding. */
void inlay_inspector_set_findings (InlayInspector *self, GPtrArray *findings);

/* Puts whatever is being typed into the document. */
void inlay_inspector_commit (InlayInspector *self);

G_END_DECLS
