/* What the state nodes share. */
#pragma once

#include "core/compile/state.h"
#include "nodes/node.h"

/* The first input of each. */
#define STATE_INPUT                                                                                \
  {                                                                                                \
    "state", N_ ("State"), N_ ("The state that this one changes. Empty: the default state."),      \
        .type = INLAY_DATA_STATE, .flags = INLAY_INPUT_SLOT                                        \
  }

#define STATE_NODE(name_, inputs_, configure_)                                                     \
  .name = (name_), .family = INLAY_FAMILY_STATE, INLAY_INPUTS (inputs_),                           \
  INLAY_OUTPUTS (inlay_state_outputs), .lower = inlay_state_lower, .configure = (configure_)

#define WHOLE_SETTING (INLAY_INPUT_SETTING | INLAY_INPUT_WHOLE)

extern const InlayOutput inlay_state_outputs[1];

/* A state emits no instructions: as a value, it is zero. */
void inlay_state_lower (InlayLowering *node, guint output, InlayTerm *result);

/* A choice, a boolean, or a count. */
static inline guint
whole (InlayKnownValue value)
{
  return (guint) (value.numbers[0] + 0.5);
}

static inline float
number (InlayKnownValue value)
{
  return (float) value.numbers[0];
}
