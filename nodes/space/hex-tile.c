/* Mikkelsen's hex-tiling, with MaterialX's hash and controls. */
#include "nodes/pattern/pattern.h"

enum {
  PATTERN,
  UV,
  ROTATION,
  SCALE,
  OFFSET,
  FALLOFF,
  CONTRAST
};

/* clang-format off */
#define RANGE_INPUT(name, label, help, low, high)                                                  \
  { name, label, help, .type = INLAY_DATA_VECTOR2, .initial = { low, high }, .usual = { 0, high } }
/* clang-format on */

static const InlayInput inputs[] = {
  [PATTERN] = { "pattern", N_ ("Pattern"), N_ ("A repeating image, or another pattern."),
                .type = INLAY_DATA_NUMERIC, .usual = { 0, 1 } },
  [UV] = INLAY_UV_INPUT,
  [ROTATION] = RANGE_INPUT ("rotation", N_ ("Rotation"),
                            N_ ("The least and the most that a tile turns, in degrees."), 0, 360),
  [SCALE] = RANGE_INPUT ("scale", N_ ("Scale"), N_ ("The least and the most that it is enlarged."),
                         0.5, 2),
  [OFFSET] =
      RANGE_INPUT ("offset", N_ ("Offset"), N_ ("The least and the most that it is moved."), 0, 1),
  [FALLOFF] = INLAY_SHARE_INPUT ("falloff", N_ ("Falloff"),
                                 N_ ("The higher, the narrower the blend between tiles."), 0.5),
  [CONTRAST] = INLAY_SHARE_INPUT ("contrast", N_ ("Contrast"),
                                  N_ ("How much the brighter tile wins in a blend."), 0.5),
};

static const InlayOutput outputs[] = { { "value", N_ ("Value"), INLAY_DATA_NUMERIC } };

/* The lattice's corners to a unit of u, and the height of its triangles. */
#define DENSITY 3.4641016f
#define RISE 0.8660254f

static void
hash_corner (InlayBuilder *b, const InlayIr corner[2], InlayIr random[2])
{
  static const float factors[] = { 0.1031f, 0.1030f, 0.0973f };
  InlayIr3 p;
  InlayIr3 next;

  for (guint i = 0; i < 3; i++)
    p.at[i] = inlay_ir_fraction (
        b, inlay_ir_times (b, inlay_ir_plus (b, corner[i % 2], 0.12345f), factors[i]));
  for (guint i = 0; i < 3; i++)
    next.at[i] = inlay_ir_plus (b, p.at[(i + 1) % 3], 33.33f);
  p = inlay_ir3_each (b, inlay_ir_add, p, inlay_ir3_all (inlay_ir3_dot (b, p, next)));
  for (guint i = 0; i < 2; i++)
    random[i] = inlay_ir_fraction (
        b, inlay_ir_multiply (b, inlay_ir_add (b, p.at[0], p.at[1 + i]), p.at[2 - i]));
}

static InlayIr
draw (InlayLowering *node, guint range, InlayIr random)
{
  const InlayIr3 ends = inlay_input_numbers (node, range);

  return inlay_ir_mix (node->builder, ends.at[0], ends.at[1], random);
}

static InlayTerm
lower_tile (InlayLowering *node, InlayIr3 uv, const InlayIr corner[2])
{
  InlayBuilder *b = node->builder;
  InlayIr random[2];
  InlayIr center[2];
  InlayIr moved[2];

  hash_corner (b, corner, random);
  center[0] = inlay_ir_times (b, scaled_plus (b, corner[1], 0.5f, corner[0]), 1 / DENSITY);
  center[1] = inlay_ir_times (b, corner[1], RISE / DENSITY);

  const InlayIr scale = draw (node, SCALE, random[1]);
  InlayPlace place = { .at = uv, .width = inlay_ir_constant (b, 0) };

  for (guint i = 0; i < 2; i++)
    place.at.at[i] = inlay_ir_divide (b, inlay_ir_subtract (b, uv.at[i], center[i]), scale);
  place = inlay_place_turn (b, place, inlay_ir_negate (b, draw (node, ROTATION, random[0])));
  for (guint i = 0; i < 2; i++) {
    const InlayIr back = inlay_ir_add (b, place.at.at[i], center[i]);

    moved[i] = inlay_ir_add (b, back, draw (node, OFFSET, random[i]));
  }

  InlayLowering tile = inlay_context_at_uv (node, moved[0], moved[1]);

  return inlay_input (&tile, PATTERN);
}

