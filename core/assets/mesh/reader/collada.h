/* Reads a COLLADA file's materials, and rewrites the rest into a file that Assimp reads rightly. */
#pragma once

#include "core/assets/mesh/reader/import.h"
#include "core/assets/mesh/source/xml.h"

/* Sets the unit, the up axis and the parts of @import. The result states no unit or up axis, and
 * names each material by its index among the parts. */
GBytes *collada_prepare (Import *import, GBytes *contents, GError **error);

/* The share of that work that concerns materials. Returns an array of Part. */
GArray *collada_take_materials (xmlNode *root, FileSearch *search);
