/* Blurs an environment with each of the lobes that direct lighting needs. */
#pragma once

#include "core/scene/environment.h"

G_BEGIN_DECLS

/* Sets each of @maps to a new reference. @radiance holds floats, none negative. */
void inlay_environment_filter (InlayTexture *radiance,
                               InlayTexture *maps[INLAY_N_ENVIRONMENT_MAPS]);

G_END_DECLS
