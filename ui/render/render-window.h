/* The reference render: the CPU path tracer, refining a picture that can be cancelled and saved.
 *
 * Signals:
 *   render-requested (): the user wants another; the owner calls inlay_render_window_start().
 */
#pragma once

#include <adwaita.h>

#include "core/assets/assets.h"
#include "core/graph/document.h"
#include "core/scene/camera.h"

G_BEGIN_DECLS

#define INLAY_TYPE_RENDER_WINDOW (inlay_render_window_get_type ())
G_DECLARE_FINAL_TYPE (InlayRenderWindow, inlay_render_window, INLAY, RENDER_WINDOW, AdwWindow)

/* Its picture starts @aspect times as wide as it is high. Closing it hides it, and stops the work.
 */
InlayRenderWindow *inlay_render_window_new (GtkWindow *parent, double aspect);

/* Renders a copy of @document, in place of any render in progress. A NULL @camera means the
 * scene's own. */
void inlay_render_window_start (InlayRenderWindow *self, const InlayDocument *document,
                                InlayAssets *assets, const InlayCamera *camera);

G_END_DECLS
