/* After OpenPBR 1.1. What depends on the view is in core/kernels/lobes.h. Each optional layer's
 * weight is a slot, so that a material without the layer has none of its code. */
#include "core/compile/algebra.h"
#include "nodes/geometry/tangents.h"
#include "nodes/reflectance/reflectance.h"

enum {
  COLOR,
  ROUGHNESS,
  METALLIC,
  EMISSION,
  SPECULAR,
  SPECULAR_COLOR,
  IOR,
  ANISOTROPY,
  ANISOTROPY_ROTATION,
  TRANSMISSION,
  TRANSMISSION_COLOR,
  THIN_WALLED,
  COAT,
  COAT_COLOR,
  COAT_ROUGHNESS,
  COAT_IOR,
  COAT_DARKENING,
  FUZZ,
  FUZZ_COLOR,
  FUZZ_ROUGHNESS
};

#define REFLECTIONS N_ ("Reflections")
#define GLASS N_ ("Glass")
#define VARNISH N_ ("Coat")
#define NAP N_ ("Fuzz")

static const InlayInput inputs[] = {
  [COLOR] = INLAY_REFLECTANCE_COLOR_INPUT,
  [ROUGHNESS] = { "roughness", N_ ("Roughness"), N_ ("0 is polished, 1 has no visible highlight."),
                  INLAY_FRACTION (0.3) },
  [METALLIC] = { "metallic", N_ ("Metallic"),
                 N_ ("At 1 the colour tints the reflections, and nothing is scattered."),
                 INLAY_FRACTION (0) },
  [EMISSION] = { "emission", N_ ("Emission"),
                 N_ ("Light that the surface gives off. In global lighting it lights its "
                     "surroundings."),
                 INLAY_GREY (0) },
  [SPECULAR] = { "specular", N_ ("Specular"), N_ ("The strength of a non-metal’s reflections."),
                 REFLECTIONS, INLAY_FRACTION (1) },
  [SPECULAR_COLOR] = { "specular_color", N_ ("Specular colour"),
                       N_ ("Tints a non-metal’s reflections, and a metal’s edges. Empty: white."),
                       REFLECTIONS, INLAY_GREY (1), .flags = INLAY_INPUT_SLOT },
  [IOR] = { "ior", N_ ("Index of refraction"),
            N_ ("How much a non-metal reflects head on, and glass bends light: 1.33 for water, 1.5 "
                "for plastic and glass."),
            REFLECTIONS, INLAY_INDEX (1.5) },
  [ANISOTROPY] = { "anisotropy", N_ ("Anisotropy"),
                   N_ ("Stretches reflections along the texture space’s u, as brushing along v "
                       "does. Empty: none."),
                   REFLECTIONS, INLAY_FRACTION (0.7), .flags = INLAY_INPUT_SLOT },
  [ANISOTROPY_ROTATION] = { "anisotropy_rotation", N_ ("Anisotropy rotation"),
                            N_ ("Turns the stretch from u towards v."), REFLECTIONS,
                            INLAY_DATA_FLOAT, .usual = { -180, 180 }, .unit = INLAY_UNIT_DEGREES },
  [TRANSMISSION] = { "transmission", N_ ("Transmission"),
                     N_ ("At 1 a non-metal is glass, frosted by the roughness. Empty: none."),
                     GLASS, INLAY_FRACTION (1), .flags = INLAY_INPUT_SLOT },
  [TRANSMISSION_COLOR] = { "transmission_color", N_ ("Glass colour"),
                           N_ ("Tints the light each time that it crosses the surface."), GLASS,
                           INLAY_GREY (1) },
  [THIN_WALLED] = { "thin_walled", N_ ("Thin-walled"),
                    N_ ("The surface is a pane or a film, which bends no light, rather than the "
                        "boundary of a solid."),
                    GLASS, .type = INLAY_DATA_BOOLEAN },
  [COAT] = { "coat", N_ ("Coat"), N_ ("How much of the surface is varnished. Empty: none."),
             VARNISH, INLAY_FRACTION (1), .flags = INLAY_INPUT_SLOT },
  [COAT_COLOR] = { "coat_color", N_ ("Coat colour"), N_ ("Tints all that lies under the coat."),
                   VARNISH, INLAY_GREY (1) },
  [COAT_ROUGHNESS] = { "coat_roughness", N_ ("Coat roughness"),
                       N_ ("Blurs the coat’s reflections, and those under it."), VARNISH,
                       INLAY_FRACTION (0) },
  [COAT_IOR] = { "coat_ior", N_ ("Coat index"), N_ ("How much the coat reflects head on."), VARNISH,
                 INLAY_INDEX (1.6) },
  [COAT_DARKENING] = { "coat_darkening", N_ ("Coat darkening"),
                       N_ ("At 1 the coat deepens the colour, as real varnish does. At 0 it keeps "
                           "it."),
                       VARNISH, INLAY_FRACTION (1) },
  [FUZZ] = { "fuzz", N_ ("Fuzz"),
             N_ ("Fibres or dust on top, which catch the light at the edges. Empty: none."), NAP,
             INLAY_FRACTION (1), .flags = INLAY_INPUT_SLOT },
  [FUZZ_COLOR] = { "fuzz_color", N_ ("Fuzz colour"), N_ ("The colour of the fibres."), NAP,
                   INLAY_GREY (1) },
  [FUZZ_ROUGHNESS] = { "fuzz_roughness", N_ ("Fuzz roughness"),
                       N_ ("0 is a thin sheen at the very edge, 1 is dust all over."), NAP,
                       INLAY_FRACTION (0.5) },
};

