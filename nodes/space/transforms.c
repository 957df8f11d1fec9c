/* The spaces that move, fold or bend another. */
#include "nodes/pattern/pattern.h"
#include "nodes/space/derived.h"

static const InlayOutput outputs[] = { { "space", N_ ("Space"), INLAY_DATA_SPACE } };

#define MIDDLE(name, label, help)                                                                  \
  {                                                                                                \
    name, label, help, .type = INLAY_DATA_VECTOR2, .initial = { 0.5, 0.5 }, .usual = { 0, 1 }      \
  }

static InlayPlanar
lower_pair (InlayLowering *node, guint input)
{
  return inlay_planar_from (inlay_input_numbers (node, input));
}

/* From @middle to the sample, in a space turned by the angle in @rotation. It is measured in the
 * space's shorter side, so turning does not shear. */
static InlayPlanar
lower_turned (InlayLowering *node, const InlaySpace *space, InlayPlanar middle, guint rotation)
{
  InlayBuilder *b = node->builder;
  const InlayPlanar away =
      inlay_planar_each (b, inlay_ir_subtract, inlay_space_get_uv (space), middle);
  const InlayPlanar even =
      inlay_planar_each (b, inlay_ir_multiply, away, inlay_planar_from_aspect (b, space->aspect));

  return inlay_planar_along (b, even,
                             inlay_planar_direction (b, inlay_input_float (node, rotation)));
}

enum {
  OFFSET = INLAY_PARENT_SPACE + 1,
  ROTATION,
  SCALE,
  PIVOT
};

static const InlayInput transform_inputs[] = {
  INLAY_PARENT_SPACE_INPUT,
  [OFFSET] = { "offset", N_ ("Offset"), N_ ("How far the artwork moves right and up, in uv."),
               .type = INLAY_DATA_VECTOR2, .usual = { -1, 1 } },
  [ROTATION] = INLAY_ROTATION_INPUT (N_ ("Turns the artwork anticlockwise.")),
  [SCALE] = { "scale", N_ ("Scale"),
              N_ ("Enlarges the artwork. Unequal numbers stretch it, and a negative one flips it."),
              .type = INLAY_DATA_VECTOR2, .initial = { 1, 1 }, .usual = { 0.1, 3 } },
  [PIVOT] = MIDDLE ("pivot", N_ ("Pivot"), N_ ("The uv that it turns and grows about.")),
};

static void
lower_transform (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  InlaySpace space = inlay_input (node, INLAY_PARENT_SPACE).space;
  const InlayPlanar pivot = lower_pair (node, PIVOT);
  const InlayPlanar scale = lower_pair (node, SCALE);
  const InlayPlanar turned = lower_turned (
      node, &space, inlay_planar_each (b, inlay_ir_add, pivot, lower_pair (node, OFFSET)),
      ROTATION);
  const InlayPlanar size =
      inlay_planar_each (b, inlay_ir_multiply, scale, inlay_planar_from_aspect (b, space.aspect));

  if (space.repeats != INLAY_IR_NONE)
    space.repeats = inlay_ir_multiply (b, space.repeats,
                                       inlay_ir_abs (b, inlay_ir_multiply (b, scale.x, scale.y)));
  *result = inlay_space_with_uv (
      space, inlay_planar_each (b, inlay_ir_add,
                                inlay_planar_each (b, inlay_ir_divide, turned, size), pivot));
}

const InlayNodeType inlay_transform_space_node = {
  .name = "transform_space",
  .label = N_ ("Transform Space"),
  .help = N_ ("Scales, turns and then moves whatever is drawn in a space."),
  .keywords = N_ ("mapping move translate rotate stretch flip"),
  .family = INLAY_FAMILY_SPACE,
  INLAY_INPUTS (transform_inputs),
  INLAY_OUTPUTS (outputs),
  .lower = lower_transform,
};

enum {
  AXES = INLAY_PARENT_SPACE + 1,
  MIRROR_CENTER
};
enum {
  ONLY_U,
  ONLY_V,
  BOTH
};

static const char *const axes[] = { [ONLY_U] = "u", [ONLY_V] = "v", [BOTH] = "both", NULL };

static const InlayInput mirror_inputs[] = {
  INLAY_PARENT_SPACE_INPUT,
  [AXES] = { "axes", N_ ("Axes"),
             N_ ("“u” shows the right half on the left too, and “v” the top half below."),
             .type = INLAY_DATA_CHOICE, .choices = axes },
  [MIRROR_CENTER] = MIDDLE ("center", N_ ("Centre"), N_ ("The uv that the mirrors pass through.")),
};

