/* What the colour nodes have in common. They work on linear values. */
#pragma once

#include "nodes/node.h"

/* An image that feeds it is read as whatever the node feeds, so these can adjust a mask too. */
#define INLAY_COLOR_OPERAND(name, label, help, number)                                             \
  {                                                                                                \
    name, label, help, .type = INLAY_DATA_COLOR, .flags = INLAY_INPUT_PASSES_USE, .initial = {     \
      number,                                                                                      \
      number,                                                                                      \
      number                                                                                       \
    }                                                                                              \
  }

static const InlayOutput inlay_color_outputs[] = { { "color", N_ ("Colour"), INLAY_DATA_COLOR } };