/* The base, as the coat changes it. */
typedef struct {
  InlayIr3 color;
  InlayIr metallic;
  InlayIr roughness;
  /* Relative to what lies on it. */
  InlayIr ior;
  /* The share of it that is glass. */
  InlayIr glass;
} Base;

static InlayIr
layer_weight (InlayLowering *node, guint input)
{
  return inlay_input_is_empty (node, input) ? inlay_ir_constant (node->builder, 0)
                                            : inlay_input_limited (node, input);
}

static Base
read_base (InlayLowering *node, InlayIr coat)
{
  InlayBuilder *b = node->builder;
  Base base = { .color = inlay_input_albedo (node, COLOR) };

  base.metallic = inlay_input_limited (node, METALLIC);
  base.glass = inlay_ir_multiply (b, layer_weight (node, TRANSMISSION),
                                  inlay_ir_complement (b, base.metallic));

  const InlayIr roughness = inlay_input_limited (node, ROUGHNESS);
  const InlayIr above = squared (b, squared (b, inlay_input_limited (node, COAT_ROUGHNESS)));
  const InlayIr both =
      inlay_ir_mad (b, inlay_ir_constant (b, 2), above, squared (b, squared (b, roughness)));
  const InlayIr blurred = inlay_ir_sqrt (b, inlay_ir_sqrt (b, inlay_ir_clamp (b, both, 0, 1)));

  base.roughness = inlay_ir_mix (b, roughness, blurred, coat);

  const InlayIr ior = inlay_input_limited (node, IOR);
  const InlayIr coat_ior = inlay_input_limited (node, COAT_IOR);
  const InlayIr relative =
      inlay_ir_max (b, inlay_ir_divide (b, ior, coat_ior), inlay_ir_divide (b, coat_ior, ior));

  base.ior = inlay_ir_mix (b, ior, relative, coat);
  return base;
}

/* The unit vector of object space along which @value rises fastest on the surface. */
static InlayIr3
uphill (InlayBuilder *b, InlayIr value)
{
  InlayIr slope[2];

  for (guint axis = 0; axis < 2; axis++)
    slope[axis] = inlay_ir_derivative (b, value, axis);
  return inlay_ir3_normalize (b, inlay_tangent_vector (b, slope));
}

/* Unturned, the stretch runs along a line of equal v. */
static InlayIr3
across_grain (InlayLowering *node)
{
  InlayBuilder *b = node->builder;
  const InlayIr angle = inlay_ir_radians (b, inlay_input_float (node, ANISOTROPY_ROTATION));
  const InlaySpace space = inlay_slot_lower (node, node->context.space, INLAY_DATA_SPACE).space;
  const InlayIr3 rise_of_u = uphill (b, space.u);
  const InlayIr3 rise_of_v = uphill (b, space.v);

  return inlay_ir3_each (b, inlay_ir_subtract,
                         inlay_ir3_scale (b, rise_of_v, inlay_ir_emit (b, COS, angle)),
                         inlay_ir3_scale (b, rise_of_u, inlay_ir_emit (b, SIN, angle)));
}

static void
emit_gloss (InlayLowering *node, const Base *base)
{
  InlayBuilder *b = node->builder;

  inlay_ir_emit (b, LEAF_GLOSS, base->metallic, inlay_input_limited (node, SPECULAR),
                 base->roughness, base->ior);
  if (!inlay_input_is_empty (node, SPECULAR_COLOR)) {
    const InlayIr3 tint = inlay_ir3_each (b, inlay_ir_subtract, inlay_ir3_constant (b, 1, 1, 1),
                                          inlay_input_albedo (node, SPECULAR_COLOR));

    inlay_ir_emit (b, LEAF_TINT, INLAY_RGB (tint));
  }
  if (!inlay_input_is_empty (node, ANISOTROPY)) {
    const InlayIr3 across = across_grain (node);

    inlay_ir_emit (b, LEAF_GRAIN, inlay_input_limited (node, ANISOTROPY), INLAY_RGB (across));
  }
}

