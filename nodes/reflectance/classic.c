/* The reflectances of the classic shade trees. They are one sum of terms, and differ in which they
 * have, so each input is found by its name. */
#include "nodes/reflectance/terms.h"

#define FACTOR(value)                                                                              \
  .type = INLAY_DATA_FLOAT, .initial = { value }, .limits = { 0, 100 }, .usual = { 0, 1 }

#define AMBIENT(value)                                                                             \
  {                                                                                                \
    "ambient", N_ ("Ambient"), N_ ("How much of the colour the environment brings out."),          \
        FACTOR (value)                                                                             \
  }
#define DIFFUSE(value)                                                                             \
  {                                                                                                \
    "diffuse", N_ ("Diffuse"), N_ ("How much of the colour the lights bring out."), FACTOR (value) \
  }
#define SPECULAR(value)                                                                            \
  {                                                                                                \
    "specular", N_ ("Specular"), N_ ("The strength of the lights’ highlights."), FACTOR (value)    \
  }
#define MIRROR(value)                                                                              \
  {                                                                                                \
    "mirror", N_ ("Mirror"), N_ ("How much it mirrors of all but suns and lamps."), FACTOR (value) \
  }
#define ROUGHNESS(value)                                                                           \
  {                                                                                                \
    "roughness", N_ ("Roughness"), N_ ("Smaller makes the highlights smaller."),                   \
        INLAY_FRACTION (value)                                                                     \
  }
#define SPECULAR_COLOR                                                                             \
  {                                                                                                \
    "specular_color", N_ ("Specular colour"), N_ ("The colour of the highlights."), INLAY_GREY (1) \
  }

static const InlayInput plastic_inputs[] = {
  INLAY_REFLECTANCE_COLOR_INPUT,
  AMBIENT (1),
  DIFFUSE (0.75),
  SPECULAR (0.5),
  ROUGHNESS (0.1),
  SPECULAR_COLOR,
};

static const InlayInput phong_inputs[] = {
  INLAY_REFLECTANCE_COLOR_INPUT,
  AMBIENT (1),
  DIFFUSE (0.75),
  SPECULAR (0.5),
  { "exponent", N_ ("Exponent"), N_ ("Larger makes the highlights smaller."),
    .type = INLAY_DATA_FLOAT, INLAY_EXPONENT (10) },
  SPECULAR_COLOR,
};

static const InlayInput metal_inputs[] = {
  INLAY_REFLECTANCE_COLOR_INPUT,
  AMBIENT (1),
  SPECULAR (1),
  ROUGHNESS (0.25),
};

static const InlayInput mirror_inputs[] = {
  INLAY_REFLECTANCE_COLOR_INPUT,
  AMBIENT (0.1),
  DIFFUSE (0.1),
  SPECULAR (0.8),
  MIRROR (0.8),
  ROUGHNESS (0.0625),
};

static const InlayInput glass_inputs[] = {
  INLAY_REFLECTANCE_COLOR_INPUT,
  SPECULAR (0.5),
  { "transmission", N_ ("Transmission"), N_ ("How much light goes through, tinted by the colour."),
    INLAY_FRACTION (0.9) },
  MIRROR (0.1),
  ROUGHNESS (0.1),
  { "refraction", N_ ("Refraction"), N_ ("The index: how far it bends light."),
    INLAY_INDEX (1.59144) },
};

static const InlayInput conductor_inputs[] = {
  INLAY_REFLECTANCE_COLOR_INPUT,
  AMBIENT (0.1),
  DIFFUSE (0.1),
  SPECULAR (0.8),
  MIRROR (0.8),
  ROUGHNESS (0.1),
  { "refraction", N_ ("Refraction"),
    N_ ("The metal’s index of refraction, n, for red, green and blue. The default is silver’s."),
    .type = INLAY_DATA_VECTOR, .initial = { 0.13764, 0.128079, 0.156556 }, .usual = { 0, 4 } },
  { "absorption", N_ ("Absorption"), N_ ("Its extinction coefficient, k, likewise."),
    .type = INLAY_DATA_VECTOR, .initial = { 3.75633, 4.37743, 2.3437 }, .usual = { 0, 10 } },
};

static int
find (const InlayLowering *node, const char *name)
{
  return inlay_node_type_find_input (inlay_node_get_node_type (node->node), name);
}

/* Zero for a term that the node does not have. */
static InlayIr
factor (InlayLowering *node, const char *name)
{
  const int input = find (node, name);

  return input < 0 ? inlay_ir_constant (node->builder, 0) : inlay_input_limited (node, input);
}

static InlayIr3
color (InlayLowering *node, const char *name)
{
  return inlay_input_term (node, find (node, name));
}