static InlayIr
reflect (InlayBuilder *b, InlayIr x, InlayIr mirror)
{
  return inlay_ir_add (b, mirror, inlay_ir_abs (b, inlay_ir_subtract (b, x, mirror)));
}

static void
lower_mirror (InlayLowering *node, guint output, InlayTerm *result)
{
  const InlayPlanar center = lower_pair (node, MIRROR_CENTER);

  *result = inlay_input (node, INLAY_PARENT_SPACE);
  if (inlay_input_setting (node, AXES) != ONLY_V)
    result->space.u = reflect (node->builder, result->space.u, center.x);
  if (inlay_input_setting (node, AXES) != ONLY_U)
    result->space.v = reflect (node->builder, result->space.v, center.y);
}

const InlayNodeType inlay_mirror_space_node = {
  .name = "mirror_space",
  .label = N_ ("Mirror Space"),
  .help = N_ ("Makes whatever is drawn in a space symmetrical."),
  .keywords = N_ ("symmetry reflect fold"),
  .family = INLAY_FAMILY_SPACE,
  INLAY_INPUTS (mirror_inputs),
  INLAY_OUTPUTS (outputs),
  .lower = lower_mirror,
};

enum {
  INNER = INLAY_PARENT_SPACE + 1,
  OUTER,
  SWEEP,
  POLAR_ROTATION,
  POLAR_CENTER,
  CLIP
};

/* Rounding must not open a crack where a whole ring closes. */
#define SEAM_ALLOWANCE 0.9999f

static const InlayInput polar_inputs[] = {
  INLAY_PARENT_SPACE_INPUT,
  [INNER] = { "inner_radius", N_ ("Inner radius"), N_ ("Where the artwork’s bottom lies."),
              .type = INLAY_DATA_FLOAT, .usual = { 0, 0.5 } },
  [OUTER] = { "outer_radius", N_ ("Outer radius"),
              N_ ("Where its top lies. The space’s shorter side has a length of 1."),
              .type = INLAY_DATA_FLOAT, .initial = { 0.5 }, .usual = { 0, 1 } },
  [SWEEP] = { "sweep", N_ ("Sweep"),
              N_ ("The angle that its width spans, clockwise. For lettering along the bottom, make "
                  "it negative, swap the radii and rotate by 180."),
              .type = INLAY_DATA_FLOAT, .initial = { 360 }, .usual = { -360, 360 },
              .unit = INLAY_UNIT_DEGREES },
  [POLAR_ROTATION] = INLAY_ROTATION_INPUT (N_ ("Turns its middle anticlockwise from the top.")),
  [POLAR_CENTER] = MIDDLE ("center", N_ ("Centre"), N_ ("The uv that it bends around.")),
  [CLIP] = { "clip", N_ ("Clip"),
             N_ ("Limits a decal to the band between the radii, within the sweep."),
             .type = INLAY_DATA_BOOLEAN },
};

static void
lower_polar (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  InlaySpace space = inlay_input (node, INLAY_PARENT_SPACE).space;
  const InlayPlanar p =
      lower_turned (node, &space, lower_pair (node, POLAR_CENTER), POLAR_ROTATION);
  const InlayIr sweep = inlay_ir_times (b, inlay_input_float (node, SWEEP), (float) (G_PI / 180));
  const InlayIr inner = inlay_input_float (node, INNER);
  const InlayIr height = inlay_ir_subtract (b, inlay_input_float (node, OUTER), inner);
  const InlayIr width = inlay_ir_multiply (b, sweep, scaled_plus (b, height, 0.5f, inner));
  const InlayPlanar uv = {
    inlay_ir_plus (b, inlay_ir_divide (b, inlay_ir_atan2 (b, p.x, p.y), sweep), 0.5f),
    inlay_ir_divide (b, inlay_ir_subtract (b, inlay_planar_length (b, p), inner), height),
  };

  if (space.repeats != INLAY_IR_NONE) {
    const InlayPlanar size = inlay_planar_from_aspect (b, space.aspect);
    const InlayIr area = inlay_ir_abs (b, inlay_ir_multiply (b, width, height));

    space.repeats = inlay_ir_multiply (
        b, space.repeats, inlay_ir_divide (b, area, inlay_ir_multiply (b, size.x, size.y)));
  }
  if (inlay_input_setting (node, CLIP))
    space.coverage = inlay_ir_multiply (
        b, space.coverage,
        inlay_ir_from_boolean (
            b, inlay_ir_in_unit_square (b,
                                        inlay_ir_mix (b, inlay_ir_constant (b, 0.5f), uv.x,
                                                      inlay_ir_constant (b, SEAM_ALLOWANCE)),
                                        uv.y)));
  space.aspect = inlay_ir_abs (b, inlay_ir_divide (b, width, height));
  *result = inlay_space_with_uv (space, uv);
}

