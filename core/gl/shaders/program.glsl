/* What a generated function calls, and then that function. */

#include "core/gl/shaders/textures.glsl"
#include "core/kernels/lobes.h"
#include "core/kernels/noise.h"

uniform int first_image;

Quad
table_row (float address)
{
  return to_quad (texelFetch (table, int (address)));
}

/* A program's stack of leaves has no bound, but a shader's variables have. So only a window of the
 * stack is kept, and the program runs again for each further window that the stack reaches. */
struct Leaves {
  float height;
  /* The height at which the window starts. */
  float first;
  Leaf low;
  Leaf high;
};

#define LEAF_WINDOW 2.0

const Leaf no_leaf = Leaf (V3 (0.0, 0.0, 0.0), V3 (0.0, 0.0, 0.0), 1.0, 0.0, 0.0, 1.0);

Leaves
leaves_from (float first)
{
  return Leaves (0.0, first, no_leaf, no_leaf);
}

void
push_leaf (inout Leaves leaves, V3 color, float roughness, float metallic, float specular,
           float ior)
{
  Leaf leaf = Leaf (v3_all (1.0), color, roughness, metallic, specular, ior);

  if (leaves.height == leaves.first)
    leaves.low = leaf;
  if (leaves.height == leaves.first + 1.0)
    leaves.high = leaf;
  leaves.height += 1.0;
}

/* Leaves above the stack's height always have no weight, as they are popped by fading to black. */
void
fade_leaves (inout Leaves leaves, float from, V3 color)
{
  if (leaves.first >= from)
    leaves.low.weight = v3_mul (leaves.low.weight, color);
  if (leaves.first + 1.0 >= from)
    leaves.high.weight = v3_mul (leaves.high.weight, color);
  if (to_vec3 (color) == vec3 (0.0))
    leaves.height = min (leaves.height, from);
}

#include "program"

#define OUTPUT(outputs, name) vec3 (outputs[name], outputs[name + 1], outputs[name + 2])
