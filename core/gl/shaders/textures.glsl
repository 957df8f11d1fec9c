/* The kernels' images, in the store of core/gl/texel-store.h. */

#include "core/gl/shaders/convert.glsl"
#include "core/gl/shaders/samplers.glsl"

struct Textures {
  /* The place of the first in the directory. */
  int first;
  /* Where this is a constant, the code for 16-bit texels folds away. */
  bool all_floats;
};

const Textures environment_maps = Textures (0, true);

uvec4
directory_row (Textures textures, float image, int row)
{
  return texelFetch (store_directory,
                     (textures.first + int (image)) * INLAY_GL_DIRECTORY_ROWS + row);
}

Quad
texture_size (Textures textures, float image)
{
  return to_quad (vec4 (ivec4 (directory_row (textures, image, INLAY_GL_DIRECTORY_ROWS - 1))));
}

/* A level is its first cell, then 1 if a cell has two 16-bit texels, which come back unscaled. */
vec4
store_texel (ivec2 level, int index)
{
  uvec4 cell = texelFetch (store_texels, level.x + (index >> level.y));
  uvec2 pair = (index & 1) == 0 ? cell.xy : cell.zw;
  ivec4 steps = ivec4 (pair.x & 0xffffu, pair.x >> 16u, pair.y & 0xffffu, pair.y >> 16u);

  return level.y == 0 ? uintBitsToFloat (cell) : vec4 (steps);
}

Quad
texture_blend (Textures textures, float image, float level, float width, Quad texels, float right,
               float top, bool wanted)
{
  ivec2 place = ivec2 (directory_row (textures, image, int (level)).xy);
  ivec2 columns = ivec2 (texels.x, texels.y);
  ivec2 rows = ivec2 (texels.z, texels.w) * int (width);

  if (textures.all_floats)
    place.y = 0;

  vec4 low = mix (store_texel (place, rows.x + columns.x), store_texel (place, rows.x + columns.y),
                  right);
  vec4 high = mix (store_texel (place, rows.y + columns.x), store_texel (place, rows.y + columns.y),
                   right);

  return to_quad (mix (low, high, top) * (place.y == 0 ? 1.0 : 1.0 / 65535.0));
}

#include "core/kernels/image.h"
