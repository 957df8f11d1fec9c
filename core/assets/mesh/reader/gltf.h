#pragma once

#include <glib.h>

/* Returns the file with a different name for each material. Assimp numbers materials in the order
 * that it meets them, so names are the only way back to the file's. */
GBytes *gltf_prepare (GBytes *contents);
