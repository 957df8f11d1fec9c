#include "nodes/node.h"

enum {
  TEXTURE_SPACE,
  DISPLACEMENT,
  TRANSPARENCY,
  COLOR,
  REFLECTANCE,
  STATE,
  PASSES
};

static const InlayInput inputs[] = {
  [TEXTURE_SPACE] = { "texture_space", N_ ("Texture space"),
                      N_ ("Where images lie on the surface. Empty: the mesh’s uv."),
                      .type = INLAY_DATA_SPACE, .flags = INLAY_INPUT_SLOT },
  [DISPLACEMENT] = { "displacement", N_ ("Displacement"),
                     N_ ("The surface’s relief. Empty: smooth."), .type = INLAY_DATA_DISPLACEMENT,
                     .flags = INLAY_INPUT_SLOT, .usual = { -0.1, 0.1 }, .unit = INLAY_UNIT_METRES },
  [TRANSPARENCY] = { "transparency", N_ ("Transparency"),
                     N_ ("As a number, 1 is opaque and 0 is clear. Empty: opaque."),
                     .type = INLAY_DATA_TRANSPARENCY, .flags = INLAY_INPUT_SLOT,
                     .initial = { 1, 1, 1 }, .usual = { 0, 1 } },
  [COLOR] = { "color", N_ ("Colour"),
              N_ ("The colour of reflectances that have none of their own. Empty: white."),
              .type = INLAY_DATA_COLOR, .flags = INLAY_INPUT_SLOT, .initial = { 1, 1, 1 } },
  [REFLECTANCE] = { "reflectance", N_ ("Reflectance"),
                    N_ ("How the surface is lit, or a decal. Empty: the colour, unlit."),
                    .type = INLAY_DATA_REFLECTANCE, .flags = INLAY_INPUT_SLOT },
  [STATE] = { "state", N_ ("State"),
              N_ ("How the reflectance reaches the frame. Empty: the default state."),
              .type = INLAY_DATA_STATE, .flags = INLAY_INPUT_SLOT },
  [PASSES] = { "passes", N_ ("Passes"),
               N_ ("The last of the passes that are drawn after the reflectance."),
               .type = INLAY_DATA_PASS, .flags = INLAY_INPUT_SLOT },
};

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayContext context = { 0 };

  context.space = context.material_space = inlay_input_slot (node, TEXTURE_SPACE, &context, NULL);
  context.displacement = context.messages = inlay_input_slot (node, DISPLACEMENT, &context, NULL);
  context.color = inlay_input_slot (node, COLOR, &context, NULL);
  context.transparency = inlay_input_slot (node, TRANSPARENCY, &context, NULL);

  result->type = INLAY_DATA_REFLECTANCE;
  result->surface = inlay_input_pass_surface (node, REFLECTANCE, context);
}

const InlayNodeType inlay_material_node = {
  .name = "material",
  .label = N_ ("Material"),
  .help =
      N_ ("The root of a shade tree: what an object wears. The nodes under it inherit its slots."),
  .keywords = N_ ("output surface root"),
  .family = INLAY_FAMILY_TREE,
  INLAY_INPUTS (inputs),
  .lower = lower,
};
