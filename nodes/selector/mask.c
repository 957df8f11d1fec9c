#include "nodes/pattern/pattern.h"

enum {
  PATH,
  UV,
  SCALE,
  ASPECT_RATIO,
  SOFTNESS,
  REPEAT
};

static const InlayInput inputs[] = {
  [PATH] = { "file", N_ ("File"),
             N_ ("An image whose red channel is the coverage. A grey one will do."),
             .type = INLAY_DATA_FILE },
  [UV] = INLAY_UV_INPUT,
  [SCALE] = INLAY_NUMBER_INPUT ("scale", N_ ("Scale"),
                                N_ ("How many times it fits across a unit of uv."), 1, 0, 8),
  [ASPECT_RATIO] = INLAY_NUMBER_INPUT ("aspect_ratio", N_ ("Aspect ratio"),
                                       N_ ("Its width over its height."), 1, 0, 4),
  [SOFTNESS] = INLAY_NUMBER_INPUT (
      "softness", N_ ("Softness"),
      N_ ("Multiplies the width that each pixel looks at. More is blurrier."), 1, 0, 16),
  [REPEAT] = { "repeat", N_ ("Repeat"),
               N_ ("Tiles the image. Otherwise nothing beyond its edges is covered."),
               .type = INLAY_DATA_BOOLEAN, .initial = { 1 } },
};

static const InlayOutput outputs[] = {
  { "coverage", N_ ("Coverage"), INLAY_DATA_FLOAT },
};

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const gboolean repeat = inlay_input_setting (node, REPEAT);
  const InlayIr image = inlay_input_image (node, PATH, INLAY_ENCODING_RAW);

  if (image == INLAY_IR_NONE) {
    *result = inlay_term_float (inlay_ir_constant (b, 0));
    return;
  }

  const InlayIr3 uv = inlay_input_numbers (node, UV);
  const InlayIr scale = inlay_input_float (node, SCALE);
  const InlayIr softness = inlay_input_float (node, SOFTNESS);
  const InlayIr u = inlay_ir_multiply (b, uv.at[0], scale);
  const InlayIr v = inlay_ir_multiply (
      b, uv.at[1], inlay_ir_multiply (b, scale, inlay_input_float (node, ASPECT_RATIO)));
  InlayIr footprint[4];

  for (guint i = 0; i < 4; i++)
    footprint[i] =
        inlay_ir_multiply (b, inlay_ir_change_across (b, i % 2 ? v : u, i / 2), softness);

  const InlayIr texel = inlay_ir_emit (
      b, IMAGE, image, u, v, inlay_ir_constant (b, repeat ? INLAY_WRAP_REPEAT : INLAY_WRAP_CLAMP),
      footprint[0], footprint[1], footprint[2], footprint[3]);
  const InlayIr red = inlay_ir_extract (b, texel, 0);

  *result = inlay_term_float (
      repeat ? red
             : inlay_ir_multiply (b, red,
                                  inlay_ir_from_boolean (b, inlay_ir_in_unit_square (b, u, v))));
}

const InlayNodeType inlay_mask_selector_node = {
  .name = "mask_selector",
  .label = N_ ("Mask Selector"),
  .help = N_ ("Covers the surface where the red channel of an image is bright. The usual companion "
              "of a decal’s picture."),
  .keywords = N_ ("stencil alpha image transparency cutout"),
  .family = INLAY_FAMILY_PATTERN,
  INLAY_INPUTS (inputs),
  INLAY_OUTPUTS (outputs),
  .lower = lower,
};
