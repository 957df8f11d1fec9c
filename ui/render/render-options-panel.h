/* The reference render's lesser settings.
 *
 * Signals:
 *   view-changed (): the picture must be rendered again.
 *   development-changed (): only the exposure or the tone curve has changed.
 */
#pragma once

#include <gtk/gtk.h>

#include "ui/render/render-job.h"

G_BEGIN_DECLS

#define INLAY_TYPE_RENDER_OPTIONS_PANEL (inlay_render_options_panel_get_type ())
G_DECLARE_FINAL_TYPE (InlayRenderOptionsPanel, inlay_render_options_panel, INLAY,
                      RENDER_OPTIONS_PANEL, GtkGrid)

/* Offers @document's decals from now on, and fills in the view and the limits of @settings. */
void inlay_render_options_panel_read (InlayRenderOptionsPanel *self, const InlayDocument *document,
                                      InlayRenderSettings *settings);
InlayDevelopment inlay_render_options_panel_get_development (InlayRenderOptionsPanel *self);
guint inlay_render_options_panel_get_bits (InlayRenderOptionsPanel *self);

G_END_DECLS
