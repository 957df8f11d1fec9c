/* What a generated function calls, and then that function. */

#include "core/gl/shaders/textures.glsl"
#include "core/kernels/leaf.h"
#include "core/kernels/noise.h"
#include "core/kernels/restyle.h"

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

Leaf
bare_leaf (float weight, V3 color)
{
  const V3 black = V3 (0.0, 0.0, 0.0);
  Leaf leaf;

  leaf.weight = v3_all (weight);
  leaf.color = color;
  WITH (GLOSS, leaf.gloss = GlossPart (0.0, 0.0, 0.0, 0.0))
  WITH (TINT, leaf.tint = black)
  WITH (GRAIN, leaf.grain = GrainPart (0.0, black))
  WITH (GLASS, leaf.glass = GlassPart (0.0, black, 0.0, 0.0, 0.0))
  WITH (COAT, leaf.coat = CoatPart (0.0, black, 0.0, 0.0))
  WITH (FUZZ, leaf.fuzz = FuzzPart (0.0, black, 0.0))
  WITH (HIGHLIGHT, leaf.highlight = HighlightPart (black, black, 0.0))
  WITH (MIRROR, leaf.mirror = MirrorPart (black, black))
  WITH (AMBIENT, leaf.ambient = AmbientPart (black, black))
  return leaf;
}

Leaves
leaves_from (float first)
{
  Leaf none = bare_leaf (0.0, v3_all (0.0));

  return Leaves (0.0, first, none, none);
}

void
push_leaf (inout Leaves leaves, V3 color)
{
  Leaf leaf = bare_leaf (1.0, color);

  if (leaves.height == leaves.first)
    leaves.low = leaf;
  if (leaves.height == leaves.first + 1.0)
    leaves.high = leaf;
  leaves.height += 1.0;
}

/* Fills in a part of the leaf that was pushed last. GLSL 3.3 cannot continue a line. */
#define SET_AT(leaves, above, part, value) if (leaves.height == leaves.first + above) part = value
#define SET_PART(l, name, value) SET_AT (l, 1.0, l.low.name, value); SET_AT (l, 2.0, l.high.name, value)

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

void
restyle_leaves (inout Leaves leaves, float from, Restyle restyle)
{
  if (leaves.first >= from)
    leaves.low = restyle_leaf (0, leaves.low, restyle);
  if (leaves.first + 1.0 >= from)
    leaves.high = restyle_leaf (0, leaves.high, restyle);
}

/* Always 0, which the compiler cannot know. */
uniform int no_turns;

/* llvmpipe allows a shader 65,535 turns of all its loops, and then ends each one after its first. */
bool
loops_ran_out ()
{
  int turns = no_turns;

  do
    turns++;
  while (turns < 2);
  return turns < 2;
}

#include "program"

#define OUTPUT(outputs, name) vec3 (outputs[name], outputs[name + 1], outputs[name + 2])
/* All that shows of what is behind, where the glass in the surface lets @clear by. */
#define SEEN_THROUGH(o, clear) (OUTPUT (o, INLAY_SURFACE_THROUGH) + OUTPUT (o, INLAY_SURFACE_OPACITY) * clear)
