/* Nodes that depend on the angle at which the surface is seen. */
#include "nodes/node.h"

enum {
  NORMAL,
  IOR
};

#define NORMAL_INPUT                                                                               \
  {                                                                                                \
    "normal", N_ ("Normal"),                                                                       \
        N_ ("Empty for the undisplaced normal. Link a Displace node’s to follow its relief."),     \
        .type = INLAY_DATA_VECTOR, .flags = INLAY_INPUT_SLOT, .initial = { 0, 0, 1 }, .usual = {   \
          -1,                                                                                      \
          1                                                                                        \
        }                                                                                          \
  }

/* The same from either side. */
static InlayIr
lower_cosine (InlayLowering *node)
{
  InlayBuilder *b = node->builder;
  const InlayIr3 normal = inlay_input_is_empty (node, NORMAL)
                              ? inlay_ir3_input (b, INLAY_POINT_NORMAL)
                              : inlay_ir3_normalize (b, inlay_input_numbers (node, NORMAL));
  const InlayIr cosine = inlay_ir3_dot (b, normal, inlay_ir3_input (b, INLAY_POINT_VIEW));

  return inlay_ir_clamp (b, inlay_ir_emit (b, ABS, cosine), 0, 1);
}

static const InlayInput facing_inputs[] = { [NORMAL] = NORMAL_INPUT };

static const InlayOutput facing_outputs[] = {
  { "value", N_ ("Value"), INLAY_DATA_FLOAT },
  { "rim", N_ ("Rim"), INLAY_DATA_FLOAT },
};

static void
lower_facing (InlayLowering *node, guint output, InlayTerm *result)
{
  const InlayIr cosine = lower_cosine (node);

  *result = inlay_term_float (output == 0 ? cosine : inlay_ir_complement (node->builder, cosine));
}

const InlayNodeType inlay_facing_node = {
  .name = "facing",
  .label = N_ ("Facing"),
  .help = N_ ("The cosine of the angle at which the surface is seen: 1 head on, and 0 at the "
              "outline. Rim is the reverse."),
  .keywords = N_ ("view angle incidence layer weight falloff rim"),
  .family = INLAY_FAMILY_SURFACE,
  INLAY_INPUTS (facing_inputs),
  INLAY_OUTPUTS (facing_outputs),
  .lower = lower_facing,
};

static const InlayInput fresnel_inputs[] = {
  [NORMAL] = NORMAL_INPUT,
  [IOR] = { "ior", N_ ("Index of Refraction"), N_ ("1.33 for water, 1.5 for glass or varnish."),
            .type = INLAY_DATA_FLOAT, .initial = { 1.5 }, .limits = { 0.1, 100 },
            .usual = { 1, 3 } },
};

static const InlayOutput fresnel_outputs[] = { { "value", N_ ("Value"), INLAY_DATA_FLOAT } };

/* ((x - y) / (x + y))², which is 1 where both are 0. */
static InlayIr
polarised_share (InlayBuilder *b, InlayIr x, InlayIr y)
{
  const InlayIr share = inlay_ir_divide (b, y, inlay_ir_add (b, x, y));
  const InlayIr amplitude =
      inlay_ir_mad (b, share, inlay_ir_constant (b, -2), inlay_ir_constant (b, 1));

  return inlay_ir_multiply (b, amplitude, amplitude);
}

static void
lower_fresnel (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const InlayIr cosine = lower_cosine (node);
  const InlayIr ior = inlay_input_float (node, IOR);
  const InlayIr squared = inlay_ir_multiply (b, ior, ior);
  const InlayIr excess = inlay_ir_subtract (b, squared, inlay_ir_constant (b, 1));
  /* The index times the refracted ray's cosine; 0 past the critical angle. */
  const InlayIr refracted = inlay_ir_sqrt (b, inlay_ir_mad (b, cosine, cosine, excess));
  const InlayIr across = polarised_share (b, cosine, refracted);
  const InlayIr along = polarised_share (b, inlay_ir_multiply (b, squared, cosine), refracted);

  *result = inlay_term_float (inlay_ir_mix (b, across, along, inlay_ir_constant (b, 0.5f)));
}

const InlayNodeType inlay_fresnel_node = {
  .name = "fresnel",
  .label = N_ ("Fresnel"),
  .help = N_ ("The share of light that a clear, smooth surface reflects towards the viewer: little "
              "head on, and all of it at the outline."),
  .keywords = N_ ("view angle reflection dielectric glancing rim"),
  .family = INLAY_FAMILY_SURFACE,
  INLAY_INPUTS (fresnel_inputs),
  INLAY_OUTPUTS (fresnel_outputs),
  .lower = lower_fresnel,
};
