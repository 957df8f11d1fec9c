/* How a texture holds a table; see table.h. */
#pragma once

/* Texels to a row of it. A table that fits in one row may be narrower. */
#define TABLE_WIDTH 1024.0f
