#include "nodes/pattern/pattern.h"

enum {
  POSITION,
  SCALE,
  TRUNK_CENTER,
  TRUNK_DIRECTION,
  WOOD_COLOR,
  RING_COLOR,
  RING_WIDTH,
  RING_FUZZ_IN,
  RING_FUZZ_OUT,
  RING_FUZZ_GRAIN,
  GNARL,
  GRAIN,
  GRAIN_COLOR,
  GRAIN_SCALE,
  SEED,
  SPECIES
};
enum {
  COLOR,
  RINGS,
  FIBERS
};

static const char *const species[] = { "custom", "oak", "maple", "birch", "cherry", "pine", NULL };
/* For each after the first: the colours of the wood, the rings and the grain. */
static const float species_colors[][3][3] = {
  { { 0.56f, 0.36f, 0.17f }, { 0.33f, 0.18f, 0.07f }, { 0.1f, 0.05f, 0.02f } },
  { { 0.83f, 0.64f, 0.41f }, { 0.72f, 0.5f, 0.28f }, { 0.45f, 0.27f, 0.13f } },
  { { 0.87f, 0.76f, 0.57f }, { 0.78f, 0.63f, 0.43f }, { 0.42f, 0.29f, 0.16f } },
  { { 0.45f, 0.17f, 0.07f }, { 0.29f, 0.09f, 0.035f }, { 0.12f, 0.035f, 0.015f } },
  { { 0.92f, 0.79f, 0.58f }, { 0.82f, 0.55f, 0.3f }, { 0.32f, 0.15f, 0.07f } },
};

static const InlayInput inputs[] = {
  [POSITION] = INLAY_POSITION_INPUT,
  [SCALE] = { "scale", N_ ("Scale"), N_ ("How far apart the rings are."), .type = INLAY_DATA_FLOAT,
              .initial = { 0.03 }, .usual = { 0, 0.2 }, .unit = INLAY_UNIT_METRES },
  [TRUNK_CENTER] = { "trunk_center", N_ ("Trunk centre"),
                     N_ ("A point on the middle line of the trunk."), .type = INLAY_DATA_VECTOR,
                     .usual = { -2, 2 }, .unit = INLAY_UNIT_METRES },
  [TRUNK_DIRECTION] = { "trunk_direction", N_ ("Trunk direction"),
                        N_ ("Which way the tree grew. A slight tilt to a flat face gives arches."),
                        .type = INLAY_DATA_VECTOR, .initial = { 1, 0, 0 }, .usual = { -1, 1 } },
  [WOOD_COLOR] = INLAY_COLOR_INPUT ("wood_color", N_ ("Wood colour"),
                                    N_ ("Of the pale wood of spring."), 0.92, 0.79, 0.58),
  [RING_COLOR] = INLAY_COLOR_INPUT ("ring_color", N_ ("Ring colour"),
                                    N_ ("Of the dark wood of summer."), 0.82, 0.55, 0.3),
  [RING_WIDTH] = INLAY_SHARE_INPUT ("ring_width", N_ ("Ring width"),
                                    N_ ("The share of each year that is dark."), 0.4),
  [RING_FUZZ_IN] = INLAY_SHARE_INPUT ("ring_fuzz_in", N_ ("Ring fuzz in"),
                                      N_ ("How gradually a ring begins, on its inner side."), 0.4),
  [RING_FUZZ_OUT] =
      INLAY_SHARE_INPUT ("ring_fuzz_out", N_ ("Ring fuzz out"), N_ ("How gradually it ends."), 0.1),
  [RING_FUZZ_GRAIN] = INLAY_SHARE_INPUT ("ring_fuzz_grain", N_ ("Ring fuzz grain"),
                                         N_ ("How much the grain frays the rings."), 0.1),
  [GNARL] =
      INLAY_NUMBER_INPUT ("gnarl", N_ ("Gnarl"), N_ ("How much the rings wander."), 0.2, 0, 1),
  [GRAIN] = INLAY_SHARE_INPUT ("grain", N_ ("Grain"), N_ ("How strongly the fibres show."), 0.2),
  [GRAIN_COLOR] = INLAY_COLOR_INPUT ("grain_color", N_ ("Grain colour"), N_ ("Of the fibres."),
                                     0.32, 0.15, 0.07),
  [GRAIN_SCALE] = INLAY_NUMBER_INPUT ("grain_scale", N_ ("Grain scale"),
                                      N_ ("Their thickness, as a share of the scale."), 0.2, 0, 1),
  [SEED] = INLAY_SEED_INPUT (0),
  [SPECIES] = { "species", N_ ("Species"),
                N_ ("Any but “custom” takes the place of the three colours."),
                .type = INLAY_DATA_CHOICE, .choices = species },
};

static const InlayOutput outputs[] = {
  [COLOR] = { "color", N_ ("Colour"), INLAY_DATA_COLOR },
  [RINGS] = { "rings", N_ ("Rings"), INLAY_DATA_FLOAT },
  [FIBERS] = { "fibers", N_ ("Fibres"), INLAY_DATA_FLOAT },
};

/* A position in the trunk. Each use scales it only once, as drivers regroup a chain of products
 * and the fibres are fine enough to show the rounding. */
typedef struct {
  InlayIr3 outwards;
  InlayIr3 upwards;
} Trunk;

