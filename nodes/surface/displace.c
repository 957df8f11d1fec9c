#include "nodes/node.h"

enum {
  HEIGHT,
  SCALE
};

static const InlayInput inputs[] = {
  [HEIGHT] = { "height", N_ ("Height"), N_ ("The shape of the relief: a noise or an image, say."),
               .type = INLAY_DATA_FLOAT, .usual = { 0, 1 } },
  [SCALE] = { "scale", N_ ("Scale"), N_ ("How far a height of 1 stands out. Negative engraves."),
              .type = INLAY_DATA_FLOAT, .initial = { 1 }, .usual = { -0.1, 0.1 },
              .unit = INLAY_UNIT_METRES },
};

static const InlayOutput outputs[] = {
  { "displacement", N_ ("Displacement"), INLAY_DATA_DISPLACEMENT },
};

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const InlayIr height = inlay_input_float (node, HEIGHT);

  result->type = INLAY_DATA_DISPLACEMENT;
  result->displacement = inlay_displacement_from_height (
      b, inlay_ir_multiply (b, height, inlay_input_float (node, SCALE)));
}

const InlayNodeType inlay_displace_node = {
  .name = "displace",
  .label = N_ ("Displace"),
  .help =
      N_ ("Lights the surface as if it were raised along its normal. The outline stays as it is."),
  .keywords = N_ ("bump emboss relief height engrave"),
  .family = INLAY_FAMILY_SURFACE,
  INLAY_INPUTS (inputs),
  INLAY_OUTPUTS (outputs),
  .lower = lower,
};
