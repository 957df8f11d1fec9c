/* The filtering is in core/kernels/image.h. */
#include "nodes/node.h"

enum {
  PATH,
  UV,
  WRAP,
  COLOR_SPACE,
  OPTIONAL,
  FALLBACK
};
enum {
  COLOR,
  ALPHA,
  RED,
  GREEN,
  BLUE
};

/* The first three are the kernel's numbers. */
enum {
  REPEAT,
  CLAMP,
  MIRROR,
  CLIP
};
enum {
  AUTO,
  SRGB,
  LINEAR
};

static const char *const wraps[] = {
  [REPEAT] = "repeat", [CLAMP] = "clamp", [MIRROR] = "mirror", [CLIP] = "clip", NULL
};
static const char *const color_spaces[] = {
  [AUTO] = "auto", [SRGB] = "srgb", [LINEAR] = "linear", NULL
};

#define IF_MISSING N_ ("If the file is missing")

static const InlayInput inputs[] = {
  [PATH] = { "file", N_ ("File"), N_ ("A PNG, JPEG, TIFF, SVG, EXR or Radiance HDR image."),
             .type = INLAY_DATA_FILE, .optional_if = "optional" },
  [UV] = { "uv", N_ ("UV"), N_ ("Where to look. Empty: the inherited texture space."),
           .type = INLAY_DATA_VECTOR2, .flags = INLAY_INPUT_SLOT, .usual = { 0, 1 } },
  [WRAP] = { "wrap", N_ ("Wrap"),
             N_ ("What lies beyond the edges: the image again, its edge, its mirror image, or "
                 "nothing."),
             .type = INLAY_DATA_CHOICE, .choices = wraps },
  [COLOR_SPACE] = { "color_space", N_ ("Colour space"),
                    N_ ("“auto” decodes the image where it feeds a colour, and takes its numbers "
                        "as "
                        "they are where it feeds a height, roughness, mask or transparency."),
                    .type = INLAY_DATA_CHOICE, .choices = color_spaces },
  [OPTIONAL] = { "optional", N_ ("Optional"),
                 N_ ("Makes an unreadable file a warning instead of an error."), IF_MISSING,
                 INLAY_DATA_BOOLEAN },
  [FALLBACK] = { "fallback", N_ ("Fallback"), N_ ("The colour that stands in for it."), IF_MISSING,
                 INLAY_DATA_COLOR, INLAY_INPUT_PASSES_USE, .initial = { 1, 1, 1 } },
};

static const InlayOutput outputs[] = {
  [COLOR] = { "color", N_ ("Colour"), INLAY_DATA_COLOR },
  [ALPHA] = { "alpha", N_ ("Alpha"), INLAY_DATA_FLOAT },
  [RED] = { "r", N_ ("Red"), INLAY_DATA_FLOAT },
  [GREEN] = { "g", N_ ("Green"), INLAY_DATA_FLOAT },
  [BLUE] = { "b", N_ ("Blue"), INLAY_DATA_FLOAT },
};

static InlayEncoding
choose_encoding (const InlayLowering *node, guint output)
{
  /* Alpha is the same in all of them. A decal's selector and colour then share one lookup. */
  const gboolean data = node->feeds_data && output != ALPHA;

  switch (inlay_input_setting (node, COLOR_SPACE)) {
  case SRGB:
    return INLAY_ENCODING_SRGB;
  case LINEAR:
    return data ? INLAY_ENCODING_RAW : INLAY_ENCODING_LINEAR;
  default:
    return data ? INLAY_ENCODING_RAW : INLAY_ENCODING_COLOR;
  }
}

static void
sample (InlayLowering *node, InlayIr image, InlayIr rgba[4])
{
  InlayBuilder *b = node->builder;
  const InlayIr3 uv = inlay_input_numbers (node, UV);
  const InlayIr u = uv.at[0];
  const InlayIr v = uv.at[1];
  const guint wrap = inlay_input_setting (node, WRAP);
  const InlayIr texel =
      inlay_ir_sample_image (b, image, u, v, wrap == CLIP ? INLAY_WRAP_CLAMP : wrap);

  for (guint i = 0; i < 4; i++) {
    rgba[i] = inlay_ir_extract (b, texel, i);
    if (wrap == CLIP)
      rgba[i] = inlay_ir_emit (b, SELECT, inlay_ir_in_unit_square (b, u, v), rgba[i],
                               inlay_ir_constant (b, 0));
  }
}

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const InlayEncoding encoding = choose_encoding (node, output);
  const InlayIr image = inlay_input_image (node, PATH, encoding);
  InlayIr alpha = inlay_ir_constant (b, 1);
  InlayIr3 color;

  if (image == INLAY_IR_NONE) {
    color = inlay_input_numbers (node, FALLBACK);
  } else {
    InlayIr rgba[4];

    sample (node, image, rgba);
    alpha = rgba[3];
    color = (InlayIr3){ { rgba[0], rgba[1], rgba[2] } };
    if (encoding != INLAY_ENCODING_RAW)
      color = inlay_ir3_scale (b, color, inlay_ir_divide (b, inlay_ir_constant (b, 1), alpha));
  }

  if (output == COLOR)
    *result = inlay_term_numbers (INLAY_DATA_COLOR, color);
  else
    *result = inlay_term_float (output == ALPHA ? alpha : color.at[output - RED]);
}

const InlayNodeType inlay_image_node = {
  .name = "image",
  .label = N_ ("Image"),
  .help =
      N_ ("Artwork or a texture map, laid out by the inherited texture space. Its alpha makes a "
          "good selector."),
  .keywords = N_ ("texture picture artwork logo png jpeg svg"),
  .family = INLAY_FAMILY_PATTERN,
  INLAY_INPUTS (inputs),
  INLAY_OUTPUTS (outputs),
  .lower = lower,
};
