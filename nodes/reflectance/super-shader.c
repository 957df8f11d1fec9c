#include "core/compile/sharp.h"
#include "nodes/geometry/tangents.h"
#include "nodes/reflectance/terms.h"

enum {
  DIFFUSE,
  MASK,
  EMIT,
  SPECULAR,
  SPECULAR_EXPONENT,
  REFLECT,
  TRANSMIT,
  NORMAL_BUMP_MAP,
  BUMP_MAP_SCALE
};

#define RELIEF N_ ("Relief")

static const InlayInput inputs[] = {
  [DIFFUSE] = { "diffuse", N_ ("Diffuse"),
                N_ ("Empty: the colour of the decal branch or material above."), INLAY_GREY (0.7),
                .flags = INLAY_INPUT_SLOT },
  [MASK] = { "mask", N_ ("Mask"),
             N_ ("At 0.5 or less, all of the surface is cut out. Link the diffuse map’s alpha."),
             .type = INLAY_DATA_FLOAT, .initial = { 1 }, .usual = { 0, 1 } },
  [EMIT] = { "emit", N_ ("Emit"), N_ ("A glow that lights nothing else."), INLAY_GREY (0) },
  [SPECULAR] = { "specular", N_ ("Specular"), N_ ("The colour of the lights’ highlights."),
                 INLAY_GREY (0.25) },
  [SPECULAR_EXPONENT] = { "specular_exponent", N_ ("Specular exponent"),
                          N_ ("Larger makes the highlights smaller: a number, or one for each "
                              "channel."),
                          .type = INLAY_DATA_NUMERIC, .flags = INLAY_INPUT_RAW,
                          INLAY_EXPONENT (60) },
  [REFLECT] = { "reflect", N_ ("Reflect"), N_ ("How much it mirrors of all but suns and lamps."),
                INLAY_GREY (0) },
  [TRANSMIT] = { "transmit", N_ ("Transmit"),
                 N_ ("How much shows of what is behind. It does not dim the surface."),
                 INLAY_GREY (0), .flags = INLAY_INPUT_RAW },
  [NORMAL_BUMP_MAP] = { "normal_bump_map", N_ ("Normal-bump map"),
                        N_ ("An image with a tangent-space normal in RGB, and a height in alpha."),
                        RELIEF, .type = INLAY_DATA_FILE },
  [BUMP_MAP_SCALE] = { "bump_map_scale", N_ ("Bump map scale"),
                       N_ ("The span of those heights, in uv, which shifts the maps with the view. "
                           "It does not change the normals."),
                       RELIEF, INLAY_DATA_FLOAT, .usual = { 0, 0.1 } },
};

/* Where the maps are read. */
typedef struct {
  InlayLowering visit;
  /* The normal-bump map's texel there, or INLAY_IR_NONE. */
  InlayIr texel;
  InlaySpace space;
} Reading;

/* One step of parallax, with its offset limited (Welsh, 2004). */
static Reading
find_reading (InlayLowering *node)
{
  InlayBuilder *b = node->builder;
  const InlayIr map = inlay_input_image (node, NORMAL_BUMP_MAP, INLAY_ENCODING_RAW);

  if (map == INLAY_IR_NONE)
    return (Reading){ .visit = *node, .texel = INLAY_IR_NONE };

  const InlaySpace space = inlay_slot_lower (node, node->context.space, INLAY_DATA_SPACE).space;
  const InlayIr alpha =
      inlay_ir_extract (b, inlay_ir_sample_image (b, map, space.u, space.v, INLAY_WRAP_REPEAT), 3);
  const InlayIr scale = inlay_input_float (node, BUMP_MAP_SCALE);
  const InlayIr height = inlay_ir_multiply (b, inlay_ir_plus (b, alpha, -0.5f), scale);
  const InlayIr3 view = inlay_ir3_input (b, INLAY_POINT_VIEW);
  InlayIr uv[] = { space.u, space.v };

  for (guint axis = 0; axis < 2; axis++) {
    const InlayIr3 way = inlay_space_direction (b, &space, axis);
    const InlayIr shift = inlay_ir_multiply (b, height, inlay_ir3_dot (b, view, way));
    /* Rounded, the shift has no slope, so a step in the heights does not blur the maps. */
    const InlayIr steps = inlay_ir_floor (b, inlay_ir_times (b, shift, 0x1p24f));

    uv[axis] = inlay_ir_add (b, uv[axis], inlay_ir_times (b, steps, 0x1p-24f));
  }
  return (Reading){ inlay_context_at_uv (node, uv[0], uv[1]),
                    inlay_ir_sample_image (b, map, uv[0], uv[1], INLAY_WRAP_REPEAT), space };
}

