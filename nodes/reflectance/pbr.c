/* The lobes themselves are in core/kernels/lobes.h. */
#include "nodes/reflectance/reflectance.h"

enum {
  COLOR,
  ROUGHNESS,
  METALLIC,
  SPECULAR,
  IOR,
  EMISSION
};

static const InlayInput inputs[] = {
  [COLOR] = INLAY_REFLECTANCE_COLOR_INPUT,
  [ROUGHNESS] = { "roughness", N_ ("Roughness"), N_ ("0 is polished, 1 has no visible highlight."),
                  .type = INLAY_DATA_FLOAT, .initial = { 0.3 }, .limits = { 0, 1 },
                  .usual = { 0, 1 } },
  [METALLIC] = { "metallic", N_ ("Metallic"),
                 N_ ("At 1 the colour tints the reflections, and nothing is scattered."),
                 .type = INLAY_DATA_FLOAT, .limits = { 0, 1 }, .usual = { 0, 1 } },
  [SPECULAR] = { "specular", N_ ("Specular"), N_ ("The strength of a non-metal’s reflections."),
                 .type = INLAY_DATA_FLOAT, .initial = { 1 }, .limits = { 0, 1 },
                 .usual = { 0, 1 } },
  [IOR] = { "ior", N_ ("Index of refraction"),
            N_ ("How much a non-metal reflects head on: 1.33 for water, 1.5 for plastic and "
                "glass."),
            .type = INLAY_DATA_FLOAT, .initial = { 1.5 }, .limits = { 1, 100 }, .usual = { 1, 3 } },
  [EMISSION] = { "emission", N_ ("Emission"),
                 N_ ("Light that the surface gives off. In global lighting it lights its "
                     "surroundings."),
                 .type = INLAY_DATA_COLOR },
};

static InlayIr
limited (InlayLowering *node, guint input)
{
  return inlay_ir_clamp (node->builder, inlay_input_float (node, input),
                         (float) inputs[input].limits.low, (float) inputs[input].limits.high);
}

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const InlayIr3 color = inlay_ir3_clamp (b, inlay_input_numbers (node, COLOR), 0, 1);

  *result = inlay_context_surface (node);
  result->surface.emission =
      inlay_ir3_clamp (b, inlay_input_numbers (node, EMISSION), 0, G_MAXFLOAT);
  inlay_ir_emit (b, LEAF, color.at[0], color.at[1], color.at[2], limited (node, ROUGHNESS),
                 limited (node, METALLIC), limited (node, SPECULAR), limited (node, IOR));
}

const InlayNodeType inlay_pbr_node = {
  .name = "pbr",
  .label = N_ ("Physical"),
  .help =
      N_ ("A physically based surface: paint, plastic or metal. It keeps its energy when rough."),
  .keywords = N_ ("principled glossy shiny metal plastic paint openpbr"),
  .family = INLAY_FAMILY_REFLECTANCE,
  INLAY_INPUTS (inputs),
  INLAY_OUTPUTS (inlay_reflectance_outputs),
  .lower = lower,
};
