/* For nodes that work on numbers, vectors and colours alike, one component at a time. */
#pragma once

#include "nodes/node.h"

#define INLAY_NUMERIC_INPUT(name, label, help, number)                                             \
  {                                                                                                \
    name, label, help, .type = INLAY_DATA_NUMERIC, .initial = { number, number, number },          \
                       .usual = { 0, 1 },                                                          \
  }
#define INLAY_OPERAND(name, label, number)                                                         \
  INLAY_NUMERIC_INPUT (name, label, N_ ("A number, a vector or a colour."), number)

#define INLAY_MAX_NUMERIC_INPUTS 5

/* Given one component of each numeric input, and a float input whole. Settings come after those. */
typedef InlayIr (*InlayComponentFunc) (InlayLowering *node, const InlayIr *x);

/* The result has the widest type among the numeric inputs. */
InlayTerm inlay_lower_components (InlayLowering *node, InlayComponentFunc component);

extern const InlayOutput inlay_numeric_outputs[1];

/* Defines the node @name from its InlayComponentFunc; then come the rest of its descriptor's
 * fields. */
#define INLAY_NUMERIC_NODE(name_, component, ...)                                                  \
  static void lower_##name_ (InlayLowering *node, guint output, InlayTerm *result)                 \
  {                                                                                                \
    *result = inlay_lower_components (node, component);                                            \
  }                                                                                                \
  const InlayNodeType inlay_##name_##_node = { .name = #name_,                                     \
                                               .family = INLAY_FAMILY_MATHS,                       \
                                               INLAY_OUTPUTS (inlay_numeric_outputs),              \
                                               .lower = lower_##name_,                             \
                                               __VA_ARGS__ }
