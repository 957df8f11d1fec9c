/* Reading a texture that is a list of rows of numbers, and no picture. */
#pragma once

#include "core/kernels/image.h"
#include "core/kernels/table-codes.h"

KERNEL Quad
table_fetch (Textures textures, F image, F address, B wanted)
{
  F safe = pick (wanted, address, 0.0f);
  F row = floor (safe / TABLE_WIDTH);
  F column = safe - row * TABLE_WIDTH;

  return texture_blend (textures, image, K (0.0f), K (TABLE_WIDTH), quad (column, column, row, row),
                        K (0.0f), K (0.0f), wanted);
}
