/* The default environment: a grey cyclorama under three softboxes. */
#pragma once

#include "core/assets/image/texture.h"

G_BEGIN_DECLS

/* A map as core/scene/environment.h lays it out. Programs use inlay_environment_get_studio(). */
InlayTexture *inlay_studio_environment_paint (void);

G_END_DECLS
