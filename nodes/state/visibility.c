/* The states that decide whether a fragment is drawn. */
#include "nodes/state/state.h"

static const char *const comparisons[] = { "lequal",   "never",  "less",   "equal", "greater",
                                           "notequal", "gequal", "always", NULL };

enum {
  DEPTH_TEST = 1,
  DEPTH_FUNCTION,
  DEPTH_WRITE,
};

static const InlayInput depth_inputs[] = {
  STATE_INPUT,
  [DEPTH_TEST] = { "test", N_ ("Test"),
                   N_ ("Off: the pass draws over everything, and leaves the depth alone."),
                   .type = INLAY_DATA_BOOLEAN, .initial = { TRUE } },
  [DEPTH_FUNCTION] = { "function", N_ ("Function"),
                       N_ ("How the depth must compare with the frame’s. “greater” draws only what "
                           "is hidden."),
                       .type = INLAY_DATA_CHOICE, .choices = comparisons },
  [DEPTH_WRITE] = { "write", N_ ("Write"), N_ ("Whether what is drawn hides what comes later."),
                    .type = INLAY_DATA_BOOLEAN, .initial = { TRUE } },
};

static void
configure_depth (const InlayKnownValue *values, InlayState *state)
{
  state->depth = (InlayDepthState){ .test = whole (values[DEPTH_TEST]) != 0,
                                    .function = whole (values[DEPTH_FUNCTION]),
                                    .write = whole (values[DEPTH_WRITE]) != 0 };
}

const InlayNodeType inlay_depth_state_node = {
  STATE_NODE ("depth_state", depth_inputs, configure_depth),
  .label = N_ ("Depth State"),
  .help = N_ ("Decides what hides what, by the distance from the camera."),
  .keywords = N_ ("z buffer hidden x-ray"),
};

enum {
  STENCIL_TEST = 1,
  STENCIL_FUNCTION,
  STENCIL_REFERENCE,
  STENCIL_MASK,
  STENCIL_WRITE_MASK,
  STENCIL_ON_FAIL,
  STENCIL_ON_DEPTH_FAIL,
  STENCIL_ON_PASS,
};

static const char *const operations[] = {
  "keep", "zero", "replace", "incr", "decr", "invert", NULL
};

#define BYTE                                                                                       \
  .type = INLAY_DATA_FLOAT, .flags = WHOLE_SETTING, .limits = { 0, 255 }, .usual = { 0, 255 }

static const InlayInput stencil_inputs[] = {
  STATE_INPUT,
  [STENCIL_TEST] = { "test", N_ ("Test"), N_ ("Off: the stencil is neither tested nor changed."),
                     .type = INLAY_DATA_BOOLEAN, .initial = { TRUE } },
  [STENCIL_FUNCTION] = { "function", N_ ("Function"),
                         N_ ("How the reference must compare with the stencil."),
                         .type = INLAY_DATA_CHOICE, .choices = comparisons,
                         .initial = { INLAY_COMPARE_ALWAYS } },
  [STENCIL_REFERENCE] = { "reference", N_ ("Reference"),
                          N_ ("What is compared, and what “replace” writes."), BYTE },
  [STENCIL_MASK] = { "mask", N_ ("Mask"), N_ ("The bits that are compared."), BYTE,
                     .initial = { 255 } },
  [STENCIL_WRITE_MASK] = { "write_mask", N_ ("Write mask"), N_ ("The bits that may change."), BYTE,
                           .initial = { 255 } },
  [STENCIL_ON_FAIL] = { "on_fail", N_ ("On fail"),
                        N_ ("What happens to the stencil where its test fails."), N_ ("Operations"),
                        .type = INLAY_DATA_CHOICE, .choices = operations },
  [STENCIL_ON_DEPTH_FAIL] = { "on_depth_fail", N_ ("On depth fail"),
                              N_ ("What happens where its test passes, but the depth test fails."),
                              N_ ("Operations"), .type = INLAY_DATA_CHOICE, .choices = operations },
  [STENCIL_ON_PASS] = { "on_pass", N_ ("On pass"), N_ ("What happens where both tests pass."),
                        N_ ("Operations"), .type = INLAY_DATA_CHOICE, .choices = operations },
};

static void
configure_stencil (const InlayKnownValue *values, InlayState *state)
{
  state->stencil = (InlayStencilState){ .test = whole (values[STENCIL_TEST]) != 0,
                                        .function = whole (values[STENCIL_FUNCTION]),
                                        .reference = whole (values[STENCIL_REFERENCE]),
                                        .mask = whole (values[STENCIL_MASK]),
                                        .write_mask = whole (values[STENCIL_WRITE_MASK]),
                                        .on_fail = whole (values[STENCIL_ON_FAIL]),
                                        .on_depth_fail = whole (values[STENCIL_ON_DEPTH_FAIL]),
                                        .on_pass = whole (values[STENCIL_ON_PASS]) };
}

const InlayNodeType inlay_stencil_state_node = {
  STATE_NODE ("stencil_state", stencil_inputs, configure_stencil),
  .label = N_ ("Stencil State"),
  .help =
      N_ ("Marks pixels with a number, and draws only where earlier passes left the right one."),
  .keywords = N_ ("cutaway portal outline clip"),
};

enum {
  FACE_CULL = 1,
  FACE_DOUBLE_SIDED,
};

static const char *const culls[] = { "none", "back", "front", NULL };

static const InlayInput face_inputs[] = {
  STATE_INPUT,
  [FACE_CULL] = { "cull", N_ ("Cull"), N_ ("The faces that are left out."),
                  .type = INLAY_DATA_CHOICE, .choices = culls },
  [FACE_DOUBLE_SIDED] = { "double_sided", N_ ("Double-sided"),
                          N_ ("Draws all back faces and then all front faces, whatever is culled."),
                          .type = INLAY_DATA_BOOLEAN },
};

static void
configure_face (const InlayKnownValue *values, InlayState *state)
{
  state->cull = whole (values[FACE_CULL]);
  state->double_sided = whole (values[FACE_DOUBLE_SIDED]) != 0;
}

const InlayNodeType inlay_face_state_node = {
  STATE_NODE ("face_state", face_inputs, configure_face),
  .label = N_ ("Face State"),
  .help = N_ ("Chooses which sides of the faces are drawn."),
  .keywords = N_ ("backface culling two sided"),
};

enum {
  OFFSET_FACTOR = 1,
  OFFSET_UNITS,
};

static const InlayInput offset_inputs[] = {
  STATE_INPUT,
  [OFFSET_FACTOR] = { "factor", N_ ("Factor"),
                      N_ ("Times the change in a face’s depth from one pixel to the next."),
                      .type = INLAY_DATA_FLOAT, .flags = INLAY_INPUT_SETTING, .usual = { -4, 4 } },
  [OFFSET_UNITS] = { "units", N_ ("Units"), N_ ("Times the least depth that makes a difference."),
                     .type = INLAY_DATA_FLOAT, .flags = INLAY_INPUT_SETTING, .usual = { -4, 4 } },
};

static void
configure_offset (const InlayKnownValue *values, InlayState *state)
{
  state->offset_factor = number (values[OFFSET_FACTOR]);
  state->offset_units = number (values[OFFSET_UNITS]);
}

const InlayNodeType inlay_offset_state_node = {
  STATE_NODE ("offset_state", offset_inputs, configure_offset),
  .label = N_ ("Offset State"),
  .help = N_ ("Changes the depth of faces without moving them. Negative is towards the camera."),
  .keywords = N_ ("polygon z-fighting coplanar bias"),
};
