#include "nodes/reflectance/terms.h"

static InlayIr3
unless_dropped (const InlayLowering *node, InlayIr3 term)
{
  return inlay_lowering_drops (node, term) ? inlay_ir3_constant (node->builder, 0, 0, 0) : term;
}

InlayIr3
inlay_input_term (InlayLowering *node, guint input)
{
  return unless_dropped (
      node, inlay_ir3_clamp (node->builder, inlay_input_numbers (node, input), 0, G_MAXFLOAT));
}

InlayClassicTerms
inlay_classic_terms_black (InlayBuilder *b)
{
  const InlayIr3 black = inlay_ir3_constant (b, 0, 0, 0);

  return (InlayClassicTerms){ .diffuse = black,
                              .ambient = black,
                              .specular = black,
                              .exponent = black,
                              .mirror = black,
                              .mirror_edge = black };
}

void
inlay_classic_terms_emit (InlayLowering *node, const InlayClassicTerms *self)
{
  InlayBuilder *b = node->builder;
  const InlayIr3 black = inlay_ir3_constant (b, 0, 0, 0);
  const InlayIr3 diffuse = unless_dropped (node, self->diffuse);
  const InlayIr3 ambient = unless_dropped (node, self->ambient);
  const InlayIr3 specular = unless_dropped (node, self->specular);
  const InlayIr3 mirror = unless_dropped (node, self->mirror);
  const InlayIr3 edge = unless_dropped (node, self->mirror_edge);
  const InlayIr3 exponent = inlay_ir3_clamp (b, self->exponent, 0, 1e6f);
  const InlayIr3 hemispherical = self->hemispherical ? ambient : black;
  const InlayIr3 extra =
      inlay_ir3_each (b, inlay_ir_subtract, self->hemispherical ? black : ambient, diffuse);

  inlay_ir_emit (b, LEAF, INLAY_RGB (diffuse));
  inlay_ir_emit (b, LEAF_AMBIENT, INLAY_RGB (extra), INLAY_RGB (hemispherical));
  inlay_ir_emit (b, LEAF_HIGHLIGHT, INLAY_RGB (specular), INLAY_RGB (exponent),
                 inlay_ir_constant (b, self->phong ? 1 : 0));
  inlay_ir_emit (b, LEAF_MIRROR, INLAY_RGB (mirror), INLAY_RGB (edge));
}
