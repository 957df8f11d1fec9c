#include "nodes/pattern/pattern.h"

enum {
  UV,
  SCALE,
  BRICK_WIDTH,
  BRICK_HEIGHT,
  MORTAR_SIZE,
  OFFSET,
  FUZZ,
  BRICK_COLOR_1,
  BRICK_COLOR_2,
  MORTAR_COLOR,
  ROUGH_SCALE,
  ROUGH_AMPLITUDE,
  SEED
};
enum {
  COLOR,
  MASK,
  RANDOM
};

static const InlayInput inputs[] = {
  [UV] = INLAY_UV_INPUT,
  [SCALE] = INLAY_NUMBER_INPUT ("scale", N_ ("Scale"),
                                N_ ("A bigger number makes a bigger pattern."), 1, 0, 2),
  [BRICK_WIDTH] =
      INLAY_NUMBER_INPUT ("brick_width", N_ ("Brick width"), N_ ("Without the mortar."), 1, 0, 2),
  [BRICK_HEIGHT] = INLAY_NUMBER_INPUT ("brick_height", N_ ("Brick height"),
                                       N_ ("Without the mortar."), 0.5, 0, 2),
  [MORTAR_SIZE] = INLAY_NUMBER_INPUT ("mortar_size", N_ ("Mortar size"),
                                      N_ ("How thick the joints are."), 0.1, 0, 0.3),
  [OFFSET] = INLAY_SHARE_INPUT (
      "offset", N_ ("Offset"),
      N_ ("How far each row is moved along from the one below, in bricks."), 0.5),
  [FUZZ] = INLAY_SHARE_INPUT ("fuzz", N_ ("Edge fuzz"),
                              N_ ("Blurs the edges of the bricks, by this share of a joint."), 0.5),
  [BRICK_COLOR_1] = INLAY_COLOR_INPUT ("brick_color_1", N_ ("Brick colour 1"),
                                       N_ ("One end of the range of bricks."), 0.5, 0.1, 0),
  [BRICK_COLOR_2] = INLAY_COLOR_INPUT ("brick_color_2", N_ ("Brick colour 2"),
                                       N_ ("The other end."), 0.7, 0.2, 0),
  [MORTAR_COLOR] = INLAY_COLOR_INPUT ("mortar_color", N_ ("Mortar colour"), N_ ("Of the joints."),
                                      0.3, 0.3, 0.3),
  [ROUGH_SCALE] = INLAY_NUMBER_INPUT ("rough_scale", N_ ("Rough scale"),
                                      N_ ("The size of the mottling."), 1, 0, 4),
  [ROUGH_AMPLITUDE] = INLAY_NUMBER_INPUT (
      "rough_amplitude", N_ ("Rough amplitude"),
      N_ ("How mottled the wall is, and how ragged the bricks. 0 makes clean tiles."), 1, 0, 3),
  [SEED] = INLAY_SEED_INPUT (0),
};

static const InlayOutput outputs[] = {
  [COLOR] = { "color", N_ ("Colour"), INLAY_DATA_COLOR },
  [MASK] = { "mask", N_ ("Mask"), INLAY_DATA_FLOAT },
  [RANDOM] = { "random", N_ ("Random per brick"), INLAY_DATA_FLOAT },
};

/* One direction of the wall, in bricks with their joints. */
typedef struct {
  InlayIr at;
  InlayIr width;
  /* The share that is brick, in all and in this sample. */
  InlayIr duty;
  InlayIr cover;
} Course;

