/* The mesh reader says what is wrong with a file's geometry, but not where. */
#pragma once

#include <libxml/tree.h>

/* Returns the first element below @geometries that is plainly wrong, or else @geometries. */
xmlNode *inlay_collada_find_geometry_fault (xmlNode *geometries);
