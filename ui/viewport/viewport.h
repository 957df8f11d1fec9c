/* The live preview, on which decals are placed and inspected. It shows the scene that it is given,
 * and edits the document that the scene was made of.
 *
 * Properties:
 *   lens (char *): what is shown, as inlay_lens_choice_parse() reads it.
 *   probing (gboolean): whether a click reads the decals, instead of selecting one.
 *   enlarged (gboolean): whether the user has asked for it to have the graph's room.
 *
 * Signals:
 *   artwork-added (): it has added the nodes of a decal.
 *   open-requested (const char *path): a document has been dropped on it.
 */
#pragma once

#include <gtk/gtk.h>

#include "core/assets/assets.h"
#include "ui/session/selection.h"
#include "ui/viewport/gizmo.h"

G_BEGIN_DECLS

#define INLAY_TYPE_VIEWPORT (inlay_viewport_get_type ())
G_DECLARE_FINAL_TYPE (InlayViewport, inlay_viewport, INLAY, VIEWPORT, GtkWidget)

/* Keeps references to all three. */
void inlay_viewport_set_document (InlayViewport *self, InlayDocument *document,
                                  InlaySelection *selection, InlayAssets *assets);

/* The view is kept, unless the scene's camera has been edited, or other meshes need framing. */
void inlay_viewport_set_scene (InlayViewport *self, InlayScene *scene);
/* The next scene is another document's, and is seen through its own camera. */
void inlay_viewport_forget_scene (InlayViewport *self);
/* Says why the picture is out of date, until the next one arrives. */
void inlay_viewport_show_error (InlayViewport *self, const GError *error);

/* FALSE until there is something to see. */
gboolean inlay_viewport_get_sight (InlayViewport *self, InlaySight *sight);
/* That, and the surface @at a point of the widget, or as near its middle as can be if that is NULL.
 */
gboolean inlay_viewport_pick_target (InlayViewport *self, const graphene_point_t *at,
                                     InlaySight *sight, InlaySurfacePoint *point);
/* Returns FALSE if the view is the scene's own camera, untouched. */
gboolean inlay_viewport_get_moved_camera (InlayViewport *self, InlayCamera *camera);

/* Keeps a reference to @findings, of InlayFinding, to mark the decals that cover nothing. */
void inlay_viewport_set_findings (InlayViewport *self, GPtrArray *findings);

/* Shows one layer alone, or all of them if @layer is NULL. The document stays as it is. */
void inlay_viewport_set_solo (InlayViewport *self, const char *layer);

/* Uses the file at the absolute @path as if it were dropped @at that point, or in the middle if
 * that is NULL: as artwork, as the mesh or as the environment. */
void inlay_viewport_use_file (InlayViewport *self, const char *path, const graphene_point_t *at);
/* Likewise, for the mesh of the scene's @object. */
void inlay_viewport_use_mesh (InlayViewport *self, const char *path, guint object);
/* Asks for artwork, and puts it in the middle of the view. */
void inlay_viewport_choose_artwork (InlayViewport *self);

/* Puts a size that is being typed into the document. */
void inlay_viewport_commit (InlayViewport *self);

/* Returns FALSE if the selected decal shows no such handle. */
gboolean inlay_viewport_locate_grip (InlayViewport *self, InlayGrip grip, graphene_point_t *at);

/* NULL until the first picture is drawn. */
GdkTexture *inlay_viewport_get_picture (InlayViewport *self);
/* Whether the picture has stopped changing. */
gboolean inlay_viewport_is_settled (InlayViewport *self);

G_END_DECLS
