#include "nodes/state/state.h"

enum {
  PREVIOUS,
  REFLECTANCE,
  STATE,
  COLOR,
  TRANSPARENCY,
  DRAW
};

static const char *const draws[] = { "object", "triangles", "lines", "points", NULL };

static const InlayInput inputs[] = {
  [PREVIOUS] = { "previous", N_ ("Previous"),
                 N_ ("The pass drawn before this one. Empty: the material’s own reflectance."),
                 .type = INLAY_DATA_PASS, .flags = INLAY_INPUT_SLOT },
  [REFLECTANCE] = { "reflectance", N_ ("Reflectance"),
                    N_ ("What the pass draws with. Empty: the colour, unlit."),
                    .type = INLAY_DATA_REFLECTANCE, .flags = INLAY_INPUT_SLOT },
  [STATE] = { "state", N_ ("State"),
              N_ ("How it reaches the frame. Empty: as the pass before it does."),
              .type = INLAY_DATA_STATE, .flags = INLAY_INPUT_SLOT },
  [COLOR] = { "color", N_ ("Colour"),
              N_ ("The colour of reflectances that have none of their own. Empty: the material’s."),
              .type = INLAY_DATA_COLOR, .flags = INLAY_INPUT_SLOT, .initial = { 1, 1, 1 } },
  [TRANSPARENCY] = { "transparency", N_ ("Transparency"),
                     N_ ("As a number, 1 is opaque and 0 is clear. Empty: the material’s."),
                     .type = INLAY_DATA_TRANSPARENCY, .flags = INLAY_INPUT_SLOT,
                     .initial = { 1, 1, 1 }, .usual = { 0, 1 } },
  [DRAW] = { "draw", N_ ("Draw"),
             N_ ("What the object asks for, or else the mesh’s faces, edges or vertices."),
             .type = INLAY_DATA_CHOICE, .choices = draws },
};

static const InlayOutput outputs[] = { { "pass", N_ ("Pass"), INLAY_DATA_PASS } };

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayContext context = node->context;

  context.color = inlay_input_slot (node, COLOR, &context, context.color);
  context.transparency = inlay_input_slot (node, TRANSPARENCY, &context, context.transparency);

  result->type = INLAY_DATA_REFLECTANCE;
  result->surface = inlay_input_surface (node, REFLECTANCE, context);
}

static void
configure (const InlayKnownValue *values, InlayState *state)
{
  state->draws = whole (values[DRAW]);
}

const InlayNodeType inlay_pass_node = {
  .name = "pass",
  .label = N_ ("Pass"),
  .help =
      N_ ("Draws the object once more, with another reflectance or state. Link the last pass to "
          "the material."),
  .keywords = N_ ("outline wireframe overlay multipass edges"),
  .family = INLAY_FAMILY_STATE,
  INLAY_INPUTS (inputs),
  INLAY_OUTPUTS (outputs),
  .lower = lower,
  .configure = configure,
};
