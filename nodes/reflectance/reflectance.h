/* What the reflectances have in common. */
#pragma once

#include "nodes/node.h"

#define INLAY_REFLECTANCE_COLOR_INPUT                                                              \
  {                                                                                                \
    "color", N_ ("Colour"), N_ ("Empty: the colour of the decal branch or material above."),       \
        .type = INLAY_DATA_COLOR, .flags = INLAY_INPUT_SLOT, .initial = { 0.8, 0.8, 0.8 },         \
  }

static const InlayOutput inlay_reflectance_outputs[] = {
  { "reflectance", N_ ("Reflectance"), INLAY_DATA_REFLECTANCE },
};