static void
add_slope (InlayBuilder *b, const Reading *reading, InlayDisplacement *displacement)
{
  InlayIr3 normal;
  InlayIr slope[2];

  for (guint i = 0; i < 3; i++)
    normal.at[i] =
        inlay_ir_plus (b, inlay_ir_times (b, inlay_ir_extract (b, reading->texel, i), 2), -1);
  inlay_slope_from_normal_map (b, &reading->space, normal, slope);
  for (guint axis = 0; axis < 2; axis++)
    displacement->slope[axis] = inlay_ir_add (b, displacement->slope[axis], slope[axis]);
}

static InlayIr
cut_out (const InlayLowering *node, InlayIr mask, const InlayIr *level)
{
  return inlay_ir_from_boolean (node->builder,
                                inlay_ir_emit (node->builder, LESS_EQUAL, mask, *level));
}

/* The share of the sample that is cut out, so that thin stems do not vanish from afar. */
static InlayIr
absence (InlayLowering *visit)
{
  InlayBuilder *b = visit->builder;
  const InlayIr level = inlay_ir_constant (b, 0.5f);
  const InlayIr cut =
      inlay_lowering_threshold (visit, cut_out, inlay_input_float (visit, MASK), &level);

  return inlay_lowering_drops (visit, inlay_ir3_all (cut)) ? inlay_ir_constant (b, 0) : cut;
}

static InlayIr
lower_presence (InlayLowering *node)
{
  Reading reading = find_reading (node);

  return inlay_ir_complement (node->builder, absence (&reading.visit));
}

static void
combine_transparency (InlayLowering *visit, InlayTransparency *context)
{
  InlayBuilder *b = visit->builder;
  const InlayIr cut = absence (visit);
  const InlayIr3 transmit = inlay_ir3_clamp (b, inlay_input_term (visit, TRANSMIT), 0, 1);

  for (guint i = 0; i < 3; i++) {
    const InlayIr through = inlay_ir_mad (b, transmit.at[i], inlay_ir_complement (b, cut), cut);

    context->through.at[i] =
        inlay_ir_mad (b, context->opacity.at[i], through, context->through.at[i]);
  }
  context->opacity = inlay_ir3_scale (b, context->opacity, inlay_ir_complement (b, cut));
}

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  Reading reading = find_reading (node);
  InlayLowering *visit = &reading.visit;
  InlayClassicTerms terms = { .hemispherical = TRUE };

  terms.diffuse = terms.ambient = inlay_input_term (visit, DIFFUSE);
  terms.specular = inlay_input_term (visit, SPECULAR);
  terms.exponent = inlay_input_numbers (visit, SPECULAR_EXPONENT);
  terms.mirror = terms.mirror_edge = inlay_input_term (visit, REFLECT);
  inlay_classic_terms_emit (node, &terms);

  *result = inlay_context_surface (node);
  result->surface.glow = inlay_input_term (visit, EMIT);
  combine_transparency (visit, &result->surface.transparency);
  if (reading.texel != INLAY_IR_NONE)
    add_slope (node->builder, &reading, &result->surface.displacement);
}

/* A map may be black anywhere, so it adds nothing. */
static char *
advise (const char *name, const InlayKnownValue *values)
{
  double most = 0;

  for (guint i = 0; i < 3; i++)
    most = MAX (most, values[TRANSMIT].numbers[i] + values[DIFFUSE].numbers[i] +
                          values[SPECULAR].numbers[i]);

  /* Decimal fractions that add up to 1 may come to a little more. */
  if (most <= 1 + 1e-6)
    return NULL;
  return g_strdup_printf (_ ("In “%s”, transmit + diffuse + specular is %.4g, so it can give back "
                             "more light than it gets. Keep the sum to 1 for a natural look."),
                          name, most);
}

const InlayNodeType inlay_super_shader_node = {
  .name = "super_shader",
  .label = N_ ("SuperShader"),
  .help = N_ ("A game engine’s surface: a sum of glow, diffuse, highlight, mirror and see-through "
              "terms, with a cut-out mask and a parallax normal map."),
  .keywords = N_ ("g3d blinn game parallax cutout"),
  .family = INLAY_FAMILY_REFLECTANCE,
  INLAY_INPUTS (inputs),
  INLAY_OUTPUTS (inlay_reflectance_outputs),
  .lower = lower,
  .lower_presence = lower_presence,
  .advise = advise,
};