/* The corners of the triangle about @uv. Returns their barycentric weights. */
static InlayIr3
find_corners (InlayBuilder *b, InlayIr3 uv, InlayIr corners[3][2])
{
  const InlayIr y = inlay_ir_times (b, uv.at[1], DENSITY / RISE);
  const InlayIr skewed[] = { scaled_plus (b, y, -0.5f, inlay_ir_times (b, uv.at[0], DENSITY)), y };
  InlayIr3 weights;

  for (guint i = 0; i < 2; i++)
    weights.at[2 - i] = inlay_ir_fraction (b, skewed[i]);
  weights.at[0] = inlay_ir_complement (b, inlay_ir_add (b, weights.at[1], weights.at[2]));

  const InlayIr upper =
      inlay_ir_complement (b, inlay_ir_from_boolean (b, inlay_ir_is_positive (b, weights.at[0])));

  for (guint i = 0; i < 3; i++) {
    for (guint j = 0; j < 2; j++) {
      const InlayIr step = i == 2 - j ? inlay_ir_complement (b, upper) : upper;

      corners[i][j] = inlay_ir_add (b, inlay_ir_floor (b, skewed[j]), step);
    }
    weights.at[i] =
        inlay_ir_abs (b, i == 0 ? weights.at[0] : inlay_ir_subtract (b, upper, weights.at[i]));
  }
  return weights;
}

static InlayIr3
share_out (InlayBuilder *b, InlayIr3 weights)
{
  const InlayIr sum = inlay_ir3_dot (b, weights, inlay_ir3_constant (b, 1, 1, 1));

  return inlay_ir3_each (b, inlay_ir_divide, weights, inlay_ir3_all (sum));
}

/* Schlick's gain. */
static InlayIr
sharpen (InlayBuilder *b, InlayIr x, InlayIr falloff)
{
  const InlayIr inverse =
      inlay_ir_divide (b, inlay_ir_constant (b, 1), inlay_ir_clamp (b, falloff, 0.001f, 0.999f));
  const InlayIr softness = inlay_ir_plus (b, inverse, -2);
  const InlayIr a = inlay_ir_multiply (b, softness, linear (b, x, -2, 1));
  const InlayIr low = inlay_ir_divide (b, x, inlay_ir_plus (b, a, 1));
  const InlayIr rest = inlay_ir_subtract (b, a, x);
  const InlayIr high = inlay_ir_divide (b, rest, inlay_ir_plus (b, a, -1));

  return inlay_ir_emit (b, SELECT, inlay_ir_emit (b, LESS, x, inlay_ir_constant (b, 0.5f)), low,
                        high);
}

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const InlayIr3 uv = inlay_input_numbers (node, UV);
  const InlayIr contrast = inlay_input_float (node, CONTRAST);
  const InlayIr falloff = inlay_input_float (node, FALLOFF);
  InlayIr corners[3][2];
  InlayIr3 weights = find_corners (b, uv, corners);
  InlayTerm tiles[3];

  for (guint i = 0; i < 3; i++) {
    tiles[i] = lower_tile (node, uv, corners[i]);

    const InlayIr brightness = inlay_ir3_luminance (b, tiles[i].numbers);
    const InlayIr favour = inlay_ir_mix (b, inlay_ir_constant (b, 1), brightness, contrast);
    const InlayIr cube = inlay_ir_multiply (b, squared (b, weights.at[i]), weights.at[i]);
    const InlayIr seventh = inlay_ir_multiply (b, squared (b, cube), weights.at[i]);

    weights.at[i] = inlay_ir_multiply (b, seventh, at_least (b, favour, 1e-6f));
  }
  weights = share_out (b, weights);
  for (guint i = 0; i < 3; i++)
    weights.at[i] = sharpen (b, weights.at[i], falloff);
  weights = share_out (b, weights);

  *result = inlay_term_numbers (tiles[0].type, inlay_ir3_constant (b, 0, 0, 0));
  for (guint i = 0; i < 3; i++)
    result->numbers = inlay_ir3_each (b, inlay_ir_add, result->numbers,
                                      inlay_ir3_scale (b, tiles[i].numbers, weights.at[i]));
}

const InlayNodeType inlay_hex_tile_node = {
  .name = "hex_tile",
  .label = N_ ("Hex Tile"),
  .help = N_ ("Hides the repeats of a texture: blends hexagonal pieces of it, each turned, scaled "
              "and moved at random."),
  .keywords = N_ ("stochastic bombing seamless repeat"),
  .family = INLAY_FAMILY_SPACE,
  INLAY_INPUTS (inputs),
  INLAY_OUTPUTS (outputs),
  .lower = lower,
};
