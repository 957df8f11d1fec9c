#include "nodes/relief/relief.h"

enum {
  UV,
  SCALE,
  BLEND,
  AMPLITUDE
};

static const InlayInput inputs[] = {
  [UV] = INLAY_UV_INPUT,
  [SCALE] =
      INLAY_NUMBER_INPUT ("scale", N_ ("Scale"), N_ ("The width of one pyramid, in uv."), 1, 0, 2),
  [BLEND] = INLAY_SHARE_INPUT ("blend", N_ ("Blend"), N_ ("0 makes pyramids, and 1 cones."), 0.1),
  [AMPLITUDE] = INLAY_NUMBER_INPUT ("amplitude", N_ ("Amplitude"),
                                    N_ ("At 1 their sides slope at 45°."), 1, -1, 1),
};

static InlayIr
peak (InlayBuilder *b, InlayIr x, InlayIr y, gconstpointer data)
{
  const InlayIr *blend = data;
  const InlayIr square = inlay_ir_max (b, x, y);
  const InlayIr distance = inlay_ir_mix (b, square, inlay_ir_hypot (b, x, y), *blend);

  return at_least (b, linear (b, distance, -1, 0.5f), 0);
}

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const InlayPlace place = inlay_input_place (node, UV, inlay_input_reciprocal (node, SCALE));
  const InlayIr blend = inlay_input_float (node, BLEND);
  const InlayIr height = inlay_filter_tiles (b, place, peak, &blend);

  *result = inlay_relief_finish (
      node, output, inlay_ir_multiply (b, height, inlay_input_float (node, AMPLITUDE)), SCALE);
}

const InlayNodeType inlay_knurl_node = {
  .name = "knurl",
  .label = N_ ("Knurl"),
  .help = N_ ("Rows of small pyramids or cones, as on the grip of a tool. Turn the texture space "
              "for diamonds."),
  .keywords = N_ ("bump grip pyramids diamond relief"),
  .family = INLAY_FAMILY_SURFACE,
  INLAY_INPUTS (inputs),
  INLAY_OUTPUTS (inlay_relief_outputs),
  .lower = lower,
};
