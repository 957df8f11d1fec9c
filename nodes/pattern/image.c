/* The image and svg nodes. The filtering is in core/kernels/image.h and drawing.h. */
#include "nodes/node.h"

enum {
  PATH,
  UV,
  WRAP,
  COLOR_SPACE,
  IGNORE_ALPHA
};
enum {
  FINE_DETAIL = WRAP + 1
};
/* Both nodes end with `optional`, and then this. */
#define FALLBACK(node) (inlay_node_get_node_type ((node)->node)->n_inputs - 1)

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

/* clang-format off */
#define PLACEMENT_INPUTS                                                                           \
  [UV] = { "uv", N_ ("UV"), N_ ("Where to look. Empty: the inherited texture space."),             \
           .type = INLAY_DATA_VECTOR2, .flags = INLAY_INPUT_SLOT, .usual = { 0, 1 } },             \
  [WRAP] = { "wrap", N_ ("Wrap"),                                                                  \
             N_ ("What lies beyond the edges: the image again, its edge, its mirror image, or "    \
                 "nothing."),                                                                      \
             .type = INLAY_DATA_CHOICE, .choices = wraps }

#define FALLBACK_INPUTS                                                                            \
  { "optional", N_ ("Optional"), N_ ("Makes an unreadable file a warning instead of an error."),   \
    IF_MISSING, .type = INLAY_DATA_BOOLEAN },                                                      \
  { "fallback", N_ ("Fallback"), N_ ("The colour that stands in for it."), IF_MISSING,             \
    INLAY_DATA_COLOR, INLAY_INPUT_PASSES_USE, .initial = { 1, 1, 1 } }
/* clang-format on */

static const InlayInput inputs[] = {
  [PATH] = { "file", N_ ("File"), N_ ("A PNG, JPEG, TIFF, SVG, EXR or Radiance HDR image."),
             .type = INLAY_DATA_FILE, .optional_if = "optional" },
  PLACEMENT_INPUTS,
  [COLOR_SPACE] = { "color_space", N_ ("Colour space"),
                    N_ ("“auto” decodes the image where it feeds a colour, and takes its numbers "
                        "as they are where it feeds a height, roughness, mask or transparency."),
                    .type = INLAY_DATA_CHOICE, .choices = color_spaces },
  [IGNORE_ALPHA] = { "ignore_alpha", N_ ("Ignore alpha"),
                     N_ ("Makes the image opaque, and shows the colour that its clear parts hide."),
                     .type = INLAY_DATA_BOOLEAN },
  FALLBACK_INPUTS,
};

static const InlayInput svg_inputs[] = {
  [PATH] = { "file", N_ ("File"), N_ ("An SVG drawing."), .type = INLAY_DATA_FILE,
             .optional_if = "optional" },
  PLACEMENT_INPUTS,
  [FINE_DETAIL] = { "fine_detail", N_ ("Fine detail"),
                    N_ ("For a drawing that is too intricate for paths: keeps lines and corners of "
                        "half the size crisp, for four times the memory."),
                    .type = INLAY_DATA_BOOLEAN },
  FALLBACK_INPUTS,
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

/* @encoded is for a drawing, as its kernel describes; else INLAY_IR_NONE. */
static void
sample (InlayLowering *node, InlayIr image, InlayIr encoded, InlayIr rgba[4])
{
  InlayBuilder *b = node->builder;
  const InlayIr3 uv = inlay_input_numbers (node, UV);
  const InlayIr u = uv.at[0];
  const InlayIr v = uv.at[1];
  const guint wrap = inlay_input_setting (node, WRAP);
  InlayIr texel = inlay_ir_sample_image (b, image, u, v, wrap == CLIP ? INLAY_WRAP_CLAMP : wrap);

  if (encoded != INLAY_IR_NONE) {
    InlayInstruction drawing = *inlay_builder_get (b, texel);

    drawing.op = INLAY_OP_DRAWING;
    drawing.operands[8] = encoded;
    texel = inlay_builder_emit (b, drawing);
  }
  for (guint i = 0; i < 4; i++) {
    rgba[i] = inlay_ir_extract (b, texel, i);
    if (wrap == CLIP)
      rgba[i] = inlay_ir_emit (b, SELECT, inlay_ir_in_unit_square (b, u, v), rgba[i],
                               inlay_ir_constant (b, 0));
  }
}

static InlayTerm
look_up (InlayLowering *node, guint output, InlayImageOptions options, InlayIr encoded)
{
  InlayBuilder *b = node->builder;
  const InlayIr image = inlay_input_image_with (node, PATH, options);
  InlayIr alpha = inlay_ir_constant (b, 1);
  InlayIr3 color;

  if (image == INLAY_IR_NONE) {
    color = inlay_input_numbers (node, FALLBACK (node));
  } else {
    InlayIr rgba[4];

    sample (node, image, encoded, rgba);
    alpha = rgba[3];
    color = (InlayIr3){ { rgba[0], rgba[1], rgba[2] } };
    if (options.encoding != INLAY_ENCODING_RAW)
      color = inlay_ir3_scale (b, color, inlay_ir_divide (b, inlay_ir_constant (b, 1), alpha));
  }

  if (output == COLOR)
    return inlay_term_numbers (INLAY_DATA_COLOR, color);
  return inlay_term_float (output == ALPHA ? alpha : color.at[output - RED]);
}

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  const InlayImageOptions options = { choose_encoding (node, output),
                                      .ignores_alpha =
                                          inlay_input_setting (node, IGNORE_ALPHA) != 0 };

  *result = look_up (node, output, options, INLAY_IR_NONE);
}

static void
lower_svg (InlayLowering *node, guint output, InlayTerm *result)
{
  const InlayImageOptions undecoded = { INLAY_ENCODING_LINEAR,
                                        .is_fine = inlay_input_setting (node, FINE_DETAIL) != 0,
                                        .prefers_paths = TRUE };

  *result = look_up (node, output, (InlayImageOptions){ .encoding = INLAY_ENCODING_COLOR },
                     inlay_input_image_with (node, PATH, undecoded));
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

const InlayNodeType inlay_svg_node = {
  .name = "svg",
  .label = N_ ("SVG"),
  .help = N_ ("A vector drawing, placed like an image, whose edges stay crisp however near the "
              "camera comes."),
  .keywords = N_ ("vector artwork logo drawing sharp"),
  .family = INLAY_FAMILY_PATTERN,
  INLAY_INPUTS (svg_inputs),
  .outputs = outputs,
  .n_outputs = ALPHA + 1,
  .lower = lower_svg,
};
