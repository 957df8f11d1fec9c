/* Parts from the materials that Assimp reads. */
#pragma once

#include "core/assets/mesh/reader/import.h"

/* Sets the parts of @import, unless it has them already, and which part each material is. */
void materials_read (Import *import);