static Course
lay (InlayLowering *node, InlayIr x, guint size_input, InlayIr shift, InlayIr mottle)
{
  InlayBuilder *b = node->builder;
  const InlayIr size = at_least (b, inlay_input_float (node, size_input), 0);
  const InlayIr mortar = at_least (b, inlay_input_float (node, MORTAR_SIZE), 0);
  const InlayIr period = inlay_ir_add (b, size, mortar);
  const InlayIr joint = inlay_ir_divide (b, mortar, period);
  Course course = { .at = inlay_ir_add (b, inlay_ir_divide (b, x, period), shift) };

  course.width = inlay_filter_width (b, course.at);
  course.duty = inlay_ir_complement (b, joint);

  /* The mottle nibbles at both ends of a brick, but never closes a joint. */
  const InlayIr gap = saturated (
      b,
      inlay_ir_multiply (b, joint, inlay_ir_clamp (b, linear (b, mottle, 0.16f, 1), 0.2f, 1.8f)));
  const InlayIr blur = inlay_ir_hypot (
      b, course.width,
      inlay_ir_times (b, inlay_ir_multiply (b, joint, inlay_input_float (node, FUZZ)), 0.5f));

  course.cover = inlay_filter_pulses (b, scaled_plus (b, gap, -0.5f, course.at),
                                      inlay_ir_complement (b, gap), blur);
  return course;
}

static InlayIr
find_mottle (InlayLowering *node, InlayPlace place)
{
  InlayBuilder *b = node->builder;
  InlayFractal fractal =
      inlay_fractal_new (b, inlay_ir_constant (b, 4), inlay_input_float (node, SEED));
  const InlayIr factor = inlay_ir_times (b, inlay_input_reciprocal (node, ROUGH_SCALE), 5);

  fractal.gain = inlay_ir_constant (b, 0.8f);

  const InlayIr noise = inlay_fractal_standard (b, fractal, inlay_place_scale (b, place, factor));

  return inlay_ir_multiply (b, noise, inlay_input_float (node, ROUGH_AMPLITUDE));
}

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const InlayPlace place = inlay_input_place (node, UV, inlay_input_reciprocal (node, SCALE));
  const InlayIr zero = inlay_ir_constant (b, 0);
  const InlayIr mottle = find_mottle (node, place);
  const Course up = lay (node, place.at.at[1], BRICK_HEIGHT, zero, mottle);
  const InlayIr row = inlay_ir_floor (b, up.at);
  const Course along = lay (node, place.at.at[0], BRICK_WIDTH,
                            inlay_ir_multiply (b, row, inlay_input_float (node, OFFSET)), mottle);
  /* A sample that spans several rows meets their upright joints in different places. */
  const InlayIr mask = inlay_ir_multiply (
      b, up.cover,
      inlay_filter_fade (b, along.cover, along.duty, inlay_ir_times (b, up.width, 0.7f)));
  const InlayIr3 brick = { { inlay_ir_floor (b, along.at), row, zero } };
  const InlayIr random = inlay_filter_fade_random (
      node, inlay_ir_cell_random (b, brick, inlay_input_float (node, SEED), 0),
      inlay_ir_times (b, inlay_ir_max (b, along.width, up.width), 0.7f));

  if (output != COLOR) {
    *result = inlay_term_float (output == MASK ? mask : random);
    return;
  }

  const InlayIr3 clay = inlay_inputs_blend (node, BRICK_COLOR_1, BRICK_COLOR_2, random).numbers;
  const InlayIr3 wall = blended (b, inlay_input_numbers (node, MORTAR_COLOR), clay, mask);

  *result = inlay_term_numbers (
      INLAY_DATA_COLOR, inlay_ir3_scale (b, wall, at_least (b, linear (b, mottle, 0.13f, 1), 0)));
}

const InlayNodeType inlay_brick_node = {
  .name = "brick",
  .label = N_ ("Brick"),
  .help = N_ ("A wall of bricks, each of a random colour between two. The mask is 1 on the bricks, "
              "and makes a good height."),
  .keywords = N_ ("wall masonry tiles mortar planks bond"),
  .family = INLAY_FAMILY_PATTERN,
  INLAY_INPUTS (inputs),
  INLAY_OUTPUTS (outputs),
  .lower = lower,
};
