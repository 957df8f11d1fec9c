/* Points of a plane, for the nodes that work in a texture space. */
#pragma once

#include "core/compile/term.h"

typedef struct {
  InlayIr x;
  InlayIr y;
} InlayPlanar;

InlayPlanar inlay_planar_from (InlayIr3 numbers);
InlayPlanar inlay_planar_all (InlayIr number);
/* Applies a two-operand function of maths.h to each component. */
InlayPlanar inlay_planar_each (InlayBuilder *b,
                               InlayIr (*function) (InlayBuilder *, InlayIr, InlayIr),
                               InlayPlanar p, InlayPlanar q);
InlayPlanar inlay_planar_scale (InlayBuilder *b, InlayPlanar p, InlayIr k);
InlayPlanar inlay_planar_select (InlayBuilder *b, InlayIr condition, InlayPlanar p, InlayPlanar q);
InlayIr inlay_planar_length (InlayBuilder *b, InlayPlanar p);

/* The unit vector at an angle anticlockwise from +x. */
InlayPlanar inlay_planar_direction (InlayBuilder *b, InlayIr degrees);
/* @p along the unit vector @axis, and to the left of it. */
InlayPlanar inlay_planar_along (InlayBuilder *b, InlayPlanar p, InlayPlanar axis);

/* The width and height of a unit square of that aspect. The lesser is 1. */
InlayPlanar inlay_planar_from_aspect (InlayBuilder *b, InlayIr aspect);

#define INLAY_ROTATION_INPUT(help)                                                                 \
  {                                                                                                \
    "rotation", N_ ("Rotation"), help, .type = INLAY_DATA_FLOAT, .usual = { -180, 180 },           \
                                       .unit = INLAY_UNIT_DEGREES                                  \
  }
