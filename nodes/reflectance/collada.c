/* The four techniques of COLLADA's common profile. Each has the inputs of the one before, and more.
 */
#include "nodes/reflectance/terms.h"

enum {
  EMISSION,
  REFLECTIVE,
  REFLECTIVITY,
  INDEX_OF_REFRACTION,
  N_CONSTANT_INPUTS,
  DIFFUSE = N_CONSTANT_INPUTS,
  AMBIENT,
  N_LAMBERT_INPUTS,
  SPECULAR = N_LAMBERT_INPUTS,
  SHININESS,
  N_INPUTS
};

#define LIT N_ ("Lighting")

static const InlayInput inputs[] = {
  [EMISSION] = { "emission", N_ ("Emission"), N_ ("A glow that lights nothing else."),
                 INLAY_GREY (0) },
  [REFLECTIVE] = { "reflective", N_ ("Reflective"),
                   N_ ("The colour of a perfect mirror that is added."), INLAY_GREY (0) },
  [REFLECTIVITY] = { "reflectivity", N_ ("Reflectivity"), N_ ("How much of that mirror there is."),
                     INLAY_FRACTION (1) },
  [INDEX_OF_REFRACTION] = { "index_of_refraction", N_ ("Index of refraction"),
                            N_ ("Above 1, the surface also mirrors as glass of that index does: a "
                                "little head on, and fully at the edges."),
                            .type = INLAY_DATA_FLOAT, .initial = { 1 }, .limits = { 0, 100 },
                            .usual = { 1, 3 } },
  [DIFFUSE] = { "diffuse", N_ ("Diffuse"),
                N_ ("What it scatters of the lights. Empty: the colour of the decal branch or "
                    "material above."),
                LIT, INLAY_GREY (0.8), .flags = INLAY_INPUT_SLOT },
  [AMBIENT] = { "ambient", N_ ("Ambient"),
                N_ ("What it scatters of the environment. Empty: the diffuse colour."), LIT,
                INLAY_GREY (0.8), .flags = INLAY_INPUT_SLOT },
  [SPECULAR] = { "specular", N_ ("Specular"), N_ ("The colour of the lights’ highlights."), LIT,
                 INLAY_GREY (0.25) },
  [SHININESS] = { "shininess", N_ ("Shininess"), N_ ("Larger makes the highlights smaller."), LIT,
                  INLAY_DATA_FLOAT, INLAY_EXPONENT (20) },
};

/* The index reflects its share of what the mirror leaves. */
static void
find_mirror (InlayLowering *node, InlayClassicTerms *terms)
{
  InlayBuilder *b = node->builder;
  const InlayIr3 white = inlay_ir3_constant (b, 1, 1, 1);
  const InlayIr3 color = inlay_input_term (node, REFLECTIVE);
  const InlayIr3 mirror = inlay_ir3_scale (b, color, inlay_input_limited (node, REFLECTIVITY));
  /* Exporters write 0 for none. */
  const InlayIr ior = inlay_ir_clamp (b, inlay_input_float (node, INDEX_OF_REFRACTION), 1, 100);
  const InlayIr head_on = inlay_reflectance_head_on (b, ior);

  terms->mirror = inlay_ir3_mix (b, mirror, white, inlay_ir3_all (head_on));
  terms->mirror_edge =
      inlay_ir3_mix (b, mirror, white, inlay_ir3_all (inlay_reflectance_grazing (b, head_on)));
}

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  const InlayNodeType *type = inlay_node_get_node_type (node->node);
  InlayClassicTerms terms = inlay_classic_terms_black (node->builder);

  find_mirror (node, &terms);
  if (type->n_inputs >= N_LAMBERT_INPUTS) {
    terms.diffuse = inlay_input_term (node, DIFFUSE);
    terms.ambient =
        inlay_input_is_empty (node, AMBIENT) ? terms.diffuse : inlay_input_term (node, AMBIENT);
  }
  if (type->n_inputs == N_INPUTS) {
    terms.specular = inlay_input_term (node, SPECULAR);
    terms.exponent = inlay_input_numbers (node, SHININESS);
    terms.phong = type == &inlay_collada_phong_node;
  }
  inlay_classic_terms_emit (node, &terms);

  *result = inlay_context_surface (node);
  result->surface.glow = inlay_input_term (node, EMISSION);
}

#define TECHNIQUE(count)                                                                           \
  .keywords = N_ ("dae sketchup common profile"), .family = INLAY_FAMILY_REFLECTANCE,              \
  .inputs = inputs, .n_inputs = (count), INLAY_OUTPUTS (inlay_reflectance_outputs), .lower = lower

const InlayNodeType inlay_collada_constant_node = {
  .name = "collada_constant",
  .label = N_ ("COLLADA Constant"),
  .help = N_ ("COLLADA’s unlit surface: its emission, and a mirror."),
  TECHNIQUE (N_CONSTANT_INPUTS),
};

const InlayNodeType inlay_collada_lambert_node = {
  .name = "collada_lambert",
  .label = N_ ("COLLADA Lambert"),
  .help = N_ ("COLLADA’s matte surface, with emission and a mirror."),
  TECHNIQUE (N_LAMBERT_INPUTS),
};

const InlayNodeType inlay_collada_phong_node = {
  .name = "collada_phong",
  .label = N_ ("COLLADA Phong"),
  .help = N_ ("COLLADA’s shiny surface, whose highlights lie about the mirror direction."),
  TECHNIQUE (N_INPUTS),
};

const InlayNodeType inlay_collada_blinn_node = {
  .name = "collada_blinn",
  .label = N_ ("COLLADA Blinn"),
  .help = N_ ("COLLADA’s shiny surface, whose highlights follow the half vector."),
  TECHNIQUE (N_INPUTS),
};
