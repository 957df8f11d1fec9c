#include "nodes/node.h"

enum {
  ALPHA,
  FILTER
};

static const InlayInput inputs[] = {
  [ALPHA] = { "alpha", N_ ("Alpha"),
              N_ ("How much of the view the surface covers: a number, or a colour for each "
                  "channel."),
              .type = INLAY_DATA_NUMERIC, .flags = INLAY_INPUT_RAW, .initial = { 1, 1, 1 },
              .usual = { 0, 1 } },
  [FILTER] = { "filter", N_ ("Filter"),
               N_ ("The colour of light that passes through the covered part, like a gel."),
               .type = INLAY_DATA_COLOR, .flags = INLAY_INPUT_RAW },
};

static const InlayOutput outputs[] = {
  { "transparency", N_ ("Transparency"), INLAY_DATA_TRANSPARENCY },
};

static void
lower (InlayLowering *node, guint output, InlayTerm *result)
{
  const InlayIr3 alpha = inlay_input_numbers (node, ALPHA);

  result->type = INLAY_DATA_TRANSPARENCY;
  result->transparency =
      inlay_transparency_from_alpha (node->builder, alpha, inlay_input_numbers (node, FILTER));
}

const InlayNodeType inlay_transparency_node = {
  .name = "transparency",
  .label = N_ ("Transparency"),
  .help = N_ ("Lets what is behind show, through gaps in the surface or tinted by it."),
  .keywords = N_ ("alpha opacity clear tint"),
  .family = INLAY_FAMILY_SURFACE,
  INLAY_INPUTS (inputs),
  INLAY_OUTPUTS (outputs),
  .lower = lower,
};