const InlayNodeType inlay_polar_space_node = {
  .name = "polar_space",
  .label = N_ ("Polar Space"),
  .help = N_ ("Bends a space into a ring: u runs around it, and v outwards."),
  .keywords = N_ ("radial circular dial seal curved text"),
  .family = INLAY_FAMILY_SPACE,
  INLAY_INPUTS (polar_inputs),
  INLAY_OUTPUTS (outputs),
  .lower = lower_polar,
};

enum {
  AMOUNT = INLAY_PARENT_SPACE + 1,
  VECTOR,
  FREQUENCY,
  OCTAVES,
  SEED
};

#define NOISE N_ ("Noise")

static const InlayInput warp_inputs[] = {
  INLAY_PARENT_SPACE_INPUT,
  [AMOUNT] = { "amount", N_ ("Amount"),
               N_ ("How far a vector of 1 moves the artwork. The space’s shorter side has a length "
                   "of 1."),
               .type = INLAY_DATA_FLOAT, .initial = { 0.02 }, .usual = { 0, 0.2 } },
  [VECTOR] = { "vector", N_ ("Vector"),
               N_ ("The way to move it. Empty: a noise, typically of size 1."),
               .type = INLAY_DATA_VECTOR2, .flags = INLAY_INPUT_SLOT, .usual = { -1, 1 } },
  [FREQUENCY] = { "frequency", N_ ("Frequency"),
                  N_ ("How many wobbles there are along the shorter side."), NOISE,
                  INLAY_DATA_FLOAT, .initial = { 4 }, .usual = { 0, 50 } },
  [OCTAVES] = { "octaves", N_ ("Octaves"), N_ ("Each one adds finer wobbles."), NOISE,
                INLAY_DATA_FLOAT, INLAY_INPUT_WHOLE, .initial = { 2 }, .limits = { 0, 16 },
                .usual = { 1, 8 } },
  [SEED] = INLAY_SEED_INPUT (0),
};

static InlayPlanar
lower_wobble (InlayLowering *node, InlayPlanar at)
{
  InlayBuilder *b = node->builder;
  const InlayIr frequency = inlay_input_float (node, FREQUENCY);
  const InlayIr octaves = inlay_input_float (node, OCTAVES);
  const InlayIr seed = inlay_input_float (node, SEED);
  InlayPlace place = inlay_place_scale (b, inlay_place_new_flat (b, at.x, at.y), frequency);

  /* Off the lattice, where the noise is always zero. */
  place.at.at[2] = inlay_ir_constant (b, 0.37f);
  return (InlayPlanar){ inlay_ir_noise (b, place, 1, octaves, seed, 0),
                        inlay_ir_noise (b, place, 1, octaves, seed, 1000) };
}

static void
lower_warp (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  InlayLowering inside = inlay_space_enter (node);
  const InlaySpace space = inlay_input (node, INLAY_PARENT_SPACE).space;
  const InlayPlanar uv = inlay_space_get_uv (&space);
  const InlayPlanar size = inlay_planar_from_aspect (b, space.aspect);
  const InlayPlanar way =
      inlay_input_is_empty (node, VECTOR)
          ? lower_wobble (&inside, inlay_planar_each (b, inlay_ir_multiply, uv, size))
          : lower_pair (&inside, VECTOR);
  const InlayPlanar reach = inlay_planar_each (
      b, inlay_ir_divide, inlay_planar_all (inlay_input_float (&inside, AMOUNT)), size);

  *result = inlay_space_with_uv (
      space, inlay_planar_each (b, inlay_ir_subtract, uv,
                                inlay_planar_each (b, inlay_ir_multiply, way, reach)));
}

const InlayNodeType inlay_warp_node = {
  .name = "warp",
  .label = N_ ("Warp"),
  .help = N_ ("Distorts whatever is drawn in a space, by a noise or by a vector."),
  .keywords = N_ ("distort wobble ragged turbulence"),
  .family = INLAY_FAMILY_SPACE,
  INLAY_INPUTS (warp_inputs),
  INLAY_OUTPUTS (outputs),
  .lower = lower_warp,
};
