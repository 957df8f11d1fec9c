/* The states of lines and points. */
#include "nodes/state/state.h"

#define PIXELS                                                                                     \
  .type = INLAY_DATA_FLOAT, .flags = INLAY_INPUT_SETTING, .initial = { 1 }, .limits = { 0, 1024 }, \
  .usual = { 0.5, 16 }

enum {
  LINE_WIDTH = 1,
  LINE_SMOOTH,
  LINE_STIPPLE,
  LINE_PATTERN,
  LINE_FACTOR,
  LINE_CREASE_ANGLE,
  LINE_SILHOUETTE,
};

static const InlayInput line_inputs[] = {
  STATE_INPUT,
  [LINE_WIDTH] = { "width", N_ ("Width"), N_ ("In pixels."), PIXELS },
  [LINE_SMOOTH] = { "smooth", N_ ("Smooth"), N_ ("Fades the line’s edges over one pixel."),
                    .type = INLAY_DATA_BOOLEAN },
  [LINE_STIPPLE] = { "stipple", N_ ("Stipple"), N_ ("Breaks the line into dashes."), N_ ("Dashes"),
                     .type = INLAY_DATA_BOOLEAN },
  [LINE_PATTERN] = { "stipple_pattern", N_ ("Pattern"),
                     N_ ("Sixteen bits, lowest first, of which each 1 is drawn. 255 is even "
                         "dashes."),
                     N_ ("Dashes"), .type = INLAY_DATA_FLOAT, .flags = WHOLE_SETTING,
                     .initial = { 65535 }, .limits = { 0, 65535 }, .usual = { 0, 65535 } },
  [LINE_FACTOR] = { "stipple_factor", N_ ("Factor"), N_ ("How many pixels each bit lasts."),
                    N_ ("Dashes"), .type = INLAY_DATA_FLOAT, .flags = WHOLE_SETTING,
                    .initial = { 1 }, .limits = { 1, 256 }, .usual = { 1, 8 } },
  [LINE_CREASE_ANGLE] = { "crease_angle", N_ ("Crease angle"),
                          N_ ("Leaves out the edges at which the surface turns by less."),
                          N_ ("Edges of Faces"), .type = INLAY_DATA_FLOAT,
                          .flags = INLAY_INPUT_SETTING, .limits = { 0, 180 }, .usual = { 0, 180 },
                          .unit = INLAY_UNIT_DEGREES },
  [LINE_SILHOUETTE] = { "silhouette", N_ ("Silhouette"),
                        N_ ("Keeps the edges at which the surface turns away from the camera, "
                            "whatever their angle."),
                        N_ ("Edges of Faces"), .type = INLAY_DATA_BOOLEAN },
};

static void
configure_line (const InlayKnownValue *values, InlayState *state)
{
  state->line = (InlayLineState){ .width = number (values[LINE_WIDTH]),
                                  .smooth = whole (values[LINE_SMOOTH]) != 0,
                                  .stipple = whole (values[LINE_STIPPLE]) != 0,
                                  .stipple_pattern = whole (values[LINE_PATTERN]),
                                  .stipple_factor = whole (values[LINE_FACTOR]),
                                  .crease_angle = number (values[LINE_CREASE_ANGLE]),
                                  .silhouette = whole (values[LINE_SILHOUETTE]) != 0 };
}

const InlayNodeType inlay_line_state_node = {
  STATE_NODE ("line_state", line_inputs, configure_line),
  .label = N_ ("Line State"),
  .help = N_ ("How lines and a mesh’s edges are drawn."),
  .keywords = N_ ("wireframe dashed dotted stipple edges outline"),
};

enum {
  POINT_SIZE = 1,
  POINT_SMOOTH,
};

static const InlayInput point_inputs[] = {
  STATE_INPUT,
  [POINT_SIZE] = { "size", N_ ("Size"), N_ ("In pixels."), PIXELS },
  [POINT_SMOOTH] = { "smooth", N_ ("Smooth"), N_ ("A disc with a soft edge, in place of a square."),
                     .type = INLAY_DATA_BOOLEAN },
};

static void
configure_point (const InlayKnownValue *values, InlayState *state)
{
  state->point = (InlayPointState){ .size = number (values[POINT_SIZE]),
                                    .smooth = whole (values[POINT_SMOOTH]) != 0 };
}

const InlayNodeType inlay_point_state_node = {
  STATE_NODE ("point_state", point_inputs, configure_point),
  .label = N_ ("Point State"),
  .help = N_ ("How points and a mesh’s vertices are drawn."),
  .keywords = N_ ("cloud vertices dots"),
};
