#include "nodes/relief/relief.h"

enum {
  UV,
  SCALE,
  SEPARATION,
  RADIUS,
  CENTER_DEPTH,
  BLEND
};

static const InlayInput inputs[] = {
  [UV] = INLAY_UV_INPUT,
  [SCALE] = INLAY_NUMBER_INPUT ("scale", N_ ("Scale"),
                                N_ ("A bigger number makes a bigger pattern."), 1, 0, 2),
  [SEPARATION] = INLAY_NUMBER_INPUT ("separation", N_ ("Separation"),
                                     N_ ("From the middle of one ball to the next."), 1, 0, 2),
  [RADIUS] = INLAY_NUMBER_INPUT ("radius", N_ ("Radius"), N_ ("Of each ball."), 0.5, 0, 1),
  [CENTER_DEPTH] =
      INLAY_NUMBER_INPUT ("center_depth", N_ ("Centre depth"),
                          N_ ("How far below the surface its middle lies."), 0.25, 0, 1),
  [BLEND] = INLAY_SHARE_INPUT ("blend", N_ ("Blend"),
                               N_ ("How smoothly each one meets the flat around it."), 0.1),
};

typedef struct {
  InlayIr separation;
  InlayIr radius;
  InlayIr depth;
  InlayIr blend;
} Ball;

static InlayIr
dome (InlayBuilder *b, InlayIr x, InlayIr y, gconstpointer data)
{
  const Ball *ball = data;
  const InlayIr distance = inlay_ir_multiply (b, inlay_ir_hypot (b, x, y), ball->separation);

  return inlay_relief_round (b, distance, ball->radius, ball->depth, ball->blend);
}

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const Ball ball = { inlay_input_float (node, SEPARATION), inlay_input_float (node, RADIUS),
                      inlay_input_float (node, CENTER_DEPTH), inlay_input_float (node, BLEND) };
  const InlayPlace place = inlay_input_place (
      node, UV, inlay_ir_divide (b, inlay_input_reciprocal (node, SCALE), ball.separation));

  *result = inlay_relief_finish (node, output, inlay_filter_tiles (b, place, dome, &ball), SCALE);
}

const InlayNodeType inlay_dimple_node = {
  .name = "dimple",
  .label = N_ ("Dimple"),
  .help = N_ ("Rows of domes, as of balls sunk into the surface."),
  .keywords = N_ ("bump studs rivets domes relief"),
  .family = INLAY_FAMILY_SURFACE,
  INLAY_INPUTS (inputs),
  INLAY_OUTPUTS (inlay_relief_outputs),
  .lower = lower,
};
