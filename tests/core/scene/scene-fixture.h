#pragma once

#include "core/scene/scene.h"
#include "tests/core/assets/mesh/mesh-checks.h"

/* The scene of a document in the case's own folder. @nodes and @scene are the members of those two
 * keys, in JSON with ' for ". */
InlayScene *scene_from_json (const char *nodes, const char *scene);

void object_to_world (const InlayObject *object, const float local[3], float world[3]);
