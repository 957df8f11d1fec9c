#include "nodes/node.h"

enum {
  TRANSPARENT,
  TRANSPARENT_ALPHA,
  TRANSPARENCY,
  OPAQUE,
  MATERIAL_ALPHA,
  INVERT
};
enum {
  A_ONE,
  A_ZERO,
  RGB_ONE,
  RGB_ZERO
};

static const char *const modes[] = {
  [A_ONE] = "a_one", [A_ZERO] = "a_zero", [RGB_ONE] = "rgb_one", [RGB_ZERO] = "rgb_zero", NULL
};

#define FACTOR .type = INLAY_DATA_FLOAT, .initial = { 1 }, .usual = { 0, 1 }

static const InlayInput inputs[] = {
  [TRANSPARENT] = { "transparent", N_ ("Transparent"), N_ ("The colour that the “rgb” modes read."),
                    .type = INLAY_DATA_COLOR, .flags = INLAY_INPUT_RAW, .initial = { 1, 1, 1 } },
  [TRANSPARENT_ALPHA] = { "transparent_alpha", N_ ("Transparent alpha"),
                          N_ ("That colour’s alpha, which the “a” modes read."), FACTOR },
  [TRANSPARENCY] = { "transparency", N_ ("Transparency"), N_ ("Multiplies whichever is read."),
                     FACTOR },
  [OPAQUE] = { "opaque", N_ ("Opaque"),
               N_ ("Whether the alpha or the colour is read, and whether 1 or 0 is opaque."),
               .type = INLAY_DATA_CHOICE, .choices = modes },
  [MATERIAL_ALPHA] = { "material_alpha", N_ ("Material alpha"),
                       N_ ("Multiplies the opacity: the alpha of the diffuse colour or map."),
                       FACTOR },
  [INVERT] = { "invert", N_ ("Invert"),
               N_ ("Takes the transparency from 1 first, for files from old versions of SketchUp."),
               .type = INLAY_DATA_BOOLEAN },
};

static const InlayOutput outputs[] = {
  { "transparency", N_ ("Transparency"), INLAY_DATA_TRANSPARENCY },
};

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  InlayBuilder *b = node->builder;
  const guint mode = inlay_input_setting (node, OPAQUE);
  const InlayIr3 source =
      inlay_input_numbers (node, mode == A_ONE || mode == A_ZERO ? TRANSPARENT_ALPHA : TRANSPARENT);
  InlayIr factor = inlay_input_float (node, TRANSPARENCY);

  if (inlay_input_setting (node, INVERT))
    factor = inlay_ir_complement (b, factor);

  InlayIr3 opacity = inlay_ir3_clamp (b, inlay_ir3_scale (b, source, factor), 0, 1);

  if (mode == A_ZERO || mode == RGB_ZERO)
    opacity = inlay_ir3_each (b, inlay_ir_subtract, inlay_ir3_constant (b, 1, 1, 1), opacity);
  opacity = inlay_ir3_scale (b, opacity, inlay_input_float (node, MATERIAL_ALPHA));
  *result = inlay_term_convert (b, inlay_term_numbers (INLAY_DATA_COLOR, opacity),
                                INLAY_DATA_TRANSPARENCY);
}

const InlayNodeType inlay_collada_transparency_node = {
  .name = "collada_transparency",
  .label = N_ ("COLLADA Transparency"),
  .help = N_ ("Transparency as a COLLADA effect states it, in any of its four modes."),
  .keywords = N_ ("dae sketchup alpha opacity"),
  .family = INLAY_FAMILY_SURFACE,
  INLAY_INPUTS (inputs),
  INLAY_OUTPUTS (outputs),
  .lower = lower,
};
