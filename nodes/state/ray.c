#include "nodes/state/state.h"

enum {
  REFLECTIVE_CAUSTICS = 1,
  REFRACTIVE_CAUSTICS,
  MATTE,
};

static const InlayInput inputs[] = {
  STATE_INPUT,
  [REFLECTIVE_CAUSTICS] = { "reflective_caustics", N_ ("Reflective caustics"),
                            N_ ("Whether light that it mirrors is focused on other surfaces."),
                            .type = INLAY_DATA_BOOLEAN },
  [REFRACTIVE_CAUSTICS] = { "refractive_caustics", N_ ("Refractive caustics"),
                            N_ ("Whether light that it bends is focused on other surfaces."),
                            .type = INLAY_DATA_BOOLEAN },
  [MATTE] = { "matte", N_ ("Matte"),
              N_ ("Shows the background, with the shadows and light that other objects cast on "
                  "it."),
              .type = INLAY_DATA_BOOLEAN },
};

static void
configure (const InlayKnownValue *values, InlayState *state)
{
  state->reflective_caustics = whole (values[REFLECTIVE_CAUSTICS]) != 0;
  state->refractive_caustics = whole (values[REFRACTIVE_CAUSTICS]) != 0;
  state->matte = whole (values[MATTE]) != 0;
}

const InlayNodeType inlay_ray_state_node = {
  STATE_NODE ("ray_state", inputs, configure),
  .label = N_ ("Ray State"),
  .help = N_ ("Switches on caustics, or makes a surface catch shadows."),
  .keywords = N_ ("caustics shadow catcher holdout"),
};
