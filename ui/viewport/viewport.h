/* The live preview. It shows the scene that it is given, and knows nothing of documents.
 *
 * Signals:
 *   surface-picked (const InlaySurfacePoint *point): the user double-clicked an object.
 *   file-dropped (const char *path)
 */
#pragma once

#include <gtk/gtk.h>

#include "ui/viewport/pick.h"

G_BEGIN_DECLS

#define INLAY_TYPE_VIEWPORT (inlay_viewport_get_type ())
G_DECLARE_FINAL_TYPE (InlayViewport, inlay_viewport, INLAY, VIEWPORT, GtkWidget)

/* The view is kept, unless the scene's camera has been edited, or other meshes need framing. */
void inlay_viewport_set_scene (InlayViewport *self, InlayScene *scene);
/* The next scene is another document's, and is seen through its own camera. */
void inlay_viewport_forget_scene (InlayViewport *self);
/* Says why the picture is out of date, until the next one arrives. */
void inlay_viewport_show_error (InlayViewport *self, const GError *error);

/* Returns FALSE if the view is the scene's own camera, untouched. */
gboolean inlay_viewport_get_moved_camera (InlayViewport *self, InlayCamera *camera);

/* NULL until the first picture is drawn. */
GdkTexture *inlay_viewport_get_picture (InlayViewport *self);
/* Whether the picture has stopped changing. */
gboolean inlay_viewport_is_settled (InlayViewport *self);

G_END_DECLS