/* With white highlights and an even mirror. */
static InlayClassicTerms
read_terms (InlayLowering *node)
{
  InlayBuilder *b = node->builder;
  const InlayIr3 own = color (node, "color");
  InlayClassicTerms terms = { .phong = find (node, "exponent") >= 0 };

  terms.ambient = inlay_ir3_scale (b, own, factor (node, "ambient"));
  terms.diffuse = inlay_ir3_scale (b, own, factor (node, "diffuse"));
  terms.specular = inlay_ir3_all (factor (node, "specular"));
  terms.mirror = terms.mirror_edge = inlay_ir3_all (factor (node, "mirror"));
  if (terms.phong) {
    terms.exponent = inlay_ir3_all (factor (node, "exponent"));
  } else {
    const InlayIr roughness = inlay_ir_clamp (b, factor (node, "roughness"), 1e-5f, 1);

    terms.exponent = inlay_ir3_all (inlay_ir_divide (b, inlay_ir_constant (b, 1), roughness));
  }
  return terms;
}

static void
finish (InlayLowering *node, InlayClassicTerms terms, InlayIr3 highlight, InlayTerm *result)
{
  terms.specular = inlay_ir3_each (node->builder, inlay_ir_multiply, terms.specular, highlight);
  *result = inlay_context_surface (node);
  inlay_classic_terms_emit (node, &terms);
}

static void
lower_plastic (InlayLowering *node, guint output, InlayTerm *result)
{
  const InlayClassicTerms terms = read_terms (node);

  finish (node, terms, color (node, "specular_color"), result);
}

static void
lower_metal (InlayLowering *node, guint output, InlayTerm *result)
{
  const InlayClassicTerms terms = read_terms (node);

  finish (node, terms, color (node, "color"), result);
}

static void
lower_mirror (InlayLowering *node, guint output, InlayTerm *result)
{
  const InlayClassicTerms terms = read_terms (node);

  finish (node, terms, inlay_ir3_constant (node->builder, 1, 1, 1), result);
}

static void
lower_glass (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const InlayIr3 tint = inlay_ir3_clamp (b, color (node, "color"), 0, 1);
  const InlayIr weight = factor (node, "transmission");
  const InlayIr ior = factor (node, "refraction");
  const InlayIr zero = inlay_ir_constant (b, 0);

  lower_mirror (node, output, result);
  inlay_ir_emit (b, LEAF_GLASS, weight, INLAY_RGB (tint), zero, ior, zero);
}

/* Fresnel's reflectance head on: ((n - 1)² + k²) / ((n + 1)² + k²). */
static InlayIr
conductor_head_on (InlayBuilder *b, InlayIr n, InlayIr k)
{
  const InlayIr absorbed = inlay_ir_multiply (b, k, k);
  const InlayIr less = inlay_ir_plus (b, n, -1);
  const InlayIr more = inlay_ir_plus (b, n, 1);
  const InlayIr above = inlay_ir_mad (b, less, less, absorbed);

  return inlay_ir_divide (b, above, inlay_ir_mad (b, more, more, absorbed));
}

static void
lower_conductor (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  InlayClassicTerms terms = read_terms (node);
  const InlayIr3 n = inlay_ir3_clamp (b, color (node, "refraction"), 0, 1000);
  const InlayIr3 k = inlay_ir3_clamp (b, color (node, "absorption"), 0, 1000);
  const InlayIr3 head_on = inlay_ir3_each (b, conductor_head_on, n, k);

  terms.mirror = inlay_ir3_each (b, inlay_ir_multiply, terms.mirror, head_on);
  finish (node, terms, head_on, result);
}

#define CLASSIC(array, function)                                                                   \
  .family = INLAY_FAMILY_REFLECTANCE, INLAY_INPUTS (array),                                        \
  INLAY_OUTPUTS (inlay_reflectance_outputs), .lower = (function)

const InlayNodeType inlay_plastic_node = {
  .name = "plastic",
  .label = N_ ("Classic Plastic"),
  .help = N_ ("A matte colour with a highlight of its own colour."),
  .keywords = N_ ("blinn shiny"),
  CLASSIC (plastic_inputs, lower_plastic),
};

const InlayNodeType inlay_phong_node = {
  .name = "phong",
  .label = N_ ("Classic Phong"),
  .help = N_ ("Like plastic, but its highlights lie about the mirror direction."),
  .keywords = N_ ("shiny"),
  CLASSIC (phong_inputs, lower_plastic),
};

const InlayNodeType inlay_metal_node = {
  .name = "metal",
  .label = N_ ("Classic Metal"),
  .help = N_ ("A dull metal: the lights show only as highlights, which take its colour."),
  CLASSIC (metal_inputs, lower_metal),
};

const InlayNodeType inlay_mirror_node = {
  .name = "mirror",
  .label = N_ ("Classic Mirror"),
  .help = N_ ("A sharp mirror, with a highlight and a trace of its colour."),
  .keywords = N_ ("chrome reflect"),
  CLASSIC (mirror_inputs, lower_mirror),
};

const InlayNodeType inlay_glass_node = {
  .name = "glass",
  .label = N_ ("Classic Glass"),
  .help = N_ ("A clear solid that bends light, with a highlight and an even reflection."),
  .keywords = N_ ("refract crystal water"),
  CLASSIC (glass_inputs, lower_glass),
};

const InlayNodeType inlay_conductor_node = {
  .name = "conductor",
  .label = N_ ("Classic Conductor"),
  .help = N_ ("A polished metal, whose reflections take their colour from its optical constants."),
  .keywords = N_ ("silver gold copper fresnel"),
  CLASSIC (conductor_inputs, lower_conductor),
};
