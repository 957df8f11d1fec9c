/* Shows the GLSL that the preview generates for the selected material. */
#pragma once

#include <gtk/gtk.h>

#include "core/scene/scene.h"
#include "ui/session/selection.h"

G_BEGIN_DECLS

#define INLAY_TYPE_SHADER_PANEL (inlay_shader_panel_get_type ())
G_DECLARE_FINAL_TYPE (InlayShaderPanel, inlay_shader_panel, INLAY, SHADER_PANEL, GtkBox)

InlayShaderPanel *inlay_shader_panel_new (InlaySelection *selection);
void inlay_shader_panel_set_scene (InlayShaderPanel *self, InlayScene *scene);

G_END_DECLS