static void
emit_glass (InlayLowering *node, const Base *base)
{
  InlayBuilder *b = node->builder;
  const InlayIr3 color = inlay_input_albedo (node, TRANSMISSION_COLOR);
  const InlayIr ior = inlay_input_limited (node, IOR);

  inlay_ir_emit (b, LEAF_GLASS, base->glass, INLAY_RGB (color), base->roughness, ior,
                 inlay_ir_constant (b, (float) inlay_input_setting (node, THIN_WALLED)));
}

/* The coat turns a share K of the base's light back down, where the base absorbs some more: so a
 * base of albedo E shows (1 - K) / (1 - E K) of it. A polished metal keeps light steep, and most of
 * it gets out. */
static InlayIr3
coat_darkening (InlayLowering *node, const Base *base, InlayIr ior)
{
  InlayBuilder *b = node->builder;
  const InlayIr3 white = inlay_ir3_constant (b, 1, 1, 1);
  const InlayIr steep = inlay_reflectance_head_on (b, ior);
  /* The mean of Schlick's reflectance over the hemisphere. */
  const InlayIr mean = inlay_ir_mix (b, steep, inlay_reflectance_grazing (b, steep),
                                     inlay_ir_constant (b, 1.0f / 21));
  const InlayIr scattered =
      inlay_ir_complement (b, inlay_ir_divide (b, inlay_ir_complement (b, mean), squared (b, ior)));
  const InlayIr polish =
      inlay_ir_multiply (b, base->metallic, inlay_ir_complement (b, base->roughness));
  const InlayIr k = inlay_ir_mix (b, scattered, steep, polish);
  InlayIr3 shown = inlay_ir3_mix (b, base->color, white, inlay_ir3_all (base->glass));

  for (guint i = 0; i < 3; i++)
    shown.at[i] = inlay_ir_divide (b, inlay_ir_complement (b, k),
                                   inlay_ir_complement (b, inlay_ir_multiply (b, shown.at[i], k)));
  return inlay_ir3_mix (b, white, shown,
                        inlay_ir3_all (inlay_input_limited (node, COAT_DARKENING)));
}

static void
emit_coat (InlayLowering *node, const Base *base, InlayIr weight, InlayIr3 color)
{
  InlayBuilder *b = node->builder;
  const InlayIr ior = inlay_input_limited (node, COAT_IOR);
  const InlayIr3 shade =
      inlay_ir3_each (b, inlay_ir_multiply, color, coat_darkening (node, base, ior));

  inlay_ir_emit (b, LEAF_COAT, weight, INLAY_RGB (shade),
                 inlay_input_limited (node, COAT_ROUGHNESS), ior);
}

static void
emit_fuzz (InlayLowering *node)
{
  const InlayIr weight = inlay_input_limited (node, FUZZ);
  const InlayIr3 color = inlay_input_albedo (node, FUZZ_COLOR);

  inlay_ir_emit (node->builder, LEAF_FUZZ, weight, INLAY_RGB (color),
                 inlay_input_limited (node, FUZZ_ROUGHNESS));
}

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const InlayIr coat = layer_weight (node, COAT);
  const InlayIr3 coat_color = inlay_input_albedo (node, COAT_COLOR);
  const Base base = read_base (node, coat);
  const InlayIr3 emission =
      inlay_ir3_clamp (b, inlay_input_numbers (node, EMISSION), 0, G_MAXFLOAT);

  *result = inlay_context_surface (node);
  result->surface.emission = inlay_ir3_each (
      b, inlay_ir_multiply, emission,
      inlay_ir3_mix (b, inlay_ir3_constant (b, 1, 1, 1), coat_color, inlay_ir3_all (coat)));
  inlay_ir_emit (b, LEAF, INLAY_RGB (base.color));
  emit_gloss (node, &base);
  if (!inlay_input_is_empty (node, TRANSMISSION))
    emit_glass (node, &base);
  if (!inlay_input_is_empty (node, COAT))
    emit_coat (node, &base, coat, coat_color);
  if (!inlay_input_is_empty (node, FUZZ))
    emit_fuzz (node);
}

const InlayNodeType inlay_pbr_node = {
  .name = "pbr",
  .label = N_ ("Physical"),
  .help = N_ ("A physically based surface: paint, plastic, metal or glass, with a varnish or a nap "
              "if you like. It keeps its energy when rough."),
  .keywords =
      N_ ("principled glossy shiny metal plastic paint glass varnish clearcoat velvet sheen "
          "brushed openpbr"),
  .family = INLAY_FAMILY_REFLECTANCE,
  INLAY_INPUTS (inputs),
  INLAY_OUTPUTS (inlay_reflectance_outputs),
  .lower = lower,
};