static Trunk
enter_trunk (InlayLowering *node)
{
  InlayBuilder *b = node->builder;
  const InlayIr3 axis = inlay_ir3_normalize (b, inlay_input_numbers (node, TRUNK_DIRECTION));
  const InlayIr3 position = inlay_input_numbers (node, POSITION);
  const InlayIr3 at =
      inlay_ir3_each (b, inlay_ir_subtract, position, inlay_input_numbers (node, TRUNK_CENTER));
  const InlayIr3 upwards = inlay_ir3_scale (b, axis, inlay_ir3_dot (b, at, axis));

  return (Trunk){ inlay_ir3_each (b, inlay_ir_subtract, at, upwards), upwards };
}

/* A place for noise that is drawn out along the trunk, to @stretch times its width. */
static InlayPlace
drawn_out (InlayBuilder *b, Trunk trunk, float stretch)
{
  const InlayIr3 upwards = inlay_ir3_scale (b, trunk.upwards, inlay_ir_constant (b, 1 / stretch));

  return inlay_place_new (b, inlay_ir3_each (b, inlay_ir_add, trunk.outwards, upwards));
}

static InlayIr
find_rings (InlayLowering *node, Trunk trunk, InlayIr fiber)
{
  InlayBuilder *b = node->builder;
  const InlayIr seed = inlay_input_float (node, SEED);
  const InlayIr per_ring = inlay_input_reciprocal (node, SCALE);
  const InlayPlace coarse = inlay_place_scale (b, drawn_out (b, trunk, 4), per_ring);
  const InlayIr distance = inlay_ir_multiply (b, magnitude (b, trunk.outwards), per_ring);
  const InlayIr wander = inlay_ir_noise (b, coarse, 0.09f, inlay_ir_constant (b, 3), seed, 0);
  const InlayIr radius =
      inlay_ir_mad (b, wander, inlay_ir_times (b, inlay_input_float (node, GNARL), 4), distance);
  /* Good years leave wide pale rings, and lean ones narrow dark rings. */
  const InlayIr weather =
      inlay_ir_noise (b, inlay_place_new_flat (b, radius, inlay_ir_constant (b, 0)), 0.23f,
                      inlay_ir_constant (b, 2), seed, 1);
  const InlayIr year = scaled_plus (b, weather, 0.36f, radius);
  const InlayIr width = inlay_filter_width (b, year);
  const InlayIr frayed = inlay_ir_mad (
      b, fiber, inlay_ir_times (b, inlay_input_float (node, RING_FUZZ_GRAIN), 0.5f), year);
  const InlayIr duty = saturated (b, inlay_input_float (node, RING_WIDTH));
  const InlayIr rise = inlay_ir_hypot (b, width, inlay_input_float (node, RING_FUZZ_IN));
  const InlayIr fall = inlay_ir_hypot (b, width, inlay_input_float (node, RING_FUZZ_OUT));
  const InlayIr ring =
      inlay_filter_uneven_pulses (b, inlay_ir_add (b, frayed, duty), duty, rise, fall);

  return saturated (
      b, inlay_ir_mad (b, ring, inlay_ir_constant (b, 0.8f), linear (b, weather, 0.1f, 0.1f)));
}

static InlayIr3
get_color (InlayLowering *node, guint input)
{
  const guint chosen = inlay_input_setting (node, SPECIES);

  if (chosen == 0)
    return inlay_input_numbers (node, input);

  const float *color = species_colors[chosen - 1][input == GRAIN_COLOR ? 2 : input - WOOD_COLOR];

  return inlay_ir3_constant (node->builder, color[0], color[1], color[2]);
}

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const Trunk trunk = enter_trunk (node);
  const InlayIr per_fiber =
      inlay_ir_divide (b, inlay_ir_times (b, inlay_input_reciprocal (node, SCALE), 0.7f),
                       inlay_input_float (node, GRAIN_SCALE));
  const InlayPlace fine = inlay_place_scale (b, drawn_out (b, trunk, 25), per_fiber);
  const InlayIr fiber =
      inlay_ir_noise (b, fine, 1, inlay_ir_constant (b, 2), inlay_input_float (node, SEED), 2);
  const InlayIr fibers = saturated (b, linear (b, fiber, 0.3f, 0.5f));
  const InlayIr rings = find_rings (node, trunk, fiber);

  if (output != COLOR) {
    *result = inlay_term_float (output == RINGS ? rings : fibers);
    return;
  }

  const InlayIr3 pale = get_color (node, WOOD_COLOR);
  const InlayIr3 wood = blended (b, pale, get_color (node, RING_COLOR), rings);
  /* The fibres show most in the dense wood of the rings. */
  const InlayIr stain =
      inlay_ir_multiply (b, inlay_ir_multiply (b, fibers, linear (b, rings, 1.5f, 0.8f)),
                         inlay_input_float (node, GRAIN));

  *result = inlay_term_numbers (
      INLAY_DATA_COLOR, blended (b, wood, get_color (node, GRAIN_COLOR), saturated (b, stain)));
}

const InlayNodeType inlay_wood_node = {
  .name = "wood",
  .label = N_ ("Wood"),
  .help =
      N_ ("Timber cut from a trunk, with growth rings and fine grain along it. It starts as pine."),
  .keywords = N_ ("timber grain rings pine oak maple birch cherry plank"),
  .family = INLAY_FAMILY_PATTERN,
  INLAY_INPUTS (inputs),
  INLAY_OUTPUTS (outputs),
  .lower = lower,
};
