/* The looks of an OBJ file's materials, from its libraries. */
#pragma once

#include "core/assets/mesh/reader/import.h"

/* Reads the libraries that @statements name: each is what follows a “mtllib”. Returns a table from
 * a material's name to its InlayLook. */
GHashTable *obj_read_looks (const Import *import, const GPtrArray *statements);
