/* How the scene's keys are shown. Each input is named for its key. */
#pragma once

#include "core/graph/node-type.h"

G_BEGIN_DECLS

/* @part is "objects", "lights", "camera", "environment", or "" for the scene itself. Returns NULL
 * for a key that has no field. */
const InlayInput *inlay_scene_find_input (const char *part, const char *key);

G_END_DECLS
